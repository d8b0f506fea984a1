//! `accir report`.

use accir::directive::Device;
use accir::frontend::Analysis;
use accir::report::{self, Entry};
use accir::source::json::Array;

use crate::messages::{Findings, Printer};
use crate::output::Output;
use crate::project::Project;
use crate::source_flags::values;
use crate::{Failure, messages};

const EXAMPLES: &str = "\
Examples:
  accir report solver.c
  accir report -p build --device-type nvidia --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// How to write the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Keep only the clauses that hold on this device type
    #[arg(long, value_name = "TYPE", value_parser = values::device())]
    device_type: Option<Device>,
    #[command(flatten)]
    project: Project,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// A table for each construct
    #[default]
    #[value(alias = "human")]
    Table,
    /// A JSON array
    Json,
}

/// What a translation unit gives: its faults, and then its entries one by one.
enum Part {
    Findings(Findings),
    Entry(Entry),
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let jobs = arguments.project.jobs(arguments.device_type)?;
    let mut printer = Printer::default();
    let mut output = Output::new(None);
    let mut array = Array::default();
    let mut gap = "";
    let unread = jobs.run(describe, |part| match (part, arguments.format) {
        (Part::Findings(findings), _) => printer.show(findings),
        (Part::Entry(entry), Format::Json) => output.write(array.item(&entry.to_json())),
        (Part::Entry(entry), Format::Table) => {
            output.write(format!("{gap}{entry}"));
            gap = "\n";
        }
    });
    if let Format::Json = arguments.format {
        output.write(array.end());
    }
    let printed = output.finish();
    if printer.errors + unread > 0 { Err(Failure::Reported) } else { printed }
}

fn describe(analysis: &Analysis, give: &mut dyn FnMut(Part)) {
    give(Part::Findings(Findings::new(&analysis.unit, messages::Format::Human)));
    if !analysis.has_errors() {
        let host = analysis.host();
        report::entries(&*host, &analysis.program, &analysis.unit.sources)
            .map(Part::Entry)
            .for_each(give);
    }
}
