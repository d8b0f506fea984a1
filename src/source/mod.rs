//! Files, spans, names and diagnostics: what every later stage shares.

mod diagnostic;
mod interner;
pub mod json;
mod map;
mod message;
mod policy;
mod read;
mod render;
mod sarif;
mod span;
mod suggest;

pub use diagnostic::{Class, Code, Diagnostic, Diagnostics, Fix, Label, Severity};
pub use interner::{Interner, Symbol};
pub use map::{FileId, FileRange, Origin, Position, SourceFile, SourceMap};
pub use message::{Edit, Location, Message, Point};
pub use policy::{Policy, Request};
pub use read::{MOST_BYTES, path_of, read, read_from};
pub use render::{render, render_each};
pub use sarif::sarif;
pub use span::Span;
pub use suggest::nearest;

/// The state of one translation unit that outlives any one stage.
#[derive(Default)]
pub struct Unit {
    /// The files read and the macros expanded.
    pub sources: SourceMap,
    /// The spelling of every token.
    pub names: Interner,
    /// The faults found so far.
    pub diagnostics: Diagnostics,
}
