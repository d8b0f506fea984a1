//! Reading source text, but never more than a translation unit may hold.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;

/// How many bytes the files of one translation unit may hold in all.
pub const MOST_BYTES: usize = 512 << 20;

/// The path that source text names. It is those very bytes, whatever their encoding.
pub fn path_of(name: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(name))
}

/// The contents of the file, the pipe or the device at `path`.
pub fn read(path: &Path) -> io::Result<Arc<[u8]>> {
    let mut file = File::open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return read_from(file);
    }
    // Read where it will stay, the text of a large file is spared a copy.
    let mut text: Arc<[u8]> = std::iter::repeat_n(0, within_limit(metadata.len())?).collect();
    file.read_exact(Arc::make_mut(&mut text))?;
    Ok(text)
}

/// All that `reader` gives.
pub fn read_from(reader: impl Read) -> io::Result<Arc<[u8]>> {
    let mut text = Vec::new();
    within_limit(reader.take(MOST_BYTES as u64 + 1).read_to_end(&mut text)? as u64)?;
    Ok(text.into())
}

fn within_limit(length: u64) -> io::Result<usize> {
    if length > MOST_BYTES as u64 {
        let message = format!("it is over the limit of {MOST_BYTES} bytes");
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    Ok(length as usize)
}
