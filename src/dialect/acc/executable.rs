//! The executable directives, which have no region.

use super::data::check_sources;
use super::keyed::{ASYNC, WAIT};
use super::{Compute, DataEntryKind, DeviceType, Keyed, Loop, WaitArgument};
use crate::dialect::field::*;
use crate::ir::{Check, Op, Value, ensure};

operation! {
    /// `enter data` or `exit data`. Their clauses aren't keyed by device type.
    DynamicData {
        if_cond: Option<Value> = operand(I1),
        async_operand: Option<Value> = operand(INTEGER_OR_INDEX),
        /// `async` with no argument.
        async_only: bool = flag("async"),
        wait_devnum: Option<Value> = operand(INTEGER_OR_INDEX),
        wait_operands: Vec<Value> = operand(INTEGER_OR_INDEX),
        /// `wait` with no argument.
        wait_only: bool = flag("wait"),
        data_operands: Vec<Value> = operand(POINTER),
        finalize: bool = flag("finalize"),
    } is DynamicDataKind {
        Enter = "acc.enter_data" without [finalize], Exit = "acc.exit_data",
    }.syntax(
        "{ if($if_cond)}{ async($*async_operand)}{ async$?async_only}{ wait_devnum($*wait_devnum)}\
         { wait($*wait_operands)}{ wait$?wait_only}{ dataOperands($*data_operands)}$attributes"
    )
    where verify_dynamic_data
}

operation! {
    /// An `update` directive.
    Update {
        if_cond: Option<Value> = operand(I1),
        r#async: Keyed<Option<Value>> = ASYNC,
        wait: Keyed<WaitArgument> = WAIT,
        data_operands: Vec<Value> = operand(POINTER),
        if_present: bool = flag("ifPresent"),
    } is "acc.update"
        .syntax("{ if($if_cond)}$async$wait{ dataOperands($*data_operands)}$attributes")
    where verify_update
}

operation! {
    /// A `wait` directive.
    Wait {
        wait_operands: Vec<Value> = operand(INTEGER_OR_INDEX),
        async_operand: Option<Value> = operand(INTEGER_OR_INDEX),
        wait_devnum: Option<Value> = operand(INTEGER_OR_INDEX),
        /// `async` with no argument.
        async_only: bool = flag("async"),
        if_cond: Option<Value> = operand(I1),
    } is "acc.wait".syntax(
        "{($*wait_operands)}{ async($*async_operand)}{ async$?async_only}{ wait_devnum($*wait_devnum)}\
         { if($if_cond)}$attributes"
    )
    where verify_wait
}

operation! {
    /// An `init` or `shutdown` directive.
    Runtime {
        device_types: Vec<DeviceType> = optional("device_types"),
        device_num: Option<Value> = operand(INTEGER_OR_INDEX),
        if_cond: Option<Value> = operand(I1),
    } is RuntimeKind { Init = "acc.init", Shutdown = "acc.shutdown", }
    .syntax("{ device_num($*device_num)}{ if($if_cond)}$attributes")
    where |op, _| check_on_host(op)
}

operation! {
    /// A `set` directive.
    Set {
        device_type: Option<DeviceType> = optional("device_type"),
        default_async: Option<Value> = operand(INTEGER_OR_INDEX),
        device_num: Option<Value> = operand(INTEGER_OR_INDEX),
        if_cond: Option<Value> = operand(I1),
    } is "acc.set"
        .syntax("{ default_async($*default_async)}{ device_num($*device_num)}{ if($if_cond)}$attributes")
    where verify_set
}

fn check_queues(
    async_operand: Option<Value>,
    async_only: bool,
    devnum: Option<Value>,
    queues: &[Value],
) -> Check {
    ensure!(
        !async_only || async_operand.is_none(),
        "has `async` both with and without an argument"
    );
    ensure!(devnum.is_none() || !queues.is_empty(), "has a device to wait on, but no queue");
    Ok(())
}

fn verify_dynamic_data(op: Op<'_>, data: &DynamicData) -> Check {
    use DataEntryKind::{Attach, Copyin, Create};
    ensure!(!data.data_operands.is_empty(), "needs a data operand");
    ensure!(
        !data.wait_only || data.wait_operands.is_empty(),
        "has `wait` both with and without an argument"
    );
    check_queues(data.async_operand, data.async_only, data.wait_devnum, &data.wait_operands)?;
    let sources = if data.kind == DynamicDataKind::Enter {
        &[Copyin, Create, Attach]
    } else {
        DataEntryKind::ALL
    };
    check_sources(op, &data.data_operands, sources)
}

fn verify_update(op: Op<'_>, update: &Update) -> Check {
    let operands = &update.data_operands;
    ensure!(!operands.is_empty(), "needs a data operand");
    check_sources(op, operands, &[DataEntryKind::UpdateDevice, DataEntryKind::GetDeviceptr])
}

fn verify_wait(_: Op<'_>, wait: &Wait) -> Check {
    check_queues(wait.async_operand, wait.async_only, wait.wait_devnum, &wait.wait_operands)
}

fn verify_set(op: Op<'_>, set: &Set) -> Check {
    ensure!(
        set.device_type.is_some() || set.default_async.or(set.device_num).is_some(),
        "needs something to set"
    );
    check_on_host(op)
}

fn check_on_host(op: Op<'_>) -> Check {
    ensure!(
        !op.ancestors().any(|outer| Compute::is(outer) || Loop::is(outer)),
        "can't be in a compute construct or a loop"
    );
    Ok(())
}
