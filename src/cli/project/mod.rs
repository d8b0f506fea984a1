//! Finds the translation units that a command is about, and analyzes them in parallel.

mod parallel;

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use accir::directive::Device;
use accir::frontend::{Analysis, Options};
use accir::host::fortran::Modules;
use walkdir::WalkDir;

use self::parallel::in_parallel;
use crate::input::{self, LoneFlags, Source, Unreadable};
use crate::source_flags::SourceFlags;
use crate::{Failure, database, messages};

#[derive(clap::Args)]
pub struct Project {
    /// Source files, or folders to search for them; `-` is standard input
    #[arg(required_unless_present_any = ["build", "directive"], value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Take each file's flags from BUILD_DIR/compile_commands.json; with no PATH, take its files too
    #[arg(short = 'p', value_name = "BUILD_DIR", conflicts_with = "directive")]
    build: Option<PathBuf>,
    #[command(flatten)]
    lone: LoneFlags,
    #[command(flatten)]
    source: SourceFlags,
}

/// The translation units, in the order in which their results are shown.
pub struct Jobs {
    units: Vec<(Source, Options)>,
}

impl Project {
    pub fn jobs(&self, device: Option<Device>) -> Result<Jobs, Failure> {
        let options = Options { device, ..self.source.options() };
        if let Some(lone) = self.lone.source() {
            return Ok(Jobs { units: vec![(lone, options)] });
        }
        let commands = self.build.as_deref().map(database::read).transpose()?.unwrap_or_default();
        let configured =
            |command: &database::Command| (command.file.clone(), command.options(&options));
        let mut units = Vec::new();
        if self.paths.is_empty() {
            units.extend(
                commands.iter().filter(|command| input::is_source(&command.file)).map(configured),
            );
        }
        for path in &self.paths {
            let is_folder = path.is_dir();
            let listed = database::under(&commands, path)
                .filter(|command| !is_folder || input::is_source(&command.file));
            let before = units.len();
            units.extend(listed.map(configured));
            if units.len() == before {
                let files = if is_folder { search(path)? } else { vec![path.clone()] };
                units.extend(files.into_iter().map(|file| (file, options.clone())));
            }
        }
        let built = commands.iter().map(|command| &command.file);
        let files = units.iter().map(|(file, _)| file).chain(built);
        let modules = Arc::new(Modules::new(files.cloned()));
        let unit = |(file, mut options): (_, Options)| {
            options.fortran.modules = modules.clone();
            (Source::File(file), options)
        };
        match units.is_empty() {
            true => Err(Failure::File("found no source file".to_owned())),
            false => Ok(Jobs { units: units.into_iter().map(unit).collect() }),
        }
    }
}

/// The wanted files below `folder`, by name. Hidden folders and CMake's own are passed over.
fn search(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let is_private = |name: &[u8]| name.starts_with(b".") || name == b"CMakeFiles";
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !is_private(entry.file_name().as_encoded_bytes())) {
        let entry = entry.map_err(|error| {
            Failure::File(format!("cannot search `{}`: {error}", folder.display()))
        })?;
        let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
        files.extend((path.is_file() && input::is_source(path)).then(|| path.to_owned()));
    }
    Ok(files)
}

impl Jobs {
    pub fn len(&self) -> usize {
        self.units.len()
    }

    /// Shows what `digest` gives for each unit, in order. Returns how many could not be read.
    pub fn run<T: Send>(
        &self,
        digest: impl Fn(&Analysis, &mut dyn FnMut(T)) + Sync,
        mut show: impl FnMut(T),
    ) -> usize {
        let mut unread = 0;
        let mut fail = |Unreadable(message)| {
            messages::error(&message);
            unread += 1;
        };
        if let [(source, options)] = self.units.as_slice() {
            // The process is about to end, which frees the analysis far sooner than dropping it does.
            let analysis = source.analyze(options).map(ManuallyDrop::new);
            analysis.map_or_else(fail, |analysis| digest(&analysis, &mut show));
            return unread;
        }
        let work = |(source, options): &(Source, Options)| {
            let mut parts = Vec::new();
            digest(&source.analyze(options)?, &mut |part| parts.push(part));
            Ok(parts)
        };
        in_parallel(&self.units, work, |outcome| match outcome {
            Ok(parts) => parts.into_iter().for_each(&mut show),
            Err(unreadable) => fail(unreadable),
        });
        unread
    }
}
