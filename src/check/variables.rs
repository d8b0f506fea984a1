//! The variables in clauses, and those that are missing from them.

use rustc_hash::FxHashSet;

use super::Checker;
use crate::codes::rules as codes;
use crate::directive::{ClauseName, DataAction, DefaultKind, DirectiveKind};
use crate::sema::{DataItem, Length, Origin, Reason, Reference, Step, TypeKind};

impl<'a> Checker<'a> {
    pub(super) fn variables(&mut self) {
        let construct = self.construct;
        for item in construct.items.iter().filter(|item| !item.is_implicit()) {
            let faults = self.faults();
            match item.action {
                DataAction::Attach | DataAction::Detach | DataAction::DevicePtr => {
                    self.require_pointer(item)
                }
                DataAction::Reduction(operator) => self.reduction(item, operator),
                _ => {}
            }
            if construct.kind() == DirectiveKind::Declare {
                self.declared(item);
            }
            for rule in [
                Self::section,
                Self::form,
                Self::single_element,
                Self::bare_pointer,
                Self::constant_copied_back,
            ] {
                if self.faults() == faults {
                    rule(self, item);
                }
            }
        }
        self.repeated_variables();
    }

    /// An item as it is written in its clause.
    pub(super) fn reference(&self, item: &DataItem) -> Option<&'a Reference> {
        let Origin::Clause(argument) = item.origin else { return None };
        self.construct.site.reference(argument)
    }

    pub(super) fn name(&self, item: &DataItem) -> String {
        item.name(self.host, &self.construct.site).into()
    }

    fn require_pointer(&mut self, item: &DataItem) {
        // Fortran's `deviceptr` takes dummy arguments.
        if item.action == DataAction::DevicePtr && self.is_fortran() {
            return;
        }
        let ty = if item.action == DataAction::DevicePtr {
            item.designator.ty(self.host)
        } else {
            item.element
        };
        if !matches!(self.host.type_kind(ty), TypeKind::Pointer(_) | TypeKind::Opaque) {
            let fault = codes::NOT_A_POINTER
                .at(item.span, format!("`{}` takes pointers", item.action.name()));
            self.report(fault.label(format!("this has type `{}`", self.host.type_name(ty))));
        }
    }

    /// Whether the clause takes a whole variable, a member or a section, whichever this is.
    fn form(&mut self, item: &DataItem) {
        let Some(reference) = self.reference(item) else { return };
        let (subscripts, clause) = (&reference.subscripts, item.action.name());
        let is_name = subscripts.is_empty() && item.designator.depth(self.host) == 0;
        let is_section = subscripts.iter().any(|subscript| subscript.length != Length::One);
        let message = match item.action {
            DataAction::Cache if subscripts.is_empty() => {
                "`cache` takes elements and sections".to_owned()
            }
            DataAction::UseDevice if !is_name => {
                "`use_device` takes only the names of variables".to_owned()
            }
            DataAction::DevicePtr if !subscripts.is_empty() => {
                "`deviceptr` takes pointers with no subscript".to_owned()
            }
            DataAction::Attach | DataAction::Detach if is_section => {
                format!("`{clause}` takes pointers, not sections")
            }
            _ if self.construct.kind() == DirectiveKind::Declare && !is_name => {
                "`declare` takes only the names of variables".to_owned()
            }
            _ => return,
        };
        let fault = codes::VARIABLE_FORM.at(item.span, message);
        self.report(match (subscripts.first(), item.action) {
            // In Fortran, a subscript's span leaves out the brackets.
            (Some(_), DataAction::UseDevice | DataAction::DevicePtr) if self.is_fortran() => {
                fault.note("its subscripts have no effect")
            }
            (Some(first), DataAction::UseDevice | DataAction::DevicePtr) => {
                let all = crate::source::Span::new(first.span.start, item.span.end);
                fault.fix("remove the subscripts, which have no effect", all, "")
            }
            _ => fault,
        });
    }

    /// An automatic constant is on the stack, where writing its own value back does no harm.
    fn constant_copied_back(&mut self, item: &DataItem) {
        let comes_back = item.action.copies_out()
            || matches!(item.action, DataAction::UpdateSelf | DataAction::UpdateHost);
        let Some(variable) = item.variable().filter(|_| comes_back && !item.through_pointer) else {
            return;
        };
        let info = self.host.variable(self.host.root(variable));
        let is_pointed_to =
            || self.host.path(variable).skip(1).any(|part| self.host.is_pointer(part));
        if info.is_constant && info.storage.is_static() && !is_pointed_to() {
            let message =
                format!("`{}` writes to the constant `{}`", item.action.name(), self.name(item));
            let fault = codes::CONSTANT_COPIED_BACK.at(item.span, message);
            self.report(
                fault.related(info.span, "declared here").note("`copyin` is enough to read it"),
            );
        }
    }

    /// A name of unknown type may well be a constant or a function.
    fn may_be_anything(&self, item: &DataItem) -> bool {
        let ty = item.designator.ty(self.host);
        !self.host.is_aggregate(ty) && !self.host.is_scalar(ty)
    }

    pub(super) fn unlisted(&mut self) {
        let (program, construct) = (self.program, self.construct);
        let default = construct.kind().is_compute().then(|| program.default_of(self.id)).flatten();
        let Some((DefaultKind::None, holder)) = default else { return };
        if construct.lacks_clauses {
            return;
        }
        let clause = program[holder]
            .directive()
            .clause(ClauseName::Default)
            .map_or(construct.directive().span, |clause| clause.span);
        // No clause can name a static variable that the region itself declares.
        let own: FxHashSet<_> = program
            .steps(construct.steps.clone())
            .iter()
            .filter_map(
                |step| if let &Step::Declare(variable) = step { Some(variable) } else { None },
            )
            .collect();
        for item in &construct.items {
            if let Origin::Implicit(
                Reason::Scalar | Reason::Aggregate | Reason::Pointer | Reason::LoopReduction(_),
            ) = item.origin
                && !self.may_be_anything(item)
                && !item.variable().is_some_and(|variable| own.contains(&variable))
            {
                let fault = codes::UNLISTED_VARIABLE
                    .at(item.span, format!("`{}` is in no data clause", self.name(item)));
                self.report(
                    fault.label("used here").related(clause, "this asks for one on every variable"),
                );
            }
        }
    }
}
