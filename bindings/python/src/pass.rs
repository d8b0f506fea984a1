//! Pass managers.

use accir::pass;
use accir_c::{AccirPassManager, Error, Handle, Id};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::context::Context;
use crate::error::{IrFault, raise, raise_faults};
use crate::held::{Held, InCapsule};
use crate::operation::Operation;

type Given<'py> = Option<Bound<'py, Context>>;

/// A list of passes for one kind of operation: `acc-emulate` and `strip-debuginfo`.
#[pyclass(frozen, weakref, module = "accir.ir")]
pub struct PassManager(Held<AccirPassManager>);

impl PassManager {
    fn object<'py>(context: &Bound<'py, Context>, id: Id) -> PyResult<Bound<'py, Self>> {
        let make = || Bound::new(context.py(), Self(Held::new(context, id)));
        context.get().pass_managers.get(context.py(), id, make)
    }

    fn keep<'py>(
        py: Python<'py>,
        manager: pass::PassManager,
        context: Given<'py>,
    ) -> PyResult<Bound<'py, Self>> {
        let context = Context::resolve(py, context)?;
        Self::object(&context, context.get().with(|state| Ok(state.add_pass_manager(manager)))?)
    }
}

impl Drop for PassManager {
    fn drop(&mut self) {
        if self.0.context.get().pass_managers.forget(self.0.handle.core()) {
            _ = self.0.with(|state, id| Ok(state.pass_managers.remove(&id)));
        }
    }
}

#[pymethods]
impl PassManager {
    #[new]
    #[pyo3(signature = (anchor_op="any", context=None))]
    fn new<'py>(
        py: Python<'py>,
        anchor_op: &str,
        context: Given<'py>,
    ) -> PyResult<Bound<'py, Self>> {
        Self::keep(py, pass::PassManager::new(anchor_op), context)
    }

    /// The pass manager for a pipeline such as `builtin.module(acc-emulate,strip-debuginfo)`.
    #[staticmethod]
    #[pyo3(signature = (pipeline, context=None))]
    fn parse<'py>(
        py: Python<'py>,
        pipeline: &str,
        context: Given<'py>,
    ) -> PyResult<Bound<'py, Self>> {
        Self::keep(py, pipeline.parse().map_err(|why| raise(Error::invalid(why)))?, context)
    }

    /// Adds the passes that are named, between commas.
    fn add(&self, pipeline: &str) -> PyResult<()> {
        self.0.with(|state, id| {
            state.pass_manager(id)?.add_pipeline(pipeline).map_err(Error::invalid)
        })
    }

    /// Sets whether the IR is verified after each pass, as at first it is.
    fn enable_verifier(&self, enable: bool) -> PyResult<()> {
        self.0.with(|state, id| state.pass_manager(id).map(|manager| manager.verifies = enable))
    }

    /// Runs the passes, while other threads go on. Raises `MLIRError` if one fails.
    fn run(&self, py: Python<'_>, operation: &Operation) -> PyResult<()> {
        let op = operation.held.core_in(&self.0.context)?;
        let faults = py.detach(|| {
            self.0.with(|state, id| {
                state.op(op)?;
                let verdict = state.pass_manager(id)?.clone().run(state, op);
                Ok(IrFault::all(state, verdict))
            })
        });
        raise_faults(py, faults?)
    }

    fn __str__(&self) -> PyResult<String> {
        self.0.with(|state, id| Ok(state.pass_manager(id)?.to_string()))
    }

    #[getter(_CAPIPtr)]
    fn capsule<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        self.0.handle.to_capsule(py)
    }

    /// The pass manager in a capsule. If C code has created it, Python now owns it.
    #[staticmethod]
    #[pyo3(name = "_CAPICreate")]
    fn from_capsule<'py>(capsule: &Bound<'py, PyCapsule>) -> PyResult<Bound<'py, Self>> {
        let (context, id) = AccirPassManager::from_capsule(capsule)?;
        context.get().with(|state| state.pass_manager(id).map(drop))?;
        Self::object(&context, id)
    }
}
