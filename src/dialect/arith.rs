//! The `arith` dialect: constants and arithmetic on numbers and on vectors of them.

use super::field::*;
use crate::ir::{
    Attribute, AttributeKind, Check, Context, Definition, Op, Output, Traits, Type, TypeKind,
    Value, ensure,
};

pub(super) const ALL: &[&[Definition]] = &[
    Constant::DEFINITIONS,
    Binary::DEFINITIONS,
    NegF::DEFINITIONS,
    CmpI::DEFINITIONS,
    CmpF::DEFINITIONS,
    Select::DEFINITIONS,
    Cast::DEFINITIONS,
];

operation! {
    /// A number, or a vector of numbers.
    Constant { value: Attribute = attribute("value"), result: Type = result(ANY) }
    is "arith.constant".syntax("$dictionary $value")
    where verify_constant
}

operation! {
    /// Arithmetic on two values of one type.
    Binary {
        lhs: Value = operand(ANY),
        rhs: Value = operand(ANY),
        /// Only for `addi`, `subi`, `muli` and `shli`.
        overflow: Option<Overflow> = optional("overflowFlags"),
        result: Type = result(ANY),
    } is BinaryKind {
        AddI = "arith.addi", SubI = "arith.subi", MulI = "arith.muli", ShlI = "arith.shli",
        DivSI = "arith.divsi" without [overflow], DivUI = "arith.divui" without [overflow],
        RemSI = "arith.remsi" without [overflow], RemUI = "arith.remui" without [overflow],
        CeilDivSI = "arith.ceildivsi" without [overflow], CeilDivUI = "arith.ceildivui" without [overflow],
        FloorDivSI = "arith.floordivsi" without [overflow],
        AndI = "arith.andi" without [overflow], OrI = "arith.ori" without [overflow],
        XorI = "arith.xori" without [overflow],
        ShrSI = "arith.shrsi" without [overflow], ShrUI = "arith.shrui" without [overflow],
        MinSI = "arith.minsi" without [overflow], MinUI = "arith.minui" without [overflow],
        MaxSI = "arith.maxsi" without [overflow], MaxUI = "arith.maxui" without [overflow],
        AddF = "arith.addf" without [overflow], SubF = "arith.subf" without [overflow],
        MulF = "arith.mulf" without [overflow], DivF = "arith.divf" without [overflow],
        RemF = "arith.remf" without [overflow],
        MinNumF = "arith.minnumf" without [overflow], MaxNumF = "arith.maxnumf" without [overflow],
        MinimumF = "arith.minimumf" without [overflow], MaximumF = "arith.maximumf" without [overflow],
    }
    .with(Traits::SAME_TYPE)
    .syntax(" $lhs, $rhs{ overflow<$overflow>}$dictionary : $:result")
    where verify_binary
}

impl BinaryKind {
    /// Whether it works on floating-point numbers, not integers.
    pub fn is_float(self) -> bool {
        self as usize >= Self::AddF as usize
    }
}

operation! {
    /// The negation of a floating-point number.
    NegF { operand: Value = operand(FLOAT_LIKE), result: Type = result(FLOAT_LIKE) }
    is "arith.negf".with(Traits::SAME_TYPE).syntax(" $operand$dictionary : $:result")
}

const COMPARISON: &str = " $predicate, $lhs, $rhs$dictionary : $:lhs";

operation! {
    /// A comparison of integers.
    CmpI {
        predicate: IntegerPredicate = attribute("predicate"),
        lhs: Value = operand(INTEGER_LIKE),
        rhs: Value = operand(INTEGER_LIKE),
        result: Type = result(BOOLEAN_LIKE) => Type::I1,
    } is "arith.cmpi".syntax(COMPARISON)
    where |op, _| verify_comparison(op)
}

operation! {
    /// A comparison of floating-point numbers.
    CmpF {
        predicate: FloatPredicate = attribute("predicate"),
        lhs: Value = operand(FLOAT_LIKE),
        rhs: Value = operand(FLOAT_LIKE),
        result: Type = result(BOOLEAN_LIKE) => Type::I1,
    } is "arith.cmpf".syntax(COMPARISON)
    where |op, _| verify_comparison(op)
}

operation! {
    /// One of two values.
    Select {
        condition: Value = operand(BOOLEAN_LIKE),
        if_true: Value = operand(ANY),
        if_false: Value = operand(ANY),
        result: Type = result(ANY),
    } is "arith.select".custom(print_condition_type)
        .syntax(" $condition, $if_true, $if_false$dictionary : $custom$:result")
    where verify_select
}

operation! {
    /// A conversion between types of number.
    Cast { operand: Value = operand(ANY), result: Type = result(ANY) } is CastKind {
        ExtSI = "arith.extsi", ExtUI = "arith.extui", TruncI = "arith.trunci",
        ExtF = "arith.extf", TruncF = "arith.truncf",
        SIToFP = "arith.sitofp", UIToFP = "arith.uitofp", FPToSI = "arith.fptosi", FPToUI = "arith.fptoui",
        IndexCast = "arith.index_cast", IndexCastUI = "arith.index_castui", Bitcast = "arith.bitcast",
    }.syntax(" $operand$dictionary : $:operand to $:result")
    where verify_cast
}

enumeration! {
    /// The kind of overflow that the program promises not to cause.
    Overflow in "#arith.overflow<" ">" { NoSignedWrap = "nsw", NoUnsignedWrap = "nuw" }
}

