//! Where a command's result goes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Failure;

/// Standard output gets its text in pieces of about this size, so that memory stays small.
const PIECE: usize = 256 << 10;

/// Collects text for standard output or for a file. A file is not opened until all is well.
pub struct Output {
    path: Option<PathBuf>,
    pub text: Vec<u8>,
}

impl Output {
    pub fn new(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Output, Failure> {
        let path = path.filter(|&path| path != Path::new("-"));
        let existing = path.filter(|path| path.is_file()).and_then(|path| path.canonicalize().ok());
        if let Some(input) = existing.and_then(|file| {
            inputs.iter().find(|input| input.canonicalize().is_ok_and(|input| input == file))
        }) {
            return Err(Failure::Usage(format!(
                "the output would overwrite the input `{}`",
                input.display()
            )));
        }
        Ok(Output { path: path.map(Path::to_owned), text: Vec::new() })
    }

    /// Passes on the text so far, if there is much of it and it is for standard output.
    pub fn relieve(&mut self) -> Result<(), Failure> {
        if self.path.is_none() && self.text.len() >= PIECE { self.write() } else { Ok(()) }
    }

    /// Writes all that is left.
    pub fn finish(mut self) -> Result<(), Failure> {
        self.write()
    }

    fn write(&mut self) -> Result<(), Failure> {
        let outcome = match &self.path {
            Some(path) => std::fs::write(path, &self.text),
            None => io::stdout().write_all(&self.text).and_then(|()| io::stdout().flush()),
        };
        self.text.clear();
        outcome.map_err(|error| match (error.kind(), &self.path) {
            (io::ErrorKind::BrokenPipe, _) => Failure::ClosedPipe,
            (_, Some(path)) => Failure::File(format!("cannot write `{}`: {error}", path.display())),
            (_, None) => Failure::File(format!("cannot write to standard output: {error}")),
        })
    }
}
