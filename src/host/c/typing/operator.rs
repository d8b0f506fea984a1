//! Unary, binary, conditional and assignment operators.

use super::*;

/// An operator that stands between two values.
#[derive(Clone, Copy)]
pub enum Infix {
    Arithmetic(BinaryOperator),
    Comparison(Comparison),
    Logical(LogicalOperator),
}

impl BinaryOperator {
    fn takes_floats(self) -> bool {
        matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide)
    }
}

impl Checker<'_> {
    #[inline]
    pub fn infix(
        &mut self,
        operator: Infix,
        left: ExpressionId,
        right: ExpressionId,
    ) -> ExpressionId {
        match operator {
            Infix::Arithmetic(operator) => self.binary(operator, left, right),
            Infix::Comparison(comparison) => self.compare(comparison, left, right),
            Infix::Logical(operator) => self.logical(operator, left, right),
        }
    }

    pub(super) fn logical(
        &mut self,
        operator: LogicalOperator,
        left: ExpressionId,
        right: ExpressionId,
    ) -> ExpressionId {
        let (left, right) = (self.condition(left), self.condition(right));
        self.node(ExpressionKind::Logical(operator, left, right), Type::INT, self.both(left, right))
    }

    pub fn binary(
        &mut self,
        operator: BinaryOperator,
        left: ExpressionId,
        right: ExpressionId,
    ) -> ExpressionId {
        use BinaryOperator::{Add, Subtract};
        use TypeKind::{Integer, Pointer};
        let (left, right) = (self.value(left), self.value(right));
        let span = self.both(left, right);
        // Most operators need no conversion at all.
        let ty = self.ty(left);
        if ty == self.ty(right)
            && (ty == Type::INT || ty == Type::DOUBLE && operator.takes_floats())
        {
            return self.node(ExpressionKind::Binary(operator, left, right), ty, span);
        }
        if let Some(ty) = self.computation(operator, left, right) {
            let left = self.operand(left, ty, operator != BinaryOperator::Divide);
            let right = self.operand(right, ty, true);
            return self.node(ExpressionKind::Binary(operator, left, right), ty, span);
        }
        match (self.ast.types.kind(self.ty(left)), operator, self.ast.types.kind(self.ty(right))) {
            (Pointer(_), Add | Subtract, Integer(_)) => {
                self.offset(left, right, operator == Subtract, span)
            }
            (Integer(_), Add, Pointer(_)) => self.offset(right, left, false, span),
            (Pointer(a), Subtract, Pointer(b)) if self.ast.types.are_alike(a, b) => {
                self.require_stride(left);
                self.node(ExpressionKind::PointerDifference(left, right), Type::LONG, span)
            }
            _ => self.reject_operands(operator.spelling(), left, right),
        }
    }

    /// The type in which `operator` combines the operands, if they are numbers that it takes.
    #[inline]
    fn computation(
        &mut self,
        operator: BinaryOperator,
        left: ExpressionId,
        right: ExpressionId,
    ) -> Option<Type> {
        use BinaryOperator::*;
        let (left, right) = (self.promoted_type(left), self.promoted_type(right));
        let types = &mut self.ast.types;
        let are_suitable = match operator.takes_floats() {
            true => types.is_arithmetic(left) && types.is_arithmetic(right),
            false => types.integer(left).and(types.integer(right)).is_some(),
        };
        let is_shift = matches!(operator, ShiftLeft | ShiftRight);
        are_suitable.then(|| if is_shift { left } else { types.common(left, right) })
    }

    #[inline]
    fn operand(&mut self, value: ExpressionId, ty: Type, may_stay_real: bool) -> ExpressionId {
        let stays_real = may_stay_real && !self.ast.types.is_complex(self.ty(value));
        self.convert(value, if stays_real { self.ast.types.real(ty) } else { ty })
    }

    fn offset(
        &mut self,
        pointer: ExpressionId,
        index: ExpressionId,
        subtract: bool,
        span: Span,
    ) -> ExpressionId {
        self.require_stride(pointer);
        let index = self.convert(index, Type::LONG);
        self.node(
            ExpressionKind::PointerOffset { pointer, index, subtract },
            self.ty(pointer),
            span,
        )
    }

    /// Checks that `pointer` can be stepped.
    pub(super) fn require_stride(&mut self, pointer: ExpressionId) -> bool {
        let types = &self.ast.types;
        let pointee = types.pointee(self.ty(pointer)).unwrap_or(Type::ERROR);
        pointee.is_void()
            || types.is_function(pointee)
            || self.require_complete(pointee, self.span(pointer), "what this points to")
    }

    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        left: ExpressionId,
        right: ExpressionId,
    ) -> ExpressionId {
        let (left, right) = (self.value(left), self.value(right));
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let ty = self
            .computation(BinaryOperator::Add, left, right)
            .or_else(|| self.common_pointer(left, right));
        let Some(ty) = ty.filter(|&ty| is_equality || !self.ast.types.is_complex(ty)) else {
            return self.reject_operands(comparison.spelling(), left, right);
        };
        let (left, right) = (self.convert(left, ty), self.convert(right, ty));
        self.node(
            ExpressionKind::Compare(comparison, left, right),
            Type::INT,
            self.both(left, right),
        )
    }

    /// The type in which a pointer meets another pointer or an integer (C17 6.5.15).
    fn common_pointer(&mut self, left: ExpressionId, right: ExpressionId) -> Option<Type> {
        use TypeKind::{Integer, Pointer};
        let (one, other) = (self.ty(left), self.ty(right));
        let lax = match (self.ast.types.kind(one), self.ast.types.kind(other)) {
            (Pointer(_), _) if one == other || self.is_null_pointer(right) => return Some(one),
            (_, Pointer(_)) if self.is_null_pointer(left) => return Some(other),
            (Pointer(a), Pointer(b))
                if a.is_void() || b.is_void() || self.ast.types.are_alike(a, b) =>
            {
                let pointee = if a.is_void() { a } else { self.ast.types.composite(a, b) };
                return Some(
                    self.ast.types.pointer_to(pointee.with(a.qualifiers()).with(b.qualifiers())),
                );
            }
            (Pointer(_), Pointer(_)) => Type::VOID_POINTER,
            (Pointer(_), Integer(_)) => one,
            (Integer(_), Pointer(_)) => other,
            _ => return None,
        };
        let message =
            format!("mixing `{}` with `{}` needs a cast", self.show(one), self.show(other));
        self.fault(&codes::POINTER_MISMATCH, self.both(left, right), message);
        Some(lax)
    }

    /// `condition ? then : otherwise`, or with no `then` GNU's `condition ?: otherwise`.
    pub fn conditional(
        &mut self,
        condition: ExpressionId,
        then: Option<ExpressionId>,
        otherwise: ExpressionId,
    ) -> ExpressionId {
        let mark = self.pending.len();
        let mut condition = self.condition(condition);
        if then.is_none() {
            condition = self.shared(condition);
        }
        let (then, otherwise) = (self.value(then.unwrap_or(condition)), self.value(otherwise));
        let (one, other) = (self.ty(then), self.ty(otherwise));
        let ty = (self.computation(BinaryOperator::Add, then, otherwise))
            .or((one == other).then_some(one))
            .or((one.is_void() || other.is_void()).then_some(Type::VOID))
            .or_else(|| self.common_pointer(then, otherwise));
        let result = match ty {
            Some(ty) => {
                let (then, otherwise) = (self.convert(then, ty), self.convert(otherwise, ty));
                let span = self.both(condition, otherwise);
                self.node(ExpressionKind::Conditional { condition, then, otherwise }, ty, span)
            }
            None => self.reject_operands("?:", then, otherwise),
        };
        self.with_pending(mark, result)
    }

    pub fn comma(&mut self, first: ExpressionId, second: ExpressionId) -> ExpressionId {
        let (first, second) = (self.value(first), self.value(second));
        self.node(ExpressionKind::Comma(first, second), self.ty(second), self.both(first, second))
    }

    pub fn assign(
        &mut self,
        operator: Option<BinaryOperator>,
        target: ExpressionId,
        value: ExpressionId,
    ) -> ExpressionId {
        let span = self.both(target, value);
        let Some(ty) = self.modifiable(target) else { return self.poison(span) };
        let Some(operator) = operator else {
            let value = self.assigned(value, ty);
            return self.node(ExpressionKind::Assign { target, value }, ty, span);
        };
        let value = self.value(value);
        let steps = matches!(operator, BinaryOperator::Add | BinaryOperator::Subtract)
            && self.ast.types.pointee(ty).and(self.ast.types.integer(self.ty(value))).is_some();
        let (computation, value) = match self.computation(operator, target, value) {
            Some(computation) => (computation, self.operand(value, computation, true)),
            None if steps => {
                self.require_stride(target);
                (ty, self.convert(value, Type::LONG))
            }
            None => {
                return self.reject_operands(&format!("{}=", operator.spelling()), target, value);
            }
        };
        self.node(ExpressionKind::CompoundAssign { operator, target, value, computation }, ty, span)
    }

    /// `++` or `--`.
    pub fn step(
        &mut self,
        target: ExpressionId,
        decrement: bool,
        postfix: bool,
        span: Span,
    ) -> ExpressionId {
        let Some(ty) = self.modifiable(target) else { return self.poison(span) };
        if !self.ast.types.is_scalar(ty) {
            let complaint = if decrement { "cannot decrement" } else { "cannot increment" };
            return self.reject_type(&codes::INVALID_OPERAND, target, complaint);
        }
        self.require_stride(target);
        let computation = self.promoted_type(target);
        self.node(ExpressionKind::Step { target, decrement, postfix, computation }, ty, span)
    }

    /// The type of the values that `target` takes, if it can be assigned.
    pub fn modifiable(&mut self, target: ExpressionId) -> Option<Type> {
        let Expression { ty, span, kind } = self.ast[target];
        let types = &self.ast.types;
        let message = match kind {
            _ if ty.is_error() => return None,
            _ if !self.ast.is_lvalue(target) => {
                "cannot assign to something that is not an lvalue".into()
            }
            _ if types.is_array(ty) => "cannot assign to an array".into(),
            ExpressionKind::Variable(id) if ty.is_const() => {
                format!("cannot assign to `{}`, which is `const`", self.text(self.ast[id].name))
            }
            _ if types.has_const_part(ty) => {
                format!("cannot assign to a read-only `{}`", self.show(ty))
            }
            _ => {
                let value_type = types.value_type(ty);
                return self.require_complete(ty, span, "this object").then_some(value_type);
            }
        };
        self.fault(&codes::NOT_AN_LVALUE, span, message);
        None
    }

    /// `-`, `~` or `!`, or with no operator `+`.
    pub fn unary(
        &mut self,
        operator: Option<UnaryOperator>,
        operand: ExpressionId,
        span: Span,
    ) -> ExpressionId {
        use UnaryOperator::*;
        if operator == Some(Not) {
            let condition = self.condition(operand);
            return self.node(ExpressionKind::Unary(Not, condition), Type::INT, span);
        }
        let value = self.value(operand);
        let value = self.promote(value);
        let ty = self.ty(value);
        let kind = match (operator, self.ast.types.kind(ty)) {
            (Some(Complement), TypeKind::Complex(_)) => ExpressionKind::Unary(Conjugate, value),
            (Some(Complement), TypeKind::Integer(_)) => ExpressionKind::Unary(Complement, value),
            (Some(Complement), _) => {
                return self.reject_type(&codes::INVALID_OPERAND, value, "cannot apply `~` to");
            }
            _ if !self.ast.types.is_arithmetic(ty) => {
                return self.reject_type(&codes::INVALID_OPERAND, value, "cannot apply a sign to");
            }
            (Some(operator), _) => ExpressionKind::Unary(operator, value),
            (None, _) => self.ast[value].kind,
        };
        self.node(kind, ty, span)
    }

    #[inline]
    fn both(&self, left: ExpressionId, right: ExpressionId) -> Span {
        self.span(left).to(self.span(right))
    }

    #[cold]
    fn reject_operands(
        &mut self,
        operator: &str,
        left: ExpressionId,
        right: ExpressionId,
    ) -> ExpressionId {
        let (one, other, span) = (self.ty(left), self.ty(right), self.both(left, right));
        if one.is_error() || other.is_error() {
            return self.poison(span);
        }
        let message =
            format!("cannot apply `{operator}` to `{}` and `{}`", self.show(one), self.show(other));
        self.reject(&codes::INVALID_OPERAND, span, message)
    }
}
