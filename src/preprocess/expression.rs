//! The value of the condition of an `#if`, once its macros are expanded.

use super::lexeme::Lexeme;
use super::number::{Value, character, integer};
use super::precedence::{COMMA, CONDITIONAL, UNARY};
use super::scan::Dialect;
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

/// How tightly a token binds in a condition; zero if it is no operator there.
fn precedence(kind: TokenKind) -> u8 {
    kind.precedence().filter(|_| kind != TokenKind::Spaceship).unwrap_or(0)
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

fn fault<T>(at: Lexeme, message: String) -> Evaluated<T> {
    Err(Box::new(codes::BAD_CONDITION.at(at.span, message)))
}
