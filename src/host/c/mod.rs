//! C17 with the GNU extensions.
//!
//! [`parse`] reads a translation unit in one pass. The `parse` module knows the grammar, and hands
//! each construct to `typing`, which knows the constraints and builds the [`ast`]. Later stages need
//! only the [`Ast`], which holds the [`types`] and can evaluate a [`constant`].

mod acc;
pub mod arena;
pub mod ast;
pub mod constant;
mod lower;
mod parse;
pub mod types;
mod typing;

pub use acc::Info;
pub use ast::Ast;
pub use lower::lower;
pub use parse::parse;
