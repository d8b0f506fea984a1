//! Checking and lowering source text.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use accir::{Lowered, Options, Source};

use crate::call::{enter, guard};
use crate::diagnostics::report;
use crate::handles::*;
use crate::support::{AccirLogicalResult, AccirStringRef, slice};
use crate::{Error, Result, Settings};

/// How to read source text. Each field is spelled as its flag takes it, and zero means the default.
#[repr(C)]
pub struct AccirSourceOptions {
    /// `-x`, such as `c` or `fortran`. By default the file's extension tells.
    pub language: AccirStringRef,
    /// `-std=`
    pub standard: AccirStringRef,
    /// `--target`
    pub target: AccirStringRef,
    /// `--device-type`
    pub device_type: AccirStringRef,
    pub num_include_dirs: isize,
    /// `-I`
    pub include_dirs: *const AccirStringRef,
    pub num_defines: isize,
    /// `-D`, each as `NAME` or `NAME=BODY`.
    pub defines: *const AccirStringRef,
    /// `--strict`
    pub strict: bool,
}

unsafe fn path(path: &AccirStringRef) -> Result<PathBuf> {
    Ok(OsStr::from_bytes(unsafe { path.bytes() }?).into())
}

unsafe fn read_options(options: *const AccirSourceOptions) -> Result<Options> {
    let Some(given) = (unsafe { options.as_ref() }) else { return Ok(Options::default()) };
    let settings = unsafe {
        let include_dirs = slice(given.num_include_dirs, given.include_dirs)?.iter();
        let defines = slice(given.num_defines, given.defines)?.iter();
        Settings {
            language: given.language.text()?,
            standard: given.standard.text()?,
            target: given.target.text()?,
            device_type: given.device_type.text()?,
            include_dirs: include_dirs.map(|dir| path(dir)).collect::<Result<_>>()?,
            defines: defines.map(|it| it.text().map(str::to_owned)).collect::<Result<_>>()?,
            strict: given.strict,
        }
    };
    settings.options()
}

unsafe fn in_memory(name: AccirStringRef, text: AccirStringRef) -> Result<Source> {
    unsafe { Ok(Source::new(path(&name)?, text.bytes()?)) }
}

unsafe fn on_disk(file: AccirStringRef) -> Result<Source> {
    let file = unsafe { path(&file) }?;
    Source::read(&file)
        .map_err(|why| Error::invalid(format!("cannot read `{}`: {why}", file.display())))
}

unsafe fn lower(
    context: AccirContext,
    source: impl FnOnce() -> Result<Source>,
    options: *const AccirSourceOptions,
) -> AccirModule {
    guard(context.session(), || {
        let source = source()?;
        let options = unsafe { read_options(options) }?;
        let lowered = enter(context, |call, ()| Ok(accir::lower(call, &source, &options)))?;
        report(context.session(), lowered.map(|Lowered { module, warnings }| (module, warnings)))
    })
}

unsafe fn check(
    context: AccirContext,
    source: impl FnOnce() -> Result<Source>,
    options: *const AccirSourceOptions,
) -> AccirLogicalResult {
    guard(context.session(), || {
        let verdict = accir::check(&source()?, &unsafe { read_options(options) }?);
        report(context.session(), verdict.map(|warnings| ((), warnings)))
    })
}

/// The verified IR of `text`, which is the contents of a file called `name`. The caller owns the
/// module. Diagnostics go to the handlers, and after an error the module is null. `options` may be
/// null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirModuleCreateLower(
    context: AccirContext,
    name: AccirStringRef,
    text: AccirStringRef,
    options: *const AccirSourceOptions,
) -> AccirModule {
    unsafe { lower(context, || in_memory(name, text), options) }
}

/// As `accirModuleCreateLower`, for the file at `path`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirModuleCreateLowerFromFile(
    context: AccirContext,
    path: AccirStringRef,
    options: *const AccirSourceOptions,
) -> AccirModule {
    unsafe { lower(context, || on_disk(path), options) }
}

/// Checks source text without lowering it. Diagnostics go to the handlers, and an error is a failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirCheck(
    context: AccirContext,
    name: AccirStringRef,
    text: AccirStringRef,
    options: *const AccirSourceOptions,
) -> AccirLogicalResult {
    unsafe { check(context, || in_memory(name, text), options) }
}

/// As `accirCheck`, for the file at `path`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirCheckFile(
    context: AccirContext,
    path: AccirStringRef,
    options: *const AccirSourceOptions,
) -> AccirLogicalResult {
    unsafe { check(context, || on_disk(path), options) }
}
