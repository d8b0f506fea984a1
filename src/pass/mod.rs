//! Passes from IR to IR. They read nothing but the module, so they know no source language.

pub mod emulate;
mod manager;

pub use manager::{PassManager, PipelineError};
