//! OpenACC directives, and the statements that they apply to.

use super::statement::Surroundings;
use super::*;
use crate::directive::{self, Directive, DirectiveKind, Language};
use crate::host::family::pragma::{self, Place, Spelling};
use crate::sema::{self, ConstructId, Site};

impl Parser<'_> {
    /// Reads the directive at the cursor, with what it applies to, and adds it to `items`.
    pub(super) fn directive(&mut self, place: Place, items: &mut Vec<StatementId>) {
        let start = self.bump();
        let construct =
            self.source.read.insert(start).then(|| self.add_site(start, place)).flatten();
        let needs_statement = matches!(place, Place::Statement | Place::Label) && !self.at_end();
        let Some(construct) = construct else {
            self.flow.has_lost_directive = true;
            if needs_statement {
                self.item(Place::Statement, items);
            }
            return;
        };
        let Directive { kind, routine, .. } = self.outline[construct].directive;
        // Code that is left as text may have thrown in a condition, since the last test.
        if !kind.is_declarative() {
            items.extend(self.exception_check(self.span(&self.since(start))));
        }
        if kind.has_body() {
            self.construct_body(construct, kind);
        }
        if kind == DirectiveKind::Routine && routine.is_none() {
            return self.routine_declaration(construct, place, items);
        }
        items.push(
            self.outline
                .statement(StatementKind::Directive(construct), self.span(&self.since(start))),
        );
        if kind == DirectiveKind::Cache && needs_statement {
            self.item(Place::Statement, items);
        }
    }

    pub(super) fn add_site(&mut self, start: usize, place: Place) -> Option<ConstructId> {
        let tokens = start + 2..self.inside(start).end;
        let (spelling, text) = Spelling::new(&self.source.tokens, tokens.clone(), &self.unit.names);
        let mut directive = self.parse_directive(tokens, &spelling, text)?;
        let (is_kept, fault) =
            place.admits(&directive, self.source.tokens[start.saturating_sub(1)].span);
        fault.into_iter().for_each(|fault| self.report(fault));
        is_kept.then_some(())?;

        let construct = ConstructId(self.outline.sites.len() as u32);
        let operands = self.operands(construct, &mut directive, &spelling);
        let is_statement = place != Place::File
            && (directive.kind != DirectiveKind::Routine || directive.routine.is_some());
        self.outline.add_site(Site {
            directive,
            operands,
            body: None,
            function: self.flow.function.filter(|_| is_statement),
            scope: sema::Scope(self.scopes.home() as u32),
            routine: None,
            innermost_loop: self.flow.around.innermost_loop,
            is_damaged: self.flow.has_lost_directive && is_statement,
        });
        self.mark_named_routine(construct);
        Some(construct)
    }

    /// The grammar knows no C++, so it is not shown the commas of templates or the quotes in numbers.
    fn parse_directive(
        &mut self,
        tokens: Tokens,
        spelling: &Spelling,
        text: String,
    ) -> Option<Directive> {
        let lists = self.within(tokens, Self::argument_lists);
        let mut faults = Vec::new();
        let hides = |(at, character): (usize, char)| {
            let position = || spelling.positions(at..at + 1).start;
            let is_hidden = match character {
                ',' => lists
                    .get(lists.partition_point(|list| list.end <= position()))
                    .is_some_and(|list| list.start <= position()),
                '\'' => self.source.tokens[position()].kind == TokenKind::Number,
                _ => false,
            };
            if is_hidden { '_' } else { character }
        };
        let locate = |range| spelling.locate(&self.source.tokens, range);
        let directive = directive::parse_in(
            text.char_indices().map(hides).collect(),
            Language::C,
            &locate,
            &mut |fault| faults.push(fault),
        );
        faults.into_iter().for_each(|fault| self.report(fault));
        directive.map(|directive| Directive { text, ..directive })
    }

    /// The outermost lists of template arguments.
    fn argument_lists(&mut self) -> Vec<Tokens> {
        let mut lists = Vec::new();
        while let Some(position) = self.rest.next() {
            if self.kind_at(position) == TokenKind::Less
                && self.opens_arguments(position)
                && let Some(end) = self.arguments_end(position, false)
            {
                lists.push(position..end);
                self.rest.start = end;
            }
        }
        lists
    }

    fn construct_body(&mut self, construct: ConstructId, kind: DirectiveKind) {
        if self.at_end() || self.keyword() == "else" || self.at_declaration() {
            let next = self.here();
            let fault = pragma::no_statement(&self.outline[construct].directive, next);
            return self.report(fault);
        }
        let around = Surroundings {
            handlers: None,
            is_in_construct: true,
            is_on_device: self.flow.around.is_on_device || kind.is_compute(),
            is_atomic: kind == DirectiveKind::Atomic,
            ..self.flow.around
        };
        let errors = self.faults_in_code;
        let had_lost = self.flow.has_lost_directive;
        let body = self.surrounded(around, Self::statement);
        let is_damaged = self.faults_in_code > errors
            || self.flow.has_lost_directive && !had_lost
            || self.is_stopped;
        let site = &mut self.outline[construct];
        site.body = Some(body);
        site.is_damaged |= is_damaged;
    }

    pub(super) fn report_unread_directives(&mut self) {
        let has_faults = self.faults_in_code > 0;
        for start in std::mem::take(&mut self.source.directives) {
            if !self.source.read.contains(&start) && !has_faults {
                let span = self.span(&(start..self.inside(start).end));
                let fault = codes::UNSUPPORTED
                    .at(span, "this directive stands in code that accir cannot follow");
                self.report(fault.note(
                    "it has to be among the statements of a function or a lambda, and the macros around it have to be defined",
                ));
            }
        }
    }
}
