//! C's assignments, among which the core finds those that update an lvalue.
//!
//! A loop's step, an atomic update and the accumulation of a sum are all of this form.

use smallvec::smallvec;

use crate::directive::ReductionOperator;
use crate::host::c::ast::{Ast, BinaryOperator, ExpressionId, ExpressionKind, Node};
use crate::host::c::types::Type;
use crate::sema::{self, Assignments, AtomicStep, Expression, Operator, Update};
use crate::source::Span;

impl Assignments for Ast {
    fn assignment(&self, expression: Expression) -> Option<(Expression, Expression)> {
        let ExpressionKind::Assign { target, value } = self[ExpressionId::from(expression)].kind
        else {
            return None;
        };
        Some((target.into(), value.into()))
    }

    fn operation(&self, expression: Expression) -> Option<(Operator, [Expression; 2], sema::Type)> {
        let operation = &self[ExpressionId::from(expression)];
        let (operator, left, right) = match operation.kind {
            ExpressionKind::Binary(operator, left, right) => (operator, left, right),
            ExpressionKind::PointerOffset { pointer, index, subtract } => {
                (additive(subtract), pointer, index)
            }
            _ => return None,
        };
        Some((operator.into(), [left.into(), right.into()], operation.ty.into()))
    }

    fn unconverted(&self, value: Expression) -> Expression {
        unconverted(self, value.into()).into()
    }

    fn loaded(&self, value: Expression) -> Option<Expression> {
        self.loaded(value.into()).map(Into::into)
    }

    fn are_same(&self, left: Expression, right: Expression) -> bool {
        self.same_expression(left.into(), right.into())
    }

    fn occurrence(&self, place: Expression, within: Expression) -> Option<Span> {
        let mut found = None;
        self.walk(ExpressionId::from(within), |node| {
            if let Node::Expression(part) = node
                && self.same_expression(part, place.into())
            {
                found = Some(self[part].span);
            }
            found.is_none()
        });
        found
    }

    fn update(&self, expression: Expression) -> Option<Update> {
        let (target, steps, gives_old) = match self[ExpressionId::from(expression)].kind {
            ExpressionKind::Step { target, decrement, postfix, computation } => {
                (target, smallvec![step(additive(decrement), None, computation)], postfix)
            }
            ExpressionKind::CompoundAssign { operator, target, value, computation } => {
                (target, smallvec![step(operator, Some(value), computation)], false)
            }
            ExpressionKind::Assign { target, value } => {
                (target, sema::chain(self, target.into(), value.into())?, false)
            }
            _ => return None,
        };
        Some(Update { target: target.into(), steps, gives_old })
    }
}

/// `value` before its conversion to the type that it has, and before the integer promotions.
pub fn unconverted(ast: &Ast, value: ExpressionId) -> ExpressionId {
    let ExpressionKind::Cast(_, mut operand) = ast[value].kind else { return value };
    while let ExpressionKind::Cast(_, inner) = ast[operand].kind
        && (ast.types.promoted(ast[inner].ty) == ast[operand].ty
            || ast.types.real(ast[value].ty) == ast[operand].ty)
    {
        operand = inner;
    }
    operand
}

fn additive(subtracts: bool) -> BinaryOperator {
    if subtracts { BinaryOperator::Subtract } else { BinaryOperator::Add }
}

fn step(operator: BinaryOperator, operand: Option<ExpressionId>, ty: Type) -> AtomicStep {
    AtomicStep {
        operator: operator.into(),
        operand: operand.map(Into::into),
        operand_first: false,
        ty: ty.into(),
    }
}

impl From<BinaryOperator> for Operator {
    fn from(operator: BinaryOperator) -> Operator {
        match operator {
            BinaryOperator::Add => Operator::Reduction(ReductionOperator::Add),
            BinaryOperator::Multiply => Operator::Reduction(ReductionOperator::Multiply),
            BinaryOperator::And => Operator::Reduction(ReductionOperator::BitAnd),
            BinaryOperator::Or => Operator::Reduction(ReductionOperator::BitOr),
            BinaryOperator::Xor => Operator::Reduction(ReductionOperator::BitXor),
            BinaryOperator::Subtract => Operator::Subtract,
            BinaryOperator::Divide => Operator::Divide,
            BinaryOperator::Remainder => Operator::Remainder,
            BinaryOperator::ShiftLeft => Operator::ShiftLeft,
            BinaryOperator::ShiftRight => Operator::ShiftRight,
        }
    }
}
