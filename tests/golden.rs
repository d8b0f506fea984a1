//! Each file in `golden/` gives the IR in its snapshot, and stock MLIR accepts and transforms that.

mod common;

use std::path::Path;

use accir::frontend::{Analysis, Options};
use accir::ir::PrintOptions;
use accir::target::Target;
use common::mlir_opt;

const PASSES: [&str; 4] =
    ["--acc-loop-tiling", "--acc-legalize-serial", "--acc-implicit-routine", "--canonicalize"];

/// The IR, and the warnings.
fn lower(path: &Path, style: PrintOptions) -> (String, String) {
    let mut options = Options::default();
    options.preprocess.target = Target::from_triple("x86_64-linux-gnu").unwrap();
    let name = path.file_name().unwrap().to_str().unwrap();
    let mut analysis = Analysis::new(name, std::fs::read(path).unwrap().into(), &options);
    let mut ir = String::new();
    let is_whole = analysis.print(style, &mut |text| ir.push_str(text));
    let messages =
        accir::source::render(&analysis.unit, analysis.unit.diagnostics.as_slice(), false);
    assert!(is_whole, "{messages}");
    (ir, messages)
}

fn count(ir: &str, op: &str) -> usize {
    ir.matches(&format!("\"{op}\"(")).count()
}

#[test]
fn snapshots() {
    insta::glob!("golden/*", |path| {
        let (ir, warnings) = lower(path, PrintOptions::default());
        insta::assert_snapshot!(warnings + &ir);
    });
}

#[test]
fn mlir_reads_both_forms_as_the_same_ir() {
    insta::glob!("golden/*", |path| {
        let [short, generic] = [false, true].map(|generic| {
            let (ir, _) = lower(path, PrintOptions { generic, locations: generic });
            // MLIR's short form leaves out the attributes that have their default values.
            mlir_opt(&[], &ir)
        });
        assert_eq!(short, generic);
    });
}

/// No pass may fail, and none may drop a construct whose data would then be copied back.
#[test]
fn mlir_transforms_it() {
    insta::glob!("golden/*", |path| {
        let (ir, _) = lower(path, PrintOptions { generic: true, locations: false });
        for pass in PASSES {
            let transformed = mlir_opt(&[pass, "--mlir-print-op-generic"], &ir);
            let constructs = |ir| {
                ["acc.parallel", "acc.serial", "acc.kernels", "acc.data"]
                    .map(|op| count(ir, op))
                    .iter()
                    .sum::<usize>()
            };
            assert_eq!(constructs(&transformed), constructs(&ir), "{pass}");
        }
    });
}

#[test]
fn a_module_in_memory_prints_as_the_stream_does() {
    insta::glob!("golden/*", |path| {
        let text = std::fs::read(path).unwrap();
        let analysis = || Analysis::new(path, text.as_slice().into(), &Options::default());
        let mut streamed = String::new();
        analysis().print(PrintOptions::default(), &mut |text| streamed.push_str(text));
        let module = analysis().lower().unwrap();
        assert_eq!(
            module.context.print(module.operation, PrintOptions::default()).unwrap(),
            streamed
        );
    });
}