enumeration! {
    /// How integers or pointers are compared.
    IntegerPredicate as number {
        Eq = 0 "eq", Ne = 1 "ne", Slt = 2 "slt", Sle = 3 "sle", Sgt = 4 "sgt", Sge = 5 "sge",
        Ult = 6 "ult", Ule = 7 "ule", Ugt = 8 "ugt", Uge = 9 "uge",
    }
}

enumeration! {
    /// How floating-point numbers are compared. An ordered comparison with a NaN is false.
    FloatPredicate as number {
        False = 0 "false", Oeq = 1 "oeq", Ogt = 2 "ogt", Oge = 3 "oge", Olt = 4 "olt", Ole = 5 "ole",
        One = 6 "one", Ord = 7 "ord", Ueq = 8 "ueq", Ugt = 9 "ugt", Uge = 10 "uge", Ult = 11 "ult",
        Ule = 12 "ule", Une = 13 "une", Uno = 14 "uno", True = 15 "true",
    }
}

fn print_condition_type(out: &mut Output<'_>, op: Op<'_>) {
    if op.operand_type(0) != Type::I1 {
        out.ty(op.operand_type(0));
        out.text(", ");
    }
}

fn verify_constant(op: Op<'_>, constant: &Constant) -> Check {
    ensure!(
        !matches!(op.context().type_kind(op.result_type()), TypeKind::Array(..)),
        "can't give an array"
    );
    check_constant(op.context(), constant.value, op.result_type())
}

/// Checks that `value` is a well-formed constant of type `ty`.
pub(super) fn check_constant(context: &Context, value: Attribute, ty: Type) -> Check {
    let fits = match *context.attribute_kind(value) {
        AttributeKind::Integer(own, _) => own == ty && (INTEGER_OR_INDEX.accepts)(context, ty),
        AttributeKind::Float(own, bits) => {
            own == ty
                && ty.is_float()
                && Some(128 - bits.leading_zeros()) <= scalar_width(context, ty)
        }
        AttributeKind::Elements(own, ref bits) => {
            let (lengths, scalar) = context.shape(ty);
            let count = lengths.into_iter().fold(1, u64::saturating_mul);
            own == ty
                && scalar != ty
                && scalar_width(context, scalar).is_some()
                && count == bits.len() as u64
        }
        AttributeKind::String(text) => {
            *context.type_kind(ty) == TypeKind::Array(Type::I8, context.bytes(text).len() as u64)
        }
        _ => false,
    };
    ensure!(fits, "has a value that isn't of type `{}`", context.type_spelling(ty));
    Ok(())
}

fn verify_binary(op: Op<'_>, binary: &Binary) -> Check {
    let constraint = if binary.kind.is_float() { FLOAT_LIKE } else { INTEGER_LIKE };
    ensure!(
        (constraint.accepts)(op.context(), op.result_type()),
        "needs {}",
        constraint.description
    );
    Ok(())
}

fn lanes(context: &Context, ty: Type) -> Option<u64> {
    match *context.type_kind(ty) {
        TypeKind::Vector(_, length) => Some(length),
        _ => None,
    }
}

/// The bits in an integer or floating-point type.
pub(super) fn scalar_width(context: &Context, ty: Type) -> Option<u32> {
    match *context.type_kind(ty) {
        TypeKind::Integer(bits) => Some(bits),
        TypeKind::Float(format) => Some(format as u32),
        _ => None,
    }
}

pub(super) fn verify_comparison(op: Op<'_>) -> Check {
    let (context, ty) = (op.context(), op.operand_type(0));
    ensure!(ty == op.operand_type(1), "compares values of different types");
    ensure!(
        lanes(context, ty) == lanes(context, op.result_type()),
        "needs a result of its operands' shape"
    );
    Ok(())
}

fn verify_select(op: Op<'_>, _: &Select) -> Check {
    let (context, ty) = (op.context(), op.result_type());
    let condition = lanes(context, op.operand_type(0));
    ensure!(
        condition.is_none() || condition == lanes(context, ty),
        "needs a condition of its result's shape"
    );
    check_types(context, "choices", &op.operands()[1..], [ty, ty].into_iter())
}

fn verify_cast(op: Op<'_>, cast: &Cast) -> Check {
    let (context, source, target) = (op.context(), op.operand_type(0), op.result_type());
    let (from, to) = (context.scalar_type(source), context.scalar_type(target));
    let is_integer = |ty| context.integer_width(ty).is_some();
    let (from_width, to_width) = (scalar_width(context, from), scalar_width(context, to));
    let is_valid = match cast.kind {
        CastKind::ExtSI | CastKind::ExtUI => {
            is_integer(from) && is_integer(to) && from_width < to_width
        }
        CastKind::TruncI => is_integer(from) && is_integer(to) && from_width > to_width,
        CastKind::ExtF => from.is_float() && to.is_float() && from_width < to_width,
        CastKind::TruncF => from.is_float() && to.is_float() && from_width > to_width,
        CastKind::SIToFP | CastKind::UIToFP => is_integer(from) && to.is_float(),
        CastKind::FPToSI | CastKind::FPToUI => from.is_float() && is_integer(to),
        CastKind::IndexCast | CastKind::IndexCastUI => {
            from == Type::INDEX && is_integer(to) || is_integer(from) && to == Type::INDEX
        }
        CastKind::Bitcast => from_width.is_some() && from_width == to_width,
    };
    check_conversion(op, is_valid && lanes(context, source) == lanes(context, target))
}

pub(super) fn check_conversion(op: Op<'_>, is_valid: bool) -> Check {
    let spell = |ty| op.context().type_spelling(ty);
    ensure!(
        is_valid,
        "can't convert `{}` to `{}`",
        spell(op.operand_type(0)),
        spell(op.result_type())
    );
    Ok(())
}
