//! Values and their uses.

use accir::ir::{Block, Context, Operation, Value, ValueOwner};

use crate::call::call;
use crate::handles::*;
use crate::support::AccirLogicalResult;
use crate::{Error, Result};

fn defining_operation(ir: &Context, value: Value) -> Result<Operation> {
    match ir.owner(value)? {
        ValueOwner::Result(operation) => Ok(operation),
        ValueOwner::Argument(_) => Err(Error::invalid("the value is not a result")),
    }
}

fn defining_block(ir: &Context, value: Value) -> Result<Block> {
    match ir.owner(value)? {
        ValueOwner::Argument(block) => Ok(block),
        ValueOwner::Result(_) => Err(Error::invalid("the value is not an argument")),
    }
}

/// The context that a value is in.
#[unsafe(no_mangle)]
pub extern "C" fn accirValueGetContext(value: AccirValue) -> AccirContext {
    call(value, |call, value| Ok(call.owner(value).map(drop)?))
}

/// A value's type.
#[unsafe(no_mangle)]
pub extern "C" fn accirValueGetType(value: AccirValue) -> AccirType {
    call(value, |call, value| Ok(call.value_type(value)?))
}

/// Whether a value is an operation's result.
#[unsafe(no_mangle)]
pub extern "C" fn accirValueIsAOpResult(value: AccirValue) -> bool {
    call(value, |call, value| Ok(matches!(call.owner(value)?, ValueOwner::Result(_))))
}

/// Whether a value is a block's argument.
#[unsafe(no_mangle)]
pub extern "C" fn accirValueIsABlockArgument(value: AccirValue) -> bool {
    call(value, |call, value| Ok(matches!(call.owner(value)?, ValueOwner::Argument(_))))
}

/// The operation whose result a value is.
#[unsafe(no_mangle)]
pub extern "C" fn accirOpResultGetOwner(value: AccirValue) -> AccirOperation {
    call(value, |call, value| defining_operation(call, value))
}

/// Which result of its operation a value is.
#[unsafe(no_mangle)]
pub extern "C" fn accirOpResultGetResultNumber(value: AccirValue) -> isize {
    call(value, |call, value| defining_operation(call, value).and(Ok(call.position(value)?)))
}

/// The block whose argument a value is.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockArgumentGetOwner(value: AccirValue) -> AccirBlock {
    call(value, |call, value| defining_block(call, value))
}

/// Which argument of its block a value is.
#[unsafe(no_mangle)]
pub extern "C" fn accirBlockArgumentGetArgNumber(value: AccirValue) -> isize {
    call(value, |call, value| defining_block(call, value).and(Ok(call.position(value)?)))
}

/// How many operands name a value.
#[unsafe(no_mangle)]
pub extern "C" fn accirValueGetNumUses(value: AccirValue) -> isize {
    call(value, |call, value| Ok(call.uses(value)?.count()))
}

/// Makes every use of `of` a use of `with`.
#[unsafe(no_mangle)]
pub extern "C" fn accirValueReplaceAllUsesOfWith(
    of: AccirValue,
    with: AccirValue,
) -> AccirLogicalResult {
    call(of, |call, old| {
        let new = call.get(with)?;
        Ok(call.replace_all_uses(old, new)?)
    })
}
