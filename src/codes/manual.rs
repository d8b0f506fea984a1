//! The explanations of the codes, which are kept as Markdown beside each stage's table.
//!
//! An entry is a heading `## ID`, perhaps with `(SECTION)` of the OpenACC specification after it,
//! then any prose, then a wrong and a right example in fences.

use std::fmt;

use super::STAGES;
use crate::source::{Class, Code};

/// What `accir explain` says of a code. It displays as text for a terminal.
#[derive(Clone, Copy, Debug)]
pub struct Explanation {
    /// The code, with its rule.
    pub code: &'static Code,
    /// The section of OpenACC 3.4 that has the rule.
    pub section: Option<&'static str>,
    /// What there is to say beyond the rule; may be empty.
    pub prose: &'static str,
    /// Every code has these, unless no input should ever cause it.
    pub examples: Option<Examples>,
}

/// A file that has a fault, and the same file mended.
#[derive(Clone, Copy, Debug)]
pub struct Examples {
    /// Their language, as Markdown names it.
    pub language: &'static str,
    /// The file with the fault.
    pub wrong: &'static str,
    /// The file without it.
    pub right: &'static str,
}

impl Explanation {
    /// The explanation of `code`. A test sees to it that each has one.
    pub fn of(code: &'static Code) -> Option<Explanation> {
        let mut entries = STAGES.iter().flat_map(|stage| stage.explanations.split("\n## "));
        let (heading, entry) = entries
            .find_map(|entry| entry.trim_start_matches("## ").strip_prefix(code.id))?
            .split_once('\n')?;
        let section = heading.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let mut parts = entry.split("```");
        let prose = parts.next()?.trim();
        let mut fenced = parts.step_by(2).filter_map(|block| block.split_once('\n'));
        let examples = fenced
            .next()
            .zip(fenced.next())
            .map(|((language, wrong), (_, right))| Examples { language, wrong, right });
        Some(Explanation { code, section, prose, examples })
    }

    /// The rule, the prose, and what becomes of the fault.
    fn paragraphs(&self) -> String {
        let source = self.section.map(|section| format!(" (OpenACC 3.4, {section})"));
        let name = self.code.name;
        let treatment = match self.code.class {
            Class::Error => "This is an error.".to_owned(),
            Class::Tolerated => format!(
                "This is a warning, and an error under `--strict`. `-Wno-{name}` turns it off."
            ),
            Class::Suspect => {
                format!("This is a warning, even under `--strict`. `-Wno-{name}` turns it off.")
            }
        };
        let rule =
            format!("{}{}.", self.code.rule.trim_end_matches('.'), source.unwrap_or_default());
        let paragraphs =
            [&rule, self.prose, &treatment].into_iter().filter(|text| !text.is_empty());
        paragraphs.collect::<Vec<_>>().join("\n\n") + "\n"
    }

    /// The text below the heading, with each example as `quote` sets it off.
    fn body(&self, quote: fn(&str, &str) -> String) -> String {
        let examples = self.examples.map(|Examples { language, wrong, right }| {
            format!("\nWrong:\n\n{}\nRight:\n\n{}", quote(language, wrong), quote(language, right))
        });
        self.paragraphs() + &examples.unwrap_or_default()
    }

    fn markdown(&self) -> String {
        let body = self.body(|language, example| format!("```{language}\n{example}```\n"));
        format!("\n### {} {}\n\n{body}", self.code.id, self.code.name)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body =
            self.body(|_, example| example.lines().flat_map(|line| ["    ", line, "\n"]).collect());
        write!(f, "{} {}\n\n{body}", self.code.id, self.code.name)
    }
}

/// The text of `docs/diagnostics.md`.
pub fn manual() -> String {
    let mut text = String::from(
        "# Diagnostics\n\n\
         Each message has a code and a name, and `accir explain` takes either. [check.md](check.md) says how to\n\
         turn a warning off or into an error. This page is generated from `src/codes/`; to bring it up to date,\n\
         run `accir explain --markdown > docs/diagnostics.md`.\n",
    );
    for stage in STAGES {
        text += &format!("\n## {}\n\n| Code | Name | Kind |\n| --- | --- | --- |\n", stage.title);
        for Code { id, name, class, .. } in stage.codes {
            text +=
                &format!("| [{id}](#{}-{name}) | `{name}` | {class} |\n", id.to_ascii_lowercase());
        }
        text.extend(
            stage
                .codes
                .iter()
                .filter_map(|code| Explanation::of(code))
                .map(|entry| entry.markdown()),
        );
    }
    text
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Class::Error => "error",
            Class::Tolerated => "tolerated",
            Class::Suspect => "suspect",
        })
    }
}
