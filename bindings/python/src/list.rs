//! The lists of operations, blocks, regions and values.

use std::sync::Arc;

use accir::ir;
use accir_c::{Error, Result, State};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PySlice, PyTuple};
use rustc_hash::FxHashMap;

use crate::block::{ArgumentLocations, Block, Region};
use crate::context::Context;
use crate::error::raise;
use crate::live::lock;
use crate::operation::Operation;
use crate::types::Type;
use crate::value::Value;

/// A list up to this length is quicker to read again than to remember.
const SHORT: usize = 16;

/// Which list it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Contents {
    Operands(ir::Operation),
    Results(ir::Operation),
    Successors(ir::Operation),
    Regions(ir::Operation),
    Blocks(ir::Region),
    Arguments(ir::Block),
    Operations(ir::Block),
}

#[derive(Clone, Copy)]
enum Item {
    Operation(ir::Operation),
    Region(ir::Region),
    Block(ir::Block),
    Value(ir::Value),
}

/// The long lists that have been read since the last edit. Operations and blocks are linked, and
/// without this a loop over their indices would take quadratic time.
#[derive(Default)]
pub struct Snapshots {
    edits: u64,
    lists: FxHashMap<Contents, Arc<[Item]>>,
}

/// A list in the IR. It follows edits, but a loop goes through the items that were there at its
/// start, less any operations erased since.
#[pyclass(frozen, sequence, generic, module = "accir.ir")]
pub struct List {
    context: Py<Context>,
    contents: Contents,
    /// What keeps the list alive.
    owner: Py<PyAny>,
}

/// Goes through a list.
#[pyclass(module = "accir.ir")]
pub struct Items {
    context: Py<Context>,
    items: Arc<[Item]>,
    passed: usize,
    _owner: Py<PyAny>,
}

/// Where a Python index leads in a list of this length.
pub fn position(index: isize, length: usize) -> Result<usize> {
    let start = if index < 0 { length } else { 0 };
    start
        .checked_add_signed(index)
        .filter(|&at| at < length)
        .ok_or(Error::Ir(ir::Error::OutOfRange))
}

impl Contents {
    fn read<'a>(self, ir: &'a ir::Context) -> ir::Result<Box<dyn Iterator<Item = Item> + 'a>> {
        let values = |values: &'a [ir::Value]| Box::new(values.iter().copied().map(Item::Value));
        Ok(match self {
            Self::Operands(op) => values(ir.op(op)?.operands()),
            Self::Results(op) => values(ir.op(op)?.results()),
            Self::Arguments(block) => values(ir.arguments(block)?),
            Self::Successors(op) => {
                Box::new(ir.op(op)?.successors().iter().copied().map(Item::Block))
            }
            Self::Regions(op) => Box::new(ir.op(op)?.regions().iter().copied().map(Item::Region)),
            Self::Blocks(region) => Box::new(ir.blocks(region)?.map(Item::Block)),
            Self::Operations(block) => Box::new(ir.operations(block)?.map(Item::Operation)),
        })
    }
}

impl Item {
    fn object(self, context: &Bound<'_, Context>) -> PyResult<Py<PyAny>> {
        match self {
            Self::Operation(op) => Operation::object(context, op)?.into_py_any(context.py()),
            Self::Region(region) => Region::object(context, region)?.into_py_any(context.py()),
            Self::Block(block) => Block::object(context, block)?.into_py_any(context.py()),
            Self::Value(value) => Value::object(context, value)?.into_py_any(context.py()),
        }
    }
}

impl Snapshots {
    fn get(&mut self, state: &State, contents: Contents) -> Result<Arc<[Item]>> {
        if self.edits != state.edits() {
            *self = Self { edits: state.edits(), lists: FxHashMap::default() };
        }
        if let Some(known) = self.lists.get(&contents) {
            return Ok(known.clone());
        }
        let items: Arc<[Item]> = contents.read(state)?.collect();
        self.lists.extend((items.len() > SHORT).then(|| (contents, items.clone())));
        Ok(items)
    }
}

impl List {
    pub fn new(context: &Bound<'_, Context>, contents: Contents, owner: &Bound<'_, PyAny>) -> Self {
        Self { context: context.clone().unbind(), contents, owner: owner.clone().unbind() }
    }

