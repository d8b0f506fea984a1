//! The one table of diagnostic codes, a file for each stage that reports them.
//!
//! A code's identifier never changes its meaning, and is never used again once it is retired.

/// Declares codes as `ID CONSTANT "name" Class;`, each under a one-line statement of its rule.
macro_rules! codes {
    ($($(#[doc = $rule:literal])+ $id:ident $constant:ident $name:literal $class:ident;)*) => {
        $(
            $(#[doc = $rule])+
            pub static $constant: $crate::source::Code = $crate::source::Code {
                id: stringify!($id),
                name: $name,
                class: $crate::source::Class::$class,
                rule: concat!($($rule),+).trim_ascii(),
            };
        )*

        /// Every code of this stage.
        pub static ALL: &[&$crate::source::Code] = &[$(&$constant),*];
    };
}

pub mod c;
pub mod cxx;
pub mod fortran;
pub mod lower;
mod manual;
pub mod preprocess;
pub mod rules;
pub mod syntax;

pub use manual::{Examples, Explanation, manual};

use crate::source::Code;

/// The codes of one stage, and the Markdown that explains them.
struct Stage {
    title: &'static str,
    codes: &'static [&'static Code],
    explanations: &'static str,
}

static STAGES: &[Stage] = &[
    Stage {
        title: "How directives are written",
        codes: syntax::ALL,
        explanations: include_str!("syntax.md"),
    },
    Stage {
        title: "The rules of OpenACC",
        codes: rules::ALL,
        explanations: include_str!("rules.md"),
    },
    Stage {
        title: "The preprocessor",
        codes: preprocess::ALL,
        explanations: include_str!("preprocess.md"),
    },
    Stage { title: "C", codes: c::ALL, explanations: include_str!("c.md") },
    Stage { title: "C++", codes: cxx::ALL, explanations: include_str!("cxx.md") },
    Stage { title: "Fortran", codes: fortran::ALL, explanations: include_str!("fortran.md") },
    Stage { title: "Lowering", codes: lower::ALL, explanations: include_str!("lower.md") },
];

/// Every code of every stage.
pub fn all() -> impl Iterator<Item = &'static Code> {
    STAGES.iter().flat_map(|stage| stage.codes).copied()
}

/// The code with this identifier or name, in any letter case.
pub fn find(key: &str) -> Option<&'static Code> {
    all().find(|code| code.id.eq_ignore_ascii_case(key) || code.name.eq_ignore_ascii_case(key))
}

/// The name that `key` is a slip for.
pub fn nearest(key: &str) -> Option<&'static str> {
    let is_close = |name: &&str| strsim::osa_distance(key, name) <= 2;
    crate::source::nearest(key, all().map(|code| code.name).filter(is_close))
}
