//! The variables in clauses, and those that are missing from them.

use rustc_hash::FxHashMap;

use super::Checker;
use crate::codes::rules as codes;
use crate::directive::{ClauseName, DataAction, DefaultKind, DirectiveKind, ReductionOperator};
use crate::sema::{DataItem, Extent, Origin, Reason, Scalar, Storage, Type, TypeKind};

impl Checker<'_> {
    pub(super) fn variables(&mut self) {
        let construct = self.construct;
        for item in construct.items.iter().filter(|item| !item.is_implicit()) {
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
        }
        self.private_copies();
        self.unlisted();
    }

    pub(super) fn name(&self, item: &DataItem) -> String {
        item.name(self.host, &self.construct.site)
    }

    fn require_pointer(&mut self, item: &DataItem) {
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

    fn reduction(&mut self, item: &DataItem, operator: ReductionOperator) {
        let Some(obstacle) = self.irreducible(item.element, operator) else { return };
        let spelling = operator.spelling(self.construct.directive().language);
        let mut fault = codes::REDUCTION_TYPE
            .at(item.span, format!("`{}` cannot be reduced with `{spelling}`", self.name(item)));
        if matches!(self.host.type_kind(item.element), TypeKind::Pointer(_)) {
            fault =
                fault.note("to reduce what a pointer points to, name a section such as `p[0:n]`");
        }
        self.report(fault.label(obstacle));
    }

    /// What in `ty` the operator is not defined on.
    fn irreducible(&self, ty: Type, operator: ReductionOperator) -> Option<String> {
        use ReductionOperator::{BitAnd, BitOr, BitXor, Max, Min};
        let is_defined = match self.host.type_kind(ty) {
            TypeKind::Scalar(Scalar::Float(_)) => !matches!(operator, BitAnd | BitOr | BitXor),
            TypeKind::Scalar(Scalar::Complex(_)) => {
                !matches!(operator, BitAnd | BitOr | BitXor | Max | Min)
            }
            TypeKind::Scalar(_) | TypeKind::Opaque => true,
            TypeKind::Array { element, extent } if extent != Extent::Unknown => {
                return crate::stack::grow(|| self.irreducible(element, operator));
            }
            TypeKind::Record => {
                return self.host.fields(ty).into_iter().find_map(|field| match field.offset {
                    Some(_) => crate::stack::grow(|| self.irreducible(field.ty, operator)),
                    None => Some(format!("its member `{}` is a bit-field", field.name)),
                });
            }
            _ => false,
        };
        (!is_defined)
            .then(|| format!("the operator is not defined on `{}`", self.host.type_name(ty)))
    }

    fn declared(&mut self, item: &DataItem) {
        let Some(variable) =
            item.variable().filter(|&variable| self.host.variable(variable).parent.is_none())
        else {
            return self.report(
                codes::NOT_A_VARIABLE.at(item.span, "`declare` takes variables, not members"),
            );
        };
        let (info, clause) = (self.host.variable(variable), item.action.name());
        let needs_scope = item.action.copies_out() || item.action == DataAction::Present;
        let message = if needs_scope && self.construct.site.function.is_none() {
            format!("`{clause}` is not allowed on a `declare` outside a function")
        } else if needs_scope && info.storage == Storage::External {
            format!("`{clause}` on `declare` cannot name an `extern` variable")
        } else if item.action == DataAction::Link
            && !matches!(info.storage, Storage::Global | Storage::External)
        {
            "`link` takes only global variables".to_owned()
        } else {
            return;
        };
        self.report(
            codes::DECLARE_CLAUSE.at(item.span, message).related(info.span, "declared here"),
        );
    }

    /// The body reaches a private copy by its variable's name, so it can have only one.
    fn private_copies(&mut self) {
        let construct = self.construct;
        let mut seen = FxHashMap::default();
        for item in
            construct.items.iter().filter(|item| item.action.privatizes() && !item.is_implicit())
        {
            let Some(variable) = item.variable() else {
                let message = format!(
                    "`{}` takes a variable, a member or a section of one",
                    item.action.name()
                );
                self.report(
                    codes::NOT_A_VARIABLE
                        .at(item.span, message)
                        .label("this is part of an element"),
                );
                continue;
            };
            let Some(first) = seen.insert((variable, construct.is_on_loop(item)), item) else {
                continue;
            };
            if first.action != item.action
                || item.action.name() == ClauseName::Reduction
                || self.name(first) != self.name(item)
            {
                let message =
                    format!("`{}` has two private copies", self.host.variable_name(variable));
                let first_clause = format!("`{}` already gives it one", first.action.name());
                self.report(
                    codes::CONFLICTING_ATTRIBUTES
                        .at(item.span, message)
                        .related(first.span, first_clause),
                );
            }
        }
    }

    fn unlisted(&mut self) {
        let (program, construct) = (self.program, self.construct);
        let default = construct.kind().is_compute().then(|| program.default_of(self.id)).flatten();
        let Some((DefaultKind::None, holder)) = default else { return };
        if program
            .enclosing(self.id)
            .chain([self.id])
            .any(|outer| program[outer].directive().is_partial)
        {
            return;
        }
        let clause = program[holder]
            .directive()
            .clause(ClauseName::Default)
            .map_or(construct.directive().span, |clause| clause.span);
        for item in &construct.items {
            if let Origin::Implicit(
                Reason::Scalar | Reason::Aggregate | Reason::Pointer | Reason::LoopReduction(_),
            ) = item.origin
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
