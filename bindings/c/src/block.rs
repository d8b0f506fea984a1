//! Blocks.

use accir::ir::{Block, InsertionPoint, Op, Operation};

use crate::call::{Call, at, call};
use crate::handles::*;
use crate::support::AccirLogicalResult;
use crate::{Error, Result, region};

fn insert(call: &mut Call<'_>, point: InsertionPoint, op: AccirOperation) -> Result<()> {
    let op = call.get(op)?;
    call.insert_owned(op, point)
}

/// An operation of `block`, unless the handle is null.
fn member(call: &Call<'_>, block: Block, op: AccirOperation) -> Result<Option<Operation>> {
    match op {
        _ if op.is_null() => Ok(None),
        _ if call.op(call.get(op)?)?.block() == Some(block) => Ok(Some(op.core())),
        _ => Err(Error::invalid("the reference is not in the block")),
    }
}

/// An empty block, which the caller owns. Unlike MLIR's, it needs a context. Arguments have no
/// locations, so `locations` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirBlockCreate(
    context: AccirContext,
    num_arguments: isize,
    types: *const AccirType,
    locations: *const AccirLocation,
) -> AccirBlock {
    call(context, |call, ()| {
        let types = unsafe { call.all(num_arguments, types) }?;
        if !locations.is_null() {
            unsafe { call.all(num_arguments, locations) }?;
        }
        Ok(call.create_block(&types))
    })
}

/// Frees a block and all that is in it. Fails if anything outside uses it or its values.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockDestroy(block: AccirBlock) -> AccirLogicalResult {
    call(block, |call, block| Ok(call.erase_block(block)?))
}

/// Takes a block out of its region. The caller then owns it.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockDetach(block: AccirBlock) -> AccirLogicalResult {
    call(block, |call, block| Ok(call.detach_block(block)?))
}

/// The operation whose region holds a block, or null.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockGetParentOperation(block: AccirBlock) -> AccirOperation {
    call(block, |call, block| {
        let parent = call.block_parent(block)?.map(|parent| call.op(parent)).transpose()?;
        Ok(parent.filter(region::is_visible).map(Op::handle))
    })
}

/// The region that holds a block, or null.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockGetParentRegion(block: AccirBlock) -> AccirRegion {
    call(block, |call, block| Ok(call.block_region(block)?))
}

/// The block after this one in its region, or null.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockGetNextInRegion(block: AccirBlock) -> AccirBlock {
    call(block, |call, block| Ok(call.next_block(block)?))
}

/// A block's first operation, or null.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockGetFirstOperation(block: AccirBlock) -> AccirOperation {
    call(block, |call, block| Ok(call.first_operation(block)?))
}

/// A block's last operation if that is a terminator, or null.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockGetTerminator(block: AccirBlock) -> AccirOperation {
    call(block, |call, block| Ok(call.terminator(block)?))
}

/// Gives an operation to a block, at its end.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockAppendOwnedOperation(
    block: AccirBlock,
    op: AccirOperation,
) -> AccirLogicalResult {
    call(block, |call, block| insert(call, InsertionPoint::End(block), op))
}

/// Gives an operation to a block, at a position from 0 to the number of its operations.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockInsertOwnedOperation(
    block: AccirBlock,
    position: isize,
    op: AccirOperation,
) -> AccirLogicalResult {
    call(block, |call, block| {
        let points = call.operations(block)?.map(InsertionPoint::Before);
        let point = at(points.chain([InsertionPoint::End(block)]), position)?;
        insert(call, point, op)
    })
}

/// Gives an operation to a block, after `reference`, or at the start if that is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockInsertOwnedOperationAfter(
    block: AccirBlock,
    reference: AccirOperation,
    op: AccirOperation,
) -> AccirLogicalResult {
    call(block, |call, block| {
        let previous = member(call, block, reference)?;
        insert(call, previous.map_or(InsertionPoint::Start(block), InsertionPoint::After), op)
    })
}

/// Gives an operation to a block, before `reference`, or at the end if that is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockInsertOwnedOperationBefore(
    block: AccirBlock,
    reference: AccirOperation,
    op: AccirOperation,
) -> AccirLogicalResult {
    call(block, |call, block| {
        let next = member(call, block, reference)?;
        insert(call, next.map_or(InsertionPoint::End(block), InsertionPoint::Before), op)
    })
}

/// How many arguments a block has.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockGetNumArguments(block: AccirBlock) -> isize {
    call(block, |call, block| Ok(call.arguments(block)?.len()))
}

/// One of a block's arguments.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockGetArgument(block: AccirBlock, position: isize) -> AccirValue {
    call(block, |call, block| at(call.arguments(block)?, position).copied())
}

/// Gives a block one more argument. Its location is not kept.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockAddArgument(
    block: AccirBlock,
    ty: AccirType,
    location: AccirLocation,
) -> AccirValue {
    call(block, |call, block| {
        let ty = call.get(ty)?;
        let _ = call.get(location)?;
        Ok(call.add_argument(block, ty)?)
    })
}
