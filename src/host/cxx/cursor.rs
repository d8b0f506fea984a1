//! Moving over tokens, and their text.

use super::tokens::closer;
use super::*;
use crate::host::family::pragma;

impl Parser<'_> {
    pub(super) fn position(&self) -> usize {
        self.rest.start
    }

    /// The kind of the token at `position`, which is `End` past what is being read.
    pub(super) fn kind_at(&self, position: usize) -> TokenKind {
        if position < self.rest.end { self.source.tokens[position].kind } else { TokenKind::End }
    }

    pub(super) fn peek(&self) -> TokenKind {
        self.kind_at(self.position())
    }

    pub(super) fn ahead(&self, count: usize) -> TokenKind {
        self.kind_at(self.position() + count)
    }

    pub(super) fn at(&self, kind: TokenKind) -> bool {
        self.peek() == kind
    }

    pub(super) fn at_end(&self) -> bool {
        self.rest.is_empty() || self.is_stopped
    }

    pub(super) fn symbol_at(&self, position: usize) -> Symbol {
        if position < self.rest.end { self.source.tokens[position].text } else { Symbol::EMPTY }
    }

    /// The keyword at `position`, or nothing.
    pub(super) fn keyword_at(&self, position: usize) -> &'static str {
        self.source.keywords.get(self.symbol_at(position).index()).copied().unwrap_or_default()
    }

    pub(super) fn keyword(&self) -> &'static str {
        self.keyword_at(self.position())
    }

    /// Whether an identifier that is no keyword is at `position`.
    pub(super) fn is_name_at(&self, position: usize) -> bool {
        self.kind_at(position) == TokenKind::Identifier && self.keyword_at(position).is_empty()
    }

    pub(super) fn at_name(&self) -> bool {
        self.is_name_at(self.position())
    }

    /// Whether the token at the cursor is `word`, which is a keyword only in some places.
    pub(super) fn at_word(&self, word: &str) -> bool {
        self.unit.names.bytes(self.symbol_at(self.position())) == word.as_bytes()
    }

    /// The position after the token at `position`, or after the group that it opens.
    pub(super) fn after(&self, position: usize) -> usize {
        let opens = closer(self.kind_at(position)).is_some();
        let last = if opens { self.source.partners[position] as usize } else { position };
        (last + 1).min(self.rest.end)
    }

    /// Passes a token, or a whole group, and gives the position that it had.
    pub(super) fn bump(&mut self) -> usize {
        let position = self.position();
        self.rest.start = self.after(position);
        position
    }

    pub(super) fn eat(&mut self, kind: TokenKind) -> bool {
        self.at(kind).then(|| self.bump()).is_some()
    }

    pub(super) fn eat_keyword(&mut self, keyword: &str) -> bool {
        (self.keyword() == keyword).then(|| self.bump()).is_some()
    }

    pub(super) fn identifier(&mut self) -> Option<Symbol> {
        self.at_name().then(|| self.bump()).map(|position| self.symbol_at(position))
    }

    /// What is inside the group that opens at `position`.
    pub(super) fn inside(&self, position: usize) -> Tokens {
        position + 1..self.source.partners[position] as usize
    }

    /// Passes a group that `opener` starts, and gives what is inside it.
    pub(super) fn group(&mut self, opener: TokenKind) -> Option<Tokens> {
        let is_whole = self.at(opener)
            && Some(self.kind_at(self.inside(self.position()).end)) == closer(opener);
        is_whole.then(|| self.bump()).map(|open| self.inside(open))
    }

    pub(super) fn since(&self, start: usize) -> Tokens {
        start..self.position()
    }

    /// Reads `tokens` with `parse`, and comes back.
    pub(super) fn within<T>(&mut self, tokens: Tokens, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.rest, tokens);
        let result = parse(self);
        self.rest = outer;
        result
    }

    /// Reads all of `tokens` with `parse`, or fails.
    pub(super) fn whole<T>(
        &mut self,
        tokens: Tokens,
        parse: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        self.within(tokens, |parser| parse(parser).filter(|_| parser.at_end()))
    }

    /// Leaves the cursor where it is.
    pub(super) fn look<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        self.within(self.rest.clone(), parse)
    }

    /// Moves the cursor only if `parse` succeeds.
    pub(super) fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.position();
        parse(self).or_else(|| {
            self.rest.start = start;
            None
        })
    }

    /// Passes all up to one of `stops` that is in no group and no template's list, or to the end.
    pub(super) fn until(&mut self, stops: &[TokenKind]) -> Tokens {
        let start = self.position();
        while !self.at_end() && !stops.contains(&self.peek()) {
            let next = self.position() + 1;
            let takes_list = self.kind_at(next) == TokenKind::Less && self.opens_arguments(next);
            let end = takes_list.then(|| self.arguments_end(next, !self.at_name())).flatten();
            self.rest.start = end.unwrap_or(self.after(self.position()));
        }
        self.since(start)
    }

    /// The parts of `tokens` between commas.
    pub(super) fn split(&mut self, tokens: Tokens) -> Vec<Tokens> {
        self.within(tokens, |parser| {
            let mut parts = Vec::new();
            while !parser.at_end() {
                parts.push(parser.until(&[TokenKind::Comma]));
                parser.bump();
            }
            parts
        })
    }

    pub(super) fn here(&self) -> Span {
        self.source.tokens[self.position()].span
    }

    pub(super) fn span(&self, tokens: &Tokens) -> Span {
        let span = |position: usize| self.source.tokens[position].span;
        span(tokens.start).to(span(tokens.end.max(tokens.start + 1) - 1))
    }

    /// Reports that the token at the cursor is not `what`.
    #[cold]
    pub(super) fn expected<T>(&mut self, what: &str) -> Option<T> {
        let found = match self.source.tokens[self.position()] {
            token if token.kind == TokenKind::PragmaStart => "a directive".into(),
            token => format!("`{}`", String::from_utf8_lossy(token.spelling(&self.unit.names))),
        };
        self.faults_in_code += 1;
        self.report(codes::SYNTAX.at(self.here(), format!("expected {what}, found {found}")));
        None
    }

    pub(super) fn has_directive(&self, tokens: &Tokens) -> bool {
        let directives = &self.source.directives;
        let first = directives.partition_point(|&start| start < tokens.start);
        directives.get(first).is_some_and(|&start| start < tokens.end)
    }

    /// What stands for the body that opens at `position`, if that is a class's or a lowered lambda's.
    fn summary(&self, position: usize) -> Option<String> {
        (self.source.tokens[position].kind == TokenKind::LeftBrace).then_some(())?;
        match self.functions.lowered_bodies.get(&position) {
            Some(&lambda) => Some(format!("@{}", self.show(self.outline[lambda].symbol))),
            None => self.classes.bodies.contains(&position).then(|| "...".to_owned()),
        }
    }

    /// How `tokens` are written.
    pub(super) fn text(&self, mut tokens: Tokens) -> String {
        let mut text = String::with_capacity(64);
        while let Some(position) = tokens.next() {
            let token = self.source.tokens[position];
            if token.kind == TokenKind::PragmaStart {
                tokens.start = self.inside(position).end + 1;
            } else if let Some(summary) = self.summary(position) {
                text += &format!(" {{ {summary} }}");
                tokens.start = self.inside(position).end + 1;
            } else {
                pragma::append(&mut text, token, &self.unit.names);
            }
        }
        // A raw string has the same line ends however its file was saved.
        if text.contains('\r') { text.replace("\r\n", "\n") } else { text }
    }
}
