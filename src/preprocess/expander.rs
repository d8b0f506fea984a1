//! Finding macro calls, and rescanning what they expand to.
//!
//! Tokens that wait to be rescanned lie on one stack, the next one on top. A macro is active until
//! a token from below its expansion is taken. Its name, if taken while it is active, is painted and
//! never expanded again, which is all that the standard's rule against recursion needs.

use super::definition::Definition;
use super::lexeme::{Lexeme, Mark};
use super::macros::{Body, MacroId, MacroTable};
use super::substitute::Call;
use super::{Preprocessor, TokenKind, limits};
use crate::codes::preprocess as codes;
use crate::source::{Span, Unit};

/// The state of macro expansion.
#[derive(Default)]
pub struct Expander {
    pending: Vec<Lexeme>,
    /// Each active macro, with the number of pending tokens below its expansion.
    active: Vec<(MacroId, usize)>,
    /// Buffers that earlier calls are done with.
    spare_calls: Vec<Call>,
    depth: usize,
    produced: usize,
}

impl Expander {
    /// Puts `lexemes` before the rest of the input.
    pub fn unread(&mut self, lexemes: &[Lexeme]) {
        self.pending.extend(lexemes.iter().rev());
    }

    /// Whether the next token is the open file's.
    pub fn is_idle(&self) -> bool {
        self.pending.is_empty() && self.active.is_empty()
    }

    /// Takes the pending tokens of a pragma for as long as they are sure to stay as they are.
    pub fn take_plain(&mut self, macros: &MacroTable) -> impl Iterator<Item = Lexeme> {
        let needs_care = |next: &Lexeme| {
            !self.active.is_empty()
                || next.kind == TokenKind::PragmaEnd
                || macros.find(next.text).is_some()
        };
        let rest = self.pending.iter().rposition(needs_care).map_or(0, |at| at + 1);
        self.pending.drain(rest..).rev()
    }

    pub fn close(&mut self) {
        self.pending.clear();
    }
}

impl Preprocessor {
    /// The next token that is not the start of a macro call.
    #[inline(always)]
    pub(super) fn next_expanded(&mut self, unit: &mut Unit) -> Lexeme {
        loop {
            let lexeme = self.next_unexpanded(unit);
            match self.macros.find(lexeme.text) {
                Some(id) if lexeme.mark != Mark::Painted && self.expand(unit, id, lexeme) => {}
                _ => return lexeme,
            }
        }
    }

    #[inline(always)]
    pub(super) fn next_unexpanded(&mut self, unit: &mut Unit) -> Lexeme {
        loop {
            if !self.expander.is_idle()
                && let Some(lexeme) = self.next_pending()
            {
                return lexeme;
            }
            if let Some(lexeme) = self.read(unit) {
                return lexeme;
            }
        }
    }

    #[inline]
    fn next_pending(&mut self) -> Option<Lexeme> {
        let Expander { pending, active, .. } = &mut self.expander;
        while let Some((id, _)) = active.pop_if(|(_, below)| *below >= pending.len()) {
            self.macros[id].is_active = false;
        }
        let mut lexeme = pending.pop().filter(|_| !self.stopped)?;
        if self.macros.find(lexeme.text).is_some_and(|id| self.macros[id].is_active) {
            lexeme.mark = Mark::Painted;
        }
        Some(lexeme)
    }

    /// Takes the next token after expansion if it is of this `kind`, and else reports it.
    pub(super) fn expect(
        &mut self,
        unit: &mut Unit,
        kind: TokenKind,
        what: &str,
    ) -> Option<Lexeme> {
        let lexeme = self.nested(unit, self.reader.here(), Self::next_operand)?;
        if lexeme.kind != kind {
            self.expected(unit, what, lexeme);
            self.expander.unread(&[lexeme]);
            return None;
        }
        Some(lexeme)
    }

    /// [`Self::next_expanded`] for callers that are not worth a copy of it.
    #[inline(never)]
    pub(super) fn next_operand(&mut self, unit: &mut Unit) -> Lexeme {
        self.next_expanded(unit)
    }

