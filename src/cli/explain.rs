//! `accir explain`.

use accir::codes::{self, Explanation};
use accir::source::Code;

use crate::source_flags::values;
use crate::{Failure, output};

const EXAMPLES: &str = "\
Examples:
  accir explain A0309
  accir explain unlisted-variable";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A code such as A0406, or its name, such as level-nesting
    #[arg(value_parser = values::diagnostic(), hide_possible_values = true)]
    code: Option<String>,
    /// Print every explanation, as Markdown
    #[arg(long, conflicts_with = "code")]
    markdown: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let line =
        |Code { id, name, class, rule }: &Code| format!("{id}  {name:<31}  {class:<9}  {rule}\n");
    output::print(match &arguments.code {
        Some(key) => {
            codes::find(key).and_then(Explanation::of).ok_or_else(|| unknown(key))?.to_string()
        }
        None if arguments.markdown => codes::manual(),
        None => codes::all().map(line).collect(),
    })
}

fn unknown(key: &str) -> Failure {
    Failure::Usage(match codes::nearest(key) {
        Some(meant) => format!("no diagnostic is called `{key}`; did you mean `{meant}`?"),
        None => format!("no diagnostic is called `{key}`; `accir explain` lists them all"),
    })
}
