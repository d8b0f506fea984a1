//! Which host reads a file.

use std::path::Path;
use std::str::FromStr;

use super::fortran::Form;

/// A base language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// C, which is lowered in full.
    #[default]
    C,
    /// C++, which is lowered at directive level.
    Cxx,
    /// Fortran, which is lowered at directive level.
    Fortran,
}

impl Language {
    /// The language whose translation units have the extension of `path`, if any has.
    pub fn of(path: &Path) -> Option<Language> {
        match path.extension()?.to_str()? {
            "c" => Some(Language::C),
            "cc" | "cp" | "cpp" | "cxx" | "c++" | "C" | "CPP" => Some(Language::Cxx),
            _ => Form::of(path).map(|_| Language::Fortran),
        }
    }

    /// The language of a file that the user names, which may be a header.
    pub fn of_named(path: &Path) -> Option<Language> {
        match path.extension()?.to_str()? {
            "hh" | "hpp" | "hxx" | "h++" | "H" | "tcc" | "cu" => Some(Language::Cxx),
            _ => Language::of(path),
        }
    }
}

impl FromStr for Language {
    type Err = &'static str;

    /// Takes the names that `cc -x` takes.
    fn from_str(name: &str) -> Result<Language, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "c" | "c-header" => Ok(Language::C),
            "c++" | "c++-header" => Ok(Language::Cxx),
            "fortran" | "f95" | "f95-cpp-input" => Ok(Language::Fortran),
            _ => Err("the languages are c, c++ and fortran"),
        }
    }
}
