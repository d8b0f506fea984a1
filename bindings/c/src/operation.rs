//! Reading and editing an operation.

#![allow(non_upper_case_globals, reason = "the constants have MLIR's names")]

use std::ffi::c_void;

use accir::ir::{Mapping, Op, Order, Walk};

use crate::call::{at, call, enter, guard, index};
use crate::handles::*;
use crate::support::AccirLogicalResult;
use crate::{Error, diagnostics, region};

/// What a walk does after a visit: one of the `AccirWalkResult` constants.
pub type AccirWalkResult = u32;
/// Goes on.
pub const AccirWalkResultAdvance: AccirWalkResult = 0;
/// Ends the walk.
pub const AccirWalkResultInterrupt: AccirWalkResult = 1;
/// Goes on, but not into the operation just visited.
pub const AccirWalkResultSkip: AccirWalkResult = 2;

/// When a walk visits an operation: one of the `AccirWalk...Order` constants.
pub type AccirWalkOrder = u32;
/// Before its contents.
pub const AccirWalkPreOrder: AccirWalkOrder = 0;
/// After its contents.
pub const AccirWalkPostOrder: AccirWalkOrder = 1;

/// Visits an operation.
pub type AccirOperationWalkCallback =
    Option<unsafe extern "C" fn(op: AccirOperation, user_data: *mut c_void) -> AccirWalkResult>;

/// A copy of an operation and all inside it. It is in no block, and the caller owns it.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationClone(op: AccirOperation) -> AccirOperation {
    call(op, |call, op| Ok(call.clone_operation(op, &mut Mapping::new())?))
}

/// Frees an operation and all inside it, in a block or not. Fails if a result is still used.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationDestroy(op: AccirOperation) -> AccirLogicalResult {
    call(op, |call, op| Ok(call.erase(op)?))
}

/// Takes an operation out of its block. The caller then owns it.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationRemoveFromParent(op: AccirOperation) -> AccirLogicalResult {
    call(op, |call, op| Ok(call.detach(op)?))
}

/// Moves an operation to just before another.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationMoveBefore(
    op: AccirOperation,
    other: AccirOperation,
) -> AccirLogicalResult {
    call(op, |call, op| {
        let other = call.get(other)?;
        Ok(call.move_before(op, other)?)
    })
}

/// Moves an operation to just after another.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationMoveAfter(
    op: AccirOperation,
    other: AccirOperation,
) -> AccirLogicalResult {
    call(op, |call, op| {
        let other = call.get(other)?;
        Ok(call.move_after(op, other)?)
    })
}

/// Whether an operation comes before another, which must be in the same block.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationIsBeforeInBlock(op: AccirOperation, other: AccirOperation) -> bool {
    call(op, |call, op| Ok(call.is_before_in_block(op, call.get(other)?)?))
}

/// The context that an operation is in.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetContext(op: AccirOperation) -> AccirContext {
    call(op, |call, op| Ok(call.op(op).map(drop)?))
}

/// An operation's full name, such as `acc.parallel`.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetName(op: AccirOperation) -> AccirIdentifier {
    call(op, |call, op| {
        let name = call.op(op)?.name().to_owned();
        Ok(call.text(name))
    })
}

/// Where an operation came from.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetLocation(op: AccirOperation) -> AccirLocation {
    call(op, |call, op| Ok(call.op(op)?.location()))
}

/// Changes where an operation is said to come from.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationSetLocation(
    op: AccirOperation,
    location: AccirLocation,
) -> AccirLogicalResult {
    call(op, |call, op| {
        let location = call.get(location)?;
        Ok(call.set_location(op, location)?)
    })
}

/// The block that holds an operation, or null.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetBlock(op: AccirOperation) -> AccirBlock {
    call(op, |call, op| Ok(call.op(op)?.block()))
}

/// The operation whose region holds an operation, or null.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetParentOperation(op: AccirOperation) -> AccirOperation {
    call(op, |call, op| Ok(call.op(op)?.parent().filter(region::is_visible).map(Op::handle)))
}

