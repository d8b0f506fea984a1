//! The `accir` command: arguments, files and exit status.

mod check;
mod database;
mod explain;
mod input;
mod lower;
mod messages;
mod output;
mod project;
mod report;
mod source_flags;

use std::process::ExitCode;

use clap::Parser;

/// An OpenACC frontend: checks directives, and lowers them to MLIR's acc dialect.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Lower source files to MLIR
    Lower(lower::Arguments),
    /// Report each mistake in the directives of files or of a whole project
    Check(check::Arguments),
    /// Show what each construct moves, and how each loop is scheduled
    Report(report::Arguments),
    /// Explain a diagnostic code, or list them all
    Explain(explain::Arguments),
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
    let outcome = match Command::parse_from(std::env::args_os().map(source_flags::respell)) {
        Command::Lower(arguments) => lower::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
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
