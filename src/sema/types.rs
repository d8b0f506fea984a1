//! A host's types, as far as OpenACC has to know them.

use crate::target::FloatFormat;

/// One of the host's types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(pub u32);

/// What sort of type a [`Type`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    /// A number or a truth value.
    Scalar(Scalar),
    /// A pointer to data of the given type.
    Pointer(Type),
    /// An array. Its outermost dimension is the one whose elements lie furthest apart.
    Array {
        /// What one step of the outermost dimension covers.
        element: Type,
        /// How many steps there are.
        extent: Extent,
    },
    /// A struct, a class or a derived type.
    Record,
    /// A record whose members share their storage.
    Union,
    /// Code, which a pointer can point to but no clause can move.
    Function,
    /// `void`, or a type that is declared but not defined.
    Incomplete,
    /// A type that the host knows nothing about. Rules that need to know stay silent.
    Opaque,
}

impl TypeKind {
    /// Whether this is an integer type, or may be one.
    pub fn may_be_integer(self) -> bool {
        matches!(
            self,
            TypeKind::Scalar(Scalar::Integer { .. } | Scalar::Boolean { .. }) | TypeKind::Opaque
        )
    }

    /// Whether OpenACC counts this as a scalar, as it does pointers.
    pub fn is_scalar(self) -> bool {
        matches!(self, TypeKind::Scalar(_) | TypeKind::Pointer(_))
    }

    /// What a subscript on a value of this type gives.
    pub fn element(self) -> Option<Type> {
        match self {
            TypeKind::Pointer(element) | TypeKind::Array { element, .. } => Some(element),
            _ => None,
        }
    }
}

/// A type that arithmetic works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// An integer that holds 0 or 1.
    Boolean {
        /// Its width in memory.
        bits: u8,
    },
    /// An integer.
    Integer {
        /// Its width.
        bits: u8,
        /// Whether it has a sign.
        signed: bool,
    },
    /// A real number.
    Float(FloatFormat),
    /// A real and an imaginary part.
    Complex(FloatFormat),
}

/// The number of elements in an array's outermost dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Known now.
    Constant(u64),
    /// Known when the program runs.
    Runtime,
    /// Never known.
    Unknown,
}

/// A type's size and alignment, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The size.
    pub size: u64,
    /// The alignment.
    pub alignment: u64,
}

/// A member of a record.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name.
    pub name: String,
    /// Its type.
    pub ty: Type,
    /// Its distance in bytes from the start of the record, unless it is a bit-field.
    pub offset: Option<u64>,
}
