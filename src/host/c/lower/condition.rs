//! Conditions, as `i1` values and as branches.

use super::*;

impl Lowering<'_> {
    /// Whether a scalar expression is other than zero, as an `i1`.
    pub(super) fn condition(&mut self, expression: ExpressionId) -> Value {
        let Expression { kind, ty, span } = self.ast[expression];
        match kind {
            ExpressionKind::Compare(comparison, left, right) => {
                let ty = self.ast[left].ty;
                let (left, right) = (self.value(left), self.value(right));
                self.code.locate(span);
                self.compare(comparison, ty, left, right)
            }
            ExpressionKind::Unary(UnaryOperator::Not, operand) => {
                let holds = stack::grow(|| self.condition(operand));
                self.code.not(holds)
            }
            ExpressionKind::Cast(CastKind::ToBool, operand) => {
                stack::grow(|| self.condition(operand))
            }
            ExpressionKind::Logical(operator, left, right) => self.logical(operator, left, right),
            _ => {
                let value = self.value(expression);
                if self.ast.types.pointee(ty).is_none() {
                    return self.code.is_true(value, self.scalar(ty));
                }
                let null = self.code.zero(ir::Type::PTR);
                self.compare(Comparison::NotEqual, ty, value, null)
            }
        }
    }

    /// Compares two values of type `ty`.
    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        ty: Type,
        left: Value,
        right: Value,
    ) -> Value {
        self.code.compare(comparison.into(), self.scalar(ty), left, right)
    }

    /// Ends the flow with a branch to `then` if `expression` holds, and else to `otherwise`.
    pub(super) fn branch_on(&mut self, expression: ExpressionId, then: Block, otherwise: Block) {
        stack::grow(|| match self.ast[expression].kind {
            ExpressionKind::Logical(operator, left, right) => {
                let decided = if operator == LogicalOperator::And { otherwise } else { then };
                if self.short_circuit(operator, left, decided) {
                    self.branch_on(right, then, otherwise);
                }
            }
            ExpressionKind::Unary(UnaryOperator::Not, operand) => {
                self.branch_on(operand, otherwise, then);
            }
            _ => match self.ast.evaluate_condition(expression) {
                Some(holds) => self.code.branch(if holds { then } else { otherwise }),
                None => {
                    let holds = self.condition(expression);
                    self.code.branch_if(holds, then, otherwise);
                }
            },
        });
    }

    /// Goes to `decided` if `left` settles the operator, and tells whether the flow can go on.
    fn short_circuit(
        &mut self,
        operator: LogicalOperator,
        left: ExpressionId,
        decided: Block,
    ) -> bool {
        let undecided = self.code.block();
        match operator {
            LogicalOperator::And => self.branch_on(left, undecided, decided),
            LogicalOperator::Or => self.branch_on(left, decided, undecided),
        }
        self.code.join(undecided)
    }

    fn logical(
        &mut self,
        operator: LogicalOperator,
        left: ExpressionId,
        right: ExpressionId,
    ) -> Value {
        let (decided, done) = (self.code.block(), self.code.block_with(ir::Type::I1));
        if self.short_circuit(operator, left, decided) {
            let holds = stack::grow(|| self.condition(right));
            self.code.branch_with(done, holds);
        }
        if self.code.join(decided) {
            let holds = self.code.integer(ir::Type::I1, (operator == LogicalOperator::Or).into());
            self.code.branch_with(done, holds);
        }
        self.code.merge(done)
    }

    /// `condition ? arms[0] : arms[1]`.
    pub(super) fn conditional(
        &mut self,
        condition: ExpressionId,
        arms: [ExpressionId; 2],
        ty: Type,
    ) -> Value {
        if let Some(holds) = self.ast.evaluate_condition(condition) {
            return self.value(arms[usize::from(!holds)]);
        }
        let blocks = [self.code.block(), self.code.block()];
        let result = if self.is_aggregate(ty) { ir::Type::PTR } else { self.ir_type(ty) };
        let done = if ty.is_void() { self.code.block() } else { self.code.block_with(result) };
        self.branch_on(condition, blocks[0], blocks[1]);
        for (block, arm) in blocks.into_iter().zip(arms) {
            match self.code.join(block) {
                true if ty.is_void() => {
                    self.effect(arm);
                    self.code.branch(done);
                }
                true => {
                    let value = self.value(arm);
                    self.code.branch_with(done, value);
                }
                false => {}
            }
        }
        if ty.is_void() {
            self.code.switch_to(done);
            return Value::default();
        }
        self.code.merge(done)
    }
}
