//! Host code is proved by running it: C programs that check themselves must behave as gcc's builds.

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;

use accir::frontend::{Analysis, Options};
use accir::ir::PrintOptions;
use accir::preprocess;
use accir::source::render;
use accir::target::{TARGETS, Target};
use common::{llvm_tool, mlir_opt, try_llvm_tool};

/// The IR of `text`, which our verifier has accepted, or else the errors.
fn try_lower(name: &str, text: &[u8], target: &'static Target) -> Result<String, String> {
    let preprocess = preprocess::Options { target, openacc: false, ..Default::default() };
    let mut analysis =
        Analysis::new(name, text.into(), &Options { preprocess, ..Options::default() });
    let mut ir = String::new();
    match analysis.print(PrintOptions::default(), &mut |text| ir.push_str(text)) {
        true => Ok(ir),
        false => Err(render(&analysis.unit, analysis.unit.diagnostics.as_slice(), false)),
    }
}

fn lower(text: &str) -> String {
    try_lower("test.c", text.as_bytes(), Target::native())
        .unwrap_or_else(|errors| panic!("{errors}"))
}

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/c_run").join(name)
}

#[track_caller]
fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("can't run {command:?}: {error}"));
    let [printed, complaint] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}: {}\n{printed}{complaint}", output.status);
    printed.into_owned()
}

/// A folder in which objects are built, linked and run.
struct Build(tempfile::TempDir);

impl Build {
    fn new() -> Build {
        Build(tempfile::tempdir().unwrap())
    }

    fn path(&self, source: &Path, extension: &str) -> PathBuf {
        self.0.path().join(source.file_name().unwrap()).with_extension(extension)
    }

    fn llvm_ir(&self, source: &Path, target: &'static Target) -> String {
        let ir = try_lower(source.to_str().unwrap(), &std::fs::read(source).unwrap(), target);
        // MLIR prints a `long double` in decimal and reads that back as a `double`, so the two
        // tools must pass bytecode.
        let bytecode = self.path(source, "mlirbc");
        let flags = ["--convert-to-llvm", "--emit-bytecode", "-o", bytecode.to_str().unwrap()];
        mlir_opt(&flags, &ir.unwrap_or_else(|errors| panic!("{errors}")));
        output_of(Command::new(llvm_tool("mlir-translate")).arg("--mlir-to-llvmir").arg(bytecode))
    }

    fn object(&self, source: &Path, llvm_ir: &str) -> PathBuf {
        let object = self.path(source, "o");
        let flags =
            ["-O0", "--relocation-model=pic", "--filetype=obj", "-o", object.to_str().unwrap()];
        try_llvm_tool("llc", &flags, llvm_ir).unwrap();
        object
    }

    fn accir(&self, source: &Path) -> PathBuf {
        self.object(source, &self.llvm_ir(source, Target::native()))
    }

    fn gcc(&self, source: &Path) -> PathBuf {
        let object = self.path(source, "gcc.o");
        output_of(
            Command::new("gcc")
                .args(["-std=gnu17", "-fpermissive", "-w", "-c", "-o"])
                .args([&object, source]),
        );
        object
    }

    /// What the program prints. It must succeed.
    fn run(&self, objects: &[&Path]) -> String {
        let program = self.0.path().join("program");
        output_of(
            Command::new("gcc")
                .args(objects)
                .args(["-lm", "-latomic", "-pthread", "-o"])
                .arg(&program),
        );
        output_of(&mut Command::new(program))
    }
}

/// The optimized build would show a wrong promise, such as `nsw`, `inbounds` or an alignment.
fn check_program(name: &str) {
    let build = Build::new();
    let source = source(&format!("programs/{name}.c"));
    let expected = build.run(&[&build.gcc(&source)]);
    assert!(expected.contains(" at line "));
    let plain = build.llvm_ir(&source, Target::native());
    let optimized = try_llvm_tool("opt", &["-O2", "-S"], &plain).unwrap();
    for llvm_ir in [plain, optimized] {
        assert_eq!(build.run(&[&build.object(&source, &llvm_ir)]), expected);
    }
}

macro_rules! programs {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            check_program(stringify!($name));
        }
    )*};
}

programs!(arithmetic arrays atomics attributes builtins complex control corners functions initializers records varargs);

#[test]
fn calls_and_is_called_by_gcc() {
    let build = Build::new();
    let sources = ["convention/caller.c", "convention/callee.c"].map(source);
    let [caller, callee] = sources.each_ref().map(|source| build.accir(source));
    let [gcc_caller, gcc_callee] = sources.each_ref().map(|source| build.gcc(source));
    let expected = build.run(&[&gcc_caller, &gcc_callee]);
    assert_eq!(build.run(&[&caller, &gcc_callee]), expected);
    assert_eq!(build.run(&[&gcc_caller, &callee]), expected);
}

