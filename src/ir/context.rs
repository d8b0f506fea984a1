//! The owner of all IR, and how to read its blocks, regions and values.

use std::iter::successors;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use slotmap::SlotMap;
use smallvec::SmallVec;

use super::attributes::Attributes;
use super::list::{Linked, Links, List};
use super::operation::OperationData;
use super::symbols::SymbolIndex;
use super::types::Types;
use super::uses::UseLists;
use super::{Block, Error, Op, Operation, Region, Result, Symbol, Text, Traits, Type, Value};

/// Owns operations, blocks, regions and values, and interns types, attributes and strings.
#[derive(Debug)]
pub struct Context {
    /// Tells it from every other context, whose types and attributes have the same numbers.
    pub(super) identity: u64,
    /// Whether nothing will read the locations of operations, so that they need not be worked out.
    pub(crate) ignores_locations: bool,
    pub(super) operations: SlotMap<Operation, Box<OperationData>>,
    /// What erased operations have left, so that making one seldom needs new memory.
    #[expect(clippy::vec_box, reason = "the boxes are what is reused")]
    pub(super) spare_operations: Vec<Box<OperationData>>,
    /// The types of the results of the operation that is being made.
    pub(super) draft_results: Vec<Type>,
    pub(super) blocks: SlotMap<Block, BlockData>,
    pub(super) regions: SlotMap<Region, RegionData>,
    pub(super) values: SlotMap<Value, ValueData>,
    pub(super) uses: OnceLock<UseLists>,
    pub(super) symbols: SymbolIndex,
    pub(super) types: Types,
    pub(super) attributes: Attributes,
    texts: IndexSet<Box<[u8]>, FxBuildHasher>,
}

/// What defines a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueOwner {
    /// The value is a result of this operation.
    Result(Operation),
    /// The value is an argument of this block.
    Argument(Block),
}

#[derive(Debug, Default)]
pub(super) struct BlockData {
    pub(super) parent: Option<Region>,
    pub(super) links: Links<Block>,
    pub(super) operations: List<Operation>,
    pub(super) arguments: SmallVec<[Value; 2]>,
    /// How often the block is named as a successor.
    pub(super) references: usize,
}

#[derive(Debug)]
pub(super) struct RegionData {
    pub(super) parent: Operation,
    pub(super) blocks: List<Block>,
}

#[derive(Debug)]
pub(super) struct ValueData {
    pub(super) ty: Type,
    pub(super) owner: ValueOwner,
}

impl Linked<Block> for BlockData {
    fn links(&mut self) -> &mut Links<Block> {
        &mut self.links
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl Context {
    /// A context with no IR in it.
    pub fn new() -> Self {
        static CONTEXTS: AtomicU64 = AtomicU64::new(0);
        let mut context = Self {
            identity: CONTEXTS.fetch_add(1, Ordering::Relaxed),
            ignores_locations: false,
            operations: SlotMap::default(),
            spare_operations: Vec::new(),
            draft_results: Vec::new(),
            blocks: SlotMap::default(),
            regions: SlotMap::default(),
            values: SlotMap::default(),
            uses: OnceLock::new(),
            symbols: SymbolIndex::default(),
            types: Types::default(),
            attributes: Attributes::default(),
            texts: IndexSet::from_iter([Box::default()]),
        };
        context.intern_well_known_types();
        context.intern_well_known_attributes();
        context
    }

    /// Interns a string.
    pub fn text(&mut self, bytes: impl AsRef<[u8]>) -> Text {
        let bytes = bytes.as_ref();
        let known = self.texts.get_index_of(bytes);
        Text(known.unwrap_or_else(|| self.texts.insert_full(bytes.into()).0) as u32)
    }

    /// Interns a symbol's name, which need not be defined yet.
    pub fn symbol(&mut self, name: impl AsRef<[u8]>) -> Symbol {
        Symbol(self.text(name))
    }

    /// The bytes of an interned string.
    pub fn bytes(&self, text: Text) -> &[u8] {
        self.texts.get_index(text.0 as usize).map_or(&[], |bytes| bytes)
    }

    pub(super) fn find_text(&self, bytes: &[u8]) -> Option<Text> {
        self.texts.get_index_of(bytes).map(|index| Text(index as u32))
    }

    /// A view from which all of an operation can be read.
    #[inline]
    pub fn op(&self, handle: Operation) -> Result<Op<'_>> {
        let data = self.operations.get(handle).ok_or(Error::StaleOperation)?;
        Ok(Op { context: self, handle, data })
    }

    /// A value's type.
    #[inline]
    pub fn value_type(&self, value: Value) -> Result<Type> {
        Ok(self.value_data(value)?.ty)
    }

    /// A value's type, or [`Type::NONE`] if the value is stale.
    #[inline]
    pub fn type_of(&self, value: Value) -> Type {
        self.value_type(value).unwrap_or(Type::NONE)
    }

    /// The operation or block that defines a value.
    pub fn owner(&self, value: Value) -> Result<ValueOwner> {
        Ok(self.value_data(value)?.owner)
    }

    /// The operation that defines a value, if it is a live result.
    pub fn defining_op(&self, value: Value) -> Option<Op<'_>> {
        match self.owner(value).ok()? {
            ValueOwner::Result(operation) => self.op(operation).ok(),
            ValueOwner::Argument(_) => None,
        }
    }

