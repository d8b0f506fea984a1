//! The preprocessor, on tokens and on lines.

#![no_main]

use accir::host::Language;
use accir_fuzz::{options, show};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for language in [Language::C, Language::Fortran] {
        let options = options(language, input);
        show(&accir::frontend::preprocess("input".as_ref(), input.into(), &options).1);
    }
});
