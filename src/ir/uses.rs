//! Use lists: for each value, the operands that name it.
//!
//! Lowering and printing never ask for them, so they are made on the first request, and kept up to
//! date from then on.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Context, Error, Operation, Result, Value};

/// An operand, seen from its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// The operation that has the operand.
    pub operation: Operation,
    /// The position among its operands.
    pub index: u32,
}

/// The uses of each value that has any.
#[derive(Debug, Default)]
pub(super) struct UseLists(FxHashMap<Value, IndexSet<Use, FxBuildHasher>>);

impl UseLists {
    pub(super) fn add_all(&mut self, operation: Operation, operands: &[Value]) {
        (0..).zip(operands).for_each(|(index, &value)| self.add(value, Use { operation, index }));
    }

    pub(super) fn remove_all(&mut self, operation: Operation, operands: &[Value]) {
        (0..)
            .zip(operands)
            .for_each(|(index, &value)| self.remove(value, Use { operation, index }));
    }

    fn add(&mut self, value: Value, operand: Use) {
        self.0.entry(value).or_default().insert(operand);
    }

    fn remove(&mut self, value: Value, operand: Use) {
        if self.0.get_mut(&value).is_some_and(|uses| uses.swap_remove(&operand) && uses.is_empty())
        {
            self.0.remove(&value);
        }
    }
}

impl Context {
    /// The uses of a value, in no particular order.
    pub fn uses(&self, value: Value) -> Result<impl Iterator<Item = Use> + use<'_>> {
        Ok(self.use_list(value)?.into_iter().flatten().copied())
    }

    /// The use of a value that follows `previous`, or else its first. A loop may fetch the next
    /// use, and then change the one that it is at.
    pub fn next_use(&self, value: Value, previous: Option<Use>) -> Result<Option<Use>> {
        let Some(list) = self.use_list(value)? else { return Ok(None) };
        // Going backwards, a removal moves only a use that has been passed.
        let end = previous.map_or(Some(list.len()), |previous| list.get_index_of(&previous));
        Ok(list[..end.ok_or(Error::OutOfRange)?].last().copied())
    }

    fn use_list(&self, value: Value) -> Result<Option<&IndexSet<Use, FxBuildHasher>>> {
        self.value_data(value)?;
        let lists = self.uses.get_or_init(|| {
            let mut lists = UseLists::default();
            self.operations.iter().for_each(|(handle, data)| lists.add_all(handle, &data.operands));
            lists
        });
        Ok(lists.0.get(&value))
    }

    /// Whether any operand names the value.
    pub fn is_used(&self, value: Value) -> Result<bool> {
        Ok(self.uses(value)?.next().is_some())
    }

    /// Changes one operand.
    pub fn set_operand(&mut self, operation: Operation, index: usize, value: Value) -> Result<()> {
        self.value_data(value)?;
        let data = self.operations.get_mut(operation).ok_or(Error::StaleOperation)?;
        let old = std::mem::replace(data.operands.get_mut(index).ok_or(Error::OutOfRange)?, value);
        if let Some(uses) = self.uses.get_mut() {
            let operand = Use { operation, index: index as u32 };
            uses.remove(old, operand);
            uses.add(value, operand);
        }
        Ok(())
    }

    /// Makes every use of `old` a use of `new`.
    pub fn replace_all_uses(&mut self, old: Value, new: Value) -> Result<()> {
        self.replace_uses_if(old, new, |_, _| true)
    }

    /// Makes those uses of `old` that `select` accepts uses of `new`.
    pub fn replace_uses_if(
        &mut self,
        old: Value,
        new: Value,
        mut select: impl FnMut(&Self, Use) -> bool,
    ) -> Result<()> {
        self.value_data(new)?;
        let selected: Vec<Use> = self.uses(old)?.filter(|&operand| select(self, operand)).collect();
        selected.iter().try_for_each(|at| self.set_operand(at.operation, at.index as usize, new))
    }
}
