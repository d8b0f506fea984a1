//! Turning spans into locations, without a search while they stay near one another.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::ir::{Context, Location, Text};
use crate::source::{FileId, Position, SourceMap, Span};

/// Up to this many bytes away, a line is found sooner by stepping than by searching.
const NEAR: u32 = 1024;

pub(super) struct Locator<'a> {
    pub(super) sources: &'a SourceMap,
    names: FxHashMap<FileId, Text>,
    /// The offsets of the latest line.
    offsets: Range<u32>,
    latest: Location,
    /// The offsets of the file of that line, and the indices at which its lines start.
    file: Range<u32>,
    line_starts: &'a [u32],
}

impl<'a> Locator<'a> {
    pub(super) fn new(sources: &'a SourceMap) -> Self {
        Locator {
            sources,
            names: FxHashMap::default(),
            offsets: 0..0,
            latest: Location::UNKNOWN,
            file: 0..0,
            line_starts: &[],
        }
    }

    /// Where `span` starts, if it is written anywhere.
    #[inline]
    pub(super) fn locate(&mut self, context: &mut Context, span: Span) -> Option<Location> {
        match self.offsets.contains(&span.start) {
            true => Some(Location { column: span.start - self.offsets.start + 1, ..self.latest }),
            false => self.change_line(context, span),
        }
    }

    #[inline(never)]
    fn change_line(&mut self, context: &mut Context, span: Span) -> Option<Location> {
        if self.file.contains(&span.start) && span.start.abs_diff(self.offsets.start) < NEAR {
            self.step_to(span.start - self.file.start);
        } else {
            self.search(context, span)?;
        }
        let line = self.latest.line as usize;
        let end = self.line_starts.get(line).map_or(self.file.end, |next| self.file.start + next);
        self.offsets = self.file.start + self.line_starts[line - 1]..end;
        Some(self.latest)
    }

    fn step_to(&mut self, index: u32) {
        let mut line = self.latest.line as usize;
        while self.line_starts[line - 1] > index {
            line -= 1;
        }
        while self.line_starts.get(line).is_some_and(|&next| next <= index) {
            line += 1;
        }
        (self.latest.line, self.latest.column) =
            (line as u32, index - self.line_starts[line - 1] + 1);
    }

    fn search(&mut self, context: &mut Context, span: Span) -> Option<()> {
        let Position { file: id, line, column } = self.sources.position(span)?;
        let file = self.sources.file(id);
        self.file = file.start..file.start + file.text.len() as u32;
        self.line_starts = file.line_starts();
        let name = *self.names.entry(id).or_insert_with(|| context.text(&file.name));
        self.latest = Location { file: name, line, column };
        Some(())
    }
}
