//! Reading source text, but never more than a translation unit may hold.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

/// How many bytes the files of one translation unit may hold in all.
pub const MOST_BYTES: u64 = 512 << 20;

/// The contents of the file, the pipe or the device at `path`.
pub fn read(path: &Path) -> io::Result<Arc<[u8]>> {
    let file = File::open(path)?;
    let length = within_limit(file.metadata()?.len())?;
    read_from(file, length)
}

/// All that `reader` gives, which is thought to be `length` bytes.
pub fn read_from(reader: impl Read, length: usize) -> io::Result<Arc<[u8]>> {
    let mut text = Vec::with_capacity(length);
    within_limit(reader.take(MOST_BYTES + 1).read_to_end(&mut text)? as u64)?;
    Ok(text.into())
}

fn within_limit(length: u64) -> io::Result<usize> {
    if length > MOST_BYTES {
        let message = format!("it is over the limit of {MOST_BYTES} bytes");
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    Ok(length as usize)
}