    /// [`Self::next_unexpanded`] for callers that are not worth a copy of it.
    #[inline(never)]
    pub(super) fn next_written(&mut self, unit: &mut Unit) -> Lexeme {
        self.next_unexpanded(unit)
    }

    /// Runs one level of expansion within another, unless they are nested too deeply.
    pub(super) fn nested<R>(
        &mut self,
        unit: &mut Unit,
        span: Span,
        run: impl FnOnce(&mut Self, &mut Unit) -> R,
    ) -> Option<R> {
        if self.expander.depth >= limits::CALL_DEPTH {
            self.refuse(unit, span, "nested macro calls", limits::CALL_DEPTH);
            return None;
        }
        self.expander.depth += 1;
        let result = crate::stack::grow(|| run(self, unit));
        self.expander.depth -= 1;
        Some(result)
    }

    /// Makes `lexemes` all the input there is, until the `End` after them has been taken.
    pub(super) fn isolate(&mut self, lexemes: &[Lexeme], end: Span) {
        self.expander.pending.push(Lexeme::bare(TokenKind::End, end));
        self.expander.unread(lexemes);
    }

    /// Appends the expanded tokens up to an `End`, and takes that too.
    pub(super) fn expand_to_end(&mut self, unit: &mut Unit, lexemes: &mut Vec<Lexeme>) {
        let expanded = std::iter::repeat_with(|| self.next_operand(unit));
        lexemes.extend(expanded.take_while(|lexeme| lexeme.kind != TokenKind::End));
    }

    /// Counts `tokens` against the limit, and says whether the work may go on.
    #[inline]
    pub(super) fn produce(&mut self, unit: &mut Unit, tokens: usize, call: Span) -> bool {
        self.expander.produced += tokens;
        let earned = self.reader.bytes_read.saturating_mul(limits::EXPANDED_TOKENS_PER_BYTE);
        let limit = limits::EXPANDED_TOKENS.max(earned).min(limits::MOST_EXPANDED_TOKENS);
        if self.expander.produced > limit {
            self.refuse(unit, call, "tokens from macro expansion", limit);
        }
        !self.stopped
    }

    /// Replaces the call that starts with `name`, if there is one.
    #[inline(never)]
    fn expand(&mut self, unit: &mut Unit, id: MacroId, name: Lexeme) -> bool {
        let definition = match self.macros[id].body {
            Body::Builtin(builtin) => return self.expand_builtin(unit, builtin, name),
            Body::Parsed(definition) => definition,
            Body::Unparsed(..) => self.definition(unit, id).unwrap_or_default(),
        };
        if definition.parameters.is_none() && definition.is_plain {
            self.expand_plain(unit, id, definition, name);
            return true;
        }
        if definition.parameters.is_some() && !self.is_before_parenthesis() {
            return false;
        }
        let mut call = self.expander.spare_calls.pop().unwrap_or_default();
        call.reset(definition, name.span);
        if (definition.parameters.is_none() || self.read_arguments(unit, id, name, &mut call))
            && let Some(shift) = self.record(unit, definition, name, call.span)
        {
            self.substitute(unit, &mut call, definition.parts(), shift);
            let below = self.expander.pending.len();
            self.expander.unread(&call.result);
            self.activate(id, name, below);
        }
        self.expander.spare_calls.push(call);
        true
    }

    fn expand_plain(&mut self, unit: &mut Unit, id: MacroId, definition: Definition, name: Lexeme) {
        if let Some(shift) = self.record(unit, definition, name, name.span) {
            let below = self.expander.pending.len();
            let parts = self.macros.parts[definition.parts()].iter().rev();
            self.expander.pending.extend(parts.map(|part| part.shifted(shift)));
            self.activate(id, name, below);
        }
    }

