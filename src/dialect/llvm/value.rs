//! Constants, aggregates, vectors and pointers as values.

use crate::dialect::arith::{
    IntegerPredicate, check_constant, check_conversion, scalar_width, verify_comparison,
};
use crate::dialect::field::*;
use crate::ir::{Attribute, Check, Context, Op, Type, Value, ensure};

operation! {
    /// A number, dense elements or a string.
    Constant { value: Attribute = attribute("value"), result: Type = result(LLVM_VALUE) }
    is "llvm.mlir.constant".syntax("($value)$dictionary : $:result")
    where |op, parts| check_constant(op.context(), parts.value, op.result_type())
}

operation! {
    /// A value of any type that is all zeros, or not defined.
    Filler { result: Type = result(LLVM_VALUE) } is FillerKind {
        Zero = "llvm.mlir.zero", Poison = "llvm.mlir.poison", Undef = "llvm.mlir.undef",
    }.syntax("$dictionary : $:result")
}

operation! {
    /// An array or struct with one member replaced.
    InsertValue {
        container: Value = operand(LLVM_VALUE),
        value: Value = operand(LLVM_VALUE),
        position: Vec<u64> = dense("position"),
        result: Type = result(LLVM_VALUE),
    } is "llvm.insertvalue".syntax(" $value, $container[$position]$dictionary : $:container")
    where |op, parts| check_insertion(op, member_at(op.context(), op.result_type(), &parts.position))
}

operation! {
    /// A member of an array or struct.
    ExtractValue {
        container: Value = operand(LLVM_VALUE),
        position: Vec<u64> = dense("position"),
        result: Type = result(LLVM_VALUE),
    } is "llvm.extractvalue".syntax(" $container[$position]$dictionary : $:container")
    where |op, parts| check_extraction(op, member_at(op.context(), op.operand_type(0), &parts.position))
}

operation! {
    /// A vector with one element replaced.
    InsertElement {
        vector: Value = operand(VECTOR),
        value: Value = operand(LLVM_VALUE),
        position: Value = operand(INTEGER),
        result: Type = result(VECTOR),
    } is "llvm.insertelement".syntax(" $value, $vector[$*position]$dictionary : $:vector")
    where |op, _| check_insertion(op, Some(op.context().scalar_type(op.result_type())))
}

operation! {
    /// An element of a vector.
    ExtractElement { vector: Value = operand(VECTOR), position: Value = operand(INTEGER), result: Type = result(LLVM_VALUE) }
    is "llvm.extractelement".syntax(" $vector[$*position]$dictionary : $:vector")
    where |op, _| check_extraction(op, Some(op.context().scalar_type(op.operand_type(0))))
}

operation! {
    /// A comparison of pointers.
    ICmp {
        predicate: IntegerPredicate = attribute("predicate"),
        lhs: Value = operand(POINTER),
        rhs: Value = operand(POINTER),
        result: Type = result(I1) => Type::I1,
    } is "llvm.icmp".syntax(" \"$predicate\" $lhs, $rhs$dictionary : $:lhs")
    where |op, _| verify_comparison(op)
}

operation! {
    /// A conversion between pointers and integers, or between types of one size.
    Cast { operand: Value = operand(LLVM_VALUE), result: Type = result(LLVM_VALUE) } is CastKind {
        PtrToInt = "llvm.ptrtoint", IntToPtr = "llvm.inttoptr", Bitcast = "llvm.bitcast",
    }.syntax(" $operand$dictionary : $:operand to $:result")
    where verify_cast
}

/// The type at `position` in nested arrays and structs.
pub(in crate::dialect) fn member_at(
    context: &Context,
    container: Type,
    position: &[u64],
) -> Option<Type> {
    let step =
        |ty, &index| context.member_type(ty, index).filter(|_| context.scalar_type(ty) == ty);
    position.iter().try_fold(container, step).filter(|_| !position.is_empty())
}

fn check_insertion(op: Op<'_>, member: Option<Type>) -> Check {
    ensure!(op.result_type() == op.operand_type(0), "needs a result of its container's type");
    ensure!(member == Some(op.operand_type(1)), "has a value that doesn't fit its position");
    Ok(())
}

fn check_extraction(op: Op<'_>, member: Option<Type>) -> Check {
    ensure!(member == Some(op.result_type()), "has a result that doesn't fit its position");
    Ok(())
}

fn verify_cast(op: Op<'_>, cast: &Cast) -> Check {
    let (context, from, to) = (op.context(), op.operand_type(0), op.result_type());
    let bits = |ty| {
        let lanes = context.shape(ty).0.first().copied().unwrap_or(1);
        scalar_width(context, context.scalar_type(ty)).map(|bits| lanes.saturating_mul(bits.into()))
    };
    check_conversion(
        op,
        match cast.kind {
            CastKind::PtrToInt => from == Type::PTR && context.integer_width(to).is_some(),
            CastKind::IntToPtr => context.integer_width(from).is_some() && to == Type::PTR,
            CastKind::Bitcast => {
                [from, to] == [Type::PTR; 2] || bits(from).is_some() && bits(from) == bits(to)
            }
        },
    )
}
