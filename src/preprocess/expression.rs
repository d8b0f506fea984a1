//! The value of the condition of an `#if`, once its macros are expanded.

use super::lexeme::Lexeme;
use super::scan::Dialect;
use super::scan::universal_character;
use super::{Standard, TokenKind, limits};
use crate::codes::preprocess as codes;
use crate::source::{Diagnostic, Interner, Span};
use crate::target::Target;

type Evaluated<T = Value> = Result<T, Box<Diagnostic>>;

/// Whether the condition `line`, which ends in an `End`, holds.
pub fn is_true(
    line: &[Lexeme],
    names: &Interner,
    target: &Target,
    standard: Standard,
) -> Evaluated<bool> {
    let mut evaluator = Evaluator { rest: line, names, target, standard, depth: 0 };
    let value = evaluator.binary(COMMA, true)?;
    evaluator.expect(TokenKind::End, "an operator")?;
    Ok(value.bits != 0)
}

/// An `intmax_t` or a `uintmax_t`.
#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    is_unsigned: bool,
}

impl Value {
    fn signed(value: impl Into<i64>) -> Value {
        Value { bits: value.into() as u64, is_unsigned: false }
    }

    fn widened(self, is_unsigned: bool) -> i128 {
        if is_unsigned { self.bits.into() } else { (self.bits as i64).into() }
    }
}

const COMMA: u8 = 1;
const CONDITIONAL: u8 = 2;
const UNARY: u8 = 13;

/// How tightly a binary operator binds; zero for any other token.
fn precedence(kind: TokenKind) -> u8 {
    use TokenKind::*;
    match kind {
        Comma => COMMA,
        Question => CONDITIONAL,
        PipePipe => 3,
        AmpAmp => 4,
        Pipe => 5,
        Caret => 6,
        Amp => 7,
        EqualEqual | BangEqual => 8,
        Less | Greater | LessEqual | GreaterEqual => 9,
        ShiftLeft | ShiftRight => 10,
        Plus | Minus => 11,
        Star | Slash | Percent => 12,
        _ => 0,
    }
}

struct Evaluator<'a> {
    rest: &'a [Lexeme],
    names: &'a Interner,
    target: &'a Target,
    standard: Standard,
    depth: usize,
}

