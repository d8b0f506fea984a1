//! The base languages that directives are written in.

pub mod c;
