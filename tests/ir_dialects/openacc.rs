//! Samples of the `acc` dialect's operations.

use accir::dialect::acc::{self, DataEntryKind, DeviceType, Keyed};
use accir::ir::{Builder, Operation, Type, Value};

use crate::{Inputs, function, region};

fn end_with_yield(b: &mut Builder, _: &[Value]) -> Operation {
    acc::Yield::default().build(b)
}

fn end_with_terminator(b: &mut Builder, _: &[Value]) -> Operation {
    acc::Terminator {}.build(b)
}

pub fn recipes(b: &mut Builder) {
    for &kind in acc::RecipeKind::ALL {
        let recipe = build!(
            b,
            acc::Recipe { kind, name: b.symbol(format!("{kind:?}")), var_type: Some(Type::F32) }
        );
        let give =
            |b: &mut Builder, all: &[Value]| build!(b, acc::Yield { operands: vec![all[0]] });
        let two = [Type::PTR, Type::PTR, Type::DATA_BOUNDS];
        region(b, recipe, 0, &two[1..], |b, all| {
            for &kind in acc::GetBoundKind::ALL {
                build!(b, acc::GetBound { kind, bounds: all[1] });
            }
            give(b, all)
        });
        region(
            b,
            recipe,
            1,
            &two,
            if kind == acc::RecipeKind::Reduction { give } else { end_with_terminator },
        );
    }
}

pub fn entry(
    b: &mut Builder,
    kind: DataEntryKind,
    Inputs { pointer, int, .. }: Inputs,
) -> Vec<Value> {
    let bounds = vec![acc::Bounds { extent: Some(int), ..Default::default() }.value(b)];
    let has_recipe = matches!(
        kind,
        DataEntryKind::Private | DataEntryKind::Firstprivate | DataEntryKind::Reduction
    );
    let recipe = has_recipe.then(|| b.symbol(format!("{kind:?}")));
    let operation =
        build!(b, acc::DataEntry { kind, var: pointer, var_type: Type::F32, bounds, recipe });
    vec![b.result(operation)]
}

/// Each way in which a clause can mix its keyword alone, its argument, and device types.
fn variants<T: Clone>(bare: T, full: T) -> [Keyed<T>; 6] {
    let (bare, full) = (|key| (key, bare.clone()), |key| (key, full.clone()));
    [
        Keyed::new(),
        [bare(DeviceType::None)].into(),
        [full(DeviceType::None)].into(),
        [bare(DeviceType::Nvidia)].into(),
        [bare(DeviceType::None), full(DeviceType::Radeon)].into(),
        [
            full(DeviceType::None),
            bare(DeviceType::Star),
            full(DeviceType::Host),
            bare(DeviceType::Nvidia),
        ]
        .into(),
    ]
}

pub fn data_clauses(b: &mut Builder, inputs @ Inputs { pointer, int, long, .. }: Inputs) {
    let (some, name) = (Some(long), Some(b.text("a[\"i\"]")));
    let bounds = build!(
        b,
        acc::Bounds {
            lower_bound: some,
            upper_bound: Some(int),
            extent: some,
            stride: some,
            stride_in_bytes: true,
            start_index: some
        }
    );
    let bounds = vec![b.result(bounds); 2];
    for &kind in DataEntryKind::ALL {
        entry(b, kind, inputs);
    }
    for r#async in variants(None, Some(int)) {
        let (clause, modifiers) = (Some(acc::DataClause::Copy), DataEntryKind::Copyin.modifiers());
        build!(
            b,
            acc::DataEntry {
                var: pointer,
                var_type: Type::I8,
                var_ptr_ptr: Some(pointer),
                bounds: bounds.clone(),
                r#async: r#async.clone(),
                clause,
                modifiers,
                structured: false,
                implicit: true,
                name
            }
        );
        for &kind in acc::DataExitKind::ALL {
            let (bounds, r#async) = (bounds.clone(), r#async.clone());
            acc::DataExit {
                kind,
                acc_var: pointer,
                var: pointer,
                var_type: Type::I8,
                bounds,
                r#async,
                name,
                ..Default::default()
            }
            .build(b);
        }
    }
}

