//! Tokens as the preprocessor holds them, with the marks that only it needs.

use super::{Token, TokenKind};
use crate::source::{Interner, Span, Symbol};

/// A [`Token`] on its way through the preprocessor.
#[derive(Clone, Copy, Debug)]
pub struct Lexeme {
    pub kind: TokenKind,
    pub spaced: bool,
    pub mark: Mark,
    pub text: Symbol,
    pub span: Span,
}

/// What a token's kind and text do not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)] // Leaves a `Lexeme` with no padding, so that it is copied whole.
pub enum Mark {
    None,
    /// An identifier that is never to be expanded.
    Painted,
    /// A punctuator in its other spelling, which `#` and `##` must keep.
    Digraph,
    /// A literal that the preprocessor made, so its span is not its spelling.
    Made,
}

impl Lexeme {
    /// A token with no text.
    pub fn bare(kind: TokenKind, span: Span) -> Lexeme {
        Lexeme { kind, spaced: false, mark: Mark::None, text: Symbol::EMPTY, span }
    }

    /// A literal that takes this token's place.
    pub fn replaced(self, kind: TokenKind, text: &[u8], names: &mut Interner) -> Lexeme {
        Lexeme { kind, mark: Mark::Made, text: names.intern(text), ..self }
    }

    #[inline]
    pub fn token(self) -> Token {
        Token { kind: self.kind, spaced: self.spaced, text: self.text, span: self.span }
    }

    pub fn spelling(self, names: &Interner) -> &[u8] {
        match (self.mark, self.kind) {
            (Mark::Digraph, TokenKind::LeftBracket) => b"<:",
            (Mark::Digraph, TokenKind::RightBracket) => b":>",
            (Mark::Digraph, TokenKind::LeftBrace) => b"<%",
            (Mark::Digraph, TokenKind::RightBrace) => b"%>",
            (Mark::Digraph, TokenKind::Hash) => b"%:",
            (Mark::Digraph, TokenKind::HashHash) => b"%:%:",
            _ => self.token().spelling(names),
        }
    }

    /// The spelling, made safe for a message.
    pub fn shown(self, names: &Interner) -> String {
        shown(self.spelling(names))
    }

    /// The message for finding this token where `what` should be.
    pub fn instead_of(self, what: &str, names: &Interner) -> String {
        match self.spelling(names) {
            [] => format!("expected {what}"),
            found => format!("expected {what}, found `{}`", shown(found)),
        }
    }

    /// What stands between the quotes, if this is a string literal, and where in the token.
    pub fn string_body(self, names: &Interner) -> Option<(&[u8], usize)> {
        let text = names.bytes(self.text).strip_suffix(b"\"")?;
        let start = memchr::memchr(b'"', text)? + 1;
        (self.kind == TokenKind::String).then(|| (&text[start..], start))
    }
}

/// The text of `lexemes`, with one space wherever they had any between them.
pub fn spell(lexemes: &[Lexeme], names: &Interner) -> Vec<u8> {
    let mut text = Vec::new();
    for lexeme in lexemes {
        if lexeme.spaced && !text.is_empty() {
            text.push(b' ');
        }
        text.extend_from_slice(lexeme.spelling(names));
    }
    text
}

/// The user's `text` as part of a message: of bounded length, and with no control characters.
pub fn shown(text: &[u8]) -> String {
    const LONGEST: usize = 400;
    String::from_utf8_lossy(&text[..text.len().min(LONGEST)]).replace(char::is_control, "?")
}

/// Appends `text` as it must be written inside a string literal.
pub fn escape(text: &[u8], literal: &mut Vec<u8>) {
    for &byte in text {
        match byte {
            b'"' | b'\\' => literal.extend([b'\\', byte]),
            b'\n' => literal.extend(b"\\n"),
            _ => literal.push(byte),
        }
    }
}

/// The string literal whose value is `text`.
pub fn quote(text: &[u8]) -> Vec<u8> {
    let mut literal = vec![b'"'];
    escape(text, &mut literal);
    literal.push(b'"');
    literal
}

/// Undoes `\"` and `\\`. Also gives the index in the result of each byte that was escaped.
pub fn unescape(mut body: &[u8]) -> (Vec<u8>, Vec<u32>) {
    let (mut text, mut escaped) = (Vec::with_capacity(body.len()), Vec::new());
    loop {
        body = match body {
            [b'\\', byte @ (b'"' | b'\\'), rest @ ..] => {
                escaped.push(text.len() as u32);
                text.push(*byte);
                rest
            }
            [byte, rest @ ..] => {
                text.push(*byte);
                rest
            }
            [] => return (text, escaped),
        };
    }
}

/// Names that are looked for among many tokens.
#[derive(Clone, Copy)]
pub struct Words {
    pub defined: Symbol,
    pub pragma_operator: Symbol,
    pub variadic_arguments: Symbol,
    pub variadic_option: Symbol,
}

impl Words {
    pub fn new(names: &mut Interner) -> Words {
        Words {
            defined: names.intern(b"defined"),
            pragma_operator: names.intern(b"_Pragma"),
            variadic_arguments: names.intern(b"__VA_ARGS__"),
            variadic_option: names.intern(b"__VA_OPT__"),
        }
    }
}
