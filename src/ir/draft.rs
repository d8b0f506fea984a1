//! Creating an operation, part by part.

use super::context::{RegionData, ValueData};
use super::list::List;
use super::operation::{AttributeKey, OperationData};
use super::{
    Attribute, Block, Context, Definition, Error, Location, Operation, OperationState, Result,
    Type, Value, ValueOwner,
};

/// An operation that is being made. Its parts go straight to where they will stay, since gathering
/// them first and then moving them would take as long as all the rest.
///
/// The types of its results wait in the context, so that a draft is just a pointer.
pub(crate) struct Draft {
    data: Box<OperationData>,
}

impl Draft {
    #[inline]
    pub(crate) fn new(
        context: &mut Context,
        definition: &'static Definition,
        location: Location,
    ) -> Self {
        let mut data = context.spare_operations.pop().unwrap_or_else(OperationData::blank);
        (data.definition, data.location) = (definition, location);
        context.draft_results.clear();
        Self { data }
    }

    /// The operands so far.
    #[inline]
    pub(crate) fn operands(&self) -> &[Value] {
        &self.data.operands
    }

    #[inline]
    pub(crate) fn operand(&mut self, value: Value) {
        self.data.operands.push(value);
    }

    #[inline]
    pub(crate) fn result(&mut self, context: &mut Context, ty: Type) {
        context.draft_results.push(ty);
    }

    pub(crate) fn successor(&mut self, block: Block) {
        self.data.successors.push(block);
    }

    #[inline]
    pub(crate) fn attribute(&mut self, key: AttributeKey, value: Attribute) {
        self.data.attributes.push(key, value);
    }

    /// Adds empty regions, and gives the operation unless one of its parts is stale.
    #[inline(always)]
    pub(crate) fn finish(self, context: &mut Context, regions: usize) -> Result<Operation> {
        let Self { data } = self;
        let Context { operations, values, blocks, .. } = context;
        if !data.operands.iter().all(|&value| values.contains_key(value)) {
            return Err(Error::StaleValue);
        }
        if !data.successors.iter().all(|&block| blocks.contains_key(block)) {
            return Err(Error::StaleBlock);
        }
        let operation = operations.insert(data);
        let (data, owner) = (&mut operations[operation], ValueOwner::Result(operation));
        for &ty in &context.draft_results {
            data.results.push(values.insert(ValueData { ty, owner }));
        }
        if regions > 0 || !data.successors.is_empty() || context.uses.get_mut().is_some() {
            context.connect(operation, regions);
        }
        Ok(operation)
    }
}

impl Context {
    /// What only some new operations need: regions, and notes with their successors and operands.
    #[inline(never)]
    fn connect(&mut self, operation: Operation, regions: usize) {
        let data = &mut self.operations[operation];
        let empty = || RegionData { parent: operation, blocks: List::default() };
        data.regions.extend((0..regions).map(|_| self.regions.insert(empty())));
        data.successors.iter().for_each(|&block| self.blocks[block].references += 1);
        if let Some(uses) = self.uses.get_mut() {
            uses.add_all(operation, &data.operands);
        }
    }

    /// Makes an operation that is in no block yet.
    pub fn create(&mut self, state: OperationState) -> Result<Operation> {
        let Draft { mut data } = Draft::new(self, state.definition, state.location);
        data.operands.extend_from_slice(&state.operands);
        data.successors.extend_from_slice(&state.successors);
        data.attributes = state.attributes;
        self.draft_results.extend_from_slice(&state.result_types);
        Draft { data }.finish(self, state.regions)
    }
}
