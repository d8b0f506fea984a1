//! Turning spans into locations, without a search while they stay on a line or go to the next.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::ir::{Context, Location, Text};
use crate::source::{FileId, Position, SourceMap, Span};

pub(super) struct Locator<'a> {
    pub(super) sources: &'a SourceMap,
    names: FxHashMap<FileId, Text>,
    /// The offsets of the latest line.
    offsets: Range<u32>,
    latest: Location,
    /// Where the file of that line starts, and the indices at which its later lines do.
    file_start: u32,
    later_lines: &'a [u32],
}

impl<'a> Locator<'a> {
    pub(super) fn new(sources: &'a SourceMap) -> Self {
        Locator {
            sources,
            names: FxHashMap::default(),
            offsets: 0..0,
            latest: Location::UNKNOWN,
            file_start: 0,
            later_lines: &[],
        }
    }

    /// Where `span` starts, if it is written anywhere.
    #[inline]
    pub(super) fn locate(&mut self, context: &mut Context, span: Span) -> Option<Location> {
        if let [start, end, ..] = *self.later_lines
            && (start..end).contains(&span.start.wrapping_sub(self.file_start))
        {
            self.offsets = self.file_start + start..self.file_start + end;
            self.latest.line += 1;
            self.later_lines = &self.later_lines[1..];
        }
        match self.offsets.contains(&span.start) {
            true => Some(Location { column: span.start - self.offsets.start + 1, ..self.latest }),
            false => self.search(context, span),
        }
    }

    fn search(&mut self, context: &mut Context, span: Span) -> Option<Location> {
        let Position { file: id, line, column } = self.sources.position(span)?;
        let file = self.sources.file(id);
        let starts = file.line_starts();
        let end = starts.get(line as usize).copied().unwrap_or(file.text.len() as u32);
        self.offsets = file.start + starts[line as usize - 1]..file.start + end;
        (self.file_start, self.later_lines) = (file.start, &starts[line as usize..]);
        let name = *self.names.entry(id).or_insert_with(|| context.text(&file.name));
        self.latest = Location { file: name, line, column };
        Some(self.latest)
    }
}
