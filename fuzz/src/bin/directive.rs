//! The directive parser and printer, and a lone directive with declarations after its first line.

#![no_main]

use accir::directive::{self, Language as Spelling};
use accir::frontend::{Analysis, Lone};
use accir::host::Language;
use accir_fuzz::{exercise, options};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (text, declarations) = input.split_once('\n').unwrap_or((input, ""));
    for (spelling, language) in [(Spelling::C, Language::C), (Spelling::Fortran, Language::Fortran)]
    {
        if let Ok(printed) = directive::parse(text, spelling).map(|parsed| parsed.to_string()) {
            assert_eq!(directive::parse(&printed, spelling).unwrap().to_string(), printed);
        }
        let lone = Lone { directive: text, declarations };
        exercise(Analysis::of_directive(lone, &options(language, input.as_bytes())));
    }
});
