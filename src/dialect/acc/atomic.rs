//! The four forms of the `atomic` construct.

use super::{Terminator, Yield};
use crate::dialect::field::*;
use crate::ir::{Check, Op, Traits, Type, Value, ensure};

operation! {
    /// `v = x`, between two addresses.
    AtomicRead {
        x: Value = operand(POINTER),
        v: Value = operand(POINTER),
        element_type: Type = attribute("element_type"),
        if_cond: Option<Value> = operand(I1),
    } is "acc.atomic.read"
        .syntax("{ if($if_cond)} $v = $x : $:v, $:x, $element_type$dictionary")
    where verify_read
}

operation! {
    /// `x = value`.
    AtomicWrite { x: Value = operand(POINTER), value: Value = operand(ANY), if_cond: Option<Value> = operand(I1) }
    is "acc.atomic.write".syntax("{ if($if_cond)} $x = $value : $:x, $:value$dictionary")
}

operation! {
    /// An update, whose block takes the old value of `x` and yields the new.
    AtomicUpdate { x: Value = operand(POINTER), if_cond: Option<Value> = operand(I1) }
    is "acc.atomic.update".with(Traits::SINGLE_BLOCK).regions(1)
        .syntax("{ if($if_cond)} $*x $0$dictionary")
    where verify_update
}

operation! {
    /// Two atomic operations on one address as one step. [`Terminator`] ends its block.
    AtomicCapture { if_cond: Option<Value> = operand(I1) }
    is "acc.atomic.capture".with(Traits::SINGLE_BLOCK).regions(1)
        .syntax("{ if($if_cond)} $0$dictionary")
    where verify_capture
}

fn verify_read(_: Op<'_>, read: &AtomicRead) -> Check {
    ensure!(read.x != read.v, "reads and writes the same address");
    Ok(())
}

fn verify_update(op: Op<'_>, _: &AtomicUpdate) -> Check {
    let old = entry_arguments(op, 0)?;
    ensure!(old.len() == 1, "takes one block argument");
    let end = terminators(op, 0)
        .find(|&end| Yield::is(end))
        .ok_or("must end its region in `acc.yield`")?;
    check_types(op.context(), "yielded values", end.operands(), types_of(op.context(), old))
}

fn verify_capture(op: Op<'_>, _: &AtomicCapture) -> Check {
    let [first, second, end] = op.children().take(4).collect::<Vec<_>>()[..] else {
        return Err("needs two atomic operations and a terminator".into());
    };
    let reads_first =
        AtomicRead::is(first) && (AtomicUpdate::is(second) || AtomicWrite::is(second));
    let reads_last = AtomicUpdate::is(first) && AtomicRead::is(second);
    ensure!(
        (reads_first || reads_last) && Terminator::is(end),
        "needs a read with an update, or a read and then a write"
    );
    ensure!(
        first.operands().first() == second.operands().first(),
        "needs both its operations on one address"
    );
    Ok(())
}
