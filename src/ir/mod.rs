//! MLIR's data model: operations hold regions, regions hold blocks, and blocks hold operations.
//!
//! A [`Context`] owns everything, and the rest are small `Copy` handles into it. A handle that
//! outlives its entity is *stale*: using it is an [`Error`], never another entity's data. Order is
//! kept in linked lists, so inserting and removing take constant time.
//!
//! This module knows no operation. It creates, checks and prints each from its [`Definition`],
//! and [`crate::dialect`] supplies those.

mod attributes;
mod builder;
mod clone;
mod context;
mod definition;
mod dominance;
mod draft;
mod erase;
mod error;
mod form;
mod handles;
mod hash;
mod inspect;
mod layout;
mod list;
mod numbers;
mod operation;
mod parser;
mod printer;
mod raw;
mod spelling;
mod stencil;
mod symbols;
mod syntax;
mod text;
mod types;
mod uses;
mod verifier;
mod view;
mod walk;

pub use attributes::AttributeKind;
pub use builder::{Builder, InsertionGuard};
pub use clone::Mapping;
pub use context::{Context, ValueOwner};
pub(crate) use definition::{Arity, Constraint, FieldDefinition};
pub use definition::{Definition, Traits};
pub(crate) use draft::Draft;
pub use error::{Error, Result};
pub(crate) use form::Output;
pub use handles::{Attribute, Block, Location, Operation, Region, Symbol, Text, Type, Value};
pub use layout::InsertionPoint;
pub(crate) use operation::AttributeKey;
pub use operation::OperationState;
pub use parser::ParseError;
pub use printer::{PrintOptions, Printer};
pub use raw::RawHandle;
pub use symbols::Visibility;
pub use types::{FloatKind, Signature, StructType, TypeKind};
pub use uses::Use;
pub(crate) use verifier::{Check, ensure};
pub use verifier::{Fault, Verifier};
pub(crate) use view::Field;
pub use view::Op;
pub use walk::{Order, Walk};
