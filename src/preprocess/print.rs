//! The token stream as text, for `-E`.

use std::path::Path;
use std::sync::Arc;

use super::lexeme::quote;
use super::lines::Presumed;
use super::scan::{Dialect, Scanner};
use super::{Options, Preprocessor, Token, TokenKind};
use crate::source::Unit;

/// The most blank lines that are written in place of a line marker.
const LONGEST_GAP: u32 = 8;
/// The most columns by which a line is indented.
const DEEPEST_INDENT: u32 = 80;

/// Preprocesses `text`, the contents of the file at `path`, into text that gives the same tokens.
pub fn expand_to_text(unit: &mut Unit, options: &Options, path: &Path, text: Arc<[u8]>) -> Vec<u8> {
    let mut preprocessor = Preprocessor::new(unit, options, path, text);
    let (mut printer, mut tokens) = (Printer::default(), Vec::new());
    loop {
        preprocessor.fill(unit, &mut tokens);
        for token in tokens.drain(..) {
            if token.kind == TokenKind::End {
                printer.end_line();
                return printer.text;
            }
            printer.token(unit, token, preprocessor.lines.presumed(unit, token.span));
        }
    }
}

#[derive(Default)]
struct Printer {
    text: Vec<u8>,
    /// The place that the line being written stands for.
    place: Option<Presumed>,
    /// Where the last token starts, if it is on that line.
    last_token: Option<usize>,
    in_pragma: bool,
}

impl Printer {
    fn token(&mut self, unit: &Unit, token: Token, place: Option<Presumed>) {
        if matches!(token.kind, TokenKind::PragmaStart | TokenKind::PragmaEnd) {
            self.end_line();
        }
        // A `#` at the start of a line would be read back as a directive.
        if let Some(place) = place.filter(|_| !self.in_pragma && token.kind != TokenKind::Hash) {
            self.move_to(unit, place);
        }
        match token.kind {
            TokenKind::PragmaStart => {
                self.write(b"#", false);
                self.write(b"pragma", false);
                self.in_pragma = true;
            }
            TokenKind::PragmaEnd => self.in_pragma = false,
            _ => {
                if let Some(place) = place.filter(|_| self.last_token.is_none()) {
                    let indent = (place.column - 1).min(DEEPEST_INDENT);
                    self.text.extend((0..indent).map(|_| b' '));
                }
                self.write(token.spelling(&unit.names), token.spaced);
            }
        }
    }

    fn write(&mut self, spelling: &[u8], spaced: bool) {
        let mut start = self.text.len();
        self.text.extend_from_slice(spelling);
        if self.last_token.is_some_and(|last| spaced || runs_on(&self.text[last..], start - last)) {
            self.text.insert(start, b' ');
            start += 1;
        }
        self.last_token = Some(start);
    }

    fn end_line(&mut self) {
        if self.last_token.take().is_some() {
            self.text.push(b'\n');
            self.place = self.place.map(|at| Presumed { line: at.line.saturating_add(1), ..at });
        }
    }

    fn move_to(&mut self, unit: &Unit, place: Presumed) {
        let current = self.place.filter(|at| (at.file, at.name) == (place.file, place.name));
        match current.map(|at| place.line.checked_sub(at.line)) {
            Some(Some(0)) => return,
            // A macro's body has the line of its name, which may be before its arguments' lines.
            Some(None) if self.last_token.is_some() => return,
            Some(Some(gap @ ..=LONGEST_GAP)) => self.text.extend((0..gap).map(|_| b'\n')),
            _ => {
                self.end_line();
                self.text.extend(format!("# {} ", place.line).bytes());
                self.text.extend(quote(place.file_name(unit)));
                let is_system = unit.sources.file(place.file).is_system;
                self.text.extend(if is_system { &b" 3\n"[..] } else { b"\n" });
            }
        }
        (self.place, self.last_token) = (Some(place), None);
    }
}

/// Whether two tokens, of which the first is `length` bytes long, would be read back as others.
fn runs_on(text: &[u8], length: usize) -> bool {
    let mut scanner = Scanner::<true> { text, at: 0, dialect: Dialect::Cxx };
    scanner.token();
    scanner.at != length || matches!(text, [b'/', b'/' | b'*', ..] | [b'.', b'.'])
}
