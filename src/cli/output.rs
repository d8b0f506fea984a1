//! Where a command's result goes.

use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::Failure;

/// Standard output, or a file, which is not opened until all has gone well.
pub struct Output {
    path: Option<PathBuf>,
    text: Vec<u8>,
    error: Option<io::Error>,
}

impl Output {
    pub fn new(path: Option<&Path>) -> Output {
        let path = path.filter(|&path| path != Path::new("-"));
        Output { path: path.map(Path::to_owned), text: Vec::new(), error: None }
    }

    /// Fails if the output is one of `files`, under any name.
    pub fn spare<'f>(&self, files: impl IntoIterator<Item = &'f Path>) -> Result<(), Failure> {
        let identity = |path: &Path| {
            let path = if path == Path::new("-") { Path::new("/dev/stdin") } else { path };
            let file = path.metadata().ok().filter(|file| file.is_file())?;
            Some((file.dev(), file.ino()))
        };
        let Some(own) = self.path.as_deref().and_then(identity) else { return Ok(()) };
        match files.into_iter().find(|file| identity(file) == Some(own)) {
            Some(file) => {
                Err(Failure::Usage(format!("the output would overwrite `{}`", file.display())))
            }
            None => Ok(()),
        }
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
    let mut output = Output::new(None);
    output.write(text.as_bytes());
    output.finish()
}
