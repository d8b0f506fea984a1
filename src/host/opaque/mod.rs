//! The host at directive level, on which Fortran, C++ and a lone directive are built.
//!
//! A front end for one of those builds an [`Outline`]: variables, control flow, directives, and the
//! expressions that directives need. All other code is a [`Fragment`]: its text, and the variables
//! that it uses. This module answers the core's questions about an outline, and lowers one. A
//! fragment becomes a call of a declared function, which carries the text.

mod build;
mod expression;
mod fold;
mod forms;
mod info;
mod lone;
mod lower;
mod outline;
mod types;
mod walk;

pub use expression::{BoundKind, Expression, ExpressionKind, Fragment};
pub use info::Info;
pub use lone::Lone;
pub use lower::lower;
pub use outline::{Function, Home, Loop, Outline, Statement, StatementKind, Variable};
pub use types::{Bound, Member, Record, TypeKind};

pub use crate::sema::{
    Expression as ExpressionId, Function as FunctionId, Statement as StatementId, Type,
    Variable as VariableId,
};
