//! What the user can tell the preprocessor.

use std::path::PathBuf;
use std::str::FromStr;

use super::scan::Dialect;
use crate::target::Target;

/// The settings of a [`Preprocessor`](super::Preprocessor).
#[derive(Clone, Debug)]
pub struct Options {
    /// The machine whose macros are predefined and whose headers are read.
    pub target: &'static Target,
    /// The edition of C or C++.
    pub standard: Standard,
    /// Whether `_OPENACC` is defined.
    pub openacc: bool,
    /// The folders of `-I`.
    pub include_dirs: Vec<PathBuf>,
    /// The folders of `-isystem`.
    pub system_dirs: Vec<PathBuf>,
    /// Each `-D` and `-U`, in order.
    pub macros: Vec<MacroOption>,
    /// The files of `-include`.
    pub forced_includes: Vec<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            target: Target::native(),
            standard: Standard::default(),
            openacc: true,
            include_dirs: Vec::new(),
            system_dirs: Vec::new(),
            macros: Vec::new(),
            forced_includes: Vec::new(),
        }
    }
}

/// A change to the macros that the input starts with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MacroOption {
    /// `-D`, with `NAME`, `NAME=BODY` or `NAME(PARAMETERS)=BODY`.
    Define(String),
    /// `-U`, with a name.
    Undefine(String),
}

impl MacroOption {
    /// The directive that has the same effect.
    pub(super) fn directive(&self) -> String {
        let directive = match self {
            MacroOption::Define(text) => {
                let (name, body) = text.split_once('=').unwrap_or((text, "1"));
                format!("#define {name} {body}")
            }
            MacroOption::Undefine(name) => format!("#undef {name}"),
        };
        directive.replace(['\n', '\r'], " ")
    }
}

/// An edition of C or C++, parsed from what follows `-std=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standard {
    /// The year of its name.
    pub year: u16,
    /// Whether the GNU extensions that conflict with the standard are on.
    pub gnu: bool,
    /// Whether it is one of C++, for which the system's headers are not read.
    pub is_cxx: bool,
}

impl Standard {
    /// This edition if it is of the language wanted, and otherwise that language's default.
    pub fn of_language(self, is_cxx: bool) -> Standard {
        if self.is_cxx == is_cxx { self } else { Standard { is_cxx, ..Standard::default() } }
    }

    pub(super) fn dialect(self) -> Dialect {
        match self.year {
            _ if self.is_cxx => Dialect::Cxx,
            2023.. => Dialect::C23,
            _ => Dialect::C17,
        }
    }
}

impl Default for Standard {
    fn default() -> Self {
        Standard { year: 2017, gnu: true, is_cxx: false }
    }
}

impl FromStr for Standard {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let cxx_edition = name.strip_prefix("c++").or(name.strip_prefix("gnu++"));
        let year = match name {
            "c89" | "c90" | "gnu89" | "gnu90" | "iso9899:1990" | "iso9899:199409" => 1989,
            "c99" | "c9x" | "gnu99" | "gnu9x" | "iso9899:1999" | "iso9899:199x" => 1999,
            "c11" | "c1x" | "gnu11" | "gnu1x" | "iso9899:2011" => 2011,
            "c17" | "c18" | "gnu17" | "gnu18" | "iso9899:2017" | "iso9899:2018" => 2017,
            "c23" | "c2x" | "gnu23" | "gnu2x" | "iso9899:2024" => 2023,
            // Makefiles pass these, but all editions of Fortran are read alike.
            "f95" | "f2003" | "f2008" | "f2008ts" | "f2018" | "f2023" | "gnu" | "legacy" => {
                return Ok(Standard::default());
            }
            _ => cxx_edition.and_then(cxx_year).ok_or_else(|| {
                format!("`{name}` is not a standard, such as `c99`, `gnu17` or `c++20`")
            })?,
        };
        Ok(Standard { year, gnu: name.starts_with("gnu"), is_cxx: cxx_edition.is_some() })
    }
}

fn cxx_year(edition: &str) -> Option<u16> {
    Some(match edition {
        "98" | "03" => 1998,
        "11" | "0x" => 2011,
        "14" | "1y" => 2014,
        "17" | "1z" => 2017,
        "20" | "2a" => 2020,
        "23" | "2b" => 2023,
        "26" | "2c" => 2026,
        _ => return None,
    })
}
