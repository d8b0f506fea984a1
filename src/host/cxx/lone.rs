//! A directive on its own, in the spelling of C or of C++.

use super::statement::Flow;
use super::tokens::{Source, Unseen};
use super::*;
use crate::directive::DirectiveKind;
use crate::host::family::pragma::Place;
use crate::preprocess::Token;

impl Source {
    /// The tokens of the declarations, and then those of the directive with its sentinel.
    pub(super) fn of_lone(
        unit: &mut Unit,
        options: &preprocess::Options,
        lone: Lone<'_>,
    ) -> Option<Source> {
        let mut source = Source::new(unit, options);
        let mut declaring = preprocess::Options { openacc: false, ..options.clone() };
        declaring.forced_includes.insert(0, "openacc.h".into());
        source.append(
            unit,
            &declaring,
            Lone::DECLARATIONS.as_ref(),
            format!("{}\n;", lone.declarations).as_bytes().into(),
        )?;
        source.tokens.pop();
        let start = source.tokens.len();
        source.append(unit, options, Lone::DIRECTIVE.as_ref(), lone.directive.as_bytes().into())?;
        if source.directives.is_empty() {
            source.add_sentinel(start, unit.names.intern(b"acc"));
        }
        source.unseen = Unseen::Anything;
        source.matched(unit)
    }

    fn add_sentinel(&mut self, start: usize, acc: Symbol) {
        let first = self.tokens[start];
        let end = self.tokens.len() - 1;
        self.tokens.insert(end, Token { kind: TokenKind::PragmaEnd, ..self.tokens[end] });
        let opening = [(TokenKind::PragmaStart, Symbol::EMPTY), (TokenKind::Identifier, acc)];
        let opening = opening.map(|(kind, text)| Token { kind, text, ..first });
        self.tokens.splice(start..start + usize::from(first.text == acc), opening);
        self.directives.push(start);
    }
}

impl Parser<'_> {
    pub(super) fn lone(&mut self) -> Option<()> {
        let name = self.intern("directive");
        let start = *self.source.directives.first()?;
        let function = self.add_function(name, "directive", Span::NONE);
        self.scopes.current = self.scopes.add(ScopeKind::Block, Some(scope::GLOBAL), name);
        self.flow = Flow::new(Some(function), &self.outline);
        let (variables, mut prologue) = self.within(0..start, Self::lone_declarations);

        // As in a lambda, the names that the directive uses are captured.
        self.flow = Flow::of_lambda(function, &self.outline, &self.flow);
        self.flow.is_lone = true;
        self.rest.start = self.after(start);
        if (start..self.position()).any(|position| self.keyword_at(position) == "this") {
            self.add_unseen_this();
        }
        if !self.at_end() {
            return self.expected("only one directive");
        }
        self.add_site(start, Place::Block)?;
        self.finish_routines();
        let mut parameters = self.flow.captures.take()?;
        if parameters.iter().any(|&parameter| self.outline[parameter].descriptor.is_some()) {
            parameters.extend(variables);
        } else {
            prologue.clear();
        }
        parameters.sort_by_key(|&parameter| self.outline[parameter].span.start);
        self.outline[function].parameters = parameters
            .into_iter()
            .filter(|&parameter| !self.outline[parameter].storage.is_static())
            .collect();
        let mut site = self.outline.sites.pop()?;
        if site.directive.kind == DirectiveKind::Routine {
            site.function = None;
            site.routine = site.routine.or(site.directive.routine.is_none().then_some(function));
        }
        self.outline.define_lone(&mut self.unit.names, function, prologue, site);
        Some(())
    }

    /// The variables that are declared, and the statements that work out their run-time extents.
    fn lone_declarations(&mut self) -> (Vec<VariableId>, Vec<StatementId>) {
        let (mut items, mut variables) = (Vec::new(), Vec::new());
        while !self.at_end() {
            let is_read = self.eat(TokenKind::Semicolon)
                || self.block_declaration(specifier::Context::Block, &mut items).is_some();
            if !is_read {
                self.expected::<()>("a declaration");
                break;
            }
        }
        items.retain(|&item| match self.outline[item].kind {
            StatementKind::Declare(variable) => {
                let is_descriptor =
                    matches!(self.outline.kind(self.outline[variable].ty), TypeKind::Descriptor(_));
                variables.extend((!is_descriptor).then_some(variable));
                is_descriptor
            }
            ref other => matches!(other, StatementKind::Expression(_)),
        });
        (variables, items)
    }

    fn add_unseen_this(&mut self) {
        let ty = self.opaque_type("decltype(*this)");
        let span = self.here();
        let this = self.add_hidden("*this", ty, span);
        self.flow.this = Some(this);
        self.flow.captures.iter_mut().for_each(|captures| _ = captures.insert(this));
    }

    /// Declares a name that nothing else does, as a variable of unknown type.
    pub(super) fn free_name(&mut self, name: Symbol, span: Span) -> VariableId {
        let ty = self.opaque_type(&format!("decltype({})", self.show(name)));
        let variable = self.add_local(name, ty.into(), span);
        self.scopes.declare(self.scopes.current, name, Entity::Variable(variable), 0);
        self.flow.captures.iter_mut().for_each(|captures| _ = captures.insert(variable));
        variable
    }
}
