//! Preprocessing for a language whose text is lines, and whose tokens are not C's.
//!
//! Directives and macros work as in C. All other text is passed on as it is written.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::search::Start;
use super::{Options, Preprocessor, TokenKind};
use crate::source::{FileId, Span, Unit};

/// A line with its macros expanded.
#[derive(Default)]
pub struct Line {
    /// The text, without its line end.
    pub text: Vec<u8>,
    /// Where each stretch of it comes from, in order.
    pub pieces: Vec<Piece>,
}

/// A stretch of a [`Line`], up to the next one.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// Where it starts.
    pub at: usize,
    /// The same bytes in a file, or the macro call that gave them.
    pub span: Span,
    /// Whether a macro gave them.
    pub is_expanded: bool,
}

impl Preprocessor {
    /// Starts on a file of lines. Of C's predefined macros, only `_OPENACC` is there.
    pub fn for_lines(
        unit: &mut Unit,
        options: &Options,
        path: &Path,
        text: Arc<[u8]>,
        is_system: bool,
    ) -> Self {
        let predefined = if options.openacc {
            "#define __accir__ 1\n#define _OPENACC 202506\n"
        } else {
            "#define __accir__ 1\n"
        };
        let mut preprocessor = Self::idle(unit, options);
        preprocessor.open_main_file(unit, options, path, text, is_system, predefined.to_owned());
        preprocessor
    }

    /// Reads the next line that is not a directive, and tells whether there was one.
    ///
    /// A `#` in the column `mark`, counted from 0, starts no directive.
    pub fn next_line(&mut self, unit: &mut Unit, mark: Option<usize>, line: &mut Line) -> bool {
        while let Some(file) = self.reader.file.id {
            let Some(range) = self.reader.file.lexer.line() else {
                if self.end_file(unit) {
                    break;
                }
                continue;
            };
            let text = &unit.sources.file(file).text[range.clone()];
            let indent = text.len() - text.trim_ascii_start().len();
            if text.get(indent) == Some(&b'#') && Some(indent) != mark {
                let hash = self.reader.file.lexer.next(&mut unit.names);
                self.directive(unit, hash);
            } else {
                self.reader.file.lexer.pass_line(range.end);
                self.expand_line(unit, file, range, line);
                return true;
            }
        }
        false
    }

    /// Goes on in the file `name`, as after `#include "name"`. Tells whether there is such a file.
    pub fn include_lines(&mut self, unit: &mut Unit, name: &Path, span: Span) -> bool {
        let exists = self.header_exists(name, Start::BesideIncluder);
        if exists {
            self.include(unit, name, Start::BesideIncluder, span);
        }
        exists
    }

    fn expand_line(&mut self, unit: &mut Unit, file: FileId, range: Range<usize>, line: &mut Line) {
        let (source, base) = (unit.sources.file(file).text.clone(), unit.sources.file(file).start);
        let end = range.start + source[range.clone()].trim_ascii_end().len();
        let span =
            |range: &Range<usize>| Span::new(base + range.start as u32, base + range.end as u32);
        line.text.clear();
        line.pieces.clear();
        let mut copied = range.start;
        loop {
            let call = self.next_call(unit, &source[..end], copied);
            let written = copied..call.as_ref().map_or(end, |call| call.start);
            line.pieces.push(Piece {
                at: line.text.len(),
                span: span(&written),
                is_expanded: false,
            });
            line.text.extend_from_slice(&source[written]);
            let Some(call) = call else { return };
            line.pieces.push(Piece { at: line.text.len(), span: span(&call), is_expanded: true });
            copied = call.end;
            self.expand_call(unit, file, call, &mut line.text);
        }
    }

    /// The first macro name from `at` on, with any arguments, outside strings and comments.
    fn next_call(&self, unit: &Unit, text: &[u8], mut at: usize) -> Option<Range<usize>> {
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        loop {
            let (start, rest) = (at, &text[at..]);
            at += match *rest {
                [] => return None,
                [b'!', next, ..] if next != b'$' => return None,
                [quote @ (b'"' | b'\''), ..] => memchr::memchr(quote, &rest[1..])? + 2,
                [first, ..] if is_word(&first) => {
                    rest.iter().take_while(|byte| is_word(byte)).count()
                }
                _ => 1,
            };
            if is_word(&text[start])
                && let Some(name) = unit.names.find(&text[start..at])
                && self.macros.find(name).is_some()
            {
                return Some(start..at + arguments(&text[at..]));
            }
        }
    }

    fn expand_call(
        &mut self,
        unit: &mut Unit,
        file: FileId,
        call: Range<usize>,
        text: &mut Vec<u8>,
    ) {
        let (mut lexer, mut lexemes) = (self.lexer(unit, file, call.start), Vec::new());
        while lexer.index() < call.end {
            lexemes.extend(
                Some(lexer.next(&mut unit.names)).filter(|lexeme| lexeme.kind != TokenKind::End),
            );
            if lexemes.last().is_none_or(|last| last.span.end != lexer.here().start) {
                break;
            }
        }
        self.isolate(&lexemes, lexer.here());
        lexemes.clear();
        self.expand_to_end(unit, &mut lexemes);
        for (index, lexeme) in lexemes.iter().enumerate() {
            text.extend((lexeme.spaced && index > 0).then_some(b' '));
            text.extend_from_slice(lexeme.token().spelling(&unit.names));
        }
    }
}

/// The length of the parenthesized list that `text` starts with, or 0 if C could not read one there.
fn arguments(text: &[u8]) -> usize {
    let (open, mut depth) = (text.len() - text.trim_ascii_start().len(), 0_usize);
    for (at, &byte) in text.iter().enumerate().skip(open) {
        match byte {
            b'(' => depth += 1,
            b')' if depth == 1 => return at + 1,
            b'/' if matches!(text.get(at + 1), Some(b'/' | b'*')) => break,
            _ if depth == 0 => break,
            b')' => depth -= 1,
            _ => {}
        }
    }
    0
}
