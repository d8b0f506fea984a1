//! `accir lower`.

use std::path::PathBuf;

use accir::directive::Device;
use accir::frontend::{self, Analysis, Options};
use accir::host::fortran::Modules;
use accir::ir::PrintOptions;
use accir::source::Unit;
use accir::source::json::Array;

use crate::dependencies::{Dependencies, DependencyFlags};
use crate::input::{Input, LoneFlags, Source};
use crate::messages::{Format, Printer};
use crate::output::Output;
use crate::source_flags::{SourceFlags, values};
use crate::{Failure, messages};

const EXAMPLES: &str = "\
Examples:
  accir lower saxpy.c | mlir-opt
  accir lower -I include -DN=100 solver.f90 -o solver.mlir -MD
  accir lower -e 'parallel loop gang copy(a[0:n])' --declare 'float *a; int n'
  accir lower -e 'update self(a(1:n))' -x fortran --emit ast";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The source files; `-` is standard input. Each gives one module
    #[arg(required_unless_present = "directive", value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    lone: LoneFlags,
    /// Write to FILE instead of standard output
    #[arg(short = 'o', long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    emit: Emit,
    /// Print MLIR's generic form, which any MLIR tool reads
    #[arg(long)]
    generic: bool,
    /// Give each operation its source location
    #[arg(long)]
    locations: bool,
    /// Check the IR against its dialects' rules before printing it
    #[arg(long)]
    verify: bool,
    /// Keep only the clauses that hold on this device type
    #[arg(long, value_name = "TYPE", value_parser = values::device())]
    device_type: Option<Device>,
    /// Replace the acc dialect with plain code and runtime calls, as `run` does
    #[arg(long, conflicts_with = "emit")]
    emulate: bool,
    /// How to write the messages, which go to standard error
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Only preprocess
    #[arg(short = 'E', conflicts_with_all = ["directive", "emit"])]
    preprocess_only: bool,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    dependencies: DependencyFlags,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Emit {
    /// The IR
    #[default]
    Mlir,
    /// A JSON array with the clause AST of each directive
    Ast,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut options = Options {
        device: arguments.device_type,
        verify: arguments.verify,
        ..arguments.source.options()
    };
    options.fortran.modules = Modules::new(arguments.paths.iter().cloned()).into();
    let output = Output::new(arguments.output.as_deref());
    output.spare(arguments.paths.iter().map(PathBuf::as_path))?;
    let mut lowering = Lowering { arguments, options, output, directives: Array::default() };
    let mut printer = Printer::new(arguments.format);
    let mut dependencies = Dependencies::new(&arguments.dependencies);
    for source in arguments.paths.iter().cloned().map(Source::File).chain(arguments.lone.source()) {
        let unit = lowering.unit(&source)?;
        // The messages follow the IR on a terminal, and are shown even if that was lost.
        let flushed = lowering.output.flush();
        printer.unit(&unit);
        lowering.output.spare(unit.sources.files().map(|(_, file)| file.path.as_path()))?;
        dependencies.iter_mut().for_each(|dependencies| dependencies.add(&unit));
        flushed?;
    }
    printer.document(messages::write);
    if printer.errors > 0 {
        return Err(Failure::Reported);
    }
    lowering.finish()?;
    dependencies.map_or(Ok(()), |files| files.write(arguments.output.as_deref(), &arguments.paths))
}

struct Lowering<'a> {
    arguments: &'a Arguments,
    options: Options,
    output: Output,
    /// For `--emit ast`, the one array that all files add to.
    directives: Array,
}

impl Lowering<'_> {
    fn unit(&mut self, source: &Source) -> Result<Unit, Failure> {
        if let (Source::File(path), true) = (source, self.arguments.preprocess_only) {
            let input = Input::read(path)?;
            let (text, unit) = frontend::preprocess(&input.name, input.text, &self.options);
            self.output.write(text);
            return Ok(unit);
        }
        let mut analysis = source.analyze(&self.options)?;
        match self.arguments.emit {
            Emit::Mlir => self.print(&mut analysis),
            Emit::Ast if analysis.has_errors() => {}
            Emit::Ast => {
                for directive in analysis.directives_as_json() {
                    self.output.write(self.directives.item(&directive));
                }
            }
        }
        let unit = std::mem::take(&mut analysis.unit);
        if self.arguments.paths.len() == 1 {
            // The process is about to end, which frees the analysis far sooner than dropping it does.
            std::mem::forget(analysis);
        }
        Ok(unit)
    }

    fn print(&mut self, analysis: &mut Analysis) {
        let style =
            PrintOptions { generic: self.arguments.generic, locations: self.arguments.locations };
        if self.arguments.emulate {
            self.output.write(analysis.print_emulated(style).unwrap_or_default());
        } else {
            analysis.print_bytes(style, &mut |text| self.output.write(text));
        }
    }

    fn finish(mut self) -> Result<(), Failure> {
        if let Emit::Ast = self.arguments.emit {
            self.output.write(self.directives.end());
        }
        self.output.finish()
    }
}
