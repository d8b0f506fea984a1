//! The `lower` command: flags, files, pipes and exit status.

mod common;

use std::ffi::OsString;
use std::io::Write;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use common::folder;

const SAXPY: &str = include_str!("../examples/saxpy.c");

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_accir"));
    command.current_dir(folder).arg("lower").args(arguments.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn lower(folder: &Path, arguments: &str, stdin: &[u8]) -> Outcome {
    let mut child = command(folder, arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

fn ir_of(source: impl AsRef<[u8]>, flags: &str) -> String {
    let outcome = lower(Path::new("."), &format!("{flags} -"), source.as_ref());
    assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
    outcome.stdout
}

#[test]
fn the_readme_shows_the_example_and_its_ir() {
    let readme = include_str!("../README.md");
    let ir = ir_of(SAXPY, "");
    assert!(readme.contains(SAXPY));
    let shown = readme.split("```mlir\n").nth(1).unwrap().split("```").next().unwrap();
    let mut rest = ir.as_str();
    for piece in shown.split(['\n']).flat_map(|line| line.split("...")).map(str::trim) {
        rest = rest.split_once(piece).unwrap_or_else(|| panic!("`{piece}` is not in the IR")).1;
    }
}

#[test]
fn source_flags_are_spelled_as_in_cc() {
    let files = [
        ("user/a.h", "int a = A;"),
        ("system/b.h", "int b = __STDC_VERSION__;"),
        ("first.h", "int first;"),
    ];
    let source =
        b"#include <a.h>\n#include <b.h>\n#ifdef GONE\n#error\n#endif\nint acc = _OPENACC;";
    let flags =
        "-Iuser -isystem system -include first.h -DGONE -UA -D A=7 -UGONE -std=c99 -x c -E -";
    let text = lower(folder(&files).path(), flags, source).stdout;
    let lines: Vec<_> = text.lines().filter(|line| line.starts_with("int")).collect();
    assert_eq!(lines, ["int first;", "int a = 7;", "int b = 199901L;", "int acc = 202506;"]);
}

#[test]
fn an_edition_of_fortran_is_accepted() {
    let source = b"program p\n!$acc wait\nend\n";
    let outcome = lower(folder(&[]).path(), "-std=f2008 -x fortran -", source);
    assert!(outcome.stdout.contains("acc.wait"), "{}", outcome.stderr);
}

#[test]
fn the_last_openacc_flag_holds() {
    assert!(!ir_of(SAXPY, "-fopenacc -fno-openacc").contains("acc."));
    assert!(ir_of(SAXPY, "-fno-openacc -fopenacc").contains("acc.parallel"));
}

#[test]
fn the_target_sets_the_layout() {
    assert!(ir_of("long double x;", "--target x86_64-linux-gnu").contains("f80"));
    assert!(ir_of("long double x;", "--target aarch64-linux-gnu").contains(": f128"));
}

#[test]
fn locations_name_the_file_as_text() {
    let folder = folder(&[("a\"b\\.c", SAXPY)]);
    let ir = lower(folder.path(), "--generic --locations a\"b\\.c", b"").stdout;
    let copyout = ir.lines().find(|line| line.contains("\"acc.copyout\"")).unwrap();
    assert!(copyout.ends_with(r#"loc("a\22b\5C.c":2:59)"#), "{copyout}");
}

#[test]
fn a_file_as_users_save_it_gives_the_same_ir() {
    let clean = ir_of(SAXPY, "");
    assert_eq!(ir_of(SAXPY.replace('\n', "\r\n"), ""), clean);
    assert_eq!(ir_of(format!("\u{feff}{SAXPY}"), ""), clean);
    assert_eq!(ir_of([b"// caf\xe9\n", SAXPY.as_bytes()].concat(), ""), clean);
    assert_eq!(
        ir_of(
            SAXPY
                .replace("#pragma acc ", "\t#\tpragma\tacc\t")
                .replace(" copy(", " \\ \n copy(")
                .trim_end(),
            ""
        ),
        clean
    );
}

#[test]
fn a_directive_and_its_declarations_may_end_in_any_comment() {
    for (language, int, mark) in [("c", "int", "//"), ("fortran", "integer", "!")] {
        let commented =
            |code: &str| OsString::from_vec([code.as_bytes(), mark.as_bytes(), b"\xe9"].concat());
        let mut command = command(Path::new("."), &format!("-x {language} -e"));
        command.arg(commented("wait(m, n)"));
        for name in ["m", "n"] {
            command.arg("--declare").arg(commented(&format!("{int} {name}")));
        }
        let ir = String::from_utf8(command.output().unwrap().stdout).unwrap();
        assert_eq!(ir.matches("!llvm.ptr -> i32").count(), 2, "{ir}");
    }
}

#[test]
fn paths_need_not_be_utf8() {
    let path = |bytes: &[u8]| PathBuf::from(OsString::from_vec(bytes.into()));
    let c: &[u8] = b"#include \"\xe8.h\"\nvoid f(void) {\n#pragma acc update self(x)\n}";
    let fortran: &[u8] = b"include '\xe8.h'\n!$acc update self(x)\nend";
    for (extension, text, header) in
        [("c", c, "int x;"), ("cpp", c, "int x;"), ("f90", fortran, "integer x")]
    {
        let root = folder(&[]);
        let (main, beside) =
            (path(b"caf\xe9/a").with_extension(extension), path(b"caf\xe9/\xe8.h"));
        std::fs::create_dir(root.path().join(main.parent().unwrap())).unwrap();
        std::fs::write(root.path().join(&main), text).unwrap();
        std::fs::write(root.path().join(&beside), header).unwrap();

        let output = command(root.path(), "-MMD -MF a.d").arg(&main).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        assert!(String::from_utf8(output.stdout).unwrap().contains("varType(i32)"));
        let rule = [b"a.mlir: \\\n  caf\xe9/a.", extension.as_bytes(), b" \\\n  caf\xe9/\xe8.h\n"];
        assert_eq!(std::fs::read(root.path().join("a.d")).unwrap(), rule.concat());

        let output = command(root.path(), "-o").args([&beside, &main]).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("would overwrite"));
    }
}

#[test]
fn the_directives_of_all_files_make_one_array() {
    let folder = folder(&[("a.c", SAXPY), ("none.c", ""), ("bad.c", "#pragma acc bogus")]);
    let ast = |files| lower(folder.path(), &format!("--emit ast {files}"), b"").stdout;
    let both: Vec<serde_json::Value> = serde_json::from_str(&ast("a.c none.c a.c")).unwrap();
    assert_eq!((both.len(), ast("none.c"), ast("bad.c")), (2, "[]\n".into(), "".into()));
}

#[test]
fn faults_show_the_macro_and_the_include_that_led_there() {
    let files = [
        (
            "main.c",
            "#include \"kernel.h\"\nvoid g(void) {\n#pragma acc paralel\n  missing = 1;\n}\n",
        ),
        (
            "kernel.h",
            "#define WHOLE(p) p[0:count]\nvoid f(float *a) {\n#pragma acc update self(WHOLE(a))\n}\n",
        ),
    ];
    let outcome = lower(folder(&files).path(), "main.c", b"");
    assert_eq!((outcome.status, outcome.stdout.as_str()), (1, ""));
    insta::assert_snapshot!(outcome.stderr);
}

#[test]
fn warnings_can_be_hidden_or_made_errors() {
    let status = |flags: &str| {
        let outcome = lower(
            Path::new("."),
            &format!("{flags} -"),
            b"int main(void) { return undeclared(); }",
        );
        (outcome.status, outcome.stderr.split('[').next().unwrap().to_owned())
    };
    assert_eq!(status(""), (0, "warning".into()));
    assert_eq!(status("-w"), (0, "".into()));
    assert_eq!(status("-Werror"), (1, "error".into()));
    assert_eq!(status("--strict"), (1, "error".into()));
}

#[test]
fn wrong_usage_exits_with_2_and_a_missing_file_with_1() {
    let folder = folder(&[("a.c", SAXPY)]);
    for arguments in ["", "--bogus a.c", "--target vax a.c", "-std=c3000 a.c", "a.c -o ./a.c"] {
        assert_eq!(lower(folder.path(), arguments, b"").status, 2, "{arguments}");
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("a.c")).unwrap(), SAXPY);
    let outcome = lower(folder.path(), "absent.c", b"");
    assert!(
        outcome.status == 1 && outcome.stderr.contains("cannot read `absent.c`"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn an_error_leaves_the_output_file_untouched() {
    let folder = folder(&[("good.c", SAXPY), ("bad.c", "int f( {"), ("out.mlir", "precious")]);
    let output = || std::fs::read_to_string(folder.path().join("out.mlir")).unwrap();
    assert_eq!(lower(folder.path(), "good.c bad.c -o out.mlir", b"").status, 1);
    assert_eq!(output(), "precious");
    assert_eq!(lower(folder.path(), "good.c -o out.mlir", b"").status, 0);
    assert_eq!(output(), ir_of(SAXPY, ""));
}

#[test]
fn the_output_never_replaces_a_file_that_was_read() {
    let files = [("a.c", "#include \"a.h\"\n"), ("a.h", "int a;\n")];
    let folder = folder(&files);
    let path = |name| folder.path().join(name);
    std::fs::hard_link(path("a.c"), path("link.c")).unwrap();
    for flags in ["-o ./a.c", "-o link.c", "-o a.h", "-MF a.h", "-o a.d -MD"] {
        assert_eq!(lower(folder.path(), &format!("a.c {flags}"), b"").status, 2, "{flags}");
    }
    let source = std::fs::File::open(path("a.c")).unwrap();
    let redirected = command(folder.path(), "- -o a.c").stdin(source).output().unwrap();
    assert_eq!(redirected.status.code(), Some(2));
    for (name, text) in files {
        assert_eq!(std::fs::read_to_string(path(name)).unwrap(), text);
    }
}

#[test]
fn output_goes_into_a_pipe_and_does_not_replace_it() {
    let folder = folder(&[("a.c", SAXPY)]);
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut child = command(folder.path(), "a.c -o pipe").spawn().unwrap();
    assert_eq!(std::fs::read_to_string(&pipe).unwrap(), ir_of(SAXPY, ""));
    assert!(child.wait().unwrap().success());
    assert!(pipe.metadata().unwrap().file_type().is_fifo());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = command(Path::new("."), "-").spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(SAXPY.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &b""[..]));
}

#[test]
fn a_rule_lists_the_files_that_were_read() {
    let files = [
        ("a.c", "#include \"my $#.h\"\n#include <s.h>\n#include <stddef.h>"),
        ("my $#.h", ""),
        ("sys/s.h", ""),
    ];
    let folder = folder(&files);
    let rule = |flags: &str, file: &str| {
        assert_eq!(lower(folder.path(), &format!("a.c -isystem sys {flags}"), b"").status, 0);
        let rule = std::fs::read_to_string(folder.path().join(file)).unwrap();
        rule.replace(" \\\n ", "").replace(" /usr/include/stdc-predef.h", "")
    };
    assert_eq!(rule("-MD", "a.d"), "a.mlir: a.c my\\ $$\\#.h sys/s.h\n");
    assert_eq!(rule("-MD -o b.mlir", "b.d"), "b.mlir: a.c my\\ $$\\#.h sys/s.h\n");
    assert_eq!(rule("-MMD -MP -MT all -MFdeps", "deps"), "all: a.c my\\ $$\\#.h\nmy\\ $$\\#.h:\n");
    assert!(rule("-MD -MT a -MT b", "a.d").starts_with("a b: a.c"));
    assert!(rule(r"-MD -o a\b\#", r"a\b\#.d").starts_with(r"a\b\\\#: a.c"));
    assert_eq!(lower(folder.path(), "a.c -isystem sys -MD -MF a.c", b"").status, 2);
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = folder(&[]);
    std::fs::File::create(folder.path().join("a.c")).unwrap().set_len(1 << 40).unwrap();
    let outcome = lower(folder.path(), "a.c", b"");
    assert_eq!(
        outcome.stderr,
        "error: cannot read `a.c`: it is over the limit of 536870912 bytes\n"
    );
}

#[test]
fn the_version_the_help_and_the_completions_are_printed() {
    let output = |arguments| common::transcript(".", &[arguments]);
    assert!(output("--version").contains("\naccir VERSION\n[exit 0]"));
    for arguments in ["--help", "lower -h", "check -h", "report -h", "run -h", "explain -h"] {
        assert!(output(arguments).contains("Examples:\n  accir "), "{arguments}");
    }
    for arguments in ["completions bash", "completions zsh", "completions fish"] {
        let script = output(arguments);
        for word in ["device-type", "radeon", "aarch64-linux-gnu"] {
            assert!(script.contains(word), "{arguments}: {word}");
        }
    }
}
