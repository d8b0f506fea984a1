//! Several sections of one array on a compute construct, whose body has one address for them all.

use indexmap::IndexMap;
use smallvec::SmallVec;

use super::abi::Function;
use super::{Pass, Step};
use crate::dialect::llvm::{self, Index};
use crate::ir::{Op, Operation, Symbol, Type, Value};

/// One step on the way from an address back to the variable that it was computed from.
#[derive(PartialEq, Eq, Hash)]
enum Link {
    Load,
    Offset(Type, SmallVec<[Index; 2]>),
    Global(Symbol),
    Value(Value),
}

impl Pass {
    /// Has the runtime check that the address which the body uses also leads to the other sections.
    pub(super) fn require_shared_addresses(&mut self, construct: Operation) -> Step {
        let mut arrays = IndexMap::<_, Vec<_>>::new();
        for &address in self.builder.op(construct)?.operands() {
            let entry = self.function.entries.get(&address).filter(|entry| !entry.op.implicit);
            if let Some(entry) = entry {
                let sections = arrays.entry(self.derivation(entry.op.var)).or_default();
                sections.push([entry.descriptor, address]);
            }
        }
        for sections in arrays.into_values().filter(|sections| sections.len() > 1) {
            let (used, unused): (Vec<_>, Vec<_>) =
                sections.into_iter().partition(|&[_, address]| self.is_used_in(construct, address));
            let Some(&used) = used.first() else { continue };
            for other in unused {
                self.call(Function::Share, [used, other].as_flattened());
            }
        }
        Ok(())
    }

    /// How `address` is computed. That is the same for one array however its clauses spell it, and
    /// differs for two pointers that only happen to be equal.
    fn derivation(&self, mut address: Value) -> Vec<Link> {
        let mut links = Vec::new();
        loop {
            let op = self.builder.defining_op(address);
            if let Some(load) = op.and_then(llvm::Load::of) {
                links.push(Link::Load);
                address = load.address;
            } else if let Some(offset) = op.and_then(llvm::GetElementPtr::of) {
                links.push(Link::Offset(offset.element_type, offset.indices));
                address = offset.base;
            } else {
                let global = op.and_then(llvm::AddressOf::of).map(|op| op.global);
                let global = global.or_else(|| self.function.globals.get(&address).copied());
                links.push(global.map_or(Link::Value(address), Link::Global));
                return links;
            }
        }
    }

    fn is_used_in(&self, construct: Operation, value: Value) -> bool {
        let uses = self.builder.uses(value).into_iter().flatten();
        let users = uses.filter_map(|used| self.builder.op(used.operation).ok()?.parent());
        users.flat_map(Op::ancestors).any(|outer| outer.handle() == construct)
    }
}
