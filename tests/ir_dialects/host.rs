//! Samples of the operations that host code becomes.

use accir::dialect::{self, acc, arith, cf, func, llvm, scf};
use accir::ir::{Builder, Type, Value, Visibility};

use crate::{Inputs, function, region};

pub fn arithmetic(b: &mut Builder, Inputs { pointer, int, long, float, condition }: Inputs) {
    for (ty, value) in [(Type::I1, 1), (Type::I8, 255), (Type::I128, i128::MIN), (Type::INDEX, -3)]
    {
        b.constant_int(ty, value);
    }
    for (ty, bits) in
        [(Type::F16, 0x3C00), (Type::F80, 0x3FFF8 << 60), (Type::F128, 1), (Type::F32, 0x7FC0_0001)]
    {
        b.constant_float(ty, bits);
    }
    for &kind in arith::BinaryKind::ALL {
        let operand = if kind.is_float() { float } else { int };
        b.binary(kind, operand, operand);
    }
    b.binary_nsw(arith::BinaryKind::AddI, int, int);
    b.negf(float);
    for &predicate in arith::IntegerPredicate::ALL {
        b.cmpi(predicate, int, int);
        b.cmpi(predicate, pointer, pointer);
    }
    for &predicate in arith::FloatPredicate::ALL {
        b.cmpf(predicate, float, float);
    }
    b.select(condition, pointer, pointer);
    for &kind in arith::CastKind::ALL {
        use arith::CastKind::*;
        match kind {
            ExtSI | ExtUI => b.cast(kind, int, Type::I64),
            TruncI => b.cast(kind, long, Type::I32),
            ExtF => b.cast(kind, float, Type::F80),
            TruncF => b.cast(kind, float, Type::F16),
            SIToFP | UIToFP | Bitcast => b.cast(kind, int, Type::F32),
            FPToSI | FPToUI => b.cast(kind, float, Type::I8),
            IndexCast | IndexCastUI => b.cast(kind, int, Type::INDEX),
        };
    }
}

pub fn control_flow(b: &mut Builder, Inputs { int, long, condition, .. }: Inputs) {
    let give =
        |b: &mut Builder, operands: &[Value]| build!(b, scf::Yield { operands: operands.to_vec() });
    for initial in [vec![], vec![long, int]] {
        let results: Vec<_> = initial.iter().map(|&value| b.type_of(value)).collect();
        let nest = build!(
            b,
            scf::For {
                lower_bound: int,
                upper_bound: int,
                step: int,
                initial: initial.clone(),
                results: results.clone()
            }
        );
        region(b, nest, 0, &[&[Type::I32], &results[..]].concat(), |b, all| give(b, &all[1..]));
        let choice = build!(b, scf::If { condition, results: results.clone() });
        for index in 0..=usize::from(!initial.is_empty()) {
            region(b, choice, index, &[], |b, _| give(b, &initial));
        }
        let once = build!(b, scf::ExecuteRegion { results });
        region(b, once, 0, &[], |b, _| give(b, &initial));
    }
    let [last, middle, early, dead] =
        [&[Type::I32][..], &[], &[], &[]].map(|types| b.new_block(types));
    let to_last = |value| cf::Successor { block: last, arguments: vec![value] };
    build!(
        b,
        cf::Switch {
            flag: int,
            default: early.into(),
            cases: vec![(-1, to_last(int)), (7, early.into())]
        }
    );
    b.position_at_end(early);
    let defined_later_in_the_text = b.constant_int(Type::I32, 1);
    build!(b, cf::CondBr { condition, if_true: middle.into(), if_false: to_last(int) });
    b.position_at_end(middle);
    build!(b, cf::Switch { flag: long, default: to_last(defined_later_in_the_text) });
    b.position_at_end(dead);
    b.br(last, &[defined_later_in_the_text]);
    b.position_at_end(last);
}

