//! Every code has an explanation whose examples hold, and a golden rendering.

use accir::codes::{self, Explanation};
use accir::frontend::{Analysis, Options};
use accir::source::{Unit, render};

/// The faults of an example, saved as a file so that it can include itself.
fn faults(language: &str, text: &str) -> (Unit, String) {
    let folder = tempfile::tempdir().unwrap();
    let extension = if language == "fortran" { "f90" } else { language };
    let path = folder.path().join("example").with_extension(extension);
    std::fs::write(&path, text).unwrap();
    let mut analysis =
        Analysis::new(path.to_str().unwrap(), text.as_bytes().into(), &Options::default());
    analysis.lower();
    let unit = analysis.unit;
    let shown = render(&unit, unit.diagnostics.as_slice(), false);
    (unit, shown.replace(&format!("{}/", folder.path().display()), ""))
}

#[test]
fn each_wrong_example_shows_only_its_code_and_each_right_one_is_clean() {
    let (mut golden, mut failures) = (String::new(), String::new());
    for code in codes::all() {
        let explanation =
            Explanation::of(code).unwrap_or_else(|| panic!("{} has no explanation", code.id));
        let Some(examples) = explanation.examples else {
            assert_eq!(code, &codes::lower::INVALID_IR, "only accir's own fault has no example");
            continue;
        };
        let (unit, wrong) = faults(examples.language, examples.wrong);
        if !unit.diagnostics.as_slice().iter().map(|fault| fault.code).eq([code]) {
            failures += &format!("the wrong example of {} gives:\n{wrong}\n", code.id);
        }
        let (_, right) = faults(examples.language, examples.right);
        if !right.is_empty() {
            failures += &format!("the right example of {} gives:\n{right}\n", code.id);
        }
        golden += &wrong;
    }
    assert!(failures.is_empty(), "{failures}");
    insta::with_settings!({ snapshot_path => "check/snapshots", omit_expression => true }, {
        insta::assert_snapshot!("every_code", golden);
    });
}

#[test]
fn identifiers_and_names_are_unique() {
    for code in codes::all() {
        assert_eq!(codes::find(code.id), Some(code));
        assert_eq!(codes::find(code.name), Some(code));
    }
}

#[test]
fn the_manual_is_current() {
    let is_current = std::fs::read_to_string("docs/diagnostics.md").unwrap() == codes::manual();
    assert!(is_current, "run `accir explain --markdown > docs/diagnostics.md`");
}
