//! Limits on the input, each far above what real programs need.

use crate::codes::preprocess as codes;
use crate::source::{Diagnostic, Span};

/// How deeply files may include each other.
pub const INCLUDE_DEPTH: usize = 200;
/// How many files one unit may read. A header counts each time, unless its guard skips it.
pub const FILES: usize = 250_000;
/// How deeply macro calls may nest in each other's arguments.
pub const CALL_DEPTH: usize = 1024;
/// How many tokens the macros of even the smallest unit may produce.
pub const EXPANDED_TOKENS: usize = 8_000_000;
/// How many more they may produce for each byte of source.
pub const EXPANDED_TOKENS_PER_BYTE: usize = 16;
/// How many they may produce in even the largest unit.
pub const MOST_EXPANDED_TOKENS: usize = 128_000_000;
/// How many bytes of macro bodies may be expanded, which is what spans have room for.
pub const EXPANDED_BYTES: usize = 1 << 31;
/// How deeply parentheses and operators may nest in a condition.
pub const CONDITION_DEPTH: usize = 1024;
/// How many errors the preprocessor reports before it gives up.
pub const ERRORS: usize = 100;

/// The error for more than `limit` of `what`.
pub fn exceeded(span: Span, what: &str, limit: usize) -> Diagnostic {
    codes::LIMIT.at(span, format!("too many {what}: the limit is {limit}"))
}
