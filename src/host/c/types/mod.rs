//! C's types, interned, with their sizes and alignments on one target.

mod compatibility;
mod display;
mod record;
mod table;

pub use record::{BitField, Field, Record};
pub(super) use record::{Member, Packing};
pub use table::{LARGEST_OBJECT, Types};

pub use super::arena::{FieldId, RecordId, SignatureId};
use super::arena::{List, VariableId};

/// A type with its qualifiers. Those of an array are those of its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(pub(super) u32);

/// A set of type qualifiers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Qualifiers(u8);

/// The shape of a [`Type`]. Typedef names are gone, and an enum is its integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum TypeKind {
    /// The type of something for which an error was reported. It suits every use.
    Error,
    /// `void`.
    Void,
    /// An integer type, `_Bool` included.
    Integer(Integer),
    /// A real floating type; [`Types::float_format`] says which.
    Float(Precision),
    /// The complex type with this real floating element.
    Complex(Type),
    /// A pointer to this type.
    Pointer(Type),
    /// An array.
    Array { element: Type, length: Length },
    /// A function.
    Function(SignatureId),
    /// A struct or a union.
    Record(RecordId),
    /// A GNU vector of `size` bytes. It can be declared, but has no values.
    Vector { element: Type, size: u32 },
}

/// An integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Integer {
    /// Its conversion rank.
    pub rank: Rank,
    /// Whether it has negative values.
    pub is_signed: bool,
}

/// The integer conversion ranks, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs, reason = "these are C's own names")]
pub enum Rank {
    Bool,
    Char,
    Short,
    Int,
    Long,
    LongLong,
    Int128,
}

/// The real floating types, narrowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs, reason = "these are C's own names")]
pub enum Precision {
    Float16,
    Float,
    Double,
    LongDouble,
    Float128,
}

/// The number of elements of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    /// A constant.
    Fixed(u64),
    /// The value of a hidden `size_t` variable.
    Variable(VariableId),
    /// Not given, so that the type is incomplete.
    Unknown,
}

/// What a function takes and gives.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    /// The unqualified result type.
    pub result: Type,
    /// The adjusted, unqualified parameter types. Without a prototype, only a definition has any.
    pub parameters: List<Type>,
    /// How calls pass their arguments.
    pub form: Form,
}

/// How much a function type says about its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// It lists them all.
    Fixed,
    /// It ends in `...`.
    Variadic,
    /// It has no prototype.
    Unprototyped,
}

impl Integer {
    /// The size in bytes, which is also the alignment.
    pub const fn size(self) -> u64 {
        match self.rank {
            Rank::Bool | Rank::Char => 1,
            Rank::Short => 2,
            Rank::Int => 4,
            Rank::Long | Rank::LongLong => 8,
            Rank::Int128 => 16,
        }
    }

    /// The number of bits in memory.
    pub const fn bits(self) -> u32 {
        self.size() as u32 * 8
    }

    /// `value` reduced to this type's range. An `unsigned __int128` keeps its bit pattern.
    pub const fn wrap(self, value: i128) -> i128 {
        let unused = 128 - self.bits();
        match self.is_signed {
            true => value << unused >> unused,
            false => ((value as u128) << unused >> unused) as i128,
        }
    }
}

#[allow(missing_docs, reason = "these are C's own names")]
impl Qualifiers {
    pub const NONE: Qualifiers = Qualifiers(0);
    pub const CONST: Qualifiers = Qualifiers(1);
    pub const VOLATILE: Qualifiers = Qualifiers(2);
    pub const RESTRICT: Qualifiers = Qualifiers(4);
    pub const ATOMIC: Qualifiers = Qualifiers(8);

    /// Whether all of `other` are in this set.
    pub const fn contains(self, other: Qualifiers) -> bool {
        self.0 & other.0 == other.0
    }

    /// Those in either set.
    pub const fn union(self, other: Qualifiers) -> Qualifiers {
        Qualifiers(self.0 | other.0)
    }
}

const QUALIFIER_BITS: u32 = 4;

