//! Compute constructs, whose body runs once for each gang.

use super::abi::{Function, UNSPECIFIED};
use super::data::Terms;
use super::device::keys;
use super::{Pass, Step};
use crate::dialect::acc::{self, ComputeKind};
use crate::dialect::arith::BinaryKind;
use crate::ir::{Operation, Value};

impl Pass {
    pub(super) fn compute(&mut self, operation: Operation, op: &acc::Compute) -> Step {
        let condition = self.offloads(op);
        self.enter_all(&op.data_operands, Terms { condition, flags: 0 })?;
        self.require_shared_addresses(operation)?;
        let offloads = self.widen_or(condition, 1);
        let [x, y, z] = self.gang_counts(operation, op);
        self.locate();
        let gangs = self.call(Function::Launch, &[offloads, x, y, z]);
        let range = [self.number(0), gangs, self.number(1)];
        self.repeat(range, |pass, gang| {
            pass.call(Function::StartGang, &[gang]);
            pass.with_privates([&op.private, &op.firstprivate, &op.reduction], |pass| {
                pass.inline(operation, &[]).map(drop)
            })
        })?;
        self.call(Function::Finish, &[]);
        Ok(())
    }

    /// An `i1` for whether `if` and `self` let the region leave the host, unless it always does.
    fn offloads(&mut self, op: &acc::Compute) -> Option<Value> {
        if op.self_only {
            return Some(self.builder.constant_bool(false));
        }
        let leaves = op.self_cond.map(|stays| {
            let truth = self.builder.constant_bool(true);
            self.binary(BinaryKind::XorI, stays, truth)
        });
        op.if_cond.into_iter().chain(leaves).reduce(|a, b| self.binary(BinaryKind::AndI, a, b))
    }

    /// With no `num_gangs`, the runtime chooses for each dimension that some loop is shared out in.
    fn gang_counts(&mut self, operation: Operation, op: &acc::Compute) -> [Value; 3] {
        let keys = keys!(op, r#async, wait, num_gangs, num_workers, vector_length);
        let used = self.function.gangs.dimensions_in(operation);
        std::array::from_fn(|index| match keys.resolve(&op.num_gangs) {
            _ if op.kind != ComputeKind::Parallel => self.number(1),
            Some(counts) => self.widen_or(counts.get(index).copied(), 1),
            None => self.number(if used[index] { UNSPECIFIED } else { 1 }),
        })
    }
}
