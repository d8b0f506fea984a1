//! Faults in the input, as values.

use super::{Policy, SourceMap, Span};

/// What kind of fault a [`Code`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// The meaning is not clear, so nothing can be lowered.
    Error,
    /// A rule of OpenACC or of the base language is broken, but the meaning is clear.
    Tolerated,
    /// The code is legal, but probably not what was meant.
    Suspect,
}

/// A kind of fault. [`crate::codes`] lists them all.
#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    /// The stable identifier, such as `A0101`.
    pub id: &'static str,
    /// The name, such as `unknown-directive`.
    pub name: &'static str,
    /// How grave it is.
    pub class: Class,
    /// The rule that is broken, in a sentence.
    pub rule: &'static str,
}

impl Code {
    /// A diagnostic of this kind.
    pub fn at(&'static self, span: Span, message: impl Into<String>) -> Diagnostic {
        let severity = if self.class == Class::Error { Severity::Error } else { Severity::Warning };

        Diagnostic {
            code: self,
            severity,
            message: message.into(),
            span,
            label: String::new(),
            related: Vec::new(),
            notes: Vec::new(),
            fix: None,
        }
    }
}

/// Whether a diagnostic stops the lowering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It does not.
    Warning,
    /// It does.
    Error,
}

/// A remark on a second place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The place.
    pub span: Span,
    /// What it has to do with the fault.
    pub message: String,
}

/// An edit that mends a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// The edit in words.
    pub message: String,
    /// The text to replace.
    pub span: Span,
    /// What to put there.
    pub replacement: String,
}

/// One fault in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The kind of fault.
    pub code: &'static Code,
    /// Whether it stops the lowering.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where.
    pub span: Span,
    /// The words under `span`; may be empty.
    pub label: String,
    /// Other places that bear on it.
    pub related: Vec<Label>,
    /// Further explanation.
    pub notes: Vec<String>,
    /// The edit that mends it, where one is clear.
    pub fix: Option<Fix>,
}

impl Diagnostic {
    /// Sets the words under the primary span.
    pub fn label(mut self, message: impl Into<String>) -> Self {
        self.label = message.into();
        self
    }

    /// Points at a second place.
    pub fn related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Label { span, message: message.into() });
        self
    }

    /// Adds an explanation.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Suggests an edit.
    pub fn fix(mut self, message: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        self.fix = Some(Fix { message: message.into(), span, replacement: text.into() });
        self
    }
}

/// The faults found in a translation unit.
#[derive(Debug, Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    errors: usize,
}

impl Diagnostics {
    /// Records a fault.
    #[cold]
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.severity == Severity::Error);
        self.list.push(diagnostic);
    }

    /// How many of the faults are errors.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// The faults.
    pub fn as_slice(&self) -> &[Diagnostic] {
        &self.list
    }

    /// Gives each warning the severity that `policy` asks for, and drops those in system headers.
    /// Of faults that say the same of the same place, only the first is kept.
    pub fn apply(&mut self, policy: &Policy, sources: &SourceMap) {
        let mut seen = rustc_hash::FxHashSet::default();
        self.list.retain_mut(|diagnostic| {
            let is_warning = diagnostic.code.class != Class::Error;
            if is_warning && sources.is_in_system_header(diagnostic.span)
                || !seen.insert((diagnostic.span, diagnostic.message.clone()))
            {
                return false;
            }
            policy
                .severity(diagnostic.code)
                .map(|severity| diagnostic.severity = severity)
                .is_some()
        });
        self.errors = self.list.iter().filter(|fault| fault.severity == Severity::Error).count();
    }
}

impl Severity {
    /// `warning` or `error`.
    pub fn spelling(self) -> &'static str {
        match self {
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}
