//! Where a command's result goes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Failure;

/// Standard output, or a file, which is not opened until all has gone well.
pub struct Output {
    path: Option<PathBuf>,
    text: Vec<u8>,
    error: Option<io::Error>,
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
        Ok(Output { path: path.map(Path::to_owned), text: Vec::new(), error: None })
    }

    pub fn write(&mut self, text: &[u8]) {
        match self.path {
            Some(_) => self.text.extend_from_slice(text),
            None if self.error.is_none() => self.error = io::stdout().write_all(text).err(),
            None => {}
        }
    }

    /// Fails if a write has failed.
    pub fn check(&mut self) -> Result<(), Failure> {
        let Some(error) = self.error.take() else { return Ok(()) };
        Err(match (error.kind(), &self.path) {
            (io::ErrorKind::BrokenPipe, _) => Failure::ClosedPipe,
            (_, Some(path)) => Failure::File(format!("cannot write `{}`: {error}", path.display())),
            (_, None) => Failure::File(format!("cannot write to standard output: {error}")),
        })
    }

    /// Writes the file, in place: it may be a device, a pipe or a link.
    pub fn finish(mut self) -> Result<(), Failure> {
        self.check()?;
        self.error = match &self.path {
            Some(path) => std::fs::write(path, &self.text).err(),
            None => io::stdout().flush().err(),
        };
        self.check()
    }
}

/// Writes a command's whole result to standard output.
pub fn print(text: String) -> Result<(), Failure> {
    let mut output = Output::new(None, &[])?;
    output.write(text.as_bytes());
    output.finish()
}
