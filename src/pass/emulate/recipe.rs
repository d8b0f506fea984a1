//! Private copies, made and combined by copies of their recipes' regions.

use super::abi::POISON;
use super::{Pass, Step};
use crate::dialect::acc::{self, DataEntryKind};
use crate::dialect::arith::BinaryKind;
use crate::dialect::llvm;
use crate::ir::{Mapping, Op, Operation, Type, Value};

/// One private copy.
struct Private {
    op: acc::DataEntry,
    recipe: Operation,
    copy: Value,
}

const INIT: usize = 0;
/// `copy` or `combiner`.
const TRANSFER: usize = 1;

impl Pass {
    /// Writes `body` with new copies for the `operands` of a construct.
    pub(super) fn with_privates(
        &mut self,
        operands: [&[Value]; 3],
        body: impl FnOnce(&mut Self) -> Step,
    ) -> Step {
        let entries = operands.concat().into_iter().map(|operand| self.entry_op(operand));
        let entries = entries.collect::<Step<Vec<_>>>()?;
        let has_sections = entries.iter().any(|(_, op)| !op.bounds.is_empty());
        let stack = has_sections.then(|| llvm::StackSave::default().value(&mut self.builder));
        let privates = entries.into_iter().map(|(operation, _)| self.privatize(operation));
        let privates = privates.collect::<Step<Vec<_>>>()?;
        body(self)?;
        for private in privates.iter().rev() {
            let arguments = [private.op.var, private.copy];
            if private.op.kind == DataEntryKind::Reduction {
                self.expand(private.recipe, TRANSFER, &arguments, &private.op)?;
            }
            let destroy = self.builder.op(private.recipe)?.regions().len() - 1;
            self.expand(private.recipe, destroy, &arguments, &private.op)?;
        }
        if let Some(state) = stack {
            llvm::StackRestore { state }.build(&mut self.builder);
        }
        Ok(())
    }

    fn privatize(&mut self, operation: Operation) -> Step<Private> {
        let op = acc::DataEntry::read(&self.builder, operation).unwrap_or_default();
        let recipe = self.builder.lookup_symbol(self.module, op.recipe.unwrap_or_default())?;
        let recipe = recipe.ok_or("its recipe is missing")?;
        let copy = self.expand(recipe, INIT, &[op.var], &op)?.ok_or("its recipe yields nothing")?;
        if op.kind == DataEntryKind::Firstprivate {
            self.expand(recipe, TRANSFER, &[op.var, copy], &op)?;
        }
        self.replace(operation, copy)?;
        Ok(Private { op, recipe, copy })
    }

    /// Copies one region of a recipe to the insertion point, and gives what it yields.
    fn expand(
        &mut self,
        recipe: Operation,
        region: usize,
        variables: &[Value],
        entry: &acc::DataEntry,
    ) -> Step<Option<Value>> {
        let Some(block) = self.builder.op(recipe)?.entry_block(region) else { return Ok(None) };
        if self.builder.next_block(block)?.is_some() {
            return Err("a region of its recipe has several blocks".into());
        }
        let mut mapping = Mapping::new();
        let arguments = variables.iter().chain(&entry.bounds);
        for (&parameter, &argument) in self.builder.arguments(block)?.iter().zip(arguments) {
            mapping.map_value(parameter, argument);
        }
        let mut originals: Vec<_> = self.builder.ops(block).map(Op::handle).collect();
        let end = originals.pop().unwrap_or_default();
        let mut copies = Vec::new();
        for original in originals {
            let copy = self.builder.clone_operation(original, &mut mapping)?;
            self.builder.place(copy);
            if entry.kind == DataEntryKind::Private {
                self.poison_allocation(copy);
            }
            copies.push(copy);
        }
        // The yield is copied too, so that it follows its operand through the rewriting.
        let end = self.builder.clone_operation(end, &mut mapping)?;
        let copies = self.hoist_slots(self.builder.current_block().unwrap_or_default(), copies)?;
        self.rewrite_moved(&copies)?;
        let yielded = self.builder.op(end)?.operands().first().copied();
        self.builder.erase(end)?;
        Ok(yielded)
    }

    /// Makes a `private` that is read before it is set go wrong in the same way each time.
    fn poison_allocation(&mut self, operation: Operation) {
        let Some(alloca) = llvm::Alloca::read(&self.builder, operation) else { return };
        let size = self.number(self.builder.size_of(alloca.element_type) as i64);
        let count = self.widen(alloca.count);
        let length = self.binary(BinaryKind::MulI, count, size);
        let byte = self.builder.constant_int(Type::I8, POISON.into());
        let address = self.builder.result(operation);
        self.builder.memset(address, byte, length);
    }
}
