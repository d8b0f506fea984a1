//! Every declared operation, through our verifier and printer and then the real `mlir-opt`.

#[path = "../common/mod.rs"]
mod common;

use std::collections::BTreeSet;

use accir::dialect::acc::{self, DataEntryKind};
use accir::dialect::{self, arith, func};
use accir::ir::{Builder, InsertionPoint, Location, Operation, PrintOptions, Printer, Type, Value};
use common::{mlir_opt, try_llvm_tool};
use host::*;
use openacc::*;

const SHORT: PrintOptions = PrintOptions { generic: false, locations: false };
const GENERIC: PrintOptions = PrintOptions { generic: true, locations: false };

/// Builds an operation, and checks that it reads back as it was given.
macro_rules! build {
    ($b:expr, $($path:ident)::+ { $($field:ident $(: $value:expr)?),* $(,)? }) => {{
        #[allow(clippy::needless_update)]
        let parts = $($path)::+ { $($field $(: $value)?,)* ..Default::default() };
        let operation = parts.build($b);
        assert_eq!($($path)::+::read($b, operation), Some(parts));
        operation
    }};
}

// After the macro, which they use.
mod host;
mod openacc;

/// The parameters of each test function.
#[derive(Clone, Copy)]
struct Inputs {
    pointer: Value,
    int: Value,
    long: Value,
    float: Value,
    condition: Value,
}

/// Fills a new block of a region.
fn region(
    b: &mut Builder,
    operation: Operation,
    index: usize,
    types: &[Type],
    fill: impl FnOnce(&mut Builder, &[Value]) -> Operation,
) {
    let block = b.add_block(operation, index, types);
    let arguments = b.arguments(block).unwrap().to_vec();
    fill(&mut b.at(InsertionPoint::End(block)), &arguments);
}

fn function(b: &mut Builder, name: &str, fill: impl FnOnce(&mut Builder, Inputs)) -> Operation {
    let types = [Type::PTR, Type::I32, Type::I64, Type::F32, Type::I1];
    let function =
        build!(b, func::Func { name: b.symbol(name), function_type: b.function_type(&types, &[]) });
    region(b, function, 0, &types, |b, all| {
        fill(
            b,
            Inputs { pointer: all[0], int: all[1], long: all[2], float: all[3], condition: all[4] },
        );
        b.ret(&[])
    });
    function
}

fn every_operation() -> (Builder, Operation) {
    let mut builder = Builder::default();
    let b = &mut builder;
    let module = b.module(Some("e-i64:64"), Some("x86_64-unknown-linux-gnu"));
    let file = b.text("dir\\é.c");
    b.set_location(Location { file, line: 3, column: 14 });
    [globals, calls, recipes, declarations].iter().for_each(|add| add(b));
    let bodies = [arithmetic, control_flow, memory, data_clauses, constructs, loops, directives];
    for (index, body) in bodies.into_iter().enumerate() {
        function(b, &format!("f{index}"), body);
    }
    assert_eq!(b.error(), None);
    (builder, module)
}

#[test]
fn the_sample_has_every_operation_and_verifies() {
    let (b, module) = every_operation();
    assert_eq!(b.verify(module), Ok(()));
    let built: BTreeSet<_> =
        b.walk(module).unwrap().into_iter().map(|it| b.op(it).unwrap().name()).collect();
    assert_eq!(built, dialect::definitions().map(|definition| definition.name()).collect());
}

#[test]
fn mlir_reads_both_forms_as_the_same_ir() {
    let (b, module) = every_operation();
    // Its own short form hides some attributes, and some parsers spell out an empty list or a default.
    let reprint = |options| {
        let text = mlir_opt(&["--mlir-print-op-generic"], &b.print(module, options).unwrap());
        [", unnamed_addr = 0 : i64", ", waitOnly = []", ", gang = []"]
            .iter()
            .fold(text, |text, default| text.replace(default, ""))
    };
    let (short, generic) = (reprint(SHORT), reprint(GENERIC));
    let differences: Vec<_> =
        short.lines().zip(generic.lines()).filter(|(one, other)| one != other).collect();
    assert!(differences.is_empty() && short.len() == generic.len(), "{differences:#?}");
}

