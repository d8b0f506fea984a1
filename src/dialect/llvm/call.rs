//! Functions and calls, with variable arguments, intrinsics and inline assembly.

use super::{Alias, Global, Linkage};
use crate::dialect::Values;
use crate::dialect::attribute::Encode;
use crate::dialect::field::*;
use crate::dialect::function::{
    Passing, check_call, check_function, check_return, print_signature, resolve,
};
use crate::ir::{
    Attribute, AttributeKind, Check, Context, Op, Output, Symbol, Text, Traits, Type, TypeKind,
    Value, ensure,
};

operation! {
    /// A function that may be variadic or have its address taken. With an empty region it is a declaration.
    Func {
        name: Symbol = symbol_name(),
        function_type: Type = attribute("function_type"),
        linkage: Linkage = attribute("linkage"),
        /// Empty, or one from [`parameter_attributes`] for each.
        argument_attributes: Vec<Attribute> = optional("arg_attrs"),
        result_attributes: Vec<Attribute> = optional("res_attrs"),
    } is "llvm.func".with(Traits::SYMBOL.and(Traits::ISOLATED)).regions(1).custom(print_func)
        .syntax(" $linkage $name$custom$?function_type$?argument_attributes$?result_attributes$attributes{ $-0}")
    where verify_func
}

operation! {
    /// A call of an `llvm.func`, or through a pointer.
    Call {
        callee: Option<Symbol> = optional("callee"),
        /// The arguments, after the pointer if there is no `callee`.
        operands: Values = operand(LLVM_VALUE),
        /// The callee's type, if that is variadic.
        variadic_type: Option<Type> = optional("var_callee_type"),
        argument_attributes: Vec<Attribute> = optional("arg_attrs"),
        result_attributes: Vec<Attribute> = optional("res_attrs"),
        result: Option<Type> = result(LLVM_VALUE),
    } is "llvm.call".custom(print_call).derived(print_no_bundles)
        .syntax(" $custom$?callee$?variadic_type -> $>result")
    where verify_call
}

operation! {
    /// A return from an `llvm.func`, or the end of a global's region.
    Return { operand: Option<Value> = operand(LLVM_VALUE) }
    is "llvm.return".with(Traits::TERMINATOR).syntax("$dictionary{ $*operand}")
    where verify_return
}

operation! {
    /// Ends a block that control never leaves.
    Unreachable {} is "llvm.unreachable".with(Traits::TERMINATOR).syntax("$dictionary")
}

operation! {
    /// A call of an LLVM intrinsic, named without its type suffixes, such as `llvm.sqrt`.
    CallIntrinsic {
        name: Text = attribute("intrin"),
        arguments: Values = operand(LLVM_VALUE),
        result: Option<Type> = result(LLVM_VALUE),
    } is "llvm.call_intrinsic".derived(print_no_bundles)
        .syntax(" $name($arguments)$dictionary : ($:arguments) -> $>result")
    where verify_intrinsic
}

operation! {
    /// Inline assembly, with LLVM's template and constraint syntax.
    InlineAsm {
        operands: Vec<Value> = operand(LLVM_VALUE),
        template: Text = attribute("asm_string"),
        constraints: Text = attribute("constraints"),
        has_side_effects: bool = flag("has_side_effects"),
        /// Empty, or a dictionary for each operand.
        operand_attributes: Vec<Attribute> = optional("operand_attrs"),
        result: Option<Type> = result(LLVM_VALUE),
    } is "llvm.inline_asm".syntax(
        "{ has_side_effects$?has_side_effects}$dictionary $template, $constraints $operands : ($:operands) -> $>result"
    )
}

operation! {
    /// Starts or ends the use of a `va_list`.
    VaList { list: Value = operand(POINTER) } is VaListKind {
        Start = "llvm.intr.vastart", End = "llvm.intr.vaend",
    }.syntax(" $list$dictionary : $:list")
}

operation! {
    /// Copies a `va_list`.
    VaCopy { destination: Value = operand(POINTER), source: Value = operand(POINTER) }
    is "llvm.intr.vacopy".syntax(" $source to $destination$dictionary : $:destination, $:source")
}

/// How a parameter or result is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterAttribute {
    /// `llvm.byval`: the pointer stands for a copy of this type on the stack.
    ByVal(Type),
    /// `llvm.sret`: the pointer is where a result of this type goes.
    StructReturn(Type),
    /// `llvm.align`: the pointer has this alignment.
    Align(u64),
    /// `llvm.alignstack`: the argument has this alignment on the stack.
    AlignStack(u64),
    /// `llvm.signext`.
    SignExtend,
    /// `llvm.zeroext`.
    ZeroExtend,
    /// `llvm.noalias`.
    NoAlias,
}