pub fn constructs(b: &mut Builder, inputs @ Inputs { int, long, condition, .. }: Inputs) {
    use DataEntryKind::{Copyin, Firstprivate, Private, Reduction, UpdateDevice, UseDevice};
    let [mapped, private, firstprivate, reduction, updated, used] =
        [Copyin, Private, Firstprivate, Reduction, UpdateDevice, UseDevice]
            .map(|kind| entry(b, kind, inputs));
    let (if_cond, default) = (Some(condition), Some(acc::DefaultValue::None));
    let waits = variants(
        Default::default(),
        acc::WaitArgument { devnum: Some(long), queues: vec![int, long] },
    );
    for (r#async, wait) in variants(None, Some(int)).into_iter().zip(waits) {
        let sizes = Keyed::from([(DeviceType::None, int), (DeviceType::Nvidia, long)]);
        let compute = acc::Compute {
            r#async: r#async.clone(),
            wait: wait.clone(),
            if_cond,
            self_cond: if_cond,
            default,
            combined: true,
            num_gangs: [(DeviceType::None, vec![int]), (DeviceType::Star, vec![int, long, int])]
                .into(),
            num_workers: sizes.clone(),
            vector_length: sizes,
            data_operands: mapped.clone(),
            private: private.clone(),
            firstprivate: firstprivate.clone(),
            reduction: reduction.clone(),
            ..Default::default()
        };
        for &kind in acc::ComputeKind::ALL {
            let full = acc::Compute { kind, ..compute.clone() }.build(b);
            let plain = build!(
                b,
                acc::Compute {
                    kind,
                    r#async: r#async.clone(),
                    wait: wait.clone(),
                    self_only: true
                }
            );
            for construct in [full, plain] {
                region(
                    b,
                    construct,
                    0,
                    &[],
                    if kind == acc::ComputeKind::Kernels {
                        end_with_terminator
                    } else {
                        end_with_yield
                    },
                );
            }
        }
        let data = build!(
            b,
            acc::Data {
                if_cond,
                r#async: r#async.clone(),
                wait: wait.clone(),
                data_operands: mapped.clone(),
                default
            }
        );
        region(b, data, 0, &[], end_with_terminator);
        build!(
            b,
            acc::Update {
                if_cond,
                r#async,
                wait,
                data_operands: updated.clone(),
                if_present: true
            }
        );
    }
    let host_data = build!(b, acc::HostData { if_cond, data_operands: used, if_present: true });
    region(b, host_data, 0, &[], end_with_terminator);
}

