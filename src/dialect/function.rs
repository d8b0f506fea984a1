//! What the functions and calls of the `func` and `llvm` dialects have in common.

use super::constraint::{check_types, entry_arguments};
use crate::ir::{
    Attribute, AttributeKind, Check, Op, Output, Signature, Symbol, Type, Value, ensure,
};

/// The attributes of each parameter or argument, and of each result.
pub(super) struct Passing<'a> {
    pub(super) arguments: &'a [Attribute],
    pub(super) results: &'a [Attribute],
}

/// Prints `(%0: i32 {llvm.signext}, ...) -> i32`.
pub(super) fn print_signature(out: &mut Output<'_>, op: Op<'_>, ty: Type, passing: Passing<'_>) {
    let Some(signature) = op.context().signature(ty) else { return };
    let print_type = |out: &mut Output<'_>, ty: Type, attributes: Option<&Attribute>| {
        out.ty(ty);
        if let Some(&attributes) =
            attributes.filter(|&&it| op.context().attribute_spelling(it) != "{}")
        {
            out.text(" ");
            out.attribute(attributes);
        }
    };
    let names =
        op.entry_block(0).and_then(|block| op.context().arguments(block).ok()).unwrap_or_default();
    out.text("(");
    out.list(signature.parameters.iter().enumerate(), |out, (index, &ty)| {
        if let Some(&name) = names.get(index) {
            out.value(name);
            out.text(": ");
        }
        print_type(out, ty, passing.arguments.get(index));
    });
    if signature.variadic {
        out.text(if signature.parameters.is_empty() { "..." } else { ", ..." });
    }
    out.text(")");
    if !signature.results.is_empty() {
        let is_bare = signature.results.len() == 1 && passing.results.is_empty();
        out.text(if is_bare { " -> " } else { " -> (" });
        out.list(signature.results.iter().enumerate(), |out, (index, &ty)| {
            print_type(out, ty, passing.results.get(index))
        });
        out.text(if is_bare { "" } else { ")" });
    }
}

/// Checks a function's body and attributes against its signature.
pub(super) fn check_function(op: Op<'_>, signature: &Signature, passing: Passing<'_>) -> Check {
    if op.entry_block(0).is_some() {
        check_types(
            op.context(),
            "block arguments",
            entry_arguments(op, 0)?,
            signature.parameters.iter().copied(),
        )?;
    }
    check_passing(op, passing, signature.parameters.len(), signature.results.len())
}

fn check_passing(op: Op<'_>, passing: Passing<'_>, arguments: usize, results: usize) -> Check {
    let is_dictionary =
        |&it: &Attribute| matches!(op.context().attribute_kind(it), AttributeKind::Dictionary(_));
    for (attributes, count, what) in
        [(passing.arguments, arguments, "argument"), (passing.results, results, "result")]
    {
        let fits = attributes.is_empty()
            || attributes.len() == count && attributes.iter().all(is_dictionary);
        ensure!(fits, "needs one dictionary of attributes for each {what}");
    }
    Ok(())
}

/// Checks a call's arguments, results and attributes against its callee's signature.
pub(super) fn check_call(
    op: Op<'_>,
    arguments: &[Value],
    signature: Option<&Signature>,
    passing: Passing<'_>,
) -> Check {
    if let Some(Signature { parameters, results, variadic }) = signature {
        let fixed = arguments.get(..parameters.len()).filter(|_| *variadic).unwrap_or(arguments);
        check_types(op.context(), "arguments", fixed, parameters.iter().copied())?;
        check_types(op.context(), "results", op.results(), results.iter().copied())?;
    }
    check_passing(op, passing, arguments.len(), op.results().len())
}

/// Checks what a return gives against the type of its function.
pub(super) fn check_return(op: Op<'_>, function_type: Type) -> Check {
    let results =
        op.context().signature(function_type).map_or(&[][..], |signature| &signature.results);
    check_types(op.context(), "operands", op.operands(), results.iter().copied())
}

/// What `read` makes of the definition of `symbol`, which the message calls `what`.
pub(super) fn resolve<'a, T>(
    op: Op<'a>,
    symbol: Symbol,
    what: &str,
    read: impl FnOnce(Op<'a>) -> Option<T>,
) -> Result<T, String> {
    op.resolve(symbol).and_then(read).ok_or_else(|| {
        format!(
            "refers to `{}`, which is not {what}",
            String::from_utf8_lossy(op.context().bytes(symbol.0))
        )
    })
}
