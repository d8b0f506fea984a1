//! Takes apart the statement under an `atomic` directive.

use crate::directive::AtomicKind;
use crate::host::c::ast::{Ast, ExpressionId, StatementId, StatementKind};
use crate::sema::{self, AtomicForm, Irregularity};

/// The parts of `statement`, or why it is not of the form `kind`.
pub fn form(
    ast: &Ast,
    statement: StatementId,
    kind: AtomicKind,
) -> Result<AtomicForm, Irregularity> {
    let expressions = expressions(ast, statement).unwrap_or_default();
    let form = sema::atomic_form(ast, kind, &expressions, ast[statement].span)?;
    require_scalars(ast, &form).map(|()| form)
}

/// The expression statement, or those in a block.
fn expressions(
    ast: &Ast,
    statement: StatementId,
) -> Option<smallvec::SmallVec<[sema::Expression; 2]>> {
    let statements = match ast[statement].kind {
        StatementKind::Block { statements, .. } => &ast[statements],
        _ => &[statement],
    };
    let expression = |&statement: &StatementId| match ast[statement].kind {
        StatementKind::Empty => None,
        StatementKind::Expression(expression) => Some(Some(expression.into())),
        _ => Some(None),
    };
    statements.iter().filter_map(expression).collect()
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
