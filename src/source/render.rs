//! Diagnostics as people read them, through codespan-reporting.

use std::borrow::Cow;
use std::ops::Range;

use codespan_reporting::diagnostic::{self as codespan, LabelStyle};
use codespan_reporting::files::{self, Files};
use codespan_reporting::term::termcolor::Ansi;
use codespan_reporting::term::{self, Config, DisplayStyle};

use super::{Diagnostic, FileId, FileRange, Severity, Unit};

/// The most macros, and the most includes, that one message shows.
const LONGEST_TRAIL: usize = 6;
/// A longer line would fill the screen, so a message about one shows no source.
const LONGEST_LINE: usize = 4096;

/// Shows `diagnostics` with their source lines, coloured with ANSI escapes if `color` is set.
pub fn render(unit: &Unit, diagnostics: &[Diagnostic], color: bool) -> String {
    render_each(unit, diagnostics, color).collect()
}

/// As [`render`], with a text for each diagnostic.
pub fn render_each<'a>(
    unit: &'a Unit,
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    color: bool,
) -> impl Iterator<Item = String> {
    let files = Printable::new(unit);
    diagnostics.into_iter().map(move |diagnostic| {
        let report = report(unit, diagnostic);
        let fits = report.labels.iter().all(|label| files.line_length(label) <= LONGEST_LINE);
        let display_style = if fits { DisplayStyle::Rich } else { DisplayStyle::Medium };
        let config = Config { display_style, ..Config::default() };
        let mut text = Vec::new();
        // Every range comes from the map, and a vector takes every write, so neither call fails.
        let _ = match color {
            true => term::emit_to_write_style(&mut Ansi::new(&mut text), &config, &files, &report),
            false => term::emit_to_io_write(&mut text, &config, &files, &report),
        };
        String::from_utf8_lossy(&text).into_owned()
    })
}

fn report(unit: &Unit, diagnostic: &Diagnostic) -> codespan::Diagnostic<FileId> {
    let label = |style, FileRange { file, range }, message: &str| {
        codespan::Label::new(style, file, range).with_message(message)
    };
    let primary = unit.sources.locate(diagnostic.span);
    let primary = primary.map(|at| label(LabelStyle::Primary, at, &diagnostic.label));
    let related = diagnostic.related.iter().filter_map(|related| {
        Some(label(LabelStyle::Secondary, unit.sources.locate(related.span)?, &related.message))
    });
    let origins = unit.sources.origins(diagnostic.span).take(LONGEST_TRAIL).map(|origin| {
        let message = format!("expanded from macro `{}`", unit.names.text(origin.name));
        label(LabelStyle::Secondary, origin.spelling, &message)
    });
    let help = diagnostic.fix.iter().map(|fix| format!("help: {}", fix.message));
    let severity = match diagnostic.severity {
        Severity::Error => codespan::Severity::Error,
        Severity::Warning => codespan::Severity::Warning,
    };
    codespan::Diagnostic::new(severity)
        .with_code(diagnostic.code.id)
        .with_message(&diagnostic.message)
        .with_labels_iter(primary.into_iter().chain(related).chain(origins))
        .with_notes_iter(diagnostic.notes.iter().cloned().chain(help))
        .with_notes_iter(includes(unit, diagnostic))
}

fn includes<'a>(unit: &'a Unit, diagnostic: &Diagnostic) -> impl Iterator<Item = String> + 'a {
    let sources = &unit.sources;
    let includer = |at: &super::Position| sources.position(sources.file(at.file).included_from?);
    let trail = std::iter::successors(sources.position(diagnostic.span), includer);
    let trail = trail.skip(1).take(LONGEST_TRAIL);
    trail.map(|at| format!("included from {}:{}", sources.file(at.file).name, at.line))
}

/// The unit's files as text that is safe on a terminal, with every offset unchanged.
struct Printable<'a> {
    unit: &'a Unit,
    texts: rustc_hash::FxHashMap<FileId, std::cell::OnceCell<String>>,
}

impl<'a> Printable<'a> {
    fn new(unit: &'a Unit) -> Self {
        Printable {
            unit,
            texts: unit.sources.files().map(|(id, _)| (id, Default::default())).collect(),
        }
    }

    /// The length of the line on which `label` starts.
    fn line_length(&self, label: &codespan::Label<FileId>) -> usize {
        let line = self.unit.sources.file(label.file_id).line_index(label.range.start);
        self.line_range(label.file_id, line).map_or(0, |range| range.len())
    }
}

fn printable(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        let is_hidden = |c: char| c.is_ascii_control() && !c.is_ascii_whitespace();
        text.extend(chunk.valid().chars().map(|c| if is_hidden(c) { '?' } else { c }));
        text.extend(chunk.invalid().iter().map(|_| '?'));
    }
    text
}

impl<'a> Files<'a> for Printable<'_> {
    type FileId = FileId;
    type Name = Cow<'a, str>;
    type Source = &'a str;

    fn name(&'a self, id: FileId) -> Result<Cow<'a, str>, files::Error> {
        Ok(printable(self.unit.sources.file(id).name.as_bytes()).into())
    }

    fn source(&'a self, id: FileId) -> Result<&'a str, files::Error> {
        let text = self.texts.get(&id).ok_or(files::Error::FileMissing)?;
        Ok(text.get_or_init(|| printable(&self.unit.sources.file(id).text)))
    }

    fn line_index(&'a self, id: FileId, index: usize) -> Result<usize, files::Error> {
        Ok(self.unit.sources.file(id).line_index(index))
    }

    fn line_range(&'a self, id: FileId, line: usize) -> Result<Range<usize>, files::Error> {
        let file = self.unit.sources.file(id);
        let start =
            |line: usize| file.line_starts().get(line).map_or(file.text.len(), |&at| at as usize);
        Ok(start(line)..start(line + 1))
    }
}
