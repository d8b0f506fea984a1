//! `accir lower`.

use std::path::PathBuf;

use accir::frontend::{Analysis, Options};
use accir::source::Unit;

use crate::input::Input;
use crate::output::Output;
use crate::source_flags::SourceFlags;
use crate::{Failure, messages};

#[derive(clap::Args)]
pub struct Arguments {
    /// The source files; `-` is standard input. Each gives one module
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write to FILE instead of standard output
    #[arg(short = 'o', long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Only preprocess
    #[arg(short = 'E')]
    preprocess_only: bool,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let options = arguments.source.options();
    let mut output = Output::new(arguments.output.as_deref(), &arguments.files)?;
    let mut is_faulty = false;
    for path in &arguments.files {
        let input = Input::read(path, arguments.source.language)?;
        let unit = match arguments.preprocess_only {
            true => preprocess(input, &options, &mut output),
            false => Analysis::new(&input.name, input.text, &options).unit,
        };
        output.relieve()?;
        messages::diagnostics(&unit);
        is_faulty |= unit.diagnostics.error_count() > 0;
    }
    if is_faulty { Err(Failure::Reported) } else { output.finish() }
}

fn preprocess(input: Input, options: &Options, output: &mut Output) -> Unit {
    let mut unit = Unit::default();
    output.text.extend(accir::preprocess::expand_to_text(
        &mut unit,
        &options.preprocess,
        &input.name,
        input.text,
    ));
    unit.diagnostics.apply(&options.policy, &unit.sources);
    unit
}
