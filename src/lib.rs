//! An OpenACC frontend that lowers directives, and the code around them, to MLIR's `acc` dialect.
//!
//! ```
//! use accir::ir::{Context, PrintOptions};
//! use accir::{Options, Source};
//!
//! let source = Source::new("idle.c", "void idle(void) {\n#pragma acc wait\n}");
//! let mut context = Context::new();
//! let module = accir::lower(&mut context, &source, &Options::default())?.module;
//! assert!(context.print(module, PrintOptions::default())?.contains("acc.wait"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | parse, visit and check a directive | [`parse_directive`], [`directive::ClauseVisitor`], [`check_directive`] |
//! | check or lower a file or a string | [`check()`], [`lower`] |
//! | read, edit and print IR | [`ir`], [`dialect`], [`pass`] |
//! | add OpenACC to a language | [`sema::HostInfo`], [`emit::Host`], or an outline of [`host::opaque`] |
//!
//! Errors are values: nothing here prints or exits. With `default-features = false`, the crate has
//! none of the command's dependencies.

#![deny(clippy::print_stdout, clippy::print_stderr, clippy::exit)]
#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod cache;
pub mod check;
pub mod code;
pub mod codes;
pub mod dialect;
pub mod directive;
mod embed;
pub mod emit;
pub mod frontend;
pub mod host;
pub mod ir;
pub mod pass;
pub mod preprocess;
pub mod sema;
pub mod source;
pub mod stack;
pub mod target;

// These are public only for the command.
#[doc(hidden)]
pub mod report;
#[cfg(feature = "runtime")]
#[doc(hidden)]
pub mod runtime;

pub use embed::{Findings, Lowered, Source, check, check_directive, lower, parse_directive};
pub use frontend::Options;
pub use host::Language;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
