//! The `routine` directive.

use super::clauses::{device_type, key};
use super::{Emitter, Host};
use crate::dialect::acc;
use crate::directive::{Bind, ClauseKind, ClauseName, Device, DeviceSet};
use crate::ir::Operation;
use crate::sema::{Construct, Function, Level, Operand};

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    /// Has the host emit each function that the user's own files make a routine.
    pub(super) fn require_routines(&mut self) {
        for construct in &self.program.constructs {
            let is_users = |_: &Function| {
                !self.host.code().sources().is_in_system_header(construct.directive().span)
            };
            if let Some(function) = construct.site.routine.filter(is_users) {
                self.host.symbol(function);
            }
        }
    }

    /// Emits the `acc.routine` of a function that has one, and points the function's op at it.
    pub(super) fn routine(&mut self, function: Function, function_op: Operation) {
        let Some(&id) = self.program.routines.get(&function) else { return };
        let (construct, function) = (&self.program[id], self.host.symbol(function));
        let code = self.code();
        let name = [b"acc.routine.", code.bytes(function.0)].concat();
        let nohost = construct.directive().clause(ClauseName::NoHost).is_some();
        let mut routine =
            acc::Routine { name: code.symbol(name), function, nohost, ..Default::default() };
        self.add_levels(construct, &mut routine);
        self.add_binds(construct, &mut routine);

        let location = self.code().location();
        self.code().locate(construct.directive().span);
        self.host.define(&|code| routine.build_with_both_binds(code));
        let marked = acc::RoutineInfo(vec![routine.name]).set(self.code(), function_op);
        self.code().record(marked);
        self.code().set_location(location);
    }

    /// The dialect allows no general level beside a keyed one, so `*` then stands in for it.
    fn add_levels(&self, construct: &Construct, routine: &mut acc::Routine) {
        let directive = construct.directive();
        let is_level = |name| {
            matches!(
                name,
                ClauseName::Gang | ClauseName::Worker | ClauseName::Vector | ClauseName::Seq
            )
        };
        let is_keyed = directive.clauses.iter().any(|clause| {
            is_level(clause.name())
                && clause.devices != DeviceSet::GENERAL
                && !clause.devices.is_empty()
        });
        let named = directive
            .devices()
            .iter()
            .filter(|&device| device != Device::General)
            .chain([Device::Star]);
        for device in if is_keyed { named.collect() } else { DeviceSet::GENERAL }.iter() {
            let (schedule, key) =
                (self.program.schedule(self.info, construct, device), device_type(device));
            match schedule.levels.first() {
                Some(&(Level::Gang(dimension), clause)) => drop(routine.gang.insert(
                    key,
                    (!clause.arguments().is_empty()).then_some(dimension.unsigned_abs()),
                )),
                Some((Level::Worker, _)) => drop(routine.worker.insert(key, ())),
                Some((Level::Vector, _)) => drop(routine.vector.insert(key, ())),
                _ if is_keyed && schedule.mode_clause.is_none() => {}
                _ => drop(routine.seq.insert(key, ())),
            }
        }
    }

    fn add_binds(&mut self, construct: &Construct, routine: &mut acc::Routine) {
        for clause in
            construct.directive().clauses.iter().filter(|clause| !clause.devices.is_empty())
        {
            let ClauseKind::Bind(Bind::Function(name) | Bind::Symbol(name)) = clause.kind else {
                continue;
            };
            match &construct.site.operands[name.index()] {
                &Operand::Function(target) => {
                    key(&mut routine.bind_symbol, clause, self.host.symbol(target))
                }
                Operand::String(text) => {
                    key(&mut routine.bind_string, clause, self.code().text(text))
                }
                _ => {}
            }
        }
    }
}
