//! Evaluation of constant expressions.
//!
//! Like gcc, this folds more than C requires: floating operands in integer expressions, the usual
//! hand-written `offsetof`, and `const` scalars whose initializers are constant.

mod arithmetic;
mod float;

use std::cmp::Ordering;

pub use float::Float;

use super::ast::*;
use super::types::Type;
use crate::stack;

/// The value of a constant expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// An integer in its type's range (an `unsigned __int128` by its bits), or a pointer made of one.
    Integer(i128),
    /// A real floating number.
    Float(Float),
    /// The real and imaginary parts of a complex number.
    Complex(Float, Float),
    /// An address that the linker works out, plus so many bytes. Its type is a pointer or a 64-bit
    /// integer.
    Address(Base, i64),
}

/// What an address constant points into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    /// A variable or a compound literal, with static storage.
    Variable(VariableId),
    /// A function.
    Function(FunctionId),
    /// A string literal.
    String(StringId),
    /// A label.
    Label(LabelId),
}

impl Value {
    fn truth(value: bool) -> Value {
        Value::Integer(value.into())
    }

    fn displaced(self, bytes: i128) -> Option<Value> {
        match self {
            Value::Integer(address) => {
                Some(Value::Integer((address.wrapping_add(bytes) as u64).into()))
            }
            Value::Address(base, offset) => {
                Some(Value::Address(base, offset.wrapping_add(bytes as i64)))
            }
            _ => None,
        }
    }
}

impl Ast {
    /// The value of `expression`, if it is a scalar constant. It then has no side effects.
    pub fn evaluate(&self, expression: ExpressionId) -> Option<Value> {
        let Expression { kind, ty, .. } = self[expression];
        match kind {
            ExpressionKind::Integer(Bits(bits)) => {
                let integer = self.types.integer(ty)?;
                Some(Value::Integer(integer.wrap((bits as i64).into())))
            }
            ExpressionKind::Float(value) => Some(Value::Float(self[value])),
            // The commonest operand needs no recursion, and so no check of the stack.
            ExpressionKind::Load(object)
                if matches!(self[object].kind, ExpressionKind::Variable(_)) =>
            {
                self.stored_value(object)
            }
            _ => stack::grow(|| self.evaluate_operation(kind, ty)),
        }
    }

    /// The value of `expression`, if it is an integer constant.
    pub fn evaluate_integer(&self, expression: ExpressionId) -> Option<i128> {
        if let Value::Integer(value) = self.evaluate(expression)? { Some(value) } else { None }
    }

    /// Whether the scalar `expression` is other than zero, if that is constant.
    pub fn evaluate_condition(&self, expression: ExpressionId) -> Option<bool> {
        match self.evaluate(expression)? {
            Value::Integer(value) => Some(value != 0),
            Value::Float(value) => Some(!value.is_zero()),
            Value::Complex(real, imaginary) => Some(!real.is_zero() || !imaginary.is_zero()),
            Value::Address(base, _) => (!self.may_be_null(base)).then_some(true),
        }
    }

    fn evaluate_operation(&self, kind: ExpressionKind, ty: Type) -> Option<Value> {
        use ExpressionKind as Kind;
        match kind {
            Kind::LabelAddress(label) => Some(Value::Address(Base::Label(label), 0)),
            Kind::AddressOf(object) | Kind::Decay(object) => self.address(object),
            Kind::Load(object) => self.stored_value(object),
            Kind::Cast(CastKind::ToBool, operand) => {
                self.evaluate_condition(operand).map(Value::truth)
            }
            Kind::Cast(_, operand) => self.converted(operand, ty),
            Kind::Unary(operator, operand) => self.unary(operator, operand, ty),
            Kind::Binary(operator, left, right) => self.binary(operator, left, right, ty),
            Kind::Compare(comparison, left, right) => self.comparison(comparison, left, right),
            Kind::Logical(operator, left, right) => {
                let first = self.evaluate_condition(left)?;
                let decides = first == (operator == LogicalOperator::Or);
                Some(Value::truth(if decides { first } else { self.evaluate_condition(right)? }))
            }
            Kind::Conditional { condition, then, otherwise } => {
                self.evaluate(if self.evaluate_condition(condition)? { then } else { otherwise })
            }
            Kind::Comma(first, second) => self.evaluate(first).and_then(|_| self.evaluate(second)),
            Kind::PointerOffset { pointer, index, subtract } => {
                self.element_address(pointer, index, subtract)
            }
            Kind::PointerDifference(left, right) => {
                let bytes = distance(self.evaluate(left)?, self.evaluate(right)?)?;
                Some(Value::Integer(bytes.checked_div(self.stride(left)?)?))
            }
            Kind::Complex { real, imaginary } => {
                match (self.evaluate(real)?, self.evaluate(imaginary)?) {
                    (Value::Float(real), Value::Float(imaginary)) => {
                        Some(Value::Complex(real, imaginary))
                    }
                    _ => None,
                }
            }
            Kind::ComplexPart { base, imaginary } => {
                let Value::Complex(first, second) = self.evaluate(base)? else { return None };
                Some(Value::Float(if imaginary { second } else { first }))
            }
            Kind::Builtin(builtin, arguments) => {
                let argument = self.evaluate(*self[arguments].first()?)?;
                arithmetic::builtin(builtin, argument, self.types.integer(ty)?).map(Value::Integer)
            }
            _ => None,
        }
    }

