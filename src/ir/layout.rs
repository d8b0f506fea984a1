//! Where operations and blocks are: inserting, moving, detaching and splitting.

use super::{Block, Context, Error, Op, Operation, Region, Result, Type};

/// Where an operation will go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InsertionPoint {
    /// Into no block.
    #[default]
    Detached,
    /// Before all operations of the block.
    Start(Block),
    /// After all operations of the block.
    End(Block),
    /// Just before the block's terminator.
    BeforeTerminator(Block),
    /// Just before the operation.
    Before(Operation),
    /// Just after the operation.
    After(Operation),
}

/// A block, with the operation in it that will come next; or no block.
pub(super) type Place = Option<(Block, Option<Operation>)>;

impl Context {
    /// Puts an operation at `point`, taking it from wherever it was.
    pub fn insert(&mut self, operation: Operation, point: InsertionPoint) -> Result<()> {
        let op = self.op(operation)?;
        let Some((block, next)) = self.resolve(point)? else { return self.detach(operation) };
        if next == Some(operation) {
            return Ok(());
        }
        if op.regions().iter().any(|&region| self.regions[region].blocks.first.is_some())
            && self.enclosing(block).any(|outer| outer.handle == operation)
        {
            return Err(Error::Cycle);
        }
        if op.block().is_some() {
            self.detach(operation)?;
        }
        let data = self.blocks[block].operations.insert(&mut self.operations, operation, next);
        data.parent = Some(block);
        self.list_symbol(operation);
        Ok(())
    }

    /// Where `point` is now.
    #[inline(always)]
    pub(super) fn resolve(&self, point: InsertionPoint) -> Result<Place> {
        let block_of = |operation| self.op(operation)?.block().ok_or(Error::Detached);
        Ok(Some(match point {
            InsertionPoint::Detached => return Ok(None),
            InsertionPoint::Start(block) => (block, self.first_operation(block)?),
            InsertionPoint::End(block) => self.block_data(block).map(|_| (block, None))?,
            InsertionPoint::BeforeTerminator(block) => {
                (block, Some(self.terminator(block)?.ok_or(Error::NoTerminator)?))
            }
            InsertionPoint::Before(next) => (block_of(next)?, Some(next)),
            InsertionPoint::After(previous) => {
                (block_of(previous)?, self.operations[previous].links.next)
            }
        }))
    }

