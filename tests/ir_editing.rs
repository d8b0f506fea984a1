//! Editing the IR: order, use lists, stale handles, insertion points, copies and symbols.

use accir::dialect::arith::BinaryKind;
use accir::dialect::{self, func, scf};
use accir::ir::{
    Attribute, Block, Builder, Context, Error, InsertionPoint, Location, Mapping, Operation,
    OperationState, PrintOptions, Printer, Type, Visibility,
};

/// A module with the function `f(i32)`, at the end of whose block the builder stands.
fn start() -> (Builder, Operation, Operation, Block) {
    let mut b = Builder::default();
    let module = b.module(None, None);
    let function = func::Func {
        name: b.symbol("f"),
        function_type: b.function_type(&[Type::I32], &[]),
        ..Default::default()
    }
    .build(&mut b);
    let block = b.add_block(function, 0, &[Type::I32]);
    b.position_at_end(block);
    (b, module, function, block)
}

fn marker(b: &mut Builder, name: &str) -> Operation {
    let state = OperationState::unregistered(b, name, Location::UNKNOWN);
    b.build(state)
}

fn names(context: &Context, block: Block) -> String {
    context.ops(block).map(|op| op.name()).collect::<Vec<_>>().join(" ")
}

fn text(context: &Context, operation: Operation) -> String {
    context.print(operation, PrintOptions::default()).unwrap()
}

#[test]
fn each_insertion_point_keeps_the_order_of_building() {
    let (mut b, _, _, block) = start();
    let middle = marker(&mut b, "middle");
    b.ret(&[]);
    let points = [
        InsertionPoint::Start(block),
        InsertionPoint::Before(middle),
        InsertionPoint::After(middle),
        InsertionPoint::BeforeTerminator(block),
    ];
    for (point, name) in points.into_iter().zip(["s", "b", "a", "t"]) {
        let mut guard = b.at(point);
        marker(&mut guard, &format!("{name}1"));
        marker(&mut guard, &format!("{name}2"));
    }
    assert_eq!(b.insertion_point(), InsertionPoint::End(block));
    assert_eq!(names(&b, block), "s1 s2 b1 b2 middle a1 a2 t1 t2 func.return");
}

#[test]
fn operations_move_detach_and_split() {
    let (mut b, module, function, block) = start();
    let [one, two, three] = ["1", "2", "3"].map(|name| marker(&mut b, name));
    b.move_before(three, one).unwrap();
    b.move_after(one, two).unwrap();
    b.move_after(two, two).unwrap();
    assert_eq!(names(&b, block), "3 2 1");
    b.detach(two).unwrap();
    assert_eq!(b.move_before(one, two), Err(Error::Detached));
    assert_eq!(b.insert(two, InsertionPoint::BeforeTerminator(block)), Err(Error::NoTerminator));
    assert_eq!(b.move_before(module, one), Err(Error::Cycle));
    let tail = b.split_block(InsertionPoint::After(three)).unwrap();
    assert_eq!([names(&b, block), names(&b, tail)], ["3", "1"]);
    b.move_block_before(tail, block).unwrap();
    assert!(b.op(function).unwrap().blocks(0).eq([tail, block]));
    b.move_operations(block, InsertionPoint::Start(tail)).unwrap();
    assert_eq!(b.move_operations(tail, InsertionPoint::End(tail)), Err(Error::Cycle));
    assert_eq!(b.walk(module), Ok(vec![module, function, three, one]));
    let (outer, inner) = (b.region(module, 0), b.region(function, 0));
    assert_eq!(b.move_blocks(outer, inner, None), Err(Error::Cycle));
}

