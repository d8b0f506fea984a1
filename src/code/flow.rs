//! Blocks and branches.
//!
//! A new block is in no region until the code goes on in it, so blocks lie in source order. Once
//! the flow has ended, as after a return, a branch is dropped and any other operation needs
//! [`Code::resume`] first. Blocks that nothing reaches are erased when their region is closed.

use rustc_hash::FxHashSet;

use super::Code;
use crate::dialect::{cf, llvm, scf};
use crate::ir::{self, Block, Region, Type, Value};

impl Code<'_> {
    /// A block to branch to. It must later go to [`switch_to`](Self::switch_to) or [`join`](Self::join).
    pub fn block(&mut self) -> Block {
        self.branching_region();
        self.create_block(&[])
    }

    /// A block that takes one value. It must later go to [`merge`](Self::merge).
    pub fn block_with(&mut self, ty: Type) -> Block {
        self.branching_region();
        self.create_block(&[ty])
    }

    /// Whether control can't reach the insertion point, because its block has a terminator.
    pub fn has_ended(&self) -> bool {
        self.is_terminated()
    }

    /// Goes on in `block`, falling into it unless the flow has ended.
    pub fn switch_to(&mut self, block: Block) {
        self.branch(block);
        let region = self.branching_region();
        let moved = self.move_block_to_end(block, region);
        self.record(moved);
        if let Some(frame) = self.frames.last_mut() {
            frame.has_orphans |= self.builder.has_predecessors(block) == Ok(false);
        }
        self.position_at_end(block);
    }

    /// As [`switch_to`](Self::switch_to), for a block that no later branch will name. If nothing
    /// reaches it, it is dropped and the flow stays ended. Tells whether the flow goes on.
    pub fn join(&mut self, block: Block) -> bool {
        let is_reached = !self.has_ended() || self.has_predecessors(block) == Ok(true);
        if is_reached {
            self.switch_to(block);
        } else {
            let erased = self.erase_block(block);
            self.record(erased);
        }
        is_reached
    }

    /// Goes on in a block from [`block_with`](Self::block_with), and gives its value.
    pub fn merge(&mut self, block: Block) -> Value {
        self.switch_to(block);
        self.argument(block, 0)
    }

    /// If the flow has ended, goes on in a block that nothing reaches.
    pub fn resume(&mut self) {
        if self.has_ended() {
            let block = self.block();
            self.switch_to(block);
        }
    }

    /// Ends the flow with a branch.
    pub fn branch(&mut self, target: Block) {
        if !self.has_ended() {
            self.br(target, &[]);
        }
    }

    /// Ends the flow with a branch that passes a value.
    pub fn branch_with(&mut self, target: Block, value: Value) {
        if !self.has_ended() {
            self.br(target, &[value]);
        }
    }

    /// Ends the flow with a branch on an `i1`.
    pub fn branch_if(&mut self, condition: Value, then: Block, otherwise: Block) {
        self.cond_br(condition, then, otherwise);
    }

    /// Goes on only if the `i1` holds, and else branches to `otherwise`.
    pub fn continue_if(&mut self, condition: Value, otherwise: Block) {
        let next = self.block();
        self.branch_if(condition, next, otherwise);
        self.switch_to(next);
    }

    /// Ends the flow with a branch on an integer.
    pub fn switch(&mut self, flag: Value, cases: &[(i128, Block)], default: Block) {
        // A case of an unsigned type is written as the signed number with its bits.
        let unused = 128 - self.integer_width(self.type_of(flag)).unwrap_or(64).min(128);
        let case = |&(value, block): &(i128, Block)| (value << unused >> unused, block.into());
        cf::Switch { flag, default: default.into(), cases: cases.iter().map(case).collect() }
            .build(self);
    }

    /// Ends the flow at a point that control never reaches.
    pub fn unreachable(&mut self) {
        self.branching_region();
        llvm::Unreachable {}.build(self);
    }

    /// MLIR's conversions pass over unreachable blocks, and so would leave them in their old dialects.
    pub(super) fn erase_unreachable_blocks(&mut self, region: Region) -> ir::Result<()> {
        let (mut reached, mut waiting) =
            (FxHashSet::default(), Vec::from_iter(self.entry_block(region)?));
        while let Some(block) = waiting.pop() {
            if let Some(end) = self.terminator(block)?.filter(|_| !reached.contains(&block)) {
                waiting.extend(self.op(end)?.successors());
            }
            reached.insert(block);
        }
        let unreached: Vec<_> =
            self.blocks(region)?.filter(|block| !reached.contains(block)).collect();
        // They may name one another, so they go together, inside an operation.
        let bin = scf::ExecuteRegion::default().build(&mut self.at(ir::InsertionPoint::Detached));
        let inside = self.region(bin, 0);
        unreached.into_iter().try_for_each(|block| self.move_block_to_end(block, inside))?;
        self.erase(bin)
    }
}
