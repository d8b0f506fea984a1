//! Errors as exceptions, and diagnostics as records.

use accir::Findings;
use accir::ir::{self, Fault};
use accir_c::Error as Refusal;
use pyo3::exceptions::{PyIndexError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(accir._records, Error);
import_exception!(accir._records, MLIRError);

pub fn raise(refusal: Refusal) -> PyErr {
    use ir::Error::*;
    let message = refusal.to_string();
    match refusal {
        Refusal::Ir(StaleOperation | StaleBlock | StaleRegion | StaleValue) => {
            PyRuntimeError::new_err(format!("{message}: it has been erased"))
        }
        Refusal::Destroyed | Refusal::Panic => PyRuntimeError::new_err(message),
        Refusal::Ir(OutOfRange) => PyIndexError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

pub fn unknown_option(name: &str) -> PyErr {
    PyTypeError::new_err(format!("there is no option `{name}`"))
}

/// One of the classes of `accir._records`.
pub fn record<'py>(py: Python<'py>, class: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("accir._records")?.getattr(class)
}

pub fn diagnostics(py: Python<'_>, findings: &Findings) -> PyResult<Vec<Py<PyAny>>> {
    let class = record(py, "Diagnostic")?;
    let records = findings.messages().zip(findings.rendered(false)).map(|(message, rendered)| {
        let place = message.location.map(|at| (at.file, at.start.line, at.start.column));
        let (file, line, column) = place.unwrap_or_default();
        let severity = message.severity.spelling();
        let code = message.code;
        class.call1((severity, message.text, file, line, column, code.id, code.name, rendered))
    });
    records.map(|record| record.map(Bound::unbind)).collect()
}

/// The exception for source text that has an error.
pub fn source_error(py: Python<'_>, findings: &Findings) -> PyErr {
    diagnostics(py, findings).map_or_else(|error| error, |all| Error::new_err((all,)))
}

/// The arguments of the `Diagnostic` for a fault in IR.
pub struct IrFault(String, String, u32, u32);

impl IrFault {
    pub fn all(context: &ir::Context, verdict: Result<(), Vec<Fault>>) -> Vec<Self> {
        let faults = verdict.err().into_iter().flatten();
        let located = |Fault { location: at, message, .. }| {
            Self(
                message,
                String::from_utf8_lossy(context.bytes(at.file)).into(),
                at.line,
                at.column,
            )
        };
        faults.map(located).collect()
    }
}

/// Raises `MLIRError` unless there are no faults.
pub fn raise_faults(py: Python<'_>, faults: Vec<IrFault>) -> PyResult<()> {
    if faults.is_empty() { Ok(()) } else { Err(ir_error(py, faults)) }
}

pub fn parse_error(py: Python<'_>, error: ir::ParseError) -> PyErr {
    ir_error(py, vec![IrFault(error.to_string(), String::new(), 0, 0)])
}

fn ir_error(py: Python<'_>, faults: Vec<IrFault>) -> PyErr {
    let records = faults.into_iter().map(|IrFault(message, file, line, column)| {
        Ok(record(py, "Diagnostic")?.call1(("error", message, file, line, column))?.unbind())
    });
    let records: PyResult<Vec<_>> = records.collect();
    records.map_or_else(|error| error, |all| MLIRError::new_err((all,)))
}
