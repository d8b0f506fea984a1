//! `-MD`: the files that an output depends on, as a rule for make or ninja.

use std::path::{Path, PathBuf};

use accir::source::Unit;
use indexmap::IndexSet;

use crate::Failure;
use crate::output::Output;

#[derive(clap::Args)]
#[command(next_help_heading = "Dependencies (as in cc; one dash is enough)")]
pub struct DependencyFlags {
    /// Also write a make rule that lists each file read, to the output's name with `.d`
    #[arg(long = "MD", overrides_with_all = ["all", "own"], conflicts_with = "directive")]
    all: bool,
    /// The same, without system headers
    #[arg(long = "MMD", overrides_with_all = ["all", "own"], conflicts_with = "directive")]
    own: bool,
    /// Write that rule to FILE
    #[arg(long = "MF", value_name = "FILE", conflicts_with = "directive")]
    file: Option<PathBuf>,
    /// A target of the rule, as make is to read it [default: the output]
    #[arg(long = "MT", value_name = "TARGET")]
    rule_targets: Vec<String>,
    /// Add an empty rule for each header, so that make copes when one is deleted
    #[arg(long = "MP")]
    phony: bool,
}

/// The files read so far, if a rule is wanted.
pub struct Dependencies<'a> {
    flags: &'a DependencyFlags,
    files: IndexSet<String>,
}

impl<'a> Dependencies<'a> {
    pub fn new(flags: &'a DependencyFlags) -> Option<Self> {
        (flags.all || flags.own || flags.file.is_some())
            .then(|| Dependencies { flags, files: IndexSet::new() })
    }

    pub fn add(&mut self, unit: &Unit) {
        let files = unit.sources.files().map(|(_, file)| file);
        let wanted = files
            .filter(|file| !(self.flags.own && file.is_system) && Path::new(&file.name).is_file());
        self.files.extend(wanted.map(|file| file.name.clone()));
    }

    pub fn write(&self, output: Option<&Path>, inputs: &[PathBuf]) -> Result<(), Failure> {
        let implied =
            || Path::new(inputs[0].file_name().unwrap_or_default()).with_extension("mlir");
        let output =
            output.filter(|&path| path != Path::new("-")).map_or_else(implied, Path::to_owned);
        let path = self.flags.file.clone().unwrap_or_else(|| output.with_extension("d"));
        let mut file = Output::new(Some(&path));
        let read = inputs.iter().map(PathBuf::as_path).chain(self.files.iter().map(Path::new));
        file.spare(read.chain([output.as_path()]))?;
        file.write(self.rules(&output, inputs));
        file.finish()
    }

    fn rules(&self, output: &Path, inputs: &[PathBuf]) -> String {
        let mut text = match self.flags.rule_targets.as_slice() {
            [] => escaped(&output.to_string_lossy()),
            targets => targets.join(" "),
        };
        text.push(':');
        text.extend(self.files.iter().map(|file| format!(" \\\n  {}", escaped(file))));
        text.push('\n');
        if self.flags.phony {
            let is_header = |file: &&String| !inputs.iter().any(|input| input == Path::new(file));
            let headers = self.files.iter().filter(is_header);
            text.extend(headers.map(|file| format!("{}:\n", escaped(file))));
        }
        text
    }
}

/// A name as one word of a rule. make cannot spell a line end, so that must not start a line.
fn escaped(name: &str) -> String {
    let mut word = String::new();
    for character in name.chars() {
        match character {
            ' ' | '\t' | '#' | ':' => {
                // Only here does make take a backslash as an escape, so those before need one too.
                let backslashes = word.len() - word.trim_end_matches('\\').len();
                word.extend(std::iter::repeat_n('\\', backslashes + 1).chain([character]));
            }
            '$' => word.push_str("$$"),
            '\n' | '\r' => word.push('?'),
            _ => word.push(character),
        }
    }
    word
}
