//! Expressions.

use super::*;
use crate::host::c::types::{BitField, Type};
use crate::source::Span;

/// An expression with its type.
#[derive(Clone, Copy, Debug)]
pub struct Expression {
    /// What it computes.
    pub kind: ExpressionKind,
    /// Its type. Only an lvalue's has qualifiers.
    pub ty: Type,
    /// Where it is, with any parentheses around it.
    pub span: Span,
}

const _: () = assert!(size_of::<Expression>() <= 28);

/// An integer that needs no more alignment than a handle, which keeps every [`Expression`] small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed(4))]
pub struct Bits(pub u64);

/// What an [`Expression`] computes.
///
/// An operand is a value unless it is said to be an lvalue. A condition is a value of any scalar
/// type, and holds if it is not zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum ExpressionKind {
    /// Something for which an error was reported.
    Error,
    /// An integer constant, sign-extended to 64 bits if its type is signed.
    Integer(Bits),
    /// A floating constant.
    Float(FloatId),
    /// A string literal: an lvalue of array type.
    String(StringId),
    /// A variable: an lvalue.
    Variable(VariableId),
    /// A function designator, with the type that the function had at this point.
    Function(FunctionId),
    /// `&&label`.
    LabelAddress(LabelId),
    /// A compound literal: an lvalue for a hidden variable, which if automatic is initialized here.
    CompoundLiteral(VariableId),
    /// The value of an lvalue.
    Load(ExpressionId),
    /// The address of an lvalue or a function designator.
    AddressOf(ExpressionId),
    /// The address of an array's first element. The array may be a member of a struct value.
    Decay(ExpressionId),
    /// `*pointer`: an lvalue or a function designator.
    Deref(ExpressionId),
    /// `pointer[index]`: an lvalue. The index is an `int` or a `long`.
    Index { pointer: ExpressionId, index: ExpressionId },
    /// `base.field`: an lvalue if `base` is one. Anonymous members are steps of their own.
    /// `path` is set if nothing but members lead here from a variable.
    Member { base: ExpressionId, field: FieldId, path: Option<PathId> },
    /// `__real__ base` or `__imag__ base` of a complex number: an lvalue if `base` is one.
    ComplexPart { base: ExpressionId, imaginary: bool },
    /// The complex number with these parts.
    Complex { real: ExpressionId, imaginary: ExpressionId },
    /// A conversion to the expression's type, written or implicit.
    Cast(CastKind, ExpressionId),
    /// An operator with one operand.
    Unary(UnaryOperator, ExpressionId),
    /// Arithmetic. Both operands have the result's type, even in a shift; but in a complex `+`, `-`
    /// or `*` either operand, and in a complex `/` the divisor, may have its real type.
    Binary(BinaryOperator, ExpressionId, ExpressionId),
    /// A comparison of two arithmetic values of one type, or of two pointers. It gives an `int`.
    Compare(Comparison, ExpressionId, ExpressionId),
    /// `&&` or `||` of two conditions. It gives an `int`.
    Logical(LogicalOperator, ExpressionId, ExpressionId),
    /// `pointer + index` or `pointer - index`. The index is a `long`; `void` and functions have size 1.
    PointerOffset { pointer: ExpressionId, index: ExpressionId, subtract: bool },
    /// The number of elements from the second pointer to the first.
    PointerDifference(ExpressionId, ExpressionId),
    /// `target = value`, where `target` is an lvalue and `value` has its type.
    Assign { target: ExpressionId, value: ExpressionId },
    /// `target op= value`. The lvalue's value is converted to `computation`, combined with `value` as
    /// in `Binary`, and converted back. For a pointer, `computation` is its type and `value` a `long`.
    CompoundAssign {
        operator: BinaryOperator,
        target: ExpressionId,
        value: ExpressionId,
        computation: Type,
    },
    /// `++` or `--` of an lvalue, with `computation` as in `CompoundAssign`.
    Step { target: ExpressionId, decrement: bool, postfix: bool, computation: Type },
    /// `condition ? then : otherwise`. Both arms have the result's type.
    Conditional { condition: ExpressionId, then: ExpressionId, otherwise: ExpressionId },
    /// The second value, after the first is computed and dropped.
    Comma(ExpressionId, ExpressionId),
    /// A call. `callee` is a `Function` node in a direct call, and otherwise a pointer. Without a
    /// prototype the arguments are only promoted, and may not match the function's definition.
    Call { callee: ExpressionId, arguments: List<ExpressionId> },
    /// A builtin that no other node can express.
    Builtin(Builtin, List<ExpressionId>),
    /// Declares hidden scalar variables in order, and then is `body`: an lvalue if `body` is one.
    /// Those that are array extents stay in use for as long as their types do.
    Let { variables: List<VariableId>, body: ExpressionId },
    /// `({ block; value; })`. The value is computed before the block's scope ends.
    Statements { block: StatementId, value: Option<ExpressionId> },
}

