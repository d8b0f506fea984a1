//! Faults that the verifier must find, each in an otherwise valid function.

use accir::dialect::acc::{self, DataEntryKind, DeviceType, Keyed};
use accir::dialect::arith::{BinaryKind, CastKind};
use accir::dialect::{self, func, scf};
use accir::ir::{Builder, InsertionPoint, Location, OperationState, PrintOptions, Type, Value};

/// Checks the one fault in `f(ptr, i32)`, whose body is what `fill` builds and then a return.
#[track_caller]
fn check<T>(expected: &str, fill: impl FnOnce(&mut Builder, Value, Value) -> T) {
    let (mut b, types) = (Builder::default(), [Type::PTR, Type::I32]);
    let module = b.module(None, None);
    let recipe =
        acc::Recipe { name: b.symbol("recipe"), var_type: Some(Type::I32), ..Default::default() }
            .build(&mut b);
    let function = func::Func {
        name: b.symbol("f"),
        function_type: b.function_type(&types, &[]),
        ..Default::default()
    }
    .build(&mut b);
    let init = b.add_block(recipe, 0, &[Type::PTR]);
    b.position_at_end(init);
    acc::Yield { operands: vec![b.argument(init, 0)] }.build(&mut b);
    let block = b.add_block(function, 0, &types);
    b.position_at_end(block);
    let (pointer, int) = (b.argument(block, 0), b.argument(block, 1));
    fill(&mut b, pointer, int);
    b.ret(&[]);
    let context = b.finish().unwrap();
    let text = context.print(module, PrintOptions::default()).unwrap();
    let faults: Vec<_> =
        context.verify(module).expect_err(&text).iter().map(ToString::to_string).collect();
    assert_eq!(faults, [expected], "{text}");
}

#[test]
fn declared_constraints() {
    check("`llvm.load` needs a pointer for `address`, not `i32`", |b, _, int| {
        b.load(int, Type::I8)
    });
    check("`arith.addf` needs floating-point numbers", |b, _, int| {
        b.binary(BinaryKind::AddF, int, int)
    });
    check("`arith.addi` needs one type for its operands and result", |b, pointer, int| {
        b.binary(BinaryKind::AddI, int, pointer)
    });
    check("`arith.extsi` can't convert `i32` to `i8`", |b, _, int| {
        b.cast(CastKind::ExtSI, int, Type::I8)
    });
    check("`llvm.getelementptr` has an index that doesn't fit `i8`", |b, pointer, _| {
        b.gep(pointer, Type::I8, &[0.into(), 1.into()])
    });
    check("`llvm.store` has the wrong number of operands", |b, _, _| {
        b.build(OperationState::new(dialect::lookup("llvm.store").unwrap(), Location::UNKNOWN))
    });
}

#[test]
fn no_operation_panics_for_lack_of_its_parts() {
    let mut b = Builder::default();
    let value = b.constant_int(Type::I32, 0);
    for (definition, operands) in
        dialect::definitions().flat_map(|it| (0..4).map(move |count| (it, count)))
    {
        let mut state = OperationState::new(definition, Location::UNKNOWN);
        state.operands.resize(operands, value);
        state.regions = operands;
        let operation = b.build(state);
        assert!(operands == 0 || b.verify(operation).is_err());
        assert!(b.print(operation, PrintOptions::default()).is_ok());
    }
}

#[test]
fn terminators_and_branches() {
    check("`func.return` must be the last operation in its block", |b, _, _| b.ret(&[]));
    check("`func.func` has a block with no terminator", |b, _, _| b.new_block(&[]));
    check("`cf.br` has successor arguments of types () where (i8) are expected", |b, _, _| {
        let next = b.new_block(&[Type::I8]);
        b.br(next, &[]);
        b.position_at_end(next);
    });
    check("`cf.br` branches to an entry block", |b, _, _| {
        let (entry, next) = (b.current_block().unwrap(), b.new_block(&[]));
        b.br(entry, &[]);
        b.position_at_end(next);
    });
    check("`func.return` has operands of types (i32) where () are expected", |b, _, int| {
        b.ret(&[int]);
        let next = b.new_block(&[]);
        b.position_at_end(next);
    });
}