#[test]
fn what_is_in_use_stays_and_what_is_erased_is_stale() {
    let (mut b, _, function, block) = start();
    let (argument, one) = (b.argument(block, 0), b.constant_int(Type::I32, 1));
    let sum = b.binary(BinaryKind::AddI, one, one);
    let (constant, addition) =
        (b.defining_op(one).unwrap().handle(), b.defining_op(sum).unwrap().handle());
    assert_eq!(b.erase(constant), Err(Error::InUse));
    b.replace_all_uses(one, argument).unwrap();
    assert_eq!(b.uses(argument).unwrap().count(), 2);
    b.erase(constant).unwrap();
    b.constant_int(Type::I64, 2);
    assert_eq!(b.erase(constant), Err(Error::StaleOperation));
    assert_eq!(b.set_operand(addition, 0, one), Err(Error::StaleValue));
    assert_eq!(b.set_operand(addition, 2, argument), Err(Error::OutOfRange));
    let next = b.new_block(&[]);
    let branch = b.br(next, &[]);
    assert_eq!(b.erase_block(next), Err(Error::InUse));
    b.erase(branch).and_then(|()| b.erase_block(next)).unwrap();
    let body = b.region(function, 0);
    b.clear_region(body).unwrap();
    assert_eq!(
        (b.value_type(sum), b.arguments(block)),
        (Err(Error::StaleValue), Err(Error::StaleBlock))
    );
    b.negf(sum);
    b.ret(&[]);
    assert_eq!(b.finish().err(), Some(Error::StaleValue));
}

