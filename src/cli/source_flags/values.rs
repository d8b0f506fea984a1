//! Parsers for the values of flags, which also tell a shell what to offer.

use std::ffi::OsStr;

use accir::codes;
use accir::directive::Device;
use accir::host::Language;
use accir::target::Target;
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};

/// The value of `--device-type`.
pub fn device() -> impl TypedValueParser<Value = Device> {
    let names = Device::NAMED.map(Device::spelling);
    let parse = move |name: &str| {
        Device::from_name(name).ok_or_else(|| format!("the device types are {}", names.join(", ")))
    };
    Offering(parse, names.into())
}

/// The value of `-x`.
pub fn language() -> impl TypedValueParser<Value = Language> {
    Offering(str::parse::<Language>, vec!["c", "c++", "fortran"])
}

/// The value of `--target`.
pub fn target() -> impl TypedValueParser<Value = &'static Target> {
    const NAMES: [&str; 2] = ["x86_64-linux-gnu", "aarch64-linux-gnu"];
    let parse = |triple: &str| {
        Target::from_triple(triple)
            .ok_or_else(|| format!("the targets are {}", NAMES.join(" and ")))
    };
    Offering(parse, NAMES.into())
}

/// Any word, of which the names of diagnostics are offered.
pub fn diagnostic() -> impl TypedValueParser<Value = String> {
    Offering(StringValueParser::new(), codes::all().map(|code| code.name).collect())
}

/// The value of `-ffixed-line-length`.
pub fn line_length(columns: &str) -> Result<usize, std::num::ParseIntError> {
    if matches!(columns, "none" | "0") { Ok(usize::MAX) } else { columns.parse() }
}

/// A parser, and the usual ones among the spellings that it takes.
#[derive(Clone)]
struct Offering<P>(P, Vec<&'static str>);

impl<P: TypedValueParser> TypedValueParser for Offering<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.0.parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.1.iter().map(PossibleValue::new)))
    }
}