#[test]
fn dominance_and_isolation() {
    let undominated = "`llvm.store` has an operand #0 that does not dominate it";
    check(undominated, |b, pointer, _| {
        let (late, block) = (b.zero(Type::I8), b.current_block().unwrap());
        b.at(InsertionPoint::Start(block)).store(late, pointer)
    });
    check(undominated, |b, pointer, _| {
        let (condition, side, join) = (b.constant_bool(true), b.new_block(&[]), b.new_block(&[]));
        b.cond_br(condition, side, join);
        b.position_at_end(side);
        let sometimes = b.zero(Type::I8);
        b.br(join, &[]);
        b.position_at_end(join);
        b.store(sometimes, pointer)
    });
    check(
        "`llvm.store` has an operand #0 that is not defined in a region around it",
        |b, pointer, _| {
            let nested = scf::ExecuteRegion::default().build(b);
            let block = b.add_block(nested, 0, &[]);
            let inner = b.at(InsertionPoint::End(block)).zero(Type::I8);
            scf::Yield::default().build(&mut b.at(InsertionPoint::End(block)));
            b.store(inner, pointer)
        },
    );
    check(
        "`llvm.load` has an operand #0 that is defined outside its isolated region",
        |b, pointer, _| {
            let mut b = b.at(b.insertion_point());
            b.module(None, None);
            b.load(pointer, Type::I8)
        },
    );
}

#[test]
fn symbols() {
    let call = |b: &mut Builder, name: &str, arguments: &[Value]| {
        let callee = b.symbol(name);
        b.call(callee, arguments, &[])
    };
    check("`func.call` refers to `g`, which is not a `func.func`", |b, _, _| call(b, "g", &[]));
    check(
        "`func.call` has arguments of types (i32) where (!llvm.ptr, i32) are expected",
        |b, _, int| call(b, "f", &[int]),
    );
    check("`acc.routine` redefines the symbol `f`", |b, _, _| {
        let (function, name) =
            (b.region_parent(b.current_region().unwrap()).unwrap(), b.symbol("f"));
        acc::Routine { name, function: name, ..Default::default() }
            .build(&mut b.at(InsertionPoint::After(function)))
    });
}

#[test]
fn keys_operands_and_segments_agree() {
    for attribute in ["asyncOperandsDeviceType", "asyncOnly"] {
        check(
            "`acc.copyin` has missing, malformed or inconsistent attributes for `async`",
            |b, var, int| {
                let r#async =
                    Keyed::from([(DeviceType::Host, Some(int)), (DeviceType::None, Some(int))]);
                let entry =
                    acc::DataEntry { var, var_type: Type::I8, r#async, ..Default::default() }
                        .build(b);
                // Either leaves operands without keys, or gives each key twice.
                let keys = b.op(entry).unwrap().attribute("asyncOperandsDeviceType").unwrap();
                if b.remove_attribute(entry, attribute).unwrap().is_none() {
                    b.set_attribute(entry, attribute, keys).unwrap();
                }
            },
        );
    }
    check("`acc.wait` has segment sizes that don't agree with its operands", |b, _, _| {
        let wait = acc::Wait::default().build(b);
        b.remove_attribute(wait, "operandSegmentSizes")
    });
}

#[test]
fn rules_of_constructs() {
    let nest = |b: &mut Builder, parts: acc::Loop| {
        let nest = acc::Loop { unstructured: true, ..parts }.build(b);
        let block = b.add_block(nest, 0, &[]);
        acc::Yield::default().build(&mut b.at(InsertionPoint::End(block)))
    };
    check("`acc.loop` needs one of `seq`, `independent` and `auto` for `none`", |b, _, _| {
        nest(b, Default::default())
    });
    check("`acc.loop` has both `seq` and a level for `none`", |b, _, _| {
        nest(
            b,
            acc::Loop {
                seq: [(DeviceType::None, ())].into(),
                vector: [(DeviceType::None, None)].into(),
                ..Default::default()
            },
        )
    });
    check("`acc.data` needs an operand or a default", |b, _, _| acc::Data::default().build(b));
    check("`acc.update` can't take a data operand from `acc.copyin`", |b, var, _| {
        let data_operands =
            vec![acc::DataEntry { var, var_type: Type::I8, ..Default::default() }.value(b)];
        acc::Update { data_operands, ..Default::default() }.build(b)
    });
}

#[test]
fn a_recipe_fits_its_use() {
    let entry = |b: &mut Builder, kind, var, var_type, bounds| {
        acc::DataEntry {
            kind,
            var,
            var_type,
            bounds,
            recipe: Some(b.symbol("recipe")),
            ..Default::default()
        }
        .build(b)
    };
    check("`acc.reduction` refers to `recipe`, which is not a recipe of its kind", |b, var, _| {
        entry(b, DataEntryKind::Reduction, var, Type::I32, vec![])
    });
    check("`acc.private` has a recipe for another `varType`", |b, var, _| {
        entry(b, DataEntryKind::Private, var, Type::F32, vec![])
    });
    check("`acc.private` has 1 bounds, but its recipe takes 0", |b, var, int| {
        let bounds = acc::Bounds { extent: Some(int), ..Default::default() }.value(b);
        entry(b, DataEntryKind::Private, var, Type::I32, vec![bounds])
    });
}
