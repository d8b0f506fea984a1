//! Takes the header of a `for` loop apart.

use crate::code::Relation;
use crate::sema::{
    Assignments, AtomicStep, Comparison, Expression, Irregularity, LoopControl, Operator, Variable,
};
use crate::source::Span;

/// What has to be known of a header's expressions, besides which of them are updates.
pub trait Tests: Assignments {
    /// The relation and the operands of a comparison.
    fn comparison(&self, expression: Expression) -> Option<(Relation, [Expression; 2])>;

    /// The variable that `place` is.
    fn named(&self, place: Expression) -> Option<Variable>;

    /// Whether `value` has an integer type that is too narrow for what `place` holds.
    fn narrows(&self, value: Expression, place: Expression) -> bool;

    /// Where an expression is written.
    fn span(&self, expression: Expression) -> Span;
}

/// Why a `while` or a `do` loop, whose condition is at `span`, cannot be counted.
pub fn uncounted(span: Span) -> Irregularity {
    Irregularity::new(span, "only a `for` loop has a trip count")
}

/// How the loop with this `header` tests and steps the `variable` that it starts by setting.
pub fn control(
    syntax: &impl Tests,
    variable: Option<Variable>,
    [condition, step]: [Option<Expression>; 2],
    header: Span,
) -> Result<LoopControl, Irregularity> {
    let fault = |part: Option<Expression>, reason| {
        Irregularity::new(part.map_or(header, |part| syntax.span(part)), reason)
    };
    let variable =
        variable.ok_or_else(|| fault(None, "this does not start by setting one variable"))?;
    let test = condition.and_then(|condition| test(syntax, variable, condition));
    let (comparison, bound) = test.ok_or_else(|| {
        fault(condition, "this does not compare the loop's variable with a bound")
    })?;
    let increment = step.and_then(|step| increment(syntax, variable, step));
    let AtomicStep { operator, operand, .. } =
        increment.ok_or_else(|| fault(step, "this does not add a step to the loop's variable"))?;
    Ok(LoopControl { comparison, bound, step: operand, subtracts: operator == Operator::Subtract })
}

fn test(
    syntax: &impl Tests,
    variable: Variable,
    condition: Expression,
) -> Option<(Comparison, Expression)> {
    let (relation, [left, right]) = syntax.comparison(condition)?;
    let is_variable = |operand| {
        let place = syntax.loaded(syntax.unconverted(operand));
        place.is_some_and(|place| {
            syntax.named(place) == Some(variable) && !syntax.narrows(operand, place)
        })
    };
    let (as_written, mirrored) = match relation {
        Relation::Less => (Comparison::Less, Comparison::Greater),
        Relation::LessOrEqual => (Comparison::LessOrEqual, Comparison::GreaterOrEqual),
        Relation::Greater => (Comparison::Greater, Comparison::Less),
        Relation::GreaterOrEqual => (Comparison::GreaterOrEqual, Comparison::LessOrEqual),
        Relation::NotEqual => (Comparison::NotEqual, Comparison::NotEqual),
        Relation::Equal => return None,
    };
    is_variable(left)
        .then_some((as_written, right))
        .or_else(|| is_variable(right).then_some((mirrored, left)))
}

fn increment(syntax: &impl Tests, variable: Variable, step: Expression) -> Option<AtomicStep> {
    let update =
        syntax.update(step).filter(|update| syntax.named(update.target) == Some(variable))?;
    let &[only] = update.steps.as_slice() else { return None };
    let subtracts = only.operator == Operator::Subtract && !only.operand_first;
    (only.operator == Operator::ADD || subtracts).then_some(only)
}
