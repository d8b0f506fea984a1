//! A directive on its own, in Fortran's spelling.

use super::lines::Origin;
use super::*;

impl Parser<'_> {
    pub(super) fn lone(&mut self, lone: Lone<'_>) {
        let declarations = self.load(
            Lone::DECLARATIONS.as_ref(),
            lone.declarations.as_bytes().into(),
            Form::Free,
            Origin::Own,
        );
        let directive = self.load(
            Lone::DIRECTIVE.as_ref(),
            format!("{}\n", lone.directive.trim_end()).into_bytes().into(),
            Form::Free,
            Origin::Lone,
        );
        let name = self.intern("directive");
        let function = self.outline.add_function(Function::declared(name, Span::NONE));
        self.scopes.open(ScopeKind::Procedure, "directive");
        self.scopes.scope().function = Some(function);
        self.scopes.scope().is_lone = true;
        self.flow.is_lowered = true;

        self.place.statements = declarations;
        let declared = self.specification_part();
        self.require_end("expected a declaration");

        self.place.statements = directive;
        let site = self.start_statement().and_then(|_| self.site());
        self.next_statement();
        self.require_end("expected only one directive");
        let entities =
            self.scopes.entities.iter().filter(|entity| entity.scope == self.scopes.current);
        let mut parameters: Vec<_> = entities.filter_map(|entity| entity.argument).collect();
        parameters.dedup();
        self.outline[function].parameters = parameters;
        let prologue = [std::mem::take(&mut self.scopes.scope().prologue), declared].concat();
        if let Some(site) = site {
            self.outline.define_lone(&mut self.unit.names, function, prologue, site);
        }
    }

    fn require_end(&mut self, complaint: &str) {
        if self.start_statement().is_some() {
            self.report(codes::SYNTAX.at(self.here(), complaint));
        }
    }
}
