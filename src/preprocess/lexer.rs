//! Bytes to tokens, a logical line at a time.
//!
//! Line splices are rare, so the lexer knows where the next one is, and looks for them only in a
//! token that comes near it.

use std::sync::Arc;

use memchr::{memchr, memchr_iter, memchr2};

use super::TokenKind;
use super::lexeme::{Lexeme, Mark};
use super::scan::{
    ALONE, Dialect, Scanner, after_splices, before_splice, is_blank, universal_character,
};
use crate::source::{Interner, Span, Symbol};

/// How far past a token's end the scanner may have looked.
const LOOKAHEAD: usize = 2;

/// A place in a text.
#[derive(Clone, Default)]
pub struct Lexer {
    text: Arc<[u8]>,
    at: usize,
    /// The offset in the source map of the text's first byte.
    base: u32,
    /// No line splice or universal character name starts between `at` and this index.
    plain_until: usize,
    dialect: Dialect,
    /// Whether white space stands before the next token.
    pub spaced: bool,
    /// Whether the next token is the first of its line.
    pub starts_line: bool,
    /// The start of a comment that ran into the end of the text.
    pub open_comment: Option<Span>,
}

impl Lexer {
    /// A lexer at index `at` of `text`, which starts at the offset `base`.
    pub fn new(text: Arc<[u8]>, base: u32, at: usize, dialect: Dialect) -> Lexer {
        let (spaced, starts_line) = (false, true);
        Lexer { text, at, base, plain_until: 0, dialect, spaced, starts_line, open_comment: None }
    }

    /// A lexer at the same place in a copy of the text that starts at the offset `base`.
    pub fn rebased(&self, base: u32) -> Lexer {
        Lexer { base, ..self.clone() }
    }

    pub fn index(&self) -> usize {
        self.at
    }

    /// The empty span at the lexer's place.
    pub fn here(&self) -> Span {
        self.span(self.at, self.at)
    }

    /// The next token of this line, or `End` for as long as there is none.
    #[inline(always)]
    pub fn next(&mut self, names: &mut Interner) -> Lexeme {
        if self.skip_blanks() == b'\n' {
            return Lexeme::bare(TokenKind::End, self.here());
        }
        let start = self.at;
        let mut scanner = Scanner::<false> { text: &self.text, at: start, dialect: self.dialect };
        let (kind, is_digraph) = scanner.token();
        let end = scanner.at;
        if end + LOOKAHEAD >= self.plain_until {
            return self.next_carefully(names);
        }
        let text =
            if has_text(kind) { names.intern(&self.text[start..end]) } else { Symbol::EMPTY };
        self.accept(kind, is_digraph, text, end)
    }

    /// Hands tokens to `take`, of this line or also of later ones, and stops before one that it
    /// declines or that needs more care: a `#`, a comment, or anything near a line splice.
    ///
    /// It gives what [`next`](Self::next) would, but can keep its place in registers.
    #[inline(always)]
    pub fn run<const CROSSES_LINES: bool>(
        &mut self,
        names: &mut Interner,
        mut take: impl FnMut(Lexeme) -> bool,
    ) {
        let Lexer { mut at, mut spaced, mut starts_line, base, dialect, .. } = *self;
        let text = &*self.text;
        let plain = &text[..self.plain_until.min(text.len()).saturating_sub(LOOKAHEAD + 1)];
        while let Some(&byte) = plain.get(at) {
            if byte == b' ' {
                (at, spaced) = (at + 1, true);
                continue;
            }
            let (mut kind, mut end, mut symbol) = (ALONE[usize::from(byte)], at + 1, Symbol::EMPTY);
            if kind == TokenKind::Stray {
                if is_blank(byte) || CROSSES_LINES && byte == b'\n' {
                    (at, spaced, starts_line) = (at + 1, true, starts_line || byte == b'\n');
                    continue;
                }
                let mut scanner = Scanner::<false> { text, at, dialect };
                let is_digraph;
                ((kind, is_digraph), end) = (scanner.token(), scanner.at);
                if end > plain.len()
                    || is_digraph
                    || matches!(kind, TokenKind::Hash | TokenKind::Stray)
                    || kind == TokenKind::Slash && matches!(text[end], b'/' | b'*')
                {
                    break;
                }
                if has_text(kind) {
                    symbol = names.intern(&text[at..end]);
                }
            }
            let span = Span::new(base + at as u32, base + end as u32);
            if !take(Lexeme { kind, spaced, mark: Mark::None, text: symbol, span }) {
                break;
            }
            (at, spaced, starts_line) = (end, false, false);
        }
        (self.at, self.spaced, self.starts_line) = (at, spaced, starts_line);
    }

