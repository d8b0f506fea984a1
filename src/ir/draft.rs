//! Creating an operation, part by part.

use super::context::RegionData;
use super::list::List;
use super::operation::{AttributeKey, OperationData};
use super::{
    Attribute, Block, Context, Definition, Error, Location, Operation, OperationState, Result,
    Type, Value, ValueOwner,
};

/// An operation that is being made. Its parts go straight to where they will stay, since gathering
/// them first and then moving them would take as long as all the rest.
pub(crate) struct Draft {
    operation: Operation,
    error: Option<Error>,
}

impl Draft {
    #[inline]
    pub(crate) fn new(
        context: &mut Context,
        definition: &'static Definition,
        location: Location,
    ) -> Self {
        let operation =
            context.operations.insert_with_key(|_| OperationData::new(definition, location));
        Self { operation, error: None }
    }

    /// The operands so far.
    #[inline]
    pub(crate) fn operands<'a>(&self, context: &'a Context) -> &'a [Value] {
        &context.operations[self.operation].operands
    }

    #[inline]
    pub(crate) fn operand(&mut self, context: &mut Context, value: Value) {
        let Some(used) = context.values.get_mut(value) else { return self.fail(Error::StaleValue) };
        let data = &mut context.operations[self.operation];
        data.uses.push(context.uses.add(used, self.operation, data.operands.len()));
        data.operands.push(value);
    }

    #[inline]
    pub(crate) fn result(&mut self, context: &mut Context, ty: Type) {
        let result = context.create_value(ty, ValueOwner::Result(self.operation));
        context.operations[self.operation].results.push(result);
    }

    pub(crate) fn successor(&mut self, context: &mut Context, block: Block) {
        let Some(target) = context.blocks.get_mut(block) else {
            return self.fail(Error::StaleBlock);
        };
        target.references += 1;
        context.operations[self.operation].successors.push(block);
    }

    #[inline]
    pub(crate) fn attribute(&mut self, context: &mut Context, key: AttributeKey, value: Attribute) {
        context.operations[self.operation].attributes.push(key, value);
    }

    /// Adds empty regions, and gives the operation unless one of its parts was stale.
    #[inline]
    pub(crate) fn finish(self, context: &mut Context, regions: usize) -> Result<Operation> {
        if let Some(error) = self.error {
            return context.erase(self.operation).and(Err(error));
        }
        if regions > 0 {
            let empty = || RegionData { parent: self.operation, blocks: List::default() };
            context.operations[self.operation].regions =
                (0..regions).map(|_| context.regions.insert(empty())).collect();
        }
        Ok(self.operation)
    }

    fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }
}

impl Context {
    /// Makes an operation that is in no block yet.
    pub fn create(&mut self, state: OperationState) -> Result<Operation> {
        let mut draft = Draft::new(self, state.definition, state.location);
        state.operands.iter().for_each(|&value| draft.operand(self, value));
        state.result_types.iter().for_each(|&ty| draft.result(self, ty));
        state.successors.iter().for_each(|&block| draft.successor(self, block));
        self.operations[draft.operation].attributes = state.attributes;
        draft.finish(self, state.regions)
    }
}
