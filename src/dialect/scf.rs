//! The `scf` dialect: structured control flow.

use super::field::*;
use crate::ir::{Check, Definition, Op, Output, Traits, Type, Value, ensure};

pub(super) const ALL: &[&[Definition]] =
    &[ExecuteRegion::DEFINITIONS, For::DEFINITIONS, If::DEFINITIONS, Yield::DEFINITIONS];

operation! {
    /// Runs its region, which may have many blocks, once.
    ExecuteRegion { results: Vec<Type> = result(ANY) }
    is "scf.execute_region".regions(1).syntax("{ -> $>results} $0$dictionary")
    where |op, _| verify_execute_region(op)
}

operation! {
    /// A loop whose block takes the induction variable and then the carried values.
    For {
        lower_bound: Value = operand(INTEGER_OR_INDEX),
        /// Not included, and compared as signed.
        upper_bound: Value = operand(INTEGER_OR_INDEX),
        step: Value = operand(INTEGER_OR_INDEX),
        initial: Vec<Value> = operand(ANY),
        results: Vec<Type> = result(ANY),
    } is "scf.for".with(Traits::SINGLE_BLOCK).regions(1).custom(print_control)
        .syntax(" $custom{ -> ($:results)} : $:step $-0$dictionary")
    where verify_for
}

operation! {
    /// Runs its first region or its second, which may be empty if there are no results.
    If { condition: Value = operand(I1), results: Vec<Type> = result(ANY) }
    is "scf.if".with(Traits::SINGLE_BLOCK).regions(2)
        .syntax(" $condition{ -> ($:results)} $0{ else $1}$dictionary")
    where verify_if
}

operation! {
    /// Ends a region of an `scf` operation.
    Yield { operands: Vec<Value> = operand(ANY) }
    is "scf.yield".with(Traits::TERMINATOR).syntax("$dictionary{ $*operands}")
    where verify_yield
}

fn print_control(out: &mut Output<'_>, op: Op<'_>) {
    let Some((induction, carried)) = entry_arguments(op, 0).unwrap_or_default().split_first()
    else {
        return;
    };
    out.value(*induction);
    for (word, &operand) in [" = ", " to ", " step "].into_iter().zip(op.operands()) {
        out.text(word);
        out.value(operand);
    }
    if !carried.is_empty() {
        out.text(" iter_args(");
        out.list(carried.iter().zip(op.operands().iter().skip(3)), |out, (&argument, &initial)| {
            out.value(argument);
            out.text(" = ");
            out.value(initial);
        });
        out.text(")");
    }
}

fn verify_execute_region(op: Op<'_>) -> Check {
    ensure!(entry_arguments(op, 0)?.is_empty(), "takes no block arguments");
    Ok(())
}

fn verify_for(op: Op<'_>, _: &For) -> Check {
    let (context, induction) = (op.context(), op.operand_type(0));
    let carried = types_of(context, op.results());
    check_types(
        context,
        "operands",
        op.operands(),
        [induction; 3].into_iter().chain(carried.clone()),
    )?;
    check_types(
        context,
        "block arguments",
        entry_arguments(op, 0)?,
        [induction].into_iter().chain(carried),
    )?;
    check_ends_in_yield(op)
}

fn verify_if(op: Op<'_>, _: &If) -> Check {
    verify_execute_region(op)?;
    if op.entry_block(1).is_some() || !op.results().is_empty() {
        ensure!(entry_arguments(op, 1)?.is_empty(), "takes no block arguments");
    }
    check_ends_in_yield(op)
}

fn check_ends_in_yield(op: Op<'_>) -> Check {
    ensure!(
        terminators(op, 0).chain(terminators(op, 1)).all(Yield::is),
        "must end its regions in `scf.yield`"
    );
    Ok(())
}

fn verify_yield(op: Op<'_>, _: &Yield) -> Check {
    let parent = op
        .parent()
        .filter(|&parent| ExecuteRegion::is(parent) || For::is(parent) || If::is(parent));
    let results = parent.ok_or("must be directly in an `scf` operation")?.results();
    check_types(op.context(), "operands", op.operands(), types_of(op.context(), results))
}
