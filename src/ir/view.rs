//! Reading an operation that is known to exist.

use std::iter::successors;

use super::definition::Source;
use super::operation::{AttributeKey, OperationData};
use super::{
    Attribute, AttributeKind, Block, Context, Definition, Error, FieldDefinition, Location,
    Operation, Region, Result, Type, Value,
};

/// A live operation, borrowed from its context by [`Context::op`].
#[derive(Clone, Copy)]
pub struct Op<'a> {
    pub(super) context: &'a Context,
    pub(super) handle: Operation,
    pub(super) data: &'a OperationData,
}

impl<'a> Op<'a> {
    /// The context that owns the operation.
    pub fn context(self) -> &'a Context {
        self.context
    }

    /// The handle, which outlives the borrow.
    pub fn handle(self) -> Operation {
        self.handle
    }

    /// What kind of operation it is.
    pub fn definition(self) -> &'static Definition {
        self.data.definition
    }

    /// The full name, such as `acc.parallel`.
    pub fn name(self) -> &'a str {
        let unregistered = self.keyed_attribute(AttributeKey::OPERATION_NAME);
        unregistered.map_or(self.definition().name, |name| self.context.attribute_spelling(name))
    }

    /// Where it came from.
    pub fn location(self) -> Location {
        self.data.location
    }

    /// The operands of all groups, in order.
    #[inline]
    pub fn operands(self) -> &'a [Value] {
        &self.data.operands
    }

    /// The values that it defines.
    #[inline]
    pub fn results(self) -> &'a [Value] {
        &self.data.results
    }

    /// The result at `index`.
    pub fn result(self, index: usize) -> Result<Value> {
        self.results().get(index).copied().ok_or(Error::OutOfRange)
    }

    /// The blocks to which it may pass control.
    #[inline]
    pub fn successors(self) -> &'a [Block] {
        &self.data.successors
    }

    /// Its regions.
    pub fn regions(self) -> &'a [Region] {
        &self.data.regions
    }

    /// The region at `index`.
    pub fn region(self, index: usize) -> Result<Region> {
        self.regions().get(index).copied().ok_or(Error::OutOfRange)
    }

    /// The blocks of the region at `index`, if there is one.
    pub fn blocks(self, index: usize) -> impl Iterator<Item = Block> + use<'a> {
        successors(self.entry_block(index), move |&block| self.context.blocks[block].links.next)
    }

    /// The first block of the region at `index`.
    pub fn entry_block(self, index: usize) -> Option<Block> {
        self.context.regions[*self.regions().get(index)?].blocks.first
    }

    /// The operations directly inside its regions.
    pub fn children(self) -> impl Iterator<Item = Op<'a>> {
        let blocks = (0..self.regions().len()).flat_map(move |index| self.blocks(index));
        blocks.flat_map(move |block| self.context.ops(block))
    }

    /// The block that holds it.
    pub fn block(self) -> Option<Block> {
        self.data.parent
    }

    /// The operation whose region holds it.
    pub fn parent(self) -> Option<Self> {
        self.context.op(self.context.block_parent(self.block()?).ok()??).ok()
    }

    /// The operation itself, then its parent, and so on outwards.
    pub fn ancestors(self) -> impl Iterator<Item = Op<'a>> {
        successors(Some(self), |op| op.parent())
    }

    /// The operation after it in its block.
    #[inline]
    pub fn next(self) -> Option<Self> {
        self.context.op(self.data.links.next?).ok()
    }

    /// The operation before it in its block.
    pub fn previous(self) -> Option<Self> {
        self.context.op(self.data.links.previous?).ok()
    }

    /// The attribute that MLIR knows by `name`.
    pub fn attribute(self, name: impl AsRef<[u8]>) -> Option<Attribute> {
        self.keyed_attribute(AttributeKey::find(self.context, self.definition(), name.as_ref())?)
    }

    /// Whether an attribute of this name is the operation's own, and not one that may be discarded.
    pub fn is_inherent(self, name: impl AsRef<[u8]>) -> bool {
        let key = AttributeKey::find(self.context, self.definition(), name.as_ref());
        key.is_some_and(|key| key.is_property(self.definition()))
    }

    /// All attributes with their names, in the order in which they were set.
    pub fn attributes(self) -> impl Iterator<Item = (&'a [u8], Attribute)> {
        let visible = self
            .data
            .attributes
            .entries
            .iter()
            .filter(|entry| entry.0 != AttributeKey::OPERATION_NAME);
        visible.map(move |&(key, value)| (key.name(self.context, self.definition()), value))
    }

    #[inline]
    pub(super) fn keyed_attribute(self, key: AttributeKey) -> Option<Attribute> {
        self.data.attributes.get(key)
    }

    /// The type of the operand at `index`, or `none`.
    #[inline]
    pub(crate) fn operand_type(self, index: usize) -> Type {
        self.operands().get(index).map_or(Type::NONE, |&value| self.context.type_of(value))
    }

    /// The type of the first result, or `none`.
    #[inline]
    pub(crate) fn result_type(self) -> Type {
        self.results().first().map_or(Type::NONE, |&value| self.context.type_of(value))
    }

    #[inline(always)]
    pub(crate) fn field(self, index: usize) -> Field<'a> {
        let values = match self.definition().layout.sources[index] {
            Source::Nowhere => None,
            Source::Results => Some(self.results()),
            Source::Operand(at) => self.operands().get(usize::from(at)).map(std::slice::from_ref),
            Source::Group(group) => self.group(group.into()),
        };
        Field { op: self, index, values: values.unwrap_or_default() }
    }

    /// A field that is known to have no values.
    #[inline]
    pub(crate) fn attribute_field(self, index: usize) -> Field<'a> {
        Field { op: self, index, values: &[] }
    }

    fn group(self, group: usize) -> Option<&'a [Value]> {
        let (layout, operands) = (&self.definition().layout, self.operands());
        if layout.segmented {
            let (&size, before) = self.segments()?.get(..=group)?.split_last()?;
            let start = before.iter().fold(0, |sum: i64, &size| sum.saturating_add(size));
            return operands.get(start as usize..)?.get(..size as usize);
        }
        // Groups after the flexible one are counted from the end.
        let from_end = |group: usize| (operands.len() + group).checked_sub(layout.groups);
        let start = if Some(group) == layout.flexible { group } else { from_end(group)? };
        operands.get(start..from_end(group + 1)?)
    }

    #[inline]
    pub(super) fn segments(self) -> Option<&'a [i64]> {
        match self.context.attribute_kind(self.keyed_attribute(AttributeKey::SEGMENTS)?) {
            AttributeKind::DenseArray(Type::I32, sizes) => Some(sizes),
            _ => None,
        }
    }
}

