//! What is known of an expression before the program runs: its value, and what it is the same as.

use super::*;
use crate::code::Relation;
use crate::directive::ReductionOperator as Reduction;
use crate::sema::{Operator, Scalar};

impl Outline {
    /// The value of an expression that is an integer or a truth value, and a constant.
    pub fn constant(&self, id: ExpressionId) -> Option<i64> {
        let operand = |id| crate::stack::grow(|| self.constant(id));
        let value = match self[id].kind {
            ExpressionKind::Integer(value) => value,
            ExpressionKind::SizeOf(ty) => self.layout(ty)?.size as i64,
            ExpressionKind::Convert(value) => operand(value)?,
            ExpressionKind::Negate(value) => operand(value)?.checked_neg()?,
            ExpressionKind::Not(value) => (operand(value)? == 0).into(),
            // The right operand is the shallow one in a long sum, so a variable there ends the search.
            ExpressionKind::Binary(operator, left, right) => {
                operand(right).and_then(|right| fold(operator, operand(left)?, right))?
            }
            ExpressionKind::Compare(relation, left, right) => {
                holds(relation, operand(left)?, operand(right)?).into()
            }
            _ => return None,
        };
        match self.scalar(self[id].ty)? {
            Scalar::Boolean { .. } => Some((value != 0).into()),
            Scalar::Integer { bits: bits @ ..64, signed: true } => {
                Some(value << (64 - bits) >> (64 - bits))
            }
            Scalar::Integer { bits: bits @ ..64, signed: false } => Some(value & ((1 << bits) - 1)),
            Scalar::Integer { signed, .. } => (signed || value >= 0).then_some(value),
            Scalar::Float(_) | Scalar::Complex(_) => None,
        }
    }

    /// Whether two expressions apply the same operations to the same variables and constants.
    pub fn are_same(&self, left: ExpressionId, right: ExpressionId) -> bool {
        use ExpressionKind::*;
        let one = &self[left].kind;
        let other = &self[right].kind;
        let is_same_operation = match (one, other) {
            _ if left == right => return true,
            (Opaque(one) | OpaquePlace(one), Opaque(other) | OpaquePlace(other)) => {
                return one.text == other.text;
            }
            (Member { index: one, .. }, Member { index: other, .. }) => one == other,
            (Bound { kind: one, .. }, Bound { kind: other, .. }) => one == other,
            (Binary(one, ..), Binary(other, ..)) => one == other,
            (Compare(one, ..), Compare(other, ..)) => one == other,
            (Integer(_) | Float(_) | Variable(_) | SizeOf(_) | Let(..), _) => one == other,
            _ => std::mem::discriminant(one) == std::mem::discriminant(other),
        };
        is_same_operation
            && one
                .operands()
                .zip(other.operands())
                .all(|(left, right)| crate::stack::grow(|| self.are_same(left, right)))
    }
}

fn fold(operator: Operator, left: i64, right: i64) -> Option<i64> {
    match operator {
        Operator::Reduction(Reduction::Add) => left.checked_add(right),
        Operator::Reduction(Reduction::Multiply) => left.checked_mul(right),
        Operator::Reduction(Reduction::Max) => Some(left.max(right)),
        Operator::Reduction(Reduction::Min) => Some(left.min(right)),
        Operator::Reduction(Reduction::BitAnd) => Some(left & right),
        Operator::Reduction(Reduction::BitOr) => Some(left | right),
        Operator::Reduction(Reduction::BitXor) => Some(left ^ right),
        Operator::Reduction(Reduction::And) => Some((left != 0 && right != 0).into()),
        Operator::Reduction(Reduction::Or) => Some((left != 0 || right != 0).into()),
        Operator::Reduction(Reduction::Eqv) => Some(((left != 0) == (right != 0)).into()),
        Operator::Reduction(Reduction::Neqv) => Some(((left != 0) != (right != 0)).into()),
        Operator::Subtract => left.checked_sub(right),
        Operator::Divide => left.checked_div(right),
        Operator::Remainder => left.checked_rem(right),
        Operator::ShiftLeft => left.checked_shl(right.try_into().ok()?),
        Operator::ShiftRight => left.checked_shr(right.try_into().ok()?),
    }
}

fn holds(relation: Relation, left: i64, right: i64) -> bool {
    match relation {
        Relation::Equal => left == right,
        Relation::NotEqual => left != right,
        Relation::Less => left < right,
        Relation::LessOrEqual => left <= right,
        Relation::Greater => left > right,
        Relation::GreaterOrEqual => left >= right,
    }
}