macro_rules! basic_types {
    ($($constant:ident $spelling:literal $kind:expr;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "it only numbers the constants")]
        enum Basic { $($constant,)* }

        impl Type {
            $(
                #[doc = concat!("`", $spelling, "`")]
                pub const $constant: Type = Type::at(Basic::$constant as usize);
            )*
        }

        /// The types that every table starts with.
        const BASIC: &[(&str, TypeKind)] = &[$(($spelling, $kind),)*];
    };
}

const fn integer(rank: Rank, is_signed: bool) -> TypeKind {
    TypeKind::Integer(Integer { rank, is_signed })
}

basic_types! {
    ERROR "<error>" TypeKind::Error;
    VOID "void" TypeKind::Void;
    BOOL "_Bool" integer(Rank::Bool, false);
    CHAR "char" integer(Rank::Char, true);
    SIGNED_CHAR "signed char" integer(Rank::Char, true);
    UNSIGNED_CHAR "unsigned char" integer(Rank::Char, false);
    SHORT "short" integer(Rank::Short, true);
    UNSIGNED_SHORT "unsigned short" integer(Rank::Short, false);
    INT "int" integer(Rank::Int, true);
    UNSIGNED "unsigned int" integer(Rank::Int, false);
    LONG "long" integer(Rank::Long, true);
    UNSIGNED_LONG "unsigned long" integer(Rank::Long, false);
    LONG_LONG "long long" integer(Rank::LongLong, true);
    UNSIGNED_LONG_LONG "unsigned long long" integer(Rank::LongLong, false);
    INT128 "__int128" integer(Rank::Int128, true);
    UNSIGNED_INT128 "unsigned __int128" integer(Rank::Int128, false);
    FLOAT16 "_Float16" TypeKind::Float(Precision::Float16);
    FLOAT "float" TypeKind::Float(Precision::Float);
    DOUBLE "double" TypeKind::Float(Precision::Double);
    LONG_DOUBLE "long double" TypeKind::Float(Precision::LongDouble);
    FLOAT128 "_Float128" TypeKind::Float(Precision::Float128);
    VOID_POINTER "void *" TypeKind::Pointer(Type::VOID);
}

impl Type {
    /// `size_t`.
    pub const SIZE: Type = Type::UNSIGNED_LONG;

    const fn at(index: usize) -> Type {
        Type((index as u32) << QUALIFIER_BITS)
    }

    /// A dense number for the unqualified type, for tables by type.
    pub const fn index(self) -> usize {
        (self.0 >> QUALIFIER_BITS) as usize
    }

    /// The basic type with the given rank and signedness.
    pub const fn integer(Integer { rank, is_signed }: Integer) -> Type {
        match rank {
            Rank::Bool => Type::BOOL,
            _ => {
                Type::at(Type::SIGNED_CHAR.index() + (rank as usize - 1) * 2 + !is_signed as usize)
            }
        }
    }

    /// The basic type with the given precision.
    pub const fn float(precision: Precision) -> Type {
        Type::at(Type::FLOAT16.index() + precision as usize)
    }

    /// Its qualifiers.
    pub const fn qualifiers(self) -> Qualifiers {
        Qualifiers((self.0 % (1 << QUALIFIER_BITS)) as u8)
    }

    /// This type with `qualifiers` added.
    pub const fn with(self, qualifiers: Qualifiers) -> Type {
        Type(self.0 | qualifiers.0 as u32)
    }

    /// This type with no qualifiers.
    pub const fn unqualified(self) -> Type {
        Type::at(self.index())
    }

    /// Whether it is `const`.
    pub const fn is_const(self) -> bool {
        self.qualifiers().contains(Qualifiers::CONST)
    }

    /// Whether it is `volatile`.
    pub const fn is_volatile(self) -> bool {
        self.qualifiers().contains(Qualifiers::VOLATILE)
    }

    /// Whether it is `_Atomic`.
    pub const fn is_atomic(self) -> bool {
        self.qualifiers().contains(Qualifiers::ATOMIC)
    }

    /// Whether it is `void`, however qualified.
    pub const fn is_void(self) -> bool {
        self.index() == Type::VOID.index()
    }

    /// Whether it stands for a reported error.
    pub const fn is_error(self) -> bool {
        self.index() == Type::ERROR.index()
    }
}
