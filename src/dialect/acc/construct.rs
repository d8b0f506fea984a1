//! The compute and data constructs, and what ends their regions.

use rustc_hash::FxHashSet;

use super::data::check_sources;
use super::keyed::{ASYNC, WAIT, keyed};
use super::{AtomicUpdate, DataEntryKind, DefaultValue, Keyed, Loop, Recipe, WaitArgument};
use crate::dialect::field::*;
use crate::ir::{Check, Op, Traits, Value, ensure};

operation! {
    /// A compute construct. [`Yield`] ends `parallel` and `serial`, and [`Terminator`] ends `kernels`.
    Compute {
        r#async: Keyed<Option<Value>> = ASYNC,
        wait: Keyed<WaitArgument> = WAIT,
        num_gangs: Keyed<Vec<Value>> = keyed(["numGangsDeviceType", "", "numGangsSegments", ""]),
        num_workers: Keyed<Value> = keyed(["numWorkersDeviceType", "", "", ""]),
        vector_length: Keyed<Value> = keyed(["vectorLengthDeviceType", "", "", ""]),
        if_cond: Option<Value> = operand(I1),
        self_cond: Option<Value> = operand(I1),
        /// `self` with no condition.
        self_only: bool = flag("selfAttr"),
        reduction: Vec<Value> = operand(POINTER),
        private: Vec<Value> = operand(POINTER),
        firstprivate: Vec<Value> = operand(POINTER),
        data_operands: Vec<Value> = operand(POINTER),
        default: Option<DefaultValue> = optional("defaultAttr"),
        combined: bool = flag("combined"),
    } is ComputeKind {
        Parallel = "acc.parallel",
        Serial = "acc.serial" without [num_gangs, num_workers, vector_length],
        Kernels = "acc.kernels",
    }.regions(1).syntax(
        "{ combined(loop)$?combined}{ dataOperands($*data_operands)}$async{ firstprivate($*firstprivate)}\
         {$num_gangs}{$num_workers}{ private($*private)}{$vector_length}$wait{ self($self_cond)}{ if($if_cond)}\
         { reduction($*reduction)} $0$attributes"
    )
    where verify_compute
}

operation! {
    /// A `data` construct, which needs an operand or a default. [`Terminator`] ends it.
    Data {
        if_cond: Option<Value> = operand(I1),
        r#async: Keyed<Option<Value>> = ASYNC,
        wait: Keyed<WaitArgument> = WAIT,
        data_operands: Vec<Value> = operand(POINTER),
        default: Option<DefaultValue> = optional("defaultAttr"),
    } is "acc.data".regions(1)
        .syntax("{ if($if_cond)}$async{ dataOperands($*data_operands)}$wait $0$attributes")
    where verify_data
}

operation! {
    /// A `host_data` construct. [`Terminator`] ends it.
    HostData {
        if_cond: Option<Value> = operand(I1),
        data_operands: Vec<Value> = operand(POINTER),
        if_present: bool = flag("ifPresent"),
    } is "acc.host_data".regions(1)
        .syntax("{ if($if_cond)}{ dataOperands($*data_operands)} $0$attributes")
    where verify_host_data
}

operation! {
    /// Ends a region of `parallel`, `serial`, a loop, a recipe or an atomic update.
    Yield { operands: Vec<Value> = operand(ANY) }
    is "acc.yield".with(Traits::TERMINATOR).syntax("$dictionary{ $*operands}")
    where verify_yield
}

operation! {
    /// Ends any other region of the dialect.
    Terminator {} is "acc.terminator".with(Traits::TERMINATOR).syntax("$dictionary")
}

/// The entry operations that can feed a compute or `data` construct.
const MAPPINGS: &[DataEntryKind] = {
    use DataEntryKind::*;
    &[Copyin, Create, Present, NoCreate, Attach, Deviceptr, GetDeviceptr]
};

fn verify_compute(op: Op<'_>, compute: &Compute) -> Check {
    ensure!(
        compute.num_gangs.iter().all(|(_, sizes)| sizes.len() <= 3),
        "takes at most three values in `num_gangs`"
    );
    ensure!(
        !compute.self_only || compute.self_cond.is_none(),
        "has `self` both with and without a condition"
    );
    check_privatized(op, &compute.private, &compute.firstprivate, &compute.reduction)?;
    check_sources(op, &compute.data_operands, MAPPINGS)
}

pub(super) fn check_privatized(
    op: Op<'_>,
    private: &[Value],
    firstprivate: &[Value],
    reduction: &[Value],
) -> Check {
    check_sources(op, private, &[DataEntryKind::Private])?;
    check_sources(op, firstprivate, &[DataEntryKind::Firstprivate])?;
    check_sources(op, reduction, &[DataEntryKind::Reduction])?;
    let mut seen = FxHashSet::default();
    ensure!(
        [private, firstprivate, reduction].into_iter().flatten().all(|&it| seen.insert(it)),
        "has a private operand twice"
    );
    Ok(())
}

fn verify_data(op: Op<'_>, data: &Data) -> Check {
    ensure!(!op.operands().is_empty() || data.default.is_some(), "needs an operand or a default");
    check_sources(op, &data.data_operands, MAPPINGS)
}

fn verify_host_data(op: Op<'_>, data: &HostData) -> Check {
    let operands = &data.data_operands;
    ensure!(!operands.is_empty(), "needs a data operand");
    check_sources(op, operands, &[DataEntryKind::UseDevice])
}

fn verify_yield(op: Op<'_>, _: &Yield) -> Check {
    let parent = op.parent().ok_or("has no region to end")?;
    if Recipe::is(parent) || AtomicUpdate::is(parent) {
        return Ok(());
    }
    let is_compute = ComputeKind::of(parent).is_some_and(|kind| kind != ComputeKind::Kernels);
    ensure!(is_compute || Loop::is(parent), "can't end a region of `{}`", parent.name());
    ensure!(op.operands().is_empty(), "takes no operands in `{}`", parent.name());
    Ok(())
}
