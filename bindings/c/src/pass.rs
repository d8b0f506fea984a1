//! Pass managers.

use std::ffi::c_void;

use accir::pass::PassManager;

use crate::call::{call, enter, guard};
use crate::handles::*;
use crate::print::{AccirStringCallback, print};
use crate::support::{AccirLogicalResult, AccirStringRef};
use crate::{Error, diagnostics};

/// A pass manager with no passes, for any operation. The caller owns it.
#[unsafe(no_mangle)]
pub extern "C" fn accirPassManagerCreate(context: AccirContext) -> AccirPassManager {
    call(context, |call, ()| Ok(call.add_pass_manager(PassManager::new("any"))))
}

/// Frees a pass manager.
#[unsafe(no_mangle)]
pub extern "C" fn accirPassManagerDestroy(manager: AccirPassManager) -> AccirLogicalResult {
    call(manager, |call, id| call.pass_managers.remove(&id).map(drop).ok_or(Error::Destroyed))
}

/// Replaces the passes with a pipeline such as `builtin.module(acc-emulate,strip-debuginfo)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirParsePassPipeline(
    manager: AccirPassManager,
    pipeline: AccirStringRef,
) -> AccirLogicalResult {
    call(manager, |call, id| {
        let manager = call.pass_manager(id)?;
        let mut parsed: PassManager =
            unsafe { pipeline.text() }?.parse().map_err(Error::invalid)?;
        parsed.verifies = manager.verifies;
        *manager = parsed;
        Ok(())
    })
}

/// Prints the pipeline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirPrintPassPipeline(
    manager: AccirPassManager,
    callback: AccirStringCallback,
    user_data: *mut c_void,
) -> AccirLogicalResult {
    unsafe {
        print(manager, callback, user_data, |call, id| Ok(call.pass_manager(id)?.to_string()))
    }
}

/// Sets whether the IR is verified after each pass, as at first it is.
#[unsafe(no_mangle)]
pub extern "C" fn accirPassManagerEnableVerifier(
    manager: AccirPassManager,
    enable: bool,
) -> AccirLogicalResult {
    call(manager, |call, id| call.pass_manager(id).map(|manager| manager.verifies = enable))
}

/// Runs the passes. Each fault goes to the diagnostic handlers.
#[unsafe(no_mangle)]
pub extern "C" fn accirPassManagerRunOnOp(
    manager: AccirPassManager,
    op: AccirOperation,
) -> AccirLogicalResult {
    guard(manager.session(), || {
        let verdict = enter(manager, |call, id| {
            let manager = call.pass_manager(id)?.clone();
            let op = call.get(op)?;
            Ok(manager.run(call, op))
        })?;
        diagnostics::report_faults(manager.session(), verdict)
    })
}
