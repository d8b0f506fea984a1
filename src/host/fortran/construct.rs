//! The constructs that hold blocks: `if`, `select`, `block`, `associate` and the rest.

use super::lines::TextKind;
use super::*;
use crate::sema::{self, Access};

impl Parser<'_> {
    /// Reads the construct that starts at the cursor, if one does.
    pub(super) fn construct(&mut self, is_associated: bool) -> Option<StatementId> {
        let (start, span) = (self.position(), self.here());
        let name = self.construct_name().unwrap_or(Symbol::EMPTY);
        if self
            .look(|parser| !parser.keyword("double precision") && !parser.keyword("double complex"))
            && self.keyword("do")
        {
            return Some(self.do_construct(name, span, is_associated));
        }
        let word = self.any_keyword(&[
            "if",
            "select case",
            "select type",
            "select rank",
            "associate",
            "block",
            "critical",
            "where",
            "forall",
        ])?;
        let header = self.group();
        if matches!(word, "where" | "forall") {
            return self.at_end().then(|| self.masked_construct(start, header, span));
        }
        // An `exit` can name it, so it needs a handle before its parts are read.
        let whole = self.outline.statement(StatementKind::Block(Vec::new()), span);
        self.flow.named.push((name, whole, false));
        let statement = match (word, header) {
            ("if", Some(condition)) => self.if_construct(condition, start, span),
            ("select case" | "select type" | "select rank", Some(selector)) => {
                Some(self.select_construct(selector, start, span))
            }
            ("associate" | "block" | "critical", header) => {
                Some(self.scoping_construct(word, header, span))
            }
            _ => None,
        };
        self.flow.named.pop();
        self.outline[whole].kind = StatementKind::Block(statement.into_iter().collect());
        statement.map(|statement| if name == Symbol::EMPTY { statement } else { whole })
    }

    pub(super) fn block_statement(&mut self, span: Span) -> StatementId {
        let statements = self.block();
        self.outline.statement(StatementKind::Block(statements), span)
    }

    /// Takes the first of `words` that the statement after a block starts with.
    fn closer(&mut self, words: &[&'static str]) -> Option<&'static str> {
        (self.start_statement()? == TextKind::Statement)
            .then(|| (self.digits(), self.any_keyword(words)).1)?
    }

    pub(super) fn expect_end(&mut self, words: &'static str, start: Span) {
        match self.closer(&[words]) {
            Some(_) => self.next_statement(),
            None => self.report(codes::UNMATCHED.at(start, format!("this has no `{words}`"))),
        }
    }

    pub(super) fn condition(&mut self, range: Range<usize>) -> ExpressionId {
        let ty = self.logical_type();
        self.opaque(range, Some(ty))
    }

    fn if_construct(
        &mut self,
        condition: Range<usize>,
        start: usize,
        span: Span,
    ) -> Option<StatementId> {
        if !self.look(|parser| parser.keyword("then") && parser.at_end()) {
            let statement = self.if_statement(condition, start, span);
            self.next_statement();
            return Some(statement.unwrap_or_else(|| {
                self.outline.statement(StatementKind::Block(Vec::new()), span)
            }));
        }
        let (mut arms, mut next) = (Vec::new(), Some(condition));
        let mut otherwise = loop {
            let condition = next.take().map(|condition| self.condition(condition));
            self.next_statement();
            let block = self.block_statement(span);
            let Some(condition) = condition else { break Some(block) };
            arms.push((condition, block));
            match self.closer(&["else if", "else"]) {
                Some("else if") => next = self.group(),
                Some(_) => {}
                None => break None,
            }
        };
        self.expect_end("end if", span);
        for (condition, then) in arms.into_iter().rev() {
            otherwise = Some(self.outline.statement(
                StatementKind::If { condition, then, otherwise },
                self.outline[condition].span,
            ));
        }
        otherwise
    }

    /// `if (condition) statement`, or the arithmetic `if (number) 10, 20, 30`.
    fn if_statement(
        &mut self,
        condition: Range<usize>,
        start: usize,
        span: Span,
    ) -> Option<StatementId> {
        if self.peek().is_ascii_digit() {
            let (list, events) = (self.take_rest(), self.uses(condition, Access::Read));
            let (fragment, labels) = (self.fragment(start..list.end, events), self.labels_in(list));
            return Some(self.choice_of_labels(fragment, &labels, span));
        }
        let (condition, then) = (self.condition(condition), self.action()?);
        Some(self.outline.statement(StatementKind::If { condition, then, otherwise: None }, span))
    }

    /// The selector's text lists the cases, and its value is the position of the one that holds.
    fn select_construct(
        &mut self,
        selector: Range<usize>,
        start: usize,
        span: Span,
    ) -> StatementId {
        let (outer, mut text) =
            (self.scopes.current, self.source.text[start..self.place.rest.end].to_vec());
        let events = self.uses(selector.clone(), Access::Read);
        self.scopes.open(ScopeKind::Construct, "");
        self.within(selector, Self::association);
        self.next_statement();
        let mut arms = Vec::new();
        while self.closer(&["case", "type is", "class is", "class default", "rank"]).is_some() {
            text.extend_from_slice(b"; ");
            text.extend_from_slice(
                &self.source.text
                    [self.source.statements[self.place.statements.start].range.clone()],
            );
            self.next_statement();
            arms.push(self.block_statement(span));
        }
        self.expect_end("end select", span);
        let (fragment, ty) = (
            self.outline.fragment(self.unit.names.intern(&text), events),
            self.outline.integer_type(32),
        );
        let selector = self.outline.expression(ExpressionKind::Opaque(fragment), ty, span);
        let choice = self.outline.statement(StatementKind::Choice { selector, arms }, span);
        let block = self.scope_block(vec![choice], span);
        self.scopes.current = outer;
        block
    }

    fn scoping_construct(
        &mut self,
        word: &str,
        associations: Option<Range<usize>>,
        span: Span,
    ) -> StatementId {
        let outer = self.scopes.current;
        self.scopes.open(ScopeKind::Construct, "");
        for item in associations
            .filter(|_| word == "associate")
            .map(|list| self.items(list))
            .unwrap_or_default()
        {
            self.within(item, Self::association);
        }
        self.next_statement();
        let statements = [self.specification_part(), self.block()].concat();
        self.expect_end(
            match word {
                "block" => "end block",
                "associate" => "end associate",
                _ => "end critical",
            },
            span,
        );
        let block = self.scope_block(statements, span);
        self.scopes.current = outer;
        block
    }

    /// `name => selector`. The name of a whole variable is that variable; any other is an alias.
    fn association(&mut self) -> Option<()> {
        let (name, range) = self.name().filter(|_| self.eat("=>"))?;
        let (text, span, outer) = (self.take_rest(), self.span(range), self.scopes.scope().parent?);
        let selector = self.in_scope(outer, |parser| {
            parser.expression_in(text.clone()).unwrap_or_else(|| parser.opaque_place(text.clone()))
        });
        let variable = self.outline.path_of(selector).unwrap_or_else(|| {
            let alias = Variable::local(
                name,
                self.outline[selector].ty,
                span,
                sema::Scope(self.scopes.current as u32),
            );
            let alias =
                self.outline.add_variable(Variable { home: Home::Alias(selector), ..alias });
            let declaration = self.outline.statement(StatementKind::Declare(alias), span);
            self.scopes.scope().prologue.push(declaration);
            alias
        });
        self.scopes.declare(name, span).meaning = Some(Meaning::Variable(variable));
        Some(())
    }

    /// A `where` or `forall` construct is one piece of code that is not lowered.
    fn masked_construct(
        &mut self,
        start: usize,
        header: Option<Range<usize>>,
        span: Span,
    ) -> StatementId {
        let mut events = header.map(|header| self.uses(header, Access::Read)).unwrap_or_default();
        let (mut depth, mut end) = (1, self.place.rest.end);
        self.next_statement();
        while depth > 0 && self.start_statement() == Some(TextKind::Statement) {
            end = self.place.rest.end;
            if self.assignment_sign().is_none() {
                self.construct_name();
                match self.any_keyword(&[
                    "end where",
                    "end forall",
                    "else where",
                    "where",
                    "forall",
                ]) {
                    Some("end where" | "end forall") => depth -= 1,
                    Some("where" | "forall") => {
                        depth += usize::from(
                            self.look(|parser| parser.group().is_some() && parser.at_end()),
                        )
                    }
                    Some(_) => {}
                    None => break,
                }
            }
            events.extend(self.masked_assignment_uses("where"));
            self.next_statement();
        }
        if depth > 0 {
            self.report(codes::UNMATCHED.at(span, "this has no `end`"));
        }
        let fragment = self.fragment(start..end, events);
        self.outline.statement(StatementKind::Opaque(fragment), span)
    }
}
