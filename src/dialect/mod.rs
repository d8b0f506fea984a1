//! The operations of the upstream dialects that accir emits, each declared once.
//!
//! Each operation is a struct with a field for each of its parts. `build` creates the operation
//! from the struct, and `read` gives the struct back. Operations that differ in little but their
//! name share a struct, whose `kind` tells them apart. The commonest host operations also have
//! shorthand methods on [`Builder`](crate::ir::Builder).
//!
//! ```
//! use accir::dialect::acc::{DeviceType, Keyed, Update};
//! use accir::ir::{Builder, Type};
//!
//! let mut builder = Builder::default();
//! let queue = builder.constant_int(Type::I32, 1);
//! let r#async = Keyed::from([(DeviceType::Nvidia, Some(queue))]);
//! let operation = Update { r#async, ..Update::default() }.build(&mut builder);
//!
//! let update = Update::read(&builder, operation).unwrap();
//! assert_eq!(update.r#async.get(DeviceType::Nvidia), Some(&Some(queue)));
//! ```

#[macro_use]
mod declare;

pub mod acc;
pub mod arith;
pub mod builtin;
pub mod cf;
pub mod func;
pub mod llvm;
pub mod scf;

mod attribute;
mod constraint;
mod field;
mod function;
mod role;
mod shorthand;

use crate::ir::{Definition, Value};

/// A list of values that allocates nothing while it is short.
pub type Values = smallvec::SmallVec<[Value; 4]>;

/// The definition of every declared operation.
pub fn definitions() -> impl Iterator<Item = &'static Definition> {
    let dialects = [builtin::ALL, func::ALL, arith::ALL, cf::ALL, scf::ALL, llvm::ALL, acc::ALL];
    dialects.into_iter().flatten().copied().flatten()
}

/// The definition of the operation with this full name, for creating it from its parts.
pub fn lookup(name: &str) -> Option<&'static Definition> {
    definitions().find(|definition| definition.name() == name)
}
