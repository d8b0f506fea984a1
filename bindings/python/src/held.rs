//! A handle with the context that it keeps alive, and handles in capsules.

use std::ffi::CStr;
use std::hash::{BuildHasher, Hash, Hasher};

use accir_c::*;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use rustc_hash::FxBuildHasher;

use crate::context::Context;
use crate::error::raise;

/// What the classes of `accir.ir` hold. Two are equal if their handles are.
pub struct Held<H> {
    pub context: Py<Context>,
    pub handle: H,
}

impl<H: Handle> Held<H> {
    pub fn new(context: &Bound<'_, Context>, core: H::Core) -> Self {
        Self { handle: H::new(context.get().session.id(), core), context: context.clone().unbind() }
    }

    pub fn context<'py>(&self, py: Python<'py>) -> &Bound<'py, Context> {
        self.context.bind(py)
    }

    /// Runs `action` on what the handle stands for.
    pub fn with<T>(&self, action: impl FnOnce(&mut State, H::Core) -> Result<T>) -> PyResult<T> {
        self.context.get().with(|state| action(state, self.handle.core()))
    }

    /// The hash of the handle.
    pub fn hash_code(&self) -> u64 {
        FxBuildHasher.hash_one(self.handle)
    }

    /// What the handle stands for, if it belongs to `context`.
    pub fn core_in(&self, context: &Py<Context>) -> PyResult<H::Core> {
        self.handle.core_in(context.get().session.id()).map_err(raise)
    }
}

impl<H: Handle> PartialEq for Held<H> {
    fn eq(&self, other: &Self) -> bool {
        self.handle == other.handle
    }
}

impl<H: Handle> Hash for Held<H> {
    fn hash<S: Hasher>(&self, hasher: &mut S) {
        self.handle.hash(hasher);
    }
}

/// A handle that passes to C extensions, as `accir_python.h` expects it.
pub trait InCapsule: Handle {
    const NAME: &CStr;

    fn to_capsule(self, py: Python<'_>) -> PyResult<Bound<'_, PyCapsule>> {
        PyCapsule::new_with_value(py, self, Self::NAME)
    }

    /// The context of the handle in a capsule, and what the handle stands for there.
    fn from_capsule<'py>(
        capsule: &Bound<'py, PyCapsule>,
    ) -> PyResult<(Bound<'py, Context>, Self::Core)> {
        let foreign =
            |_| PyValueError::new_err(format!("expected a capsule called {:?}", Self::NAME));
        let pointer = capsule.pointer_checked(Some(Self::NAME)).map_err(foreign)?;
        // SAFETY: a capsule of this name points to a handle, and any bits are a handle.
        let handle = unsafe { pointer.cast::<Self>().read() };
        let session = Session::find(handle.session()).map_err(raise)?;
        Ok((Context::of(capsule.py(), session)?, handle.core()))
    }
}

macro_rules! capsule_names {
    ($($handle:ident $name:literal)*) => {
        $(impl InCapsule for $handle {
            const NAME: &CStr = $name;
        })*
    };
}

capsule_names! {
    AccirContext c"accir.ir.Context._CAPIPtr"
    AccirModule c"accir.ir.Module._CAPIPtr"
    AccirOperation c"accir.ir.Operation._CAPIPtr"
    AccirValue c"accir.ir.Value._CAPIPtr"
    AccirType c"accir.ir.Type._CAPIPtr"
    AccirAttribute c"accir.ir.Attribute._CAPIPtr"
    AccirLocation c"accir.ir.Location._CAPIPtr"
    AccirPassManager c"accir.ir.PassManager._CAPIPtr"
}
