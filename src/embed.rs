//! The calls that most embedders need, which the crate's root offers.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use crate::directive::{self, Directive};
use crate::frontend::{Analysis, Options};
use crate::host::Language;
use crate::ir::{Context, Operation};
use crate::source::{self, Diagnostic, Message, Severity, Span, Unit, render_each};

/// The name that a directive on its own has in messages.
const DIRECTIVE: &str = "<directive>";

/// Many findings on one long line would otherwise take quadratic space.
const MOST_RENDERED: usize = 100;

/// The text of a translation unit.
#[derive(Clone, Debug)]
pub struct Source {
    /// The name in messages and locations. Its extension tells the language, unless the options do,
    /// and its folder is searched for `#include "..."`.
    pub name: PathBuf,
    /// The text, in any encoding that agrees with ASCII.
    pub text: Arc<[u8]>,
}

impl Source {
    /// Text from memory. No file called `name` need exist.
    pub fn new(name: impl Into<PathBuf>, text: impl AsRef<[u8]>) -> Self {
        Self { name: name.into(), text: text.as_ref().into() }
    }

    /// The text of a file.
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        Ok(Self { name: path.into(), text: source::read(path)? })
    }
}

/// The errors and warnings for some source text, in the order in which it is read.
///
/// It displays as its first error, on one line. Its `Debug` form shows all, with their source lines.
#[derive(Default)]
pub struct Findings(Option<Box<Unit>>);

impl Findings {
    /// The diagnostics of a unit that a host has read.
    pub fn new(unit: Unit) -> Self {
        Self((!unit.diagnostics.as_slice().is_empty()).then(|| unit.into()))
    }

    /// Whether there is nothing to say.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Each finding with its code, its place and its notes.
    pub fn messages(&self) -> impl Iterator<Item = Message> {
        self.0.iter().flat_map(|unit| {
            in_order(unit).into_iter().map(|found| Message::new(&unit.sources, found))
        })
    }

    /// Each finding as the command shows it, coloured with ANSI escapes if `color` is set. After
    /// the first hundred, each has one line.
    pub fn rendered(&self, color: bool) -> impl Iterator<Item = String> {
        let shown = self.0.iter().flat_map(move |unit| render_each(unit, in_order(unit), color));
        let rest = self.messages().skip(MOST_RENDERED).map(|message| format!("{message}\n"));
        shown.take(MOST_RENDERED).chain(rest)
    }

    fn verdict(unit: Unit) -> Result<Self, Self> {
        if unit.diagnostics.error_count() == 0 { Ok(Self::new(unit)) } else { Err(Self::new(unit)) }
    }
}

fn in_order(unit: &Unit) -> Vec<&Diagnostic> {
    let mut all = Vec::from_iter(unit.diagnostics.as_slice());
    all.sort_by_cached_key(|found| unit.sources.reading_order(found.span));
    all
}

impl fmt::Display for Findings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.messages().find(|message| message.severity == Severity::Error) {
            Some(error) => error.fmt(formatter),
            None => formatter.write_str("no errors"),
        }
    }
}

impl fmt::Debug for Findings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rendered(false).try_for_each(|text| formatter.write_str(&text))
    }
}

impl std::error::Error for Findings {}

/// What [`lower`] gives.
#[derive(Debug)]
pub struct Lowered {
    /// The `builtin.module`, verified.
    pub module: Operation,
    /// What is suspect in the source.
    pub warnings: Findings,
}

/// Checks a translation unit without building IR. Gives the warnings, or all findings if any is an
/// error.
///
/// ```
/// use accir::{Options, Source};
///
/// let source = Source::new("f.c", "void f(void) {\n#pragma acc update self(x)\n}");
/// let findings = accir::check(&source, &Options::default()).unwrap_err();
/// assert!(findings.to_string().starts_with("f.c:2:25: error"));
/// ```
pub fn check(source: &Source, options: &Options) -> Result<Findings, Findings> {
    Findings::verdict(Analysis::new(&source.name, source.text.clone(), options).unit)
}

/// Checks a translation unit, and lowers it to a new module in `context`.
pub fn lower(
    context: &mut Context,
    source: &Source,
    options: &Options,
) -> Result<Lowered, Findings> {
    let mut analysis = Analysis::new(&source.name, source.text.clone(), options);
    match (analysis.lower_in(context), Findings::new(analysis.unit)) {
        (Some(module), warnings) => Ok(Lowered { module, warnings }),
        (None, findings) => Err(findings),
    }
}

/// Parses a directive, with or without its sentinel, continuation lines and comments. Its spans are
/// offsets in its own text.
///
/// This checks only the syntax. [`check_directive`] gives the warnings, and checks the clauses.
///
/// ```
/// use accir::Language;
///
/// let directive = accir::parse_directive("!$ACC LOOP GANG(4)", Language::Fortran)?;
/// assert_eq!(directive.to_string(), "loop gang(num: 4)");
/// # Ok::<(), accir::Findings>(())
/// ```
pub fn parse_directive(text: &str, language: Language) -> Result<Directive, Findings> {
    let is_fortran = language == Language::Fortran;
    let spelling = if is_fortran { directive::Language::Fortran } else { directive::Language::C };
    let text = &*directive::bare(text, spelling);
    let mut has_error = false;
    let locate = |range: Range<usize>| Span::new(range.start as u32, range.end as u32);
    let parsed = directive::parse_in(text.into(), spelling, &locate, &mut |fault| {
        has_error |= fault.severity == Severity::Error
    });
    parsed.filter(|_| !has_error).ok_or_else(|| Findings::new(diagnose(text, spelling)))
}

/// Checks the rules that need no host code: which clauses may stand on a directive, and together.
pub fn check_directive(directive: &Directive) -> Result<Findings, Findings> {
    Findings::verdict(diagnose(&directive.text, directive.language))
}

/// Reads a directive anew as a file of its own, so that its faults can be shown.
#[cold]
fn diagnose(text: &str, language: directive::Language) -> Unit {
    let mut unit = Unit::default();
    let file = unit.sources.add_file(DIRECTIVE.into(), text.as_bytes().into(), None, false);
    let start = file.map_or(0, |file| unit.sources.file(file).start);
    let locate = |at: Range<usize>| Span::new(start + at.start as u32, start + at.end as u32);
    let report = &mut |fault: Diagnostic| unit.diagnostics.push(fault);
    if let Some(mut directive) = directive::parse_in(text.into(), language, &locate, report) {
        crate::check::clauses::check(&mut directive, &mut unit.diagnostics);
    }
    unit
}
