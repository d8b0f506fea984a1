//! `accir check`.

use std::io::IsTerminal;

use crate::Failure;
use crate::messages::{self, Findings, Format, Printer, counted};
use crate::output::Output;
use crate::project::Project;

const EXAMPLES: &str = "\
Examples:
  accir check src
  accir check -p build --strict --format sarif > accir.sarif
  accir check -e 'parallel loop seq gang'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// How to write the messages: text goes to standard error, and JSON to standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    project: Project,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let jobs = arguments.project.jobs(None)?;
    let mut printer = Printer::new(arguments.format);
    let unread = jobs.run(
        |analysis, give| give(Findings::new(&analysis.unit, arguments.format)),
        |findings| printer.show(findings),
    );
    let errors = printer.errors + unread;
    if std::io::stderr().is_terminal() {
        let files = counted(jobs.len(), "file");
        let errors = counted(errors, "error");
        let warnings = counted(printer.warnings, "warning");
        messages::write(&format!("checked {files}: {errors}, {warnings}\n"));
    }
    let mut output = Output::new(None);
    printer.document(|text| output.write(text));
    let printed = output.finish();
    if errors > 0 { Err(Failure::Reported) } else { printed }
}
