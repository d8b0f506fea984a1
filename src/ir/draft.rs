//! Creating an operation, part by part.

use super::context::{RegionData, ValueData};
use super::layout::Place;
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
        data.renew(definition, location);
        context.draft_results.clear();
        Self { data }
    }

    /// A draft that has all the parts of `state` but its regions.
    pub(super) fn of(context: &mut Context, state: OperationState) -> Self {
        let Self { mut data } = Self::new(context, state.definition, state.location);
        data.operands.extend_from_slice(&state.operands);
        data.successors.extend_from_slice(&state.successors);
        data.attributes = state.attributes;
        context.draft_results.extend_from_slice(&state.result_types);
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

    /// Refuses an operation that has a stale part.
    #[inline(always)]
    pub(super) fn check(&self, context: &Context) -> Result<()> {
        if !self.data.operands.iter().all(|&value| context.values.contains_key(value)) {
            return Err(Error::StaleValue);
        }
        if !self.data.successors.iter().all(|&block| context.blocks.contains_key(block)) {
            return Err(Error::StaleBlock);
        }
        Ok(())
    }

    /// Makes the operation, with empty regions, at `place`.
    #[inline(always)]
    pub(super) fn finish(self, context: &mut Context, regions: usize, place: Place) -> Operation {
        let Self { mut data } = self;
        let Context { operations, values, blocks, draft_results, .. } = context;
        let needs_connecting = regions + data.successors.len() > 0 || data.may_define_symbol();
        let list = place.map(|(block, next)| (&mut blocks[block].operations, next));
        let links = list.as_ref().map(|(list, next)| list.links_before(operations, *next));
        (data.parent, data.links) = (place.map(|(block, _)| block), links.unwrap_or_default());
        let operation = operations.insert(data);
        let (results, owner) = (&mut operations[operation].results, ValueOwner::Result(operation));
        match **draft_results {
            [] => {}
            [ty] => results.push(values.insert(ValueData { ty, owner })),
            _ => results
                .extend(draft_results.iter().map(|&ty| values.insert(ValueData { ty, owner }))),
        }
        if let Some(((list, _), links)) = list.zip(links) {
            list.adopt(operations, operation, links);
        }
        if needs_connecting || context.uses.get_mut().is_some() {
            context.connect(operation, regions);
        }
        operation
    }
}

impl Context {
    /// Adds what only some new operations need: regions, branches, uses and a symbol.
    #[inline(never)]
    fn connect(&mut self, operation: Operation, regions: usize) {
        let data = &mut self.operations[operation];
        let empty = || RegionData { parent: operation, blocks: List::default() };
        data.regions.extend((0..regions).map(|_| self.regions.insert(empty())));
        data.successors.iter().for_each(|&block| self.blocks[block].references += 1);
        if let Some(uses) = self.uses.get_mut() {
            uses.add_all(operation, &data.operands);
        }
        self.list_symbol(operation);
    }

    /// Makes an operation that is in no block yet.
    pub fn create(&mut self, state: OperationState) -> Result<Operation> {
        let regions = state.regions;
        let draft = Draft::of(self, state);
        draft.check(self)?;
        Ok(draft.finish(self, regions, None))
    }
}