/// One declared field of an operation. What a malformed operation lacks reads as empty.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(crate) op: Op<'a>,
    pub(super) index: usize,
    values: &'a [Value],
}

impl<'a> Field<'a> {
    pub(crate) fn context(self) -> &'a Context {
        self.op.context
    }

    #[inline]
    pub(crate) fn definition(self) -> &'static FieldDefinition {
        &self.op.definition().fields[self.index]
    }

    #[inline]
    pub(crate) fn is_omitted(self) -> bool {
        self.op.definition().layout.omits(self.index)
    }

    #[inline]
    pub(crate) fn attribute(self, slot: usize) -> Option<Attribute> {
        self.op.keyed_attribute(AttributeKey::declared(self.index, slot))
    }

    /// The field's operands, or its results if it has those.
    #[inline]
    pub(crate) fn values(self) -> &'a [Value] {
        self.values
    }

    /// Whether the field has neither values nor attributes.
    #[inline]
    pub(crate) fn is_absent(self) -> bool {
        self.values.is_empty() && !self.op.data.attributes.has_field(self.index)
    }

    /// The field's successors, and those of later fields.
    pub(crate) fn successors(self) -> &'a [Block] {
        let first = usize::from(self.op.definition().layout.successor[self.index]);
        self.op.successors().get(first..).unwrap_or_default()
    }
}
