//! The `with` blocks that are open on this thread.

use std::cell::RefCell;

use pyo3::PyTypeCheck;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::context::Context;

thread_local! {
    /// Each context, location or insertion point that has been entered, after its context.
    static FRAMES: RefCell<Vec<(Py<Context>, Py<PyAny>)>> = const { RefCell::new(Vec::new()) };
}

pub fn push(context: &Bound<'_, Context>, entered: &Bound<'_, PyAny>) {
    FRAMES.with_borrow_mut(|frames| {
        frames.push((context.clone().unbind(), entered.clone().unbind()))
    });
}

pub fn pop(entered: &Bound<'_, PyAny>) -> PyResult<()> {
    let frame = FRAMES.with_borrow_mut(|frames| frames.pop_if(|frame| frame.1.is(entered)));
    frame.map(drop).ok_or_else(|| PyRuntimeError::new_err("`with` blocks must end in order"))
}

pub fn context(py: Python<'_>) -> Option<Bound<'_, Context>> {
    FRAMES.with_borrow(|frames| Some(frames.last()?.0.bind(py).clone()))
}

/// The `T` that was entered last, unless another context has been entered since.
pub fn innermost<T: PyTypeCheck>(py: Python<'_>) -> Option<Bound<'_, T>> {
    FRAMES.with_borrow(|frames| {
        let context = &frames.last()?.0;
        let mut same = frames.iter().rev().take_while(|frame| frame.0.is(context));
        same.find_map(|frame| frame.1.bind(py).cast().ok().cloned())
    })
}

/// A class's `current` attribute.
#[pyclass(frozen, module = "accir.ir")]
pub struct Current(pub for<'py> fn(Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>>);

#[pymethods]
impl Current {
    fn __get__<'py>(
        &self,
        object: &Bound<'py, PyAny>,
        _class: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        (self.0)(object.py())
    }
}