#[test]
fn a_region_is_inlined_with_its_arguments_replaced() {
    let (mut b, _, function, block) = start();
    let (argument, [late, early]) = (b.argument(block, 0), [(); 2].map(|()| b.new_block(&[])));
    b.br(early, &[]);
    b.position_at_end(early);
    let double = b.binary(BinaryKind::AddI, argument, argument);
    b.br(late, &[]);
    b.position_at_end(late);
    b.binary(BinaryKind::MulI, double, argument);
    scf::Yield::default().build(&mut b);

    let copy = b.clone_operation(function, &mut Mapping::new()).unwrap();
    assert_eq!(text(&b, copy), text(&b, function));
    let (source, mut mapping) = (b.region(copy, 0), Mapping::new());
    b.set_insertion_point(InsertionPoint::Start(block));
    let entry = b.entry_block(source).unwrap().unwrap();
    mapping.map_value(b.argument(entry, 0), b.constant_int(Type::I32, 7));
    let inlined = scf::ExecuteRegion::default().build(&mut b);
    let target = b.region(inlined, 0);
    b.clone_region(source, target, None, &mut mapping).unwrap();
    b.erase(copy).unwrap();
    assert_eq!(b.verify(inlined), Ok(()));
    insta::assert_snapshot!(text(&b, inlined), @r"
    scf.execute_region {
      cf.br ^bb2
    ^bb1:
      %0 = arith.muli %1, %2 : i32
      scf.yield
    ^bb2:
      %1 = arith.addi %2, %2 : i32
      cf.br ^bb1
    }
    ");
}

#[test]
fn an_operation_is_made_from_parts_and_its_attributes_change_by_name() {
    let mut context = Context::new();
    let mut state =
        OperationState::new(dialect::lookup("arith.constant").unwrap(), Location::UNKNOWN);
    let value = context.integer_attribute(Type::I8, 255);
    state.result_types.push(Type::I8);
    state.set_attribute(&mut context, "value", value).unwrap();
    let constant = context.create(state).unwrap();
    context.set_attribute(constant, "my note", Attribute::UNIT).unwrap();
    assert_eq!(text(&context, constant), "%0 = arith.constant {\"my note\"} -1 : i8\n");
    assert_eq!(context.remove_attribute(constant, "value"), Ok(Some(value)));
    assert!(context.op(constant).unwrap().attributes().eq([(&b"my note"[..], Attribute::UNIT)]));
}

#[test]
fn symbols_follow_every_edit() {
    let (mut b, module, function, block) = start();
    let (f, g, argument) = (b.symbol("f"), b.symbol("g"), b.argument(block, 0));
    let call = b.call(f, &[argument], &[]);
    let copy = b.clone_operation(function, &mut Mapping::new()).unwrap();
    let unique = b.insert_symbol(module, copy).unwrap();
    assert_eq!((b.bytes(unique.0), b.lookup_symbol(module, unique)), (&b"f_1"[..], Ok(Some(copy))));
    assert_eq!(b.rename_symbol(function, unique), Err(Error::DuplicateSymbol));
    b.rename_symbol(function, g).unwrap();
    assert_eq!(func::Call::read(&b, call).unwrap().callee, g);
    assert_eq!([f, g].map(|name| b.lookup_symbol(module, name)), [Ok(None), Ok(Some(function))]);
    b.set_visibility(function, Visibility::Private).unwrap();
    assert_eq!(b.op(function).unwrap().visibility(), Visibility::Private);
    assert_eq!([(); 2].map(|()| b.erase_symbol(module, unique)), [Ok(true), Ok(false)]);
    b.detach(function).unwrap();
    assert_eq!(b.lookup_symbol(module, g), Ok(None));
    assert_eq!(b.lookup_symbol(function, g), Err(Error::NotASymbolTable));
}

#[test]
fn deep_nesting_needs_no_deep_stack() {
    let (mut b, module, function, block) = start();
    b.ret(&[]);
    b.set_insertion_point(InsertionPoint::Start(block));
    for _ in 0..20_000 {
        let nested = scf::ExecuteRegion::default().build(&mut b);
        let block = b.add_block(nested, 0, &[]);
        b.position_at_end(block);
        let end = scf::Yield::default().build(&mut b);
        b.set_insertion_point(InsertionPoint::Before(end));
    }
    assert_eq!(b.verify(module), Ok(()));
    let copy = b.clone_operation(function, &mut Mapping::new()).unwrap();
    assert_eq!(text(&b, copy).lines().count(), 60_003);
    assert_eq!(b.erase(module), Ok(()));
}

#[test]
fn layouts_are_those_of_lp64() {
    let mut context = Context::new();
    let fields = [Type::I8, context.array_type(Type::F64, 3), Type::I1];
    let types = [
        Type::F80,
        context.struct_type(&fields, false),
        context.struct_type(&fields, true),
        context.vector_type(Type::F32, 3),
    ];
    assert_eq!(
        types.map(|ty| (context.size_of(ty), context.align_of(ty))),
        [(16, 16), (40, 8), (26, 1), (16, 16)]
    );
}

#[test]
fn a_context_moves_between_threads() {
    let (b, module, ..) = start();
    assert!(std::thread::spawn(move || text(&b, module)).join().unwrap().starts_with("module {"));
}

#[test]
fn operations_of_one_form_print_their_own_operands() {
    let (mut b, _, function, block) = start();
    let x = b.argument(block, 0);
    let square = b.binary(BinaryKind::MulI, x, x);
    let cube = b.binary(BinaryKind::MulI, square, x);
    b.binary(BinaryKind::MulI, cube, cube);
    let text = text(&b, function);
    let products: Vec<_> =
        text.lines().map(str::trim).filter(|line| line.contains("muli")).collect();
    let expected = ["%1 = arith.muli %0, %0", "%2 = arith.muli %1, %0", "%3 = arith.muli %2, %2"];
    assert_eq!(products, expected.map(|product| format!("{product} : i32")));
}

#[test]
fn one_printer_serves_several_contexts() {
    let mut printer = Printer::new(PrintOptions::default());
    for number in [7, 8] {
        let (mut b, _, function, _) = start();
        b.constant_int(Type::I32, number);
        let mut text = String::new();
        printer.print(&b, function, &mut text).unwrap();
        assert!(text.contains(&format!("arith.constant {number} : i32")), "{text}");
    }
}

#[test]
fn uses_are_known_whenever_they_are_first_asked_for() {
    let (mut b, _, _, block) = start();
    let x = b.argument(block, 0);
    let early = b.binary(BinaryKind::AddI, x, x);
    assert_eq!(b.uses(x).unwrap().count(), 2);
    let late = b.binary(BinaryKind::AddI, early, x);
    assert_eq!((b.uses(x).unwrap().count(), b.is_used(early)), (3, Ok(true)));
    let late = b.defining_op(late).unwrap().handle();
    b.erase(late).unwrap();
    assert_eq!((b.uses(x).unwrap().count(), b.is_used(early)), (2, Ok(false)));
}
