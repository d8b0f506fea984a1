//! `-D` and `-U`.

use accir::preprocess::MacroOption;
use clap::{ArgMatches, Args, FromArgMatches};

/// Both flags, in the order given, which two derived fields would lose.
pub struct Macros(pub Vec<MacroOption>);

impl Args for Macros {
    fn augment_args(command: clap::Command) -> clap::Command {
        let flag = |id, short| clap::Arg::new(id).short(short).action(clap::ArgAction::Append);
        command
            .arg(flag("define", 'D').value_name("NAME[=BODY]").help("Define a macro"))
            .arg(flag("undefine", 'U').value_name("NAME").help("Undefine a macro"))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Macros {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |id, option: fn(String) -> MacroOption| {
            let values = matches.get_many::<String>(id).into_iter().flatten().cloned().map(option);
            matches.indices_of(id).into_iter().flatten().zip(values)
        };
        let mut all: Vec<_> = given("define", MacroOption::Define)
            .chain(given("undefine", MacroOption::Undefine))
            .collect();
        all.sort_by_key(|&(position, _)| position);
        Ok(Macros(all.into_iter().map(|(_, option)| option).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|macros| *self = macros)
    }
}
