//! What is written to standard error.

use std::io::Write;

use accir::source::{self, Severity, Unit};
use anstream::{AutoStream, ColorChoice};

/// More messages than this about one file are only counted.
const MOST_SHOWN: usize = 100;

/// Shows the faults of a translation unit in source order. Errors are the last to be cut off.
pub fn diagnostics(unit: &Unit) {
    let mut faults: Vec<_> = unit.diagnostics.as_slice().iter().collect();
    if faults.is_empty() {
        return;
    }
    faults.sort_by_key(|fault| fault.severity != Severity::Error);
    let mut shown: Vec<_> = faults.iter().take(MOST_SHOWN).map(|&fault| fault.clone()).collect();
    shown.sort_by_cached_key(|fault| unit.sources.reading_order(fault.span));
    let color = AutoStream::choice(&std::io::stderr()) != ColorChoice::Never;
    write(&source::render(unit, &shown, color));
    if faults.len() > shown.len() {
        write(&format!("note: {} more messages are not shown\n", faults.len() - shown.len()));
    }
}

/// Shows a failure that has no place in a source file.
pub fn error(message: &str) {
    write(&format!("error: {message}\n"));
}

fn write(text: &str) {
    // There is nowhere left to report that standard error cannot be written.
    let _ = std::io::stderr().write_all(text.as_bytes());
}
