//! The variables of a `declare` directive.

use super::Checker;
use crate::codes::rules as codes;
use crate::directive::DataAction;
use crate::sema::{DataItem, Storage, Variable};

impl Checker<'_> {
    pub(super) fn declared(&mut self, item: &DataItem) {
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
        } else if needs_scope && self.is_extern(variable) {
            format!("`{clause}` on `declare` cannot name an `extern` variable")
        } else if item.action == DataAction::Link
            && !matches!(info.storage, Storage::Global | Storage::External)
        {
            "`link` takes only global variables".to_owned()
        } else {
            return self.declared_once_in_scope(item, variable);
        };
        self.report(
            codes::DECLARE_CLAUSE.at(item.span, message).related(info.span, "declared here"),
        );
    }

    fn is_extern(&self, variable: Variable) -> bool {
        self.host.variable(variable).storage == Storage::External
            || self.host.is_extern_in(variable, self.construct.site.scope)
    }

    fn declared_once_in_scope(&mut self, item: &DataItem, variable: Variable) {
        let (site, info) = (&self.construct.site, self.host.variable(variable));
        let first = *self.carried.declared.entry((site.function, variable)).or_insert(item.span);
        let name = || self.host.variable_name(variable);
        // An `extern` variable belongs to the file's scope wherever it is declared.
        let fault = if info.scope != site.scope && !self.is_extern(variable) {
            let message = format!("`{}` belongs to another scope than this `declare`", name());
            codes::DECLARE_SCOPE.at(item.span, message).related(info.span, "declared here")
        } else if first != item.span {
            let message = format!("`{}` is already in a `declare` directive", name());
            codes::REPEATED_VARIABLE.at(item.span, message).related(first, "it is named here")
        } else {
            return;
        };
        self.report(fault);
    }
}
