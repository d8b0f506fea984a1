//! C++: headers, types, the places of directives, faults and limits. Its IR is in the goldens.

mod common;

use accir::frontend::{Analysis, Options};
use accir::ir::PrintOptions;
use common::{mlir_opt, transcript};

fn assert_transcript(name: &str, folder: &str, commands: &[&str]) {
    insta::with_settings!({ snapshot_path => "cxx/snapshots", omit_expression => true }, {
        insta::assert_snapshot!(name, transcript(folder, commands));
    });
}

/// The IR, or else the messages, which may be only warnings.
fn lower(text: &str) -> Result<String, String> {
    let mut analysis = Analysis::new("a.cpp", text.as_bytes().into(), &Options::default());
    let mut ir = String::new();
    analysis.print(PrintOptions::default(), &mut |piece| ir.push_str(piece));
    let faults = analysis.unit.diagnostics.as_slice().iter().map(|fault| fault.message.as_str());
    Some(ir).filter(|_| faults.len() == 0).ok_or_else(|| faults.collect::<Vec<_>>().join("\n"))
}

/// The IR for `body`, once `mlir-opt` has accepted it.
#[track_caller]
fn ir_of(declarations: &str, body: &str) -> String {
    let text = format!(
        "#include <vector>\n{declarations} {{\n{}\n}}",
        body.replace('@', "\n#pragma acc ")
    );
    let ir = lower(&text).unwrap();
    mlir_opt(&[], &ir);
    ir
}

#[test]
fn only_the_projects_own_headers_are_read() {
    let commands = [
        "report src -Iinclude",
        "report src/main.cc -Iinclude -std=c++20",
        "check src/main.cc --format short",
        "check include/mesh/field.hpp",
        "run src/main.cc -Iinclude",
    ];
    assert_transcript("project", "tests/cxx/project", &commands);
}

#[test]
fn declarations_give_each_name_its_type_and_size() {
    assert_transcript("types", "tests/cxx", &["report types.cpp"]);
    mlir_opt(&[], &lower(include_str!("cxx/types.cpp")).unwrap());
}

#[test]
fn the_rules_hold_in_cxx() {
    assert_transcript("faults", "tests/cxx", &["check --format short faults.cpp"]);
}

#[test]
fn a_directive_is_found_in_every_kind_of_function() {
    let ir = mlir_opt(&[], &lower(include_str!("cxx/modern.cpp")).unwrap());
    for queue in 1..=20 {
        assert_eq!(ir.matches(&format!("acc.wait(%c{queue}_i32")).count(), 1, "{queue}: {ir}");
    }
    assert_eq!(ir.matches("acc.wait").count(), 20);
}

#[test]
fn a_seq_loops_bound_may_change_under_another_name() {
    let is_counted = |parameters: &str, before: &str, statement: &str, after: &str| {
        let body = format!("{before} seq\nfor (int i = 0; i < n; i++) {statement}; {after}");
        !ir_of(&format!("void f({parameters})"), &body).contains("unstructured")
    };
    assert!(is_counted("int n, int *p", "@kernels loop", "*p = 3", ""));
    assert!(!is_counted("int &n, int *p", "@kernels loop", "*p = 3", ""));
    assert!(!is_counted("int n", "int &r = n; @kernels loop", "r = 3", ""));
    assert!(!is_counted("int n", "int *p = &n; [&] { @kernels loop", "*p = 3", "}();"));
    // `serial` has a copy of its own.
    assert!(is_counted("int &n, int *p", "@serial loop", "*p = 3", ""));
}

/// A `seq` loop is counted only if nothing can change its variable.
#[test]
fn a_variable_that_a_reference_can_bind_to_may_change() {
    let declarations = "void by_value(int), by_const(const int &), by_reference(double, int &);\n\
        void f(int *a, std::vector<int> v)";
    let is_counted = |statement: &str| {
        let body = format!("@serial loop seq\nfor (int i = 0; i < 9; i++) {statement};");
        !ir_of(declarations, &body).contains("unstructured")
    };
    for reads in [
        "by_value(i)",
        "by_const(i)",
        "by_reference(i, *a)",
        "a[i] = std::sqrt(i)",
        "v[i]++",
        "*a = *a & i",
        "*a = *a >> i",
        "[=] { return i; }()",
        "[&](int i) { i++; }(0)",
    ] {
        assert!(is_counted(reads), "{reads}");
    }
    for changes in [
        "by_reference(1, i)",
        "by_reference(1, (i))",
        "std::swap(i, *a)",
        "(i)++",
        "by_value(*(int *)&i)",
        "std::cin >> i",
        "{ int &r = i; }",
        "[&] { i++; }()",
    ] {
        assert!(!is_counted(changes), "{changes}");
    }
}

