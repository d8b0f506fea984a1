//! Reading types and attributes as MLIR spells them. Whatever is printed reads back as itself.
//!
//! A dialect's own type or attribute is kept as text, of which only the brackets are checked.

mod attributes;
mod types;

use std::fmt;

use super::{Attribute, Context, Type};

/// A text's spelling is kept at each level of it, so the memory is quadratic in the depth.
const DEEPEST: usize = 256;

/// Why a text is not a type or an attribute.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    /// The bytes before the fault.
    pub offset: usize,
    /// What should have stood there.
    pub expected: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "expected {} at column {}", self.expected, self.offset + 1)
    }
}

impl std::error::Error for ParseError {}

type Parsed<T> = Result<T, ParseError>;

impl Context {
    /// The type that `text` spells.
    ///
    /// ```
    /// use accir::ir::{Context, Type};
    ///
    /// let mut context = Context::new();
    /// let array = context.array_type(Type::PTR, 4);
    /// assert_eq!(context.parse_type("!llvm.array<4 x ptr>"), Ok(array));
    /// ```
    pub fn parse_type(&mut self, text: &str) -> Result<Type, ParseError> {
        Parser { context: self, text, offset: 0, depth: 0 }.whole(Parser::ty)
    }

    /// The attribute that `text` spells.
    pub fn parse_attribute(&mut self, text: &str) -> Result<Attribute, ParseError> {
        Parser { context: self, text, offset: 0, depth: 0 }.whole(Parser::attribute)
    }
}

struct Parser<'a> {
    context: &'a mut Context,
    text: &'a str,
    offset: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn whole<T>(mut self, rule: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let parsed = rule(&mut self)?;
        if self.rest().is_empty() { Ok(parsed) } else { self.fail("the end") }
    }

    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST {
            return self.fail(&format!("at most {DEEPEST} levels of nesting"));
        }
        self.depth += 1;
        let parsed = crate::stack::grow(|| rule(self));
        self.depth -= 1;
        parsed
    }

    fn fail<T>(&self, expected: &str) -> Parsed<T> {
        Err(ParseError { offset: self.offset, expected: expected.into() })
    }

    /// What is left after any spaces.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.offset..].trim_ascii_start();
        self.offset = self.text.len() - rest.len();
        rest
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_next = self.rest().starts_with(token);
        self.offset += if is_next { token.len() } else { 0 };
        is_next
    }

    fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { self.fail(&format!("`{token}`")) }
    }

    fn take_while(&mut self, belongs: impl Fn(u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().take_while(|&byte| belongs(byte)).count();
        self.offset += length;
        &rest[..length]
    }

    fn word(&mut self) -> &'a str {
        self.take_while(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(&byte))
    }

    /// Items between commas, up to `close`.
    fn list<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return self.fail(&format!("`,` or `{close}`"));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn string(&mut self) -> Parsed<Vec<u8>> {
        self.expect("\"")?;
        let mut bytes = Vec::new();
        let digit = |byte: &u8| char::from(*byte).to_digit(16).unwrap_or(0) as u8;
        loop {
            let (byte, length) = match &self.text.as_bytes()[self.offset..] {
                [b'"', ..] => break,
                [b'\\', byte @ (b'\\' | b'"'), ..] => (*byte, 2),
                [b'\\', b'n', ..] => (b'\n', 2),
                [b'\\', b't', ..] => (b'\t', 2),
                [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                    (digit(high) << 4 | digit(low), 3)
                }
                [b'\\', ..] => return self.fail("an escape such as `\\0A`"),
                [] | [b'\n', ..] => return self.fail("`\"`"),
                [byte, ..] => (*byte, 1),
            };
            bytes.push(byte);
            self.offset += length;
        }
        self.offset += 1;
        Ok(bytes)
    }

    /// Passes a `<...>`, if one is next, and gives the text from `start` to there.
    fn opaque(&mut self, start: usize) -> Parsed<&'a str> {
        let mut open = Vec::new();
        while !open.is_empty() || self.text[self.offset..].starts_with('<') {
            match self.text.as_bytes()[self.offset..] {
                [b'"', ..] => {
                    self.string()?;
                    continue;
                }
                [b'-', b'>', ..] => self.offset += 1,
                [b'<', ..] => open.push(b'>'),
                [b'(', ..] => open.push(b')'),
                [b'[', ..] => open.push(b']'),
                [b'{', ..] => open.push(b'}'),
                [byte, ..] if open.last() == Some(&byte) => _ = open.pop(),
                [] | [b'>' | b')' | b']' | b'}' | b'\0', ..] => {
                    return self.fail("a matching bracket");
                }
                _ => {}
            }
            self.offset += 1;
            if open.is_empty() {
                break;
            }
        }
        Ok(&self.text[start..self.offset])
    }
}
