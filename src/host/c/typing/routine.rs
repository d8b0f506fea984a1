//! Finds the functions that OpenACC's `routine` directive and `bind` clause are about.

use super::*;
use crate::codes::rules;
use crate::directive::Role;
use crate::sema::{ConstructId, Operand};

/// The directives that still wait for a function.
#[derive(Default)]
pub struct Routines {
    /// Those with no name, which apply to the next one declared.
    pub awaiting_declaration: Vec<ConstructId>,
    /// Arguments that name one that is not declared yet.
    named_early: Vec<(ConstructId, usize)>,
}

impl Checker<'_> {
    /// Looks up the names of functions among a directive's arguments.
    pub fn name_functions(&mut self, construct: ConstructId) {
        let arguments = self.ast.sites[construct.0 as usize].directive.arguments.iter().enumerate();
        let names: Vec<_> = arguments
            .filter(|(_, argument)| argument.role == Role::Function)
            .map(|(index, _)| index)
            .collect();
        for index in names {
            if !self.name_function(construct, index) {
                self.routines.named_early.push((construct, index));
            }
        }
    }

    pub(super) fn apply_routines(&mut self, function: FunctionId) {
        for construct in self.routines.awaiting_declaration.drain(..) {
            self.ast.sites[construct.0 as usize].routine = Some(function.into());
        }
    }

    /// A `bind` to a name that is never declared is one to a symbol of another file.
    pub(super) fn finish_routines(&mut self) {
        for (construct, index) in std::mem::take(&mut self.routines.named_early) {
            let is_declared = self.name_function(construct, index);
            let directive = &self.ast.sites[construct.0 as usize].directive;
            if let Some(name) =
                directive.routine.filter(|name| name.index() == index && !is_declared)
            {
                let message = format!("`{}` is never declared", directive.argument_text(name));
                self.fault(&rules::NOT_A_FUNCTION, directive.argument(name).span, message);
            }
        }
    }

    /// Whether the name that is argument `index` is declared, as a function or not.
    fn name_function(&mut self, construct: ConstructId, index: usize) -> bool {
        let Operand::String(name) = self.ast.sites[construct.0 as usize].operands[index].clone()
        else {
            return true;
        };
        let symbol = self.unit.names.intern(name.as_bytes());
        let Some(entity) = self.lookup(symbol) else { return false };
        let site = &mut self.ast.sites[construct.0 as usize];
        let Entity::Function(function) = entity else {
            let span = site.directive.arguments[index].span;
            self.fault(&rules::NOT_A_FUNCTION, span, format!("`{name}` is not a function"));
            return true;
        };
        site.operands[index] = Operand::Function(function.into());
        if site.directive.routine.is_some_and(|name| name.index() == index) {
            site.routine = Some(function.into());
        }
        true
    }
}
