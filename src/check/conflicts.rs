//! One variable in several clauses of a directive.

use super::Checker;
use super::sections::Constants;
use crate::codes::rules as codes;
use crate::directive::{ClauseName, DataAction, DirectiveKind};
use crate::sema::{DataItem, Origin, Reason};
use crate::source::Diagnostic;

impl Checker<'_> {
    pub(super) fn repeated_variables(&mut self) {
        let construct = self.construct;
        if !construct.kind().has_body() {
            return;
        }
        let is_data = construct.kind() == DirectiveKind::Data;
        let mut seen = std::mem::take(&mut self.seen);
        // Clearing takes time by capacity, so one huge directive must not leave its table behind.
        seen.clear();
        seen.shrink_to(64);
        for item in construct
            .items
            .iter()
            .filter(|item| !item.is_implicit() && item.action != DataAction::Attach)
        {
            let Some(variable) = item.variable() else {
                self.require_nameable(item);
                continue;
            };
            let earlier = seen.entry((variable, construct.is_on_loop(item))).or_default();
            let fault = earlier.iter().flatten().find_map(|first| self.conflict(first, item));
            earlier[usize::from(item.action.privatizes())].get_or_insert(item);
            match fault {
                Some(fault) if fault.code == &codes::SPLIT_ARRAY && is_data => {
                    self.split.entry((self.id, variable)).or_insert(fault);
                }
                Some(fault) => self.report(fault),
                None => {}
            }
        }
        self.seen = seen;
        if !self.split.is_empty() {
            self.inherited_pieces();
        }
    }

    /// Pieces on a `data` construct do no harm as long as each region names the one that it means.
    fn inherited_pieces(&mut self) {
        for item in &self.construct.items {
            if let Origin::Implicit(Reason::Visible(outer)) = item.origin
                && let Some(variable) = item.variable()
                && let Some(fault) = self.split.remove(&(outer, variable))
            {
                self.report(fault.related(item.span, "the region uses it here"));
            }
        }
    }

    /// The body reaches a private copy by its variable's name.
    fn require_nameable(&mut self, item: &DataItem) {
        if item.action.privatizes() {
            let message =
                format!("`{}` takes a variable, a member or a section of one", item.action.name());
            self.report(
                codes::NOT_A_VARIABLE.at(item.span, message).label("this is part of an element"),
            );
        }
    }

    fn conflict(&self, first: &DataItem, item: &DataItem) -> Option<Diagnostic> {
        let clauses = [first.action.name(), item.action.name()];
        let count = |name| clauses.iter().filter(|&&clause| clause == name).count();
        let (code, complaint) = match [first.action.privatizes(), item.action.privatizes()] {
            [true, true]
                if first.action == item.action
                    && count(ClauseName::Reduction) == 0
                    && self.name(first) == self.name(item) =>
            {
                return None;
            }
            [true, true] => (&codes::CONFLICTING_ATTRIBUTES, "has two private copies"),
            // A reduction's result needs a place, and a private pointer can lead to mapped data.
            _ if count(ClauseName::Reduction) == 1 => return None,
            [true, false] | [false, true] if first.through_pointer != item.through_pointer => {
                return None;
            }
            [true, false] | [false, true] => {
                (&codes::REPEATED_VARIABLE, "is both private and in a data clause")
            }
            _ if count(ClauseName::DevicePtr) == 1 => {
                (&codes::CONFLICTING_ATTRIBUTES, "is both a device pointer and host data")
            }
            _ if count(ClauseName::UseDevice) == 2 => {
                (&codes::REPEATED_VARIABLE, "is in `use_device` twice")
            }
            _ if self.are_apart(first, item) => {
                (&codes::SPLIT_ARRAY, "is mapped in two pieces, and the region sees only one")
            }
            _ => return None,
        };
        let message = format!("`{}` {complaint}", self.host.variable_name(item.variable()?));
        Some(
            code.at(item.span, message)
                .related(first.span, format!("`{}` already names it", clauses[0])),
        )
    }

    /// Whether two sections start apart, and neither is known or likely to hold the other.
    fn are_apart(&self, first: &DataItem, second: &DataItem) -> bool {
        let range = |dimension| {
            let Constants { lower, length, .. } = self.constants_of(dimension);
            (lower, lower.zip(length).map(|(lower, length)| lower.saturating_add(length)))
        };
        let mut ranges =
            first.dimensions().iter().map(range).zip(second.dimensions().iter().map(range));
        // Parts of the same rows are told apart by an inner dimension.
        let Some((one, other)) = ranges.find(|(one, other)| one != other || one.1.is_none()) else {
            return false;
        };
        match (one, other) {
            ((Some(start), Some(end)), (Some(other_start), Some(other_end))) => {
                start.cmp(&other_start) == end.cmp(&other_end) && start != other_start
            }
            // As in `a[0:n]` beside `a[1:n - 2]`.
            ((Some(_), _), (Some(_), _)) => false,
            _ => self.name(first) != self.name(second),
        }
    }
}
