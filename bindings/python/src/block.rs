//! Regions and blocks.

use accir::ir;
use accir_c::{AccirBlock, AccirRegion, Handle};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::context::Context;
use crate::held::Held;
use crate::list::{Contents, Items, List};
use crate::location::Location;
use crate::operation::Operation;
use crate::types::Type;
use crate::value::Value;

/// An `arg_locs` argument. It is not kept, since the arguments of a block have no locations.
pub type ArgumentLocations<'py> = Option<Vec<Bound<'py, Location>>>;

/// A list of blocks inside an operation.
#[pyclass(frozen, module = "accir.ir")]
pub struct Region {
    held: Held<AccirRegion>,
    #[pyo3(get)]
    owner: Py<Operation>,
}

/// A list of operations, with arguments.
#[pyclass(frozen, module = "accir.ir")]
pub struct Block {
    pub held: Held<AccirBlock>,
    _keeps_alive: Option<Py<Operation>>,
}

impl Region {
    pub fn object(context: &Bound<'_, Context>, region: ir::Region) -> PyResult<Self> {
        let owner = context.get().with(|state| Ok(state.region_parent(region)?))?;
        Ok(Self {
            held: Held::new(context, region),
            owner: Operation::object(context, owner)?.unbind(),
        })
    }
}

#[pymethods]
impl Region {
    #[getter]
    fn blocks(slf: &Bound<'_, Self>) -> List {
        let held = &slf.get().held;
        List::new(held.context(slf.py()), Contents::Blocks(held.handle.core()), slf.as_any())
    }

    fn __iter__(slf: &Bound<'_, Self>) -> PyResult<Items> {
        Self::blocks(slf).__iter__(slf.py())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.held == other.held
    }

    fn __hash__(&self) -> u64 {
        self.held.hash_code()
    }
}

impl Block {
    pub fn object(context: &Bound<'_, Context>, block: ir::Block) -> PyResult<Self> {
        let owner = context.get().with(|state| Ok(state.block_parent(block)?))?;
        let _keeps_alive = Operation::optional(context, owner)?.map(Bound::unbind);
        Ok(Self { held: Held::new(context, block), _keeps_alive })
    }

    /// A new block, which `place` puts into a region.
    pub fn create(
        context: &Bound<'_, Context>,
        types: &[Bound<'_, Type>],
        place: impl FnOnce(&mut ir::Context, ir::Block) -> ir::Result<()>,
    ) -> PyResult<Self> {
        let types = Type::cores(types, context.as_unbound())?;
        let block = context.get().with(|state| {
            let block = state.create_block(&types);
            place(state, block).or_else(|why| state.erase_block(block).and(Err(why)))?;
            Ok(block)
        })?;
        Self::object(context, block)
    }

    fn list(slf: &Bound<'_, Self>, contents: fn(ir::Block) -> Contents) -> List {
        let held = &slf.get().held;
        List::new(held.context(slf.py()), contents(held.handle.core()), slf.as_any())
    }
}

#[pymethods]
impl Block {
    /// A new block at the start of a region.
    #[staticmethod]
    #[pyo3(signature = (parent, arg_types=Vec::new(), arg_locs=None))]
    #[allow(unused_variables)]
    fn create_at_start(
        py: Python<'_>,
        parent: &Region,
        arg_types: Vec<Bound<'_, Type>>,
        arg_locs: ArgumentLocations<'_>,
    ) -> PyResult<Self> {
        let region = parent.held.handle.core();
        Self::create(parent.held.context(py), &arg_types, |ir, block| {
            match ir.entry_block(region)? {
                Some(first) => ir.move_block_before(block, first),
                None => ir.move_block_to_end(block, region),
            }
        })
    }

    /// A new block just before this one.
    #[pyo3(signature = (*arg_types, arg_locs=None))]
    #[allow(unused_variables)]
    fn create_before(
        &self,
        arg_types: &Bound<'_, PyTuple>,
        arg_locs: ArgumentLocations<'_>,
    ) -> PyResult<Self> {
        let context = self.held.context(arg_types.py());
        let types = arg_types.extract::<Vec<_>>()?;
        Self::create(context, &types, |ir, new| ir.move_block_before(new, self.held.handle.core()))
    }

    /// A new block just after this one.
    #[pyo3(signature = (*arg_types, arg_locs=None))]
    #[allow(unused_variables)]
    fn create_after(
        &self,
        arg_types: &Bound<'_, PyTuple>,
        arg_locs: ArgumentLocations<'_>,
    ) -> PyResult<Self> {
        let context = self.held.context(arg_types.py());
        let types = arg_types.extract::<Vec<_>>()?;
        Self::create(context, &types, |ir, new| ir.move_block_after(new, self.held.handle.core()))
    }

    /// Moves the block to the end of a region.
    fn append_to(&self, region: &Region) -> PyResult<()> {
        let region = region.held.core_in(&self.held.context)?;
        self.held.with(|state, block| Ok(state.move_block_to_end(block, region)?))
    }

    /// Moves an operation to the end of the block.
    fn append(&self, operation: &Operation) -> PyResult<()> {
        let op = operation.held.core_in(&self.held.context)?;
        self.held.with(|state, block| Ok(state.insert(op, ir::InsertionPoint::End(block))?))
    }

    /// Gives the block one more argument. Arguments have no locations, so `loc` is not kept.
    #[pyo3(signature = (r#type, loc=None))]
    #[allow(unused_variables)]
    fn add_argument<'py>(
        &self,
        py: Python<'py>,
        r#type: &Type,
        loc: Option<&Location>,
    ) -> PyResult<Bound<'py, Value>> {
        let ty = r#type.0.core_in(&self.held.context)?;
        let argument = self.held.with(|state, block| Ok(state.add_argument(block, ty)?))?;
        Value::object(self.held.context(py), argument)
    }

    /// The operation whose region holds the block.
    #[getter]
    fn owner<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Operation>> {
        Ok(self.region(py)?.owner.into_bound(py))
    }

    #[getter]
    fn region(&self, py: Python<'_>) -> PyResult<Region> {
        let region = self
            .held
            .with(|state, block| Ok(state.block_region(block)?.ok_or(ir::Error::Detached)?))?;
        Region::object(self.held.context(py), region)
    }

    #[getter]
    fn arguments(slf: &Bound<'_, Self>) -> List {
        Self::list(slf, Contents::Arguments)
    }

    #[getter]
    fn operations(slf: &Bound<'_, Self>) -> List {
        Self::list(slf, Contents::Operations)
    }

    fn __iter__(slf: &Bound<'_, Self>) -> PyResult<Items> {
        Self::operations(slf).__iter__(slf.py())
    }

    fn __str__(&self) -> PyResult<String> {
        self.held.with(|state, block| Ok(state.display_block(block)?))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.held == other.held
    }

    fn __hash__(&self) -> u64 {
        self.held.hash_code()
    }
}
