//! C's arithmetic on values, and the operators that apply it to an object in place.

use super::*;
use crate::sema::Scalar;

/// A value with its type.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub value: Value,
    pub ty: Type,
}

/// What a compound assignment does to the value of its target.
#[derive(Clone, Copy)]
pub(super) struct Update {
    pub operator: BinaryOperator,
    pub operand: Operand,
    pub computation: Type,
}

/// An object's values before and after an update.
pub(super) struct Change {
    pub old: Value,
    pub new: Value,
}

impl Lowering<'_> {
    /// Applies a binary operator whose result has the type `ty`.
    pub(super) fn arithmetic(
        &mut self,
        binary: BinaryOperator,
        ty: Type,
        [left, right]: [Operand; 2],
    ) -> Value {
        let scalar = self.scalar(ty);
        match scalar {
            Scalar::Complex(format) if self.scalar(left.ty) != self.scalar(right.ty) => {
                self.mixed_arithmetic(binary, Scalar::Float(format), left, right)
            }
            _ => self.code.binary_without_overflow(binary.into(), scalar, left.value, right.value),
        }
    }

    /// A real operand is not made complex first, which would spoil infinities and signed zeros.
    fn mixed_arithmetic(
        &mut self,
        binary: BinaryOperator,
        part: Scalar,
        left: Operand,
        right: Operand,
    ) -> Value {
        let is_left_real = !self.ast.types.is_complex(left.ty);
        let [real, imaginary] = self.code.parts(if is_left_real { right } else { left }.value);
        let mut apply = |value| match is_left_real {
            true => self.code.binary(binary.into(), part, left.value, value),
            false => self.code.binary(binary.into(), part, value, right.value),
        };
        let real = apply(real);
        let imaginary = match binary {
            BinaryOperator::Multiply | BinaryOperator::Divide => apply(imaginary),
            BinaryOperator::Subtract if is_left_real => self.code.negate(imaginary, part),
            _ => imaginary,
        };
        self.code.complex([real, imaginary])
    }

    /// Applies an operator to an integer of any width, taken as unsigned, and a constant.
    pub(super) fn with_constant(
        &mut self,
        binary: BinaryOperator,
        left: Value,
        right: i128,
    ) -> Value {
        let ty = self.code.type_of(left);
        let right = self.code.integer(ty, right);
        self.code.binary(binary.into(), self.scalar(Type::SIZE), left, right)
    }

    /// Converts between arithmetic types.
    pub(super) fn convert(&mut self, value: Value, from: Type, to: Type) -> Value {
        self.code.convert(value, self.scalar(from), self.scalar(to))
    }

    pub(super) fn is_signed(&self, ty: Type) -> bool {
        self.ast.types.integer(ty).is_some_and(|integer| integer.is_signed)
    }

    /// `start + index` or `start - index`, where `start` has the pointer type `ty`.
    pub(super) fn offset_pointer(
        &mut self,
        ty: Type,
        start: Value,
        index: Value,
        subtract: bool,
    ) -> Value {
        let index = if subtract { self.code.negate(index, self.scalar(Type::LONG)) } else { index };
        self.element_address(self.pointee_type(ty), start, index)
    }

    /// `++` or `--`.
    pub(super) fn update_by_one(
        &mut self,
        target: ExpressionId,
        decrement: bool,
        computation: Type,
        span: Span,
    ) -> Change {
        let types = &self.ast.types;
        let ty = types.pointee(computation).map_or(types.real(computation), |_| Type::LONG);
        let operand = Operand { value: self.code.number(self.scalar(ty), 1), ty };
        let operator = if decrement { BinaryOperator::Subtract } else { BinaryOperator::Add };
        self.update(target, Update { operator, operand, computation }, span)
    }

    /// A compound assignment.
    pub(super) fn update(&mut self, target: ExpressionId, update: Update, span: Span) -> Change {
        let place = self.place(target);
        self.code.locate(span);
        if place.ty.is_atomic() && place.bit_field.is_none() {
            return self.atomic_update(place, update);
        }
        let old = self.load(place);
        let new = self.updated(old, place.ty, update);
        Change { old, new: self.store(place, new) }
    }

    /// What `update` makes of `old`, which has the type `ty`.
    pub(super) fn updated(&mut self, old: Value, ty: Type, update: Update) -> Value {
        let Update { operator: binary, operand, computation } = update;
        let types = &self.ast.types;
        if types.pointee(ty).is_some() {
            return self.offset_pointer(ty, old, operand.value, binary == BinaryOperator::Subtract);
        }
        let stays_real = !types.is_complex(ty) && binary != BinaryOperator::Divide;
        let widened = if stays_real { types.real(computation) } else { computation };
        let left = Operand { value: self.convert(old, ty, widened), ty: widened };
        let result = match ty.is_atomic() && types.integer(computation).is_some() {
            // Atomic integers wrap around, even signed ones.
            true => {
                self.code.binary(binary.into(), self.scalar(widened), left.value, operand.value)
            }
            false => self.arithmetic(binary, computation, [left, operand]),
        };
        self.convert(result, computation, ty)
    }
}
