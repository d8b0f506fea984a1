//! Handing diagnostics to the handlers of a context.

use std::ffi::c_void;
use std::sync::Arc;

use accir::Findings;
use accir::ir::{Fault, Location};
use accir::source::Severity;

use crate::call::{call, enter, guard};
use crate::handles::*;
use crate::print::AccirStringCallback;
use crate::support::{AccirLogicalResult, AccirStringRef};
use crate::{Error, Id, Result};

/// Whether a diagnostic makes its call fail.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum AccirDiagnosticSeverity {
    AccirDiagnosticError,
    AccirDiagnosticWarning,
}

/// A fault in source text or in IR. Its strings last only while the handler runs.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AccirDiagnostic {
    pub severity: AccirDiagnosticSeverity,
    pub location: AccirLocation,
    /// What `accir explain` takes, such as `A0101`. A fault in IR has none.
    pub code: AccirStringRef,
    /// What is wrong, in a sentence.
    pub message: AccirStringRef,
    /// The message with its source lines, notes and advice, as the command shows it.
    pub rendered: AccirStringRef,
}

/// Takes a diagnostic. If it gives a failure, the handler that was attached before it is asked.
pub type AccirDiagnosticHandler = Option<
    unsafe extern "C" fn(diagnostic: AccirDiagnostic, user_data: *mut c_void) -> AccirLogicalResult,
>;

/// Frees a handler's user data.
pub type AccirUserDataDeleter = Option<unsafe extern "C" fn(user_data: *mut c_void)>;

/// Tells the handlers of a context apart. It is never 0.
pub type AccirDiagnosticHandlerID = u64;

pub struct Handler {
    id: Id,
    handle: unsafe extern "C" fn(AccirDiagnostic, *mut c_void) -> AccirLogicalResult,
    user_data: *mut c_void,
    delete: AccirUserDataDeleter,
}

// SAFETY: the user data is only handed back, on the threads on which its owner uses the context.
unsafe impl Send for Handler {}
unsafe impl Sync for Handler {}

impl Drop for Handler {
    fn drop(&mut self) {
        self.delete.into_iter().for_each(|delete| unsafe { delete(self.user_data) });
    }
}

fn handlers(session: Id) -> Result<Vec<Arc<Handler>>> {
    enter(AccirContext::new(session, ()), |call, ()| Ok(call.handlers.clone()))
}

fn deliver(handlers: &[Arc<Handler>], diagnostic: AccirDiagnostic) {
    let mut latest_first = handlers.iter().rev();
    latest_first
        .any(|handler| unsafe { (handler.handle)(diagnostic, handler.user_data) }.value != 0);
}

/// Hands on the faults of a verdict on IR. The first is the call's error.
pub fn report_faults(session: Id, verdict: std::result::Result<(), Vec<Fault>>) -> Result<()> {
    let faults = verdict.err().unwrap_or_default();
    let handlers = handlers(session)?;
    for Fault { location, message, .. } in &faults {
        let diagnostic = AccirDiagnostic {
            severity: AccirDiagnosticSeverity::AccirDiagnosticError,
            location: Handle::new(session, *location),
            code: AccirStringRef::default(),
            message: message.into(),
            rendered: message.into(),
        };
        deliver(&handlers, diagnostic);
    }
    faults.first().map_or(Ok(()), |first| Err(Error::invalid(first)))
}

/// Hands on what was found in source text. Its first error is the call's.
pub fn report<T>(session: Id, outcome: std::result::Result<(T, Findings), Findings>) -> Result<T> {
    let findings = outcome.as_ref().map_or_else(|it| it, |it| &it.1);
    let handlers = handlers(session)?;
    let wanted = findings.messages().zip(findings.rendered(false));
    for (message, rendered) in wanted.take_while(|_| !handlers.is_empty()) {
        let location = enter(AccirContext::new(session, ()), |call, ()| {
            Ok(message.location.as_ref().map_or(Location::UNKNOWN, |at| Location {
                file: call.text(&at.file),
                line: at.start.line as u32,
                column: at.start.column as u32,
            }))
        })?;
        let diagnostic = AccirDiagnostic {
            severity: match message.severity {
                Severity::Error => AccirDiagnosticSeverity::AccirDiagnosticError,
                Severity::Warning => AccirDiagnosticSeverity::AccirDiagnosticWarning,
            },
            location: Handle::new(session, location),
            code: message.code.id.into(),
            message: (&message.text).into(),
            rendered: (&rendered).into(),
        };
        deliver(&handlers, diagnostic);
    }
    outcome.map(|(value, _)| value).map_err(Error::invalid)
}

/// Sends a context's diagnostics to `handler`. With no handler, nothing is printed.
/// `deleteUserData`, unless it is null, is called when the handler is detached or the context goes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirContextAttachDiagnosticHandler(
    context: AccirContext,
    handler: AccirDiagnosticHandler,
    user_data: *mut c_void,
    delete_user_data: AccirUserDataDeleter,
) -> AccirDiagnosticHandlerID {
    call(context, |call, ()| {
        let id = Id::fresh();
        let handle = handler.ok_or(Error::Null)?;
        call.handlers.push(Arc::new(Handler { id, handle, user_data, delete: delete_user_data }));
        Ok(id.0)
    })
}

/// Stops sending diagnostics to a handler.
#[unsafe(no_mangle)]
pub extern "C" fn accirContextDetachDiagnosticHandler(
    context: AccirContext,
    id: AccirDiagnosticHandlerID,
) -> AccirLogicalResult {
    guard(context.session(), || {
        let detached = enter(context, |call, ()| {
            let position = call.handlers.iter().position(|handler| handler.id.0 == id);
            Ok(call.handlers.remove(position.ok_or(Error::Destroyed)?))
        });
        // Only now may the user's deleter run, since it may call back in.
        detached.map(drop)
    })
}

/// A diagnostic's `location`.
#[unsafe(no_mangle)]
pub extern "C" fn accirDiagnosticGetLocation(diagnostic: AccirDiagnostic) -> AccirLocation {
    diagnostic.location
}

/// A diagnostic's `severity`.
#[unsafe(no_mangle)]
pub extern "C" fn accirDiagnosticGetSeverity(
    diagnostic: AccirDiagnostic,
) -> AccirDiagnosticSeverity {
    diagnostic.severity
}

/// Prints a diagnostic's `message`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirDiagnosticPrint(
    diagnostic: AccirDiagnostic,
    callback: AccirStringCallback,
    user_data: *mut c_void,
) -> AccirLogicalResult {
    guard(Id(0), || {
        let callback = callback.ok_or(Error::Null)?;
        unsafe { callback(diagnostic.message, user_data) };
        Ok(())
    })
}
