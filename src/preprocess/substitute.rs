//! Putting a call's arguments into a macro's body, with `#`, `##` and `__VA_OPT__`.

use std::ops::Range;

use super::definition::{Definition, Part, Role};
use super::lexeme::{Lexeme, escape};
use super::lexer::whole_token;
use super::{Preprocessor, TokenKind};
use crate::codes::preprocess as codes;
use crate::source::{Span, Unit};

/// One call of a macro. Its buffers are used again for later calls.
#[derive(Default)]
pub struct Call {
    pub definition: Definition,
    pub span: Span,
    /// The arguments as written, and then those that have been expanded.
    pub tokens: Vec<Lexeme>,
    pub result: Vec<Lexeme>,
    arguments: Vec<Argument>,
    /// Whether nothing at all was given for `...`, in which case `, ## __VA_ARGS__` is nothing.
    omits_variadic: bool,
    /// The spelling of a token that is being made.
    text: Vec<u8>,
}

struct Argument {
    written: Range<usize>,
    expanded: Option<Range<usize>>,
}

impl Call {
    pub fn reset(&mut self, definition: Definition, span: Span) {
        (self.definition, self.span, self.omits_variadic) = (definition, span, false);
        self.tokens.clear();
        self.result.clear();
        self.arguments.clear();
    }

    /// Makes an argument of the tokens since the last one.
    pub fn end_argument(&mut self) {
        let start = self.arguments.last().map_or(0, |last| last.written.end);
        self.arguments.push(Argument { written: start..self.tokens.len(), expanded: None });
    }

    pub fn is_in_variadic_argument(&self) -> bool {
        self.definition.is_variadic && self.arguments.len() + 1 == self.parameters()
    }

    /// Fails with the numbers of arguments given and needed, if they do not agree.
    pub fn match_parameters(&mut self, is_gnu: bool) -> Result<(), (usize, usize)> {
        let given = self.arguments.len();
        let is_empty = given == 1 && self.tokens.is_empty();
        self.omits_variadic = is_empty && is_gnu;
        if self.is_in_variadic_argument() {
            self.omits_variadic = true;
            self.end_argument();
        }
        if self.arguments.len() == self.parameters() || (is_empty && self.parameters() == 0) {
            return Ok(());
        }
        let needed = self.parameters() - usize::from(self.definition.is_variadic);
        Err((given - usize::from(is_empty), needed))
    }

    /// Gives `filler` to each parameter that has no argument.
    pub fn fill_missing(&mut self, filler: Lexeme) {
        while self.arguments.len() < self.parameters() {
            self.tokens.push(filler);
            self.end_argument();
        }
    }

    fn parameters(&self) -> usize {
        self.definition.parameters.unwrap_or(0) as usize
    }

    fn is_variadic(&self, argument: u32) -> bool {
        self.definition.is_variadic && argument as usize + 1 == self.parameters()
    }
}

impl Part {
    /// The token as it stands in an expansion.
    #[inline]
    pub fn shifted(&self, shift: u32) -> Lexeme {
        let Span { start, end } = self.lexeme.span;
        Lexeme {
            span: Span::new(start.wrapping_add(shift), end.wrapping_add(shift)),
            ..self.lexeme
        }
    }
}

