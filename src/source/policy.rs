//! What becomes of warnings.

use super::{Class, Code, Severity};

/// How the user wants warnings treated.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// Make errors of the warnings for a broken rule.
    pub strict: bool,
    /// Drop all warnings.
    pub quiet: bool,
    /// Make errors of all warnings.
    pub warnings_are_errors: bool,
    /// What is asked for single warnings, in order. These go before the settings above.
    pub requests: Vec<(&'static Code, Request)>,
}

/// What can be asked for one kind of warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Drop it.
    Hide,
    /// Undo an earlier `Hide`.
    Show,
    /// Never make an error of it.
    Warning,
    /// Show it, as an error.
    Error,
}

impl Policy {
    /// The severity of a fault of this kind, or `None` if it is not to be shown.
    pub fn severity(&self, code: &Code) -> Option<Severity> {
        let is_strict = self.strict && code.class == Class::Tolerated;
        let mut is_hidden = false;
        let mut is_error = is_strict || self.warnings_are_errors && !self.quiet;
        for (_, request) in self.requests.iter().filter(|(named, _)| named.id == code.id) {
            match request {
                Request::Hide => is_hidden = true,
                Request::Show => is_hidden = false,
                Request::Warning => is_error = false,
                Request::Error => (is_hidden, is_error) = (false, true),
            }
        }
        if code.class == Class::Error || is_error && !is_hidden {
            Some(Severity::Error)
        } else {
            (!is_hidden && !self.quiet).then_some(Severity::Warning)
        }
    }
}
