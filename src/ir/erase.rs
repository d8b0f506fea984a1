//! Erasing operations, blocks and the contents of regions, in time linear in what goes.

use super::operation::OperationData;
use super::{Block, Context, Error, Op, Operation, Region, Result, Value};

impl Context {
    /// Erases an operation and all inside it. Refuses if one of its results is in use.
    pub fn erase(&mut self, operation: Operation) -> Result<()> {
        if self.op(operation)?.results().iter().any(|&result| self.is_used(result) == Ok(true)) {
            return Err(Error::InUse);
        }
        self.detach(operation)?;
        let mut pending = Vec::new();
        self.free_operation(operation, &mut pending);
        self.free_blocks(pending);
        Ok(())
    }

    /// Erases a block and all inside it. Refuses if anything outside uses it or its values.
    pub fn erase_block(&mut self, block: Block) -> Result<()> {
        let data = self.block_data(block)?;
        let is_inside = |op: Op<'_>| op.ancestors().any(|outer| outer.block() == Some(block));
        let escapes = |&value: &Value| {
            self.uses(value)
                .is_ok_and(|mut uses| uses.any(|at| !self.op(at.operation).is_ok_and(is_inside)))
        };
        let loops = self.ops(block).flat_map(Op::successors).filter(|&&to| to == block).count();
        let mut values = data.arguments.iter().chain(self.ops(block).flat_map(Op::results));
        if data.references > loops || values.any(escapes) {
            return Err(Error::InUse);
        }
        drop(values);
        self.detach_block(block)?;
        self.free_blocks(vec![block]);
        Ok(())
    }

    /// Erases all blocks of a region in one sweep, as when a function's body has been printed.
    ///
    /// Valid IR can't use a region's values from outside. Any such operand becomes stale.
    pub fn clear_region(&mut self, region: Region) -> Result<()> {
        let blocks = self.blocks(region)?.collect();
        self.regions[region].blocks = Default::default();
        self.free_blocks(blocks);
        Ok(())
    }

    fn free_blocks(&mut self, mut pending: Vec<Block>) {
        while let Some(block) = pending.pop() {
            let Some(data) = self.blocks.remove(block) else { continue };
            for argument in data.arguments {
                self.values.remove(argument);
            }
            let mut next = data.operations.first;
            while let Some(operation) = next {
                next = self.free_operation(operation, &mut pending);
            }
        }
    }

    /// Frees one operation, adds the blocks of its regions to `pending`, and gives the next one.
    #[inline(always)]
    fn free_operation(
        &mut self,
        operation: Operation,
        pending: &mut Vec<Block>,
    ) -> Option<Operation> {
        let mut data = self.operations.remove(operation)?;
        if data.has_structure() || data.may_define_symbol() || self.uses.get_mut().is_some() {
            self.disconnect(operation, &mut data, pending);
        }
        for &result in &data.results {
            self.values.remove(result);
        }
        let next = data.links.next;
        self.spare_operations.push(data);
        next
    }

    /// Removes what only some operations leave elsewhere: a symbol, uses, branches and regions.
    #[inline(never)]
    fn disconnect(
        &mut self,
        handle: Operation,
        data: &mut OperationData,
        pending: &mut Vec<Block>,
    ) {
        if let Some(key) = (Op { context: self, handle, data }).symbol_key() {
            self.symbols.remove(key, handle);
        }
        if let Some(uses) = self.uses.get_mut() {
            uses.remove_all(handle, &data.operands);
        }
        while let Some(successor) = data.successors.pop() {
            self.blocks.get_mut(successor).into_iter().for_each(|block| block.references -= 1);
        }
        while let Some(region) = data.regions.pop() {
            pending.extend(self.blocks(region).into_iter().flatten());
            self.regions.remove(region);
        }
    }
}
