//! What a construct makes private in ways of Fortran's own: `do` variables, and pointers.

use super::*;
use crate::sema::{Access, ConstructId, Designator, Event, Operand, Site};

/// The private variables that stand for `do` variables and pointers, each until its OpenACC construct ends.
#[derive(Default)]
pub struct Privates {
    /// What each stands for, oldest first.
    originals: indexmap::IndexMap<VariableId, VariableId>,
    /// Those of each variable, oldest first.
    stand_ins: FxHashMap<VariableId, Vec<VariableId>>,
    /// The variables in each construct's clauses, which need none.
    named: FxHashMap<ConstructId, FxHashSet<VariableId>>,
    /// The pointers in the `private` clauses of the directive just read.
    pub pointers: Vec<VariableId>,
    /// For each descriptor that has been given a new target, how many directives came before that.
    retargeted: FxHashMap<VariableId, usize>,
}

impl Privates {
    pub fn stand_in(&self, variable: VariableId) -> Option<VariableId> {
        self.stand_ins.get(&variable)?.last().copied()
    }

    fn original(&self, variable: VariableId) -> VariableId {
        self.originals.get(&variable).copied().unwrap_or(variable)
    }

    fn push(&mut self, variable: VariableId, private: VariableId) {
        let original = self.original(variable);
        self.originals.insert(private, original);
        self.stand_ins.entry(original).or_default().push(private);
    }

    fn named_by(&mut self, construct: ConstructId, site: &Site) -> &FxHashSet<VariableId> {
        let references = site.operands.iter().flat_map(Operand::references);
        self.named
            .entry(construct)
            .or_insert_with(|| references.filter_map(|named| named.designator.variable()).collect())
    }

    pub fn count(&self) -> usize {
        self.originals.len()
    }

    pub fn truncate(&mut self, count: usize) {
        for (_, original) in self.originals.drain(count..) {
            self.stand_ins.entry(original).or_default().pop();
        }
    }
}

impl Parser<'_> {
    /// In device code, a `do` variable is private to the thread that runs its loop.
    pub(super) fn with_private_counter(&mut self, repeat: Loop) -> Loop {
        let is_device_code =
            self.flow.constructs.iter().any(|(_, kind, _)| kind.is_compute() || kind.is_loop());
        let (Some((counter, start)), Some(&(construct, _, found))) =
            (repeat.start, self.flow.constructs.last())
        else {
            return repeat;
        };
        let site = &self.outline[construct];
        let counters = &mut self.flow.privates;
        let is_private = counters.originals.get_index_of(&counter) >= Some(found);
        if !is_device_code || is_private || counters.named_by(construct, site).contains(&counter) {
            return repeat;
        }
        let Variable { name, ty, span, .. } = self.outline[counter];
        let private =
            self.outline.add_variable(Variable::local(name, ty, span, self.scopes.handle()));
        self.flow.privates.push(counter, private);
        Loop {
            first: Some(self.outline.declaration(private, span)),
            start: Some((private, start)),
            declares: true,
            ..repeat
        }
    }

    /// Gives each pointer in `private` a stand-in, until the body shows what is to be private.
    pub(super) fn open_private_pointers(&mut self) -> Vec<(VariableId, VariableId)> {
        let mut opened = Vec::new();
        for pointer in std::mem::take(&mut self.flow.privates.pointers) {
            let own = self.outline[pointer];
            let home = Home::Place(self.outline.variable(pointer, own.span));
            let stand_in =
                self.outline.add_variable(Variable { parent: Some(pointer), home, ..own });
            self.flow.privates.push(pointer, stand_in);
            opened.push((pointer, stand_in));
        }
        opened
    }

    /// Notes that a statement may give a new target to each pointer that it does not only read.
    pub(super) fn retarget(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Use(used) = event
                && used.access != Access::Read
                && let Some(descriptor) = self.outline[used.variable].descriptor
            {
                self.flow.privates.retargeted.insert(descriptor, self.outline.sites.len());
            }
        }
    }

    /// A pointer that the body gives a target is itself private. Of any other, the target is.
    pub(super) fn close_private_pointers(
        &mut self,
        construct: ConstructId,
        opened: Vec<(VariableId, VariableId)>,
    ) {
        let index = construct.0 as usize;
        let mut descriptors = FxHashMap::default();
        for (pointer, stand_in) in opened {
            if let Some(descriptor) = self.outline[pointer].descriptor
                && self.flow.privates.retargeted.get(&descriptor) > Some(&index)
            {
                // As a part of the descriptor, the target needs no attribute of its own.
                let original = self.flow.privates.original(pointer);
                self.outline[stand_in].parent = Some(descriptor);
                self.outline[stand_in].home = self.outline[original].home;
                descriptors.insert(pointer, descriptor);
            }
        }
        for operand in &mut self.outline.sites[index].operands {
            if let Operand::Reference(reference) = operand
                && let Designator::Variable(variable) = &mut reference.designator
                && reference.subscripts.is_empty()
                && let Some(&descriptor) = descriptors.get(variable)
            {
                *variable = descriptor;
            }
        }
    }
}
