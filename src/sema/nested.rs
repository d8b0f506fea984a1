//! What the constructs around one have to say, however many of them there are.

use rustc_hash::FxHashMap;

use super::{ConstructId, Program, Variable};

/// For each variable, the innermost construct that has something on it, during a pass over the
/// constructs in source order.
pub struct Nested<T> {
    innermost: FxHashMap<Variable, (ConstructId, T)>,
    /// Each entry in force, with the one that it hides.
    hidden: Vec<Hiding<T>>,
}

type Hiding<T> = (ConstructId, Variable, Option<(ConstructId, T)>);

impl<T> Default for Nested<T> {
    fn default() -> Self {
        Nested { innermost: FxHashMap::default(), hidden: Vec::new() }
    }
}

impl<T: Copy> Nested<T> {
    /// Goes on to `id`, and drops the entries of the constructs that are not around it.
    pub fn advance(&mut self, program: &Program, id: ConstructId) {
        // One outside all functions, or that is never reached, has no place among the steps.
        let Some(at) = program[id].steps.start.checked_sub(1) else {
            let is_in_file_scope = program[id].site.function.is_none();
            return self.leave(|owner| is_in_file_scope || program[owner].steps.is_empty());
        };
        self.leave(|owner| !program[owner].steps.contains(&at));
    }

    fn leave(&mut self, has_ended: impl Fn(ConstructId) -> bool) {
        while let Some((_, variable, hidden)) = self.hidden.pop_if(|entry| has_ended(entry.0)) {
            match hidden {
                Some(hidden) => self.innermost.insert(variable, hidden),
                None => self.innermost.remove(&variable),
            };
        }
    }

    /// Adds an entry of the current construct, unless that has one for `variable` already.
    pub fn insert(&mut self, id: ConstructId, variable: Variable, value: T) {
        let hidden = self.get(variable);
        if hidden.is_none_or(|(owner, _)| owner != id) {
            self.innermost.insert(variable, (id, value));
            self.hidden.push((id, variable, hidden));
        }
    }

    /// The innermost entry for `variable`, with its construct.
    pub fn get(&self, variable: Variable) -> Option<(ConstructId, T)> {
        self.innermost.get(&variable).copied()
    }
}
