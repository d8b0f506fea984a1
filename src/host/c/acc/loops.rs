//! Takes C's loops apart.

use super::update::unconverted;
use crate::directive::ReductionOperator;
use crate::host::c::ast::{
    self, Ast, ExpressionId, ExpressionKind, Initializer, StatementId, StatementKind, VariableId,
};
use crate::sema::Assignments as _;
use crate::sema::{AtomicStep, Comparison, Irregularity, LoopControl, LoopForm, Operator};
use crate::source::Span;

/// The parts of `statement`, if it is a loop.
pub fn form(ast: &Ast, statement: StatementId) -> Option<LoopForm> {
    let whole = ast[statement].span;
    let header = |last: Option<ExpressionId>| {
        last.map_or(Span::new(whole.start, whole.start + 3), |last| whole.to(ast[last].span))
    };
    let (body, span, first, control) = match ast[statement].kind {
        StatementKind::While { condition, body } | StatementKind::DoWhile { body, condition } => (
            body,
            ast[condition].span,
            None,
            Err(Irregularity::new(ast[condition].span, "only a `for` loop has a trip count")),
        ),
        StatementKind::For { start, condition, step, body, .. } => {
            let (span, first) = (header(step.or(condition)), first_value(ast, &ast[start]));
            let variable = first.map(|first| first.0).ok_or_else(|| {
                Irregularity::new(span, "this does not start by setting one variable")
            });
            (
                body,
                span,
                first,
                variable.and_then(|variable| control(ast, variable, condition, step, span)),
            )
        }
        _ => return None,
    };
    Some(LoopForm {
        statement: statement.into(),
        span,
        body: body.into(),
        start: first.map(|(variable, value, _)| (variable.into(), value.into())),
        declares: first.is_some_and(|first| first.2),
        is_eligible: matches!(ast[statement].kind, StatementKind::For { .. }),
        control,
        indices: 1,
    })
}

/// The one variable that `start` sets, its value, and whether `start` also declares it.
fn first_value(ast: &Ast, start: &[StatementId]) -> Option<(VariableId, ExpressionId, bool)> {
    let &[only] = start else { return None };
    match ast[only].kind {
        StatementKind::Declaration(variable) => match ast[variable].initializer? {
            Initializer::Value(value) if ast[variable].cleanup.is_none() => {
                Some((variable, value, true))
            }
            _ => None,
        },
        StatementKind::Expression(expression) => {
            let ExpressionKind::Assign { target, value } = ast[expression].kind else {
                return None;
            };
            let ExpressionKind::Variable(variable) = ast[target].kind else { return None };
            Some((variable, value, false))
        }
        _ => None,
    }
}

fn control(
    ast: &Ast,
    variable: VariableId,
    condition: Option<ExpressionId>,
    step: Option<ExpressionId>,
    header: Span,
) -> Result<LoopControl, Irregularity> {
    let fault = |part: Option<ExpressionId>, reason| {
        Irregularity::new(part.map_or(header, |part| ast[part].span), reason)
    };
    let test = condition.and_then(|condition| test(ast, variable, condition));
    let (comparison, bound) = test.ok_or_else(|| {
        fault(condition, "this does not compare the loop's variable with a bound")
    })?;
    let increment = step.and_then(|step| increment(ast, variable, step));
    let AtomicStep { operator, operand, .. } =
        increment.ok_or_else(|| fault(step, "this does not add a step to the loop's variable"))?;
    Ok(LoopControl {
        comparison,
        bound: bound.into(),
        step: operand,
        subtracts: operator == Operator::Subtract,
    })
}

fn test(
    ast: &Ast,
    variable: VariableId,
    condition: ExpressionId,
) -> Option<(Comparison, ExpressionId)> {
    let ExpressionKind::Compare(operator, left, right) = ast[condition].kind else { return None };
    let is_variable = |operand: ExpressionId| {
        let is_narrowed = ast.types.integer(ast[operand].ty).is_some()
            && ast.types.size(ast[operand].ty) < ast.types.size(ast[variable].ty);
        let lvalue = ast.loaded(unconverted(ast, operand));
        !is_narrowed
            && lvalue.is_some_and(|lvalue| ast[lvalue].kind == ExpressionKind::Variable(variable))
    };
    let (as_written, mirrored) = match operator {
        ast::Comparison::Less => (Comparison::Less, Comparison::Greater),
        ast::Comparison::LessEqual => (Comparison::LessOrEqual, Comparison::GreaterOrEqual),
        ast::Comparison::Greater => (Comparison::Greater, Comparison::Less),
        ast::Comparison::GreaterEqual => (Comparison::GreaterOrEqual, Comparison::LessOrEqual),
        ast::Comparison::NotEqual => (Comparison::NotEqual, Comparison::NotEqual),
        ast::Comparison::Equal => return None,
    };
    is_variable(left)
        .then_some((as_written, right))
        .or_else(|| is_variable(right).then_some((mirrored, left)))
}

fn increment(ast: &Ast, variable: VariableId, step: ExpressionId) -> Option<AtomicStep> {
    let update = ast.update(step.into()).filter(|update| {
        ast[ExpressionId::from(update.target)].kind == ExpressionKind::Variable(variable)
    })?;
    let &[only] = update.steps.as_slice() else { return None };
    let adds = only.operator == Operator::Reduction(ReductionOperator::Add);
    (adds || only.operator == Operator::Subtract && !only.operand_first).then_some(only)
}
