//! The offset space that spans point into.
//!
//! Files take the lower half, one after another. Each macro expansion takes as much of the upper
//! half as the macro's body is long, so a body token's span is its spelling's, shifted.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::{Span, Symbol};

const FIRST_EXPANSION: u32 = 1 << 31;

/// A file in a [`SourceMap`]. A header that is read twice is two files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// One reading of a file.
pub struct SourceFile {
    /// The path as the user or the `#include` gave it.
    pub path: PathBuf,
    /// That path as text, for messages.
    pub name: String,
    /// The contents, in whatever ASCII-compatible encoding they were saved.
    pub text: Arc<[u8]>,
    /// The offset of the first byte.
    pub start: u32,
    /// The `#include` that led here.
    pub included_from: Option<Span>,
    /// Whether this is a system header, whose warnings users cannot act on.
    pub is_system: bool,
    line_starts: OnceLock<Vec<u32>>,
    /// The index of each byte that starts no character.
    trailing_bytes: OnceLock<Vec<u32>>,
}

impl SourceFile {
    /// The index in `text` at which each line starts.
    pub fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let after_newlines = memchr::memchr_iter(b'\n', &self.text).map(|at| at as u32 + 1);
            std::iter::once(0).chain(after_newlines).collect()
        })
    }

    /// The zero-based line that holds the byte at `index`.
    pub fn line_index(&self, index: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= index) - 1
    }

    /// How many characters start in `range`. The time does not grow with its length.
    pub fn characters(&self, range: Range<usize>) -> usize {
        let trailing = self.trailing_bytes.get_or_init(|| trailing_bytes(&self.text));
        let before = |index| trailing.partition_point(|&byte| (byte as usize) < index);
        range.len() - (before(range.end) - before(range.start))
    }
}

/// A byte-order mark is no character, and each byte that is not UTF-8 is one.
fn trailing_bytes(text: &[u8]) -> Vec<u32> {
    let mut trailing = Vec::from_iter(text.starts_with("\u{feff}".as_bytes()).then_some(0));
    let mut start = 0;
    for chunk in text.utf8_chunks() {
        let valid = chunk.valid();
        let inside = (0..valid.len()).filter(|&index| !valid.is_char_boundary(index));
        trailing.extend(inside.map(|index| (start + index) as u32));
        start += valid.len() + chunk.invalid().len();
    }
    trailing
}

struct Expansion {
    start: u32,
    body_start: u32,
    call: Span,
    name: Symbol,
}

/// A place in a file. Lines and columns count from one, and columns count bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The file.
    pub file: FileId,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

/// Bytes of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileRange {
    /// The file.
    pub file: FileId,
    /// Indices into its text.
    pub range: Range<usize>,
}

/// A place in a macro's body that a span was expanded from.
pub struct Origin {
    /// The macro.
    pub name: Symbol,
    /// Where the text stands in the macro's definition.
    pub spelling: FileRange,
}

/// Every file read and every macro expanded in one translation unit.
pub struct SourceMap {
    files: Vec<SourceFile>,
    expansions: Vec<Expansion>,
    next_file: u32,
    next_expansion: u32,
}

impl Default for SourceMap {
    fn default() -> Self {
        // Offset 0 stays free for `Span::NONE`.

        SourceMap {
            files: Vec::new(),
            expansions: Vec::new(),
            next_file: 1,
            next_expansion: FIRST_EXPANSION,
        }
    }
}

impl SourceMap {
    /// Adds a file, unless the unit's files would then exceed 2 GiB.
    pub fn add_file(
        &mut self,
        path: PathBuf,
        text: Arc<[u8]>,
        included_from: Option<Span>,
        is_system: bool,
    ) -> Option<FileId> {
        let start = self.next_file;
        self.next_file = reserve(start, text.len()).filter(|&next| next < FIRST_EXPANSION)?;
        self.files.push(SourceFile {
            name: path.to_string_lossy().into_owned(),
            path,
            text,
            start,
            included_from,
            is_system,
            line_starts: OnceLock::new(),
            trailing_bytes: OnceLock::new(),
        });
        Some(FileId(self.files.len() as u32 - 1))
    }

