//! Line numbers and file names as `#line` has changed them.
//!
//! They are what `__LINE__`, `__FILE__` and line markers give. Diagnostics show the real ones.

use rustc_hash::FxHashMap;

use crate::source::{FileId, Span, Symbol, Unit};

#[derive(Default)]
pub struct LineTable {
    changes: FxHashMap<FileId, Vec<Change>>,
}

struct Change {
    /// The first line that it applies to.
    real_line: u32,
    line: u32,
    name: Option<Symbol>,
}

/// A place as the program is to see it.
#[derive(Clone, Copy)]
pub struct Presumed {
    pub file: FileId,
    pub name: Option<Symbol>,
    pub line: u32,
    pub column: u32,
}

impl LineTable {
    /// Gives the number `line` to the line after the one that ends at `end`.
    pub fn renumber(&mut self, unit: &Unit, end: Span, line: u32, name: Option<Symbol>) {
        let Some(position) = unit.sources.position(end) else { return };
        let changes = self.changes.entry(position.file).or_default();
        let name = name.or_else(|| changes.last()?.name);
        changes.push(Change { real_line: position.line + 1, line, name });
    }

    pub fn presumed(&self, unit: &Unit, span: Span) -> Option<Presumed> {
        let real = unit.sources.position(span)?;
        let changes = self.changes.get(&real.file).map_or(&[][..], Vec::as_slice);
        let count = changes.partition_point(|change| change.real_line <= real.line);
        let (name, line) = changes[..count].last().map_or((None, real.line), |change| {
            (change.name, change.line.saturating_add(real.line - change.real_line))
        });
        Some(Presumed { file: real.file, name, line, column: real.column })
    }
}

impl Presumed {
    pub fn file_name(self, unit: &Unit) -> &[u8] {
        let path = unit.sources.file(self.file).path.as_os_str();
        self.name.map_or(path.as_encoded_bytes(), |name| unit.names.bytes(name))
    }
}
