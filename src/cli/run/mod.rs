//! `accir run`.

mod tools;

use std::ffi::{CString, OsString};
use std::fs::File;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use accir::frontend::{Analysis, Options};
use accir::ir::PrintOptions;
use accir::runtime;
use accir::target::Target;

use crate::input::Input;
use crate::messages::{Format, Printer};
use crate::source_flags::SourceFlags;
use crate::{Failure, messages};

const EXAMPLES: &str = "\
Examples:
  accir run solver.c grid.c -- input.txt
  accir run --trace --gangs 8 heat.c";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The source files, and any objects (.o) and libraries (.a, .so) to link
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Link the library libNAME; libc and libm always are
    #[arg(short = 'l', value_name = "NAME")]
    libraries: Vec<OsString>,
    /// Search DIR for libraries
    #[arg(short = 'L', value_name = "DIR")]
    library_dirs: Vec<PathBuf>,
    /// List each allocation, transfer and launch on standard error, then the totals
    #[arg(long)]
    trace: bool,
    /// The gangs that share a loop, where there is no num_gangs clause
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
    gangs: u32,
    /// The program's arguments
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<OsString>,
    #[command(flatten)]
    source: SourceFlags,
}

/// Returns only if the program cannot be started.
pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    // The C library gives a thread its own heap, so the program's does not start full of our scraps.
    let built = std::thread::scope(|scope| scope.spawn(|| build(arguments)).join());
    let program = built.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;

    let words = [arguments.files[0].clone().into()].into_iter().chain(arguments.arguments.clone());
    // What came from the command line holds no null byte.
    let words: Vec<_> =
        words.filter_map(|word: OsString| CString::new(word.into_vec()).ok()).collect();
    let trace: fn(&str) = |line| messages::write(&format!("trace: {line}\n"));
    let options = runtime::Options {
        gangs: arguments.gangs,
        trace: arguments.trace.then_some(trace),
        error: messages::error,
    };
    let Err(why) = runtime::run(program, &words, options);
    Err(Failure::File(format!("cannot load the program: {why}")))
}

fn build(arguments: &Arguments) -> Result<File, Failure> {
    let options = arguments.source.options();
    if options.preprocess.target != Target::native() {
        return Err(Failure::Usage("`run` cannot run a program for another target".into()));
    }
    let (binaries, sources): (Vec<_>, Vec<_>) =
        arguments.files.iter().map(PathBuf::as_path).partition(|path| is_binary(path));
    let modules = emulate_all(&sources, &options)?;

    tools::build(&modules, &runtime::shim(), linker_arguments(&binaries, arguments)?)
}

fn is_binary(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let unversioned = name.trim_end_matches(|it: char| it == '.' || it.is_ascii_digit());
    name.ends_with(".o") || name.ends_with(".a") || unversioned.ends_with(".so")
}

/// The text of each source's module, after the emulation pass.
fn emulate_all(sources: &[&Path], options: &Options) -> Result<Vec<String>, Failure> {
    let mut printer = Printer::new(Format::Human);
    let mut modules = Vec::new();
    for path in sources {
        let input = Input::read(path)?;
        let mut analysis = Analysis::new(&input.name, input.text, options);
        modules.extend(analysis.print_emulated(PrintOptions::default()));
        printer.unit(&analysis.unit);
    }
    if printer.errors > 0 { Err(Failure::Reported) } else { Ok(modules) }
}

/// Paths are made absolute, so that none reads as a flag and the loader finds shared libraries.
fn linker_arguments(binaries: &[&Path], arguments: &Arguments) -> Result<Vec<OsString>, Failure> {
    let absolute = |path: &Path| match std::path::absolute(path) {
        Ok(path) => Ok(path.into_os_string()),
        Err(error) => Err(Failure::File(format!("cannot read `{}`: {error}", path.display()))),
    };
    let mut words = binaries.iter().map(|path| absolute(path)).collect::<Result<Vec<_>, _>>()?;
    let parents = binaries.iter().filter_map(|path| path.parent()).map(|it| it.join("."));
    for folder in arguments.library_dirs.iter().cloned().chain(parents) {
        let folder = absolute(&folder)?;
        words.extend(["-L".into(), folder.clone(), "-Xlinker".into(), "-rpath".into()]);
        words.extend(["-Xlinker".into(), folder]);
    }
    words.extend(arguments.libraries.iter().flat_map(|name| ["-l".into(), name.clone()]));
    Ok(words)
}
