//! Preprocessing tokens, which are also what the C and C++ parsers read.

use crate::source::{Interner, Span, Symbol};

/// A token: sixteen bytes, with no text of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Whether white space or a comment stands before it.
    pub spaced: bool,
    /// Its spelling, with line splices removed; empty for a punctuator.
    pub text: Symbol,
    /// Where it is.
    pub span: Span,
}

impl Token {
    /// How the token is written.
    pub fn spelling(self, names: &Interner) -> &[u8] {
        self.kind.punctuation().map_or_else(|| names.bytes(self.text), str::as_bytes)
    }
}

macro_rules! token_kinds {
    ($($punctuator:ident $text:literal)*) => {
        /// What a [`Token`] is. A digraph has the kind of the punctuator that it stands for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum TokenKind {
            /// A name or a keyword.
            Identifier,
            /// A preprocessing number, not yet checked.
            Number,
            /// A character constant, with its prefix and quotes.
            Character,
            /// A string literal, with its prefix and quotes.
            String,
            /// A byte that starts no token, or a quote that is never closed.
            Stray,
            /// `#pragma` or `_Pragma`. The pragma's tokens follow, up to a `PragmaEnd`.
            PragmaStart,
            /// The end of a pragma.
            PragmaEnd,
            /// The end of the translation unit.
            End,
            $(#[doc = concat!("`", $text, "`")] $punctuator,)*
        }

        impl TokenKind {
            /// The spelling, if this is a punctuator.
            #[inline]
            pub fn punctuation(self) -> Option<&'static str> {
                match self {
                    $(TokenKind::$punctuator => Some($text),)*
                    _ => None,
                }
            }
        }
    };
}

token_kinds! {
    LeftParen "(" RightParen ")" LeftBracket "[" RightBracket "]" LeftBrace "{" RightBrace "}"
    Dot "." Arrow "->" Ellipsis "..." Comma "," Semicolon ";" Colon ":" Question "?" Plus "+"
    Minus "-" Star "*" Slash "/" Percent "%" Amp "&" Pipe "|" Caret "^" Tilde "~" Bang "!"
    PlusPlus "++" MinusMinus "--" AmpAmp "&&" PipePipe "||" ShiftLeft "<<" ShiftRight ">>"
    Less "<" Greater ">" LessEqual "<=" GreaterEqual ">=" EqualEqual "==" BangEqual "!="
    Equal "=" PlusEqual "+=" MinusEqual "-=" StarEqual "*=" SlashEqual "/=" PercentEqual "%="
    AmpEqual "&=" PipeEqual "|=" CaretEqual "^=" ShiftLeftEqual "<<=" ShiftRightEqual ">>="
    Hash "#" HashHash "##" ColonColon "::" Spaceship "<=>"
}
