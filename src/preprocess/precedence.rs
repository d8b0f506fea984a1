//! How tightly the operators of C and C++ bind. A higher number binds more tightly.

use super::TokenKind::{self, *};

pub const COMMA: u8 = 1;
/// That of `?`, which assignments share.
pub const CONDITIONAL: u8 = 2;
pub const UNARY: u8 = 14;

impl TokenKind {
    /// The precedence of this token between two operands, unless it assigns or is no operator.
    #[inline]
    pub(crate) fn precedence(self) -> Option<u8> {
        Some(match self {
            Comma => COMMA,
            Question => CONDITIONAL,
            PipePipe => 3,
            AmpAmp => 4,
            Pipe => 5,
            Caret => 6,
            Amp => 7,
            EqualEqual | BangEqual => 8,
            Less | Greater | LessEqual | GreaterEqual => 9,
            Spaceship => 10,
            ShiftLeft | ShiftRight => 11,
            Plus | Minus => 12,
            Star | Slash | Percent => 13,
            _ => return None,
        })
    }
}
