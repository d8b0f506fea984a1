//! The `check`, `report` and `explain` commands: projects, formats, warning flags and exit status.

mod common;

use common::{folder, transcript};

fn assert_transcript(name: &str, folder: &str, commands: &[&str]) {
    insta::with_settings!({ snapshot_path => "check/snapshots", omit_expression => true }, {
        insta::assert_snapshot!(name, transcript(folder, commands));
    });
}

const PROJECT: &str = "tests/check/project";

#[test]
fn a_project_is_checked_in_order_and_a_header_fault_shows_once() {
    let commands = [
        "check -p build",
        "check --format short -p build src/sum~up.c",
        "check --format short -Iinclude -DLANES=32 .",
        "check --format short -Iinclude missing.c src/sum~up.c",
        "check -p src",
        "check build",
        "check --format xml src",
    ];
    assert_transcript("project", PROJECT, &commands);
}

#[test]
fn json_and_sarif_hold_places_and_fixes() {
    assert_transcript(
        "formats",
        PROJECT,
        &["check --format json -p build src/sum~up.c", "check --format sarif -p build"],
    );
}

#[test]
fn a_warning_is_turned_off_or_into_an_error_by_name() {
    let flags = [
        "--strict",
        "--strict -w",
        "--strict -Wno-error=empty-directive -Werror=A0703",
        "-Wall -Werror -Wno-empty-directive",
        "-Wno-empty-directive -Wno-missing-reduction -Wempty-directive",
        "-w -Wno-mising-reduction -Wno-unknown-clause",
    ];
    let commands =
        flags.map(|flags| format!("check --format short -Iinclude src/sum~up.c {flags}"));
    assert_transcript("warning_flags", PROJECT, &commands.each_ref().map(String::as_str));
}

#[test]
fn the_report_says_what_moves_and_why() {
    let commands = [
        "report report.c",
        "report --device-type nvidia report.c",
        "report --format json ../../examples/saxpy.c",
    ];
    assert_transcript("report", "tests/check", &commands);
}

#[test]
fn a_code_is_explained_by_identifier_or_name() {
    assert_transcript(
        "explain",
        ".",
        &["explain a0406", "explain single-element", "explain level-nestin"],
    );
    assert_eq!(transcript(".", &["explain"]).lines().count(), accir::codes::all().count() + 3);
}

#[test]
fn a_device_type_leaves_no_key_in_the_ir_but_keeps_a_selection() {
    let text = "void f(void) {\n#pragma acc init device_type(radeon)\n\
        #pragma acc parallel loop vector(4) num_gangs(11) device_type(nvidia) num_gangs(22)\n\
        for (int i = 0; i < 9; i++);\n}";
    let folder = folder(&[("f.c", text)]);
    let shown = transcript(
        folder.path().to_str().unwrap(),
        &["lower --format short --device-type NVIDIA f.c"],
    );
    let counts = ["<nvidia>", "constant 11", "constant 22", "<radeon>", "A0407"]
        .map(|text| shown.matches(text).count());
    assert_eq!(counts, [0, 0, 1, 1, 1], "{shown}");
}

#[test]
fn a_flood_is_cut_off_with_a_count() {
    let text = format!("void f(void) {{\n{}}}", "#pragma acc wait finalize\n".repeat(250));
    let folder = folder(&[("f.c", &text)]);
    let shown = transcript(folder.path().to_str().unwrap(), &["check --format short f.c"]);
    assert_eq!(shown.matches("error[A0201]").count(), 100);
    assert!(shown.ends_with("note: 150 more messages not shown\n[exit 1]\n\n"), "{shown}");
}

#[test]
fn the_manual_shows_the_report_of_the_example() {
    let shown = transcript(".", &["report examples/saxpy.c"]);
    assert!(include_str!("../docs/check.md").contains(shown.strip_suffix("[exit 0]\n\n").unwrap()));
}
