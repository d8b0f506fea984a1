//! The C front end, through its public API.

use accir::codes;
use accir::host::c::ast::{ExpressionKind, Initializer, Node, StatementKind};
use accir::host::c::constant::Value;
use accir::host::c::{Ast, parse};
use accir::preprocess::Options;
use accir::source::{Unit, render};
use accir::target::TARGETS;

/// The tree, and the faults as they are shown.
fn check(options: &Options, name: &str, text: &str) -> (Ast, Unit, String) {
    let mut unit = Unit::default();
    let ast = parse(&mut unit, options, name.as_ref(), text.as_bytes().into());
    let faults = render(&unit, unit.diagnostics.as_slice(), false);
    (ast, unit, faults)
}

fn accepted(text: &str) -> (Ast, Unit) {
    let (ast, unit, faults) = check(&Options::default(), "input.c", text);
    assert_eq!(faults, "");
    (ast, unit)
}

fn check_file(options: &Options, path: &str) -> String {
    check(options, path, &std::fs::read_to_string(path).unwrap()).2
}

#[test]
fn layouts_and_constants_hold_on_every_target() {
    for target in &TARGETS {
        let options = Options { target, ..Options::default() };
        assert_eq!(check_file(&options, "tests/c_front/valid/layout.c"), "");
        assert_eq!(check_file(&options, "tests/c_front/valid/constants.c"), "");
    }
}

#[test]
fn expressions_have_the_types_that_gcc_gives_them() {
    assert_eq!(check_file(&Options::default(), "tests/c_front/valid/typing.c"), "");
}

#[test]
fn every_code_has_a_golden_diagnostic() {
    let mut all = String::new();
    for name in ["syntax", "declarations", "expressions", "statements", "old_habits"] {
        let faults = check_file(&Options::default(), &format!("tests/c_front/faults/{name}.c"));
        insta::with_settings!({ snapshot_path => "c_front/snapshots", omit_expression => true }, {
            insta::assert_snapshot!(name, faults);
        });
        all += &faults;
    }
    for code in codes::c::ALL {
        assert!(all.contains(code.id), "no input shows {}", code.id);
    }
}

/// The parts of the first variable's initializer, as `offset=value`.
fn parts(text: &str) -> String {
    let (ast, _) = accepted(text);
    let Some(Initializer::Parts(parts)) = ast.variables().next().unwrap().1.initializer else {
        panic!("no parts in {text}");
    };
    let shown = ast[parts].iter().map(|part| {
        let shift = part.bit_field.map(|bits| format!(".{}", bits.shift)).unwrap_or_default();
        match ast.evaluate(part.value) {
            Some(Value::Integer(value)) => format!("{}{shift}={value}", part.offset),
            _ => format!("{}=text[{}]", part.offset, ast.types.size(part.ty).unwrap()),
        }
    });
    shown.collect::<Vec<_>>().join(" ")
}

