//! The types that operands and results may have, and checks that several dialects share.

use crate::ir::{Check, Constraint, Context, Op, Type, TypeKind, Value, ensure};

macro_rules! constraints {
    ($($name:ident $description:literal $accepts:expr;)*) => {
        $(pub(super) const $name: Constraint = Constraint { description: $description, accepts: $accepts };)*
    };
}

pub(super) const ANY: Constraint = Constraint::ANY;

constraints! {
    I1 "`i1`" |_, ty| ty == Type::I1;
    I8 "`i8`" |_, ty| ty == Type::I8;
    INDEX "`index`" |_, ty| ty == Type::INDEX;
    POINTER "a pointer" |_, ty| ty == Type::PTR;
    BOUNDS "bounds" |_, ty| ty == Type::DATA_BOUNDS;
    TOKEN "a declare token" |_, ty| ty == Type::DECLARE_TOKEN;
    INTEGER "an integer" |context, ty| context.integer_width(ty).is_some();
    INTEGER_OR_INDEX "an integer or index" is_integer_or_index;
    INTEGER_LIKE "integers" |context, ty| is_integer_or_index(context, context.scalar_type(ty));
    FLOAT_LIKE "floating-point numbers" |context, ty| context.scalar_type(ty).is_float();
    BOOLEAN_LIKE "`i1` values" |context, ty| context.scalar_type(ty) == Type::I1;
    VECTOR "a vector" |context, ty| context.scalar_type(ty) != ty;
    LLVM_VALUE "a type that LLVM has" is_llvm_value;
}

fn is_integer_or_index(context: &Context, ty: Type) -> bool {
    matches!(context.type_kind(ty), TypeKind::Integer(_) | TypeKind::Index)
}

pub(super) fn is_llvm_value(context: &Context, ty: Type) -> bool {
    use TypeKind::{Array, Float, Integer, Pointer, Struct, Vector};
    matches!(
        context.type_kind(ty),
        Integer(_) | Float(_) | Pointer | Array(..) | Vector(..) | Struct(_)
    )
}

pub(super) fn types_of<'a>(
    context: &'a Context,
    values: &'a [Value],
) -> impl Iterator<Item = Type> + Clone {
    values.iter().map(|&value| context.type_of(value))
}

/// Checks that `values`, which the message calls `what`, have the `expected` types.
#[inline]
pub(super) fn check_types(
    context: &Context,
    what: &str,
    values: &[Value],
    expected: impl Iterator<Item = Type> + Clone,
) -> Check {
    let spell = |types: &mut dyn Iterator<Item = Type>| {
        types.map(|ty| context.type_spelling(ty)).collect::<Vec<_>>().join(", ")
    };
    ensure!(
        types_of(context, values).eq(expected.clone()),
        "has {what} of types ({}) where ({}) are expected",
        spell(&mut types_of(context, values)),
        spell(&mut expected.clone())
    );
    Ok(())
}

/// The arguments of the entry block of a region that must have one.
pub(super) fn entry_arguments<'a>(op: Op<'a>, region: usize) -> Result<&'a [Value], String> {
    let arguments = op.entry_block(region).and_then(|block| op.context().arguments(block).ok());
    arguments.ok_or_else(|| format!("needs a block in region #{region}"))
}

/// The last operation of each block of a region.
pub(super) fn terminators(op: Op<'_>, region: usize) -> impl Iterator<Item = Op<'_>> {
    let context = op.context();
    op.blocks(region).filter_map(move |block| context.op(context.last_operation(block).ok()??).ok())
}