pub fn memory(b: &mut Builder, Inputs { pointer, int, long, float, .. }: Inputs) {
    let (row, alignment, address) = (b.array_type(Type::F32, 4), Some(4), pointer);
    let record = b.named_struct_type(b"a \"b\"\xFF", &[Type::PTR, row], true);
    let namesake = b.named_struct_type(b"a \"b\"\xFF", &[Type::I8], false);
    b.alloca(namesake, long);
    build!(b, llvm::Alloca { count: int, element_type: record, alignment });
    let aggregate = b.load(pointer, record);
    b.store(aggregate, pointer);
    build!(
        b,
        llvm::Load {
            address,
            alignment,
            volatile: true,
            ordering: Some(llvm::Ordering::Acquire),
            result: Type::I32
        }
    );
    build!(
        b,
        llvm::Store {
            value: int,
            address,
            alignment,
            volatile: true,
            ordering: Some(llvm::Ordering::Release)
        }
    );
    b.gep(pointer, Type::I8, &[llvm::Index::CONSTANTS.start.into()]);
    let indices = vec![long.into(), 1.into(), int.into()].into();
    build!(b, llvm::GetElementPtr { base: pointer, indices, element_type: record, inbounds: true });
    b.memcpy(pointer, pointer, long);
    build!(
        b,
        llvm::MemoryCopy {
            kind: llvm::MemoryCopyKind::Memmove,
            destination: pointer,
            source: pointer,
            length: long,
            volatile: true
        }
    );
    let byte = b.zero(Type::I8);
    b.memset(pointer, byte, long);
    build!(b, llvm::StackRestore { state: llvm::StackSave::default().value(b) });
    for &operator in llvm::AtomicOperator::ALL {
        let value = if operator >= llvm::AtomicOperator::FAdd { float } else { int };
        build!(b, llvm::AtomicRmw { operator, address, value, result: b.type_of(value) });
    }
    for &success in llvm::Ordering::ALL {
        build!(
            b,
            llvm::CmpXchg {
                address,
                expected: int,
                new: int,
                success,
                weak: true,
                result: b.struct_type(&[Type::I32, Type::I1], false)
            }
        );
    }
    build!(b, llvm::Fence {});
    let element = b.extract_value(aggregate, &[1, 3]);
    b.insert_value(aggregate, element, &[1, 0]);
    let pair = b.vector_type(Type::F32, 2);
    let vector = b.poison(pair);
    let mask = b.cmpf(arith::FloatPredicate::Olt, vector, vector);
    b.select(mask, vector, vector);
    build!(
        b,
        arith::Constant { value: b.elements_attribute(pair, [0, 0x7F80_0000]), result: pair }
    );
    build!(b, llvm::InsertElement { vector, value: float, position: int, result: pair });
    build!(b, llvm::ExtractElement { vector, position: long, result: Type::F32 });
    build!(b, llvm::Cast { kind: llvm::CastKind::Bitcast, operand: vector, result: Type::I64 });
    build!(b, llvm::Filler { kind: llvm::FillerKind::Undef, result: Type::I8 });
    let number = b.ptr_to_int(pointer, Type::I64);
    b.int_to_ptr(number);
}

