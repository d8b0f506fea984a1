//! The expressions of an outline.

use std::ops::Range;

use super::{ExpressionId, Type, VariableId};
use crate::code::Relation;
use crate::sema::Operator;
use crate::source::{Span, Symbol};

/// An expression. One that designates storage is read wherever a value is needed.
#[derive(Clone, Debug)]
pub struct Expression {
    /// What it computes.
    pub kind: ExpressionKind,
    /// Its type.
    pub ty: Type,
    /// Where it is written.
    pub span: Span,
}

/// What an [`Expression`] computes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum ExpressionKind {
    /// An integer or a truth value.
    Integer(i64),
    /// A floating-point number, by its bits.
    Float(Box<u128>),
    /// The storage of a variable or of a chain of members.
    Variable(VariableId),
    /// The storage of the record's member with this index.
    Member { record: ExpressionId, index: usize },
    /// The storage of an array's element, or of one that a pointer leads to. The index is an `i64`,
    /// and counts from the array's lower bound.
    Element { base: ExpressionId, index: ExpressionId },
    /// The storage that a pointer leads to.
    Target(ExpressionId),
    /// The storage of one part of a descriptor.
    Bound { descriptor: ExpressionId, kind: BoundKind },
    /// The address of some storage.
    Address(ExpressionId),
    /// New stack storage for an array of the expression's target type.
    Allocate,
    /// The size in bytes of a type, as an `i64`.
    SizeOf(Type),
    /// The operand as the expression's type.
    Convert(ExpressionId),
    /// Arithmetic, on operands of the expression's type. A pointer's right operand is an `i64`.
    Binary(Operator, ExpressionId, ExpressionId),
    /// A comparison of operands of one type.
    Compare(Relation, ExpressionId, ExpressionId),
    /// `-operand`.
    Negate(ExpressionId),
    /// Whether the operand is false.
    Not(ExpressionId),
    /// Stores a value of the target's type. It gives that, or if `gives_old` the value before.
    /// Where `target` is itself an operand within `value`, its address is evaluated once.
    Assign { target: ExpressionId, value: ExpressionId, gives_old: bool },
    /// Declares a variable with this value, and gives the value.
    Let(VariableId, ExpressionId),
    /// The value of the second, after the first has been evaluated.
    Sequence(ExpressionId, ExpressionId),
    /// The value of code that is not lowered.
    Opaque(Fragment),
    /// The storage that such code designates.
    OpaquePlace(Fragment),
}

/// A part of a descriptor. Dimensions count from the innermost, which is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoundKind {
    /// The address of the first element.
    Base,
    /// A dimension's lower bound.
    Lower(u8),
    /// A dimension's number of elements.
    Extent(u8),
    /// The bytes from one of a dimension's elements to the next.
    Stride(u8),
}

/// Code that is not lowered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fragment {
    /// Its text.
    pub text: Symbol,
    /// The variables that it uses and the functions that it calls, in `Outline::events`.
    pub(super) events: Range<u32>,
}

impl BoundKind {
    /// Where the part starts in its descriptor.
    pub fn offset(self) -> i64 {
        match self {
            BoundKind::Base => 0,
            BoundKind::Lower(dimension) => 8 + 24 * i64::from(dimension),
            BoundKind::Extent(dimension) => 16 + 24 * i64::from(dimension),
            BoundKind::Stride(dimension) => 24 + 24 * i64::from(dimension),
        }
    }
}

impl ExpressionKind {
    /// Whether this designates storage.
    pub fn is_place(&self) -> bool {
        use ExpressionKind::*;
        matches!(
            self,
            Variable(_)
                | Member { .. }
                | Element { .. }
                | Target(_)
                | Bound { .. }
                | OpaquePlace(_)
        )
    }

    /// The expressions directly inside this one.
    pub fn operands(&self) -> impl Iterator<Item = ExpressionId> + use<> {
        use ExpressionKind::*;
        let (first, second) = match *self {
            Integer(_) | Float(_) | Variable(_) | Allocate | SizeOf(_) | Opaque(_)
            | OpaquePlace(_) => (None, None),
            Member { record: one, .. } | Bound { descriptor: one, .. } => (Some(one), None),
            Target(one) | Address(one) | Convert(one) | Negate(one) | Not(one) | Let(_, one) => {
                (Some(one), None)
            }
            Element { base: left, index: right } | Assign { target: left, value: right, .. } => {
                (Some(left), Some(right))
            }
            Binary(_, left, right) | Compare(_, left, right) | Sequence(left, right) => {
                (Some(left), Some(right))
            }
        };
        first.into_iter().chain(second)
    }
}
