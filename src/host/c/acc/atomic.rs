//! Takes apart the statement under an `atomic` directive.

use super::update::{Update, unconverted};
use crate::directive::AtomicKind;
use crate::host::c::ast::{Ast, ExpressionId, ExpressionKind, Node, StatementId, StatementKind};
use crate::sema::{AtomicAction, AtomicCapture, AtomicForm, Irregularity};

/// The parts of `statement`, or why it is not of the form `kind`.
pub fn form(
    ast: &Ast,
    statement: StatementId,
    kind: AtomicKind,
) -> Result<AtomicForm, Irregularity> {
    let form = match (kind, expressions(ast, statement).as_deref()) {
        (AtomicKind::Read, Some(&[only])) => {
            read(ast, only).map(|(v, x)| captured(bare(x, AtomicAction::Read), v, true))
        }
        (AtomicKind::Write, Some(&[only])) => write(ast, only),
        (AtomicKind::Update, Some(&[only])) => Update::of(ast, only).map(updated),
        (AtomicKind::Capture, Some(&[only])) => capture_expression(ast, only),
        (AtomicKind::Capture, Some(&[first, second])) => capture_block(ast, first, second),
        _ => None,
    };
    let expected = match kind {
        AtomicKind::Read => "expected `v = x;`",
        AtomicKind::Write => "expected `x = expression;`",
        AtomicKind::Update => "expected `x++;`, `x op= expression;` or `x = x op expression;`",
        AtomicKind::Capture => {
            "expected `v = update of x;`, or a block that reads `x` and changes it"
        }
    };
    let form = form.ok_or_else(|| Irregularity::new(ast[statement].span, expected))?;
    require_scalars(ast, &form)?;
    require_independence(ast, &form)?;
    Ok(form)
}

/// The expression statement, or those in a block.
fn expressions(ast: &Ast, statement: StatementId) -> Option<smallvec::SmallVec<[ExpressionId; 2]>> {
    let statements = match ast[statement].kind {
        StatementKind::Block { statements, .. } => &ast[statements],
        _ => &[statement],
    };
    let kinds = statements
        .iter()
        .map(|&statement| ast[statement].kind)
        .filter(|kind| !matches!(kind, StatementKind::Empty));
    kinds
        .map(
            |kind| {
                if let StatementKind::Expression(expression) = kind {
                    Some(expression)
                } else {
                    None
                }
            },
        )
        .collect()
}

fn bare(x: ExpressionId, action: AtomicAction) -> AtomicForm {
    AtomicForm { x: x.into(), action, capture: None }
}

fn updated(update: Update) -> AtomicForm {
    bare(update.target, AtomicAction::Update(update.steps))
}

fn captured(form: AtomicForm, v: ExpressionId, before: bool) -> AtomicForm {
    AtomicForm { capture: Some(AtomicCapture { v: v.into(), before }), ..form }
}

fn assignment(ast: &Ast, expression: ExpressionId) -> Option<(ExpressionId, ExpressionId)> {
    if let ExpressionKind::Assign { target, value } = ast[expression].kind {
        Some((target, value))
    } else {
        None
    }
}

/// The `v` and the `x` of `v = x`.
fn read(ast: &Ast, expression: ExpressionId) -> Option<(ExpressionId, ExpressionId)> {
    let (v, value) = assignment(ast, expression)?;
    Some((v, ast.loaded(unconverted(ast, value))?))
}

fn write(ast: &Ast, expression: ExpressionId) -> Option<AtomicForm> {
    assignment(ast, expression).map(|(x, value)| bare(x, AtomicAction::Write(value.into())))
}

fn capture_expression(ast: &Ast, expression: ExpressionId) -> Option<AtomicForm> {
    let (v, value) = assignment(ast, expression)?;
    let update = Update::of(ast, unconverted(ast, value))?;
    let before = update.is_postfix;
    Some(captured(updated(update), v, before))
}

fn capture_block(ast: &Ast, first: ExpressionId, second: ExpressionId) -> Option<AtomicForm> {
    let pair = |reading, change: Option<AtomicForm>, before| {
        let (v, x) = read(ast, reading)?;
        change
            .filter(|change| ast.same_expression(change.x.into(), x))
            .map(|change| captured(change, v, before))
    };
    let update = |expression| Update::of(ast, expression).map(updated);
    pair(first, update(second).or_else(|| write(ast, second)), true)
        .or_else(|| pair(second, update(first), false))
}

fn require_scalars(ast: &Ast, form: &AtomicForm) -> Result<(), Irregularity> {
    let x = ExpressionId::from(form.x);
    let is_pointer = |lvalue: ExpressionId| ast.types.pointee(ast[lvalue].ty).is_some();
    let steps_over_arrays =
        ast.types.pointee(ast[x].ty).is_some_and(|target| ast.types.has_variable_size(target));
    let reason = if !ast.types.is_scalar(ast[x].ty) && !ast[x].ty.is_error() {
        "only a scalar can be accessed atomically"
    } else if ast.bit_field(x).is_some() {
        "a bit-field has no address to access atomically"
    } else if steps_over_arrays {
        "a pointer to a variable-length array cannot be accessed atomically"
    } else if form.capture.is_some_and(|capture| is_pointer(capture.v.into()) != is_pointer(x)) {
        "a pointer can be captured only in a pointer"
    } else {
        return Ok(());
    };
    Err(Irregularity::new(ast[x].span, reason))
}

/// The operands are evaluated before the atomic access and `v` after it, so none may need another.
fn require_independence(ast: &Ast, form: &AtomicForm) -> Result<(), Irregularity> {
    let Some(capture) = form.capture else { return Ok(()) };
    let (x, v) = (ExpressionId::from(form.x), ExpressionId::from(capture.v));
    let operands: Vec<_> = match &form.action {
        AtomicAction::Read => {
            return occurrence(ast, v, x)
                .filter(|&found| found == x)
                .map_or(Ok(()), |_| Err(shared(ast, v)));
        }
        AtomicAction::Write(value) => vec![*value],
        AtomicAction::Update(steps) => steps.iter().filter_map(|step| step.operand).collect(),
    };
    let uses_v = operands
        .into_iter()
        .map(ExpressionId::from)
        .chain([x])
        .find_map(|operand| occurrence(ast, v, operand));
    uses_v.or_else(|| occurrence(ast, x, v)).map_or(Ok(()), |found| Err(shared(ast, found)))
}

fn shared(ast: &Ast, found: ExpressionId) -> Irregularity {
    Irregularity::new(
        ast[found].span,
        "the captured value and the atomic operation may not share this",
    )
}

/// A place in `within` where `lvalue` stands.
pub fn occurrence(ast: &Ast, lvalue: ExpressionId, within: ExpressionId) -> Option<ExpressionId> {
    let mut found = None;
    ast.walk(within, |node| {
        if let Node::Expression(part) = node
            && ast.same_expression(part, lvalue)
        {
            found = Some(part);
        }
        found.is_none()
    });
    found
}
