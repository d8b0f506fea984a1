//! Addresses, and accesses to memory.

use super::Code;
use crate::dialect::llvm::{self, Index, Ordering};
use crate::ir::{Type, Value};

/// How memory is read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// What the address is known to be a multiple of.
    pub alignment: u64,
    /// Whether the access is a side effect.
    pub is_volatile: bool,
    /// Whether it is indivisible and sequentially consistent.
    pub is_atomic: bool,
}

impl Access {
    /// A plain access at a multiple of `alignment`.
    pub fn aligned(alignment: u64) -> Access {
        Access { alignment, is_volatile: false, is_atomic: false }
    }

    fn ordering(self) -> Option<Ordering> {
        self.is_atomic.then_some(Ordering::SequentiallyConsistent)
    }
}

impl Code<'_> {
    /// Stack memory for `count` elements, taken here and now.
    pub fn allocate(&mut self, element_type: Type, count: Value, alignment: u64) -> Value {
        let alignment = (alignment > self.align_of(element_type)).then_some(alignment);
        llvm::Alloca { count, element_type, alignment, ..Default::default() }.value(self)
    }

    /// Reads a value of type `result`.
    pub fn load_with(&mut self, address: Value, result: Type, access: Access) -> Value {
        let (alignment, volatile) = (self.stated_alignment(result, access), access.is_volatile);
        llvm::Load { address, alignment, volatile, ordering: access.ordering(), result }.value(self)
    }

    /// Writes a value.
    pub fn store_with(&mut self, value: Value, address: Value, access: Access) {
        let alignment = self.stated_alignment(self.type_of(value), access);
        let (volatile, ordering) = (access.is_volatile, access.ordering());
        llvm::Store { value, address, alignment, volatile, ordering }.build(self);
    }

    fn stated_alignment(&self, ty: Type, access: Access) -> Option<u64> {
        (access.is_atomic || access.alignment < self.align_of(ty)).then_some(access.alignment)
    }

    /// The address `index` elements past `base`, in the same object.
    pub fn element_address(&mut self, element_type: Type, base: Value, index: Value) -> Value {
        self.inbounds_address(element_type, base, index.into())
    }

    /// The address `index` elements past `base`, which need not be in any object.
    pub fn offset(&mut self, base: Value, element_type: Type, index: Value) -> Value {
        let indices = smallvec::smallvec![index.into()];
        llvm::GetElementPtr { base, indices, element_type, inbounds: false, result: Type::PTR }
            .value(self)
    }

    /// A new slot that holds `value`.
    pub fn spill(&mut self, value: Value) -> Value {
        let slot = self.slot(self.type_of(value), 1);
        self.store(value, slot);
        slot
    }

    /// The address `offset` bytes past `base`, in the same object.
    pub fn byte_address(&mut self, base: Value, offset: i64) -> Value {
        let index = match i32::try_from(offset) {
            Ok(0) => return base,
            Ok(offset) if Index::CONSTANTS.contains(&offset) => offset.into(),
            _ => self.integer(Type::I64, offset.into()).into(),
        };
        self.inbounds_address(Type::I8, base, index)
    }

    fn inbounds_address(&mut self, element_type: Type, base: Value, index: Index) -> Value {
        let indices = smallvec::smallvec![index];
        llvm::GetElementPtr { base, indices, element_type, inbounds: true, result: Type::PTR }
            .value(self)
    }

    /// Copies `length` bytes between places that are the same or don't overlap.
    pub fn copy_bytes(&mut self, destination: Value, source: Value, length: Value, volatile: bool) {
        llvm::MemoryCopy { destination, source, length, volatile, ..Default::default() }
            .build(self);
    }

    /// Sets `length` bytes to zero.
    pub fn zero_bytes(&mut self, destination: Value, length: Value, volatile: bool) {
        let byte = self.integer(Type::I8, 0);
        llvm::MemorySet { destination, byte, length, volatile }.build(self);
    }
}
