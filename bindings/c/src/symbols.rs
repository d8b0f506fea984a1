//! Symbol tables.

use accir::ir::{self, AttributeKind, Traits};

use crate::call::call;
use crate::handles::*;
use crate::support::{AccirLogicalResult, AccirStringRef};

/// The table of an operation such as a module, or null if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn accirSymbolTableCreate(op: AccirOperation) -> AccirSymbolTable {
    call(op, |call, op| {
        let is_table = call.op(op)?.definition().has(Traits::SYMBOL_TABLE);
        Ok(is_table.then_some(op).ok_or(ir::Error::NotASymbolTable)?)
    })
}

/// Does nothing, since a table holds no memory.
#[unsafe(no_mangle)]
pub extern "C" fn accirSymbolTableDestroy(table: AccirSymbolTable) -> AccirLogicalResult {
    call(table, |_, _| Ok(()))
}

/// The operation in `table` that defines a symbol, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirSymbolTableLookup(
    table: AccirSymbolTable,
    name: AccirStringRef,
) -> AccirOperation {
    call(table, |call, table| Ok(call.find_symbol(table, unsafe { name.bytes() }?)?))
}

/// Moves an operation to the end of `table`, renamed if its name is taken. Gives its name.
#[unsafe(no_mangle)]
pub extern "C" fn accirSymbolTableInsert(
    table: AccirSymbolTable,
    op: AccirOperation,
) -> AccirAttribute {
    call(table, |call, table| {
        let op = call.get(op)?;
        let name = call.insert_symbol(table, op)?;
        Ok(call.intern_attribute(AttributeKind::String(name.0)))
    })
}

/// Frees one of a table's operations.
#[unsafe(no_mangle)]
pub extern "C" fn accirSymbolTableErase(
    table: AccirSymbolTable,
    op: AccirOperation,
) -> AccirLogicalResult {
    call(table, |call, table| {
        let op = call.get(op)?;
        call.erase_symbol(table, op)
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