/// The dictionary of attributes for one parameter, argument or result. It may be empty.
pub fn parameter_attributes(context: &mut Context, attributes: &[ParameterAttribute]) -> Attribute {
    let entries = attributes.iter().map(|attribute| {
        let (name, value) = match attribute {
            ParameterAttribute::ByVal(ty) => ("llvm.byval", ty.encode(context)),
            ParameterAttribute::StructReturn(ty) => ("llvm.sret", ty.encode(context)),
            ParameterAttribute::Align(bytes) => ("llvm.align", bytes.encode(context)),
            ParameterAttribute::AlignStack(bytes) => ("llvm.alignstack", bytes.encode(context)),
            ParameterAttribute::SignExtend => ("llvm.signext", Attribute::UNIT),
            ParameterAttribute::ZeroExtend => ("llvm.zeroext", Attribute::UNIT),
            ParameterAttribute::NoAlias => ("llvm.noalias", Attribute::UNIT),
        };
        (context.text(name), value)
    });
    let entries = entries.collect();
    context.intern_attribute(AttributeKind::Dictionary(entries))
}

impl Func {
    fn passing(&self) -> Passing<'_> {
        Passing { arguments: &self.argument_attributes, results: &self.result_attributes }
    }
}

impl Call {
    /// The pointer of an indirect call, and the arguments.
    pub fn split_operands(&self) -> (Option<Value>, &[Value]) {
        match (self.callee, self.operands.split_first()) {
            (None, Some((&pointer, arguments))) => (Some(pointer), arguments),
            _ => (None, &self.operands),
        }
    }
}

fn print_func(out: &mut Output<'_>, op: Op<'_>) {
    let function = Func::of(op).unwrap_or_default();
    print_signature(out, op, function.function_type, function.passing());
}

fn print_call(out: &mut Output<'_>, op: Op<'_>) {
    let call = Call::of(op).unwrap_or_default();
    let (pointer, arguments) = call.split_operands();
    match pointer {
        Some(pointer) => out.value(pointer),
        None => out.symbol(call.callee.unwrap_or_default()),
    }
    out.text("(");
    out.values(arguments);
    out.text(")");
    if let Some(ty) = call.variadic_type {
        out.text(" vararg(");
        out.ty(ty);
        out.text(")");
    }
    out.remaining_attributes(op, " {");
    out.text(if pointer.is_some() { " : !llvm.ptr, (" } else { " : (" });
    out.types_of(arguments);
    out.text(")");
}

/// MLIR's calls have a second group of operands, for bundles, which ours never use.
fn print_no_bundles(out: &mut Output<'_>, op: Op<'_>) {
    out.text("op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: ");
    out.number(op.operands().len());
    out.text(", 0>");
}

fn verify_func(op: Op<'_>, function: &Func) -> Check {
    let context = op.context();
    let TypeKind::LlvmFunction(signature) = context.type_kind(function.function_type) else {
        return Err("needs an `!llvm.func` type".into());
    };
    let mut types = signature.parameters.iter().chain(&signature.results);
    ensure!(types.all(|&ty| is_llvm_value(context, ty)), "needs types that LLVM has");
    let is_external = matches!(function.linkage, Linkage::External | Linkage::ExternWeak);
    ensure!(is_external || op.entry_block(0).is_some(), "needs external linkage, having no body");
    ensure!(function.linkage != Linkage::Common, "can't have common linkage");
    check_function(op, signature, function.passing())
}

fn verify_call(op: Op<'_>, call: &Call) -> Check {
    let context = op.context();
    let callee_type = |callee| {
        Func::of(callee).map(|it| it.function_type).or_else(|| Some(Alias::of(callee)?.alias_type))
    };
    let ty = match call.callee {
        Some(callee) => Some(resolve(op, callee, "an `llvm.func`", callee_type)?),
        None => {
            ensure!(op.operand_type(0) == Type::PTR, "needs a callee or a pointer to one");
            call.variadic_type
        }
    };
    let signature = ty.and_then(|ty| context.signature(ty));
    let variadic_type = ty.filter(|_| signature.is_some_and(|signature| signature.variadic));
    ensure!(
        call.variadic_type == variadic_type,
        "must give its callee's type if, and only if, that is variadic"
    );
    let passing =
        Passing { arguments: &call.argument_attributes, results: &call.result_attributes };
    check_call(op, call.split_operands().1, signature, passing)
}

fn verify_return(op: Op<'_>, _: &Return) -> Check {
    if op.parent().is_some_and(|parent| Global::is(parent) || Alias::is(parent)) {
        return Ok(());
    }
    let function =
        op.parent().and_then(Func::of).ok_or("must be directly in an `llvm.func` or a global")?;
    check_return(op, function.function_type)
}

fn verify_intrinsic(op: Op<'_>, call: &CallIntrinsic) -> Check {
    let name = op.context().bytes(call.name);
    ensure!(name.starts_with(b"llvm."), "needs a name that starts with `llvm.`");
    Ok(())
}
