//! Ranges of source text.

/// A range of offsets in a [`SourceMap`](super::SourceMap).
///
/// Files and macro expansions share one offset space, so eight bytes say both where a token is
/// spelled and which expansion brought it there. The two ends may lie in different expansions;
/// only the map can make sense of that, and it does so when a message is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset just past the last byte.
    pub end: u32,
}

impl Span {
    /// The span of something that is written nowhere.
    pub const NONE: Span = Span { start: 0, end: 0 };

    /// The span from `start` up to `end`.
    pub const fn new(start: u32, end: u32) -> Span {
        Span { start, end }
    }

    /// The span from the start of this one to the end of `last`.
    pub const fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// The empty span at the end of this one, where missing text would go.
    pub const fn after(self) -> Span {
        Span { start: self.end, end: self.end }
    }
}
