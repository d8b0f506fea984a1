//! Operations.

use std::sync::atomic::{AtomicBool, Ordering};

use accir::ir::{self, Mapping, Op, Order, PrintOptions, Walk};
use accir_c::{AccirOperation, Error, Handle};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyDict};

use crate::attribute_map::OpAttributeMap;
use crate::attributes::Attribute;
use crate::block::Block;
use crate::context::Context;
use crate::error::{IrFault, raise, raise_faults, unknown_option};
use crate::held::{Held, InCapsule};
use crate::insertion::{InsertionPoint, Placement};
use crate::list::{Contents, List};
use crate::location::Location;
use crate::types::Type;
use crate::value::Value;

/// An operation. It has one object at a time, which keeps it and its context alive.
#[pyclass(frozen, weakref, module = "accir.ir")]
pub struct Operation {
    pub held: Held<AccirOperation>,
    /// Whether it is for Python to free whenever it is in no block.
    is_owned: AtomicBool,
}

/// When a walk visits an operation: before its contents, or after them.
#[pyclass(
    frozen,
    eq,
    hash,
    from_py_object,
    rename_all = "SCREAMING_SNAKE_CASE",
    module = "accir.ir"
)]
#[derive(Clone, Copy, PartialEq, Hash)]
pub enum WalkOrder {
    PreOrder,
    PostOrder,
}

/// What a walk does after a visit: go on, stop, or go on but not into that operation.
#[pyclass(
    frozen,
    eq,
    hash,
    from_py_object,
    rename_all = "SCREAMING_SNAKE_CASE",
    module = "accir.ir"
)]
#[derive(Clone, Copy, PartialEq, Hash)]
pub enum WalkResult {
    Advance,
    Interrupt,
    Skip,
}

impl Operation {
    pub fn object<'py>(
        context: &Bound<'py, Context>,
        op: ir::Operation,
    ) -> PyResult<Bound<'py, Self>> {
        let py = context.py();
        let make = || Bound::new(py, Self { held: Held::new(context, op), is_owned: false.into() });
        context.get().operations.get(py, op, make)
    }

    pub fn optional<'py>(
        context: &Bound<'py, Context>,
        op: Option<ir::Operation>,
    ) -> PyResult<Option<Bound<'py, Self>>> {
        op.map(|op| Self::object(context, op)).transpose()
    }

    /// The object for an operation that Python owns from now on.
    pub fn owned<'py>(
        context: &Bound<'py, Context>,
        op: ir::Operation,
    ) -> PyResult<Bound<'py, Self>> {
        Self::object(context, op).inspect(|it| it.get().is_owned.store(true, Ordering::Relaxed))
    }

    pub fn read<T>(&self, read: impl FnOnce(Op<'_>) -> T) -> PyResult<T> {
        self.held.with(|state, op| Ok(read(state.op(op)?)))
    }

    fn list(slf: &Bound<'_, Self>, contents: fn(ir::Operation) -> Contents) -> PyResult<List> {
        let contents = contents(slf.get().read(|op| op.handle())?);
        Ok(List::new(slf.get().held.context(slf.py()), contents, slf.as_any()))
    }
}

impl Drop for Operation {
    fn drop(&mut self) {
        let context = self.held.context.get();
        let op = self.held.handle.core();
        // SAFETY: the context is alive, and an object is only dropped by a thread that has the GIL.
        let context_stays = unsafe { pyo3::ffi::Py_REFCNT(self.held.context.as_ptr()) } > 1;
        if context.operations.forget(op) && *self.is_owned.get_mut() && context_stays {
            context.abandon(op);
        }
    }
}

