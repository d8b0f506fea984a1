//! Atomic ops. Gangs run one after another, so plain accesses are indivisible, whatever `if` says.

use super::{Pass, Step};
use crate::dialect::acc;
use crate::ir::Operation;

impl Pass {
    pub(super) fn atomic_read(&mut self, _: Operation, read: &acc::AtomicRead) -> Step {
        let value = self.builder.load(read.x, read.element_type);
        self.builder.store(value, read.v);
        Ok(())
    }

    pub(super) fn atomic_write(&mut self, _: Operation, write: &acc::AtomicWrite) -> Step {
        self.builder.store(write.value, write.x);
        Ok(())
    }

    pub(super) fn atomic_update(
        &mut self,
        operation: Operation,
        update: &acc::AtomicUpdate,
    ) -> Step {
        let block = self.builder.op(operation)?.entry_block(0).unwrap_or_default();
        let parameter = self.builder.argument(block, 0);
        let ty = self.builder.type_of(parameter);
        let old = self.builder.load(update.x, ty);
        let new = *self.inline(operation, &[old])?.first().ok_or("it yields no value")?;
        self.builder.store(new, update.x);
        Ok(())
    }

    pub(super) fn atomic_capture(&mut self, operation: Operation, _: &acc::AtomicCapture) -> Step {
        self.inline(operation, &[]).map(drop)
    }
}