    fn address(&self, object: ExpressionId) -> Option<Value> {
        use ExpressionKind as Kind;
        let start_of = |base| Some(Value::Address(base, 0));
        stack::grow(|| match self[object].kind {
            Kind::Variable(id) | Kind::CompoundLiteral(id) => {
                let is_fixed = self[id].storage.is_static() && !self[id].is_thread_local;
                start_of(Base::Variable(id)).filter(|_| is_fixed)
            }
            Kind::Function(id) => start_of(Base::Function(id)),
            Kind::String(id) => start_of(Base::String(id)),
            Kind::Deref(pointer) => self.evaluate(pointer),
            Kind::Index { pointer, index } => self.element_address(pointer, index, false),
            Kind::Member { base, field, .. } => {
                self.address(base)?.displaced(self.types[field].offset.into())
            }
            Kind::ComplexPart { base, imaginary } => {
                let size = self.types.size(self[object].ty)?;
                self.address(base)?.displaced(if imaginary { size.into() } else { 0 })
            }
            _ => None,
        })
    }

    fn stored_value(&self, object: ExpressionId) -> Option<Value> {
        match self[object].kind {
            ExpressionKind::Variable(id) | ExpressionKind::CompoundLiteral(id) => {
                self.constants.get(&id).copied()
            }
            _ => {
                let Value::Address(Base::String(id), offset) = self.address(object)? else {
                    return None;
                };
                let integer =
                    self.types.integer(self[object].ty).filter(|integer| integer.size() == 1)?;
                let byte = *self[self[id].bytes].get(usize::try_from(offset).ok()?)?;
                self.bit_field(object).is_none().then(|| Value::Integer(integer.wrap(byte.into())))
            }
        }
    }

    fn element_address(
        &self,
        pointer: ExpressionId,
        index: ExpressionId,
        subtract: bool,
    ) -> Option<Value> {
        let start = self.evaluate(pointer)?;
        let bytes = self.evaluate_integer(index)?.checked_mul(self.stride(pointer)?)?;
        start.displaced(if subtract { -bytes } else { bytes })
    }

    fn stride(&self, pointer: ExpressionId) -> Option<i128> {
        let pointee = self.types.pointee(self[pointer].ty)?;
        (!self.types.has_variable_size(pointee))
            .then(|| self.types.size(pointee).unwrap_or(1).into())
    }

    fn may_be_null(&self, base: Base) -> bool {
        let link = match base {
            Base::Variable(id) => self[id].link.as_ref(),
            Base::Function(id) => self[id].link.as_ref(),
            Base::String(_) | Base::Label(_) => None,
        };
        link.is_some_and(|link| link.is_weak)
    }

