//! Use lists: for each value, the operands that name it.

use std::iter::successors;
use std::num::NonZeroU32;

use super::context::ValueData;
use super::{Context, Error, Operation, Result, Value};

/// An operand, seen from its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// The operation that has the operand.
    pub operation: Operation,
    /// The position among its operands.
    pub index: u32,
}

/// The nodes of all use lists. Unused nodes form one more list.
#[derive(Debug, Default)]
pub(super) struct UseLists {
    nodes: Vec<Node>,
    free: Option<UseId>,
}

/// One more than a node's position.
#[derive(Clone, Copy, Debug)]
pub(super) struct UseId(NonZeroU32);

#[derive(Clone, Copy, Debug)]
struct Node {
    operand: Use,
    previous: Option<UseId>,
    next: Option<UseId>,
}

impl UseId {
    fn position(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl UseLists {
    #[inline]
    pub(super) fn add(
        &mut self,
        value: &mut ValueData,
        operation: Operation,
        index: usize,
    ) -> UseId {
        let operand = Use { operation, index: index as u32 };
        let node = Node { operand, previous: None, next: value.first_use };
        let id = match self.free {
            Some(id) => {
                self.free = std::mem::replace(&mut self.nodes[id.position()], node).next;
                id
            }
            None => {
                let id = UseId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32));
                self.nodes.push(node);
                id
            }
        };
        if let Some(next) = value.first_use.replace(id) {
            self.nodes[next.position()].previous = Some(id);
        }
        id
    }

    /// `value` is absent if it was erased before its users, and then its list needs no mending.
    #[inline]
    pub(super) fn remove(&mut self, value: Option<&mut ValueData>, id: UseId) {
        if let Some(value) = value {
            let Node { previous, next, .. } = self.nodes[id.position()];
            match previous {
                Some(previous) => self.nodes[previous.position()].next = next,
                None => value.first_use = next,
            }
            if let Some(next) = next {
                self.nodes[next.position()].previous = previous;
            }
        }
        self.nodes[id.position()].next = self.free.replace(id);
    }
}

impl Context {
    /// The uses of a value, the latest first.
    pub fn uses(&self, value: Value) -> Result<impl Iterator<Item = Use> + use<'_>> {
        let node = |id: UseId| &self.uses.nodes[id.position()];
        let first = self.value_data(value)?.first_use.map(node);
        Ok(successors(first, move |at| at.next.map(node)).map(|at| at.operand))
    }

    /// Whether any operand names the value.
    pub fn is_used(&self, value: Value) -> Result<bool> {
        Ok(self.value_data(value)?.first_use.is_some())
    }

    /// Changes one operand.
    pub fn set_operand(&mut self, operation: Operation, index: usize, value: Value) -> Result<()> {
        self.value_data(value)?;
        let data = self.operations.get_mut(operation).ok_or(Error::StaleOperation)?;
        let old = std::mem::replace(data.operands.get_mut(index).ok_or(Error::OutOfRange)?, value);
        self.uses.remove(self.values.get_mut(old), data.uses[index]);
        data.uses[index] = self.uses.add(&mut self.values[value], operation, index);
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
