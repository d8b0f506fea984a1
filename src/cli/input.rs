//! Reading a source file.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use accir::host::Language;

use crate::Failure;

/// The extensions of the languages that OpenACC is also written in.
const OTHER_LANGUAGES: [&str; 6] = ["cc", "cpp", "cxx", "c++", "hpp", "cu"];

/// Whether a file that is found, rather than named, is a translation unit that accir can read.
pub fn is_source(path: &Path) -> bool {
    Language::of(path).is_some()
}

/// Whether a file is in a language that has OpenACC, but that accir cannot read.
pub fn is_in_other_language(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    OTHER_LANGUAGES.iter().any(|other| extension == *other)
}

/// A source file, or standard input.
pub struct Input {
    pub name: String,
    pub text: Arc<[u8]>,
}

impl Input {
    pub fn read(path: &Path, language: Option<Language>) -> Result<Input, Failure> {
        if language.is_none() && is_in_other_language(path) {
            return Err(Failure::Usage(format!(
                "`{}` is not C; to read it as C, pass `-x c`",
                path.display()
            )));
        }
        let (name, text) = match path.to_str() {
            Some("-") => {
                let mut text = Vec::new();
                ("<stdin>".into(), std::io::stdin().read_to_end(&mut text).map(|_| text))
            }
            _ => (path.to_string_lossy().into_owned(), std::fs::read(path)),
        };
        let text = text.map_err(|error| Failure::File(format!("cannot read `{name}`: {error}")))?;
        Ok(Input { name, text: text.into() })
    }
}