    fn converted(&self, operand: ExpressionId, ty: Type) -> Option<Value> {
        let value = self.evaluate(operand)?;
        if let Some(format) = self.types.float_format(ty) {
            let (real, imaginary) = match value {
                Value::Integer(value) => (
                    Float::from_integer(format, value, self.types.integer(self[operand].ty)?),
                    None,
                ),
                Value::Float(real) => (real.convert(format), None),
                Value::Complex(real, imaginary) => {
                    (real.convert(format), Some(imaginary.convert(format)))
                }
                Value::Address(..) => return None,
            };
            return Some(match self.types.is_complex(ty) {
                true => Value::Complex(real, imaginary.unwrap_or(Float::zero(format))),
                false => Value::Float(real),
            });
        }
        let integer =
            self.types.integer(if self.types.pointee(ty).is_some() { Type::SIZE } else { ty })?;
        match value {
            Value::Integer(value) => Some(Value::Integer(integer.wrap(value))),
            Value::Float(real) | Value::Complex(real, _) => {
                Some(Value::Integer(real.to_integer(integer)))
            }
            Value::Address(..) => (integer.bits() == 64).then_some(value),
        }
    }

    fn unary(&self, operator: UnaryOperator, operand: ExpressionId, ty: Type) -> Option<Value> {
        if operator == UnaryOperator::Not {
            return Some(Value::truth(!self.evaluate_condition(operand)?));
        }
        let negates = operator == UnaryOperator::Negate;
        Some(match self.evaluate(operand)? {
            Value::Integer(value) => {
                let result = if negates { value.wrapping_neg() } else { !value };
                Value::Integer(self.types.integer(ty)?.wrap(result))
            }
            Value::Float(value) => Value::Float(value.negated()),
            Value::Complex(real, imaginary) => {
                Value::Complex(if negates { real.negated() } else { real }, imaginary.negated())
            }
            Value::Address(..) => return None,
        })
    }

    fn binary(
        &self,
        operator: BinaryOperator,
        left: ExpressionId,
        right: ExpressionId,
        ty: Type,
    ) -> Option<Value> {
        use BinaryOperator::{Add, Subtract};
        match (self.evaluate(left)?, operator, self.evaluate(right)?) {
            (Value::Integer(left), _, Value::Integer(right)) => {
                arithmetic::integers(operator, left, right, self.types.integer(ty)?)
                    .map(Value::Integer)
            }
            (Value::Float(left), _, Value::Float(right)) => {
                left.apply(operator, right).map(Value::Float)
            }
            (address @ Value::Address(..), Add, Value::Integer(bytes))
            | (Value::Integer(bytes), Add, address @ Value::Address(..)) => {
                address.displaced(bytes)
            }
            (address @ Value::Address(..), Subtract, Value::Integer(bytes)) => {
                address.displaced(bytes.wrapping_neg())
            }
            (left @ Value::Address(..), Subtract, right) => {
                Some(Value::Integer(self.types.integer(ty)?.wrap(distance(left, right)?)))
            }
            (left, _, right) => arithmetic::complexes(operator, left, right),
        }
    }

    fn comparison(
        &self,
        comparison: Comparison,
        left: ExpressionId,
        right: ExpressionId,
    ) -> Option<Value> {
        let is_signed = self.types.integer(self[left].ty).is_some_and(|integer| integer.is_signed);
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let order = match (self.evaluate(left)?, self.evaluate(right)?) {
            (Value::Integer(left), Value::Integer(right)) if is_signed => Some(left.cmp(&right)),
            (Value::Integer(left), Value::Integer(right)) => {
                Some((left as u128).cmp(&(right as u128)))
            }
            (Value::Float(left), Value::Float(right)) => left.compare(right),
            (Value::Complex(a, b), Value::Complex(c, d)) => {
                a.compare(c).zip(b.compare(d)).map(|(x, y)| x.then(y))
            }
            (Value::Address(base, _), Value::Integer(0))
            | (Value::Integer(0), Value::Address(base, _))
                if is_equality && !self.may_be_null(base) =>
            {
                Some(Ordering::Greater)
            }
            (left, right) => Some(distance(left, right)?.cmp(&0)),
        };
        Some(Value::truth(arithmetic::holds(comparison, order)))
    }
}

/// The number of bytes from `right` to `left`, if the linker has no say in it.
fn distance(left: Value, right: Value) -> Option<i128> {
    match (left, right) {
        (Value::Integer(left), Value::Integer(right)) => {
            Some((left.wrapping_sub(right) as i64).into())
        }
        (Value::Address(a, left), Value::Address(b, right)) if a == b => {
            Some(left.wrapping_sub(right).into())
        }
        _ => None,
    }
}