    /// Enters an expansion in the source map, and gives the shift for the spans of its body.
    fn record(
        &mut self,
        unit: &mut Unit,
        body: Definition,
        name: Lexeme,
        call: Span,
    ) -> Option<u32> {
        let shift = unit.sources.add_expansion(name.text, body.span, call);
        if shift.is_none() {
            self.refuse(unit, call, "bytes of expanded macros", limits::EXPANDED_BYTES);
        }
        shift.filter(|_| self.produce(unit, body.parts().len() + 1, call))
    }

    /// Starts to rescan an expansion, which inherits the white space before the macro's name.
    fn activate(&mut self, id: MacroId, name: Lexeme, below: usize) {
        let is_empty = self.expander.pending.len() == below;
        let spaced = match self.expander.pending.last_mut() {
            Some(next) => &mut next.spaced,
            None => &mut self.reader.file.lexer.spaced,
        };
        *spaced = name.spaced || (is_empty && *spaced);
        self.macros[id].is_active = true;
        self.expander.active.push((id, below));
    }

    /// Neither a directive nor the end of a file may stand between a macro's name and its `(`.
    pub(super) fn is_before_parenthesis(&mut self) -> bool {
        match self.expander.pending.last() {
            Some(next) => next.kind == TokenKind::LeftParen,
            None => self.reader.file.lexer.skip_blank_lines() == Some(b'('),
        }
    }

    /// Reads from `(` to `)`, and says whether the `)` came.
    pub(super) fn read_parentheses(
        &mut self,
        unit: &mut Unit,
        name: Lexeme,
        call: &mut Call,
    ) -> bool {
        let (mut depth, mut in_pragma) = (0usize, false);
        loop {
            let lexeme = self.next_unexpanded(unit);
            match lexeme.kind {
                TokenKind::PragmaStart => in_pragma = true,
                TokenKind::PragmaEnd if in_pragma => in_pragma = false,
                TokenKind::PragmaEnd | TokenKind::End => {
                    self.unclosed_call(unit, name, lexeme);
                    return false;
                }
                _ if in_pragma => {}
                TokenKind::LeftParen if depth == 0 => {
                    depth = 1;
                    continue;
                }
                TokenKind::RightParen if depth == 1 => {
                    call.end_argument();
                    call.span = name.span.to(lexeme.span);
                    return self.produce(unit, call.tokens.len(), call.span);
                }
                TokenKind::Comma if depth == 1 && !call.is_in_variadic_argument() => {
                    call.end_argument();
                    continue;
                }
                TokenKind::LeftParen => depth += 1,
                TokenKind::RightParen => depth = depth.saturating_sub(1),
                _ => {}
            }
            call.tokens.push(lexeme);
        }
    }

    #[cold]
    fn unclosed_call(&mut self, unit: &mut Unit, name: Lexeme, end: Lexeme) {
        let message = format!("the call of macro `{}` has no closing `)`", name.shown(&unit.names));
        let diagnostic = codes::BAD_CALL.at(name.span, message);
        if self.reader.is_finished {
            return self.stop(unit, diagnostic);
        }
        self.report(unit, diagnostic);
        self.expander.unread(&[end]);
    }

    fn read_arguments(
        &mut self,
        unit: &mut Unit,
        id: MacroId,
        name: Lexeme,
        call: &mut Call,
    ) -> bool {
        if !self.read_parentheses(unit, name, call) {
            return false;
        }
        if let Err((given, needed)) = call.match_parameters(self.standard.gnu) {
            let bound = if call.definition.is_variadic { "at least " } else { "" };
            let plural = if needed == 1 { "" } else { "s" };
            let shown = name.shown(&unit.names);
            let message = format!(
                "macro `{shown}` takes {bound}{needed} argument{plural}, but is given {given}"
            );
            let diagnostic = codes::BAD_CALL.at(call.span, message);
            self.report(unit, diagnostic.related(self.macros[id].span, "defined here"));
            // A number fits in most places, so the parser is unlikely to add an error of its own.
            call.fill_missing(name.replaced(TokenKind::Number, b"1", &mut unit.names));
        }
        true
    }
}