impl Preprocessor {
    /// Appends what `parts` of the body stand for to the call's result.
    pub(super) fn substitute(
        &mut self,
        unit: &mut Unit,
        call: &mut Call,
        mut parts: Range<usize>,
        shift: u32,
    ) {
        // Where the operands that `##` chains together start, and the space that they are owed.
        let (mut chain, mut spaced) = (call.result.len(), false);
        let mut follows_comma = false;
        while let Some(index) = parts.next().filter(|_| !self.stopped) {
            let part = self.macros.parts[index];
            let (lexeme, start) = (part.shifted(shift), call.result.len());
            if !part.is_pasted {
                (chain, spaced) = (start, spaced || lexeme.spaced);
            }
            match part.role {
                Role::Text => call.result.push(lexeme),
                Role::Written(argument)
                    if follows_comma
                        && part.is_pasted
                        && !part.is_stringized
                        && call.is_variadic(argument) =>
                {
                    call.result.truncate(start - usize::from(call.omits_variadic));
                    self.copy(unit, call, call.arguments[argument as usize].written.clone());
                    (chain, follows_comma) = (chain.min(call.result.len()), false);
                    continue;
                }
                Role::Written(argument) => {
                    self.copy(unit, call, call.arguments[argument as usize].written.clone());
                }
                Role::Expanded(argument) => {
                    let expanded = self.expanded_argument(unit, call, argument as usize);
                    self.copy(unit, call, expanded);
                }
                Role::Optional(length) => {
                    let contents = parts.start..parts.start + length as usize;
                    parts.start = contents.end;
                    if !self.expanded_argument(unit, call, call.parameters() - 1).is_empty() {
                        self.substitute(unit, call, contents, shift);
                    }
                }
            }
            follows_comma = lexeme.kind == TokenKind::Comma && !part.is_pasted;
            if part.is_stringized {
                self.stringize(unit, call, start, lexeme);
            }
            match call.result.get_mut(start) {
                Some(first) if chain == start => first.spaced = std::mem::take(&mut spaced),
                Some(_) => self.paste(unit, call, start, lexeme.span),
                None => {}
            }
        }
    }

    #[inline]
    fn copy(&mut self, unit: &mut Unit, call: &mut Call, tokens: Range<usize>) {
        if self.produce(unit, tokens.len(), call.span) {
            call.result.extend_from_slice(&call.tokens[tokens]);
        }
    }

    /// Expands an argument on its own, the first time that it is needed.
    #[inline]
    fn expanded_argument(
        &mut self,
        unit: &mut Unit,
        call: &mut Call,
        index: usize,
    ) -> Range<usize> {
        let Argument { written, expanded } = &mut call.arguments[index];
        let expand = || {
            let lexemes = &call.tokens[written.clone()];
            if lexemes.iter().all(|lexeme| self.macros.find(lexeme.text).is_none()) {
                return written.clone();
            }
            let start = call.tokens.len();
            self.isolate(lexemes, call.span.after());
            self.nested(unit, call.span, |this, unit| this.expand_to_end(unit, &mut call.tokens));
            start..call.tokens.len()
        };
        expanded.get_or_insert_with(expand).clone()
    }

    /// Replaces the result from `start` on with a string literal that spells it.
    fn stringize(&mut self, unit: &mut Unit, call: &mut Call, start: usize, operator: Lexeme) {
        call.text.clear();
        call.text.push(b'"');
        for lexeme in call.result.drain(start..) {
            if !self.produce(unit, lexeme.spelling(&unit.names).len(), call.span) {
                return;
            }
            if lexeme.spaced && call.text.len() > 1 {
                call.text.push(b' ');
            }
            let spelling = lexeme.spelling(&unit.names);
            match lexeme.kind {
                TokenKind::Stray if spelling == b"\\" => call.text.push(b'\\'),
                _ => escape(spelling, &mut call.text),
            }
        }
        // A stray backslash must not swallow the closing quote.
        let backslashes = call.text.iter().rev().take_while(|&&byte| byte == b'\\').count();
        call.text.truncate(call.text.len() - backslashes % 2);
        call.text.push(b'"');
        call.result.push(operator.replaced(TokenKind::String, &call.text, &mut unit.names));
    }

    /// Joins the result's token at `index` to the one before it.
    fn paste(&mut self, unit: &mut Unit, call: &mut Call, index: usize, span: Span) {
        let (left, right) = (call.result[index - 1], call.result[index]);
        let spellings = [left, right].map(|operand| operand.spelling(&unit.names));
        call.text.clear();
        call.text.extend(spellings.into_iter().flatten());
        // The two ends of a pragma are the only tokens with no spelling.
        if spellings.iter().any(|text| text.is_empty())
            || !self.produce(unit, call.text.len(), span)
        {
            return;
        }
        if let Some(joined) = whole_token(&call.text, self.standard.dialect(), &mut unit.names) {
            call.result[index - 1] = Lexeme { spaced: left.spaced, span, ..joined };
            call.result.remove(index);
        } else {
            let (left, right) = (left.shown(&unit.names), right.shown(&unit.names));
            let message = format!("pasting `{left}` and `{right}` does not give one token");
            self.report(unit, codes::BAD_PASTE.at(span, message));
        }
    }
}