    /// The block in which a value is defined, unless its operation is detached.
    pub fn defining_block(&self, value: Value) -> Result<Option<Block>> {
        Ok(match self.owner(value)? {
            ValueOwner::Result(operation) => self.op(operation)?.block(),
            ValueOwner::Argument(block) => Some(block),
        })
    }

    /// A new block that is in no region yet.
    pub fn create_block(&mut self, argument_types: &[Type]) -> Block {
        let block = self.blocks.insert(BlockData::default());
        for &ty in argument_types {
            let argument = self.create_value(ty, ValueOwner::Argument(block));
            self.blocks[block].arguments.push(argument);
        }
        block
    }

    /// Gives a block one more argument.
    pub fn add_argument(&mut self, block: Block, ty: Type) -> Result<Value> {
        self.block_data(block)?;
        let argument = self.create_value(ty, ValueOwner::Argument(block));
        self.blocks[block].arguments.push(argument);
        Ok(argument)
    }

    /// A block's arguments.
    pub fn arguments(&self, block: Block) -> Result<&[Value]> {
        Ok(&self.block_data(block)?.arguments)
    }

    /// A block's operations, in order.
    pub fn operations(&self, block: Block) -> Result<impl Iterator<Item = Operation> + use<'_>> {
        Ok(successors(self.first_operation(block)?, |&at| self.operations[at].links.next))
    }

    /// Views of a block's operations, in order. A stale block has none.
    pub fn ops(&self, block: Block) -> impl Iterator<Item = Op<'_>> {
        let first = self.first_operation(block).ok().flatten();
        successors(first.and_then(|first| self.op(first).ok()), |op| op.next())
    }

    /// The operation that a block starts with.
    pub fn first_operation(&self, block: Block) -> Result<Option<Operation>> {
        Ok(self.block_data(block)?.operations.first)
    }

    /// The operation that a block ends with.
    pub fn last_operation(&self, block: Block) -> Result<Option<Operation>> {
        Ok(self.block_data(block)?.operations.last)
    }

    /// A block's last operation, if that is a terminator.
    pub fn terminator(&self, block: Block) -> Result<Option<Operation>> {
        let last = self.last_operation(block)?;
        Ok(last.filter(|&last| self.operations[last].definition.has(Traits::TERMINATOR)))
    }

    /// Whether any operation names the block as a successor.
    pub fn has_predecessors(&self, block: Block) -> Result<bool> {
        Ok(self.block_data(block)?.references > 0)
    }

    /// The region that holds a block.
    pub fn block_region(&self, block: Block) -> Result<Option<Region>> {
        Ok(self.block_data(block)?.parent)
    }

    /// The operation whose region holds a block.
    pub fn block_parent(&self, block: Block) -> Result<Option<Operation>> {
        Ok(self.block_region(block)?.map(|region| self.regions[region].parent))
    }

    /// The block after this one in its region.
    pub fn next_block(&self, block: Block) -> Result<Option<Block>> {
        Ok(self.block_data(block)?.links.next)
    }

    /// A region's blocks, in order.
    pub fn blocks(&self, region: Region) -> Result<impl Iterator<Item = Block> + use<'_>> {
        Ok(successors(self.entry_block(region)?, |&at| self.blocks[at].links.next))
    }

    /// A region's first block.
    pub fn entry_block(&self, region: Region) -> Result<Option<Block>> {
        Ok(self.region_data(region)?.blocks.first)
    }

    /// The operation that holds a region.
    pub fn region_parent(&self, region: Region) -> Result<Operation> {
        Ok(self.region_data(region)?.parent)
    }

    /// An operation and all those inside it, each before its contents.
    ///
    /// The list is taken at once, so the IR can be edited while going through it.
    pub fn walk(&self, root: Operation) -> Result<Vec<Operation>> {
        let (mut found, mut pending) = (Vec::new(), vec![root]);
        while let Some(operation) = pending.pop() {
            found.push(operation);
            let start = pending.len();
            pending.extend(self.op(operation)?.children().map(Op::handle));
            pending[start..].reverse();
        }
        Ok(found)
    }

    #[inline]
    pub(super) fn create_value(&mut self, ty: Type, owner: ValueOwner) -> Value {
        self.values.insert(ValueData { ty, owner })
    }

    #[inline]
    pub(super) fn block_data(&self, block: Block) -> Result<&BlockData> {
        self.blocks.get(block).ok_or(Error::StaleBlock)
    }

    pub(super) fn region_data(&self, region: Region) -> Result<&RegionData> {
        self.regions.get(region).ok_or(Error::StaleRegion)
    }

    #[inline]
    pub(super) fn value_data(&self, value: Value) -> Result<&ValueData> {
        self.values.get(value).ok_or(Error::StaleValue)
    }
}
