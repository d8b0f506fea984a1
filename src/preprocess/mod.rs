//! The C preprocessor: macros, conditionals and includes.

mod token;

pub use token::{Token, TokenKind};