pub fn globals(b: &mut Builder) {
    let row = b.array_type(Type::I8, 2);
    let (table, text) = (b.array_type(row, 2), b.string_attribute("\n\0"));
    let values = [
        (row, Some(text)),
        (table, Some(b.elements_attribute(table, [1, 2, 3, 255]))),
        (Type::F64, Some(b.float_attribute(Type::F64, 1))),
        (row, None),
    ];
    for (index, (global_type, value)) in values.into_iter().enumerate() {
        build!(b, llvm::Global { name: b.symbol(format!("{index} é")), global_type, value });
    }
    let (name, linkage, section) =
        (b.symbol("table"), llvm::Linkage::Internal, Some(b.text(".data")));
    let global = build!(
        b,
        llvm::Global {
            name,
            global_type: Type::I32,
            linkage,
            constant: true,
            thread_local: true,
            alignment: Some(8),
            section
        }
    );
    region(b, global, 0, &[], |b, _| {
        let constant = build!(
            b,
            llvm::Constant { value: b.integer_attribute(Type::I32, 4), result: Type::I32 }
        );
        build!(b, llvm::Return { operand: Some(b.result(constant)) })
    });
    let declare = acc::Declare { clause: acc::DataClause::Create, implicit: true };
    declare.set(b, global).unwrap();
    assert_eq!(acc::Declare::of(b.op(global).unwrap()), Some(declare));
    let alias = build!(b, llvm::Alias { name: b.symbol("alias"), alias_type: Type::I32 });
    region(b, alias, 0, &[], |b, _| build!(b, llvm::Return { operand: Some(b.address_of(name)) }));
    let start = b.symbol("start");
    let function = build!(
        b,
        llvm::Func { name: start, function_type: b.llvm_function_type(&[], None, false), linkage }
    );
    region(b, function, 0, &[], |b, _| llvm::Unreachable {}.build(b));
    llvm::GlobalCtors::new([(start, 65535)]).build(b);
    llvm::GlobalDtors::new([(start, 1)]).build(b);
}

pub fn calls(b: &mut Builder) {
    use llvm::ParameterAttribute::*;
    let passed =
        [&[ByVal(Type::I64), Align(8)][..], &[], &[SignExtend], &[StructReturn(Type::I8), NoAlias]];
    let [by_value, plain, signed, returned] =
        passed.map(|list| llvm::parameter_attributes(b, list));
    let (print, pair, types) = (b.symbol("print"), b.symbol("pair"), [Type::PTR, Type::I32]);
    let variadic = b.llvm_function_type(&types[..1], Some(Type::I32), true);
    build!(
        b,
        llvm::Func {
            name: print,
            function_type: variadic,
            argument_attributes: vec![by_value],
            result_attributes: vec![signed]
        }
    );
    let (function_type, visibility) = (b.function_type(&types, &types), Some(Visibility::Private));
    build!(
        b,
        func::Func {
            name: pair,
            function_type,
            visibility,
            argument_attributes: vec![returned, signed],
            linkage: Some(llvm::Linkage::Weak)
        }
    );
    function(b, "calls", |b, Inputs { pointer, int, float, .. }| {
        let (operands, result) = (dialect::Values::from_slice(&[pointer, int]), Some(Type::I32));
        b.call(pair, &operands, &types);
        build!(
            b,
            func::Call {
                callee: pair,
                arguments: operands.clone(),
                argument_attributes: vec![plain, signed],
                results: types[..].into()
            }
        );
        build!(
            b,
            llvm::Call {
                callee: Some(print),
                operands: operands.clone(),
                variadic_type: Some(variadic),
                argument_attributes: vec![by_value, plain],
                result_attributes: vec![signed],
                result
            }
        );
        build!(b, llvm::Call { operands, argument_attributes: vec![signed] });
        build!(
            b,
            llvm::Call { operands: vec![pointer; 3].into(), variadic_type: Some(variadic), result }
        );
        build!(
            b,
            llvm::CallIntrinsic {
                name: b.text("llvm.sqrt"),
                arguments: vec![float].into(),
                result: Some(Type::F32)
            }
        );
        build!(
            b,
            llvm::InlineAsm {
                operands: vec![int],
                template: b.text("nop\n"),
                constraints: b.text("=r,r"),
                operand_attributes: vec![plain],
                result
            }
        );
        build!(b, llvm::InlineAsm { has_side_effects: true });
        for &kind in llvm::VaListKind::ALL {
            build!(b, llvm::VaList { kind, list: pointer });
        }
        build!(b, llvm::VaCopy { destination: pointer, source: b.zero(Type::PTR) });
    });
}
