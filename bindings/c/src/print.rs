//! Printing.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};

use accir::ir::PrintOptions;

use crate::call::{Call, enter, guard};
use crate::handles::*;
use crate::support::{AccirLogicalResult, AccirStringRef};
use crate::{Error, Id, Result};

/// Takes a piece of text, which lasts only for the call.
pub type AccirStringCallback =
    Option<unsafe extern "C" fn(text: AccirStringRef, user_data: *mut c_void)>;

/// How to print operations. The caller owns it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AccirOpPrintingFlags {
    id: u64,
}

#[derive(Clone, Copy, Default)]
struct Flags {
    options: PrintOptions,
    assumes_verified: bool,
}

fn all_flags() -> MutexGuard<'static, BTreeMap<u64, Flags>> {
    static FLAGS: Mutex<BTreeMap<u64, Flags>> = Mutex::new(BTreeMap::new());
    FLAGS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn change(flags: AccirOpPrintingFlags, change: impl FnOnce(&mut Flags)) -> AccirLogicalResult {
    guard(Id(0), || all_flags().get_mut(&flags.id).map(change).ok_or(Error::Destroyed))
}

/// Hands `callback` the text that `spell` gives, once the session is free again.
pub unsafe fn print<H: Handle>(
    handle: H,
    callback: AccirStringCallback,
    user_data: *mut c_void,
    spell: impl FnOnce(&mut Call<'_>, H::Core) -> Result<String>,
) -> AccirLogicalResult {
    guard(handle.session(), || {
        let callback = callback.ok_or(Error::Null)?;
        let text = enter(handle, spell)?;
        unsafe { callback(text.as_str().into(), user_data) };
        Ok(())
    })
}

unsafe extern "C" fn dump(text: AccirStringRef, _: *mut c_void) {
    let text = unsafe { text.text() }.unwrap_or_default();
    _ = writeln!(std::io::stderr(), "{}", text.trim_end());
}

/// The flags for the short form, with no locations.
#[unsafe(no_mangle)]
pub extern "C" fn accirOpPrintingFlagsCreate() -> AccirOpPrintingFlags {
    let Id(id) = Id::fresh();
    all_flags().insert(id, Flags::default());
    AccirOpPrintingFlags { id }
}

/// Frees flags.
#[unsafe(no_mangle)]
pub extern "C" fn accirOpPrintingFlagsDestroy(flags: AccirOpPrintingFlags) -> AccirLogicalResult {
    guard(Id(0), || all_flags().remove(&flags.id).map(drop).ok_or(Error::Destroyed))
}

/// Sets whether each operation's location is printed. `prettyForm` changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn accirOpPrintingFlagsEnableDebugInfo(
    flags: AccirOpPrintingFlags,
    enable: bool,
    #[allow(unused_variables)] pretty_form: bool,
) -> AccirLogicalResult {
    change(flags, |flags| flags.options.locations = enable)
}

/// Asks for the generic form, which any MLIR tool reads.
#[unsafe(no_mangle)]
pub extern "C" fn accirOpPrintingFlagsPrintGenericOpForm(
    flags: AccirOpPrintingFlags,
) -> AccirLogicalResult {
    change(flags, |flags| flags.options.generic = true)
}

/// Saves verifying the operation before it is printed.
#[unsafe(no_mangle)]
pub extern "C" fn accirOpPrintingFlagsAssumeVerified(
    flags: AccirOpPrintingFlags,
) -> AccirLogicalResult {
    change(flags, |flags| flags.assumes_verified = true)
}

/// Prints an operation and all inside it. One that is not valid is printed in the generic form.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationPrint(
    op: AccirOperation,
    callback: AccirStringCallback,
    user_data: *mut c_void,
) -> AccirLogicalResult {
    unsafe { print(op, callback, user_data, |call, op| Ok(call.display(op, Default::default())?)) }
}

/// Prints an operation as the flags say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirOperationPrintWithFlags(
    op: AccirOperation,
    flags: AccirOpPrintingFlags,
    callback: AccirStringCallback,
    user_data: *mut c_void,
) -> AccirLogicalResult {
    let spell = |call: &mut Call<'_>, op| {
        let Flags { options, assumes_verified } =
            *all_flags().get(&flags.id).ok_or(Error::Destroyed)?;
        Ok(if assumes_verified { call.excerpt(op, options) } else { call.display(op, options) }?)
    };
    unsafe { print(op, callback, user_data, spell) }
}

/// Prints a block's label and operations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirBlockPrint(
    block: AccirBlock,
    callback: AccirStringCallback,
    user_data: *mut c_void,
) -> AccirLogicalResult {
    unsafe { print(block, callback, user_data, |call, block| Ok(call.display_block(block)?)) }
}

/// Prints the operation that defines a value, or which argument it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirValuePrint(
    value: AccirValue,
    callback: AccirStringCallback,
    user_data: *mut c_void,
) -> AccirLogicalResult {
    unsafe { print(value, callback, user_data, |call, value| Ok(call.display_value(value)?)) }
}

/// Prints a type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirTypePrint(
    ty: AccirType,
    callback: AccirStringCallback,
    user_data: *mut c_void,
) -> AccirLogicalResult {
    unsafe { print(ty, callback, user_data, |call, ty| Ok(call.type_spelling(ty).into())) }
}

/// Prints an attribute.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirAttributePrint(
    attribute: AccirAttribute,
    callback: AccirStringCallback,
    user_data: *mut c_void,
) -> AccirLogicalResult {
    unsafe {
        print(attribute, callback, user_data, |call, it| Ok(call.attribute_spelling(it).into()))
    }
}

/// Prints a location.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirLocationPrint(
    location: AccirLocation,
    callback: AccirStringCallback,
    user_data: *mut c_void,
) -> AccirLogicalResult {
    unsafe { print(location, callback, user_data, |call, it| Ok(call.location_spelling(it))) }
}

/// Prints an operation to standard error.
#[unsafe(no_mangle)]
pub extern "C" fn accirOperationDump(op: AccirOperation) -> AccirLogicalResult {
    unsafe { accirOperationPrint(op, Some(dump), std::ptr::null_mut()) }
}

/// Prints a value to standard error.
#[unsafe(no_mangle)]
pub extern "C" fn accirValueDump(value: AccirValue) -> AccirLogicalResult {
    unsafe { accirValuePrint(value, Some(dump), std::ptr::null_mut()) }
}

/// Prints a type to standard error.
#[unsafe(no_mangle)]
pub extern "C" fn accirTypeDump(ty: AccirType) -> AccirLogicalResult {
    unsafe { accirTypePrint(ty, Some(dump), std::ptr::null_mut()) }
}

/// Prints an attribute to standard error.
#[unsafe(no_mangle)]
pub extern "C" fn accirAttributeDump(attribute: AccirAttribute) -> AccirLogicalResult {
    unsafe { accirAttributePrint(attribute, Some(dump), std::ptr::null_mut()) }
}
