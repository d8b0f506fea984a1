//! The entry and exit ops of data clauses, and their order.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::place::Place;
use super::{Emitter, Host};
use crate::dialect::acc::{
    self, DataClause, DataEntry, DataEntryKind, DataExit, DataExitKind, Keyed,
};
use crate::directive::{DataAction, DirectiveKind, Modifier};
use crate::ir::{Location, Value};
use crate::sema::{Construct, DataItem};

/// An item whose entry op has been emitted.
#[derive(Clone)]
pub struct Entered<'a> {
    pub item: &'a DataItem,
    pub result: Value,
    /// The op that ends it, if one does.
    exit: Option<(DataExit, Location)>,
}

/// When, in the life of some data, a directive's ops come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lifetime {
    /// Around a region or a scope.
    Structured,
    /// At its start, with no end in sight.
    Start,
    /// At its end, or in the middle.
    Later,
}

impl Lifetime {
    pub fn of(kind: DirectiveKind) -> Lifetime {
        match kind {
            DirectiveKind::EnterData => Lifetime::Start,
            DirectiveKind::ExitData | DirectiveKind::Update => Lifetime::Later,
            _ => Lifetime::Structured,
        }
    }
}

/// The dialect's name for a clause, and the clause's entry and exit ops.
pub fn ops(action: DataAction) -> (DataClause, DataEntryKind, Option<DataExitKind>) {
    use {DataClause as Clause, DataEntryKind as Entry, DataExitKind as Exit};
    match action {
        DataAction::Copy => (Clause::Copy, Entry::Copyin, Some(Exit::Copyout)),
        DataAction::CopyIn => (Clause::Copyin, Entry::Copyin, Some(Exit::Delete)),
        DataAction::CopyOut => (Clause::Copyout, Entry::Create, Some(Exit::Copyout)),
        DataAction::Create => (Clause::Create, Entry::Create, Some(Exit::Delete)),
        DataAction::NoCreate => (Clause::NoCreate, Entry::NoCreate, Some(Exit::Delete)),
        DataAction::Present => (Clause::Present, Entry::Present, Some(Exit::Delete)),
        DataAction::DevicePtr => (Clause::Deviceptr, Entry::Deviceptr, None),
        DataAction::Attach => (Clause::Attach, Entry::Attach, Some(Exit::Detach)),
        DataAction::Detach => (Clause::Detach, Entry::GetDeviceptr, Some(Exit::Detach)),
        DataAction::Delete => (Clause::Delete, Entry::GetDeviceptr, Some(Exit::Delete)),
        DataAction::UseDevice => (Clause::UseDevice, Entry::UseDevice, None),
        DataAction::DeviceResident => {
            (Clause::DeclareDeviceResident, Entry::DeclareDeviceResident, Some(Exit::Delete))
        }
        DataAction::Link => (Clause::DeclareLink, Entry::DeclareLink, None),
        DataAction::Cache => (Clause::Cache, Entry::Cache, None),
        DataAction::UpdateSelf => (Clause::UpdateSelf, Entry::GetDeviceptr, Some(Exit::UpdateHost)),
        DataAction::UpdateHost => (Clause::UpdateHost, Entry::GetDeviceptr, Some(Exit::UpdateHost)),
        DataAction::UpdateDevice => (Clause::UpdateDevice, Entry::UpdateDevice, None),
        DataAction::Private => (Clause::Private, Entry::Private, None),
        DataAction::FirstPrivate => (Clause::Firstprivate, Entry::Firstprivate, None),
        DataAction::Reduction(_) => (Clause::Reduction, Entry::Reduction, None),
    }
}

