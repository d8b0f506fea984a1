//! Symbols. A table follows every edit, so its operation stands for it and needs no handle.

use accir::ir::AttributeKind;

use crate::call::call;
use crate::handles::*;
use crate::support::{AccirLogicalResult, AccirStringRef};

/// The operation in `table`, such as a module, that defines a symbol, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirSymbolTableLookup(
    table: AccirOperation,
    name: AccirStringRef,
) -> AccirOperation {
    call(table, |call, table| Ok(call.find_symbol(table, unsafe { name.bytes() }?)?))
}

/// Moves an operation to the end of `table`, renamed if its name is taken. Gives its name.
#[unsafe(no_mangle)]
pub extern "C" fn accirSymbolTableInsert(
    table: AccirOperation,
    op: AccirOperation,
) -> AccirAttribute {
    call(table, |call, table| {
        let op = call.get(op)?;
        let name = call.insert_symbol(table, op)?;
        Ok(call.intern_attribute(AttributeKind::String(name.0)))
    })
}

/// Makes the references to one symbol, in and inside `from`, name another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirSymbolTableReplaceAllSymbolUses(
    old_symbol: AccirStringRef,
    new_symbol: AccirStringRef,
    from: AccirOperation,
) -> AccirLogicalResult {
    call(from, |call, from| {
        let (old, new) =
            unsafe { (call.symbol(old_symbol.bytes()?), call.symbol(new_symbol.bytes()?)) };
        Ok(call.replace_symbol_uses(from, old, new)?)
    })
}
