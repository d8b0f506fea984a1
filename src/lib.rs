//! An OpenACC frontend that lowers directives, and the code around them, to MLIR's `acc` dialect.

#![deny(clippy::print_stdout, clippy::print_stderr, clippy::exit)]
#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

pub mod check;
pub mod code;
pub mod codes;
pub mod dialect;
pub mod directive;
pub mod emit;
pub mod frontend;
pub mod host;
pub mod ir;
pub mod pass;
pub mod preprocess;
pub mod report;
#[cfg(feature = "runtime")]
pub mod runtime;
pub mod sema;
pub mod source;
pub mod stack;
pub mod target;
