//! The types of an outline. One that a front end cannot work out is opaque, never a guess.

use super::{ExpressionId, Outline, Type};
use crate::sema::{Layout, Scalar};
use crate::source::Symbol;

/// What a type is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// A number or a truth value.
    Scalar(Scalar),
    /// A pointer to data.
    Pointer(Type),
    /// The outermost dimension of an array.
    Array {
        /// What one step covers.
        element: Type,
        /// The index of the first element.
        lower: Bound,
        /// How many elements there are.
        extent: Bound,
        /// The bytes from one element to the next, if they need not lie side by side.
        stride: Option<ExpressionId>,
    },
    /// The record with this index in [`Outline::records`].
    Record(usize),
    /// What a `void *` points to.
    Void,
    /// What a pointer to a function points to.
    Function,
    /// So many bytes with no parts, such as a character string.
    Bytes(u64),
    /// An address, and for each of so many dimensions a lower bound, an extent and a stride in bytes.
    Descriptor(u8),
    /// A type of which only the spelling is known, and perhaps that it is a scalar.
    Opaque {
        /// The spelling.
        name: Symbol,
        /// Whether it is sure to be a number or a truth value.
        is_scalar: bool,
    },
}

/// A lower bound or an extent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// Known now.
    Constant(i64),
    /// Read from this `i64`, which is part of a descriptor.
    Stored(ExpressionId),
    /// Never known.
    Unknown,
}

/// A struct, a class or a derived type.
#[derive(Clone, Debug)]
pub struct Record {
    /// Its name.
    pub name: Symbol,
    /// Its data members, as far as they are known.
    pub members: Vec<Member>,
    /// Its size and alignment, if every member's are known.
    pub layout: Option<Layout>,
}

/// A data member.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// Its name.
    pub name: Symbol,
    /// Its type.
    pub ty: Type,
    /// Where it starts, if the record has a layout.
    pub offset: u64,
}

const POINTER: Layout = Layout { size: 8, alignment: 8 };

impl Outline {
    /// The type that `kind` describes.
    pub fn ty(&mut self, kind: TypeKind) -> Type {
        Type(self.types.insert_full(kind).0 as u32)
    }

    /// The type of a scalar.
    pub fn scalar_type(&mut self, scalar: Scalar) -> Type {
        self.ty(TypeKind::Scalar(scalar))
    }

    /// A signed integer type.
    pub fn integer_type(&mut self, bits: u8) -> Type {
        self.scalar_type(Scalar::Integer { bits, signed: true })
    }

    /// What `ty` is.
    pub fn kind(&self, ty: Type) -> TypeKind {
        self.types[ty.0 as usize]
    }

    /// The arithmetic that `ty` has, if it is known to have any.
    pub fn scalar(&self, ty: Type) -> Option<Scalar> {
        if let TypeKind::Scalar(scalar) = self.kind(ty) { Some(scalar) } else { None }
    }

    /// What a subscript on a value of type `ty` gives.
    pub fn element(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::Pointer(element) | TypeKind::Array { element, .. } => Some(element),
            _ => None,
        }
    }

    /// The array types from `ty` inwards, and last the type of an element.
    pub fn dimensions(&self, ty: Type) -> impl Iterator<Item = Type> {
        std::iter::successors(Some(ty), |&ty| {
            self.element(ty).filter(|_| matches!(self.kind(ty), TypeKind::Array { .. }))
        })
    }

    /// The type of `ty`'s innermost elements, or `ty` itself if it is no array.
    pub fn innermost(&self, ty: Type) -> Type {
        self.dimensions(ty).last().unwrap_or(ty)
    }

    /// A record with no members yet, which its own members' types can then refer to.
    pub fn declare_record(&mut self, name: Symbol) -> (usize, Type) {
        self.records.push(Record { name, members: Vec::new(), layout: None });
        (self.records.len() - 1, self.ty(TypeKind::Record(self.records.len() - 1)))
    }

    /// Gives a record its members, and lays them out as C does if they are `all` that it holds.
    pub fn define_record(
        &mut self,
        record: usize,
        members: impl IntoIterator<Item = (Symbol, Type)>,
        all: bool,
    ) {
        let mut whole = all.then_some(Layout { size: 0, alignment: 1 });
        let mut placed = Vec::new();
        for (name, ty) in members {
            let mut offset = 0;
            if let Some(before) = whole.take()
                && let Some(own) = self.layout(ty)
            {
                offset = before.size.next_multiple_of(own.alignment);
                whole = sized(offset + own.size, own.alignment.max(before.alignment));
            }
            placed.push(Member { name, ty, offset });
        }
        self.records[record].members = placed;
        self.records[record].layout = whole
            .map(|whole| Layout { size: whole.size.next_multiple_of(whole.alignment), ..whole });
    }

    /// The size and alignment of `ty`, if they are known before the program runs.
    pub fn layout(&self, ty: Type) -> Option<Layout> {
        let mut count: u64 = 1;
        for part in self.dimensions(ty) {
            let (size, alignment) = match self.kind(part) {
                TypeKind::Array { extent: Bound::Constant(extent), stride: None, .. } => {
                    count = count.checked_mul(extent.try_into().ok()?)?;
                    continue;
                }
                TypeKind::Scalar(Scalar::Boolean { bits } | Scalar::Integer { bits, .. }) => {
                    (u64::from(bits / 8), u64::from(bits / 8))
                }
                TypeKind::Scalar(Scalar::Float(format)) => (format.size(), format.size()),
                TypeKind::Scalar(Scalar::Complex(format)) => (2 * format.size(), format.size()),
                TypeKind::Pointer(_) => (POINTER.size, POINTER.alignment),
                TypeKind::Record(record) => {
                    self.records[record].layout.map(|layout| (layout.size, layout.alignment))?
                }
                TypeKind::Bytes(size) => (size, 1),
                TypeKind::Descriptor(rank) => {
                    (POINTER.size + 24 * u64::from(rank), POINTER.alignment)
                }
                TypeKind::Array { .. }
                | TypeKind::Opaque { .. }
                | TypeKind::Void
                | TypeKind::Function => return None,
            };
            return sized(size.checked_mul(count)?, alignment);
        }
        None
    }
}

/// No machine has an object so large that sums of such sizes overflow.
fn sized(size: u64, alignment: u64) -> Option<Layout> {
    (size < 1 << 60).then_some(Layout { size, alignment: alignment.max(1) })
}
