//! Finding the file that holds a module.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Form, cursor};
use crate::source;

/// Source files in which modules can be found. They are searched once, when a module is first missed.
#[derive(Debug, Default)]
pub struct Modules {
    files: Vec<PathBuf>,
    homes: OnceLock<FxHashMap<Vec<u8>, usize>>,
}

impl Modules {
    /// The modules of those of `files` that are Fortran.
    pub fn new(files: impl IntoIterator<Item = PathBuf>) -> Modules {
        Modules {
            files: files.into_iter().filter(|file| Form::of(file).is_some()).collect(),
            homes: OnceLock::new(),
        }
    }

    pub(super) fn in_folders(folders: &[PathBuf]) -> Modules {
        Modules::new(folders.iter().flat_map(|folder| {
            let mut files: Vec<_> = folder
                .read_dir()
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path())
                .collect();
            files.sort();
            files
        }))
    }

    pub(super) fn file_of(&self, module: &[u8]) -> Option<&Path> {
        let homes = self.homes.get_or_init(|| {
            let texts = self
                .files
                .iter()
                .enumerate()
                .rev()
                .filter_map(|(index, file)| Some((index, source::read(file).ok()?)));
            texts
                .flat_map(|(index, text)| {
                    module_names(&text).into_iter().map(move |name| (name, index))
                })
                .collect()
        });
        homes.get(module).map(|&index| self.files[index].as_path())
    }
}

/// The name in each line that starts a module or a submodule.
fn module_names(text: &[u8]) -> Vec<Vec<u8>> {
    let name = |line: &[u8]| {
        let code = line.split(|&byte| byte == b'!').next()?;
        let mut words =
            code.split(|&byte| !cursor::is_name_byte(byte)).filter(|word| !word.is_empty());
        let first = words.next()?;
        let name = if first.eq_ignore_ascii_case(b"module") {
            words.next()
        } else if first.eq_ignore_ascii_case(b"submodule") {
            words.next_back()
        } else {
            None
        };
        name.map(<[u8]>::to_ascii_lowercase)
    };
    // A module in UTF-16 has to be found too, or it would count as missing and not be refused.
    let text: Vec<u8> = text.iter().copied().filter(|&byte| byte != 0).collect();
    text.split(|&byte| byte == b'\n').filter_map(name).collect()
}