/// The operation after this one in its block, or null.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetNextInBlock(op: AccirOperation) -> AccirOperation {
    call(op, |call, op| Ok(call.op(op)?.next().map(Op::handle)))
}

/// How many regions an operation has.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetNumRegions(op: AccirOperation) -> isize {
    call(op, |call, op| Ok(call.op(op)?.regions().len()))
}

/// One of an operation's regions.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetRegion(op: AccirOperation, position: isize) -> AccirRegion {
    call(op, |call, op| at(call.op(op)?.regions(), position).copied())
}

/// An operation's first region, or null.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetFirstRegion(op: AccirOperation) -> AccirRegion {
    call(op, |call, op| Ok(call.op(op)?.regions().first().copied()))
}

/// How many operands an operation has.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetNumOperands(op: AccirOperation) -> isize {
    call(op, |call, op| Ok(call.op(op)?.operands().len()))
}

/// One of an operation's operands.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetOperand(op: AccirOperation, position: isize) -> AccirValue {
    call(op, |call, op| at(call.op(op)?.operands(), position).copied())
}

/// Changes one of an operation's operands.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationSetOperand(
    op: AccirOperation,
    position: isize,
    value: AccirValue,
) -> AccirLogicalResult {
    call(op, |call, op| {
        let value = call.get(value)?;
        Ok(call.set_operand(op, index(position)?, value)?)
    })
}

/// How many results an operation has.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetNumResults(op: AccirOperation) -> isize {
    call(op, |call, op| Ok(call.op(op)?.results().len()))
}

/// One of an operation's results.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetResult(op: AccirOperation, position: isize) -> AccirValue {
    call(op, |call, op| at(call.op(op)?.results(), position).copied())
}

/// How many successors an operation has.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetNumSuccessors(op: AccirOperation) -> isize {
    call(op, |call, op| Ok(call.op(op)?.successors().len()))
}

/// One of an operation's successors.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationGetSuccessor(op: AccirOperation, position: isize) -> AccirBlock {
    call(op, |call, op| at(call.op(op)?.successors(), position).copied())
}

/// Changes one of an operation's successors.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationSetSuccessor(
    op: AccirOperation,
    position: isize,
    block: AccirBlock,
) -> AccirLogicalResult {
    call(op, |call, op| {
        let block = call.get(block)?;
        Ok(call.set_successor(op, index(position)?, block)?)
    })
}

/// Whether an operation and all inside it are valid. Each fault goes to the diagnostic handlers.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationVerify(op: AccirOperation) -> bool {
    guard(op.session(), || {
        let verdict = enter(op, |call, op| Ok(call.op(op).map(|_| call.verify(op))?))?;
        diagnostics::report_faults(op.session(), verdict).map(|()| true)
    })
}

/// Visits an operation and all inside it. The callback may edit the IR, and erase any operation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationWalk(
    op: AccirOperation,
    callback: AccirOperationWalkCallback,
    user_data: *mut c_void,
    order: AccirWalkOrder,
) -> AccirLogicalResult {
    guard(op.session(), || {
        let callback = callback.ok_or(Error::Null)?;
        let order = match order {
            AccirWalkPreOrder => Order::Pre,
            AccirWalkPostOrder => Order::Post,
            _ => return Err(Error::invalid("there is no such order")),
        };
        let mut walk = enter(op, |call, root| Ok(Walk::new(call.op(root)?, order)))?;
        while let Some(next) = enter(op, |call, _| Ok(walk.next(call)))? {
            match unsafe { callback(Handle::new(op.session(), next), user_data) } {
                AccirWalkResultAdvance => {}
                AccirWalkResultSkip => walk.skip_contents(),
                AccirWalkResultInterrupt => break,
                _ => return Err(Error::invalid("the callback gave no `AccirWalkResult`")),
            }
        }
        Ok(())
    })
}