    #[inline(never)]
    fn next_carefully(&mut self, names: &mut Interner) -> Lexeme {
        let (kind, is_digraph, end) = self.scan_carefully();
        let text = match &self.text[self.at..end] {
            _ if !has_text(kind) => Symbol::EMPTY,
            written if written.contains(&b'\\') => names.intern(&clean(written, kind)),
            written => names.intern(written),
        };
        let lexeme = self.accept(kind, is_digraph, text, end);
        self.find_plain_text();
        lexeme
    }

    fn scan_carefully(&self) -> (TokenKind, bool, usize) {
        let mut scanner = Scanner::<true> { text: &self.text, at: self.at, dialect: self.dialect };
        let (kind, is_digraph) = scanner.token();
        (kind, is_digraph, scanner.at)
    }

    #[inline(always)]
    fn accept(&mut self, kind: TokenKind, is_digraph: bool, text: Symbol, end: usize) -> Lexeme {
        let mark = if is_digraph { Mark::Digraph } else { Mark::None };
        let lexeme =
            Lexeme { kind, spaced: self.spaced, mark, text, span: self.span(self.at, end) };
        (self.at, self.spaced, self.starts_line) = (end, false, false);
        lexeme
    }

    /// Brings `plain_until` up to date. It looks only so far, as a lexer may serve for one line.
    fn find_plain_text(&mut self) {
        const WINDOW: usize = 2048;
        if self.plain_until <= self.at + LOOKAHEAD {
            let window = &self.text[self.at..self.text.len().min(self.at + WINDOW)];
            self.plain_until = self.at + memchr(b'\\', window).unwrap_or(WINDOW);
        }
    }

    /// Appends the remaining tokens of this line.
    pub fn rest_of_line(&mut self, names: &mut Interner, lexemes: &mut Vec<Lexeme>) {
        loop {
            self.run::<false>(names, |lexeme| {
                lexemes.push(lexeme);
                true
            });
            match self.next(names) {
                Lexeme { kind: TokenKind::End, .. } => return,
                lexeme => lexemes.push(lexeme),
            }
        }
    }

    /// Moves from the end of a line to the next one, if there is one.
    #[inline]
    pub fn next_line(&mut self) -> bool {
        let has_more = self.at < self.text.len();
        self.at += usize::from(has_more);
        (self.spaced, self.starts_line) = (true, true);
        has_more
    }

    /// Moves on to the next line unless it is at the start of one, and gives all of that line.
    pub fn line(&mut self) -> Option<std::ops::Range<usize>> {
        if !self.starts_line {
            self.at += memchr(b'\n', &self.text[self.at..]).unwrap_or(self.text.len() - self.at);
            self.next_line();
        }
        let rest = self.text.get(self.at..).filter(|rest| !rest.is_empty())?;
        let mark = if self.text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        let start = memchr::memrchr(b'\n', &self.text[..self.at]).map_or(mark, |end| end + 1);
        Some(start..self.at + memchr(b'\n', rest).unwrap_or(rest.len()))
    }

    /// Moves to `end`, where the current line ends, without looking at the text.
    pub fn pass_line(&mut self, end: usize) {
        (self.at, self.starts_line) = (end, false);
    }

    /// Moves to the next token, on whichever line, and gives its first byte.
    pub fn skip_blank_lines(&mut self) -> Option<u8> {
        loop {
            match self.skip_blanks() {
                b'\n' if self.next_line() => {}
                b'\n' => return None,
                byte => return Some(byte),
            }
        }
    }

    /// Moves to the end of this line without making tokens.
    pub fn skip_line(&mut self) {
        loop {
            let rest = &self.text[self.at..];
            let length = memchr2(b'\n', b'/', rest).unwrap_or(rest.len());
            let is_spliced = rest.get(..=length).and_then(before_splice).is_some();
            let goes_on =
                is_spliced || self.dialect == Dialect::Cxx || rest.get(length) == Some(&b'/');
            if goes_on && memchr2(b'"', b'\'', &rest[..length]).is_some() {
                while self.skip_blanks() != b'\n' {
                    self.at = self.scan_carefully().2;
                }
                return;
            }
            self.at += length + usize::from(is_spliced);
            match self.skip_blanks() {
                b'\n' => return,
                b'/' => self.at += 1,
                _ => {}
            }
        }
    }