/// The result, and the name with the parameters, of each function that LLVM IR exports.
fn signatures(llvm_ir: &str) -> Vec<(String, String)> {
    const HINTS: &[&str] =
        &["dso_local", "noundef", "noalias", "writable", "dead_on_unwind", "dead_on_return"];
    let plain = |text: &str| {
        let words = text.split([' ', '(', ')', ',']).filter(|word| !word.is_empty());
        let words = words.filter(|word| !HINTS.contains(word) && !word.starts_with(['%', '#']));
        // Either way a `_Bool` is 0 or 1 in the low byte of its register.
        words.map(|word| if word == "i1" { "i8" } else { word }).collect::<Vec<_>>().join(" ")
    };
    let exported = llvm_ir.lines().filter(|line| !line.contains("internal"));
    let heads = exported.filter_map(|line| line.strip_prefix("define")?.split_once('@'));
    heads.map(|(result, rest)| (plain(result), plain(rest))).collect()
}

#[test]
fn signatures_are_those_of_clang() {
    let source = source("convention/callee.c");
    for target in &TARGETS {
        let mut clang = Command::new(llvm_tool("clang"));
        clang.args(["-target", target.triple, "-w", "-S", "-emit-llvm", "-o", "-"]).arg(&source);
        let expected = signatures(&output_of(&mut clang));
        let actual = signatures(&Build::new().llvm_ir(&source, target));
        assert!(actual.len() == expected.len() && actual.len() > 90);
        for (actual, expected) in actual.iter().zip(&expected) {
            assert_eq!(actual.1, expected.1);
            // Where we return an array, clang names a struct or an `i128` for the same registers.
            assert!(actual.0 == expected.0 || actual.0.starts_with('['), "{actual:?} {expected:?}");
        }
    }
}

#[test]
fn reports_what_cannot_be_lowered() {
    let text = std::fs::read(source("faults/unsupported.c")).unwrap();
    let errors = try_lower("unsupported.c", &text, &TARGETS[0]).unwrap_err();
    insta::with_settings!({ snapshot_path => "c_run/faults" }, { insta::assert_snapshot!("unsupported", errors) });
}

#[test]
fn emits_only_what_is_used() {
    let ir = lower(
        "#include <stdlib.h>\n#include <byteswap.h>\nstatic int idle; int f(void) { return rand(); }",
    );
    let members: Vec<_> =
        ir.lines().filter(|line| line.contains('@') && !line.contains("call")).collect();
    assert_eq!(members, ["  func.func private @rand() -> i32", "  func.func @f() -> i32 {"]);
}

#[test]
fn size_follows_the_initializer_and_not_the_object() {
    let ir = lower(
        "char a[1L << 40] = {0}; int b[1 << 30] = {1, [1 << 29] = 2}; void f() { int c[1 << 28] = {3}; }",
    );
    assert!(ir.len() < 3000, "{ir}");
    let table = |rows| {
        lower(&format!("struct {{ char *s; int n; }} t[] = {{ {} }};", "{\"a\", 1},".repeat(rows)))
    };
    assert!(table(4000).len() < 20 * table(400).len());
}

#[test]
fn long_chains_need_no_stack() {
    const LENGTH: usize = 20_000;
    for (link, op) in [("+ n", "arith.addi"), ("&& n", "arith.cmpi"), (", n", "llvm.load")] {
        let ir = lower(&format!("int f(int n) {{ return n {}; }}", link.repeat(LENGTH)));
        assert!(ir.matches(op).count() >= LENGTH);
    }
    let ir = lower(&format!(
        "int f(int n) {{ {} return 0; }}",
        "if (n--) return 1; else ".repeat(LENGTH)
    ));
    assert_eq!(ir.matches("cf.cond_br").count(), LENGTH);
}

#[test]
fn operations_know_their_lines_and_columns() {
    let text = "#define SUB(a, b) a - b\nint f(int n) {\n  n += 1;\n n *= 2;\n\n   n ^= 3;\n  return SUB(n, 4);\n}\n";
    let module =
        Analysis::new("test.c", text.as_bytes().into(), &Options::default()).lower().unwrap();
    let all = module.context.walk(module.operation).unwrap();
    let ops = all.into_iter().map(|operation| module.context.op(operation).unwrap());
    let arithmetic = ops.filter(|&op| accir::dialect::arith::Binary::is(op));
    let places: Vec<_> = arithmetic.map(|op| (op.location().line, op.location().column)).collect();
    assert_eq!(places, [(3, 3), (4, 2), (6, 4), (7, 14)]);
}