pub fn loops(b: &mut Builder, inputs @ Inputs { int, long, .. }: Inputs) {
    use DataEntryKind::{Cache, Firstprivate, Private, Reduction};
    let [cache, private, firstprivate, reduction] =
        [Cache, Private, Firstprivate, Reduction].map(|kind| entry(b, kind, inputs));
    let (general, control) = (Keyed::from([(DeviceType::None, ())]), vec![int, long]);
    let gangs = variants(
        Default::default(),
        acc::Gang { num: Some(int), dim: Some(long), r#static: Some(int) },
    );
    for (gang, level) in gangs.into_iter().zip(variants(None, Some(int))) {
        let nest = build!(
            b,
            acc::Loop {
                lower_bounds: control.clone(),
                upper_bounds: control.clone(),
                steps: control.clone(),
                inclusive: vec![true, false],
                gang,
                worker: level.clone(),
                vector: level,
                independent: general.clone(),
                seq: [(DeviceType::Multicore, ())].into(),
                collapse: [(DeviceType::None, 2), (DeviceType::Host, 1)].into(),
                tile: [(DeviceType::None, control.clone()), (DeviceType::Host, vec![int])].into(),
                combined: Some(acc::Combined::Kernels),
            }
        );
        region(b, nest, 0, &[Type::I32, Type::I64], end_with_yield);
    }
    let unstructured = build!(
        b,
        acc::Loop { auto: general, unstructured: true, cache, private, firstprivate, reduction }
    );
    region(b, unstructured, 0, &[], end_with_yield);
}

pub fn directives(b: &mut Builder, inputs @ Inputs { pointer, int, condition, .. }: Inputs) {
    let (mapped, if_cond, some) =
        (entry(b, DataEntryKind::Create, inputs), Some(condition), Some(int));
    for &kind in acc::DynamicDataKind::ALL {
        build!(
            b,
            acc::DynamicData {
                kind,
                if_cond,
                async_operand: some,
                wait_devnum: some,
                wait_operands: vec![int, int],
                data_operands: mapped.clone()
            }
        );
        build!(
            b,
            acc::DynamicData {
                kind,
                async_only: true,
                wait_only: true,
                data_operands: mapped.clone(),
                finalize: kind == acc::DynamicDataKind::Exit
            }
        );
    }
    build!(b, acc::Wait {});
    build!(b, acc::Wait { async_only: true });
    build!(
        b,
        acc::Wait {
            wait_operands: vec![int, int],
            async_operand: some,
            wait_devnum: some,
            if_cond
        }
    );
    for &kind in acc::RuntimeKind::ALL {
        build!(
            b,
            acc::Runtime { kind, device_types: DeviceType::ALL.into(), device_num: some, if_cond }
        );
    }
    build!(
        b,
        acc::Set {
            device_type: Some(DeviceType::Host),
            default_async: some,
            device_num: some,
            if_cond
        }
    );
    let enter = build!(b, acc::DeclareEnter { data_operands: mapped.clone() });
    build!(b, acc::DeclareExit { token: Some(b.result(enter)), data_operands: mapped.clone() });
    build!(b, acc::AtomicRead { x: pointer, v: mapped[0], element_type: Type::I32, if_cond });
    build!(b, acc::AtomicWrite { x: pointer, value: int, if_cond });
    let capture = build!(b, acc::AtomicCapture { if_cond });
    region(b, capture, 0, &[], |b, _| {
        let update = build!(b, acc::AtomicUpdate { x: pointer });
        region(b, update, 0, &[Type::I32], |b, old| {
            build!(b, acc::Yield { operands: old.to_vec() })
        });
        build!(b, acc::AtomicRead { x: pointer, v: mapped[0], element_type: Type::I32 });
        end_with_terminator(b, &[])
    });
}

pub fn declarations(b: &mut Builder) {
    let (target, mut names) = (function(b, "routine", |_, _| {}), Vec::new());
    let function = b.symbol("routine");
    let mut name = |b: &mut Builder| {
        names.push(b.symbol(format!("routine_{}", names.len())));
        names[names.len() - 1]
    };
    for key in [DeviceType::None, DeviceType::Star] {
        build!(
            b,
            acc::Routine {
                name: name(b),
                function,
                gang: [(key, None)].into(),
                bind_symbol: [(key, function)].into()
            }
        );
        build!(
            b,
            acc::Routine {
                name: name(b),
                function,
                gang: [(key, Some(2))].into(),
                bind_string: [(key, b.text("x"))].into()
            }
        );
        build!(
            b,
            acc::Routine { name: name(b), function, worker: [(key, ())].into(), nohost: true }
        );
        build!(
            b,
            acc::Routine { name: name(b), function, vector: [(key, ())].into(), implicit: true }
        );
        build!(b, acc::Routine { name: name(b), function, seq: [(key, ())].into() });
    }
    let info = acc::RoutineInfo(names);
    info.set(b, target).unwrap();
    assert_eq!(acc::RoutineInfo::of(b.op(target).unwrap()), Some(info));
    for &kind in acc::GlobalActionKind::ALL {
        let action = build!(b, acc::GlobalAction { kind, name: b.symbol(format!("{kind:?}")) });
        region(b, action, 0, &[], end_with_terminator);
    }
}
