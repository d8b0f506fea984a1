//! Values and their uses.

use accir::ir::{self, ValueOwner};
use accir_c::{AccirValue, Error, Handle};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyIterator, PyList};

use crate::block::Block;
use crate::context::Context;
use crate::error::raise;
use crate::held::{Held, InCapsule};
use crate::operation::Operation;
use crate::types::Type;

/// An operation's result or a block's argument.
#[pyclass(frozen, subclass, module = "accir.ir")]
pub struct Value {
    pub held: Held<AccirValue>,
    owner: Py<PyAny>,
}

/// An operation's result.
#[pyclass(frozen, extends = Value, module = "accir.ir")]
pub struct OpResult;

/// A block's argument.
#[pyclass(frozen, extends = Value, module = "accir.ir")]
pub struct BlockArgument;

/// A use of a value.
#[pyclass(frozen, get_all, module = "accir.ir")]
pub struct OpOperand {
    owner: Py<Operation>,
    operand_number: u32,
}

#[derive(FromPyObject)]
enum Users<'py> {
    One(Bound<'py, Operation>),
    Several(Vec<Bound<'py, Operation>>),
}

impl Value {
    pub fn object<'py>(
        context: &Bound<'py, Context>,
        value: ir::Value,
    ) -> PyResult<Bound<'py, Self>> {
        let base =
            |owner| PyClassInitializer::from(Self { held: Held::new(context, value), owner });
        let py = context.py();
        match context.get().with(|state| Ok(state.owner(value)?))? {
            ValueOwner::Result(op) => {
                let base = base(Operation::object(context, op)?.into_py_any(py)?);
                Bound::new(py, base.add_subclass(OpResult)).map(Bound::into_super)
            }
            ValueOwner::Argument(block) => {
                let base = base(Block::object(context, block)?.into_py_any(py)?);
                Bound::new(py, base.add_subclass(BlockArgument)).map(Bound::into_super)
            }
        }
    }

    fn is_result(&self, py: Python<'_>) -> bool {
        self.owner.bind(py).is_instance_of::<Operation>()
    }

    fn position(&self) -> PyResult<usize> {
        self.held.with(|state, value| Ok(state.position(value)?))
    }
}

#[pymethods]
impl Value {
    #[new]
    fn cast(py: Python<'_>, value: &Self) -> Self {
        let held = Held::new(value.held.context(py), value.held.handle.core());
        Self { held, owner: value.owner.clone_ref(py) }
    }

    /// Its name in the text of its function, such as `%3`.
    fn get_name(&self) -> PyResult<String> {
        self.held.with(|state, value| Ok(state.value_name(value)?))
    }

    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.held.context
    }

    /// The operation or the block that defines the value.
    #[getter]
    fn owner(&self) -> PyResult<&Py<PyAny>> {
        self.held.with(|state, value| Ok(state.owner(value).map(|_| &self.owner)?))
    }

    #[getter]
    pub fn r#type<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Type>> {
        Type::object(self.held.context(py), self.held.with(|state, it| Ok(state.value_type(it)?))?)
    }

    /// The operands that name the value, in no particular order.
    #[getter]
    fn uses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let uses: Vec<_> = self.held.with(|state, value| Ok(state.uses(value)?.collect()))?;
        let operands = uses.into_iter().map(|ir::Use { operation, index }| {
            let owner = Operation::object(self.held.context(py), operation)?.unbind();
            Ok(OpOperand { owner, operand_number: index })
        });
        PyList::new(py, operands.collect::<PyResult<Vec<_>>>()?)?.try_iter()
    }

    fn replace_all_uses_with(&self, other: &Self) -> PyResult<()> {
        self.replace_all_uses_except(other, Users::Several(Vec::new()))
    }

    fn replace_all_uses_except(&self, other: &Self, exceptions: Users<'_>) -> PyResult<()> {
        let users = match exceptions {
            Users::One(user) => vec![user],
            Users::Several(users) => users,
        };
        let kept = users.iter().map(|user| user.get().held.core_in(&self.held.context));
        let kept = kept.collect::<PyResult<rustc_hash::FxHashSet<_>>>()?;
        let new = other.held.core_in(&self.held.context)?;
        self.held.with(|state, old| {
            Ok(state.replace_uses_if(old, new, |_, at| !kept.contains(&at.operation))?)
        })
    }

    fn __str__(&self) -> PyResult<String> {
        self.held.with(|state, value| Ok(format!("Value({})", state.display_value(value)?)))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.held == other.held
    }

    fn __hash__(&self) -> u64 {
        self.held.hash_code()
    }

    #[getter(_CAPIPtr)]
    fn capsule<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        self.owner().and_then(|_| self.held.handle.to_capsule(py))
    }

    #[staticmethod]
    #[pyo3(name = "_CAPICreate")]
    fn from_capsule<'py>(capsule: &Bound<'py, PyCapsule>) -> PyResult<Bound<'py, Self>> {
        AccirValue::from_capsule(capsule).and_then(|(context, value)| Self::object(&context, value))
    }
}

#[pymethods]
impl OpResult {
    #[new]
    fn cast(py: Python<'_>, value: &Value) -> PyResult<PyClassInitializer<Self>> {
        match Self::isinstance(py, value) {
            true => Ok(PyClassInitializer::from(Value::cast(py, value)).add_subclass(Self)),
            false => Err(raise(Error::invalid("the value is not a result"))),
        }
    }

    #[staticmethod]
    fn isinstance(py: Python<'_>, other: &Value) -> bool {
        other.is_result(py)
    }

    #[getter]
    fn result_number(slf: &Bound<'_, Self>) -> PyResult<usize> {
        slf.as_super().get().position()
    }
}

#[pymethods]
impl BlockArgument {
    #[new]
    fn cast(py: Python<'_>, value: &Value) -> PyResult<PyClassInitializer<Self>> {
        match Self::isinstance(py, value) {
            true => Ok(PyClassInitializer::from(Value::cast(py, value)).add_subclass(Self)),
            false => Err(raise(Error::invalid("the value is not an argument"))),
        }
    }

    #[staticmethod]
    fn isinstance(py: Python<'_>, other: &Value) -> bool {
        !other.is_result(py)
    }

    #[getter]
    fn arg_number(slf: &Bound<'_, Self>) -> PyResult<usize> {
        slf.as_super().get().position()
    }
}