/// The results of the entries that `select` takes.
pub fn results(entered: &[Entered<'_>], select: impl Fn(DataAction) -> bool) -> Vec<Value> {
    entered.iter().filter(|entry| select(entry.item.action)).map(|entry| entry.result).collect()
}

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    /// Emits the entry ops of the items that map data.
    ///
    /// A record comes before what its members point to, so that those can be attached. Where two
    /// items are the same data, only the first entry can copy it, so those that copy come first.
    pub(super) fn enter_all(
        &mut self,
        construct: &'a Construct,
        places: &[Place],
        queues: &Keyed<Option<Value>>,
    ) -> Vec<Entered<'a>> {
        let maps = |item: &DataItem| {
            !item.action.privatizes() && !construct.declares_globally(self.info, item)
        };
        let rank = |item: &DataItem| {
            let only_looks = matches!(item.action, DataAction::Present | DataAction::NoCreate);
            (self.depth(item), !item.action.copies_in(), only_looks)
        };
        let items = construct.items.iter().zip(places).filter(|(item, _)| maps(item));
        let mut items: SmallVec<[_; 8]> =
            items.map(|(item, place)| (rank(item), item, place)).collect();
        items.sort_by_key(|&(rank, ..)| rank);
        let lifetime = Lifetime::of(construct.kind());
        let entered = items
            .into_iter()
            .map(|(_, item, place)| self.enter(construct, item, place, queues, lifetime))
            .collect();
        self.code().locate(construct.directive().span);
        entered
    }

    /// Emits the exit ops, the other way round: only the last to let go of some data can copy it.
    pub(super) fn exit_all(&mut self, entered: &[Entered<'a>]) {
        let rank = |item: &DataItem| (Reverse(self.depth(item)), item.action.copies_out());
        let exits =
            entered.iter().filter_map(|entry| Some((rank(entry.item), entry.exit.as_ref()?)));
        let mut exits: SmallVec<[_; 8]> = exits.collect();
        exits.sort_by_key(|&(rank, _)| rank);
        for (_, (exit, location)) in exits {
            self.code().set_location(*location);
            exit.build(self.code());
        }
    }

    /// How far an item's data is from a declared variable. Attaching needs both ends in place.
    fn depth(&self, item: &DataItem) -> u32 {
        match item.action {
            DataAction::Attach | DataAction::Detach => u32::MAX,
            _ => 2 * item.designator.depth(self.info) + u32::from(item.through_pointer),
        }
    }

    /// Emits one item's entry op.
    pub(super) fn enter(
        &mut self,
        construct: &Construct,
        item: &'a DataItem,
        place: &Place,
        queues: &Keyed<Option<Value>>,
        lifetime: Lifetime,
    ) -> Entered<'a> {
        let (clause, first, last) = ops(item.action);
        let kind = if lifetime == Lifetime::Later && first != DataEntryKind::UpdateDevice {
            DataEntryKind::GetDeviceptr
        } else {
            first
        };
        let (recipe, name) =
            (self.recipe(item, place.var_type), item.name(self.info, &construct.site));
        let code = self.code();
        code.locate(item.span);
        let entry = DataEntry {
            kind,
            var: place.address,
            var_type: place.var_type,
            var_ptr_ptr: place
                .pointer
                .filter(|_| last.is_some_and(|last| last != DataExitKind::UpdateHost)),
            bounds: place.bounds.to_vec(),
            r#async: queues.clone(),
            clause: Some(clause).filter(|&clause| clause != kind.clauses()[0]),
            structured: lifetime == Lifetime::Structured,
            implicit: item.is_implicit(),
            modifiers: modifiers(item).intersection(kind.modifiers()),
            name: Some(code.text(&*name)),
            recipe,
            ..DataEntry::default()
        };
        let result = entry.value(code);
        let exit = last.filter(|_| lifetime != Lifetime::Start).map(|kind| DataExit {
            kind,
            acc_var: result,
            var: entry.var,
            var_type: entry.var_type,
            bounds: entry.bounds,
            r#async: entry.r#async,
            clause: Some(clause).filter(|&clause| clause != kind.clauses()[0]),
            structured: entry.structured,
            implicit: entry.implicit,
            modifiers: modifiers(item).intersection(kind.modifiers()),
            name: entry.name,
        });
        Entered { item, result, exit: exit.map(|exit| (exit, code.location())) }
    }
}

fn modifiers(item: &DataItem) -> acc::Modifiers {
    item.modifiers.iter().fold(acc::Modifiers::NONE, |set, modifier| {
        set | match modifier {
            Modifier::Always => acc::Modifiers::ALWAYS,
            Modifier::AlwaysIn => acc::Modifiers::ALWAYS_IN,
            Modifier::AlwaysOut => acc::Modifiers::ALWAYS_OUT,
            Modifier::Capture => acc::Modifiers::CAPTURE,
            Modifier::ReadOnly => acc::Modifiers::READONLY,
            Modifier::Zero => acc::Modifiers::ZERO,
        }
    })
}
