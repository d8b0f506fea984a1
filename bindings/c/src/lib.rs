//! accir's C API, from which `include/accir.h` is generated.
//!
//! A handle is the number of a [`Session`] and the number of something in it, and never a pointer,
//! so that a stale one is caught. The Python bindings share the sessions, and so the handles.
//!
//! # Safety
//!
//! Each pointer that a function takes is null or valid for its count, also inside a string
//! reference, and each callback may be called with its user data.

#![allow(clippy::missing_safety_doc, reason = "all functions have the one contract above")]
#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod attribute_map;
mod attributes;
mod block;
mod call;
mod compare;
mod context;
mod diagnostics;
mod directive;
mod error;
mod frontend;
mod handles;
mod location;
mod operation;
mod pass;
mod print;
mod region;
mod session;
mod settings;
mod state;
mod support;
mod symbols;
mod types;
mod value;

pub use error::{Error, Result};
pub use handles::*;
pub use session::{Id, Session, State};
pub use settings::Settings;
