//! Insertion points.

use accir::ir;
use accir_c::Error;
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::block::Block;
use crate::context::Context;
use crate::frames::{self, Current};
use crate::operation::Operation;

/// The end of a block, or the place just before an operation. In a `with` block, new operations go
/// there.
#[pyclass(frozen, module = "accir.ir")]
pub struct InsertionPoint(Place);

#[derive(FromPyObject)]
enum Place {
    End(Py<Block>),
    Before(Py<Operation>),
}

/// An `ip` argument.
#[derive(FromPyObject)]
pub enum Placement<'py> {
    At(Bound<'py, InsertionPoint>),
    Wanted(bool),
}

impl<'py> Placement<'py> {
    pub fn resolve(
        py: Python<'py>,
        given: Option<Self>,
    ) -> PyResult<Option<Bound<'py, InsertionPoint>>> {
        match given {
            None => Ok(frames::innermost(py)),
            Some(Self::At(point)) => Ok(Some(point)),
            Some(Self::Wanted(false)) => Ok(None),
            Some(Self::Wanted(true)) => Err(PyTypeError::new_err("`ip` cannot be `True`")),
        }
    }

    pub fn place(
        point: Option<Bound<'py, InsertionPoint>>,
        op: Bound<'py, Operation>,
    ) -> PyResult<Bound<'py, Operation>> {
        point.map_or(Ok(()), |point| point.get().insert(op.get())).map(|()| op)
    }
}

impl InsertionPoint {
    pub fn context<'py>(slf: &Bound<'py, Self>) -> Bound<'py, Context> {
        match &slf.get().0 {
            Place::End(block) => block.get().held.context(slf.py()).clone(),
            Place::Before(op) => op.get().held.context(slf.py()).clone(),
        }
    }

    /// Before `next`, or if there is none, at the end of `block`.
    fn before(block: Bound<'_, Block>, next: Option<ir::Operation>) -> PyResult<Self> {
        let next = Operation::optional(block.get().held.context(block.py()), next)?;
        Ok(Self(next.map_or(Place::End(block.unbind()), |next| Place::Before(next.unbind()))))
    }
}

#[pymethods]
impl InsertionPoint {
    #[new]
    #[pyo3(signature = (place, /))]
    fn new(py: Python<'_>, place: Place) -> PyResult<Self> {
        let point = Self(place);
        point.block(py).map(|_| point)
    }

    #[staticmethod]
    fn at_block_begin(block: Bound<'_, Block>) -> PyResult<Self> {
        let first = block.get().held.with(|state, block| Ok(state.first_operation(block)?))?;
        Self::before(block, first)
    }

    /// Just before a block's terminator. Raises `ValueError` if it has none.
    #[staticmethod]
    fn at_block_terminator(block: Bound<'_, Block>) -> PyResult<Self> {
        let last = block.get().held.with(|state, block| {
            state.terminator(block)?.ok_or(Error::Ir(ir::Error::NoTerminator))
        })?;
        Self::before(block, Some(last))
    }

    #[staticmethod]
    fn after(py: Python<'_>, operation: &Operation) -> PyResult<Self> {
        let next = operation.read(|op| op.next().map(|next| next.handle()))?;
        Self::before(Bound::new(py, operation.block(py)?)?, next)
    }

    #[classattr]
    fn current() -> Current {
        Current(|py| match frames::innermost::<Self>(py) {
            Some(point) => Ok(Some(point.into_any())),
            None => Err(PyValueError::new_err("there is no current insertion point")),
        })
    }

    /// Puts an operation that is in no block here.
    fn insert(&self, operation: &Operation) -> PyResult<()> {
        let context = &operation.held.context;
        let point = match &self.0 {
            Place::Before(next) => ir::InsertionPoint::Before(next.get().held.core_in(context)?),
            Place::End(block) => {
                let held = &block.get().held;
                if held.with(|state, block| Ok(state.terminator(block)?.is_some()))? {
                    let advice = "the block has a terminator; use `at_block_terminator`";
                    return Err(PyIndexError::new_err(advice));
                }
                ir::InsertionPoint::End(held.core_in(context)?)
            }
        };
        operation.held.with(|state, op| state.insert_owned(op, point))
    }

    #[getter]
    fn block(&self, py: Python<'_>) -> PyResult<Py<Block>> {
        match &self.0 {
            Place::End(block) => Ok(block.clone_ref(py)),
            Place::Before(op) => Py::new(py, op.get().block(py)?),
        }
    }

    /// The operation that follows, or `None` at the end of a block.
    #[getter]
    fn ref_operation(&self) -> Option<&Py<Operation>> {
        if let Place::Before(op) = &self.0 { Some(op) } else { None }
    }

    fn __enter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        frames::push(&Self::context(&slf), slf.as_any());
        slf
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(slf: &Bound<'_, Self>, _exception: &Bound<'_, PyTuple>) -> PyResult<()> {
        frames::pop(slf.as_any())
    }
}
