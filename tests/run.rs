//! `accir run` and the emulation pass: programs that check themselves, and the command around them.
//!
//! The programs in `tests/run/` and their expected results are model-written.

mod common;

use std::io::{Seek, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus};

use accir::frontend::{Analysis, Options};
use accir::ir::PrintOptions;
use common::folder;

#[derive(Debug)]
struct Outcome {
    status: ExitStatus,
    stdout: String,
    stderr: String,
}

fn command(folder: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_accir"));
    command.current_dir(folder).arg("run").args(arguments.split_whitespace());
    command.env_remove("ACC_DEVICE_TYPE").env_remove("ACC_DEVICE_NUM");
    command
}

fn outcome(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status, stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn run(source: &str, flags: &str) -> Outcome {
    let folder = folder(&[("main.c", source)]);
    outcome(&mut command(&folder, &format!("main.c {flags}")))
}

macro_rules! programs {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            let ran = outcome(&mut command("tests/run/programs", concat!("-w ", stringify!($name), ".c")));
            assert!(ran.status.success() && ran.stderr.is_empty(), "{}\n{}", ran.status, ran.stderr);
        }
    )*};
}

programs!(atomics data_clauses declare gangs library loops reductions reference_counts sections);

/// Runs cases headed `=== NAME exit STATUS` or `=== NAME stops WORD`, and gives their messages.
fn run_cases(cases: &str) -> String {
    let mut messages = String::new();
    for case in cases.split("=== ").skip(1) {
        let (header, source) = case.split_once('\n').unwrap();
        let ran = run(source, "-w");
        let holds = match header.split(' ').collect::<Vec<_>>()[..] {
            [_, "exit", status] => ran.status.code() == status.parse().ok(),
            [_, "stops", word] => !ran.status.success() && ran.stderr.contains(word),
            _ => panic!("`{header}` is no header"),
        };
        assert!(holds, "{header}: {ran:?}");
        messages += &format!("{header}\n{}\n\n", ran.stderr.trim_end());
    }
    assert!(!messages.is_empty());
    messages
}

#[test]
fn small_programs_exit_as_expected() {
    run_cases(include_str!("run/basics.cases"));
}

#[test]
fn misuse_stops_the_program_with_a_name_and_a_place() {
    insta::assert_snapshot!(run_cases(include_str!("run/stops.cases")));
}

/// The emulated IR of a file, which `mlir-opt` has lowered to the `llvm` dialect alone.
fn emulated(path: &Path) -> String {
    let name = path.file_name().unwrap().to_str().unwrap();
    let mut options = Options::default();
    options.preprocess.target = accir::target::Target::from_triple("x86_64-linux-gnu").unwrap();
    let mut analysis = Analysis::new(name, std::fs::read(path).unwrap().into(), &options);
    let ir = analysis.print_emulated(PrintOptions::default());
    let ir = ir.unwrap_or_else(|| panic!("{name}: {:?}", analysis.unit.diagnostics.as_slice()));
    let passes = ["--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts"];
    let lowered = common::mlir_opt(&passes, &ir);
    assert!(!lowered.contains("#acc"), "{name} keeps an attribute of the acc dialect");
    common::try_llvm_tool("mlir-translate", &["--mlir-to-llvmir"], &lowered).unwrap();
    ir
}

#[test]
fn the_pass_gives_plain_code() {
    insta::glob!("run/emulated/*.c", |path| insta::assert_snapshot!(emulated(path)));
    insta::glob!("golden/*.c", |path| drop(emulated(path)));
}

#[test]
fn the_readme_shows_what_its_example_prints() {
    let readme = include_str!("../README.md");
    for flags in ["--trace", "-DFIXED"] {
        let arguments = format!("{flags} examples/missing_update.c");
        let mut both = tempfile::tempfile().unwrap();
        let mut command = command(".", &arguments);
        command.stdout(both.try_clone().unwrap()).stderr(both.try_clone().unwrap());
        assert!(command.status().unwrap().success());
        both.rewind().unwrap();
        let shown = format!("$ accir run {arguments}\n{}", std::io::read_to_string(both).unwrap());
        assert!(readme.contains(&shown), "the README lacks:\n{shown}");
    }
}

#[test]
fn the_trace_points_out_a_pointer_to_host_memory() {
    let source =
        "int main(void) {\nint a[2], *p = a;\n#pragma acc serial\np[0] = 3;\nreturn a[0]; }";
    let ran = run(source, "--trace");
    assert_eq!(ran.status.code(), Some(3));
    assert!(
        ran.stderr.starts_with("trace: main.c:4: warning: `p` points to host memory"),
        "{ran:?}"
    );
}

#[test]
fn the_number_of_gangs_and_the_device_can_be_chosen() {
    let source = "int main(void) { int n[1] = {0};\n#pragma acc parallel\n{ n[0]++;\n\
                  #pragma acc loop\nfor (int i = 0; i < 9; i++); } return n[0]; }";
    let folder = folder(&[("main.c", source)]);
    let status = |flags, device| {
        let ran = outcome(command(&folder, flags).env("ACC_DEVICE_TYPE", device));
        (ran.status.code().unwrap(), ran.stderr.contains("ACC_DEVICE_TYPE"))
    };
    assert_eq!(status("main.c", "NVIDIA"), (4, false));
    assert_eq!(status("main.c --gangs 7", ""), (7, false));
    assert_eq!(status("main.c --gangs 7", "host"), (1, false));
    assert_eq!(status("main.c", "abacus"), (1, true));
}

