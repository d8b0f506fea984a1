//! What a command reads: a file, standard input, or a directive from the command line.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use accir::frontend::{Analysis, Lone, Options};
use accir::host::Language;
use accir::source;

use crate::Failure;

/// The flags that give a directive in place of files.
#[derive(Clone, clap::Args)]
pub struct LoneFlags {
    /// Read this one directive, and no file. Its sentinel is optional
    #[arg(short = 'e', value_name = "DIRECTIVE", conflicts_with = "paths")]
    directive: Option<OsString>,
    /// With -e, the types of names, as in 'float *a; int n'
    #[arg(
        long = "declare",
        value_name = "DECLARATIONS",
        requires = "directive",
        conflicts_with = "paths"
    )]
    declarations: Vec<OsString>,
}

impl LoneFlags {
    pub fn source(&self) -> Option<Source> {
        Some(Source::Lone {
            directive: self.directive.as_ref()?.to_string_lossy().into(),
            // Each may end in a comment.
            declarations: self.declarations.join(OsStr::new("\n;\n")).to_string_lossy().into(),
        })
    }
}

/// One translation unit.
pub enum Source {
    File(PathBuf),
    Lone { directive: String, declarations: String },
}

impl Source {
    pub fn analyze(&self, options: &Options) -> Result<Analysis, Unreadable> {
        match self {
            Source::File(path) => {
                Input::read(path).map(|input| Analysis::new(&input.name, input.text, options))
            }
            Source::Lone { directive, declarations } => {
                Ok(Analysis::of_directive(Lone { directive, declarations }, options))
            }
        }
    }
}

/// Whether a file that is found, rather than named, is a translation unit that accir can read.
pub fn is_source(path: &Path) -> bool {
    Language::of(path).is_some()
}

/// Says why a file could not be read.
pub struct Unreadable(pub String);

impl From<Unreadable> for Failure {
    fn from(Unreadable(message): Unreadable) -> Failure {
        Failure::File(message)
    }
}

/// A source file, or standard input.
pub struct Input {
    pub name: PathBuf,
    pub text: Arc<[u8]>,
}

impl Input {
    pub fn read(path: &Path) -> Result<Input, Unreadable> {
        let (name, text) = match path.to_str() {
            Some("-") => ("<stdin>".into(), source::read_from(std::io::stdin())),
            _ => (path.to_owned(), source::read(path)),
        };
        let unreadable = |error| Unreadable(format!("cannot read `{}`: {error}", name.display()));
        let text = text.map_err(unreadable)?;
        Ok(Input { name, text })
    }
}
