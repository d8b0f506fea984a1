//! Finds the functions that OpenACC's `routine` directive and `bind` clause are about.

use super::*;
use crate::codes::rules;
use crate::directive::Role;
use crate::host::family::pragma;
use crate::sema::{ConstructId, Operand};

/// The directives that still wait for a function.
#[derive(Default)]
pub struct Routines {
    /// Those with no name, which apply to the next one declared.
    pub awaiting_declaration: Vec<ConstructId>,
    /// One of those that has its function, with the scope of the declaration that is being read.
    pub applied: Option<(ConstructId, ScopeId)>,
    /// Arguments that name one that is not declared yet.
    named_early: Vec<(ConstructId, usize)>,
    /// The functions that a directive has applied to.
    marked: rustc_hash::FxHashSet<FunctionId>,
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
        let site = &self.ast.sites[construct.0 as usize];
        if let Some(&Operand::Function(function)) =
            site.directive.routine.map(|name| &site.operands[name.index()])
        {
            self.mark_routine(construct, function.into());
        }
    }

    pub(super) fn apply_routines(&mut self, function: FunctionId, span: Span) {
        let scope = self.scope;
        if let Some((construct, _)) = self.routines.applied.take_if(|applied| applied.1 == scope) {
            let directive = self.ast.sites[construct.0 as usize].directive.name_span;
            let message = format!("`{}` is not a routine", self.text(self.ast[function].name));
            let fault = rules::SEVERAL_ROUTINES.at(span, message);
            self.report(fault.related(directive, "this applies only to the first function"));
        }
        while let Some(construct) = self.routines.awaiting_declaration.pop() {
            self.routines.applied = Some((construct, scope));
            self.mark_routine(construct, function);
        }
    }

    /// C reads a file once, so the first directive has to come before the definition and any use.
    fn mark_routine(&mut self, construct: ConstructId, id: FunctionId) {
        let site = &mut self.ast.sites[construct.0 as usize];
        site.routine = Some(id.into());
        let (directive, function) =
            (&self.ast.sites[construct.0 as usize].directive, &self.ast[id]);
        if self.routines.marked.insert(id) && (function.is_used || function.definition.is_some()) {
            let (name, is_defined) = (self.text(function.name), function.definition.is_some());
            self.report(pragma::late_routine(directive, (&name, function.span), is_defined));
        }
    }

    /// A `bind` to a name that is never declared is one to a symbol of another file.
    pub(super) fn finish_routines(&mut self) {
        for (construct, index) in std::mem::take(&mut self.routines.named_early) {
            let is_declared = self.name_function(construct, index);
            let site = &mut self.ast.sites[construct.0 as usize];
            let Some(name) = site.directive.routine.filter(|name| name.index() == index) else {
                continue;
            };
            let (text, span) =
                (site.directive.argument_text(name), site.directive.argument(name).span);
            let fault = match site.operands[index] {
                Operand::Function(function) => {
                    site.routine = Some(function);
                    rules::ROUTINE_ORDER.at(span, format!("`{text}` is not declared yet"))
                }
                _ if is_declared => continue,
                _ => rules::NOT_A_FUNCTION.at(span, format!("`{text}` is never declared")),
            };
            self.report(fault);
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
        true
    }
}
