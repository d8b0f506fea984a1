//! The `accir` command: arguments, files and exit status.

mod check;
mod database;
mod dependencies;
mod explain;
mod input;
mod lower;
mod messages;
mod output;
mod project;
mod report;
mod run;
mod source_flags;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

const EXAMPLES: &str = "\
Examples:
  accir lower saxpy.c | mlir-opt
  accir lower -e 'parallel loop gang copy(a[0:n])'
  accir check src
  accir run main.c --trace";

/// Lowering makes many short-lived lists, which this allocator is quicker to hand out.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// An OpenACC frontend: checks directives, and lowers them to MLIR's acc dialect.
#[derive(Parser)]
#[command(name = "accir", version, after_help = EXAMPLES)]
enum Command {
    /// Lower source files to MLIR
    Lower(lower::Arguments),
    /// Report each mistake in the directives of files or of a whole project
    Check(check::Arguments),
    /// Show what each construct moves, and how each loop is scheduled
    Report(report::Arguments),
    /// Run a program on an emulated device that has its own memory
    Run(run::Arguments),
    /// Explain a diagnostic code, or list them all
    Explain(explain::Arguments),
    /// Print the script that completes accir's commands and flags in a shell
    #[command(after_help = "Example:\n  source <(accir completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// How a command ended.
enum Failure {
    /// The input has faults, which have been shown.
    Reported,
    /// A file could not be read or written.
    File(String),
    /// The arguments make no sense together.
    Usage(String),
    /// Whoever reads the output has stopped reading.
    ClosedPipe,
}

fn main() -> ExitCode {
    // What follows `--` is no flag of ours, and stays as it is.
    let words = std::env::args_os().scan(false, |is_past_flags, word| {
        *is_past_flags |= word == "--";
        Some(if *is_past_flags { word } else { source_flags::respell(word) })
    });
    let outcome = match Command::parse_from(words) {
        Command::Lower(arguments) => lower::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Completions { shell } => completions(shell),
    };
    let (message, status) = match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(Failure::File(message)) => (message, 1),
        Err(Failure::Usage(message)) => (message, 2),
    };
    messages::error(&message);
    ExitCode::from(status)
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "accir", &mut script);
    output::print(String::from_utf8_lossy(&script).into_owned())
}
