//! Shows faults, in each of the formats. Text for people goes to standard error.

use std::io::Write;
use std::path::{Path, PathBuf};

use accir::source::json::Array;
use accir::source::{self, Message, Severity, Unit};
use anstream::{AutoStream, ColorChoice};
use rustc_hash::{FxHashMap, FxHashSet};

/// More messages than this about one file are only counted, unless a program is to read them.
const MOST_SHOWN: usize = 100;

/// How faults are written.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// With their source lines
    #[default]
    Human,
    /// One line each
    Short,
    /// A JSON array
    Json,
    /// A SARIF 2.1.0 log
    Sarif,
}

/// The faults of one translation unit, ready to be shown after the unit is gone.
#[derive(Default)]
pub struct Findings {
    /// Those to show, in source order, each with its text unless it goes into a document.
    shown: Vec<(Message, String)>,
    /// The severities of the rest.
    cut_off: Vec<Severity>,
}

impl Findings {
    /// Errors are the last to be cut off.
    pub fn new(unit: &Unit, format: Format) -> Findings {
        let mut faults: Vec<_> = unit.diagnostics.as_slice().iter().collect();
        if faults.is_empty() {
            return Findings::default();
        }
        faults.sort_by_cached_key(|fault| {
            (fault.severity != Severity::Error, unit.sources.reading_order(fault.span))
        });
        let most =
            if matches!(format, Format::Human | Format::Short) { MOST_SHOWN } else { usize::MAX };
        let cut_off = faults.drain(most.min(faults.len())..).map(|fault| fault.severity).collect();
        faults.sort_by_cached_key(|fault| unit.sources.reading_order(fault.span));
        let messages = faults.iter().map(|fault| Message::new(&unit.sources, fault));
        let shown = match format {
            Format::Human => messages
                .zip(source::render_each(unit, faults.iter().copied(), has_color()))
                .collect(),
            Format::Short => {
                messages.map(|message| (message.clone(), format!("{message}\n"))).collect()
            }
            Format::Json | Format::Sarif => {
                messages.map(|message| (message, String::new())).collect()
            }
        };
        Findings { shown, cut_off }
    }
}

/// Shows the findings of one unit after another, and each fault of a shared header once.
#[derive(Default)]
pub struct Printer {
    format: Format,
    seen: FxHashSet<(PathBuf, usize, String)>,
    /// The file that each name leads to.
    files: FxHashMap<String, PathBuf>,
    messages: Vec<Message>,
    pub errors: usize,
    pub warnings: usize,
}

impl Printer {
    pub fn new(format: Format) -> Printer {
        Printer { format, ..Printer::default() }
    }

    pub fn unit(&mut self, unit: &Unit) {
        self.show(Findings::new(unit, self.format));
    }

    pub fn show(&mut self, findings: Findings) {
        let mut text = String::new();
        for (message, rendered) in findings.shown {
            if self.is_new(&message) {
                self.count(message.severity);
                text += &rendered;
                self.messages.extend(rendered.is_empty().then_some(message));
            }
        }
        if !findings.cut_off.is_empty() {
            text +=
                &format!("note: {} not shown\n", counted(findings.cut_off.len(), "more message"));
        }
        findings.cut_off.into_iter().for_each(|severity| self.count(severity));
        write(&text);
    }

    /// Hands `write` all that was shown, if the format is one document.
    pub fn document(&self, write: impl FnMut(&str)) {
        match self.format {
            Format::Human | Format::Short => {}
            Format::Json => {
                Array::default().write(self.messages.iter().map(Message::to_json), write)
            }
            Format::Sarif => source::sarif(&self.messages, write),
        }
    }

    fn is_new(&mut self, message: &Message) -> bool {
        let (name, offset) =
            message.location.as_ref().map_or(("", 0), |at| (&at.file, at.start.offset));
        let find = || Path::new(name).canonicalize().unwrap_or_else(|_| name.into());
        let file = self.files.entry(name.to_owned()).or_insert_with(find);
        self.seen.insert((file.clone(), offset, message.text.clone()))
    }

    fn count(&mut self, severity: Severity) {
        match severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
        }
    }
}

/// Shows a failure that has no place in a source file.
pub fn error(message: &str) {
    write(&format!("error: {message}\n"));
}

/// Shows a doubt that has no place in a source file.
pub fn warning(message: &str) {
    write(&format!("warning: {message}\n"));
}

/// "1 file" or "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn write(text: &str) {
    // There is nowhere left to report that standard error cannot be written.
    let _ = std::io::stderr().write_all(text.as_bytes());
}

fn has_color() -> bool {
    AutoStream::choice(&std::io::stderr()) != ColorChoice::Never
}
