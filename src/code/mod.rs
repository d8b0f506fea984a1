//! Writing ordinary code: constants, stack slots, branches and arithmetic, for any host language.
//!
//! [`Code`] keeps a stack of open regions, and by their [`RegionKind`]s knows where a constant or a
//! slot belongs and whether a branch needs an `scf.execute_region` around it.

mod complex;
mod flow;
mod location;
mod memory;
mod region;
mod scalar;

use std::ops::{Deref, DerefMut};

pub use memory::Access;
pub use region::RegionKind;
pub use scalar::Relation;

use crate::ir::Builder;
use crate::source::{SourceMap, Span};

/// A [`Builder`] that knows what sort of region it is in, and where in the source.
pub struct Code<'a> {
    builder: Builder,
    locator: location::Locator<'a>,
    span: Span,
    frames: Vec<region::Frame>,
}

impl<'a> Code<'a> {
    /// Writes with `builder`, for the source text in `sources`.
    pub fn new(builder: Builder, sources: &'a SourceMap) -> Self {
        Code {
            builder,
            locator: location::Locator::new(sources),
            span: Span::NONE,
            frames: Vec::new(),
        }
    }

    /// The source text.
    pub fn sources(&self) -> &'a SourceMap {
        self.locator.sources
    }

    /// Gives back the builder.
    pub fn into_builder(self) -> Builder {
        self.builder
    }

    /// Says that the following operations come from `span`.
    #[inline]
    pub fn locate(&mut self, span: Span) {
        if span != Span::NONE {
            self.span = span;
            if !self.builder.ignores_locations {
                self.move_to(span);
            }
        }
    }

    #[inline(never)]
    fn move_to(&mut self, span: Span) {
        if let Some(location) = self.locator.locate(&mut self.builder, span) {
            self.builder.set_location(location);
        }
    }

    /// The span that was last located.
    pub fn span(&self) -> Span {
        self.span
    }
}

impl Deref for Code<'_> {
    type Target = Builder;

    fn deref(&self) -> &Builder {
        &self.builder
    }
}

impl DerefMut for Code<'_> {
    fn deref_mut(&mut self) -> &mut Builder {
        &mut self.builder
    }
}
