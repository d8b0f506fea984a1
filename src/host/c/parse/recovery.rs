//! Syntax errors, and finding a place to go on from.

use super::*;

impl Parser<'_> {
    #[cold]
    pub(super) fn expected(&mut self, what: &str) -> Reported {
        let found = match self.token.kind {
            TokenKind::End => "the end of the file".into(),
            TokenKind::PragmaStart => "an OpenACC directive".into(),
            TokenKind::PragmaEnd => "the end of the directive".into(),
            _ => {
                let text = String::from_utf8_lossy(self.token.spelling(&self.checker.unit.names));
                let shown = text.chars().take(40).map(|c| if c.is_control() { '?' } else { c });
                format!("`{}`", shown.collect::<String>())
            }
        };
        let is_end = self.at(TokenKind::End);
        let span = if is_end { self.previous.after() } else { self.token.span };
        self.checker.fault(&codes::SYNTAX, span, format!("expected {what}, found {found}"));
        // Every construct that is still open would report the same end again.
        self.checker.is_stopped |= is_end;
        Reported
    }

    #[cold]
    pub(super) fn expected_token(&mut self, kind: TokenKind) -> Reported {
        self.expected(&format!("`{}`", kind.punctuation().unwrap_or_default()))
    }

    /// Expects `;`. One that is missing at the end of a line is reported, and then assumed.
    #[inline]
    pub(super) fn semicolon(&mut self) -> Parsed<()> {
        if self.eat(TokenKind::Semicolon) { Ok(()) } else { self.missing_semicolon() }
    }

    #[cold]
    fn missing_semicolon(&mut self) -> Parsed<()> {
        let line = |span| self.checker.unit.sources.position(span).map(|at| (at.file, at.line));
        let place = self.previous.after();
        if !self.at(TokenKind::RightBrace) && line(place) == line(self.token.span) {
            return Err(self.expected_token(TokenKind::Semicolon));
        }
        self.checker.report(codes::SYNTAX.at(place, "expected `;`").fix("add `;`", place, ";"));
        Ok(())
    }

    /// Runs `parse`, and after a syntax error skips the rest of its statement or declaration.
    #[inline]
    pub(super) fn recovering<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Option<T> {
        let (start, mark) = (self.position, self.checker.pending.len());
        let result = parse(self).ok();
        if result.is_none() || self.checker.is_stopped {
            self.checker.pending.truncate(mark);
            self.skip_construct(start);
        }
        result
    }

    #[cold]
    fn skip_construct(&mut self, start: usize) {
        use TokenKind::*;
        if self.checker.is_stopped {
            self.tokens.clear();
            return self.seek(0);
        }
        let first = self.token_at(start);
        let is_for = self.keywords.of(first) == Keyword::For;
        let (mut braces, mut parentheses, mut position) = (0, 0, start);
        loop {
            let kind = self.token_at(position).kind;
            let is_unread = position >= self.position;
            match kind {
                End => break,
                RightBrace if braces == 0 && is_unread && position > start => break,
                LeftBrace => braces += 1,
                RightBrace => braces -= 1,
                LeftParen => parentheses += 1,
                RightParen => parentheses -= 1,
                PragmaStart => position = self.pragma_end(position),
                _ => {}
            }
            position += 1;
            let next = self.token_at(position);
            let ends = match kind {
                Semicolon => !is_for || parentheses <= 0,
                RightBrace => !matches!(next.kind, Semicolon | Comma | RightParen),
                _ => false,
            };
            if ends && is_unread && braces <= 0 && self.keywords.of(next) != Keyword::Else {
                break;
            }
        }
        self.seek(position.max(self.position));
    }

    /// Consumes a bracketed group, whatever it holds.
    pub(super) fn skip_group(&mut self) -> Parsed<()> {
        use TokenKind::*;
        let mut depth = 0_usize;
        loop {
            match self.token.kind {
                LeftParen | LeftBracket | LeftBrace => depth += 1,
                RightParen | RightBracket | RightBrace => depth = depth.saturating_sub(1),
                End | PragmaStart | PragmaEnd => return Err(self.expected_token(RightParen)),
                _ => {}
            }
            self.bump();
            if depth == 0 {
                return Ok(());
            }
        }
    }
}
