//! Contexts, modules and identifiers.

use accir::dialect::{self, builtin};

use crate::call::{call, guard};
use crate::handles::*;
use crate::support::{AccirLogicalResult, AccirStringRef};
use crate::{Error, Session};

/// A new context, which the caller owns.
#[unsafe(no_mangle)]
pub extern "C" fn accirContextCreate() -> AccirContext {
    guard(Session::create(), || Ok(()))
}

/// Frees a context and all that is in it.
#[unsafe(no_mangle)]
pub extern "C" fn accirContextDestroy(context: AccirContext) -> AccirLogicalResult {
    guard(context.session(), || match Session::find(context.session())?.release() {
        true => Ok(()),
        false => Err(Error::invalid("the context belongs to a Python object")),
    })
}

/// Sets whether operations that accir does not declare can be created. At first they can.
#[unsafe(no_mangle)]
pub extern "C" fn accirContextSetAllowUnregisteredDialects(
    context: AccirContext,
    allow: bool,
) -> AccirLogicalResult {
    call(context, |call, ()| {
        call.refuses_unregistered = !allow;
        Ok(())
    })
}

/// Whether operations that accir does not declare can be created.
#[unsafe(no_mangle)]
pub extern "C" fn accirContextGetAllowUnregisteredDialects(context: AccirContext) -> bool {
    call(context, |call, ()| Ok(!call.refuses_unregistered))
}

/// Whether accir declares an operation of this name, and so verifies it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirContextIsRegisteredOperation(
    context: AccirContext,
    name: AccirStringRef,
) -> bool {
    call(context, |_, ()| Ok(dialect::lookup(unsafe { name.text() }?).is_some()))
}

/// A module with an empty body, which the caller owns.
#[unsafe(no_mangle)]
pub extern "C" fn accirModuleCreateEmpty(location: AccirLocation) -> AccirModule {
    call(location, |call, location| Ok(call.create_module(location)?))
}

/// Frees a module and all that is in it.
#[unsafe(no_mangle)]
pub extern "C" fn accirModuleDestroy(module: AccirModule) -> AccirLogicalResult {
    call(module, |call, module| Ok(call.erase(module)?))
}

/// The context that a module is in.
#[unsafe(no_mangle)]
pub extern "C" fn accirModuleGetContext(module: AccirModule) -> AccirContext {
    call(module, |call, module| Ok(call.op(module).map(drop)?))
}

/// A module's one block.
#[unsafe(no_mangle)]
pub extern "C" fn accirModuleGetBody(module: AccirModule) -> AccirBlock {
    call(module, |call, module| Ok(call.op(module)?.entry_block(0)))
}

/// A module as an operation.
#[unsafe(no_mangle)]
pub extern "C" fn accirModuleGetOperation(module: AccirModule) -> AccirOperation {
    call(module, |call, module| Ok(call.op(module)?.handle()))
}

/// An operation as a module, or null if it is none.
#[unsafe(no_mangle)]
pub extern "C" fn accirModuleFromOperation(op: AccirOperation) -> AccirModule {
    call(op, |call, op| Ok(builtin::Module::is(call.op(op)?).then_some(op)))
}

/// The identifier for a string, which is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirIdentifierGet(
    context: AccirContext,
    text: AccirStringRef,
) -> AccirIdentifier {
    call(context, |call, ()| Ok(call.text(unsafe { text.bytes() }?)))
}

/// An identifier's string.
#[unsafe(no_mangle)]
pub extern "C" fn accirIdentifierStr(identifier: AccirIdentifier) -> AccirStringRef {
    call(identifier, |call, text| Ok(AccirStringRef::from(call.bytes(text))))
}

/// The context that an identifier is in.
#[unsafe(no_mangle)]
pub extern "C" fn accirIdentifierGetContext(identifier: AccirIdentifier) -> AccirContext {
    call(identifier, |_, _| Ok(()))
}
