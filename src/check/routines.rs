//! The `routine` directives of one function, and what they bind it to.

use super::Checker;
use super::levels::{devices_of, levels, on_device};
use crate::codes::rules as codes;
use crate::directive::{Bind, ClauseKind, ClauseName, Device};
use crate::sema::{Construct, Operand};
use crate::source::{Diagnostic, Span};

impl Checker<'_> {
    pub(super) fn routine(&mut self) {
        let (program, construct) = (self.program, self.construct);
        let Some(&first) =
            construct.site.routine.and_then(|function| program.routines.get(&function))
        else {
            return;
        };
        let disagreement = (first != self.id && !construct.directive().is_partial)
            .then(|| self.disagreement(&program[first]))
            .flatten();
        disagreement.or_else(|| self.bind_chain()).into_iter().for_each(|fault| self.report(fault));
    }

    fn disagreement(&self, first: &Construct) -> Option<Diagnostic> {
        let differs_on = |device| {
            let level = |routine| levels(self.host, self.program, routine, device).next();
            if let Some(spans) = difference(level(self.construct), level(first)) {
                return Some((device, "level", spans));
            }
            let spans = difference(bound(self.construct, device), bound(first, device))?;
            Some((device, "`bind`", spans))
        };
        let (device, what, (span, earlier)) =
            devices_of(first, self.construct).find_map(differs_on)?;
        let name = self.host.function(self.construct.site.routine?).name;
        let fault = codes::CONFLICTING_ROUTINES
            .at(span, format!("`{name}` already has another {what}{}", on_device(device)));
        Some(fault.related(earlier, "it is given here"))
    }

    fn bind_chain(&self) -> Option<Diagnostic> {
        let site = &self.construct.site;
        site.directive.clauses.iter().find_map(|clause| {
            let ClauseKind::Bind(Bind::Function(name)) = clause.kind else { return None };
            let &Operand::Function(target) = site.operands.get(name.index())? else { return None };
            let next = self.program[*self.program.routines.get(&target)?]
                .directive()
                .clause(ClauseName::Bind);
            let next = next.filter(|_| site.routine != Some(target))?;
            let message =
                format!("`{}` is itself bound to another name", site.directive.argument_text(name));
            Some(codes::BIND_CHAIN.at(clause.span, message).related(next.span, "by this clause"))
        })
    }
}

/// The places of two values that are both given, and differ.
fn difference<T: PartialEq>(
    one: Option<(T, Span)>,
    other: Option<(T, Span)>,
) -> Option<(Span, Span)> {
    one.zip(other).filter(|(one, other)| one.0 != other.0).map(|(one, other)| (one.1, other.1))
}

/// The name that a routine is bound to on `device`.
fn bound(routine: &Construct, device: Device) -> Option<(&str, Span)> {
    let directive = routine.directive();
    let clause = directive.clauses_for(device).find(|clause| clause.name() == ClauseName::Bind)?;
    Some((directive.argument_text(*clause.arguments().first()?), clause.span))
}
