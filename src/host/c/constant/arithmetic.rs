//! Operators on constant values.

use std::cmp::Ordering;

use super::{Float, Value};
use crate::host::c::ast::{BinaryOperator, Builtin, Comparison};
use crate::host::c::types::Integer;
use crate::target::FloatFormat;

/// `left operator right` in the type `integer`. Overflow wraps, as in gcc.
pub(super) fn integers(
    operator: BinaryOperator,
    left: i128,
    right: i128,
    integer: Integer,
) -> Option<i128> {
    use BinaryOperator::*;
    let count = || u32::try_from(right).ok().filter(|&count| count < integer.bits());
    let result = match operator {
        Add => left.wrapping_add(right),
        Subtract => left.wrapping_sub(right),
        Multiply => left.wrapping_mul(right),
        Divide | Remainder if right == 0 => return None,
        Divide if integer.is_signed => left.wrapping_div(right),
        Divide => (left as u128 / right as u128) as i128,
        Remainder if integer.is_signed => left.wrapping_rem(right),
        Remainder => (left as u128 % right as u128) as i128,
        ShiftLeft | ShiftRight if right < 0 => return None,
        ShiftLeft => count().map_or(0, |count| left << count),
        ShiftRight if integer.is_signed => left >> count().unwrap_or(127),
        ShiftRight => count().map_or(0, |count| (left as u128 >> count) as i128),
        And => left & right,
        Or => left | right,
        Xor => left ^ right,
    };
    Some(integer.wrap(result))
}

/// `left operator right`, where at least one is complex. A real operand has no imaginary part, not
/// even a zero, which matters to infinities and signed zeros (C17 G.5).
pub(super) fn complexes(operator: BinaryOperator, left: Value, right: Value) -> Option<Value> {
    use BinaryOperator::*;
    let (real, imaginary) = match (left, operator, right) {
        (Value::Complex(a, b), Add | Subtract, Value::Float(c)) => (a.apply(operator, c)?, b),
        (Value::Float(a), Add, Value::Complex(c, d)) => (a.apply(Add, c)?, d),
        (Value::Float(a), Subtract, Value::Complex(c, d)) => (a.apply(Subtract, c)?, d.negated()),
        (Value::Complex(a, b), _, Value::Float(c))
        | (Value::Float(c), Multiply, Value::Complex(a, b)) => {
            (a.apply(operator, c)?, b.apply(operator, c)?)
        }
        (Value::Complex(a, b), Add | Subtract, Value::Complex(c, d)) => {
            (a.apply(operator, c)?, b.apply(operator, d)?)
        }
        (Value::Complex(a, b), _, Value::Complex(c, d)) => {
            // The widest format keeps the products of narrower ones exact and in range.
            let (real, imaginary) = product_or_quotient(
                operator,
                [a, b, c, d].map(|part| part.convert(FloatFormat::Quad)),
            )?;
            (real.convert(a.format), imaginary.convert(a.format))
        }
        _ => return None,
    };
    Some(Value::Complex(real, imaginary))
}

fn product_or_quotient(
    operator: BinaryOperator,
    [a, b, c, d]: [Float; 4],
) -> Option<(Float, Float)> {
    use BinaryOperator::*;
    let dot = |w: Float, x, y: Float, z| w.apply(Multiply, x)?.apply(Add, y.apply(Multiply, z)?);
    if operator == Multiply {
        return Some((dot(a, c, b.negated(), d)?, dot(a, d, b, c)?));
    }
    let norm = dot(c, c, d, d)?;
    Some((dot(a, c, b, d)?.apply(Divide, norm)?, dot(b, c, a.negated(), d)?.apply(Divide, norm)?))
}

/// Whether `comparison` holds for operands in this order; `None` is unordered.
pub(super) fn holds(comparison: Comparison, order: Option<Ordering>) -> bool {
    order.map_or(comparison == Comparison::NotEqual, |order| match comparison {
        Comparison::Equal => order.is_eq(),
        Comparison::NotEqual => order.is_ne(),
        Comparison::Less => order.is_lt(),
        Comparison::LessEqual => order.is_le(),
        Comparison::Greater => order.is_gt(),
        Comparison::GreaterEqual => order.is_ge(),
    })
}

/// A builtin of one argument, whose result has the type `integer`.
pub(super) fn builtin(builtin: Builtin, argument: Value, integer: Integer) -> Option<i128> {
    let unused = 128 - integer.bits();
    Some(match (builtin, argument) {
        (Builtin::SignBit, Value::Float(value)) => value.is_negative().into(),
        (Builtin::ByteSwap, Value::Integer(value)) => integer.wrap(value.swap_bytes() >> unused),
        (Builtin::PopulationCount, Value::Integer(value)) => value.count_ones().into(),
        (_, Value::Integer(0)) => return None,
        (Builtin::LeadingZeros, Value::Integer(value)) => (value << unused).leading_zeros().into(),
        (Builtin::TrailingZeros, Value::Integer(value)) => value.trailing_zeros().into(),
        _ => return None,
    })
}