    /// The operations around a block, from the inside out.
    pub(super) fn enclosing(&self, block: Block) -> impl Iterator<Item = Op<'_>> {
        let parent = self.block_parent(block).ok().flatten();
        parent.and_then(|parent| self.op(parent).ok()).into_iter().flat_map(Op::ancestors)
    }

    /// Moves an operation to just before another.
    pub fn move_before(&mut self, operation: Operation, other: Operation) -> Result<()> {
        self.insert(operation, InsertionPoint::Before(other))
    }

    /// Moves an operation to just after another.
    pub fn move_after(&mut self, operation: Operation, other: Operation) -> Result<()> {
        self.insert(operation, InsertionPoint::After(other))
    }

    /// Takes an operation out of its block, if it is in one, and keeps it alive.
    pub fn detach(&mut self, operation: Operation) -> Result<()> {
        if let Some(block) = self.op(operation)?.block() {
            self.unlist_symbol(operation);
            self.blocks[block].operations.remove(&mut self.operations, operation);
            self.operations[operation].parent = None;
        }
        Ok(())
    }

    /// Moves all operations of `source` to `point`, in order.
    pub fn move_operations(&mut self, source: Block, mut point: InsertionPoint) -> Result<()> {
        if let Some((target, _)) = self.resolve(point)? {
            self.refuse_cycle(source, target)?;
        }
        while let Some(operation) = self.first_operation(source)? {
            self.insert(operation, point)?;
            point = point.past(operation);
        }
        Ok(())
    }

    fn refuse_cycle(&self, outer: Block, inner: Block) -> Result<()> {
        let nested = outer == inner || self.enclosing(inner).any(|op| op.block() == Some(outer));
        if nested { Err(Error::Cycle) } else { Ok(()) }
    }

    /// Adds a new block at the end of a region.
    pub fn append_block(&mut self, region: Region, argument_types: &[Type]) -> Result<Block> {
        self.region_data(region)?;
        let block = self.create_block(argument_types);
        self.link_block(block, region, None);
        Ok(block)
    }

    /// Moves a block to the end of a region.
    pub fn move_block_to_end(&mut self, block: Block, region: Region) -> Result<()> {
        self.move_block(block, region, None)
    }

    /// Moves a block to just before another, in whichever region that is.
    pub fn move_block_before(&mut self, block: Block, other: Block) -> Result<()> {
        self.move_block(block, self.block_region(other)?.ok_or(Error::Detached)?, Some(other))
    }

    /// Moves a block to just after another, in whichever region that is.
    pub fn move_block_after(&mut self, block: Block, other: Block) -> Result<()> {
        let region = self.block_region(other)?.ok_or(Error::Detached)?;
        self.move_block(block, region, self.next_block(other)?)
    }

    /// Moves all blocks of `source` into `target`: before the block `next`, or else to the end.
    pub fn move_blocks(
        &mut self,
        source: Region,
        target: Region,
        next: Option<Block>,
    ) -> Result<()> {
        self.check_block_position(target, next)?;
        let blocks: Vec<Block> = self.blocks(source)?.collect();
        let holds_source =
            |op: Op<'_>| op.block().is_some_and(|block| self.blocks[block].parent == Some(source));
        if source == target || self.op(self.region_parent(target)?)?.ancestors().any(holds_source) {
            return Err(Error::Cycle);
        }
        for block in blocks {
            self.detach_block(block)?;
            self.link_block(block, target, next);
        }
        Ok(())
    }

    pub(super) fn check_block_position(&self, region: Region, next: Option<Block>) -> Result<()> {
        self.region_data(region)?;
        match next {
            Some(next) if self.block_region(next)? != Some(region) => Err(Error::Detached),
            _ => Ok(()),
        }
    }

    fn move_block(&mut self, block: Block, region: Region, next: Option<Block>) -> Result<()> {
        let parent = self.op(self.region_parent(region)?)?;
        if let (Some(_), Some(around)) = (self.first_operation(block)?, parent.block()) {
            self.refuse_cycle(block, around)?;
        }
        if next != Some(block) {
            self.detach_block(block)?;
            self.link_block(block, region, next);
        }
        Ok(())
    }

    pub(super) fn link_block(&mut self, block: Block, region: Region, next: Option<Block>) {
        self.regions[region].blocks.insert(&mut self.blocks, block, next);
        self.blocks[block].parent = Some(region);
    }

    /// Takes a block out of its region, if it is in one, and keeps it alive.
    pub fn detach_block(&mut self, block: Block) -> Result<()> {
        if let Some(region) = self.block_region(block)? {
            self.regions[region].blocks.remove(&mut self.blocks, block);
            self.blocks[block].parent = None;
        }
        Ok(())
    }

    /// Moves all that follows `point` in its block to a new block just after, and gives that.
    ///
    /// Takes time for each operation moved, so split a long block from its end backwards.
    pub fn split_block(&mut self, point: InsertionPoint) -> Result<Block> {
        let (block, mut next) = self.resolve(point)?.ok_or(Error::Detached)?;
        let region = self.block_region(block)?.ok_or(Error::Detached)?;
        let tail = self.create_block(&[]);
        self.link_block(tail, region, self.blocks[block].links.next);
        while let Some(operation) = next {
            next = self.operations[operation].links.next;
            self.insert(operation, InsertionPoint::End(tail))?;
        }
        Ok(tail)
    }
}

impl InsertionPoint {
    /// The point that follows `inserted`, which has just been put at this one.
    #[inline]
    pub(super) fn past(self, inserted: Operation) -> Self {
        match self {
            Self::Start(_) | Self::After(_) => Self::After(inserted),
            _ => self,
        }
    }
}
