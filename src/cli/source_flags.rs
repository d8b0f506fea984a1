//! The flags that say how to read a source file, spelled as in `cc`.

use std::ffi::OsString;
use std::path::PathBuf;

use accir::codes;
use accir::directive::Device;
use accir::frontend::Options;
use accir::host::Language;
use accir::host::fortran::{self, Form};
use accir::preprocess::{self, MacroOption, Standard};
use accir::source::{Class, Policy, Request};
use accir::target::Target;
use clap::{ArgMatches, Args, FromArgMatches};

use crate::messages;

/// The long flags that `cc` writes with one dash.
const ONE_DASH: [&str; 15] = [
    "-MD",
    "-MMD",
    "-MF",
    "-MT",
    "-MP",
    "-std",
    "-isystem",
    "-include",
    "-fopenacc",
    "-fno-openacc",
    "-ffixed-form",
    "-ffree-form",
    "-ffixed-line-length",
    "-ffree-line-length",
    "-cpp",
];

/// Gives such a flag the two dashes that clap wants, and `=` before a value joined to it.
pub fn respell(argument: OsString) -> OsString {
    let split = argument
        .to_str()
        .and_then(|text| ONE_DASH.iter().find_map(|flag| Some((flag, text.strip_prefix(flag)?))));
    match split {
        Some((flag, rest)) if rest.is_empty() || rest.starts_with('=') => {
            format!("-{flag}{rest}").into()
        }
        Some((flag, value)) if flag.ends_with("length") => {
            format!("-{flag}={}", value.trim_start_matches('-')).into()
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
    /// The edition of C or C++; Fortran's change nothing [default: gnu17]
    #[arg(long = "std", value_name = "STANDARD", overrides_with = "standard")]
    standard: Option<Standard>,
    /// The language of the inputs: c, c++ or fortran [default: by extension]
    #[arg(short = 'x', value_name = "LANGUAGE", overrides_with = "language")]
    language: Option<Language>,
    /// Read Fortran in fixed form [default: for .f, .for, .ftn and .f77]
    #[arg(long = "ffixed-form", overrides_with_all = ["fixed_form", "free_form"])]
    fixed_form: bool,
    /// Read Fortran in free form
    #[arg(long = "ffree-form", overrides_with_all = ["fixed_form", "free_form"])]
    free_form: bool,
    /// The last column that counts in fixed form, or `none` [default: 72]
    #[arg(long = "ffixed-line-length", value_name = "N", value_parser = line_length, overrides_with = "fixed_line_length")]
    fixed_line_length: Option<usize>,
    /// Makefiles pass this, but a line in free form may be of any length.
    #[arg(long = "ffree-line-length", hide = true, overrides_with = "free_line_length")]
    free_line_length: Option<String>,
    /// Makefiles pass this, but Fortran is always preprocessed.
    #[arg(long, hide = true, overrides_with = "cpp")]
    cpp: bool,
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
        let fortran = fortran::Options {
            form: self.fixed_form.then_some(Form::Fixed).or(self.free_form.then_some(Form::Free)),
            fixed_line_length: self.fixed_line_length,
            modules: Default::default(),
        };
        Options {
            language: self.language,
            preprocess,
            fortran,
            policy,
            device: None,
            verify: false,
        }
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

/// The value of `-ffixed-line-length`.
pub fn line_length(columns: &str) -> Result<usize, std::num::ParseIntError> {
    if matches!(columns, "none" | "0") { Ok(usize::MAX) } else { columns.parse() }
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
