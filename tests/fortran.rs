//! Fortran: modules among files, scopes, source forms and faults. Its IR is in the goldens.

mod common;

use accir::frontend::{Analysis, Options};
use accir::ir::PrintOptions;
use common::{mlir_opt, transcript};

fn assert_transcript(name: &str, folder: &str, commands: &[&str]) {
    insta::with_settings!({ snapshot_path => "fortran/snapshots", omit_expression => true }, {
        insta::assert_snapshot!(name, transcript(folder, commands));
    });
}

fn ir_of(name: &str, text: &str) -> String {
    let mut analysis = Analysis::new(name, text.as_bytes().into(), &Options::default());
    let mut ir = String::new();
    analysis.print(PrintOptions::default(), &mut |piece| ir.push_str(piece));
    let faults = analysis.unit.diagnostics.as_slice();
    assert!(faults.is_empty(), "{}", accir::source::render(&analysis.unit, faults, false));
    ir
}

#[test]
fn modules_are_found_among_the_files_and_the_include_folders() {
    let commands = [
        "report src -Iinclude -DLANES=32",
        "report src/a_main.f90",
        "check src/b_solver.F90 -DLANES=32 --format short",
        "lower -E src/b_solver.F90 -DLANES=8",
        "run src/a_main.f90",
    ];
    assert_transcript("project", "tests/fortran/project", &commands);
}

#[test]
fn declarations_give_each_name_its_type_and_size() {
    assert_transcript("scopes", "tests/fortran", &["report scopes.f90"]);
    mlir_opt(&[], &ir_of("scopes.f90", include_str!("fortran/scopes.f90")));
}

#[test]
fn a_region_gets_just_the_variables_that_it_uses() {
    assert_transcript("attributes", "tests/fortran", &["report attributes.f90"]);
    mlir_opt(&[], &ir_of("attributes.f90", include_str!("fortran/attributes.f90")));
}

#[test]
fn blanks_mean_nothing_in_fixed_form() {
    let program = |lines: [&str; 4]| {
        let [declaration, header, last, end] = lines.map(|line| format!("      {line}\n"));
        let last = last.replacen("      ", "10    ", 1);
        ir_of("p.f", &format!("{declaration}c$acc parallel loop\n{header}{last}{end}"))
    };
    let plain = program(["integer last1", "do 10 index = 1, last1 + 1000", "continue", "end"]);
    let spaced = ["int eger la st 1", "d o 1 0 in dex = 1, last 1 + 1 000", "con tinue", "e n d"];
    assert_eq!(program(spaced), plain);
    assert_eq!(program(["integerlast1", "do10index=1,last1+1000", "continue", "end"]), plain);
}

#[test]
fn the_rules_hold_in_fortran() {
    assert_transcript("faults", "tests/fortran", &["check faults.f90"]);
}

#[test]
fn the_form_goes_by_extension_or_by_flag() {
    let commands = [
        "check --format short fortran_fixed_form.f",
        "check --format short -ffixed-line-length-132 fortran_fixed_form.f",
        "check --format short -ffixed-form fortran_atomic.f90 -ffree-form -ffree-line-length-none -cpp",
    ];
    assert_transcript("forms", "tests/golden", &commands);
}

#[test]
fn optional_end_directives_and_letter_case_change_nothing() {
    let program = |start: &str, end: &str| {
        let text = format!("real a(4)\n{start}\ndo i = 1, 4\na(i) = 0\nend do\n{end}\nend");
        ir_of("p.f90", &text)
    };
    let plain = program("!$acc kernels loop gang", "");
    assert!(plain.contains("acc.loop combined(kernels) gang"));
    assert_eq!(program("!$acc kernels loop gang", "!$acc end kernels loop"), plain);
    assert_eq!(program("  !$ACC Kernels LOOP gang ! why", "!$Acc EndKernels Loop"), plain);
    assert_eq!(program("!$acc kern&\n\n!$acc&els loop &\n!$acc gang", ""), plain);
}

#[test]
fn messages_about_sections_speak_of_fortran() {
    let text = "subroutine s(a, n)\nreal a(100)\ndo k = 1, n\n\
                !$acc update self(a(k), a(n), a(101), a(50:120), a(-1:2))\nend do\n\
                !$acc host_data use_device(a(1:2))\n!$acc end host_data\nend";
    let findings = accir::check(&accir::Source::new("a.f90", text), &Options::default()).unwrap();
    let shown: Vec<_> = findings.rendered(false).collect();
    let expected =
        ["`a(n)` is one element", "ends 1 past", "ends 20 past", "starts 2 before", "no effect"];
    assert_eq!(shown.len(), expected.len(), "{shown:?}");
    for (message, words) in shown.iter().zip(expected) {
        assert!(message.contains(words) && !message.contains("length"), "{message}");
    }
    let fixes: Vec<_> = findings.messages().filter_map(|message| message.fix).collect();
    let [fix] = &fixes[..] else { panic!("only `a(n)` has a fix") };
    let mut fixed = text.to_owned();
    fixed.replace_range(fix.location.start.offset..fix.location.end.offset, &fix.replacement);
    assert_eq!(fixed, text.replace("a(n)", "a(:n)"));
}
