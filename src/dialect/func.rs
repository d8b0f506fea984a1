//! The `func` dialect: functions that upstream's `acc` passes see.

use smallvec::SmallVec;

use super::Values;
use super::field::*;
use super::function::{
    Passing, check_call, check_function, check_return, print_signature, resolve,
};
use super::llvm::Linkage;
use crate::ir::{
    Attribute, Check, Definition, Op, Output, Symbol, Traits, Type, TypeKind, Visibility, ensure,
};

pub(super) const ALL: &[&[Definition]] =
    &[Func::DEFINITIONS, Call::DEFINITIONS, Return::DEFINITIONS];

operation! {
    /// A function. With an empty region it is a declaration, and must be private.
    Func {
        name: Symbol = symbol_name(),
        function_type: Type = attribute("function_type"),
        visibility: Option<Visibility> = optional("sym_visibility"),
        /// Empty, or one from [`parameter_attributes`](super::llvm::parameter_attributes) for each.
        argument_attributes: Vec<Attribute> = optional("arg_attrs"),
        result_attributes: Vec<Attribute> = optional("res_attrs"),
        linkage: Option<Linkage> = optional("llvm.linkage").discardable(),
    } is "func.func".with(Traits::SYMBOL.and(Traits::ISOLATED)).regions(1).custom(print_func)
        .syntax("{ $visibility} $name$custom$?function_type$?argument_attributes$?result_attributes$attributes{ $-0}")
    where verify_func
}

operation! {
    /// A call of a `func.func`.
    Call {
        callee: Symbol = attribute("callee"),
        arguments: Values = operand(ANY),
        argument_attributes: Vec<Attribute> = optional("arg_attrs"),
        result_attributes: Vec<Attribute> = optional("res_attrs"),
        results: SmallVec<[Type; 4]> = result(ANY),
    } is "func.call".syntax(" $callee($arguments)$dictionary : ($:arguments) -> $>results")
    where verify_call
}

operation! {
    /// A return from a `func.func`.
    Return { operands: Values = operand(ANY) }
    is "func.return".with(Traits::TERMINATOR).syntax("$dictionary{ $*operands}")
    where verify_return
}

impl Func {
    fn passing(&self) -> Passing<'_> {
        Passing { arguments: &self.argument_attributes, results: &self.result_attributes }
    }
}

fn print_func(out: &mut Output<'_>, op: Op<'_>) {
    let function = Func::of(op).unwrap_or_default();
    print_signature(out, op, function.function_type, function.passing());
}

fn verify_func(op: Op<'_>, function: &Func) -> Check {
    let TypeKind::Function(signature) = op.context().type_kind(function.function_type) else {
        return Err("needs a builtin function type".into());
    };
    let is_public = function.visibility.unwrap_or_default() == Visibility::Public;
    ensure!(!is_public || op.entry_block(0).is_some(), "can't be public without a body");
    check_function(op, signature, function.passing())
}

fn verify_call(op: Op<'_>, call: &Call) -> Check {
    let callee = resolve(op, call.callee, "a `func.func`", Func::of)?;
    let passing =
        Passing { arguments: &call.argument_attributes, results: &call.result_attributes };
    check_call(op, &call.arguments, op.context().signature(callee.function_type), passing)
}

fn verify_return(op: Op<'_>, _: &Return) -> Check {
    let function = op.parent().and_then(Func::of).ok_or("must be directly in a `func.func`")?;
    check_return(op, function.function_type)
}
