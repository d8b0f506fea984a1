//! Regions. In the IR each is in an operation, so one that the caller owns gets a hidden holder.

use accir::ir::{Block, Context, Location, Op, Operation, OperationState, Region};

use crate::call::{Call, at, call};
use crate::handles::*;
use crate::support::AccirLogicalResult;
use crate::{Error, Result};

/// No operation of the user's has this name.
const HOLDER: &str = "";

pub fn is_visible(op: &Op<'_>) -> bool {
    op.name() != HOLDER
}

/// The holder of a region that the caller owns.
pub fn holder(ir: &Context, region: Region) -> Result<Operation> {
    match ir.op(ir.region_parent(region)?)? {
        parent if is_visible(&parent) => Err(Error::invalid("the region belongs to an operation")),
        holder => Ok(holder.handle()),
    }
}

fn insert(
    call: &mut Call<'_>,
    region: Region,
    next: Option<Block>,
    block: AccirBlock,
) -> Result<()> {
    let block = call.get(block)?;
    if call.block_region(block)?.is_some() {
        return Err(Error::invalid("the block is already in a region"));
    }
    Ok(match next {
        Some(next) => call.move_block_before(block, next),
        None => call.move_block_to_end(block, region),
    }?)
}

/// A block of `region`, unless the handle is null.
fn member(call: &Call<'_>, region: Region, block: AccirBlock) -> Result<Option<Block>> {
    match block {
        _ if block.is_null() => Ok(None),
        _ if call.block_region(call.get(block)?)? == Some(region) => Ok(Some(block.core())),
        _ => Err(Error::invalid("the reference is not in the region")),
    }
}

/// An empty region, which the caller owns. Unlike MLIR's, it needs a context.
#[unsafe(no_mangle)]
pub extern "C" fn accirRegionCreate(context: AccirContext) -> AccirRegion {
    call(context, |call, ()| {
        let mut state = OperationState::unregistered(call, HOLDER, Location::UNKNOWN);
        state.regions = 1;
        let holder = call.create(state)?;
        Ok(call.op(holder)?.region(0)?)
    })
}

/// Frees a region that the caller owns, and all that is in it.
#[unsafe(no_mangle)]
pub extern "C" fn accirRegionDestroy(region: AccirRegion) -> AccirLogicalResult {
    call(region, |call, region| {
        let holder = holder(call, region)?;
        Ok(call.erase(holder)?)
    })
}

/// A region's first block, or null.
#[unsafe(no_mangle)]
pub extern "C" fn accirRegionGetFirstBlock(region: AccirRegion) -> AccirBlock {
    call(region, |call, region| Ok(call.entry_block(region)?))
}

/// The region after this one in its operation, or null.
#[unsafe(no_mangle)]
pub extern "C" fn accirRegionGetNextInOperation(region: AccirRegion) -> AccirRegion {
    call(region, |call, region| {
        let siblings = call.op(call.region_parent(region)?)?.regions().iter().copied();
        Ok(siblings.skip_while(|&sibling| sibling != region).nth(1))
    })
}

/// Gives a block to a region, at its end.
#[unsafe(no_mangle)]
pub extern "C" fn accirRegionAppendOwnedBlock(
    region: AccirRegion,
    block: AccirBlock,
) -> AccirLogicalResult {
    call(region, |call, region| insert(call, region, None, block))
}

/// Gives a block to a region, at a position from 0 to the number of its blocks.
#[unsafe(no_mangle)]
pub extern "C" fn accirRegionInsertOwnedBlock(
    region: AccirRegion,
    position: isize,
    block: AccirBlock,
) -> AccirLogicalResult {
    call(region, |call, region| {
        let next = at(call.blocks(region)?.map(Some).chain([None]), position)?;
        insert(call, region, next, block)
    })
}

/// Gives a block to a region, after `reference`, or at the start if that is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirRegionInsertOwnedBlockAfter(
    region: AccirRegion,
    reference: AccirBlock,
    block: AccirBlock,
) -> AccirLogicalResult {
    call(region, |call, region| {
        let next = match member(call, region, reference)? {
            Some(previous) => call.next_block(previous)?,
            None => call.entry_block(region)?,
        };
        insert(call, region, next, block)
    })
}

/// Gives a block to a region, before `reference`, or at the end if that is null.
#[unsafe(no_mangle)]
pub extern "C" fn accirRegionInsertOwnedBlockBefore(
    region: AccirRegion,
    reference: AccirBlock,
    block: AccirBlock,
) -> AccirLogicalResult {
    call(region, |call, region| insert(call, region, member(call, region, reference)?, block))
}
