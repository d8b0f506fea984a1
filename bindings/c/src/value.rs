//! Values and their uses.

use accir::ir::{Block, Context, Operation, Use, Value, ValueOwner};

use crate::call::{at, call};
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

fn used_value(ir: &Context, operand: Use) -> Result<Value> {
    at(ir.op(operand.operation)?.operands(), operand.index as isize).copied()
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

/// A value's first use, or null.
#[unsafe(no_mangle)]
pub extern "C" fn accirValueGetFirstUse(value: AccirValue) -> AccirOpOperand {
    call(value, |call, value| Ok(call.next_use(value, None)?))
}

/// The next use of the same value, or null. A loop may fetch it, and then change this one.
#[unsafe(no_mangle)]
pub extern "C" fn accirOpOperandGetNextUse(operand: AccirOpOperand) -> AccirOpOperand {
    call(operand, |call, at| Ok(call.next_use(used_value(call, at)?, Some(at))?))
}

/// The value that an operand names.
#[unsafe(no_mangle)]
pub extern "C" fn accirOpOperandGetValue(operand: AccirOpOperand) -> AccirValue {
    call(operand, |call, at| used_value(call, at))
}

/// The operation that has an operand.
#[unsafe(no_mangle)]
pub extern "C" fn accirOpOperandGetOwner(operand: AccirOpOperand) -> AccirOperation {
    call(operand, |call, at| used_value(call, at).map(|_| at.operation))
}

/// An operand's position.
#[unsafe(no_mangle)]
pub extern "C" fn accirOpOperandGetOperandNumber(operand: AccirOpOperand) -> isize {
    call(operand, |call, at| used_value(call, at).map(|_| at.index as usize))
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
