//! Modules.

use accir::dialect::builtin;
use accir::{Findings, ir};
use accir_c::{AccirModule, Error, Handle};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::block::Block;
use crate::context::Context;
use crate::error::diagnostics;
use crate::held::InCapsule;
use crate::location::Location;
use crate::operation::Operation;

/// Owns a `builtin.module`.
#[pyclass(frozen, weakref, module = "accir.ir")]
pub struct Module {
    #[pyo3(get)]
    operation: Py<Operation>,
    warnings: Findings,
}

impl Module {
    pub fn object<'py>(
        context: &Bound<'py, Context>,
        module: ir::Operation,
        warnings: Findings,
    ) -> PyResult<Bound<'py, Self>> {
        context.get().modules.get(context.py(), module, || {
            let operation = Operation::owned(context, module)?.unbind();
            Bound::new(context.py(), Self { operation, warnings })
        })
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        let held = &self.operation.get().held;
        held.context.get().modules.forget(held.handle.core());
    }
}

#[pymethods]
impl Module {
    /// A module with an empty body.
    #[staticmethod]
    #[pyo3(signature = (loc=None))]
    fn create<'py>(
        py: Python<'py>,
        loc: Option<Bound<'py, Location>>,
    ) -> PyResult<Bound<'py, Self>> {
        let (context, location) = Location::resolve(py, loc, None)?;
        let module = context.get().with(|state| Ok(state.create_module(location)?))?;
        Self::object(&context, module, Findings::default())
    }

    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.operation.get().held.context
    }

    #[getter]
    fn body(&self, py: Python<'_>) -> PyResult<Block> {
        let held = &self.operation.get().held;
        let body = held
            .with(|state, op| Ok(state.op(op)?.entry_block(0).ok_or(ir::Error::StaleBlock)?))?;
        Block::object(held.context(py), body)
    }

    /// The warnings for the source text that the module was lowered from.
    #[getter]
    fn diagnostics(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        diagnostics(py, &self.warnings)
    }

    /// Writes the module's text to standard error.
    fn dump(&self, py: Python<'_>) -> PyResult<()> {
        self.operation.get().dump(py)
    }

    fn __str__(&self) -> PyResult<String> {
        self.operation.get().__str__()
    }

    #[getter(_CAPIPtr)]
    fn capsule<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let module = self.operation.get().read(|op| op.handle())?;
        AccirModule::new(self.context().get().session.id(), module).to_capsule(py)
    }

    /// The module in a capsule. If C code has created it, Python now owns it.
    #[staticmethod]
    #[pyo3(name = "_CAPICreate")]
    fn from_capsule<'py>(capsule: &Bound<'py, PyCapsule>) -> PyResult<Bound<'py, Self>> {
        let (context, module) = AccirModule::from_capsule(capsule)?;
        context.get().with(|state| match builtin::Module::is(state.op(module)?) {
            true => Ok(()),
            false => Err(Error::invalid("the operation is not a module")),
        })?;
        Self::object(&context, module, Findings::default())
    }
}
