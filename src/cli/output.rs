//! Where a command's result goes.

use std::io::{self, BufWriter, Stdout, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::Failure;

/// Standard output, or a file, which is not opened until all has gone well.
pub struct Output {
    sink: Sink,
    error: Option<io::Error>,
}

enum Sink {
    Stdout(BufWriter<Stdout>),
    File { path: PathBuf, text: Vec<u8> },
}

impl Output {
    pub fn new(path: Option<&Path>) -> Output {
        let sink = match path.filter(|&path| path != Path::new("-")) {
            Some(path) => Sink::File { path: path.to_owned(), text: Vec::new() },
            None => Sink::Stdout(BufWriter::new(io::stdout())),
        };
        Output { sink, error: None }
    }

    /// Fails if the output is one of `files`, under any name.
    pub fn spare<'f>(&self, files: impl IntoIterator<Item = &'f Path>) -> Result<(), Failure> {
        let identity = |path: &Path| {
            let path = if path == Path::new("-") { Path::new("/dev/stdin") } else { path };
            let file = path.metadata().ok().filter(|file| file.is_file())?;
            Some((file.dev(), file.ino()))
        };
        let Sink::File { path, .. } = &self.sink else { return Ok(()) };
        let Some(own) = identity(path) else { return Ok(()) };
        match files.into_iter().find(|file| identity(file) == Some(own)) {
            Some(file) => {
                Err(Failure::Usage(format!("the output would overwrite `{}`", file.display())))
            }
            None => Ok(()),
        }
    }

    pub fn write(&mut self, piece: impl AsRef<[u8]>) {
        match &mut self.sink {
            Sink::File { text, .. } => text.extend_from_slice(piece.as_ref()),
            Sink::Stdout(_) if self.error.is_some() => {}
            Sink::Stdout(stdout) => self.error = stdout.write_all(piece.as_ref()).err(),
        }
    }

    /// Sends on what is meant for standard output, and fails if any of that has been lost.
    pub fn flush(&mut self) -> Result<(), Failure> {
        let Sink::Stdout(stdout) = &mut self.sink else { return Ok(()) };
        let flushed = self.error.take().map_or_else(|| stdout.flush(), Err);
        flushed.map_err(|error| failure(error, "to standard output"))
    }

    /// Writes the file, in place: it may be a device, a pipe or a link.
    pub fn finish(mut self) -> Result<(), Failure> {
        let Sink::File { path, text } = &self.sink else { return self.flush() };
        std::fs::write(path, text).map_err(|error| failure(error, &format!("`{}`", path.display())))
    }
}

fn failure(error: io::Error, what: &str) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::File(format!("cannot write {what}: {error}")),
    }
}

/// Writes a command's whole result to standard output.
pub fn print(text: String) -> Result<(), Failure> {
    let mut output = Output::new(None);
    output.write(text);
    output.finish()
}
