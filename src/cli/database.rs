//! `compile_commands.json`, as CMake and Bear write it.

use std::path::{Path, PathBuf};

use accir::frontend::Options;
use accir::host::fortran::{self, Form};
use accir::preprocess::MacroOption;
use serde_json::Value;

use crate::Failure;
use crate::source_flags::values::line_length;

/// How one file is compiled.
pub struct Command {
    /// The file, from the current folder if it lies below that.
    pub file: PathBuf,
    /// The same with no links in it, to compare.
    real_file: PathBuf,
    directory: PathBuf,
    arguments: Vec<String>,
}

/// Reads the database in the folder `build`, or the one that `build` is.
pub fn read(build: &Path) -> Result<Vec<Command>, Failure> {
    let path = if build.is_file() { build.to_owned() } else { build.join("compile_commands.json") };
    let failure =
        |cause: String| Failure::File(format!("cannot read `{}`: {cause}", path.display()));
    let bytes = std::fs::read(&path).map_err(|error| failure(error.to_string()))?;
    let text = String::from_utf8_lossy(&bytes);
    let entries: Vec<Value> = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| failure(error.to_string()))?;
    let command = |(entry, number)| {
        let lack = || {
            failure(format!(
                "entry {number} needs `directory`, `file`, and `command` or `arguments`"
            ))
        };
        Command::new(entry, path.parent().unwrap_or(build)).ok_or_else(lack)
    };
    entries.iter().zip(1..).map(command).collect()
}

/// The commands for the file `path`, or for the files below the folder `path`.
pub fn under<'a>(
    commands: &'a [Command],
    path: &Path,
) -> impl Iterator<Item = &'a Command> + use<'a> {
    let path = commands.first().and_then(|_| path.canonicalize().ok());
    commands.iter().filter(move |command| {
        path.as_ref().is_some_and(|path| command.real_file.starts_with(path))
    })
}

impl Command {
    fn new(entry: &Value, build: &Path) -> Option<Command> {
        let directory = build.join(entry["directory"].as_str()?);
        let words = match entry["arguments"].as_array() {
            Some(words) => words.iter().map(|word| word.as_str().map(str::to_owned)).collect(),
            None => shlex::split(entry["command"].as_str()?),
        };
        let response = |word: &str| {
            shlex::split(&std::fs::read_to_string(directory.join(word.strip_prefix('@')?)).ok()?)
        };
        let arguments = words?
            .into_iter()
            .flat_map(|word| response(&word).unwrap_or_else(|| vec![word]))
            .collect();
        let file = directory.join(entry["file"].as_str()?);
        let real_file = file.canonicalize().unwrap_or_else(|_| file.clone());
        Some(Command { file: shortened(file), real_file, directory, arguments })
    }

    /// The command's source flags, and then those of `given`. Its other flags do not matter.
    pub fn options(&self, given: &Options) -> Options {
        const FLAGS: [&str; 10] = [
            "-I",
            "-iquote",
            "-isystem",
            "-idirafter",
            "-include",
            "-D",
            "-U",
            "-std=",
            "-x",
            "-f",
        ];
        let mut options = given.clone();
        let own = &mut options.preprocess;
        own.include_dirs.clear();
        own.system_dirs.clear();
        own.macros.clear();
        own.forced_includes.clear();
        let mut words = self.arguments.iter().map(String::as_str).filter(|&word| word != "-Xclang");
        while let Some(word) = words.next() {
            let flag = FLAGS.iter().find_map(|&flag| Some((flag, word.strip_prefix(flag)?)));
            let Some((flag, joined)) = flag.filter(|_| word != "-include-pch") else { continue };
            let value = if joined.is_empty() { words.next().unwrap_or_default() } else { joined };
            let path = || shortened(self.directory.join(value));
            match flag {
                "-I" | "-iquote" => own.include_dirs.push(path()),
                "-isystem" | "-idirafter" => own.system_dirs.push(path()),
                // A file that is not beside the compiler is looked for among the headers.
                "-include" => own
                    .forced_includes
                    .push(Some(path()).filter(|path| path.exists()).unwrap_or(value.into())),
                "-D" => own.macros.push(MacroOption::Define(value.to_owned())),
                "-U" => own.macros.push(MacroOption::Undefine(value.to_owned())),
                "-x" => options.language = given.language.or(value.parse().ok()),
                "-f" => apply_form_flag(value, &mut options.fortran),
                _ => own.standard = value.parse().unwrap_or(own.standard),
            }
        }
        own.include_dirs.extend_from_slice(&given.preprocess.include_dirs);
        own.system_dirs.extend_from_slice(&given.preprocess.system_dirs);
        own.macros.extend_from_slice(&given.preprocess.macros);
        own.forced_includes.extend_from_slice(&given.preprocess.forced_includes);
        options
    }
}

/// Heeds what follows `-f`, if it is about Fortran's source form.
fn apply_form_flag(flag: &str, options: &mut fortran::Options) {
    match flag.strip_prefix("fixed-line-length") {
        Some(columns) => {
            options.fixed_line_length = line_length(columns.trim_start_matches(['-', '='])).ok()
        }
        None if flag == "fixed-form" => options.form = Some(Form::Fixed),
        None if flag == "free-form" => options.form = Some(Form::Free),
        None => {}
    }
}

/// A path as it is best shown: from the current folder, if it lies below that.
fn shortened(path: PathBuf) -> PathBuf {
    // A file may be a link, and its own headers are then still looked for beside the link.
    let real = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let relative = real()
        .zip(std::env::current_dir().ok())
        .and_then(|(real, here)| Some(real.strip_prefix(here).ok()?.to_owned()));
    relative.filter(|relative| relative != Path::new("")).unwrap_or(path)
}