    /// Skips lines up to the next directive, and reads its `#`.
    pub fn skip_to_directive(&mut self, names: &mut Interner) -> Option<Lexeme> {
        loop {
            self.skip_line();
            if matches!(self.skip_blank_lines()?, b'#' | b'%') {
                let first = self.next(names);
                if first.kind == TokenKind::Hash {
                    return Some(first);
                }
            }
        }
    }

    /// Reads `<name>` or `"name"`, in which nothing is an escape or a comment.
    pub fn header_name(&mut self) -> Option<(Vec<u8>, Span)> {
        let closer = match self.skip_blanks() {
            b'<' => b'>',
            b'"' => b'"',
            _ => return None,
        };
        let (start, rest) = (self.at, &self.text[self.at + 1..]);
        let length = memchr2(closer, b'\n', rest).filter(|&length| rest[length] == closer)?;
        self.at += length + 2;
        Some((self.text[start..self.at].to_vec(), self.span(start, self.at)))
    }

    /// Skips blanks, comments and splices, and gives the next byte; at the very end, a newline.
    #[inline(always)]
    fn skip_blanks(&mut self) -> u8 {
        loop {
            match self.text.get(self.at).copied().unwrap_or(b'\n') {
                byte if is_blank(byte) => (self.at, self.spaced) = (self.at + 1, true),
                b'/' if self.skip_comment() => self.spaced = true,
                b'\\' if after_splices(&self.text, self.at) > self.at => {
                    self.at = after_splices(&self.text, self.at);
                }
                byte => return byte,
            }
        }
    }

    fn skip_comment(&mut self) -> bool {
        let second = after_splices(&self.text, self.at + 1);
        let Some([kind @ (b'*' | b'/'), body @ ..]) = self.text.get(second..) else { return false };
        let length = if *kind == b'/' {
            memchr_iter(b'\n', body).find(|&at| before_splice(&body[..=at]).is_none())
        } else {
            let is_end = |&at: &usize| {
                let unspliced =
                    std::iter::successors(Some(&body[..at]), |text| before_splice(text));
                unspliced.last().is_some_and(|text| text.ends_with(b"*"))
            };
            let end = memchr_iter(b'/', body).find(is_end);
            if end.is_none() {
                self.open_comment = Some(self.span(self.at, second + 1));
            }
            end.map(|at| at + 1)
        };
        self.at = second + 1 + length.unwrap_or(body.len());
        true
    }

    #[inline(always)]
    fn span(&self, start: usize, end: usize) -> Span {
        Span::new(self.base + start as u32, self.base + end as u32)
    }
}

#[inline(always)]
fn has_text(kind: TokenKind) -> bool {
    use TokenKind::{Character, Identifier, Number, Stray, String};
    matches!(kind, Identifier | Number | Character | String | Stray)
}

/// A token without its line splices. An identifier's universal character names become UTF-8.
fn clean(written: &[u8], kind: TokenKind) -> Vec<u8> {
    let mut text = Vec::with_capacity(written.len());
    let mut at = 0;
    while let Some(&byte) = written.get(at) {
        let named = universal_character(&written[at..]).filter(|_| kind == TokenKind::Identifier);
        match named {
            Some((letter, _)) => text.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
            None => text.push(byte),
        }
        at = after_splices(written, at + named.map_or(1, |(_, length)| length));
    }
    text
}

/// The token that `text` is, if it is exactly one.
pub fn whole_token(text: &[u8], dialect: Dialect, names: &mut Interner) -> Option<Lexeme> {
    let mut scanner = Scanner::<true> { text, at: 0, dialect };
    let (kind, is_digraph) = scanner.token();
    (scanner.at == text.len() && kind != TokenKind::Stray).then(|| Lexeme {
        mark: if is_digraph { Mark::Digraph } else { Mark::Made },
        text: if has_text(kind) { names.intern(text) } else { Symbol::EMPTY },
        ..Lexeme::bare(kind, Span::NONE)
    })
}