#[pymethods]
impl Operation {
    /// Creates an operation at `ip`, or at this thread's insertion point. With `ip=False`, or with
    /// neither, it is in no block.
    #[staticmethod]
    #[pyo3(signature = (name, results=None, operands=None, attributes=None, successors=None, regions=0, loc=None, ip=None))]
    #[allow(clippy::too_many_arguments, reason = "they are MLIR's")]
    fn create<'py>(
        py: Python<'py>,
        name: &str,
        results: Option<Vec<Bound<'py, Type>>>,
        operands: Option<Vec<Bound<'py, Value>>>,
        attributes: Option<Bound<'py, PyDict>>,
        successors: Option<Vec<Bound<'py, Block>>>,
        regions: i64,
        loc: Option<Bound<'py, Location>>,
        ip: Option<Placement<'py>>,
    ) -> PyResult<Bound<'py, Self>> {
        let point = Placement::resolve(py, ip)?;
        let (context, location) =
            Location::resolve(py, loc, point.as_ref().map(InsertionPoint::context))?;
        let own = context.as_unbound();
        let mut state = context.get().with(|it| it.operation_state(name, location))?;
        let unfit = |_| raise(Error::invalid("the number of regions must be from 0 to 65535"));
        state.regions = state.regions.max(u16::try_from(regions).map_err(unfit)?.into());
        state.result_types = Type::cores(&results.unwrap_or_default(), own)?.into();
        for operand in operands.iter().flatten() {
            state.operands.push(operand.get().held.core_in(own)?);
        }
        for successor in successors.iter().flatten() {
            state.successors.push(successor.get().held.core_in(own)?);
        }
        for (name, value) in attributes.iter().flatten() {
            let (name, value): (String, _) =
                (name.extract()?, value.cast::<Attribute>()?.get().0.core_in(own)?);
            context.get().with(|it| Ok(state.set_attribute(it, name, value)?))?;
        }
        let created = context.get().with(|it| Ok(it.create(state)?))?;
        Placement::place(point, Self::owned(&context, created)?)
    }

    /// A copy of the operation and all inside it, placed as by `create`.
    #[pyo3(name = "clone", signature = (ip=None))]
    fn copy<'py>(&self, py: Python<'py>, ip: Option<Placement<'py>>) -> PyResult<Bound<'py, Self>> {
        let point = Placement::resolve(py, ip)?;
        let copy =
            self.held.with(|state, op| Ok(state.clone_operation(op, &mut Mapping::new())?))?;
        Placement::place(point, Self::owned(self.held.context(py), copy)?)
    }

    fn move_before(&self, other: &Self) -> PyResult<()> {
        let other = other.held.core_in(&self.held.context)?;
        self.held.with(|state, op| Ok(state.move_before(op, other)?))
    }

    fn move_after(&self, other: &Self) -> PyResult<()> {
        let other = other.held.core_in(&self.held.context)?;
        self.held.with(|state, op| Ok(state.move_after(op, other)?))
    }

    /// Raises `ValueError` unless both are in one block.
    fn is_before_in_block(&self, other: &Self) -> PyResult<bool> {
        let other = other.held.core_in(&self.held.context)?;
        self.held.with(|state, op| Ok(state.is_before_in_block(op, other)?))
    }

    /// Takes the operation out of its block, and gives it.
    fn detach_from_parent<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Self>> {
        self.held.with(|state, op| {
            state.op(op)?.block().ok_or(ir::Error::Detached)?;
            Ok(state.detach(op)?)
        })?;
        Self::owned(self.held.context(py), self.held.handle.core())
    }

    /// Erases the operation and all inside it. Raises `ValueError` if a result is still used.
    pub fn erase(&self) -> PyResult<()> {
        self.held.with(|state, op| Ok(state.erase(op)?))
    }

    /// Calls `callback` for the operation and each inside it. It may edit the IR, and gives a
    /// `WalkResult` or `None`.
    #[pyo3(signature = (callback, walk_order=WalkOrder::PostOrder))]
    fn walk(&self, callback: &Bound<'_, PyAny>, walk_order: WalkOrder) -> PyResult<()> {
        let order = if walk_order == WalkOrder::PreOrder { Order::Pre } else { Order::Post };
        let context = self.held.context(callback.py());
        let mut walk = self.read(|op| Walk::new(op, order))?;
        while let Some(next) = context.get().with(|state| Ok(walk.next(state)))? {
            match callback.call1((Self::object(context, next)?,))?.extract()? {
                None | Some(WalkResult::Advance) => {}
                Some(WalkResult::Skip) => walk.skip_contents(),
                Some(WalkResult::Interrupt) => break,
            }
        }
        Ok(())
    }

    /// Gives `True` if the operation and all inside it are valid, and otherwise raises `MLIRError`.
    fn verify(&self, py: Python<'_>) -> PyResult<bool> {
        let faults =
            self.read(|op| IrFault::all(op.context(), op.context().verify(op.handle())))?;
        raise_faults(py, faults).map(|()| true)
    }

    /// The operation's text. One that is not valid has the generic form. The options are
    /// `enable_debug_info`, `print_generic_op_form`, `assume_verified` and `use_local_scope`.
    #[pyo3(signature = (binary=false, **options))]
    fn get_asm(
        &self,
        py: Python<'_>,
        binary: bool,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Py<PyAny>> {
        let mut style = PrintOptions::default();
        let mut assume_verified = false;
        for (name, value) in options.into_iter().flatten() {
            match name.extract()? {
                "enable_debug_info" => style.locations = value.is_truthy()?,
                "print_generic_op_form" => style.generic = value.is_truthy()?,
                "assume_verified" => assume_verified = value.is_truthy()?,
                // Names never depend on more than the function.
                "use_local_scope" => {}
                other => return Err(unknown_option(other)),
            }
        }
        let spell = if assume_verified { ir::Context::excerpt } else { ir::Context::display };
        let text = self.held.with(|state, op| Ok(spell(state, op, style)?))?;
        if binary { text.into_bytes().into_py_any(py) } else { text.into_py_any(py) }
    }

    /// Writes what `get_asm` gives to `file`, or to standard output.
    #[pyo3(signature = (*, file=None, binary=false, **options))]
    fn print<'py>(
        &self,
        py: Python<'py>,
        file: Option<Bound<'py, PyAny>>,
        binary: bool,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<()> {
        let text = self.get_asm(py, binary, options)?;
        let file = file.map_or_else(|| py.import("sys")?.getattr("stdout"), Ok)?;
        file.call_method1("write", (text,)).map(drop)
    }

    /// Writes the operation's text to standard error.
    pub fn dump(&self, py: Python<'_>) -> PyResult<()> {
        let line = format!("{}\n", self.__str__()?.trim_end());
        py.import("sys")?.getattr("stderr")?.call_method1("write", (line,)).map(drop)
    }

    pub fn __str__(&self) -> PyResult<String> {
        self.held.with(|state, op| Ok(state.display(op, PrintOptions::default())?))
    }

    fn __repr__(&self) -> String {
        format!("<accir.ir.Operation {}>", self.name().as_deref().unwrap_or("(erased)"))
    }

    #[getter]
    fn context(&self) -> PyResult<&Py<Context>> {
        self.read(|_| &self.held.context)
    }

    #[getter]
    fn name(&self) -> PyResult<String> {
        self.read(|op| op.name().into())
    }

    #[getter]
    fn location(&self, py: Python<'_>) -> PyResult<Location> {
        Ok(Location(Held::new(self.held.context(py), self.read(|op| op.location())?)))
    }

    #[setter]
    fn set_location(&self, location: &Location) -> PyResult<()> {
        let location = location.0.core_in(&self.held.context)?;
        self.held.with(|state, op| Ok(state.set_location(op, location)?))
    }

    /// The operation whose region holds this one, or `None`.
    #[getter]
    fn parent<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, Self>>> {
        Self::optional(self.held.context(py), self.read(|op| op.parent().map(Op::handle))?)
    }

    /// The block that holds the operation. Raises `ValueError` if there is none.
    #[getter]
    pub fn block(&self, py: Python<'_>) -> PyResult<Block> {
        let block = self.read(|op| op.block())?.ok_or(ir::Error::Detached);
        Block::object(self.held.context(py), block.map_err(|why| raise(why.into()))?)
    }

    #[getter]
    fn attached(&self) -> PyResult<bool> {
        self.read(|op| op.block().is_some())
    }

    /// The operation itself.
    #[getter(operation)]
    fn if_alive(slf: Bound<'_, Self>) -> PyResult<Bound<'_, Self>> {
        slf.get().read(|_| ()).map(|()| slf)
    }

    /// The operation itself: no operation has a class of its own.
    #[getter]
    fn opview(slf: Bound<'_, Self>) -> PyResult<Bound<'_, Self>> {
        Self::if_alive(slf)
    }

    #[getter]
    fn attributes(slf: Bound<'_, Self>) -> PyResult<OpAttributeMap> {
        Ok(OpAttributeMap(Self::if_alive(slf)?.unbind()))
    }

    #[getter]
    fn operands(slf: &Bound<'_, Self>) -> PyResult<List> {
        Self::list(slf, Contents::Operands)
    }

    #[getter]
    fn results(slf: &Bound<'_, Self>) -> PyResult<List> {
        Self::list(slf, Contents::Results)
    }

    #[getter]
    fn successors(slf: &Bound<'_, Self>) -> PyResult<List> {
        Self::list(slf, Contents::Successors)
    }

    #[getter]
    fn regions(slf: &Bound<'_, Self>) -> PyResult<List> {
        Self::list(slf, Contents::Regions)
    }

    /// The only result. Raises `ValueError` if there are more or none.
    #[getter]
    fn result<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Value>> {
        let result = self.held.with(|state, op| match *state.op(op)?.results() {
            [only] => Ok(only),
            ref all => Err(Error::invalid(format!("the operation has {} results", all.len()))),
        })?;
        Value::object(self.held.context(py), result)
    }

    #[getter(_CAPIPtr)]
    fn capsule<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        self.read(|_| self.held.handle)?.to_capsule(py)
    }

    /// The operation in a capsule. Its owner stays the same.
    #[staticmethod]
    #[pyo3(name = "_CAPICreate")]
    fn from_capsule<'py>(capsule: &Bound<'py, PyCapsule>) -> PyResult<Bound<'py, Self>> {
        let (context, op) = AccirOperation::from_capsule(capsule)?;
        Self::if_alive(Self::object(&context, op)?)
    }
}
