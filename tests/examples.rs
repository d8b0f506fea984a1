//! The library's examples. What they give is run on the emulated device.

mod common;
#[path = "../examples/hoist_data.rs"]
#[allow(dead_code, reason = "its `main` is not called")]
mod hoist_data;
#[path = "../examples/tiny_language/main.rs"]
#[allow(dead_code, reason = "its `main` is not called")]
mod tiny_language;

use std::process::Command;

use accir::ir::{Context, Operation, PrintOptions};
use accir::pass::PassManager;
use accir::{Options, Source};

fn text(context: &Context, module: Operation) -> String {
    context.print(module, PrintOptions::default()).unwrap()
}

/// Links a module with a C `main`, and gives what that prints and the last line of its trace.
fn run(mut context: Context, module: Operation, main: &str) -> String {
    common::mlir_opt(&[], &text(&context, module));
    let passes: PassManager = "builtin.module(acc-emulate)".parse().unwrap();
    passes.run(&mut context, module).unwrap();
    let flags = ["--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts"];
    let lowered = common::mlir_opt(&flags, &text(&context, module));
    let llvm = common::try_llvm_tool("mlir-translate", &["--mlir-to-llvmir"], &lowered).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let object = folder.path().join("module.o");
    let flags = ["--filetype=obj", "--relocation-model=pic", "-o", object.to_str().unwrap()];
    common::try_llvm_tool("llc", &flags, &llvm).unwrap();
    let main = format!("int printf(const char *, ...);\n{main}");
    std::fs::write(folder.path().join("main.c"), main).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_accir"));
    let ran = command.current_dir(&folder).args(["run", "--trace", "main.c", "module.o"]).output();
    let (stdout, stderr) =
        ran.map(|ran| (ran.stdout, String::from_utf8(ran.stderr).unwrap())).unwrap();
    format!("{}; {}", String::from_utf8(stdout).unwrap(), stderr.lines().last().unwrap_or_default())
}

#[test]
fn the_tiny_language_computes_a_dot_product() {
    let (context, module) = tiny_language::compile(tiny_language::EXAMPLE).unwrap();
    insta::assert_snapshot!(text(&context, module));
    let main = r#"void dot(long, long *, long *, long *);
        int main(void) { long x[] = {1, 2, 3}, y[] = {4, 5, 6}, r; dot(3, x, y, &r); printf("%ld", r); }"#;
    assert!(run(context, module, main).starts_with("32; trace: total: 1 launch"));
}

#[test]
fn the_tiny_language_has_plain_loops_and_other_directives() {
    let program = r#"(f (n *x) (t i j) (acc "data copyin((x 0 (* n n)))" (do
        (for t 0 2 (acc "kernels loop if((+ t 1)) collapse(2)"
          (for i 0 n (for j 0 n (set (at x (+ (* i n) j)) (+ (at x (+ (* i n) j)) i))))))
        (acc "update self((x 1 2))"))))"#;
    let (context, module) = tiny_language::compile(program).unwrap();
    let main = r#"void f(long, long *);
        int main(void) { long x[4] = {0}; f(2, x); printf("%ld %ld %ld", x[1], x[2], x[3]); }"#;
    assert!(run(context, module, main).starts_with("0 2 0; trace: total: 2 launches"));
}

#[test]
fn the_tiny_language_gets_the_checks() {
    let directives =
        ["paralel", "parallel default(none)", "parallel loop", "data copy(m)", "atomic"];
    let faults = directives.map(|directive| {
        let program = format!("(f (n) ()\n  (acc \"{directive}\" (set n 1)))");
        tiny_language::compile(&program).unwrap_err().to_string()
    });
    insta::assert_snapshot!(faults.join("\n"));
}

fn lower(source: &str, hoists: bool) -> (Context, Operation) {
    let mut context = Context::new();
    let source = Source::new("relax.c", source);
    let module = accir::lower(&mut context, &source, &Options::default()).unwrap().module;
    if hoists {
        hoist_data::hoist_data(&mut context, module).unwrap();
        context.verify(module).unwrap();
    }
    (context, module)
}

#[test]
fn hoisting_keeps_the_result_and_saves_transfers() {
    let main = r#"void relax(int, int, double *);
        int main(void) { double u[] = {8, 16}; relax(0, 2, 0); relax(3, 2, u); printf("%g %g", u[0], u[1]); }"#;
    let counts_down = hoist_data::EXAMPLE.replace("t < steps", "steps--");
    for source in [hoist_data::EXAMPLE, &counts_down] {
        for (hoists, transfers) in [(false, "3 uploads"), (true, "1 upload ")] {
            let (context, module) = lower(source, hoists);
            let outcome = run(context, module, main);
            assert!(outcome.starts_with("3.5 4.5; ") && outcome.contains(transfers), "{outcome}");
        }
    }
}

#[test]
fn nothing_is_hoisted_where_the_result_could_change() {
    let changes = [
        ("copy(u", "copyin(u"),
        ("u[0:n]", "u[0:n - t]"),
        ("t++", "t++, u++"),
        ("t++", "t++, u[0] = 0"),
        ("t++", "t++, relax(0, n, u)"),
        ("u[0:n])", "u[0:n]) if(n)"),
        ("u[0:n])", "u[0:n]) async"),
        ("copy(u", "copy(always: u"),
        ("parallel loop", "parallel loop if(t)"),
        ("parallel loop", "parallel loop copyin(always: u[0:n])"),
        ("#pragma acc parallel loop\n", ""),
    ];
    for (from, to) in changes {
        let source = hoist_data::EXAMPLE.replace(from, to);
        let [before, after] = [false, true].map(|hoists| lower(&source, hoists));
        assert_eq!(text(&before.0, before.1), text(&after.0, after.1), "{to}");
    }
}
