//! Building IR without checking for an error at each step.

use std::ops::{Deref, DerefMut};

use super::{
    Block, Context, Draft, Error, InsertionPoint, Location, Operation, OperationState, Region,
    Result, Type, Value,
};

/// Creates operations one after another at an insertion point.
///
/// A step that fails gives a stale handle, and [`finish`](Self::finish) reports the first failure.
/// The builder owns its [`Context`], and dereferences to it.
#[derive(Debug, Default)]
pub struct Builder {
    context: Context,
    point: InsertionPoint,
    location: Location,
    error: Option<Error>,
}

impl Builder {
    /// A builder that leaves its operations detached until it is given an insertion point.
    pub fn new(context: Context) -> Self {
        Self { context, point: InsertionPoint::Detached, location: Location::UNKNOWN, error: None }
    }

    /// The context.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The context, for editing.
    pub fn context_mut(&mut self) -> &mut Context {
        &mut self.context
    }

    /// The first failure so far.
    pub fn error(&self) -> Option<Error> {
        self.error
    }

    /// Gives back the context, or the first failure.
    pub fn finish(self) -> Result<Context> {
        self.error.map_or(Ok(self.context), Err)
    }

    /// Takes over `context`, which [`give_back`](Self::give_back) returns.
    pub fn borrow(context: &mut Context) -> Self {
        Self::new(std::mem::take(context))
    }

    /// Puts the context back where it was borrowed from, and gives the first failure.
    pub fn give_back(self, context: &mut Context) -> Result<()> {
        *context = self.context;
        self.error.map_or(Ok(()), Err)
    }

    /// Unwraps the outcome of a step. A failure is recorded, and gives the default.
    #[inline]
    pub fn record<T: Default>(&mut self, outcome: Result<T>) -> T {
        outcome.unwrap_or_else(|error| {
            self.error.get_or_insert(error);
            T::default()
        })
    }

    /// The location that new operations get.
    pub fn location(&self) -> Location {
        self.location
    }

    /// Sets the location that new operations get.
    pub fn set_location(&mut self, location: Location) {
        self.location = location;
    }

    /// Where the next operation will go.
    pub fn insertion_point(&self) -> InsertionPoint {
        self.point
    }

    /// Moves the insertion point, and gives the one before.
    pub fn set_insertion_point(&mut self, point: InsertionPoint) -> InsertionPoint {
        std::mem::replace(&mut self.point, point)
    }

    /// Moves the insertion point to the end of a block.
    pub fn position_at_end(&mut self, block: Block) {
        self.point = InsertionPoint::End(block);
    }

    /// Moves the insertion point until the guard is dropped.
    pub fn at(&mut self, point: InsertionPoint) -> InsertionGuard<'_> {
        let saved = self.set_insertion_point(point);
        InsertionGuard { builder: self, saved }
    }

    /// The block that the next operation will go into.
    pub fn current_block(&self) -> Option<Block> {
        Some(self.context.resolve(self.point).ok()??.0)
    }

    /// The region that the next operation will go into.
    pub fn current_region(&self) -> Option<Region> {
        self.context.block_region(self.current_block()?).ok()?
    }

    /// Whether the current block already ends in a terminator.
    pub fn is_terminated(&self) -> bool {
        self.current_block()
            .is_some_and(|block| matches!(self.context.terminator(block), Ok(Some(_))))
    }

    /// Creates an operation from its parts, at the insertion point.
    pub fn build(&mut self, state: OperationState) -> Operation {
        let regions = state.regions;
        let draft = Draft::of(&mut self.context, state);
        self.build_draft(draft, regions)
    }

    /// Finishes an operation, at the insertion point.
    pub(crate) fn build_draft(&mut self, draft: Draft, regions: usize) -> Operation {
        match (draft.check(&self.context), self.point) {
            (Ok(()), InsertionPoint::End(block)) if self.block_data(block).is_ok() => {
                draft.finish(&mut self.context, regions, Some((block, None)))
            }
            (Ok(()), _) => self.build_elsewhere(draft, regions),
            (Err(error), _) => self.record(Err(error)),
        }
    }

    /// Kept apart, so that nearly all operations take code that knows them to end a block.
    #[inline(never)]
    fn build_elsewhere(&mut self, draft: Draft, regions: usize) -> Operation {
        let place = self.record(self.context.resolve(self.point));
        let operation = draft.finish(&mut self.context, regions, place);
        self.point = self.point.past(operation);
        operation
    }

    /// Moves an operation to the insertion point.
    pub fn place(&mut self, operation: Operation) {
        let inserted = self.context.insert(operation, self.point);
        self.record(inserted);
        self.point = self.point.past(operation);
    }

    /// An operation's first result.
    #[inline]
    pub fn result(&mut self, operation: Operation) -> Value {
        self.record(self.context.op(operation).and_then(|op| op.result(0)))
    }

    /// An operation's region at `index`.
    pub fn region(&mut self, operation: Operation, index: usize) -> Region {
        self.record(self.context.op(operation).and_then(|op| op.region(index)))
    }

    /// A block's argument at `index`.
    pub fn argument(&mut self, block: Block, index: usize) -> Value {
        let arguments = self.context.arguments(block);
        self.record(arguments.and_then(|all| all.get(index).copied().ok_or(Error::OutOfRange)))
    }

    /// Adds a block to the end of an operation's region at `index`.
    pub fn add_block(
        &mut self,
        operation: Operation,
        index: usize,
        argument_types: &[Type],
    ) -> Block {
        let region = self.region(operation, index);
        let block = self.context.append_block(region, argument_types);
        self.record(block)
    }

    /// Adds a block to the end of the current region. The insertion point stays.
    pub fn new_block(&mut self, argument_types: &[Type]) -> Block {
        let region = self.current_region().ok_or(Error::Detached);
        let block = region.and_then(|region| self.context.append_block(region, argument_types));
        self.record(block)
    }
}

impl Deref for Builder {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}

impl DerefMut for Builder {
    fn deref_mut(&mut self) -> &mut Context {
        &mut self.context
    }
}

/// Stands for a [`Builder`], and puts its insertion point back when dropped.
#[derive(Debug)]
#[must_use = "the insertion point is restored as soon as the guard is dropped"]
pub struct InsertionGuard<'a> {
    builder: &'a mut Builder,
    saved: InsertionPoint,
}

impl Deref for InsertionGuard<'_> {
    type Target = Builder;

    fn deref(&self) -> &Builder {
        self.builder
    }
}

impl DerefMut for InsertionGuard<'_> {
    fn deref_mut(&mut self) -> &mut Builder {
        self.builder
    }
}

impl Drop for InsertionGuard<'_> {
    fn drop(&mut self) {
        self.builder.point = self.saved;
    }
}
