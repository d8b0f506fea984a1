//! Input as users really save it, and input past the limits, in every language.

mod common;

use std::path::Path;

use accir::Source;
use accir::frontend::{Analysis, Lone, Options};
use accir::host::Language;
use accir::ir::PrintOptions;
use accir::source::{Message, Severity};

/// The IR, or the first error.
fn outcome(mut analysis: Analysis) -> Result<String, String> {
    let mut ir = String::new();
    if analysis.print(PrintOptions::default(), &mut |piece| ir.push_str(piece)) {
        return Ok(ir);
    }
    let faults = analysis.unit.diagnostics.as_slice();
    assert!(faults.len() < 300, "a flood of {} faults", faults.len());
    let error = faults.iter().find(|fault| fault.severity == Severity::Error).unwrap();
    Err(Message::new(&analysis.unit.sources, error).text)
}

fn lower(name: &str, text: impl AsRef<[u8]>) -> Result<String, String> {
    outcome(Analysis::new(name, text.as_ref().into(), &Options::default()))
}

fn lower_lone(language: Language, directive: &str, declarations: &str) -> Result<String, String> {
    let options = Options { language: Some(language), ..Options::default() };
    outcome(Analysis::of_directive(Lone { directive, declarations }, &options))
}

#[track_caller]
fn assert_refused(outcome: Result<String, String>, cause: &str) {
    let error = outcome.map(|ir| ir.len()).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

fn numbered(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}

fn variants(path: &Path, clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let is_fortran = Language::of(path) == Some(Language::Fortran);
    let comment: &[u8] = if is_fortran { b"! caf\xe9\n" } else { b"// caf\xe9\n" };
    let indent =
        if path.extension().is_some_and(|extension| extension == "f") { "      " } else { "  " };
    let utf8 = |text: String| text.into_bytes();
    vec![
        ("CRLF", utf8(clean.replace('\n', "\r\n"))),
        ("a byte-order mark", utf8(format!("\u{feff}{clean}"))),
        ("a Latin-1 comment", [clean.as_bytes(), comment].concat()),
        ("tabs", utf8(clean.replace(&format!("\n{indent}"), "\n\t").replace("acc ", "acc\t"))),
        ("trailing blanks", utf8(clean.replace('\n', " \t \n"))),
        ("no last newline", utf8(clean.trim_end().to_owned())),
    ]
}

#[test]
fn each_way_of_saving_a_golden_gives_the_same_ir() {
    insta::glob!("golden/*", |path| {
        let name = path.to_str().unwrap();
        let clean = std::fs::read_to_string(path).unwrap();
        let ir = lower(name, &clean);
        assert!(ir.is_ok());
        for (change, text) in variants(path, &clean) {
            assert!(lower(name, text) == ir, "{name} changes with {change}");
        }
    });
}

#[test]
fn a_lone_directive_may_be_pasted_from_a_file() {
    let lower = |directive| {
        outcome(Analysis::of_directive(Lone { directive, declarations: "" }, &Options::default()))
    };
    let c = ["\u{feff}#pragma acc data \\\r\n\tcopy(a, b) // copy(c)\r\n", "acc\tdata copy(a, b) "];
    let fortran = [
        "\u{feff}!$acc data & ! it's\r\n\r\n  ! copy(c)\n  !$acc co&\r\n!$acc&py(a, b)\n",
        "! the arrays\n!$acc\tdata &\n  copy(a, &\n  & b)",
        "C$ACC DATA\nC$ACC+COPY(a,\n*$ACC& b)\n",
    ];
    for (clean, pasted) in [("data copy(a, b)", &c[..]), ("!$acc data copy(a, b)", &fortran)] {
        for text in pasted {
            assert_eq!(lower(text).unwrap(), lower(clean).unwrap(), "{text}");
        }
    }
    assert_refused(lower("!$acc loop\n!$acc loop"), "only one directive");
}

#[test]
fn utf16_is_named() {
    for name in ["a.c", "a.cpp", "a.f90", "a.f"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            for text in ["\u{feff}\n      end\n", "      end\n"] {
                assert_refused(
                    lower(name, text.encode_utf16().flat_map(order).collect::<Vec<_>>()),
                    "UTF-16",
                );
            }
        }
    }
}

