//! The base languages that directives are written in.

pub mod c;
pub mod cxx;
mod family;
pub mod fortran;
mod language;
pub mod opaque;

pub use language::Language;

use crate::ir::{Context, Operation};

/// Takes each member of a module as soon as it is complete, in the module's final order.
///
/// All that the member names is declared by then, so it can be verified. Its regions may be
/// cleared, but it must stay in the module.
pub type Sink<'a> = &'a mut dyn FnMut(&mut Context, Operation);