/// How a value changes type. `_Bool` is an unsigned integer, except as a destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastKind {
    /// The bits stay as they are, as between two pointers.
    Retype,
    /// The value is dropped.
    ToVoid,
    /// Any scalar is compared with zero.
    ToBool,
    /// Between integers; the operand's signedness says how to extend.
    Integer,
    /// From an integer to a real floating type.
    IntegerToFloat,
    /// From a real floating type to an integer.
    FloatToInteger,
    /// Between real floating types.
    Float,
    /// From a 64-bit integer to a pointer.
    IntegerToPointer,
    /// From a pointer to an integer.
    PointerToInteger,
    /// From a real floating type to the complex type with that element.
    RealToComplex,
    /// From a complex type to its element.
    ComplexToReal,
    /// Between complex types.
    Complex,
}

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    /// `-`.
    Negate,
    /// `~` of an integer.
    Complement,
    /// `~` of a complex number.
    Conjugate,
    /// `!` of a condition. It gives an `int`.
    Not,
}

macro_rules! operators {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $text:literal)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`")] $variant,)*
        }

        impl $name {
            /// How the operator is written.
            pub fn spelling(self) -> &'static str {
                match self {
                    $($name::$variant => $text,)*
                }
            }
        }
    };
}

operators! {
    /// An arithmetic or bitwise operator.
    BinaryOperator {
        Add "+" Subtract "-" Multiply "*" Divide "/" Remainder "%" ShiftLeft "<<" ShiftRight ">>"
        And "&" Or "|" Xor "^"
    }
}

operators! {
    /// A relational or equality operator.
    Comparison { Equal "==" NotEqual "!=" Less "<" LessEqual "<=" Greater ">" GreaterEqual ">=" }
}

operators! {
    /// An operator that may leave its second operand unevaluated.
    LogicalOperator { And "&&" Or "||" }
}

/// A builtin operation, with its arguments. Every atomic one is sequentially consistent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Builtin {
    /// `(list)`, the address of a `va_list`.
    VaStart,
    /// `(list)`.
    VaEnd,
    /// `(destination, source)`, the addresses of two `va_list`s.
    VaCopy,
    /// `(list)`: the next argument, of the expression's type.
    VaArg,
    /// `()`.
    Unreachable,
    /// `()`.
    Trap,
    /// `(size)`: memory that lasts until the function returns.
    Alloca,
    /// `(float)`: its sign bit, as an `int`.
    SignBit,
    /// `(unsigned)`. This and the next three give their argument's type.
    ByteSwap,
    /// `(unsigned)`, which is not zero.
    LeadingZeros,
    /// `(unsigned)`, which is not zero.
    TrailingZeros,
    /// `(unsigned)`.
    PopulationCount,
    /// `(left, right, pointer)`, with integers of any three types: stores the exact result, wrapped,
    /// and gives as a `_Bool` whether it did not fit.
    Overflow(BinaryOperator),
    /// `(pointer)`.
    AtomicLoad,
    /// `(pointer, value)`.
    AtomicStore,
    /// `(pointer, value)`: the old value.
    AtomicExchange,
    /// `(pointer, pointer to expected, desired)`: whether it stored, as a `_Bool`. If it did not, the
    /// value found replaces the expected one.
    AtomicCompareExchange,
    /// `(pointer, value)`, on an integer: the old or the new value. `inverted` turns `&` into nand.
    AtomicUpdate { operator: BinaryOperator, inverted: bool, gives_new: bool },
    /// `()`.
    Fence,
}

/// The contents of a string literal.
#[derive(Clone, Copy, Debug)]
pub struct StringLiteral {
    /// The elements as they lie in memory, with the terminating zero.
    pub bytes: List<u8>,
    /// The array type.
    pub ty: Type,
}

impl Ast {
    /// Whether `expression` designates an object.
    pub fn is_lvalue(&self, mut expression: ExpressionId) -> bool {
        use ExpressionKind::*;
        loop {
            match self[expression].kind {
                String(_) | Variable(_) | CompoundLiteral(_) | Index { .. } => return true,
                Deref(_) => return !self.types.is_function(self[expression].ty),
                Member { base, .. } | ComplexPart { base, .. } | Let { body: base, .. } => {
                    expression = base;
                }
                _ => return false,
            }
        }
    }

    /// The bits that `expression` selects, if it is a bit-field member.
    pub fn bit_field(&self, expression: ExpressionId) -> Option<BitField> {
        match self[expression].kind {
            ExpressionKind::Member { field, .. } => self.types[field].bit_field,
            _ => None,
        }
    }
}
