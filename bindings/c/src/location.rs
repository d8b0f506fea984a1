//! Locations.

use accir::ir::Location;

use crate::call::call;
use crate::handles::*;
use crate::support::AccirStringRef;

/// No place in any source.
#[unsafe(no_mangle)]
pub extern "C" fn accirLocationUnknownGet(context: AccirContext) -> AccirLocation {
    call(context, |_, ()| Ok(Location::UNKNOWN))
}

/// A place in a file. Lines and columns count from 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirLocationFileLineColGet(
    context: AccirContext,
    filename: AccirStringRef,
    line: u32,
    column: u32,
) -> AccirLocation {
    call(context, |call, ()| {
        Ok(Location { file: call.text(unsafe { filename.bytes() }?), line, column })
    })
}

/// The context that a location is in.
#[unsafe(no_mangle)]
pub extern "C" fn accirLocationGetContext(location: AccirLocation) -> AccirContext {
    call(location, |_, _| Ok(()))
}

/// The name of a location's file, which is empty if the place is unknown.
#[unsafe(no_mangle)]
pub extern "C" fn accirLocationFileLineColRangeGetFilename(
    location: AccirLocation,
) -> AccirIdentifier {
    call(location, |_, location| Ok(location.file))
}

/// A location's line, or 0 if the place is unknown.
#[unsafe(no_mangle)]
pub extern "C" fn accirLocationFileLineColRangeGetStartLine(location: AccirLocation) -> isize {
    call(location, |_, location| Ok(location.line as usize))
}

/// A location's column, or 0 if the place is unknown.
#[unsafe(no_mangle)]
pub extern "C" fn accirLocationFileLineColRangeGetStartColumn(location: AccirLocation) -> isize {
    call(location, |_, location| Ok(location.column as usize))
}
