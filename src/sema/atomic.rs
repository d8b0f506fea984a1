//! Which statements have the forms of `atomic`, in any language that has assignments.

use smallvec::SmallVec;

use super::{
    AtomicAction, AtomicCapture, AtomicForm, AtomicStep, Expression, Irregularity, Operator, Type,
};
use crate::directive::AtomicKind;
use crate::source::Span;

/// The little that has to be known of a host's expressions to find updates and atomic forms.
pub trait Assignments {
    /// The two sides of `target = value`.
    fn assignment(&self, expression: Expression) -> Option<(Expression, Expression)>;

    /// The operator, the operands and the type of a binary operation.
    fn operation(&self, expression: Expression) -> Option<(Operator, [Expression; 2], Type)>;

    /// A value before its implicit conversion.
    fn unconverted(&self, value: Expression) -> Expression;

    /// The storage whose value an expression is.
    fn loaded(&self, value: Expression) -> Option<Expression>;

    /// Whether two expressions are written alike.
    fn are_same(&self, left: Expression, right: Expression) -> bool;

    /// Where `place` stands in `within`.
    fn occurrence(&self, place: Expression, within: Expression) -> Option<Span>;

    /// An expression that combines some storage with other values, and stores the result there.
    fn update(&self, expression: Expression) -> Option<Update> {
        let (target, value) = self.assignment(expression)?;
        Some(Update { target, steps: chain(self, target, value)?, gives_old: false })
    }
}

/// `x++`, `x op= operand`, `x = x op operand` or `x = operand op x`.
pub struct Update {
    /// The `x`.
    pub target: Expression,
    /// What is done to it.
    pub steps: SmallVec<[AtomicStep; 1]>,
    /// Whether the expression's value is that of `x` from before.
    pub gives_old: bool,
}

/// The operations that lead from `target` to `value`, as in `(target + a) + b`.
pub fn chain(
    syntax: &(impl Assignments + ?Sized),
    target: Expression,
    mut value: Expression,
) -> Option<SmallVec<[AtomicStep; 1]>> {
    let is_target = |operand| {
        syntax
            .loaded(syntax.unconverted(operand))
            .is_some_and(|place| syntax.are_same(place, target))
    };
    let mut steps = SmallVec::new();
    loop {
        let (operator, [left, right], ty) = syntax.operation(syntax.unconverted(value))?;
        let is_left = is_target(left);
        let operand_first = !is_left && is_target(right);
        steps.push(AtomicStep {
            operator,
            operand: Some(if operand_first { left } else { right }),
            operand_first,
            ty,
        });
        if is_left || operand_first {
            steps.reverse();
            return Some(steps);
        }
        value = left;
    }
}

/// The parts of the expression statements at `span`, or why they are not of the form `kind`.
pub fn atomic_form(
    syntax: &impl Assignments,
    kind: AtomicKind,
    statements: &[Expression],
    span: Span,
) -> Result<AtomicForm, Irregularity> {
    let form = match (kind, statements) {
        (AtomicKind::Read, &[only]) => {
            read(syntax, only).map(|(v, x)| captured(bare(x, AtomicAction::Read), v, true))
        }
        (AtomicKind::Write, &[only]) => write(syntax, only),
        (AtomicKind::Update, &[only]) => syntax.update(only).map(updated),
        (AtomicKind::Capture, &[only]) => capture_expression(syntax, only),
        (AtomicKind::Capture, &[first, second]) => capture_pair(syntax, first, second),
        _ => None,
    };
    let expected = match kind {
        AtomicKind::Read => "expected `v = x`",
        AtomicKind::Write => "expected `x = expression`",
        AtomicKind::Update => "expected `x = x op expression`, or a shorter form of that",
        AtomicKind::Capture => "expected a read of `x` together with a change of it",
    };
    let form = form.ok_or_else(|| Irregularity::new(span, expected))?;
    match shared(syntax, &form) {
        Some(span) => Err(Irregularity::new(
            span,
            "the captured value and the atomic operation may not share this",
        )),
        None => Ok(form),
    }
}

fn bare(x: Expression, action: AtomicAction) -> AtomicForm {
    AtomicForm { x, action, capture: None }
}

fn updated(update: Update) -> AtomicForm {
    bare(update.target, AtomicAction::Update(update.steps))
}

fn captured(form: AtomicForm, v: Expression, before: bool) -> AtomicForm {
    AtomicForm { capture: Some(AtomicCapture { v, before }), ..form }
}

/// The `v` and the `x` of `v = x`.
fn read(syntax: &impl Assignments, expression: Expression) -> Option<(Expression, Expression)> {
    let (v, value) = syntax.assignment(expression)?;
    Some((v, syntax.loaded(syntax.unconverted(value))?))
}

fn write(syntax: &impl Assignments, expression: Expression) -> Option<AtomicForm> {
    syntax.assignment(expression).map(|(x, value)| bare(x, AtomicAction::Write(value)))
}

fn capture_expression(syntax: &impl Assignments, expression: Expression) -> Option<AtomicForm> {
    let (v, value) = syntax.assignment(expression)?;
    let update = syntax.update(syntax.unconverted(value))?;
    let before = update.gives_old;
    Some(captured(updated(update), v, before))
}

fn capture_pair(
    syntax: &impl Assignments,
    first: Expression,
    second: Expression,
) -> Option<AtomicForm> {
    let pair = |reading, change: Option<AtomicForm>, before| {
        let (v, x) = read(syntax, reading)?;
        change
            .filter(|change| syntax.are_same(change.x, x))
            .map(|change| captured(change, v, before))
    };
    let update = |expression| syntax.update(expression).map(updated);
    pair(first, update(second).or_else(|| write(syntax, second)), true)
        .or_else(|| pair(second, update(first), false))
}

/// The operands are evaluated before the atomic access and `v` after it, so none may need another.
fn shared(syntax: &impl Assignments, form: &AtomicForm) -> Option<Span> {
    let (x, v) = (form.x, form.capture?.v);
    let operands: Vec<_> = match &form.action {
        AtomicAction::Read => return syntax.occurrence(v, x).filter(|_| syntax.are_same(v, x)),
        AtomicAction::Write(value) => vec![*value],
        AtomicAction::Update(steps) => steps.iter().filter_map(|step| step.operand).collect(),
    };
    let uses_v = operands.into_iter().chain([x]).find_map(|operand| syntax.occurrence(v, operand));
    uses_v.or_else(|| syntax.occurrence(x, v))
}