    fn items(&self) -> PyResult<Arc<[Item]>> {
        let context = self.context.get();
        context.with(|state| lock(&context.snapshots).get(state, self.contents))
    }

    /// The items near the ends need no snapshot, which a loop that edits would take each time.
    fn item(&self, index: isize) -> PyResult<Item> {
        let near = self.context.get().with(|state| {
            Ok(match (self.contents, usize::try_from(index)) {
                (contents, Ok(index @ ..SHORT)) => contents.read(state)?.nth(index),
                (Contents::Operations(block), _) if index == -1 => {
                    state.last_operation(block)?.map(Item::Operation)
                }
                _ => None,
            })
        })?;
        near.map_or_else(
            || self.items().and_then(|all| Ok(all[position(index, all.len()).map_err(raise)?])),
            Ok,
        )
    }
}

#[pymethods]
impl List {
    fn __len__(&self) -> PyResult<usize> {
        Ok(self.items()?.len())
    }

    fn __bool__(&self) -> PyResult<bool> {
        self.context.get().with(|state| Ok(self.contents.read(state)?.next().is_some()))
    }

    pub fn __iter__(&self, py: Python<'_>) -> PyResult<Items> {
        let context = self.context.clone_ref(py);
        let _owner = self.owner.clone_ref(py);
        Ok(Items { context, items: self.items()?, passed: 0, _owner })
    }

    fn __getitem__(&self, key: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let context = self.context.bind(key.py());
        let Ok(slice) = key.cast::<PySlice>() else {
            return self.item(key.extract()?)?.object(context);
        };
        let items = self.items()?;
        let range = slice.indices(items.len() as isize)?;
        let chosen = (0..range.slicelength as isize).map(|nth| range.start + nth * range.step);
        let objects = chosen.map(|index| items[index as usize].object(context));
        objects.collect::<PyResult<Vec<_>>>()?.into_py_any(key.py())
    }

    fn __add__<'py>(
        slf: &Bound<'py, Self>,
        other: &Bound<'py, PyAny>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        slf.try_iter()?.chain(other.try_iter()?).collect()
    }

    /// Changes an operand or a successor.
    fn __setitem__(&self, index: isize, item: &Bound<'_, PyAny>) -> PyResult<()> {
        let context = self.context.get();
        let index = position(index, self.__len__()?).map_err(raise)?;
        match self.contents {
            Contents::Operands(op) => {
                let value = item.cast::<Value>()?.get().held.core_in(&self.context)?;
                context.with(|state| Ok(state.set_operand(op, index, value)?))
            }
            Contents::Successors(op) => {
                let block = item.cast::<Block>()?.get().held.core_in(&self.context)?;
                context.with(|state| Ok(state.set_successor(op, index, block)?))
            }
            _ => Err(PyTypeError::new_err("only operands and successors can be assigned")),
        }
    }

    /// Adds a new block, with arguments of these types, to the blocks of a region.
    #[pyo3(signature = (*arg_types, arg_locs=None))]
    #[allow(unused_variables)]
    fn append(
        &self,
        arg_types: &Bound<'_, PyTuple>,
        arg_locs: ArgumentLocations<'_>,
    ) -> PyResult<Block> {
        let Contents::Blocks(region) = self.contents else {
            return Err(PyTypeError::new_err("only a region's blocks can be appended to"));
        };
        let context = self.context.bind(arg_types.py());
        let types = arg_types.extract::<Vec<_>>()?;
        Block::create(context, &types, |ir, block| ir.move_block_to_end(block, region))
    }

    /// The types of a list of values.
    #[getter]
    fn types<'py>(slf: &Bound<'py, Self>) -> PyResult<Vec<Bound<'py, Type>>> {
        slf.try_iter()?.map(|item| item?.cast::<Value>()?.get().r#type(slf.py())).collect()
    }
}

#[pymethods]
impl Items {
    fn __iter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        slf
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let next = self.context.get().with(|state| {
            let is_erased =
                |item: &Item| matches!(*item, Item::Operation(op) if state.op(op).is_err());
            let mut rest = self.items[self.passed..].iter().inspect(|_| self.passed += 1);
            Ok(rest.find(|item| !is_erased(item)).copied())
        })?;
        next.map(|item| item.object(self.context.bind(py))).transpose()
    }
}
