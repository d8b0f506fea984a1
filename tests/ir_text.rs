//! Types and attributes read from text, and pass pipelines.

mod common;

use accir::frontend::{Analysis, Module, Options};
use accir::ir::{Context, Location, PrintOptions, Type};
use accir::pass::PassManager;

fn lower(name: &str, text: &[u8]) -> Module {
    Analysis::new(name, text.into(), &Options::default()).lower().unwrap()
}

#[test]
fn all_that_is_emitted_reads_back_as_itself() {
    let mut count = 0;
    for folder in ["tests/golden", "tests/c_run/programs"] {
        let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.extension().is_some_and(|end| end == "c")) {
            let Module { mut context, operation } =
                lower(path.to_str().unwrap(), &std::fs::read(&path).unwrap());
            for operation in context.walk(operation).unwrap() {
                let op = context.op(operation).unwrap();
                let types: Vec<_> = op.results().iter().map(|&it| context.type_of(it)).collect();
                for attribute in op.attributes().map(|entry| entry.1).collect::<Vec<_>>() {
                    let text = context.attribute_spelling(attribute).to_owned();
                    assert_eq!(context.parse_attribute(&text), Ok(attribute), "{text}");
                    count += 1;
                }
                for ty in types {
                    let text = context.type_spelling(ty).to_owned();
                    assert_eq!(context.parse_type(&text), Ok(ty), "{text}");
                }
            }
        }
    }
    assert!(count > 1000);
}

#[test]
fn other_spellings_mean_what_they_mean_to_mlir() {
    let texts = r#"
        7
        -128 : i8
        255 : i8
        0x7F : i8
        1.5
        0.1 : f32
        0.1 : f16
        -2.5e3 : f80
        0x7FC00000 : f32
        "tab\t \"é\" \0A"
        [ unit, true, @f, @"a b", {x, "y z" = []} ]
        array<i64>
        array<i1: true, false>
        dense<1> : tensor<4xi32>
        dense<[[1.0], [2.0]]> : tensor<2x1xf32>
        (i1, () -> ()) -> (index)
        memref<?x4xf32, affine_map<(i, j) -> (j, i)>>
        vector<2x2xbf16>
        !llvm.array<2x!llvm.ptr>
        !llvm.struct<"s", packed(ptr<1>, array<1 x i8>)>
        !llvm.func<void(i32,...)>
        #acc.device_type<nvidia>"#;
    let mut context = Context::new();
    let given: Vec<_> = texts.trim().lines().collect();
    let ours = given.iter().map(|text| {
        let attribute = context.parse_attribute(text).expect(text);
        context.attribute_spelling(attribute).to_owned()
    });
    let read = |items: String| {
        common::mlir_opt(&[], &format!("module attributes {{test.all = [{items}]}} {{}}"))
    };
    assert_eq!(read(ours.collect::<Vec<_>>().join(", ")), read(given.join(", ")));
}

#[test]
fn faulty_text_is_refused_with_its_place() {
    let mut context = Context::new();
    context.named_struct_type("s", &[Type::I8], false);
    let deep = "[".repeat(100_000);
    let texts = [
        "",
        "int",
        "i32 i32",
        "256 : i8",
        "1 : f32",
        "1.5 : i32",
        "1 : !llvm.ptr",
        "\"é",
        "\"\\q\"",
        "[1 2]",
        "{a, a}",
        "#alias",
        "#a.b<(>",
        "#a.b<x> } evil {",
        "i99999999",
        "array<f32: 1.0>",
        "!llvm.struct<\"s\", (i32)>",
        "!llvm.func<void (..., i32)>",
        "é",
        &deep,
    ];
    let faults =
        texts.map(|text| format!("{text:.30}: {}", context.parse_attribute(text).unwrap_err()));
    insta::assert_snapshot!(faults.join("\n"));
}

#[test]
fn no_damaged_text_causes_a_panic() {
    let whole = r#"[{a = "é\0A"}, dense<[1]> : vector<1xi8>, #a.b<"é">, #a.c<[@f]>, array<i8: 1>,
        !llvm.struct<"é", (func<i1 (...)>)>, (i0) -> tensor<é>, 0x1 : i200, -1.0 : f128]"#;
    let mut context = Context::new();
    context.parse_attribute(whole).unwrap();
    let (mut rng, whole) = (fastrand::Rng::with_seed(1), Vec::from_iter(whole.chars()));
    for _ in 0..5000 {
        let mut text = whole.clone();
        text[rng.usize(..whole.len())] = whole[rng.usize(..whole.len())];
        text.remove(rng.usize(..whole.len()));
        if let Ok(attribute) = context.parse_attribute(&String::from_iter(text)) {
            let printed = context.attribute_spelling(attribute).to_owned();
            assert_eq!(context.parse_attribute(&printed), Ok(attribute), "{printed}");
        }
    }
}

#[test]
fn a_pipeline_runs_its_passes_on_its_anchor() {
    let Module { mut context, operation } = lower("saxpy.c", include_bytes!("../examples/saxpy.c"));
    let mut run = |pipeline: &str| {
        let passes: PassManager = pipeline.parse().map_err(|error| format!("{error}"))?;
        passes.run(&mut context, operation).map_err(|faults| faults[0].to_string())
    };
    assert!(run("any(cse)").unwrap_err().starts_with("no pass is called `cse`"));
    assert!(run("acc-emulate").unwrap_err().starts_with("a pipeline has the form"));
    assert!(run("func.func()").unwrap_err().contains("is not the `func.func`"));
    assert_eq!(run(" builtin.module( acc-emulate, strip-debuginfo )"), Ok(()));
    let all = context.walk(operation).unwrap();
    for op in all.into_iter().map(|operation| context.op(operation).unwrap()) {
        assert!(!op.name().starts_with("acc.") && op.location() == Location::UNKNOWN);
    }
    common::mlir_opt(&[], &context.print(operation, PrintOptions::default()).unwrap());
}

#[test]
fn a_pass_that_breaks_the_ir_is_caught() {
    let Module { mut context, operation } = lower("f.c", b"void f(void) {}");
    let mut passes = PassManager::new("any");
    passes.add_pass("erase-last", |context, root| {
        let last = context.walk(root).unwrap().pop().unwrap();
        context.erase(last).unwrap();
        Ok(())
    });
    let faults = passes.run(&mut context, operation).unwrap_err();
    assert_eq!(faults[0].message, "`func.func` has a block with no terminator");
    assert!(context.display(operation, PrintOptions::default()).unwrap().contains("\"func.func\""));
}
