//! The frontend's options, from the strings that other languages pass.

use std::path::PathBuf;

use accir::Options;
use accir::directive::Device;
use accir::preprocess::MacroOption;
use accir::target::Target;

use crate::{Error, Result};

/// The options, each spelled as its flag takes it. An empty string means the default.
#[derive(Default)]
pub struct Settings<'a> {
    /// `-x`
    pub language: &'a str,
    /// `-std=`
    pub standard: &'a str,
    /// `--target`
    pub target: &'a str,
    /// `--device-type`
    pub device_type: &'a str,
    /// `-I`
    pub include_dirs: Vec<PathBuf>,
    /// `-D`
    pub defines: Vec<String>,
    /// `--strict`
    pub strict: bool,
}

impl Settings<'_> {
    /// The options, unless a string names nothing.
    pub fn options(self) -> Result<Options> {
        let mut options = Options {
            language: given("language", self.language, |name| name.parse().ok())?,
            device: given("device type", self.device_type, Device::from_name)?,
            ..Options::default()
        };
        let flags = &mut options.preprocess;
        flags.standard =
            given("standard", self.standard, |name| name.parse().ok())?.unwrap_or_default();
        flags.target = given("target", self.target, Target::from_triple)?.unwrap_or(flags.target);
        flags.include_dirs = self.include_dirs;
        flags.macros = self.defines.into_iter().map(MacroOption::Define).collect();
        options.policy.strict = self.strict;
        Ok(options)
    }
}

fn given<T>(what: &str, name: &str, find: fn(&str) -> Option<T>) -> Result<Option<T>> {
    let unknown = || Error::invalid(format!("`{name}` is not a {what} that accir knows"));
    (!name.is_empty()).then(|| find(name).ok_or_else(unknown)).transpose()
}
