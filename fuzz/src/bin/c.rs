//! The C host.

#![no_main]

use accir::frontend::Analysis;
use accir::host::Language;
use accir_fuzz::{exercise, options};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    exercise(Analysis::new("input.c", input.into(), &options(Language::C, input)));
});
