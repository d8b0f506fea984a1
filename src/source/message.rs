//! Diagnostics that stand apart from their translation unit, as a line of text and as JSON.

use std::fmt;

use serde_json::{Value, json};

use super::{Code, Diagnostic, FileRange, Severity, SourceFile, SourceMap, Span};

/// A [`Diagnostic`] with file names, lines and columns in place of spans.
///
/// It displays as `file:line:column: error[CODE]: message`.
#[derive(Clone, Debug)]
pub struct Message {
    /// The kind of fault.
    pub code: &'static Code,
    /// Whether it stops the lowering.
    pub severity: Severity,
    /// What is wrong.
    pub text: String,
    /// Where, unless it is nowhere in a file.
    pub location: Option<Location>,
    /// The words under that place; may be empty.
    pub label: String,
    /// Other places that bear on it, and how.
    pub related: Vec<(Location, String)>,
    /// Further explanation.
    pub notes: Vec<String>,
    /// The edit that mends it, where one is clear and lies outside any macro.
    pub fix: Option<Edit>,
}

/// A range of a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// The path as the user or the `#include` gave it.
    pub file: String,
    /// The first character.
    pub start: Point,
    /// The character after the last.
    pub end: Point,
}

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    /// The bytes before it in the file.
    pub offset: usize,
    /// Its line, from one.
    pub line: usize,
    /// Its column in bytes, from one.
    pub column: usize,
    /// Its column in characters, from one.
    pub character: usize,
}

/// A replacement of text in a file.
#[derive(Clone, Debug)]
pub struct Edit {
    /// The edit in words.
    pub description: String,
    /// The text to replace.
    pub location: Location,
    /// What to put there.
    pub replacement: String,
}

impl Message {
    /// Looks up the places of `diagnostic`.
    pub fn new(sources: &SourceMap, diagnostic: &Diagnostic) -> Message {
        let locate = |span| Location::new(sources, span);
        let is_written = |span: Span| {
            [span, span.after()].iter().all(|&end| sources.origins(end).next().is_none())
        };
        let edit = diagnostic.fix.as_ref().filter(|fix| is_written(fix.span)).and_then(|fix| {
            Some(Edit {
                description: fix.message.clone(),
                location: locate(fix.span)?,
                replacement: fix.replacement.clone(),
            })
        });
        let advice = diagnostic.fix.iter().filter(|_| edit.is_none()).map(|fix| &fix.message);
        Message {
            code: diagnostic.code,
            severity: diagnostic.severity,
            text: diagnostic.message.clone(),
            location: locate(diagnostic.span),
            label: diagnostic.label.clone(),
            related: diagnostic
                .related
                .iter()
                .filter_map(|label| Some((locate(label.span)?, label.message.clone())))
                .collect(),
            notes: diagnostic.notes.iter().chain(advice).cloned().collect(),
            fix: edit,
        }
    }

    /// The message as a JSON object.
    pub fn to_json(&self) -> Value {
        let related = |(location, text): &(Location, String)| json!({"message": text, "location": location.to_json()});
        let fix = |edit: &Edit| json!({"message": edit.description, "location": edit.location.to_json(), "replacement": edit.replacement});
        json!({
            "code": self.code.id,
            "name": self.code.name,
            "severity": self.severity.spelling(),
            "message": self.text,
            "location": self.location.as_ref().map(Location::to_json),
            "label": self.label,
            "related": Value::from_iter(self.related.iter().map(related)),
            "notes": self.notes,
            "fix": self.fix.as_ref().map(fix),
        })
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        write!(
            f,
            "{}[{}]: {}",
            self.severity.spelling(),
            self.code.id,
            self.text.replace(char::is_control, "?")
        )
    }
}

impl Location {
    /// The text that the user wrote for `span`.
    pub fn new(sources: &SourceMap, span: Span) -> Option<Location> {
        let FileRange { file, range } = sources.locate(span)?;
        let file = sources.file(file);
        Some(Location {
            file: file.name.clone(),
            start: Point::new(file, range.start),
            end: Point::new(file, range.end),
        })
    }

    /// The location as a JSON object.
    pub fn to_json(&self) -> Value {
        let point = |point: Point| json!({"line": point.line, "column": point.column, "offset": point.offset});
        json!({"file": self.file, "start": point(self.start), "end": point(self.end)})
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}:{}",
            self.file.replace(char::is_control, "?"),
            self.start.line,
            self.start.column
        )
    }
}

impl Point {
    fn new(file: &SourceFile, offset: usize) -> Point {
        let line = file.line_index(offset);
        let before = file.line_starts()[line] as usize..offset;
        Point {
            offset,
            line: line + 1,
            column: before.len() + 1,
            character: file.characters(before) + 1,
        }
    }
}