    /// Records that the macro `name`, whose body is spelled at `body`, is expanded at `call`.
    ///
    /// Returns what to add to both ends of a body token's span, or `None` once the unit has
    /// expanded 2 GiB of macro bodies.
    #[inline]
    pub fn add_expansion(&mut self, name: Symbol, body: Span, call: Span) -> Option<u32> {
        let start = self.next_expansion;
        self.next_expansion = reserve(start, body.end.saturating_sub(body.start) as usize)?;
        self.expansions.push(Expansion { start, body_start: body.start, call, name });
        Some(start.wrapping_sub(body.start))
    }

    /// The file that `id` names.
    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id.0 as usize]
    }

    /// Every file, in the order of reading.
    pub fn files(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        (0..).map(FileId).zip(&self.files)
    }

    /// The text that the user wrote for `span`: itself, or the macro call that it came from.
    pub fn locate(&self, span: Span) -> Option<FileRange> {
        let start = self.outermost(span.start, |call| call.start);
        let end = self.outermost(span.end, |call| call.end);
        self.file_range(start, end)
    }

    /// Where [`locate`](Self::locate) starts, as a line and a column.
    pub fn position(&self, span: Span) -> Option<Position> {
        let start = self.outermost(span.start, |call| call.start);
        let FileRange { file, range } = self.file_range(start, start)?;
        let line = self.file(file).line_index(range.start);
        let column = range.start as u32 - self.file(file).line_starts()[line];
        Some(Position { file, line: line as u32 + 1, column: column + 1 })
    }

    /// A key that sorts spans in the order in which the compiler reads them.
    pub fn reading_order(&self, span: Span) -> Vec<usize> {
        let includer = |at: &FileRange| self.locate(self.file(at.file).included_from?);
        let mut trail: Vec<_> =
            std::iter::successors(self.locate(span), includer).map(|at| at.range.start).collect();
        trail.reverse();
        trail
    }

    /// The macro bodies that the start of `span` came through, innermost first.
    pub fn origins(&self, span: Span) -> impl Iterator<Item = Origin> {
        let calls =
            std::iter::successors(Some(span), |span| Some(self.expansion(span.start)?.call));
        calls.filter_map(|span| {
            let expansion = self.expansion(span.start)?;
            let whole = self.expansion(span.end).is_some_and(|last| last.start == expansion.start);
            let end = if whole { span.end } else { span.start };
            let spelled = |offset| offset - expansion.start + expansion.body_start;
            let spelling = self.file_range(spelled(span.start), spelled(end))?;
            Some(Origin { name: expansion.name, spelling })
        })
    }

    /// Whether `span` is written in a system header, or comes from a macro defined in one.
    pub fn is_in_system_header(&self, span: Span) -> bool {
        let spelling = self.origins(span).next().map(|origin| origin.spelling);
        spelling.or_else(|| self.locate(span)).is_some_and(|at| self.file(at.file).is_system)
    }

    fn expansion(&self, offset: u32) -> Option<&Expansion> {
        if offset < FIRST_EXPANSION {
            return None;
        }
        let count = self.expansions.partition_point(|expansion| expansion.start <= offset);
        self.expansions.get(count.checked_sub(1)?)
    }

    fn outermost(&self, mut offset: u32, end_of: impl Fn(Span) -> u32) -> u32 {
        while let Some(expansion) = self.expansion(offset) {
            offset = end_of(expansion.call);
        }
        offset
    }

    /// An end in another file, or before the start, gives an empty range.
    fn file_range(&self, start: u32, end: u32) -> Option<FileRange> {
        let index = self.files.partition_point(|file| file.start <= start).checked_sub(1)?;
        let file = &self.files[index];
        let first = ((start - file.start) as usize).min(file.text.len());
        let last = end.checked_sub(file.start).map(|end| end as usize);
        let last = last.filter(|last| (first..=file.text.len()).contains(last)).unwrap_or(first);
        Some(FileRange { file: FileId(index as u32), range: first..last })
    }
}

/// The offset after `length` bytes and a spare one, which keeps a span's end inside its own entry.
fn reserve(start: u32, length: usize) -> Option<u32> {
    start.checked_add(u32::try_from(length).ok()?)?.checked_add(1)
}
