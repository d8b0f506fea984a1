//! The attributes of an operation.

use accir::ir;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use crate::attributes::Attribute;
use crate::error::raise;
use crate::list::position;
use crate::operation::Operation;

/// An operation's attributes by name or by position, inherent and discardable alike.
#[pyclass(frozen, mapping, module = "accir.ir")]
pub struct OpAttributeMap(pub Py<Operation>);

/// An attribute of an operation, with its name.
#[pyclass(frozen, get_all, module = "accir.ir")]
pub struct NamedAttribute {
    name: String,
    attr: Py<Attribute>,
}

#[derive(FromPyObject)]
enum Key {
    Name(String),
    Index(isize),
}

impl OpAttributeMap {
    fn entries(&self) -> PyResult<Vec<(String, ir::Attribute)>> {
        let named = |(name, value): (&[u8], _)| (String::from_utf8_lossy(name).into(), value);
        self.0.get().read(|op| op.attributes().map(named).collect())
    }

    fn object<'py>(
        &self,
        py: Python<'py>,
        value: ir::Attribute,
    ) -> PyResult<Bound<'py, Attribute>> {
        Attribute::object(self.0.get().held.context(py), value)
    }
}

#[pymethods]
impl OpAttributeMap {
    fn __len__(&self) -> PyResult<usize> {
        self.0.get().read(|op| op.attributes().count())
    }

    fn __contains__(&self, name: &str) -> PyResult<bool> {
        self.0.get().read(|op| op.attribute(name).is_some())
    }

    fn __getitem__(&self, py: Python<'_>, key: Key) -> PyResult<Py<PyAny>> {
        match key {
            Key::Name(name) => self.get(py, &name, None)?.ok_or_else(|| PyKeyError::new_err(name)),
            Key::Index(index) => {
                let mut entries = self.entries()?;
                let (name, value) = entries.remove(position(index, entries.len()).map_err(raise)?);
                NamedAttribute { name, attr: self.object(py, value)?.unbind() }.into_py_any(py)
            }
        }
    }

    fn __setitem__(&self, name: &str, value: &Attribute) -> PyResult<()> {
        let held = &self.0.get().held;
        let value = value.0.core_in(&held.context)?;
        held.with(|state, op| Ok(state.set_attribute(op, name, value)?))
    }

    fn __delitem__(&self, name: String) -> PyResult<()> {
        let old = self.0.get().held.with(|state, op| Ok(state.remove_attribute(op, &name)?))?;
        old.map(drop).ok_or_else(|| PyKeyError::new_err(name))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.keys()?)?.try_iter()
    }

    #[pyo3(signature = (key, default=None))]
    fn get(
        &self,
        py: Python<'_>,
        key: &str,
        default: Option<Py<PyAny>>,
    ) -> PyResult<Option<Py<PyAny>>> {
        match self.0.get().read(|op| op.attribute(key))? {
            Some(value) => self.object(py, value)?.into_py_any(py).map(Some),
            None => Ok(default),
        }
    }

    fn keys(&self) -> PyResult<Vec<String>> {
        Ok(self.entries()?.into_iter().map(|entry| entry.0).collect())
    }

    fn values<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, Attribute>>> {
        self.entries()?.into_iter().map(|entry| self.object(py, entry.1)).collect()
    }

    fn items<'py>(&self, py: Python<'py>) -> PyResult<Vec<(String, Bound<'py, Attribute>)>> {
        let entries = self.entries()?.into_iter();
        entries.map(|(name, value)| Ok((name, self.object(py, value)?))).collect()
    }
}