#[test]
fn initializers_are_sorted_with_overrides_resolved() {
    assert_eq!(parts("int a[1 << 27] = {0};"), "0=0");
    assert_eq!(parts("char a[2][2] = {{1, 2}, [0 ... 1] = {3}};"), "0=3 2=3");
    assert_eq!(parts("char a[] = {[3] = 1, 2, [0] = 3, [4] = 4};"), "0=3 3=1 4=4");
    assert_eq!(parts("char a[2][2] = {1, 2, 3, 4, [0] = {5}, [1][0] = 6};"), "0=5 2=6 3=4");
    assert_eq!(parts("char a[2][3] = {[0 ... 1][1 ... 2] = 7, [1][1] = 8};"), "1=7 2=7 4=8 5=7");
    assert_eq!(parts("union { int i; char c[4]; } a = {.c[3] = 1, .i = 2, .c[1] = 3};"), "1=3");
    assert_eq!(
        parts("struct { int a : 3, : 7, b : 2; struct { char c; }; } a = {1, 1, 3};"),
        "0.0=1 1.2=1 2=3"
    );
    assert_eq!(parts(r#"char a[2][3] = {"abc", "de", [1][0] = 1};"#), "0=text[3] 3=1 4=101 5=0");
    assert_eq!(parts("struct { char n; short rest[]; } a = {1, {2, 3}};"), "0=1 2=2 4=3");
}

#[test]
fn extents_are_declared_before_what_uses_them() {
    let (ast, unit) = accepted("void f(int n, int a[][n]) { int b[n][2][n + 1]; }");
    let body = ast[ast.definitions[0]].definition.unwrap().body;
    let mut declared = Vec::new();
    ast.for_each_child(body, |node| {
        let Node::Statement(statement) = node else { panic!("a block holds statements") };
        let StatementKind::Declaration(variable) = ast[statement].kind else {
            panic!("not a declaration")
        };
        declared.push(variable);
    });
    let [for_a, inner, outer, b] = declared[..] else { panic!("{declared:?}") };
    assert_eq!(unit.names.text(ast[b].name), "b");
    assert!([for_a, inner, outer].iter().all(|&extent| ast[extent].is_hidden));
    assert_eq!(ast.types.extents(ast[b].ty).collect::<Vec<_>>(), [outer, inner]);
}

#[test]
fn inline_rules_decide_which_functions_are_required() {
    let (ast, unit) = accepted(
        "inline void only(void) {}
         inline void external(void) {} extern void external(void);
         extern inline __attribute__((gnu_inline)) void gnu_only(void) {}
         inline __attribute__((gnu_inline)) void gnu_external(void) {}
         static void unused(void) {}
         __attribute__((constructor)) static void first(void) { unused(); (void)only; }",
    );
    let names = |test: fn(&accir::host::c::ast::Function) -> bool| {
        let chosen = ast.functions().filter(|(_, function)| test(function));
        chosen.map(|(_, function)| unit.names.text(function.name)).collect::<Vec<_>>()
    };
    assert_eq!(names(|function| function.is_required()), ["external", "gnu_external", "first"]);
    assert_eq!(names(|function| function.is_address_taken), ["only"]);
}

#[test]
fn expressions_compare_by_structure() {
    let (ast, _) =
        accepted("void f(int *a, int i) { a[i + 1] = (a)[i + 1]; a[i + 1] = a[i - 1]; }");
    let mut verdicts = Vec::new();
    ast.walk(ast[ast.definitions[0]].definition.unwrap().body, |node| {
        if let Node::Expression(id) = node
            && let ExpressionKind::Assign { target, value } = ast[id].kind
            && let ExpressionKind::Load(source) = ast[value].kind
        {
            verdicts.push(ast.same_expression(target, source));
        }
        true
    });
    assert_eq!(verdicts, [true, false]);
}

#[test]
fn long_chains_are_accepted() {
    let cases: String = (0..10_000).map(|value| format!("case {value}: ")).collect();
    let sum = "1 + ".repeat(20_000);
    let arms = "if (n) n++; else ".repeat(10_000);
    accepted(&format!(
        "_Static_assert({sum} 0 == 20000, \"\"); void f(int n) {{ {arms} switch (n) {{ {cases}; }} }}"
    ));
}

#[test]
fn deep_nesting_and_floods_of_errors_are_refused() {
    for (piece, errors) in
        [("(", 1), ("{", 1), ("!", 1), ("n = ", 1), ("struct {", 1), ("1 = 2;", 101)]
    {
        let text = format!("void f(int n) {{ {}", piece.repeat(20_000));
        let (_, unit, _) = check(&Options::default(), "input.c", &text);
        assert_eq!(unit.diagnostics.error_count(), errors, "{piece}");
        assert_eq!(unit.diagnostics.as_slice().last().unwrap().code, &codes::c::LIMIT);
    }
}

#[test]
fn mangled_programs_never_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let macros = include_str!("c_front/valid/check.h");
    let sources = [
        include_str!("c_front/valid/layout.c"),
        include_str!("c_front/valid/constants.c"),
        include_str!("c_front/valid/typing.c"),
    ];
    let mut refused = 0;
    for source in sources.repeat(100) {
        let lines = source.lines().filter(|line| !line.starts_with('#'));
        let mut pieces: Vec<_> = lines
            .flat_map(|line| line.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_'))
            .collect();
        for _ in 0..8 {
            let (from, to) = (random.usize(..pieces.len()), random.usize(..pieces.len()));
            pieces[to] = pieces[from];
        }
        let (_, unit, _) =
            check(&Options::default(), "input.c", &(macros.to_owned() + &pieces.concat()));
        refused += usize::from(unit.diagnostics.error_count() > 0);
    }
    assert!(refused > 200);
}
