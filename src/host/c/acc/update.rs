//! Recognizes expressions that combine an lvalue with other values and store the result in it.
//!
//! A loop's step, an atomic update and the accumulation of a sum are all of this form.

use smallvec::{SmallVec, smallvec};

use crate::directive::ReductionOperator;
use crate::host::c::ast::{Ast, BinaryOperator, ExpressionId, ExpressionKind};
use crate::host::c::types::Type;
use crate::sema::{AtomicStep, Operator};

/// `target++`, `target op= operand`, `target = target op operand` or `target = operand op target`.
pub struct Update {
    pub target: ExpressionId,
    pub steps: SmallVec<[AtomicStep; 1]>,
    /// Whether the expression's value is the target's from before.
    pub is_postfix: bool,
}

impl Update {
    pub fn of(ast: &Ast, expression: ExpressionId) -> Option<Update> {
        let (target, steps, is_postfix) = match ast[expression].kind {
            ExpressionKind::Step { target, decrement, postfix, computation } => {
                (target, smallvec![step(additive(decrement), None, computation)], postfix)
            }
            ExpressionKind::CompoundAssign { operator, target, value, computation } => {
                (target, smallvec![step(operator, Some(value), computation)], false)
            }
            ExpressionKind::Assign { target, value } => (target, chain(ast, target, value)?, false),
            _ => return None,
        };
        Some(Update { target, steps, is_postfix })
    }
}

/// The operations that lead from `target` to `value`, as in `(target + a) + b`.
fn chain(
    ast: &Ast,
    target: ExpressionId,
    mut value: ExpressionId,
) -> Option<SmallVec<[AtomicStep; 1]>> {
    let is_target = |operand| {
        ast.loaded(unconverted(ast, operand))
            .is_some_and(|lvalue| ast.same_expression(lvalue, target))
    };
    let mut steps = SmallVec::new();
    loop {
        let operation = &ast[unconverted(ast, value)];
        let (operator, left, right) = match operation.kind {
            ExpressionKind::Binary(operator, left, right) => (operator, left, right),
            ExpressionKind::PointerOffset { pointer, index, subtract } => {
                (additive(subtract), pointer, index)
            }
            _ => return None,
        };
        let is_left = is_target(left);
        let operand_first = !is_left && is_target(right);
        let operand = if operand_first { left } else { right };
        steps.push(AtomicStep { operand_first, ..step(operator, Some(operand), operation.ty) });
        if is_left || operand_first {
            steps.reverse();
            return Some(steps);
        }
        value = left;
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
