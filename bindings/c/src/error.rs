//! Why a call was refused.

use std::fmt;

use accir::ir;

/// The outcome of a call.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused.
#[derive(Debug)]
pub enum Error {
    /// The IR refused it.
    Ir(ir::Error),
    /// The handle is null.
    Null,
    /// What the handle stood for, or its context, has been destroyed.
    Destroyed,
    /// Two handles belong to different contexts.
    Foreign,
    /// An argument makes no sense, for the reason given.
    Invalid(String),
    /// accir is at fault.
    Panic,
}

impl Error {
    /// An argument that makes no sense.
    pub fn invalid(why: impl ToString) -> Self {
        Self::Invalid(why.to_string())
    }
}

impl From<ir::Error> for Error {
    fn from(error: ir::Error) -> Self {
        Self::Ir(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Ir(error) => return error.fmt(formatter),
            Self::Null => "the handle is null",
            Self::Destroyed => "the handle or its context has been destroyed",
            Self::Foreign => "the handles belong to different contexts",
            Self::Invalid(why) => why,
            Self::Panic => "a fault in accir has made the context unusable",
        })
    }
}
