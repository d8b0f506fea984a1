//! Calling conventions: how C's arguments and results become those of an IR function.
//!
//! LLVM assigns registers to scalars by itself. What it leaves to a front end is how a struct, a
//! union or a complex number is cut into scalars, and when it goes through memory instead.

mod aapcs;
mod system_v;
mod transfer;

use super::*;
use crate::target::Architecture;

/// How one call passes its arguments and its result.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Convention {
    pub result: Passing,
    pub arguments: SmallVec<[Passing; 6]>,
}

/// How one value is passed.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Passing {
    /// Not at all, since it has no bytes.
    #[default]
    Ignored,
    /// As itself.
    Direct(ir::Type, Extension),
    /// As its bytes, read as one or two values. A second starts at the ninth byte.
    Pieces(ir::Type, Option<ir::Type>),
    /// As this array of its members, which has this alignment if it goes on the stack.
    Members(ir::Type, u64),
    /// As a pointer to memory with this type and alignment: `byval`, or for a result `sret`.
    Memory(ir::Type, u64),
    /// As a pointer to a copy that the caller makes.
    Reference,
}

/// How a narrow integer fills its register.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extension {
    None,
    Sign,
    Zero,
}

/// A scalar or a vector at some depth in an object. Each byte of a bit-field is one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Leaf {
    offset: u64,
    size: u64,
    ty: ir::Type,
}

impl Passing {
    /// The parameters that stand for an argument.
    pub fn parameters(self) -> impl Iterator<Item = ir::Type> + Clone {
        let types = match self {
            Passing::Ignored => [None, None],
            Passing::Direct(ty, _) | Passing::Members(ty, _) => [Some(ty), None],
            Passing::Pieces(first, second) => [Some(first), second],
            Passing::Memory(..) | Passing::Reference => [Some(ir::Type::PTR), None],
        };
        types.into_iter().flatten()
    }
}

impl Convention {
    /// Whether the first parameter points to where the result goes.
    pub fn has_result_pointer(&self) -> bool {
        matches!(self.result, Passing::Memory(..))
    }

    /// The IR function's parameters, if the C function names only the first `named` arguments.
    pub fn parameters(&self, named: usize) -> SmallVec<[ir::Type; 8]> {
        let result_pointer = self.has_result_pointer().then_some(ir::Type::PTR);
        let arguments = self.arguments.iter().take(named).flat_map(|passing| passing.parameters());
        result_pointer.into_iter().chain(arguments).collect()
    }
}

impl Lowering<'_> {
    /// The convention of a call with this result and these arguments.
    pub(super) fn convention(
        &mut self,
        result: Type,
        arguments: impl Iterator<Item = Type>,
    ) -> Convention {
        match self.ast.types.target.architecture {
            Architecture::X86_64 => self.system_v_convention(result, arguments),
            Architecture::AArch64 => self.aapcs_convention(result, arguments),
        }
    }

    /// The address of the next argument, of type `ty`, in the `va_list` at `list`.
    pub(super) fn next_argument(&mut self, list: Value, ty: Type) -> Value {
        match self.ast.types.target.architecture {
            Architecture::X86_64 => self.system_v_next_argument(list, ty),
            Architecture::AArch64 => self.aapcs_next_argument(list, ty),
        }
    }

    /// What the IR function returns.
    pub(super) fn returned_type(&mut self, result: Passing) -> Option<ir::Type> {
        match result {
            Passing::Direct(ty, _) | Passing::Members(ty, _) | Passing::Pieces(ty, None) => {
                Some(ty)
            }
            Passing::Pieces(first, Some(second)) => {
                Some(self.code.struct_type(&[first, second], false))
            }
            Passing::Ignored | Passing::Memory(..) | Passing::Reference => None,
        }
    }

    /// Whether `ty` is a real number or a pointer.
    pub(super) fn is_simple(&self, ty: Type) -> bool {
        self.ast.types.is_scalar(ty) && !self.ast.types.is_complex(ty)
    }

    fn in_memory(&mut self, ty: Type, least_alignment: u64) -> Passing {
        let alignment = self.ast.types.alignment(self.ast.types.value_type(ty));
        Passing::Memory(self.ir_type(ty), alignment.max(least_alignment))
    }

    /// The distinct leaves of `ty`, which must be small enough to list them.
    fn leaves(&mut self, ty: Type) -> Rc<[Leaf]> {
        if let Some(known) = self.leaves.get(&ty) {
            return known.clone();
        }
        let (types, mut leaves) = (&self.ast.types, Vec::new());
        let size = self.fixed_size(ty);
        match types.kind(ty) {
            _ if size == 0 => {}
            TypeKind::Array { element, .. } | TypeKind::Complex(element) => {
                for offset in (0..size).step_by(self.fixed_size(element) as usize) {
                    self.add_leaves(&mut leaves, element, offset);
                }
            }
            TypeKind::Record(record) => {
                for Field { ty, offset, bit_field, .. } in types.fields(record).map(|id| types[id])
                {
                    match bit_field {
                        Some(bits) => (offset..offset + byte_count(bits)).for_each(|byte| {
                            self.add_leaves(&mut leaves, Type::UNSIGNED_CHAR, byte);
                        }),
                        None => self.add_leaves(&mut leaves, ty, offset),
                    }
                }
            }
            _ => leaves.push(Leaf { offset: 0, size, ty: self.ir_type(ty) }),
        }
        self.leaves.entry(ty).or_insert(leaves.into()).clone()
    }

    fn add_leaves(&mut self, leaves: &mut Vec<Leaf>, ty: Type, offset: u64) {
        for &leaf in stack::grow(|| self.leaves(ty)).iter() {
            let leaf = Leaf { offset: leaf.offset + offset, ..leaf };
            if !leaves.contains(&leaf) {
                leaves.push(leaf);
            }
        }
    }

    /// Whether a leaf travels in the floating-point and vector registers.
    fn is_floating(&self, leaf: &Leaf) -> bool {
        leaf.ty.is_float() || matches!(self.code.type_kind(leaf.ty), ir::TypeKind::Vector(..))
    }

    /// Takes an object from the stack area that the pointer at `cursor` walks through.
    fn next_on_stack(&mut self, cursor: Value, size: u64, alignment: u64) -> Value {
        let mut address = self.code.load(cursor, ir::Type::PTR);
        if alignment > 8 {
            let bits = self.code.ptr_to_int(address, ir::Type::I64);
            let negated = self.code.negate(bits, self.scalar(Type::SIZE));
            let padding = self.with_constant(BinaryOperator::And, negated, alignment as i128 - 1);
            address = self.code.element_address(ir::Type::I8, address, padding);
        }
        let next = self.code.byte_address(address, size.next_multiple_of(8) as i64);
        self.code.store(next, cursor);
        address
    }
}
