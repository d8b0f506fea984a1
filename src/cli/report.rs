//! `accir report`.

use accir::directive::Device;
use accir::report::{self, Entry};
use accir::source::json;

use crate::messages::{Findings, Printer};
use crate::project::Project;
use crate::{Failure, messages, output, source_flags};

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
    #[arg(long, value_name = "TYPE", value_parser = source_flags::device)]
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

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (mut printer, mut entries) = (Printer::default(), Vec::new());
    let unread = arguments.project.jobs(arguments.device_type)?.run(
        |analysis| {
            let describe =
                || report::entries(&*analysis.host(), &analysis.program, &analysis.unit.sources);
            (
                Findings::new(&analysis.unit, messages::Format::Human),
                (!analysis.has_errors()).then(describe),
            )
        },
        |(findings, described)| {
            printer.show(findings);
            entries.extend(described.into_iter().flatten());
        },
    );
    let printed = output::print(match arguments.format {
        Format::Table => entries.iter().map(Entry::to_string).collect::<Vec<_>>().join("\n"),
        Format::Json => json::array(entries.iter().map(Entry::to_json)),
    });
    if printer.errors + unread > 0 { Err(Failure::Reported) } else { printed }
}
