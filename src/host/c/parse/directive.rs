//! OpenACC directives, and the statements and declarations that they apply to.

use super::*;
use crate::directive::{self, Directive, DirectiveKind, Language};
use crate::host::family::pragma::{self, Place, Spelling};
use crate::sema::{ConstructId, Site};

impl Parser<'_> {
    /// Reads the OpenACC directive at the cursor, with what it applies to, and gives the statement
    /// that stands for it.
    pub(super) fn directive(&mut self, place: Place) -> Parsed<Option<StatementId>> {
        let (start, end) = (self.token.span, self.pragma_end(self.position));
        let (directive, spelling) = self.parse_directive(end);
        let directive = directive.filter(|directive| self.may_stand(directive, place));
        let construct = directive.map(|directive| self.add_site(directive, &spelling));
        self.seek(end + 1);
        let needs_statement =
            matches!(place, Place::Statement | Place::Label) && !self.at_no_statement();
        let Some((construct, kind)) = construct else {
            self.checker.damage += 1;
            self.pragmas.lost_directive_in = self.checker.current_function();
            return needs_statement.then(|| self.statement()).transpose();
        };

        let body = if kind.has_body() { self.construct_body(construct)? } else { None };
        let statement =
            StatementKind::Directive { construct, body, lasts_for_scope: kind.lasts_for_scope() };
        let statement = self.checker.statement(statement, self.since(start));
        match kind {
            DirectiveKind::Routine if self.site(construct).directive.routine.is_none() => {
                self.routine_declaration(construct, place).map(|()| None)
            }
            DirectiveKind::Cache if place != Place::Block => {
                self.scoped(|parser| parser.block_after(statement)).map(Some)
            }
            _ => Ok(Some(statement)),
        }
    }

    fn site(&mut self, construct: ConstructId) -> &mut Site {
        &mut self.checker.ast.sites[construct.0 as usize]
    }

    fn parse_directive(&mut self, end: usize) -> (Option<Directive>, Spelling) {
        let (tokens, names) = (&self.tokens, &self.checker.unit.names);
        let (spelling, text) = Spelling::new(tokens, self.position + 2..end, names);
        let locate = |range| spelling.locate(tokens, range);
        (
            directive::parse_in(text, Language::C, &locate, &mut |fault| {
                self.checker.report(fault)
            }),
            spelling,
        )
    }

    fn may_stand(&mut self, directive: &Directive, place: Place) -> bool {
        let (is_kept, fault) = place.admits(directive, self.previous);
        fault.into_iter().for_each(|fault| self.checker.report(fault));
        is_kept
    }

    fn add_site(
        &mut self,
        mut directive: Directive,
        spelling: &Spelling,
    ) -> (ConstructId, DirectiveKind) {
        let (construct, kind) = (ConstructId(self.checker.ast.sites.len() as u32), directive.kind);
        let damage = self.checker.damage;
        let operands = self.operands(&mut directive, spelling);
        self.checker.damage = damage;
        let lost = self.pragmas.lost_directive_in;
        let (function, scope) =
            (self.checker.current_function().map(Into::into), self.checker.scope.into());
        self.checker.ast.sites.push(Site {
            innermost_loop: self.checker.flow.continue_target.map(Into::into),
            is_damaged: lost.is_some() && lost == self.checker.current_function(),
            ..Site::new(directive, operands, function, scope)
        });
        self.checker.name_functions(construct);
        (construct, kind)
    }

    fn construct_body(&mut self, construct: ConstructId) -> Parsed<Option<StatementId>> {
        if self.at_no_statement() {
            let next = self.token.span;
            let fault = pragma::no_statement(&self.site(construct).directive, next);
            self.checker.report(fault);
            return Ok(None);
        }
        let damage = self.checker.damage;
        let body = self.statement()?;
        let is_damaged = self.checker.damage > damage;
        let site = self.site(construct);
        site.body = Some(body.into());
        site.is_damaged |= is_damaged;
        Ok(Some(body))
    }

    /// A block of `first` and the next statement, for a `cache` atop a loop body with no braces.
    fn block_after(&mut self, first: StatementId) -> Parsed<StatementId> {
        let (mark, next) = (self.checker.items.len(), self.statement()?);
        self.checker.items.extend([first, next]);
        Ok(self.checker.block(mark, self.since(self.checker.ast[first].span)))
    }

    /// Reads the declaration that a `routine` with no name applies to.
    fn routine_declaration(&mut self, construct: ConstructId, place: Place) -> Parsed<()> {
        self.checker.routines.awaiting_declaration.push(construct);
        let outcome = match place {
            _ if self.at(TokenKind::End) => Ok(()),
            Place::File => self.nested(Self::external_declaration),
            _ if self.at_declaration() => self.declaration(),
            _ => Ok(()),
        };
        self.checker.routines.applied = None;
        if self.checker.routines.awaiting_declaration.pop().is_some() && outcome.is_ok() {
            let fault = pragma::no_function(&self.site(construct).directive);
            self.checker.report(fault);
        }
        outcome
    }
}
