//! `accir lower`.

use std::path::PathBuf;

use accir::directive::Device;
use accir::frontend::{self, Analysis, Options};
use accir::host::fortran::Modules;
use accir::ir::PrintOptions;
use accir::source::Unit;

use crate::input::Input;
use crate::messages::{Format, Printer};
use crate::output::Output;
use crate::source_flags::{self, SourceFlags};
use crate::{Failure, messages};

#[derive(clap::Args)]
pub struct Arguments {
    /// The source files; `-` is standard input. Each gives one module
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write to FILE instead of standard output
    #[arg(short = 'o', long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print MLIR's generic form, which any MLIR tool reads
    #[arg(long)]
    generic: bool,
    /// Give each operation its source location
    #[arg(long)]
    locations: bool,
    /// Keep only the clauses that hold on this device type
    #[arg(long, value_name = "TYPE", value_parser = source_flags::device)]
    device_type: Option<Device>,
    /// Replace the acc dialect with plain code and runtime calls, as `run` does
    #[arg(long)]
    emulate: bool,
    /// How to write the messages, which go to standard error
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Only preprocess
    #[arg(short = 'E')]
    preprocess_only: bool,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut options = Options { device: arguments.device_type, ..arguments.source.options() };
    options.fortran.modules = Modules::new(arguments.files.iter().cloned()).into();
    let mut output = Output::new(arguments.output.as_deref(), &arguments.files)?;
    let mut printer = Printer::new(arguments.format);
    for path in &arguments.files {
        let input = Input::read(path, options.language)?;
        let unit = match arguments.preprocess_only {
            true => preprocess(input, &options, &mut output),
            false => lower(input, &options, arguments, &mut output),
        };
        printer.unit(&unit);
        output.check()?;
    }
    messages::write(&printer.document());
    if printer.errors > 0 { Err(Failure::Reported) } else { output.finish() }
}

fn lower(input: Input, options: &Options, arguments: &Arguments, output: &mut Output) -> Unit {
    let mut analysis = Analysis::new(&input.name, input.text, options);
    let style = PrintOptions { generic: arguments.generic, locations: arguments.locations };
    if arguments.emulate {
        output.write(analysis.print_emulated(style).unwrap_or_default().as_bytes());
    } else {
        analysis.print(style, &mut |text| output.write(text.as_bytes()));
    }
    analysis.unit
}

fn preprocess(input: Input, options: &Options, output: &mut Output) -> Unit {
    let (text, unit) = frontend::preprocess(&input.name, input.text, options);
    output.write(&text);
    unit
}
