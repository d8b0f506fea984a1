//! The flags that say how to read a source file, spelled as in `cc`.

mod macros;
pub mod values;

use std::ffi::OsString;
use std::path::PathBuf;

use accir::codes;
use accir::frontend::Options;
use accir::host::Language;
use accir::host::fortran::{self, Form};
use accir::preprocess::{self, Standard};
use accir::source::{Class, Policy, Request};
use accir::target::Target;

use self::macros::Macros;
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

#[derive(clap::Args)]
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
    /// The language of the inputs [default: by extension]
    #[arg(short = 'x', value_name = "LANGUAGE", value_parser = values::language(), overrides_with = "language")]
    language: Option<Language>,
    /// Read Fortran in fixed form [default: for .f, .for, .ftn and .f77]
    #[arg(long = "ffixed-form", overrides_with_all = ["fixed_form", "free_form"])]
    fixed_form: bool,
    /// Read Fortran in free form
    #[arg(long = "ffree-form", overrides_with_all = ["fixed_form", "free_form"])]
    free_form: bool,
    /// The last column that counts in fixed form, or `none` [default: 72]
    #[arg(long = "ffixed-line-length", value_name = "N", value_parser = values::line_length, overrides_with = "fixed_line_length")]
    fixed_line_length: Option<usize>,
    /// Makefiles pass this, but a line in free form may be of any length.
    #[arg(long = "ffree-line-length", hide = true, overrides_with = "free_line_length")]
    free_line_length: Option<String>,
    /// Makefiles pass this, but Fortran is always preprocessed.
    #[arg(long, hide = true, overrides_with = "cpp")]
    cpp: bool,
    /// The machine to lay data out for [default: this machine]
    #[arg(long, value_name = "TRIPLE", value_parser = values::target(), overrides_with = "target")]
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
            ..fortran::Options::default()
        };
        Options { language: self.language, preprocess, fortran, policy, ..Options::default() }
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
