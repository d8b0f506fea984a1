//! Symbol tables.

use accir::ir::{self, AttributeKind, Op, Symbol, Traits, Visibility};
use accir_c::Error;
use pyo3::exceptions::{PyKeyError, PyTypeError};
use pyo3::prelude::*;

use crate::attributes::Attribute;
use crate::error::raise;
use crate::operation::Operation;

/// The symbols of an operation such as a module. It follows every edit.
#[pyclass(frozen, mapping, module = "accir.ir")]
pub struct SymbolTable(Py<Operation>);

impl SymbolTable {
    fn find(&self, name: &str) -> PyResult<Option<ir::Operation>> {
        self.0.get().held.with(|state, table| Ok(state.find_symbol(table, name)?))
    }
}

/// Reads an operation that must define a symbol.
fn read<T>(symbol: &Operation, read: fn(Op<'_>, Symbol) -> T) -> PyResult<T> {
    let found = symbol.read(|op| op.symbol().map(|name| read(op, name)))?;
    found.ok_or_else(|| raise(ir::Error::NotASymbol.into()))
}

#[pymethods]
impl SymbolTable {
    #[new]
    fn new(operation: Py<Operation>) -> PyResult<Self> {
        match operation.get().read(|op| op.definition().has(Traits::SYMBOL_TABLE))? {
            true => Ok(Self(operation)),
            false => Err(PyTypeError::new_err(ir::Error::NotASymbolTable.to_string())),
        }
    }

    fn __contains__(&self, name: &str) -> PyResult<bool> {
        Ok(self.find(name)?.is_some())
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, Operation>> {
        let found = self.find(name)?.ok_or_else(|| PyKeyError::new_err(name.to_owned()))?;
        Operation::object(self.0.get().held.context(py), found)
    }

    fn __delitem__(&self, py: Python<'_>, name: &str) -> PyResult<()> {
        self.__getitem__(py, name)?.get().erase()
    }

    /// Moves an operation to the end of the table, renamed if its name is taken. Gives its name.
    fn insert<'py>(
        &self,
        py: Python<'py>,
        operation: &Operation,
    ) -> PyResult<Bound<'py, Attribute>> {
        let table = self.0.get().held.core_in(&operation.held.context)?;
        operation.held.with(|state, op| Ok(state.insert_symbol(table, op)?))?;
        Self::get_symbol_name(py, operation)
    }

    /// Erases one of the table's operations.
    fn erase(&self, operation: &Operation) -> PyResult<()> {
        let table = self.0.get().held.core_in(&operation.held.context)?;
        operation.held.with(|state, op| state.erase_symbol(table, op))
    }

    #[staticmethod]
    fn get_symbol_name<'py>(
        py: Python<'py>,
        symbol: &Operation,
    ) -> PyResult<Bound<'py, Attribute>> {
        let name = read(symbol, |_, name| name)?;
        Attribute::make(symbol.held.context(py), |_| AttributeKind::String(name.0))
    }

    /// Renames a symbol, and leaves its uses alone.
    #[staticmethod]
    fn set_symbol_name(symbol: &Operation, name: &str) -> PyResult<()> {
        symbol.held.with(|state, op| {
            let name = state.symbol(name);
            Ok(state.set_symbol_name(op, name)?)
        })
    }

    #[staticmethod]
    fn get_visibility<'py>(py: Python<'py>, symbol: &Operation) -> PyResult<Bound<'py, Attribute>> {
        let keyword = read(symbol, |op, _| op.visibility().keyword())?;
        Attribute::make(symbol.held.context(py), |ir| AttributeKind::String(ir.text(keyword)))
    }

    #[staticmethod]
    fn set_visibility(symbol: &Operation, visibility: &str) -> PyResult<()> {
        let unknown = || Error::invalid("the visibilities are public, private and nested");
        symbol.held.with(|state, op| {
            let visibility = Visibility::from_keyword(visibility.as_bytes()).ok_or_else(unknown)?;
            Ok(state.set_visibility(op, visibility)?)
        })
    }

    /// Makes the references to one symbol, in and inside `from_op`, name another.
    #[staticmethod]
    fn replace_all_symbol_uses(
        old_symbol: &str,
        new_symbol: &str,
        from_op: &Operation,
    ) -> PyResult<()> {
        from_op.held.with(|state, root| {
            let (old, new) = (state.symbol(old_symbol), state.symbol(new_symbol));
            Ok(state.replace_symbol_uses(root, old, new)?)
        })
    }

    /// Calls `callback` with each table in and under `from_op`, inner ones first, and with whether
    /// all uses of its symbols can be seen.
    #[staticmethod]
    fn walk_symbol_tables(
        from_op: &Operation,
        all_sym_uses_visible: bool,
        callback: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let held = &from_op.held;
        let py = callback.py();
        let tables =
            held.with(|state, root| Ok(state.symbol_tables(root, all_sym_uses_visible)?))?;
        tables.into_iter().try_for_each(|(table, is_visible)| {
            callback.call1((Operation::object(held.context(py), table)?, is_visible)).map(drop)
        })
    }
}