#[test]
fn a_program_has_its_arguments_its_streams_and_its_whole_life() {
    let source = r#"
        #include <dirent.h>
        #include <stdio.h>
        #include <stdlib.h>
        int optind = 5; /* The program's own definition comes before the C library's. */
        __attribute__((constructor)) static void first(void) {
          int entries = 0;
          for (DIR *folder = opendir(getenv("TMPDIR")); readdir(folder);) entries++;
          printf("%d files, ", entries - 2);
        }
        __attribute__((destructor)) static void last(void) { printf("destructor"); }
        static void handler(void) { printf("handler, "); }
        int main(int count, char **words) {
          atexit(handler);
          while (*words) printf("[%s] ", *words++);
          printf("%c, ", getchar());
          exit(count + optind);
        }"#;
    let sources = folder(&[("main.c", source)]);
    let temporary = folder(&[]);
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(b"x").and_then(|()| input.rewind()).unwrap();
    let mut command = command(&sources, "main.c -- -std=c99 --trace");
    let ran = outcome(command.arg("a b;").env("TMPDIR", temporary.path()).stdin(input));
    assert_eq!(ran.stdout, "0 files, [main.c] [-std=c99] [--trace] [a b;] x, handler, destructor");
    assert_eq!((ran.status.code(), ran.stderr.as_str()), (Some(9), ""));
}

#[test]
fn signals_end_a_program_as_usual() {
    for (name, number) in [("SIGABRT", 6), ("SIGSEGV", 11), ("SIGPIPE", 13)] {
        let ran = run(&format!("#include <signal.h>\nint main(void) {{ raise({name}); }}"), "");
        assert_eq!((ran.status.signal(), ran.stderr.as_str()), (Some(number), ""));
    }
}

#[test]
fn output_comes_out_before_a_stop() {
    let source = "int puts(const char *);\nint main(void) { int x; puts(\"so far\");\n\
                  #pragma acc update self(x)\n}";
    let ran = run(source, "");
    assert_eq!((ran.status.code(), ran.stdout.as_str()), (Some(1), "so far\n"));
}

#[test]
fn sources_objects_and_libraries_link_together() {
    let main = "extern int shared;\n#pragma acc declare copyin(shared)\n#pragma acc routine seq\n\
                int get(void);\nint a(void), b(void), c(void);\nint main(void) { int x; shared = 0;\n\
                #pragma acc serial copyout(x)\nx = get();\nreturn x + a() + b() + c(); }";
    let other = "int shared = 8;\n#pragma acc declare copyin(shared)\n#pragma acc routine seq\n\
                 int get(void) { return shared; }";
    let folder = folder(&[
        ("main.c", main),
        ("other.c", other),
        ("a.c", "int acc_get_num_devices(int); int a(void) { return acc_get_num_devices(2); }"),
        ("b.c", "int b(void) { return 2; }"),
        ("c.c", "int c(void) { return 4; }"),
    ]);
    for line in ["cc -fPIC -c a.c b.c", "ar rc libb.a b.o", "cc -fPIC -shared c.c -o libextra.so"] {
        let (tool, arguments) = line.split_once(' ').unwrap();
        let status = Command::new(tool).args(arguments.split(' ')).current_dir(&folder).status();
        assert!(status.unwrap().success());
    }
    let ran = outcome(&mut command(&folder, "main.c other.c a.o libb.a -L . -lextra"));
    assert_eq!(ran.status.code(), Some(15), "{ran:?}");
    let ran = outcome(&mut command(&folder, "main.c other.c a.o libextra.so"));
    assert!(ran.status.code() == Some(1) && ran.stderr.contains("undefined"), "{ran:?}");
}

#[test]
fn every_routine_of_the_header_is_defined() {
    let header = include_str!("../src/preprocess/include/openacc.h");
    let declarations = header.lines().filter_map(|line| line.split_once('('));
    let names: Vec<_> =
        declarations.filter_map(|(start, _)| start.rsplit([' ', '*']).next()).collect();
    assert!(names.len() > 60);
    let all = names.join(", ");
    let ran =
        run(&format!("#include <openacc.h>\nvoid *all[] = {{{all}}};\nint main(void) {{}}"), "");
    assert!(ran.status.success(), "{ran:?}");
}

#[test]
fn missing_tools_are_named_with_what_to_install() {
    let folder = folder(&[("main.c", "int main(void) {}")]);
    let ran = outcome(command(&folder, "main.c").env("LLVM_BIN", folder.path()));
    assert_eq!(ran.status.code(), Some(1));
    assert!(ran.stderr.contains("`mlir-opt`") && ran.stderr.contains("mlir-22-tools"), "{ran:?}");
}

#[test]
fn a_declared_array_is_mapped_by_the_unit_that_knows_its_size() {
    let main = "extern int x[];\n#pragma acc declare create(x)\nint main(void) {\n\
        #pragma acc serial\nx[3] = 7;\n#pragma acc update self(x[3:1])\nreturn x[3];\n}";
    let folder = folder(&[("main.c", main), ("x.c", "int x[4];\n#pragma acc declare create(x)\n")]);
    assert_eq!(outcome(&mut command(&folder, "main.c x.c")).status.code(), Some(7));
}

#[test]
fn a_minus_reduction_adds_up_the_differences() {
    let source = "#include <complex.h>\nint main(void) {\nint s = cimag(CMPLX(0, 10));\n\
        #pragma acc parallel loop reduction(-:s)\nfor (int i = 0; i < 4; i++) s -= i;\nreturn s;\n}";
    assert_eq!(run(source, "").status.code(), Some(4));
}
