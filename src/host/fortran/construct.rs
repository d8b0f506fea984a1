//! The constructs that hold blocks: `if`, `select`, `block`, `associate` and the rest.

use super::lines::TextKind;
use super::*;
use crate::sema::Access;

impl Parser<'_> {
    /// Reads the construct that starts at the cursor, if one does.
    pub(super) fn construct(&mut self, is_associated: bool) -> Option<StatementId> {
        let start = self.position();
        let span = self.here();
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
        let whole = self.outline.block(Vec::new(), span);
        self.flow.named.push((name, whole, false));
        let statement = match (word, header) {
            ("if", Some(condition)) => self.if_construct(condition, start, span),
            ("select case" | "select type" | "select rank", Some(selector)) => {
                Some(self.select_construct(word, selector, start, span))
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
        self.outline.block(statements, span)
    }

    /// Takes the first of `words` that the statement after a block starts with.
    fn closer(&mut self, words: &[&'static str]) -> Option<&'static str> {
        if self.start_statement()? != TextKind::Statement {
            return None;
        }
        self.digits();
        self.any_keyword(words)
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
            return Some(statement.unwrap_or_else(|| self.outline.block(Vec::new(), span)));
        }
        let mut arms = Vec::new();
        let mut next = Some(condition);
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
            let list = self.take_rest();
            let events = self.uses(condition, Access::Read);
            let fragment = self.fragment(start..list.end, events);
            let labels = self.labels_in(list);
            return Some(self.choice_of_labels(fragment, &labels, span));
        }
        let condition = self.condition(condition);
        let then = self.action()?;
        Some(self.outline.statement(StatementKind::If { condition, then, otherwise: None }, span))
    }

    /// The selector's text lists the cases, and its value is the position of the one that holds.
    fn select_construct(
        &mut self,
        word: &str,
        selector: Range<usize>,
        start: usize,
        span: Span,
    ) -> StatementId {
        let outer = self.scopes.current;
        let mut text = self.source.text[start..self.place.rest.end].to_vec();
        let events = self.uses(selector.clone(), Access::Read);
        self.scopes.open(ScopeKind::Construct, "");
        self.within(selector.clone(), Self::association);
        self.next_statement();
        let mut arms = Vec::new();
        while self.closer(&["case", "type is", "class is", "class default", "rank"]).is_some() {
            let guard = self.source.statements[self.place.statements.start].range.clone();
            text.extend_from_slice(b"; ");
            text.extend_from_slice(&self.source.text[guard]);
            self.next_statement();
            arms.push(match word {
                "select rank" => self.rank_arm(selector.clone(), span),
                _ => self.block_statement(span),
            });
        }
        self.expect_end("end select", span);
        let fragment = self.outline.fragment(self.unit.names.intern(&text), events);
        let choice = self.choice(fragment, arms, span);
        let block = self.scope_block(vec![choice], span);
        self.scopes.current = outer;
        block
    }

    /// In each arm of a `select rank`, the name is a variable with a rank of its own.
    fn rank_arm(&mut self, selector: Range<usize>, span: Span) -> StatementId {
        let outer = self.scopes.current;
        let named = self.within(selector, Self::name);
        self.scopes.open(ScopeKind::Construct, "");
        if let Some((name, range)) = named {
            let whole = self.in_scope(outer, |parser| parser.opaque_place(range));
            let alias = self.alias(name, whole, span);
            self.scopes.declare(name, span).meaning = Some(Meaning::Variable(alias));
        }
        let statements = self.block();
        let block = self.scope_block(statements, span);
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
        if word == "associate" {
            for item in self.items(associations.unwrap_or_default()) {
                self.within(item, Self::association);
            }
        }
        self.next_statement();
        let first_entity = self.scopes.entities.len();
        let mut statements = self.specification_part();
        // An array's bounds are those of this moment, whatever is private where it is first used.
        for id in first_entity..self.scopes.entities.len() {
            let Entity { name, ref shape, .. } = self.scopes.entities[id];
            if shape.is_some() && self.scopes.scope().names.get(&name) == Some(&id) {
                self.meaning(id);
            }
        }
        statements.extend(self.block());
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
}