impl Evaluator<'_> {
    fn peek(&self) -> Lexeme {
        self.rest.first().copied().unwrap_or(Lexeme::bare(TokenKind::End, Span::NONE))
    }

    fn bump(&mut self) -> Lexeme {
        let next = self.peek();
        self.rest.split_off_first();
        next
    }

    fn expect(&mut self, kind: TokenKind, what: &str) -> Evaluated<()> {
        let next = self.bump();
        if next.kind == kind { Ok(()) } else { fault(next, next.instead_of(what, self.names)) }
    }

    /// An expression whose operators bind at least as tightly as `lowest`. One that is not `live`
    /// is only parsed, so it may divide by zero.
    fn binary(&mut self, lowest: u8, live: bool) -> Evaluated {
        if self.depth >= limits::CONDITION_DEPTH {
            let what = "levels of nesting in a condition";
            return Err(Box::new(limits::exceeded(
                self.peek().span,
                what,
                limits::CONDITION_DEPTH,
            )));
        }
        self.depth += 1;
        let mut left = crate::stack::grow(|| self.unary(live))?;
        while precedence(self.peek().kind) >= lowest {
            left = crate::stack::grow(|| self.operation(left, live))?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operation(&mut self, left: Value, live: bool) -> Evaluated {
        let (operator, holds) = (self.bump(), left.bits != 0);
        if operator.kind == TokenKind::Question {
            let then = self.binary(COMMA, live && holds)?;
            self.expect(TokenKind::Colon, "`:`")?;
            let otherwise = self.binary(CONDITIONAL, live && !holds)?;
            let bits = if holds { then.bits } else { otherwise.bits };
            return Ok(Value { bits, is_unsigned: then.is_unsigned || otherwise.is_unsigned });
        }
        let is_settled =
            operator.kind == if holds { TokenKind::PipePipe } else { TokenKind::AmpAmp };
        let right = self.binary(precedence(operator.kind) + 1, live && !is_settled)?;
        if live && right.bits == 0 && matches!(operator.kind, TokenKind::Slash | TokenKind::Percent)
        {
            return fault(operator, "the condition divides by zero".to_owned());
        }
        Ok(apply(operator.kind, left, right))
    }

    fn unary(&mut self, live: bool) -> Evaluated {
        let first = self.bump();
        let text = self.names.bytes(first.text);
        let literal = match first.kind {
            TokenKind::Plus => return self.binary(UNARY, live),
            TokenKind::Minus => {
                return Ok(apply(first.kind, Value::signed(0), self.binary(UNARY, live)?));
            }
            TokenKind::Tilde => {
                return Ok(apply(TokenKind::Caret, Value::signed(-1), self.binary(UNARY, live)?));
            }
            TokenKind::Bang => return Ok(Value::signed(self.binary(UNARY, live)?.bits == 0)),
            TokenKind::LeftParen => {
                let value = self.binary(COMMA, live)?;
                return self.expect(TokenKind::RightParen, "`)`").map(|()| value);
            }
            TokenKind::Identifier if self.peek().kind == TokenKind::LeftParen => {
                return fault(
                    first,
                    format!("`{}` is not a function-like macro", first.shown(self.names)),
                );
            }
            TokenKind::Identifier => {
                Some(Value::signed(self.standard.dialect() != Dialect::C17 && text == b"true"))
            }
            TokenKind::Number => integer(text),
            TokenKind::Character => character(text, self.target),
            _ => None,
        };
        literal.map_or_else(|| fault(first, first.instead_of("an integer", self.names)), Ok)
    }
}

fn apply(operator: TokenKind, left: Value, right: Value) -> Value {
    use TokenKind::*;
    let is_unsigned = left.is_unsigned || right.is_unsigned;
    let (a, b) = (left.widened(is_unsigned), right.widened(is_unsigned));
    let result = match operator {
        Star => a.wrapping_mul(b),
        Slash => a.checked_div(b).unwrap_or(0),
        Percent => a.checked_rem(b).unwrap_or(0),
        Plus => a + b,
        Minus => a - b,
        Amp => a & b,
        Caret => a ^ b,
        Pipe => a | b,
        ShiftLeft => return shift(left, right.widened(right.is_unsigned)),
        ShiftRight => return shift(left, -right.widened(right.is_unsigned)),
        Less => return Value::signed(a < b),
        Greater => return Value::signed(a > b),
        LessEqual => return Value::signed(a <= b),
        GreaterEqual => return Value::signed(a >= b),
        EqualEqual => return Value::signed(a == b),
        BangEqual => return Value::signed(a != b),
        AmpAmp => return Value::signed(a != 0 && b != 0),
        PipePipe => return Value::signed(a != 0 || b != 0),
        _ => return right,
    };
    Value { bits: result as u64, is_unsigned }
}

/// Shifts to the left, or to the right by a negative `count`.
fn shift(value: Value, count: i128) -> Value {
    let (wide, distance) = (value.widened(value.is_unsigned), count.abs().min(64));
    Value { bits: if count < 0 { wide >> distance } else { wide << distance } as u64, ..value }
}

fn integer(text: &[u8]) -> Option<Value> {
    let length = text.iter().rposition(|byte| !b"uUlL".contains(byte))? + 1;
    let (number, suffix) = text.split_at(length);
    let is_u = |byte: &u8| byte.eq_ignore_ascii_case(&b'u');
    let size = match suffix {
        [u, size @ ..] | [size @ .., u] if is_u(u) => size,
        size => size,
    };
    let (radix, digits) = match number {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        [b'0', ..] => (8, number),
        _ => (10, number),
    };
    let bits = digits.iter().filter(|&&byte| byte != b'\'').try_fold(0u64, |value, &digit| {
        value.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
    })?;
    let is_valid = !digits.is_empty() && matches!(size, b"" | b"l" | b"L" | b"ll" | b"LL");
    is_valid.then_some(Value { bits, is_unsigned: size.len() < suffix.len() || (bits as i64) < 0 })
}

fn character(text: &[u8], target: &Target) -> Option<Value> {
    let (prefix, quoted) = text.split_at(memchr::memchr(b'\'', text)?);
    let mut body = quoted.get(1..quoted.len() - 1).filter(|body| !body.is_empty())?;
    let (mut code, mut count) = (0u32, 0);
    while !body.is_empty() {
        let (next, length) = match body.utf8_chunks().next()?.valid().chars().next() {
            Some('\\') => escape_sequence(body)?,
            Some(wide) if !prefix.is_empty() => (wide.into(), wide.len_utf8()),
            _ => (body[0].into(), 1),
        };
        code = if prefix.is_empty() { code << 8 | next & 0xff } else { next };
        (body, count) = (&body[length..], count + 1);
        if count > 4 {
            return None;
        }
    }
    Some(match prefix {
        b"" if count == 1 && target.char_is_signed => Value::signed(code as i8),
        b"" if count > 1 => Value::signed(code as i32),
        b"L" if target.wchar_is_signed => Value::signed(code as i32),
        _ => Value { bits: code.into(), is_unsigned: true },
    })
}

/// The value and the length of the escape sequence that `text` starts with.
fn escape_sequence(text: &[u8]) -> Option<(u32, usize)> {
    let number = |start: usize, radix: u32, most: usize| {
        let digits = text[start..].iter().map_while(|&digit| char::from(digit).to_digit(radix));
        let append = |(code, end): (u32, usize), digit| (code.wrapping_mul(radix) | digit, end + 1);
        Some(digits.take(most).fold((0, start), append)).filter(|&(_, end)| end > start)
    };
    match *text.get(1)? {
        b'x' => number(2, 16, usize::MAX),
        b'0'..=b'7' => number(1, 8, 3),
        b'u' | b'U' => universal_character(text).map(|(named, length)| (named.into(), length)),
        letter => {
            let control =
                memchr::memchr(letter, b"abefnrtv").map(|at| b"\x07\x08\x1b\x0c\n\r\t\x0b"[at]);
            Some((control.unwrap_or(letter).into(), 2))
        }
    }
}

fn fault<T>(at: Lexeme, message: String) -> Evaluated<T> {
    Err(Box::new(codes::BAD_CONDITION.at(at.span, message)))
}