#[test]
fn a_module_in_utf16_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let text: Vec<_> = "\u{feff}module m\nend".encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(folder.path().join("m.f90"), text).unwrap();
    let mut options = Options::default();
    options.preprocess.include_dirs.push(folder.path().into());
    assert_refused(outcome(Analysis::new("a.f90", b"use m\nend"[..].into(), &options)), "UTF-16");
}

#[test]
fn fortran_may_have_the_comments_of_c() {
    let commented = "/* It's ours,\n\n * and stays so. */\n      real a(3) /* x */ /*/ y */
!$acc kernels /* z */ copy(a)\n      a = 1 /* b */\n!$acc end kernels\n      print *, '/* a */' ! /*
    1 format(a/*(i3))\n    2 format(3h/* )\n      end";
    for name in ["a.F90", "a.F"] {
        let ir = lower(name, commented).unwrap();
        assert!(
            ir.contains(r#"source = "a = 1", variables = ["a"]"#) && ir.contains("'/* a */'"),
            "{ir}"
        );
        assert_refused(lower(name, "      end\n/* x\n"), "no closing");
    }
}

#[test]
fn a_raw_string_has_the_same_line_ends_in_any_file() {
    let clean = "void f() {\n#pragma acc wait\ng(R\"(a\nb)\");\n}";
    assert_eq!(
        lower("a.cpp", clean.replace('\n', "\r\n")).unwrap(),
        lower("a.cpp", clean).unwrap()
    );
}

#[test]
fn a_column_is_given_in_bytes_and_in_characters() {
    let columns = |text: &[u8]| {
        let findings = accir::check(&Source::new("a.c", text), &Options::default()).unwrap_err();
        let start = findings.messages().next().unwrap().location.unwrap().start;
        (start.column, start.character)
    };
    assert_eq!(columns("\u{feff}/*é€*/int a = b;".as_bytes()), (21, 15));
    assert_eq!(columns(b"// \xc3\xa9\n/*\xe9\xb0*/int a = b;"), (15, 15));
}

#[test]
fn a_message_leaves_out_a_very_long_line() {
    let source = Source::new("a.c", format!("{}int a = b;", " ".repeat(5000)));
    let shown = format!("{:?}", accir::check(&source, &Options::default()).unwrap_err());
    assert!(shown.starts_with("a.c:1:5009: error") && shown.len() < 200, "{shown}");
}

#[test]
fn awkward_text_stays_text() {
    const AWKWARD: &str = "q\"\\ \u{1}\u{1b}[0m\t$(x)`y`";
    let folder = tempfile::tempdir().unwrap();
    let name = format!("{AWKWARD}\n.f90");
    let source = format!(
        "print *, '{AWKWARD}'\n!$acc set device_type(lost) device_num(len('{AWKWARD}'))\nend"
    );
    std::fs::write(folder.path().join(&name), source).unwrap();
    let output = |arguments: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_accir"));
        let output =
            command.current_dir(&folder).args(arguments.split(' ')).arg(&name).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stdout).unwrap()
    };
    let ir = common::mlir_opt(&["--mlir-print-debuginfo"], &output("lower --locations"));
    assert!(ir.contains(r"print *, 'q\22\\ \01\1B[0m\09$(x)`y`'"), "{ir}");
    let json = |arguments| serde_json::from_str::<serde_json::Value>(&output(arguments)).unwrap();
    for arguments in ["check --format json", "report --format json", "lower --emit ast"] {
        assert_eq!(json(arguments)[0]["location"]["file"], name);
    }
    let place = &json("check --format sarif")["runs"][0]["results"][0]["locations"][0];
    assert_eq!(
        place["physicalLocation"]["artifactLocation"]["uri"],
        "q%22%5C%20%01%1B%5B0m%09%24%28x%29%60y%60%0A.f90"
    );
}

