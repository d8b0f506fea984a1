//! `#pragma` and `_Pragma`: those that are for the preprocessor, and those that it passes on.

use super::lexeme::{Lexeme, Mark, shown, unescape};
use super::lexer::Lexer;
use super::{Preprocessor, Token, TokenKind};
use crate::codes::preprocess as codes;
use crate::source::{Code, Span, Unit};

impl Preprocessor {
    /// Carries out the pragma `line`, or puts it before the rest of the input.
    pub(super) fn pragma(
        &mut self,
        unit: &mut Unit,
        start: Span,
        mut line: Vec<Lexeme>,
        end: Span,
    ) {
        let word = |index: usize| line.get(index).map_or(&[][..], |at| unit.names.bytes(at.text));
        let unexpanded = match (word(0), word(1)) {
            (b"acc", _) => 1,
            (b"once", _) => {
                if let Some(header) = self.reader.file.place.header {
                    self.search.mark_read_once(header);
                }
                return;
            }
            (b"push_macro", _) => return self.push_or_pop_macro(unit, &line, true),
            (b"pop_macro", _) => return self.push_or_pop_macro(unit, &line, false),
            (b"GCC" | b"clang", b"system_header") => return self.become_system_header(unit),
            (b"GCC", b"error") => return self.pragma_message(unit, &codes::ERROR_DIRECTIVE, &line),
            (b"GCC", b"warning") => {
                return self.pragma_message(unit, &codes::WARNING_DIRECTIVE, &line);
            }
            _ => line.len(),
        };
        for name in line[..unexpanded].iter_mut().filter(|at| at.kind == TokenKind::Identifier) {
            name.mark = Mark::Painted;
        }
        self.expander.unread(&[Lexeme::bare(TokenKind::PragmaEnd, end)]);
        self.expander.unread(&line);
        self.expander
            .unread(&[Lexeme { spaced: true, ..Lexeme::bare(TokenKind::PragmaStart, start) }]);
    }

    /// Appends the whole pragma that `start` opens, or nothing if the input is stopped within it.
    pub(super) fn pass_pragma(&mut self, unit: &mut Unit, start: Lexeme, tokens: &mut Vec<Token>) {
        let before = tokens.len();
        let mut lexeme = start;
        while lexeme.kind != TokenKind::End {
            tokens.push(lexeme.token());
            if lexeme.kind == TokenKind::PragmaEnd {
                return;
            }
            tokens.extend(self.expander.take_plain(&self.macros).map(Lexeme::token));
            lexeme = self.next_operand(unit);
        }
        tokens.truncate(before);
    }

    /// Reads the operand of `_Pragma`. That waits until all macros around it are expanded, as one
    /// of them may still drop it, repeat it or make a string of it.
    pub(super) fn pragma_operator(&mut self, unit: &mut Unit, operator: Lexeme) -> Option<()> {
        self.expect(unit, TokenKind::LeftParen, "`(` after `_Pragma`")?;
        let literal = self.expect(unit, TokenKind::String, "a string literal in `_Pragma`")?;
        let close = self.expect(unit, TokenKind::RightParen, "`)` after the string literal")?;
        let length = unit.names.bytes(literal.text).len();
        self.produce(unit, length, operator.span).then_some(())?;

        let (body, body_start) = literal.string_body(&unit.names)?;
        let (text, escaped) = unescape(body);
        let is_as_written = literal.mark != Mark::Made
            && (literal.span.end - literal.span.start) as usize == length;
        let offset = |index: u32| {
            let backslashes = escaped.partition_point(|&at| at < index);
            literal.span.start + (body_start + backslashes) as u32 + index
        };
        let mut line = Vec::new();
        Lexer::new(text.into(), 0, 0, self.standard.dialect())
            .rest_of_line(&mut unit.names, &mut line);
        for Lexeme { span, .. } in &mut line {
            *span = if is_as_written {
                Span::new(offset(span.start), offset(span.end))
            } else {
                operator.span.to(close.span)
            };
        }
        self.pragma(unit, operator.span, line, close.span);
        Some(())
    }

    fn push_or_pop_macro(&mut self, unit: &mut Unit, line: &[Lexeme], is_push: bool) {
        let name = match line {
            [_, open, name, close]
                if (open.kind, close.kind) == (TokenKind::LeftParen, TokenKind::RightParen) =>
            {
                name.string_body(&unit.names).map(|(name, _)| name.to_vec())
            }
            _ => None,
        };
        match name.filter(|name| !name.is_empty()).map(|name| unit.names.intern(&name)) {
            Some(name) if is_push => self.macros.save(name),
            Some(name) => self.macros.restore(name),
            None => {
                let message =
                    format!("expected `(\"NAME\")` after `{}`", line[0].shown(&unit.names));
                self.report(unit, codes::BAD_OPERAND.at(line[0].span, message));
            }
        }
    }

    fn pragma_message(&mut self, unit: &mut Unit, code: &'static Code, line: &[Lexeme]) {
        let text = line.iter().find_map(|lexeme| lexeme.string_body(&unit.names));
        let message = text.map_or("this pragma was reached".to_owned(), |(text, _)| shown(text));
        self.report(unit, code.at(line[0].span.to(line[1].span), message));
    }
}
