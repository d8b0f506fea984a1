//! Moving through the tokens.

use super::*;
use crate::stack;

/// How deeply brackets, statements, unary operators and declarators may nest.
const DEEPEST_NESTING: u32 = 4096;

pub(super) const END: Token =
    Token { kind: TokenKind::End, spaced: false, text: Symbol::EMPTY, span: Span::NONE };

impl Parser<'_> {
    /// Makes the token at `position` the current one, or the first after it that C has to look at.
    #[inline]
    pub(super) fn seek(&mut self, position: usize) {
        self.position = position;
        self.token = self.token_at(position);
        if self.token.kind == TokenKind::PragmaStart {
            self.pass_foreign_pragmas();
        }
        self.keyword = self.keywords.of(self.token);
    }

    #[inline]
    pub(super) fn token_at(&mut self, position: usize) -> Token {
        match self.tokens.get(position) {
            Some(&token) => token,
            None => self.fetch(position),
        }
    }

    #[cold]
    fn fetch(&mut self, position: usize) -> Token {
        while self.tokens.len() <= position {
            if self.checker.is_stopped {
                return END;
            }
            self.preprocessor.fill(self.checker.unit, &mut self.tokens);
            self.checker.is_stopped |= self.preprocessor.was_stopped();
        }
        self.tokens[position]
    }

    /// Positions are good only until this is called, which is between external declarations.
    pub(super) fn drop_consumed_tokens(&mut self) {
        if self.position >= self.tokens.len() - self.position.min(self.tokens.len()) {
            self.tokens.drain(..self.position.min(self.tokens.len()));
            self.position = 0;
        }
    }

    /// Consumes the current token.
    #[inline]
    pub(super) fn bump(&mut self) -> Token {
        let token = self.token;
        self.previous = token.span;
        self.seek(self.position + 1);
        token
    }

    /// The token `distance` after the current one, not counting pragmas.
    #[inline]
    pub(super) fn peek(&mut self, distance: usize) -> Token {
        let mut position = self.position;
        for _ in 0..distance {
            position += 1;
            while self.token_at(position).kind == TokenKind::PragmaStart {
                position = self.pragma_end(position) + 1;
            }
        }
        self.token_at(position)
    }

    #[inline]
    pub(super) fn at(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    /// Whether the current token is an identifier that is not a keyword.
    #[inline]
    pub(super) fn at_name(&self) -> bool {
        self.at(TokenKind::Identifier) && self.keyword == Keyword::None
    }

    #[inline]
    pub(super) fn eat(&mut self, kind: TokenKind) -> bool {
        self.at(kind).then(|| self.bump()).is_some()
    }

    #[inline]
    pub(super) fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        (self.keyword == keyword).then(|| self.bump()).is_some()
    }

    #[inline]
    pub(super) fn expect(&mut self, kind: TokenKind) -> Parsed<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.expected_token(kind)) }
    }

    pub(super) fn name(&mut self) -> Parsed<Token> {
        if self.at_name() { Ok(self.bump()) } else { Err(self.expected("a name")) }
    }

    /// The span from `start` to the end of the last token consumed.
    #[inline]
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.previous)
    }

    /// Runs `parse` one level of nesting deeper. All recursion in the parser goes through here.
    #[inline]
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST_NESTING {
            return Err(self.refuse_nesting());
        }
        self.depth += 1;
        let result = stack::grow(|| parse(self));
        self.depth -= 1;
        result
    }

    #[cold]
    fn refuse_nesting(&mut self) -> Reported {
        let message = format!("this is nested more than {DEEPEST_NESTING} levels deep");
        self.checker.fault(&codes::LIMIT, self.token.span, message);
        self.checker.is_stopped = true;
        Reported
    }

    /// `( parse )`.
    #[inline]
    pub(super) fn parenthesized<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        self.expect(TokenKind::LeftParen)?;
        let result = self.nested(parse)?;
        self.expect(TokenKind::RightParen)?;
        Ok(result)
    }

    /// Runs `parse` in a new scope.
    pub(super) fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        self.checker.open_scope();
        let result = parse(self);
        self.checker.close_scope();
        result
    }
}
