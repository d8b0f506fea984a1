//! The Fortran host, in fixed form if the input starts as a comment does there.

#![no_main]

use accir::frontend::Analysis;
use accir::host::Language;
use accir_fuzz::{exercise, options};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let name = if input.starts_with(b"C") { "input.f" } else { "input.f90" };
    exercise(Analysis::new(name, input.into(), &options(Language::Fortran, input)));
});
