//! Where a region finds the variables that its construct has mapped or made private.

use rustc_hash::FxHashMap;

use super::{Emitter, Host};
use crate::code::Code;
use crate::ir::Value;
use crate::sema::{ConstructId, DataItem, HostInfo, Variable};

/// What stands for a variable inside a region.
#[derive(Clone, Copy, Debug)]
pub enum Binding {
    /// Other storage.
    Address(Value),
    /// A value, for a variable that the region does not change.
    Value(Value),
}

impl Binding {
    /// Storage that holds the variable.
    pub fn address(self, code: &mut Code<'_>) -> Value {
        match self {
            Binding::Address(address) => address,
            Binding::Value(value) => code.spill(value),
        }
    }
}

/// The variables that the open regions have rebound.
#[derive(Default)]
pub struct Bindings {
    current: FxHashMap<Variable, Bound>,
    /// Each binding in force, with the one that it hides.
    hidden: Vec<(Variable, ConstructId, Option<Bound>)>,
}

/// A binding, with the construct that made it.
type Bound = (Binding, ConstructId);

impl Bindings {
    /// What stands for `variable` here, if anything does.
    #[inline(always)]
    pub fn get(&self, info: &dyn HostInfo, variable: Variable) -> Option<Binding> {
        let &(binding, construct) = self.current.get(&variable)?;
        let is_ended =
            info.parent(variable).is_some_and(|record| self.is_rebound(info, record, construct));
        (!is_ended).then_some(binding)
    }

    /// A member's binding ends where a construct inside `outer` gives its record new storage.
    #[cold]
    fn is_rebound(&self, info: &dyn HostInfo, record: Variable, outer: ConstructId) -> bool {
        info.path(record)
            .any(|part| self.current.get(&part).is_some_and(|&(_, other)| other > outer))
    }

    pub(super) fn bind(&mut self, construct: ConstructId, variable: Variable, binding: Binding) {
        let hidden = self.current.insert(variable, (binding, construct));
        self.hidden.push((variable, construct, hidden));
    }

    /// Ends the bindings of `construct`, which is the innermost that has any.
    pub(super) fn release(&mut self, construct: ConstructId) {
        while let Some((variable, _, hidden)) = self.hidden.pop_if(|entry| entry.1 == construct) {
            match hidden {
                Some(hidden) => self.current.insert(variable, hidden),
                None => self.current.remove(&variable),
            };
        }
    }
}

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    /// Makes the region that has just been opened reach `item` through an entry op's result.
    pub(super) fn bind(&mut self, id: ConstructId, item: &DataItem, result: Value) {
        let Some(variable) = item.variable() else { return };
        let construct = &self.program[id];
        let moves = item.through_pointer
            && self.program.may_change(self.info, variable, construct.steps.clone());
        // The change has to reach the record that holds the pointer, or outlast the `cache`.
        let is_shared = self.info.parent(variable).is_some() && !item.action.privatizes()
            || !construct.kind().has_body();
        let binding = match (item.through_pointer, moves) {
            (false, _) => Binding::Address(result),
            (true, true) if is_shared => return,
            (true, false) if !H::NEEDS_ADDRESSES => Binding::Value(result),
            (true, _) => Binding::Address(self.code().spill(result)),
        };
        self.state().bindings.bind(id, variable, binding);
    }

    /// Drops what was kept about a construct for the sake of those inside it.
    pub(super) fn forget(&mut self, id: ConstructId) {
        let state = self.state();
        state.bindings.release(id);
        state.places.remove(&id);
        state.declares.remove(&id);
    }
}