#[test]
fn mlir_reads_locations() {
    let (b, module) = every_operation();
    for generic in [false, true] {
        let text = b.print(module, PrintOptions { generic, locations: true }).unwrap();
        assert!(
            mlir_opt(&["--mlir-print-debuginfo"], &text).contains(r#"loc("dir\\\C3\A9.c":3:14)"#)
        );
    }
}

#[test]
fn a_module_printed_in_pieces_is_the_same_text() {
    for options in [SHORT, GENERIC, PrintOptions { locations: true, ..GENERIC }] {
        let (mut b, module) = every_operation();
        let (whole, mut pieces, mut printer) =
            (b.print(module, options).unwrap(), String::new(), Printer::new(options));
        printer.header(&b, module, &mut pieces).unwrap();
        for member in b.op(module).unwrap().children().map(|op| op.handle()).collect::<Vec<_>>() {
            assert_eq!(b.verify(member), Ok(()));
            printer.member(&b, member, &mut pieces).unwrap();
            if func::Func::read(&b, member).is_some() {
                let body = b.region(member, 0);
                b.clear_region(body).unwrap();
            }
        }
        printer.footer(&b, module, &mut pieces).unwrap();
        assert_eq!(pieces, whole);
    }
}

#[test]
fn floats_read_back_exactly() {
    let mut random = fastrand::Rng::with_seed(2);
    // The last is the one `f32` whose shortest decimal is rounded wrongly by way of a double.
    let singles: Vec<u32> =
        (0..200).map(|_| random.u32(..)).chain([0, 1 << 31, 1, 0xFF80_0000, 0x15AE_43FD]).collect();
    let doubles: Vec<u64> = (0..200)
        .map(|_| random.u64(..))
        .chain([1e16, 1e-7, f64::MAX, -0.0].map(f64::to_bits))
        .collect();
    let module_of = |single: Type, double: Type| {
        let mut b = Builder::default();
        let module = b.module(None, None);
        function(&mut b, "f", |b, inputs| {
            let all = singles.iter().map(|&bits| (single, Type::I32, bits.into()));
            for (ty, integer, bits) in
                all.chain(doubles.iter().map(|&bits| (double, Type::I64, u128::from(bits))))
            {
                let value = if ty == integer {
                    b.constant_int(ty, bits as i128)
                } else {
                    b.constant_float(ty, bits)
                };
                let value = b.cast(arith::CastKind::Bitcast, value, integer);
                b.store(value, inputs.pointer);
            }
        });
        mlir_opt(&["--canonicalize"], &b.print(module, SHORT).unwrap())
    };
    assert_eq!(module_of(Type::F32, Type::F64), module_of(Type::I32, Type::I64));
}

#[test]
fn clauses_and_modifiers_are_allowed_exactly_where_mlir_allows_them() {
    use acc::Modifiers;
    let modifiers = [
        Modifiers::ZERO,
        Modifiers::READONLY,
        Modifiers::ALWAYS_IN,
        Modifiers::ALWAYS_OUT,
        Modifiers::CAPTURE,
    ];
    let clauses = acc::DataClause::ALL.iter().map(|&clause| (Some(clause), Modifiers::NONE));
    let (mut text, mut ours) = (Vec::new(), BTreeSet::new());
    for (clause, modifiers) in clauses.chain(modifiers.map(|modifier| (None, modifier))) {
        for index in 0..DataEntryKind::ALL.len() + acc::DataExitKind::ALL.len() {
            let (mut b, name) =
                (Builder::default(), format!("case {index} {clause:?} {modifiers:?}"));
            let module = b.module(None, None);
            recipes(&mut b);
            function(&mut b, &name, |b, inputs @ Inputs { pointer, .. }| {
                if let Some(&kind) = acc::DataExitKind::ALL.get(index) {
                    acc::DataExit {
                        kind,
                        acc_var: pointer,
                        var: pointer,
                        var_type: Type::I8,
                        clause,
                        modifiers,
                        ..Default::default()
                    }
                    .build(b);
                } else {
                    let plain =
                        entry(b, DataEntryKind::ALL[index - acc::DataExitKind::ALL.len()], inputs)
                            [0];
                    acc::DataEntry {
                        clause,
                        modifiers,
                        ..acc::DataEntry::of(b.defining_op(plain).unwrap()).unwrap()
                    }
                    .build(b);
                }
            });
            let printed = b.print(module, SHORT).unwrap();
            if b.verify(module).is_ok() {
                ours.insert(name);
                text.push(printed);
            } else {
                // MLIR must refuse the case's operation, which is the last before the return.
                let end = printed.rfind("\n    func.return").unwrap();
                text.push(format!(
                    "{} // expected-error {{{{}}}}{}",
                    &printed[..end],
                    &printed[end..]
                ));
            }
        }
    }
    let verdict = try_llvm_tool(
        "mlir-opt",
        &["--split-input-file", "--verify-diagnostics"],
        &text.join("// -----\n"),
    );
    assert_eq!(verdict.map(|accepted| accepted.matches("@\"case ").count()), Ok(ours.len()));
}
