//! Contexts, and freeing the operations that Python can no longer reach.

use std::sync::{Arc, Mutex};

use accir::{dialect, ir};
use accir_c::{AccirContext, Handle, Id, Session, State};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyTuple};

use crate::error::raise;
use crate::frames::{self, Current};
use crate::held::InCapsule;
use crate::list::Snapshots;
use crate::live::{Live, lock};
use crate::module::Module;
use crate::operation::Operation;
use crate::pass::PassManager;

static CONTEXTS: Live<Id, Context> = Live::new();

/// Owns IR, types and attributes. In a `with` block, it is this thread's default.
#[pyclass(frozen, weakref, module = "accir.ir")]
pub struct Context {
    pub session: Arc<Session>,
    pub operations: Live<ir::Operation, Operation>,
    pub modules: Live<ir::Operation, Module>,
    pub pass_managers: Live<Id, PassManager>,
    pub snapshots: Mutex<Snapshots>,
    orphans: Mutex<Orphans>,
}

/// The operations that Python owns and whose objects have gone. One is erased when nothing inside
/// it has an object either.
#[derive(Default)]
struct Orphans {
    roots: Vec<ir::Operation>,
    /// How many the last sweep had to keep. Waiting for twice as many keeps the total time linear.
    kept: usize,
}

impl Context {
    pub fn of(py: Python<'_>, session: Arc<Session>) -> PyResult<Bound<'_, Self>> {
        CONTEXTS.get(py, session.id(), || {
            let context = Self {
                session,
                operations: Live::new(),
                modules: Live::new(),
                pass_managers: Live::new(),
                snapshots: Mutex::default(),
                orphans: Mutex::default(),
            };
            Bound::new(py, context)
        })
    }

    /// The context that an argument gives, or else this thread's.
    pub fn resolve<'py>(
        py: Python<'py>,
        given: Option<Bound<'py, Self>>,
    ) -> PyResult<Bound<'py, Self>> {
        given.or_else(|| frames::context(py)).ok_or_else(|| {
            PyRuntimeError::new_err("this needs a context: pass one, or use `with Context():`")
        })
    }

    pub fn with<T>(&self, action: impl FnOnce(&mut State) -> accir_c::Result<T>) -> PyResult<T> {
        self.session.with(action).map_err(raise)
    }

    /// Takes note that the object of an operation which Python owns has gone.
    pub fn abandon(&self, operation: ir::Operation) {
        let mut orphans = lock(&self.orphans);
        // A session that has failed can free nothing.
        _ = self.session.with(|state| {
            if self.must_keep(state, operation) {
                orphans.roots.push(operation);
            }
            orphans.kept = orphans.kept.min(orphans.roots.len());
            if orphans.roots.len() > 2 * orphans.kept {
                orphans.roots.retain(|&root| self.must_keep(state, root));
                orphans.kept = orphans.roots.len();
            }
            Ok(())
        });
    }

    /// Erases an operation if it is in no block and nothing needs it. Tells whether to try again.
    fn must_keep(&self, state: &mut State, root: ir::Operation) -> bool {
        let Some(op) = state.op(root).ok().filter(|op| op.block().is_none()) else { return false };
        let mut walk = ir::Walk::new(op, ir::Order::Pre);
        let is_held =
            std::iter::from_fn(|| walk.next(state)).any(|it| self.operations.contains(it));
        is_held || state.erase(root).is_err()
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        CONTEXTS.forget(self.session.id());
    }
}

#[pymethods]
impl Context {
    #[new]
    pub fn new(py: Python<'_>) -> PyResult<Bound<'_, Self>> {
        Self::of(py, Session::new())
    }

    #[classattr]
    fn current() -> Current {
        Current(|py| Ok(frames::context(py).map(Bound::into_any)))
    }

    /// Whether operations that accir does not declare can be created. At first they can.
    #[getter]
    fn allow_unregistered_dialects(&self) -> PyResult<bool> {
        self.with(|state| Ok(!state.refuses_unregistered))
    }

    #[setter]
    fn set_allow_unregistered_dialects(&self, allow: bool) -> PyResult<()> {
        self.with(|state| {
            state.refuses_unregistered = !allow;
            Ok(())
        })
    }

    /// Whether accir declares an operation of this name, and so verifies it.
    fn is_registered_operation(&self, operation_name: &str) -> bool {
        dialect::lookup(operation_name).is_some()
    }

    fn __enter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        frames::push(&slf, slf.as_any());
        slf
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(slf: &Bound<'_, Self>, _exception: &Bound<'_, PyTuple>) -> PyResult<()> {
        frames::pop(slf.as_any())
    }

    #[getter(_CAPIPtr)]
    fn capsule<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        AccirContext::new(self.session.id(), ()).to_capsule(py)
    }

    /// The context in a capsule. If C code has created it, Python now owns it.
    #[staticmethod]
    #[pyo3(name = "_CAPICreate")]
    fn from_capsule<'py>(capsule: &Bound<'py, PyCapsule>) -> PyResult<Bound<'py, Self>> {
        let (context, ()) = AccirContext::from_capsule(capsule)?;
        context.get().session.release();
        Ok(context)
    }

    #[staticmethod]
    fn _get_live_count() -> usize {
        CONTEXTS.count()
    }

    fn _get_live_operation_count(&self) -> usize {
        self.operations.count()
    }
}