#[test]
fn loops_over_unknown_types_are_counted() {
    let declarations = "template <class T, int N> void f(T *a, T *end, T n, std::vector<T> v)";
    for header in [
        "T i = 0; i < n; i += N",
        "T *p = a; p != end; ++p",
        "auto it = v.begin(); it != v.end(); it++",
        "std::size_t i{}; v.size() > i; i = i + 1",
        "auto &&x : v",
    ] {
        let ir = ir_of(declarations, &format!("@parallel loop tile(N)\nfor ({header}) v[0] = 0;"));
        assert!(ir.contains("tile(") && ir.contains("control("), "{header}: {ir}");
    }
}

#[test]
fn a_private_object_is_constructed_unless_it_is_trivial() {
    let calls = |class: &str| {
        let ir = ir_of(
            &format!("struct C {{ {class} }}; void f(C a, C b)"),
            "@parallel private(a) firstprivate(b)\n;",
        );
        ["(construct)", "(copy)", "(destroy)"].map(|call| ir.matches(call).count())
    };
    assert_eq!(calls("int x; C() = default; int get();"), [0, 0, 0]);
    for class in ["int x; C(const C &);", "int x; ~C();", "int x = 1;", "std::vector<int> v;"] {
        assert_eq!(calls(class), [1, 1, 2], "{class}");
    }
}

#[test]
fn a_member_of_a_base_that_is_not_known_is_opaque() {
    let text = "template <class Base> struct S : Base { void f() {\n#pragma acc update self(this->n)\n} };";
    assert!(lower(text).unwrap().contains(r#"source = "this->n", variables = ["*this"]"#));
}

#[test]
fn a_lone_directive_takes_its_free_names() {
    let commands = [
        "lower -e update~self(a[0:n],new)~async(acc_async_noval) --declare float~*restrict~a;int~n,unused",
        "lower -x c++ -e #pragma~acc~enter~data~copyin(this[0:1])~async(pick<1,2>(k))",
        "check -e wait(x) --declare float~x;int~3",
    ];
    assert_transcript(
        "lone",
        "tests/cxx",
        &commands
            .map(|command| format!("{command} --target x86_64-linux-gnu"))
            .each_ref()
            .map(String::as_str),
    );
}

#[test]
fn what_cannot_be_lowered_is_refused() {
    let refusal =
        |body: &str| lower(&format!("#include <lost.h>\nvoid f() {{\n{body}\n}}")).unwrap_err();
    assert!(refusal("EACH(i) {\n#pragma acc wait\n}").contains("cannot follow"));
    assert!(refusal("g(1,\n#pragma acc wait\n2);").contains("cannot follow"));
    assert!(refusal("({ return; });\n#pragma acc wait").contains("`return` is inside"));
    assert!(refusal("int x\n#pragma acc wait").contains("found a directive"));
    assert!(refusal("{\n#pragma acc wait").contains("never closed"));
}

#[test]
fn large_input_is_lowered_or_refused() {
    let nest =
        |open: &str, close: &str, count| format!("{}1{}", open.repeat(count), close.repeat(count));
    let outcome = |before: &str, body: &str| {
        lower(&format!("{before}\nvoid f(int n) {{\n{body};\n#pragma acc wait\n}}"))
    };
    let doubling: String = (1..60)
        .map(|k| format!("template <class T> struct S{k} {{ S{0}<T *> a; S{0}<T[2]> b; }};", k - 1))
        .collect();
    let bases: String = (1..1000).map(|k| format!("struct B{k} : B{} {{}};", k - 1)).collect();
    for body in [
        nest("(", ")", 20_000),
        nest("n + ", "", 20_000),
        nest("g(", ")", 20_000),
        nest("if (n) n++; else ", "", 5000),
        nest("a < ", "", 2000),
    ] {
        assert!(outcome("", &body).unwrap().contains("acc.wait"));
    }
    assert!(
        outcome(&format!("template <class T> struct S0 {{ T x; }}; {doubling}"), "S59<int> s")
            .is_ok()
    );
    for (before, body, limit) in [
        (String::new(), nest("{", ";}", 20_000), "4096 levels"),
        (String::new(), nest("[] {", ";}", 20_000), "64 deep"),
        (nest("namespace a {", ";}", 20_000), String::new(), "4096 levels"),
        (nest("struct A {", ";}", 20_000) + ";", String::new(), "4096 levels"),
        (format!("struct B0 {{}}; {bases}"), String::new(), "256 bases"),
        (String::new(), "break;".repeat(1000), "100 errors"),
    ] {
        assert!(outcome(&before, &body).unwrap_err().contains(limit), "{limit}");
    }
}
