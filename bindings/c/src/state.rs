//! Creating an operation from its parts.

use std::ffi::c_void;

use accir::ir::Operation;

use crate::attributes::AccirNamedAttribute;
use crate::call::{Call, call, guard};
use crate::handles::*;
use crate::support::{AccirLogicalResult, AccirStringRef, slice};
use crate::{Error, Id, Result, region};

/// The parts of an operation that is yet to be created. It holds memory from the first addition
/// until `accirOperationCreate`, and must not be copied in between.
#[repr(C)]
pub struct AccirOperationState {
    pub name: AccirStringRef,
    pub location: AccirLocation,
    parts: *mut c_void,
}

#[derive(Default)]
struct Parts {
    results: Vec<AccirType>,
    operands: Vec<AccirValue>,
    regions: Vec<AccirRegion>,
    successors: Vec<AccirBlock>,
    attributes: Vec<AccirNamedAttribute>,
    is_incomplete: bool,
}

unsafe fn add<T: Copy>(
    state: *mut AccirOperationState,
    list: fn(&mut Parts) -> &mut Vec<T>,
    count: isize,
    items: *const T,
) -> AccirLogicalResult {
    guard(Id(0), || {
        let state = unsafe { state.as_mut() }.ok_or(Error::Null)?;
        if state.parts.is_null() {
            state.parts = Box::into_raw(Box::<Parts>::default()).cast();
        }
        let (parts, items) = unsafe { (&mut *state.parts.cast::<Parts>(), slice(count, items)) };
        parts.is_incomplete |= items.is_err();
        items.map(|items| list(parts).extend(items))
    })
}

/// A state with no parts. The name must last until the operation is created.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationStateGet(
    name: AccirStringRef,
    location: AccirLocation,
) -> AccirOperationState {
    AccirOperationState { name, location, parts: std::ptr::null_mut() }
}

/// Adds results of these types.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationStateAddResults(
    state: *mut AccirOperationState,
    n: isize,
    results: *const AccirType,
) -> AccirLogicalResult {
    unsafe { add(state, |parts| &mut parts.results, n, results) }
}

/// Adds operands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationStateAddOperands(
    state: *mut AccirOperationState,
    n: isize,
    operands: *const AccirValue,
) -> AccirLogicalResult {
    unsafe { add(state, |parts| &mut parts.operands, n, operands) }
}

/// Adds regions that the caller owns. The operation takes their blocks, and they are destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationStateAddOwnedRegions(
    state: *mut AccirOperationState,
    n: isize,
    regions: *const AccirRegion,
) -> AccirLogicalResult {
    unsafe { add(state, |parts| &mut parts.regions, n, regions) }
}

/// Adds successors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationStateAddSuccessors(
    state: *mut AccirOperationState,
    n: isize,
    successors: *const AccirBlock,
) -> AccirLogicalResult {
    unsafe { add(state, |parts| &mut parts.successors, n, successors) }
}

/// Adds attributes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationStateAddAttributes(
    state: *mut AccirOperationState,
    n: isize,
    attributes: *const AccirNamedAttribute,
) -> AccirLogicalResult {
    unsafe { add(state, |parts| &mut parts.attributes, n, attributes) }
}

/// An operation that is in no block, and that the caller owns. The state's memory is freed whether
/// or not this succeeds. Regions that accir declares for the name and that were not added are empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationCreate(state: *mut AccirOperationState) -> AccirOperation {
    let Some(state) = (unsafe { state.as_mut() }) else {
        return guard(Id(0), || Err::<Operation, _>(Error::Null));
    };
    let parts = std::mem::take(&mut state.parts).cast::<Parts>();
    let parts = if parts.is_null() { Box::default() } else { unsafe { Box::from_raw(parts) } };
    call(state.location, |call, location| {
        let state = call.operation_state(unsafe { state.name.text() }?, location)?;
        create(call, state, &parts)
    })
}

fn create(
    call: &mut Call<'_>,
    mut state: accir::ir::OperationState,
    parts: &Parts,
) -> Result<Operation> {
    if parts.is_incomplete {
        return Err(Error::invalid("an addition to the operation's state has failed"));
    }
    state.result_types = parts.results.iter().map(|&ty| call.get(ty)).collect::<Result<_>>()?;
    state.operands = parts.operands.iter().map(|&value| call.get(value)).collect::<Result<_>>()?;
    state.successors = parts.successors.iter().map(|&to| call.get(to)).collect::<Result<_>>()?;
    for named in &parts.attributes {
        let name = call.bytes(call.get(named.name)?).to_vec();
        let value = call.get(named.attribute)?;
        state.set_attribute(call, name, value)?;
    }
    let mut holders = Vec::new();
    for &region in &parts.regions {
        let holder = region::holder(call, call.get(region)?)?;
        if holders.contains(&holder) {
            return Err(Error::invalid("a region has been added twice"));
        }
        holders.push(holder);
    }
    state.regions = state.regions.max(holders.len());
    let operation = call.create(state)?;
    for (index, holder) in holders.into_iter().enumerate() {
        let source = call.op(holder)?.region(0)?;
        let target = call.op(operation)?.region(index)?;
        call.move_blocks(source, target, None)?;
        call.erase(holder)?;
    }
    Ok(operation)
}
