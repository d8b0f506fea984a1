//! Finds the clause that gives a variable a private copy, however many a directive has.

use rustc_hash::FxHashMap;

use crate::sema::{Batch, ConstructId, DataItem, Variable};

/// The `private`, `firstprivate` and `reduction` items that are written on each construct.
pub(super) struct Privates<'a>(FxHashMap<(ConstructId, Variable), &'a DataItem>);

impl<'a> Privates<'a> {
    pub fn new(batch: &Batch<'a>) -> Self {
        let program = batch.program;
        let items = batch.ids().flat_map(|id| program[id].items.iter().map(move |item| (id, item)));
        let written = items.filter(|(_, item)| item.action.privatizes() && !item.is_implicit());
        Privates(written.filter_map(|(id, item)| Some(((id, item.variable()?), item))).collect())
    }

    pub fn get(&self, id: ConstructId, variable: Variable) -> Option<&'a DataItem> {
        self.0.get(&(id, variable)).copied()
    }
}
