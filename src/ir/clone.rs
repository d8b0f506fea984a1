//! Deep copies of operations and regions.

use rustc_hash::FxHashMap;

use super::{
    Block, Context, InsertionPoint, Op, Operation, OperationState, Region, Result, Type, Value,
};
use crate::stack;

/// What stands for each value and block in a copy. Whatever it doesn't name stands for itself.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
}

impl Mapping {
    /// A mapping that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes copies use `to` where the original uses `from`.
    pub fn map_value(&mut self, from: Value, to: Value) {
        self.values.insert(from, to);
    }

    /// Makes copies branch to `to` where the original branches to `from`.
    pub fn map_block(&mut self, from: Block, to: Block) {
        self.blocks.insert(from, to);
    }

    /// What stands for a value.
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What stands for a block.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

impl Context {
    /// Copies an operation and all inside it. The copy is detached, and `mapping` gains its values.
    pub fn clone_operation(
        &mut self,
        operation: Operation,
        mapping: &mut Mapping,
    ) -> Result<Operation> {
        self.check_copyable(vec![self.op(operation)?])?;
        let mut copies = Vec::new();
        let copy = self.copy_operation(operation, mapping, &mut copies)?;
        self.remap(&copies, mapping)?;
        Ok(copy)
    }

    /// Copies the blocks of `source` into `target`, before the block `next` or else at the end,
    /// and gives the copies.
    ///
    /// An argument of the entry block that `mapping` already names is left out of the copy, which
    /// is how a region is inlined. So each copy needs a mapping of its own.
    pub fn clone_region(
        &mut self,
        source: Region,
        target: Region,
        next: Option<Block>,
        mapping: &mut Mapping,
    ) -> Result<Vec<Block>> {
        self.check_block_position(target, next)?;
        self.check_copyable(self.blocks(source)?.flat_map(|block| self.ops(block)).collect())?;
        let mut copies = Vec::new();
        let blocks = self.copy_blocks(source, true, mapping, &mut copies)?;
        self.remap(&copies, mapping)?;
        for &block in &blocks {
            self.link_block(block, target, next);
        }
        Ok(blocks)
    }

    /// Refuses a stale operand or successor beforehand, so that no half-made copy is left.
    fn check_copyable(&self, mut pending: Vec<Op<'_>>) -> Result<()> {
        while let Some(op) = pending.pop() {
            for &value in op.operands() {
                self.value_data(value)?;
            }
            for &block in op.successors() {
                self.block_data(block)?;
            }
            pending.extend(op.children());
        }
        Ok(())
    }

    /// The copy has the original's operands, since a use may come before its definition.
    fn copy_operation(
        &mut self,
        original: Operation,
        mapping: &mut Mapping,
        copies: &mut Vec<Operation>,
    ) -> Result<Operation> {
        let op = self.op(original)?;
        let copy = self.create(OperationState {
            definition: op.definition(),
            location: op.location(),
            operands: op.operands().into(),
            result_types: op.results().iter().map(|&result| self.type_of(result)).collect(),
            successors: op.successors().into(),
            regions: op.regions().len(),
            attributes: op.data.attributes.clone(),
        })?;
        copies.push(copy);
        let (from, to) = (&self.operations[original], &self.operations[copy]);
        mapping.values.extend(from.results.iter().copied().zip(to.results.iter().copied()));
        for (source, target) in from.regions.clone().into_iter().zip(to.regions.clone()) {
            for block in stack::grow(|| self.copy_blocks(source, false, mapping, copies))? {
                self.link_block(block, target, None);
            }
        }
        Ok(copy)
    }

    fn copy_blocks(
        &mut self,
        source: Region,
        inline: bool,
        mapping: &mut Mapping,
        copies: &mut Vec<Operation>,
    ) -> Result<Vec<Block>> {
        let mut blocks: Vec<Block> = self.blocks(source)?.collect();
        for (index, block) in blocks.iter_mut().enumerate() {
            let copy = self.create_block(&[]);
            mapping.map_block(*block, copy);
            for argument in self.blocks[*block].arguments.clone() {
                if !(inline && index == 0 && mapping.values.contains_key(&argument)) {
                    let ty: Type = self.type_of(argument);
                    mapping.map_value(argument, self.add_argument(copy, ty)?);
                }
            }
            let mut next = self.first_operation(*block)?;
            while let Some(operation) = next {
                next = self.operations[operation].links.next;
                let operation = self.copy_operation(operation, mapping, copies)?;
                self.insert(operation, InsertionPoint::End(copy))?;
            }
            *block = copy;
        }
        Ok(blocks)
    }

    fn remap(&mut self, copies: &[Operation], mapping: &Mapping) -> Result<()> {
        for &copy in copies {
            for (index, operand) in self.operations[copy].operands.clone().into_iter().enumerate() {
                self.set_operand(copy, index, mapping.value(operand))?;
            }
            for (index, block) in self.operations[copy].successors.clone().into_iter().enumerate() {
                self.set_successor(copy, index, mapping.block(block))?;
            }
        }
        Ok(())
    }
}
