//! Locations.

use accir::ir;
use accir_c::{AccirLocation, Handle};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyTuple};

use crate::context::Context;
use crate::frames::{self, Current};
use crate::held::{Held, InCapsule};

/// A file, a line and a column, or no place at all. In a `with` block, new operations get it.
#[pyclass(frozen, eq, hash, module = "accir.ir")]
#[derive(PartialEq, Hash)]
pub struct Location(pub Held<AccirLocation>);

impl Location {
    /// The location that an argument gives, or this thread's, or else the unknown one of `context`
    /// or of this thread's context.
    pub fn resolve<'py>(
        py: Python<'py>,
        given: Option<Bound<'py, Self>>,
        context: Option<Bound<'py, Context>>,
    ) -> PyResult<(Bound<'py, Context>, ir::Location)> {
        Ok(match given.or_else(|| frames::innermost(py)).as_ref().map(Bound::get) {
            Some(Self(held)) => (held.context(py).clone(), held.handle.core()),
            None => (Context::resolve(py, context)?, ir::Location::UNKNOWN),
        })
    }
}

#[pymethods]
impl Location {
    #[staticmethod]
    #[pyo3(signature = (context=None))]
    fn unknown<'py>(py: Python<'py>, context: Option<Bound<'py, Context>>) -> PyResult<Self> {
        Ok(Self(Held::new(&Context::resolve(py, context)?, ir::Location::UNKNOWN)))
    }

    #[staticmethod]
    #[pyo3(signature = (filename, line, col, context=None))]
    fn file<'py>(
        py: Python<'py>,
        filename: &str,
        line: u32,
        col: u32,
        context: Option<Bound<'py, Context>>,
    ) -> PyResult<Self> {
        let context = Context::resolve(py, context)?;
        let file = context.get().with(|state| Ok(state.text(filename)))?;
        Ok(Self(Held::new(&context, ir::Location { file, line, column: col })))
    }

    #[classattr]
    fn current() -> Current {
        Current(|py| Ok(frames::innermost::<Self>(py).map(Bound::into_any)))
    }

    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.0.context
    }

    #[getter]
    fn filename(&self) -> PyResult<String> {
        self.0.with(|state, at| Ok(String::from_utf8_lossy(state.bytes(at.file)).into()))
    }

    #[getter]
    fn start_line(&self) -> u32 {
        self.0.handle.core().line
    }

    #[getter]
    fn start_col(&self) -> u32 {
        self.0.handle.core().column
    }

    fn __repr__(&self) -> PyResult<String> {
        self.0.with(|state, location| Ok(state.location_spelling(location)))
    }

    fn __enter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        frames::push(slf.get().0.context(slf.py()), slf.as_any());
        slf
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(slf: &Bound<'_, Self>, _exception: &Bound<'_, PyTuple>) -> PyResult<()> {
        frames::pop(slf.as_any())
    }

    #[getter(_CAPIPtr)]
    fn capsule<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        self.0.handle.to_capsule(py)
    }

    #[staticmethod]
    #[pyo3(name = "_CAPICreate")]
    fn from_capsule(capsule: &Bound<'_, PyCapsule>) -> PyResult<Self> {
        AccirLocation::from_capsule(capsule).map(|(context, core)| Self(Held::new(&context, core)))
    }
}
