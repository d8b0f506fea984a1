//! The values of expressions.
//!
//! A scalar is an SSA value, and a complex number a struct of two. The value of a struct or a union
//! is the address of memory that holds it, and that of a `void` expression is a stale handle.

use super::*;
use crate::sema::Scalar;

/// How deep a tree of literals is folded. The bound keeps the search for them linear.
const FOLDED_DEPTH: u32 = 4;

impl Lowering<'_> {
    /// Evaluates an expression.
    #[inline]
    pub(super) fn value(&mut self, expression: ExpressionId) -> Value {
        prefetch_beyond(&self.ast[expression]);
        let Expression { kind, ty, span } = self.ast[expression];
        match kind {
            ExpressionKind::Load(object) => {
                let binding = self.ast.path_of(object).and_then(|path| self.acc.binding(path));
                let place = match (binding, self.ast[object].kind) {
                    (Some(emit::Binding::Value(value)), _) => return value,
                    (_, ExpressionKind::Variable(id)) => {
                        self.code.locate(span);
                        self.bound_place(id, binding)
                    }
                    _ => self.place(object),
                };
                self.code.locate(span);
                self.load(place)
            }
            ExpressionKind::Integer(Bits(bits)) => {
                let ty = self.ir_type(ty);
                self.code.integer(ty, (bits as i64).into())
            }
            _ => match self.literal(expression) {
                Some(constant) => self.constant(constant, ty),
                None => stack::grow(|| self.operation(expression)),
            },
        }
    }

    /// Evaluates an expression for its side effects.
    pub(super) fn effect(&mut self, expression: ExpressionId) {
        match self.ast[expression].kind {
            ExpressionKind::Cast(CastKind::ToVoid, operand) => stack::grow(|| self.effect(operand)),
            _ if self.literal(expression).is_some() => {}
            _ => drop(self.value(expression)),
        }
    }

    #[inline(always)]
    fn literal(&self, expression: ExpressionId) -> Option<Constant> {
        self.is_literal(expression, FOLDED_DEPTH).then(|| self.ast.evaluate(expression))?
    }

    #[inline(always)]
    fn is_literal(&self, mut expression: ExpressionId, depth: u32) -> bool {
        use ExpressionKind::*;
        for depth in (0..=depth).rev() {
            expression = match self.ast[expression].kind {
                Integer(_) | Float(_) => return true,
                Cast(_, operand) | Unary(_, operand) => operand,
                Binary(_, left, right) | Complex { real: left, imaginary: right } if depth > 0 => {
                    return self.are_literal([left, right], depth - 1);
                }
                _ => break,
            };
        }
        false
    }

    fn are_literal(&self, [left, right]: [ExpressionId; 2], depth: u32) -> bool {
        self.is_literal(left, depth) && self.is_literal(right, depth)
    }

    fn operation(&mut self, expression: ExpressionId) -> Value {
        use ExpressionKind as Kind;
        let Expression { kind, ty, span } = self.ast[expression];
        match kind {
            Kind::Binary(operator, left, right) => {
                let operands = [left, right].map(|operand| self.operand(operand));
                self.code.locate(span);
                self.arithmetic(operator, ty, operands)
            }
            Kind::Cast(cast, operand) => self.cast(cast, operand, ty),
            Kind::Compare(..) | Kind::Logical(..) | Kind::Unary(UnaryOperator::Not, _) => {
                self.truth_value(expression, ty)
            }
            Kind::Unary(operator, operand) => self.unary(operator, operand, ty),
            Kind::AddressOf(object) | Kind::Decay(object) => {
                match self.absolute_address(expression) {
                    Some(address) => self.constant(address, ty),
                    None => self.place(object).address,
                }
            }
            Kind::Assign { target, value } => {
                let (value, place) = (self.value(value), self.place(target));
                self.code.locate(span);
                self.store(place, value)
            }
            Kind::CompoundAssign { operator, target, value, computation } => {
                let operand = self.operand(value);
                self.update(target, Update { operator, operand, computation }, span).new
            }
            Kind::Step { target, decrement, postfix, computation } => {
                let change = self.update_by_one(target, decrement, computation, span);
                if postfix { change.old } else { change.new }
            }
            Kind::PointerOffset { pointer, index, subtract } => {
                let (start, index) = (self.value(pointer), self.value(index));
                self.offset_pointer(ty, start, index, subtract)
            }
            Kind::PointerDifference(left, right) => self.pointer_difference(left, right),
            Kind::Conditional { condition, then, otherwise } => {
                self.conditional(condition, [then, otherwise], ty)
            }
            Kind::Comma(first, second) => {
                self.effect(first);
                self.value(second)
            }
            Kind::Call { callee, arguments } => self.call(callee, &self.ast[arguments], ty, span),
            Kind::Builtin(builtin, arguments) => {
                self.code.locate(span);
                self.builtin(builtin, &self.ast[arguments], ty)
            }
            Kind::Let { variables, body } => {
                self.declare_all(variables);
                self.value(body)
            }
            Kind::Statements { block, value } => self.statement_expression(block, value),
            Kind::Complex { real, imaginary } => {
                let parts = [real, imaginary].map(|part| self.value(part));
                self.code.complex(parts)
            }
            Kind::ComplexPart { base, imaginary } if !self.ast.is_lvalue(base) => {
                let whole = self.value(base);
                self.code.extract_value(whole, &[imaginary.into()])
            }
            Kind::LabelAddress(label) => self.constant_address(Base::Label(label)),
            Kind::Function(_) => self.place(expression).address,
            Kind::Member { .. }
            | Kind::ComplexPart { .. }
            | Kind::String(_)
            | Kind::Variable(_)
            | Kind::CompoundLiteral(_)
            | Kind::Deref(_)
            | Kind::Index { .. } => {
                let place = self.place(expression);
                self.load(place)
            }
            // `value` deals with these.
            Kind::Error | Kind::Integer(_) | Kind::Float(_) | Kind::Load(_) => Value::default(),
        }
    }

    pub(super) fn operand(&mut self, expression: ExpressionId) -> Operand {
        Operand { value: self.value(expression), ty: self.ast[expression].ty }
    }

    /// The value of an address that is reckoned from a number, as in a hand-written `offsetof`.
    /// No step of it may be `inbounds`, since it starts in no object.
    fn absolute_address(&self, address: ExpressionId) -> Option<Constant> {
        use ExpressionKind::*;
        let mut start = address;
        loop {
            start = match self.ast[start].kind {
                AddressOf(inner)
                | Decay(inner)
                | Deref(inner)
                | Cast(CastKind::Retype, inner)
                | Member { base: inner, .. }
                | Index { pointer: inner, .. } => inner,
                Cast(CastKind::IntegerToPointer, _) => return self.ast.evaluate(address),
                _ => return None,
            };
        }
    }

    fn cast(&mut self, cast: CastKind, operand: ExpressionId, ty: Type) -> Value {
        match cast {
            CastKind::ToBool => return self.truth_value(operand, ty),
            CastKind::ToVoid => {
                self.effect(operand);
                return Value::default();
            }
            _ => {}
        }
        let (value, to) = (self.value(operand), self.ir_type(ty));
        match cast {
            CastKind::Retype => value,
            CastKind::IntegerToPointer => self.code.int_to_ptr(value),
            CastKind::PointerToInteger => self.code.ptr_to_int(value, to),
            _ => self.convert(value, self.ast[operand].ty, ty),
        }
    }

    /// 1 or 0 of type `ty`, as `condition` holds or not.
    fn truth_value(&mut self, condition: ExpressionId, ty: Type) -> Value {
        let (holds, ty) = (self.condition(condition), self.ir_type(ty));
        self.code.resize_int(holds, ty, false)
    }

    fn unary(&mut self, operator: UnaryOperator, operand: ExpressionId, ty: Type) -> Value {
        let value = self.value(operand);
        match (operator, self.scalar(ty)) {
            (UnaryOperator::Negate, scalar) => self.code.negate(value, scalar),
            (_, Scalar::Complex(format)) => {
                let [real, imaginary] = self.code.parts(value);
                let imaginary = self.code.negate(imaginary, Scalar::Float(format));
                self.code.complex([real, imaginary])
            }
            _ => self.with_constant(BinaryOperator::Xor, value, -1),
        }
    }

    fn pointer_difference(&mut self, left: ExpressionId, right: ExpressionId) -> Value {
        let element = self.pointee_type(self.ast[left].ty);
        let [left, right] = [left, right].map(|pointer| {
            let pointer = self.value(pointer);
            self.code.ptr_to_int(pointer, ir::Type::I64)
        });
        let long = self.scalar(Type::LONG);
        let bytes = self.code.binary(BinaryOperator::Subtract.into(), long, left, right);
        if self.ast.types.size(element) == Some(1) {
            return bytes;
        }
        let size = self.size(element);
        self.code.binary(BinaryOperator::Divide.into(), long, bytes, size)
    }

    fn statement_expression(&mut self, block: StatementId, value: Option<ExpressionId>) -> Value {
        let StatementKind::Block { scope, statements } = self.ast[block].kind else {
            return Value::default();
        };
        let result = self.in_scope(scope, |this| {
            this.statements(statements);
            this.code.resume();
            let value = value?;
            let result = this.value(value);
            Some(this.snapshot(this.ast[value].ty, result))
        });
        result.unwrap_or_default()
    }
}
