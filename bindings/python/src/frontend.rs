//! Parsing, checking and lowering source text.

use std::path::PathBuf;

use accir::directive::{Clause, ClauseKind, DataAction, Device, Directive};
use accir::{Findings, Lowered, Options, Source};
use accir_c::{Error, Settings};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyDict, PyMapping, PyTuple};

use crate::context::Context;
use crate::error::{diagnostics, raise, record, source_error, unknown_option};
use crate::frames;
use crate::module::Module;

/// A `str` or `bytes`.
#[derive(FromPyObject)]
pub enum Text {
    Str(PyBackedStr),
    Bytes(PyBackedBytes),
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Str(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

/// What a macro is defined as. Python's own words for `True` and `None` mean nothing in C.
#[derive(FromPyObject)]
enum Body {
    Text(String),
    Integer(i128),
    Real(f64),
}

fn define((name, body): (String, Option<Body>)) -> String {
    match body {
        None => name,
        Some(Body::Text(text)) => format!("{name}={text}"),
        Some(Body::Integer(number)) => format!("{name}={number}"),
        Some(Body::Real(number)) => format!("{name}={number:?}"),
    }
}

fn read_source(source: &Bound<'_, PyAny>) -> PyResult<Source> {
    if !source.hasattr("__fspath__")? {
        return Ok(Source::new("<string>", source.extract::<Text>()?));
    }
    let path: PathBuf = source.extract()?;
    let failure = |why: std::io::Error| {
        PyOSError::new_err((
            why.raw_os_error(),
            why.kind().to_string(),
            path.as_os_str().to_owned(),
        ))
    };
    source.py().detach(|| Source::read(&path)).map_err(failure)
}

fn read_arguments(
    source: &Bound<'_, PyAny>,
    language: Option<&str>,
    keywords: Option<&Bound<'_, PyDict>>,
) -> PyResult<(Source, Options)> {
    let mut source = read_source(source)?;
    let mut settings = Settings::default();
    let [mut standard, mut target, mut device_type] = [const { String::new() }; 3];
    for (keyword, value) in keywords.into_iter().flatten() {
        match keyword.extract()? {
            "name" | "standard" | "target" | "device_type" if value.is_none() => {}
            "name" => source.name = value.extract()?,
            "standard" => standard = value.extract()?,
            "target" => target = value.extract()?,
            "device_type" => device_type = value.extract()?,
            "include_dirs" => settings.include_dirs = value.extract()?,
            "strict" => settings.strict = value.extract()?,
            "defines" => {
                let pairs: Vec<_> = value.cast::<PyMapping>()?.items()?.extract()?;
                settings.defines = pairs.into_iter().map(define).collect();
            }
            other => return Err(unknown_option(other)),
        }
    }
    let settings = Settings {
        language: language.unwrap_or(""),
        standard: &standard,
        target: &target,
        device_type: &device_type,
        ..settings
    };
    Ok((source, settings.options().map_err(raise)?))
}

/// Lowers source text, or the file at a `pathlib.Path`, to a verified module. Other threads go on
/// meanwhile. Raises `accir.Error` if the source has an error.
///
/// The module is in `context`, or in this thread's context, or else in a new one.
#[pyfunction]
#[pyo3(signature = (source, language=None, *, context=None, **options))]
pub fn lower<'py>(
    source: &Bound<'py, PyAny>,
    language: Option<&str>,
    context: Option<Bound<'py, Context>>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, Module>> {
    let py = source.py();
    let (source, options) = read_arguments(source, language, options)?;
    let context = context.or_else(|| frames::context(py)).map_or_else(|| Context::new(py), Ok)?;
    let owner = context.get();
    let lowered = py.detach(|| owner.with(|state| Ok(accir::lower(state, &source, &options))))?;
    let Lowered { module, warnings } = lowered.map_err(|found| source_error(py, &found))?;
    Module::object(&context, module, warnings)
}

/// Checks what `lower` takes, without building IR. Gives the warnings, or raises `accir.Error`.
#[pyfunction]
#[pyo3(signature = (source, language=None, **options))]
pub fn check(
    source: &Bound<'_, PyAny>,
    language: Option<&str>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<Py<PyAny>>> {
    let py = source.py();
    let (source, options) = read_arguments(source, language, options)?;
    warnings(py, py.detach(|| accir::check(&source, &options)))
}

fn warnings(py: Python<'_>, verdict: Result<Findings, Findings>) -> PyResult<Vec<Py<PyAny>>> {
    diagnostics(py, &verdict.map_err(|found| source_error(py, &found))?)
}

fn parse(py: Python<'_>, text: &str, language: &str) -> PyResult<Directive> {
    let language = language.parse().map_err(|why| raise(Error::invalid(why)))?;
    accir::parse_directive(text, language).map_err(|found| source_error(py, &found))
}

/// Parses a directive, with or without its sentinel. Raises `accir.Error` if its syntax is wrong.
#[pyfunction]
#[pyo3(signature = (text, language="c"))]
pub fn parse_directive<'py>(
    py: Python<'py>,
    text: &str,
    language: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let directive = parse(py, text, language)?;
    let clauses = directive.all_clauses().map(|clause| clause_record(py, &directive, clause));
    let clauses = PyTuple::new(py, clauses.collect::<PyResult<Vec<_>>>()?)?;
    let routine = directive.routine.map(|name| directive.argument_text(name));
    record(py, "Directive")?.call1((
        directive.kind.spelling(),
        directive.to_string(),
        routine,
        clauses,
    ))
}

/// Checks a directive's syntax, and which clauses may stand on it and together. Gives the warnings,
/// or raises `accir.Error`.
#[pyfunction]
#[pyo3(signature = (text, language="c"))]
pub fn check_directive(py: Python<'_>, text: &str, language: &str) -> PyResult<Vec<Py<PyAny>>> {
    warnings(py, accir::check_directive(&parse(py, text, language)?))
}

fn clause_record<'py>(
    py: Python<'py>,
    directive: &Directive,
    clause: &Clause,
) -> PyResult<Bound<'py, PyAny>> {
    let tuple = |words: &mut dyn Iterator<Item = &str>| PyTuple::new(py, Vec::from_iter(words));
    let data = if let ClauseKind::Data(data) = &clause.kind { Some(data) } else { None };
    let operator = data.and_then(|data| match data.action {
        DataAction::Reduction(operator) => Some(operator.spelling(directive.language)),
        _ => None,
    });
    record(py, "Clause")?.call1((
        clause.name().spelling(),
        directive.clause_text(clause),
        tuple(&mut clause.arguments().into_iter().map(|id| directive.argument_text(id)))?,
        tuple(&mut data.iter().flat_map(|data| data.modifiers.iter()).map(|it| it.spelling()))?,
        operator,
        tuple(&mut clause.devices.iter().map(device_name))?,
    ))
}

fn device_name(device: Device) -> &'static str {
    if device == Device::General { "none" } else { device.spelling() }
}
