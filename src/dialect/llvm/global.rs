//! Global variables, aliases, and the functions that run at start and exit.

use super::memory::check_alignment;
use super::{Func, Return};
use crate::dialect::arith::check_constant;
use crate::dialect::field::*;
use crate::dialect::function::resolve;
use crate::ir::{Attribute, Check, Op, Symbol, Text, Traits, Type, ensure};

operation! {
    /// A global variable. It has a `value`, or a region that returns one, or is only declared.
    Global {
        name: Symbol = symbol_name(),
        global_type: Type = attribute("global_type"),
        linkage: Linkage = attribute("linkage"),
        constant: bool = flag("constant"),
        thread_local: bool = flag("thread_local_"),
        /// A number, dense elements, or a string as long as the array of `i8`.
        value: Option<Attribute> = optional("value"),
        alignment: Option<u64> = optional("alignment"),
        section: Option<Text> = optional("section"),
    } is "llvm.mlir.global".with(Traits::SYMBOL.and(Traits::ISOLATED).and(Traits::SINGLE_BLOCK))
        .regions(1)
        .syntax(" $linkage{ thread_local$?thread_local}{ constant$?constant} $name($value)$dictionary : $global_type{ $0}")
    where verify_global
}

operation! {
    /// Another name for the address that its region returns.
    Alias {
        name: Symbol = symbol_name(),
        alias_type: Type = attribute("alias_type"),
        linkage: Linkage = attribute("linkage"),
    } is "llvm.mlir.alias".with(Traits::SYMBOL.and(Traits::ISOLATED).and(Traits::SINGLE_BLOCK))
        .regions(1)
        .syntax(" $linkage $name$dictionary : $alias_type $0")
    where |op, _| check_initializer(op, Type::PTR)
}

operation! {
    /// The address of a global, an alias or an `llvm.func`.
    AddressOf { global: Symbol = attribute("global_name"), result: Type = result(POINTER) => Type::PTR }
    is "llvm.mlir.addressof".syntax(" $global$dictionary : $:result")
    where verify_address
}

macro_rules! structors {
    ($(#[$doc:meta])* $name:ident $mnemonic:literal $list:literal) => {
        operation! {
            $(#[$doc])*
            $name {
                functions: Vec<Symbol> = attribute($list),
                priorities: Vec<i32> = attribute("priorities"),
                data: Vec<AssociatedData> = attribute("data"),
            } is $mnemonic
                .syntax(concat!(" ", $list, " = $functions, priorities = $priorities, data = $data$dictionary"))
            where |op, parts| {
                    let $name { functions, priorities, data } = parts;
                    ensure!([priorities.len(), data.len()] == [functions.len(); 2], "needs lists of one length");
                    functions.iter().try_for_each(|&name| resolve(op, name, "an `llvm.func`", Func::of).map(drop))
                }
        }

        impl $name {
            /// The list of these `llvm.func`s, each with its priority.
            pub fn new(entries: impl IntoIterator<Item = (Symbol, i32)>) -> Self {
                let (functions, priorities): (Vec<_>, _) = entries.into_iter().unzip();
                Self { data: vec![AssociatedData::Zero; functions.len()], functions, priorities }
            }
        }
    };
}

structors! {
    /// The functions that run before `main`.
    GlobalCtors "llvm.mlir.global_ctors" "ctors"
}

structors! {
    /// The functions that run at exit.
    GlobalDtors "llvm.mlir.global_dtors" "dtors"
}

enumeration! {
    /// The data whose presence decides whether a constructor or destructor runs: none.
    AssociatedData in "#llvm." "" { Zero = "zero" }
}

enumeration! {
    /// How the linker treats a symbol.
    Linkage in "#llvm.linkage<" ">" {
        External = "external", ExternWeak = "extern_weak", Internal = "internal", Private = "private",
        Weak = "weak", WeakOdr = "weak_odr", Linkonce = "linkonce", LinkonceOdr = "linkonce_odr",
        Common = "common", AvailableExternally = "available_externally", Appending = "appending",
    }
}

fn verify_global(op: Op<'_>, global: &Global) -> Check {
    ensure!(is_llvm_value(op.context(), global.global_type), "needs a type that LLVM has");
    check_alignment(global.alignment)?;
    match (global.value, op.entry_block(0)) {
        (Some(_), Some(_)) => Err("has both a value and a region".into()),
        (Some(value), None) => check_constant(op.context(), value, global.global_type),
        (None, Some(_)) => check_initializer(op, global.global_type),
        (None, None) => Ok(()),
    }
}

fn check_initializer(op: Op<'_>, ty: Type) -> Check {
    let end = terminators(op, 0)
        .find(|&end| Return::is(end))
        .ok_or("must end its region in `llvm.return`")?;
    check_types(op.context(), "initial values", end.operands(), [ty].into_iter())
}

fn verify_address(op: Op<'_>, address: &AddressOf) -> Check {
    let has_address =
        |target| (Global::is(target) || Func::is(target) || Alias::is(target)).then_some(());
    resolve(op, address.global, "a global or an `llvm.func`", has_address)
}
