//! The `cf` dialect: branches between the blocks of a region.

use rustc_hash::FxHashSet;

use super::field::*;
use crate::ir::{
    Arity, AttributeKind, Block, Check, Context, Definition, Field, FieldDefinition, Op, Output,
    Traits, Type, Value, ensure,
};

pub(super) const ALL: &[&[Definition]] =
    &[Br::DEFINITIONS, CondBr::DEFINITIONS, Switch::DEFINITIONS];

operation! {
    /// A branch that is always taken.
    Br { target: Successor = successor() }
    is "cf.br".with(Traits::TERMINATOR).syntax(" $target$dictionary")
    where |op, _| verify_successors(op)
}

operation! {
    /// A branch to one of two blocks.
    CondBr { condition: Value = operand(I1), if_true: Successor = successor(), if_false: Successor = successor() }
    is "cf.cond_br".with(Traits::TERMINATOR)
        .syntax(" $condition, $if_true, $if_false$dictionary")
    where |op, _| verify_successors(op)
}

operation! {
    /// A branch chosen by an integer.
    Switch {
        flag: Value = operand(INTEGER),
        default: Successor = successor(),
        cases: Vec<(i128, Successor)> = cases(),
    } is "cf.switch".with(Traits::TERMINATOR).custom(print_cases)
        .syntax(" $flag : $:flag, [$custom$?cases]$dictionary")
    where verify_switch
}

/// A block to branch to, and the values for its arguments.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Successor {
    /// The block.
    pub block: Block,
    /// One value for each of its arguments.
    pub arguments: Vec<Value>,
}

impl From<Block> for Successor {
    fn from(block: Block) -> Self {
        Self { block, arguments: Vec::new() }
    }
}

enum Branch {}

const fn successor() -> Role<Branch> {
    Role::new([""; 4], ANY)
}

const fn cases() -> Role<Branch> {
    Role::new(["case_values", "case_operand_segments", "", ""], ANY)
}

store! {
    Successor as Branch: FieldDefinition {
        operands: Arity::Variadic,
        successors: Arity::One,
        print: Some(|out, field| print_successor(out, field.successors().first().copied().unwrap_or_default(), field.values())),
        ..FieldDefinition::EMPTY
    },
    |successor, writer| {
        writer.successor(successor.block);
        successor.arguments.iter().for_each(|&value| writer.operand(value));
    },
    |field| Some(Self { block: *field.successors().first()?, arguments: field.values().to_vec() });

    Vec<(i128, Successor)> as Branch:
        FieldDefinition { operands: Arity::Variadic, successors: Arity::Variadic, ..FieldDefinition::EMPTY },
    |cases, writer| write_cases(cases, writer),
    |field| read_cases(field);
}

fn write_cases(cases: &[(i128, Successor)], writer: &mut Writer<'_>) {
    if !cases.is_empty() {
        let flag = writer.builder.type_of(writer.operands().first().copied().unwrap_or_default());
        let ty = writer.builder.vector_type(flag, cases.len() as u64);
        let bits: Box<[u128]> = cases.iter().map(|case| case.0 as u128).collect();
        let values = writer.builder.elements_attribute(ty, bits);
        writer.attribute(0, &values);
    }
    writer.dense_array(1, Type::I32, cases.iter().map(|case| case.1.arguments.len() as i64));
    cases.iter().for_each(|case| case.1.write(writer));
}

fn read_cases(field: Field<'_>) -> Option<Vec<(i128, Successor)>> {
    let (context, flag) = (field.context(), field.op.operand_type(0));
    let values: &[u128] = match field.attribute(0).map(|values| context.attribute_kind(values)) {
        Some(AttributeKind::Elements(ty, bits)) if context.scalar_type(*ty) == flag => bits,
        Some(_) => return None,
        None => &[],
    };
    let (sizes, mut operands) = (decode_dense(field, 1, Type::I32)?, field.values());
    let cases = values.iter().zip(sizes).zip(field.successors()).map(|((&bits, &size), &block)| {
        let arguments = operands.split_off(..size as usize)?.to_vec();
        Some((context.sign_extend(flag, bits as i128), Successor { block, arguments }))
    });
    let cases: Vec<_> = cases.collect::<Option<_>>()?;
    let counts = [values.len(), sizes.len(), field.successors().len()];
    (operands.is_empty() && counts == [cases.len(); 3]).then_some(cases)
}

fn print_successor(out: &mut Output<'_>, block: Block, arguments: &[Value]) {
    out.block_name(block);
    if !arguments.is_empty() {
        out.text("(");
        out.typed_values(arguments);
        out.text(")");
    }
}

fn print_cases(out: &mut Output<'_>, op: Op<'_>) {
    let Switch { default, cases, .. } = Switch::of(op).unwrap_or_default();
    out.line_break(1);
    out.text("default: ");
    print_successor(out, default.block, &default.arguments);
    for (value, successor) in cases {
        out.text(",");
        out.line_break(1);
        out.number(value);
        out.text(": ");
        print_successor(out, successor.block, &successor.arguments);
    }
    out.line_break(0);
}

fn check_successor(context: &Context, block: Block, arguments: &[Value]) -> Check {
    let expected = types_of(context, context.arguments(block).unwrap_or_default());
    check_types(context, "successor arguments", arguments, expected)
}

fn verify_successors(op: Op<'_>) -> Check {
    let fields = (0..op.definition().fields.len()).map(|index| op.field(index));
    let mut branches = fields.filter(|field| field.definition().successors == Arity::One);
    branches
        .try_for_each(|field| check_successor(op.context(), field.successors()[0], field.values()))
}

fn verify_switch(op: Op<'_>, switch: &Switch) -> Check {
    let mut seen = FxHashSet::default();
    for &(value, ref successor) in &switch.cases {
        ensure!(seen.insert(value), "has two cases for {value}");
        // MLIR's parser takes each case through an `int64_t`.
        ensure!(i64::try_from(value).is_ok(), "has a case that doesn't fit in 64 bits");
        check_successor(op.context(), successor.block, &successor.arguments)?;
    }
    verify_successors(op)
}
