//! The `loop` construct.

use super::construct::check_privatized;
use super::keyed::{keyed, keyword};
use super::{Combined, DeviceType, Gang, Keyed};
use crate::dialect::field::*;
use crate::dialect::scf;
use crate::ir::{Check, Op, Output, Value, ensure};

operation! {
    /// A loop nest, whose block takes one induction variable for each level. [`Yield`](super::Yield) ends it.
    Loop {
        lower_bounds: Vec<Value> = operand(INTEGER_OR_INDEX),
        upper_bounds: Vec<Value> = operand(INTEGER_OR_INDEX),
        steps: Vec<Value> = operand(INTEGER_OR_INDEX),
        /// Whether each upper bound is included.
        inclusive: Vec<bool> = dense("inclusiveUpperbound"),
        collapse: Keyed<u64> = keyed(["collapseDeviceType", "", "", "collapse"]),
        gang: Keyed<Gang> = keyed(["gangOperandsDeviceType", "gang", "gangOperandsSegments", "gangOperandsArgType"]),
        worker: Keyed<Option<Value>> = keyed(["workerNumOperandsDeviceType", "worker", "", ""]),
        vector: Keyed<Option<Value>> = keyed(["vectorOperandsDeviceType", "vector", "", ""]),
        seq: Keyed<()> = keyword("seq"),
        independent: Keyed<()> = keyword("independent"),
        auto: Keyed<()> = keyword("auto_"),
        /// The sizes, where -1 is `*`.
        tile: Keyed<Vec<Value>> = keyed(["tileOperandsDeviceType", "", "tileOperandsSegments", ""]),
        cache: Vec<Value> = operand(POINTER),
        private: Vec<Value> = operand(POINTER),
        firstprivate: Vec<Value> = operand(POINTER),
        reduction: Vec<Value> = operand(POINTER),
        combined: Option<Combined> = optional("combined"),
        /// The region holds the loop's own branches, and there are no induction variables.
        unstructured: bool = flag("unstructured"),
    } is "acc.loop".regions(1).generic_if(has_gang_groups).custom(print_control).syntax(
        "{ combined($combined)}$gang$worker$vector{ private($*private)}{ firstprivate($*firstprivate)}$tile\
         { reduction($*reduction)}{ cache($*cache)}$custom $-0$attributes"
    )
    where verify_loop
}

/// MLIR 22 can't parse the short form of `gang` with arguments for more than one device type.
fn has_gang_groups(op: Op<'_>) -> bool {
    Loop::of(op).is_some_and(|nest| {
        nest.gang.iter().filter(|entry| *entry.1 != Gang::default()).count() > 1
    })
}

fn print_control(out: &mut Output<'_>, op: Op<'_>) {
    let variables = entry_arguments(op, 0).unwrap_or_default();
    if variables.is_empty() {
        return;
    }
    out.text(" control(");
    out.list(variables, |out, &variable| out.typed_value(variable, " : "));
    for (field, word) in [") = (", ") to (", ") step ("].into_iter().enumerate() {
        out.text(word);
        out.typed_values(op.field(field).values());
    }
    out.text(")");
}

fn verify_loop(op: Op<'_>, nest: &Loop) -> Check {
    check_control(op, nest)?;
    check_modes(nest)?;
    check_privatized(op, &nest.private, &nest.firstprivate, &nest.reduction)
}

fn check_control(op: Op<'_>, nest: &Loop) -> Check {
    let (context, variables) = (op.context(), entry_arguments(op, 0)?);
    for (what, values) in [
        ("lower bounds", &nest.lower_bounds),
        ("upper bounds", &nest.upper_bounds),
        ("steps", &nest.steps),
    ] {
        check_types(context, what, values, types_of(context, variables))?;
    }
    ensure!(
        [0, variables.len()].contains(&nest.inclusive.len()),
        "must say of each upper bound whether it is included"
    );
    ensure!(
        !nest.unstructured || variables.is_empty(),
        "can't be unstructured and have induction variables"
    );
    let holds_loop = || op.children().any(|child| Loop::is(child) || scf::For::is(child));
    ensure!(
        nest.unstructured || !variables.is_empty() || holds_loop(),
        "needs induction variables, unless it is unstructured"
    );
    Ok(())
}

fn check_modes(nest: &Loop) -> Check {
    for &key in DeviceType::ALL {
        let modes = [&nest.seq, &nest.independent, &nest.auto]
            .iter()
            .filter(|mode| mode.contains(key))
            .count();
        ensure!(
            modes <= 1,
            "has more than one of `seq`, `independent` and `auto` for `{}`",
            key.keyword()
        );
        ensure!(
            modes == 1 || key != DeviceType::None,
            "needs one of `seq`, `independent` and `auto` for `none`"
        );
        let has_level =
            nest.gang.contains(key) || nest.worker.contains(key) || nest.vector.contains(key);
        ensure!(
            !(has_level && nest.seq.contains(key)),
            "has both `seq` and a level for `{}`",
            key.keyword()
        );
    }
    Ok(())
}
