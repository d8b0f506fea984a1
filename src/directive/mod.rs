//! OpenACC directives as text and as a clause AST.
//!
//! Nothing here knows a host language. An expression or a variable in a clause is an [`Argument`]:
//! a range of the directive's text, which the host parses as it does its other expressions.
//!
//! ```
//! use accir::directive::{self, DirectiveKind, Language};
//!
//! let text = "parallel loop pcopy(a[0:n]), gang(4)";
//! let directive = directive::parse(text, Language::C).unwrap();
//! assert_eq!(directive.kind, DirectiveKind::ParallelLoop);
//! assert_eq!(directive.to_string(), "parallel loop copy(a[0:n]) gang(num: 4)");
//! ```

mod ast;
mod device;
mod explain;
mod json;
mod lex;
mod line;
mod modifier;
mod name;
mod parse;
mod print;
mod sentinel;
mod specialize;
mod table;
mod token;
mod visit;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, clippy::panic, clippy::unwrap_used, clippy::expect_used)]
    grammar,
    "/directive.rs"
);

pub use ast::*;
pub use device::{Device, DeviceName, DeviceSet};
pub(crate) use line::bare;
pub use modifier::{Modifier, Modifiers};
pub use name::{ClauseName, ClauseSet, DirectiveKind};
pub use parse::{parse, parse_in};
pub use sentinel::{misspelled_comment_sentinel, misspelled_sentinel};
pub use table::ClauseRules;
pub use visit::ClauseVisitor;
