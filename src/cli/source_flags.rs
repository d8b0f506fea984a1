//! The flags that say how to read a source file, spelled as in `cc`.

use std::ffi::OsString;
use std::path::PathBuf;

use accir::codes;
use accir::directive::Device;
use accir::frontend::Options;
use accir::preprocess::{self, MacroOption, Standard};
use accir::source::{Class, Policy, Request};
use accir::target::Target;
use clap::{ArgMatches, Args, FromArgMatches};

use crate::messages;

/// The long flags that `cc` writes with one dash.
const ONE_DASH: [&str; 5] = ["-std", "-isystem", "-include", "-fopenacc", "-fno-openacc"];

/// Gives such a flag the two dashes that clap wants, and `=` before a value joined to it.
pub fn respell(argument: OsString) -> OsString {
    let split = argument
        .to_str()
        .and_then(|text| ONE_DASH.iter().find_map(|flag| Some((flag, text.strip_prefix(flag)?))));
    match split {
        Some((flag, rest)) if rest.is_empty() || rest.starts_with('=') => {
            format!("-{flag}{rest}").into()
        }
        Some((flag, value)) => format!("-{flag}={value}").into(),
        None => argument,
    }
}

#[derive(Args)]
#[command(next_help_heading = "Source flags (as in cc; one dash is enough)")]
pub struct SourceFlags {
    /// Search DIR for headers
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Search DIR for system headers
    #[arg(long = "isystem", value_name = "DIR")]
    system_dirs: Vec<PathBuf>,
    #[command(flatten)]
    macros: Macros,
    /// Read FILE before each input
    #[arg(long = "include", value_name = "FILE")]
    forced_includes: Vec<PathBuf>,
    /// The edition of C [default: gnu17]
    #[arg(long = "std", value_name = "STANDARD", overrides_with = "standard")]
    standard: Option<Standard>,
    /// The language of the inputs [default: by extension]
    #[arg(short = 'x', value_name = "LANGUAGE", overrides_with = "language")]
    pub language: Option<Language>,
    /// x86_64-linux-gnu or aarch64-linux-gnu [default: this machine]
    #[arg(long, value_name = "TRIPLE", value_parser = target, overrides_with = "target")]
    target: Option<&'static Target>,
    /// Heed OpenACC directives (the default)
    #[arg(long = "fopenacc", overrides_with_all = ["openacc", "no_openacc"])]
    openacc: bool,
    /// Ignore OpenACC directives
    #[arg(long = "fno-openacc", overrides_with_all = ["openacc", "no_openacc"])]
    no_openacc: bool,
    /// Show no warnings
    #[arg(short = 'w', overrides_with = "quiet")]
    quiet: bool,
    /// -Werror, or for one warning -Wno-NAME, -WNAME, -Werror=NAME or -Wno-error=NAME
    #[arg(short = 'W', value_name = "WARNING")]
    warnings: Vec<String>,
    /// Make errors of the warnings for a broken rule of OpenACC or of the base language
    #[arg(long)]
    strict: bool,
}

/// A base language.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Language {
    C,
}

impl SourceFlags {
    pub fn options(&self) -> Options {
        let preprocess = preprocess::Options {
            target: self.target.unwrap_or_else(Target::native),
            standard: self.standard.unwrap_or_default(),
            openacc: !self.no_openacc,
            include_dirs: self.include_dirs.clone(),
            system_dirs: self.system_dirs.clone(),
            macros: self.macros.0.clone(),
            forced_includes: self.forced_includes.clone(),
        };
        let mut policy = Policy { strict: self.strict, quiet: self.quiet, ..Policy::default() };
        self.warnings.iter().for_each(|flag| apply_warning_flag(flag, &mut policy));
        Options { preprocess, policy, device: None }
    }
}

/// Makefiles pass the warning flags of other compilers, so an unknown name is no fault.
fn apply_warning_flag(flag: &str, policy: &mut Policy) {
    const FORMS: [(&str, Request); 4] = [
        ("no-error=", Request::Warning),
        ("error=", Request::Error),
        ("no-", Request::Hide),
        ("", Request::Show),
    ];
    let Some((name, request)) =
        FORMS.iter().find_map(|&(prefix, request)| Some((flag.strip_prefix(prefix)?, request)))
    else {
        return;
    };
    match codes::find(name) {
        _ if name == "error" => policy.warnings_are_errors = request == Request::Show,
        Some(code)
            if code.class == Class::Error
                && matches!(request, Request::Hide | Request::Warning) =>
        {
            messages::warning(&format!(
                "`-W{flag}` has no effect, as `{}` is always an error",
                code.name
            ))
        }
        Some(code) => policy.requests.push((code, request)),
        None => codes::nearest(name).into_iter().for_each(|meant| {
            messages::warning(&format!("no warning is called `{name}`; did you mean `{meant}`?"))
        }),
    }
}

/// The value of `--device-type`.
pub fn device(name: &str) -> Result<Device, String> {
    let known =
        || format!("the device types are {}", Device::NAMED.map(Device::spelling).join(", "));
    Device::from_name(name).ok_or_else(known)
}

fn target(triple: &str) -> Result<&'static Target, &'static str> {
    Target::from_triple(triple).ok_or("the targets are x86_64-linux-gnu and aarch64-linux-gnu")
}

/// `-D` and `-U`, in the order given, which two derived fields would lose.
struct Macros(Vec<MacroOption>);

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
