//! `-MD`: the files that an output depends on, as a rule for make or ninja.

use std::ffi::{OsStr, OsString};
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
    rule_targets: Vec<OsString>,
    /// Add an empty rule for each header, so that make copes when one is deleted
    #[arg(long = "MP")]
    phony: bool,
}

/// The files read so far, if a rule is wanted.
pub struct Dependencies<'a> {
    flags: &'a DependencyFlags,
    files: IndexSet<PathBuf>,
}

impl<'a> Dependencies<'a> {
    pub fn new(flags: &'a DependencyFlags) -> Option<Self> {
        (flags.all || flags.own || flags.file.is_some())
            .then(|| Dependencies { flags, files: IndexSet::new() })
    }

    pub fn add(&mut self, unit: &Unit) {
        let files = unit.sources.files().map(|(_, file)| file);
        let wanted =
            files.filter(|file| !(self.flags.own && file.is_system) && file.path.is_file());
        self.files.extend(wanted.map(|file| file.path.clone()));
    }

    pub fn write(&self, output: Option<&Path>, inputs: &[PathBuf]) -> Result<(), Failure> {
        let implied =
            || Path::new(inputs[0].file_name().unwrap_or_default()).with_extension("mlir");
        let output =
            output.filter(|&path| path != Path::new("-")).map_or_else(implied, Path::to_owned);
        let path = self.flags.file.clone().unwrap_or_else(|| output.with_extension("d"));
        let mut file = Output::new(Some(&path));
        let read = inputs.iter().chain(&self.files).map(PathBuf::as_path);
        file.spare(read.chain([output.as_path()]))?;
        file.write(self.rules(&output, inputs));
        file.finish()
    }

    fn rules(&self, output: &Path, inputs: &[PathBuf]) -> Vec<u8> {
        let mut text = match self.flags.rule_targets.as_slice() {
            [] => escaped(output),
            targets => targets.join(OsStr::new(" ")).into_encoded_bytes(),
        };
        text.push(b':');
        for file in &self.files {
            text.extend(b" \\\n  ");
            text.extend(escaped(file));
        }
        text.push(b'\n');
        for header in self.files.iter().filter(|file| self.flags.phony && !inputs.contains(file)) {
            text.extend(escaped(header));
            text.extend(b":\n");
        }
        text
    }
}

/// A path as one word of a rule. make cannot spell a line end, so that must not start a line.
fn escaped(path: &Path) -> Vec<u8> {
    let mut word = Vec::new();
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b' ' | b'\t' | b'#' | b':' => {
                // Only here does make take a backslash as an escape, so those before need one too.
                let backslashes = word.iter().rev().take_while(|&&last| last == b'\\').count();
                word.extend(std::iter::repeat_n(b'\\', backslashes + 1).chain([byte]));
            }
            b'$' => word.extend(b"$$"),
            b'\n' | b'\r' => word.push(b'?'),
            _ => word.push(byte),
        }
    }
    word
}
