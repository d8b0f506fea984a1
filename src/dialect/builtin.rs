//! The `builtin` dialect.

use super::field::*;
use crate::ir::{
    Check, Context, Definition, Location, Op, Operation, OperationState, Result, Text, Traits,
    ensure,
};

pub(super) const ALL: &[&[Definition]] = &[Module::DEFINITIONS];

operation! {
    /// A translation unit: one block of symbols.
    Module {
        data_layout: Option<Text> = optional("llvm.data_layout").discardable(),
        target_triple: Option<Text> = optional("llvm.target_triple").discardable(),
    } is "builtin.module"
        .with(Traits::ISOLATED.and(Traits::SYMBOL_TABLE).and(Traits::SINGLE_BLOCK))
        .regions(1).syntax("$attributes $0")
    where verify_module
}

impl Context {
    /// A module with an empty body, which is in no block.
    pub fn create_module(&mut self, location: Location) -> Result<Operation> {
        let module = self.create(OperationState::new(&Module::DEFINITIONS[0], location))?;
        self.append_block(self.op(module)?.region(0)?, &[]).map(|_| module)
    }
}

fn verify_module(op: Op<'_>, _: &Module) -> Check {
    ensure!(entry_arguments(op, 0)?.is_empty(), "takes no block arguments");
    Ok(())
}
