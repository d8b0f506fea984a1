//! The declarative directives: `routine` and `declare`.

use super::data::check_sources;
use super::keyed::{keyed, keyword};
use super::{DataEntryKind, DeviceType, Keyed};
use crate::dialect::field::*;
use crate::dialect::function::resolve;
use crate::dialect::{func, llvm};
use crate::ir::{
    AttributeKind, Builder, Check, Op, Operation, Symbol, Text, Traits, Type, Value, ensure,
};

operation! {
    /// A `routine` directive, which its function lists in a [`RoutineInfo`](super::RoutineInfo).
    Routine {
        name: Symbol = symbol_name(),
        function: Symbol = attribute("func_name"),
        bind_symbol: Keyed<Symbol> = keyed(["bindIdNameDeviceType", "", "", "bindIdName"]),
        bind_string: Keyed<Text> = keyed(["bindStrNameDeviceType", "", "", "bindStrName"]),
        /// The `dim` argument, if there is one.
        gang: Keyed<Option<u64>> = keyed(["gangDimDeviceType", "gang", "", "gangDim"]),
        worker: Keyed<()> = keyword("worker"),
        vector: Keyed<()> = keyword("vector"),
        seq: Keyed<()> = keyword("seq"),
        nohost: bool = flag("nohost"),
        implicit: bool = flag("implicit"),
    } is "acc.routine".with(Traits::SYMBOL)
        .syntax(" $name func($function)$gang$worker$vector$seq{ nohost$?nohost}{ implicit$?implicit}$attributes")
    where verify_routine
}

impl Routine {
    /// As [`build`](Self::build), but one sort of `bind` brings the keys of the other, if only as
    /// an empty list. MLIR 22 reads both whenever there is either, and crashes if one is absent.
    pub fn build_with_both_binds(&self, builder: &mut Builder) -> Operation {
        let op = self.build(builder);
        let absent = match (self.bind_symbol.is_empty(), self.bind_string.is_empty()) {
            (true, false) => "bindIdNameDeviceType",
            (false, true) => "bindStrNameDeviceType",
            _ => return op,
        };
        let no_keys = builder.intern_attribute(AttributeKind::Array(Box::new([])));
        let set = builder.set_attribute(op, absent, no_keys);
        builder.record(set);
        op
    }
}

operation! {
    /// Starts the lifetime of a `declare` directive's data.
    DeclareEnter { data_operands: Vec<Value> = operand(POINTER), result: Type = result(TOKEN) => Type::DECLARE_TOKEN }
    is "acc.declare_enter".syntax("{ dataOperands($*data_operands)}$attributes")
    where |op, _| verify_declare(op)
}

operation! {
    /// Ends the lifetime of a `declare` directive's data.
    DeclareExit { token: Option<Value> = operand(TOKEN), data_operands: Vec<Value> = operand(POINTER) }
    is "acc.declare_exit".syntax("{ token($token)}{ dataOperands($*data_operands)}$attributes")
    where |op, _| verify_declare(op)
}

operation! {
    /// What a global's `declare` does at start or at exit. [`Terminator`](super::Terminator) ends it.
    GlobalAction { name: Symbol = symbol_name() } is GlobalActionKind {
        Constructor = "acc.global_ctor", Destructor = "acc.global_dtor",
    }.with(Traits::SYMBOL.and(Traits::ISOLATED)).regions(1).syntax(" $name $0$attributes")
}

fn verify_routine(op: Op<'_>, routine: &Routine) -> Check {
    let levels = |key| {
        let others = [&routine.worker, &routine.vector, &routine.seq]
            .into_iter()
            .filter(|level| level.contains(key));
        others.count() + usize::from(routine.gang.contains(key))
    };
    for &key in DeviceType::ALL {
        let general = if key == DeviceType::None { 0 } else { levels(DeviceType::None) };
        ensure!(levels(key) + general <= 1, "has more than one level for `{}`", key.keyword());
        ensure!(
            !(routine.bind_symbol.contains(key) && routine.bind_string.contains(key)),
            "binds `{}` twice",
            key.keyword()
        );
    }
    resolve(op, routine.function, "a function", |it| {
        (func::Func::is(it) || llvm::Func::is(it)).then_some(())
    })
}

fn verify_declare(op: Op<'_>) -> Check {
    use DataEntryKind::{
        Copyin, Create, DeclareDeviceResident, DeclareLink, Deviceptr, GetDeviceptr, Present,
    };
    ensure!(!op.operands().is_empty(), "needs an operand");
    let data_operands =
        DeclareExit::of(op).map_or_else(|| op.operands().to_vec(), |exit| exit.data_operands);
    check_sources(
        op,
        &data_operands,
        &[Copyin, Create, Present, Deviceptr, GetDeviceptr, DeclareDeviceResident, DeclareLink],
    )
}