#[test]
fn large_fortran_lowers() {
    let lowers = |body: String, op: &str, count: usize| {
        let ir = lower("a.f90", format!("subroutine s(n)\n{body}\nend")).unwrap();
        assert_eq!(ir.matches(op).count(), count);
    };
    let names = numbered(5000, ", ", |k| format!("v{k}"));
    lowers(format!("!$acc enter data copyin({names})"), "acc.copyin", 5000);
    lowers(format!("common /b/ {names}\n!$acc update device(v4999)"), "[19996]", 1);
    lowers("!$acc wait(n)\n".repeat(5000), "acc.wait", 5000);
    lowers("!$acc data copy(a)\n".repeat(100) + &"!$acc end data\n".repeat(100), "acc.data", 100);
    lowers(format!("!$acc wait({})", ["n"; 5000].join(" + ")), "arith.addi", 4999);
    let arms = numbered(2000, "else ", |k| format!("if (n == {k}) then\n!$acc wait\n"));
    lowers(format!("{arms}end if"), "acc.wait", 2000);
    let modules = numbered(1000, "", |k| format!("module m{}\nuse m{k}\nend\n", k + 1));
    let chain = format!("module m0\nreal a(7)\nend\n{modules}use m1000\n!$acc update self(a)\nend");
    assert!(lower("a.f90", chain).unwrap().contains("@m0.a"));
}

#[test]
fn fortran_past_a_limit_is_refused() {
    let refused =
        |body: String, cause| assert_refused(lower("a.f90", format!("{body}\nend")), cause);
    let nest =
        |open: &str, close: &str| format!("{}n{}", open.repeat(10_000), close.repeat(10_000));
    refused(format!("!$acc wait({})", nest("(", ")")), "256 levels");
    refused(format!("!$acc wait({})", nest("-", "")), "256 levels");
    refused(format!("!$acc wait({})", nest("n // ", "")), "256 levels");
    refused(format!("use lost\n!$acc update self({})", nest("n%", "")), "256 levels");
    refused(format!("integer a(1)\nx = {}", nest("a(", ")")), "256 levels");
    refused("block\n".repeat(100_000), "4096 levels");
    refused("!$acc data copy(a)\n".repeat(20_000), "4096 levels");
    refused("subroutine s\ninterface\n".repeat(20_000), "4096 levels");
    refused("!$acc bogus\n".repeat(200_000), "bogus");
    refused("!$acc parallel loop collapse(2000000000)\ndo i = 1, n\nend do".into(), "only 1");
    refused("real a(1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1)\n!$acc update self(a)".into(), "15");
    let doubling = numbered(40, "", |k| format!("#define M{} M{k} + M{k}\n", k + 1));
    refused(format!("{doubling}n = M40"), "the limit is");
    assert!(lower("a.f90", (0..=255).cycle().take(100_000).collect::<Vec<u8>>()).is_err());

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.f90");
    let text = "include 'a.f90'\n".repeat(2);
    std::fs::write(&path, &text).unwrap();
    assert_refused(lower(path.to_str().unwrap(), text), "the limit is 200");
}

#[test]
fn a_lone_directive_is_lowered_or_refused_at_any_size() {
    for language in [Language::C, Language::Cxx, Language::Fortran] {
        let names = numbered(5000, ", ", |k| format!("v{k}"));
        let ir = lower_lone(language, &format!("enter data copyin({names})"), "").unwrap();
        assert_eq!(ir.matches("acc.copyin").count(), 5000);
        let nest = format!("wait({}n{})", "(".repeat(10_000), ")".repeat(10_000));
        match lower_lone(language, &nest, "") {
            outcome if language == Language::Fortran => assert_refused(outcome, " levels deep"),
            outcome => assert!(outcome.unwrap().contains("acc.wait")),
        }
        assert_refused(lower_lone(language, "loop collapse(2000000000)", ""), "only 64");
        assert_refused(
            lower_lone(language, &format!("serial{}", " bogus".repeat(20_000)), ""),
            "bogus",
        );
    }
}

/// Each file once hung, panicked or gave IR that did not verify.
#[test]
fn what_fuzzing_found_is_lowered_or_refused() {
    insta::glob!("findings/*", |path| {
        match lower(path.to_str().unwrap(), std::fs::read(path).unwrap()) {
            Ok(ir) => drop(common::mlir_opt(&[], &ir)),
            Err(error) => assert!(!error.contains("does not verify"), "{error}"),
        }
    });
}
