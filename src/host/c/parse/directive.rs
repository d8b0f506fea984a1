//! OpenACC directives, and the statements and declarations that they apply to.

use std::ops::Range;

use super::pragma::Place;
use super::*;
use crate::codes::rules;
use crate::directive::{self, Directive, DirectiveKind, Language};
use crate::sema::{ConstructId, Site};

/// A directive's tokens as text, which is what the directive parser reads.
pub(super) struct Spelling {
    /// The position of the first token after `acc`.
    first: usize,
    /// Where each token ends in the text.
    ends: SmallVec<[usize; 48]>,
}

impl Spelling {
    /// The positions of the tokens that spell a range of the text.
    pub fn positions(&self, range: Range<usize>) -> Range<usize> {
        let start = self.ends.partition_point(|&end| end <= range.start);
        let count = self.ends[start..]
            .iter()
            .position(|&end| end >= range.end)
            .filter(|_| !range.is_empty());
        self.first + start..self.first + start + count.map_or(0, |last| last + 1)
    }
}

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
        let mut spelling = Spelling { first: self.position + 2, ends: SmallVec::new() };
        let mut text = String::with_capacity(96);
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        for token in self.tokens.get(spelling.first..end).unwrap_or_default() {
            let word = String::from_utf8_lossy(token.spelling(&self.checker.unit.names));
            // Macros can put two words side by side with no space between them.
            if token.spaced && !text.is_empty()
                || text.ends_with(is_word) && word.starts_with(is_word)
            {
                text.push(' ');
            }
            text.push_str(&word);
            spelling.ends.push(text.len());
        }
        let tokens = &self.tokens;
        let locate = |range| match spelling.positions(range) {
            positions if positions.is_empty() => tokens[positions.start - 1].span.after(),
            positions => tokens[positions.start].span.to(tokens[positions.end - 1].span),
        };
        (
            directive::parse_in(text, Language::C, &locate, &mut |fault| {
                self.checker.report(fault)
            }),
            spelling,
        )
    }

    fn may_stand(&mut self, directive: &Directive, place: Place) -> bool {
        let kind = directive.kind;
        let complaint = match place {
            Place::Member => "inside the definition of a type",
            Place::File if !kind.is_declarative() => "outside a function",
            Place::Label if kind.is_declarative() => "straight after a label",
            Place::Statement if !kind.has_body() && kind != DirectiveKind::Cache => {
                "in place of a statement"
            }
            Place::Label if kind == DirectiveKind::Update => {
                let fault = rules::AFTER_LABEL.at(
                    directive.name_span,
                    "`update` stands in place of the statement after a label",
                );
                self.checker.report(fault.fix(
                    "add an empty statement",
                    self.previous.after(),
                    ";",
                ));
                return true;
            }
            _ => return true,
        };
        let fault = rules::MISPLACED_DIRECTIVE
            .at(directive.name_span, format!("`{kind}` cannot stand {complaint}"));
        self.checker.report(match place {
            Place::Statement => {
                fault.note("put braces around the directive and the statement that goes with it")
            }
            _ => fault,
        });
        false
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
            directive,
            operands,
            body: None,
            function,
            scope,
            routine: None,
            innermost_loop: self.checker.flow.continue_target.map(Into::into),
            is_damaged: lost.is_some() && lost == self.checker.current_function(),
        });
        self.checker.name_functions(construct);
        (construct, kind)
    }

    fn construct_body(&mut self, construct: ConstructId) -> Parsed<Option<StatementId>> {
        if self.at_no_statement() {
            let Directive { kind, name_span, .. } = self.site(construct).directive;
            let fault = rules::MISPLACED_DIRECTIVE
                .at(name_span, format!("`{kind}` must be followed by a statement"));
            self.checker.report(fault.related(self.token.span, "no statement starts here"));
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
        if self.checker.routines.awaiting_declaration.pop().is_some() && outcome.is_ok() {
            let span = self.site(construct).directive.name_span;
            let fault = rules::NOT_A_FUNCTION
                .at(span, "`routine` must be followed by the declaration of a function");
            self.checker.report(fault.note("or name the function, as in `routine(name)`"));
        }
        outcome
    }
}
