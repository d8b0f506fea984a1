//! At most one Python object for each handle.

use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::PyClass;
use pyo3::prelude::*;
use pyo3::types::PyWeakrefReference;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The living objects of class `T`, by key. It keeps none of them alive.
pub struct Live<K, T>(Mutex<FxHashMap<K, Py<PyWeakrefReference>>>, PhantomData<fn() -> T>);

impl<K: Copy + Eq + Hash, T: PyClass> Live<K, T> {
    pub const fn new() -> Self {
        Self(Mutex::new(FxHashMap::with_hasher(FxBuildHasher)), PhantomData)
    }

    /// The object for `key`, which `make` gives if there is none.
    pub fn get<'py>(
        &self,
        py: Python<'py>,
        key: K,
        make: impl FnOnce() -> PyResult<Bound<'py, T>>,
    ) -> PyResult<Bound<'py, T>> {
        if let Some(known) = self.find(py, key) {
            return Ok(known);
        }
        let made = make()?;
        let weak = PyWeakrefReference::new(made.as_any())?.unbind();
        // Allocating can run the garbage collector, and so any code.
        Ok(self.find(py, key).unwrap_or_else(|| {
            lock(&self.0).insert(key, weak);
            made
        }))
    }

    /// Must be called as an object goes. Tells whether it was the one for `key`.
    pub fn forget(&self, key: K) -> bool {
        let gone =
            |py: Python<'_>| self.find(py, key).is_none() && lock(&self.0).remove(&key).is_some();
        Python::try_attach(gone).unwrap_or(false)
    }

    pub fn contains(&self, key: K) -> bool {
        lock(&self.0).contains_key(&key)
    }

    pub fn count(&self) -> usize {
        lock(&self.0).len()
    }

    fn find<'py>(&self, py: Python<'py>, key: K) -> Option<Bound<'py, T>> {
        lock(&self.0).get(&key)?.bind(py).upgrade()?.cast_into().ok()
    }
}

/// For data that a panic cannot leave half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
