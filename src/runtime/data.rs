//! The data actions of OpenACC's section 2.7, on one device.

use std::ops::Range;

use smallvec::SmallVec;

use super::device::Device;
use super::report::{Count, Event, Label, Outcome};
use super::section::{Item, Piece};
use super::table::{Mapping, Table};
use super::{launch, memory};
use crate::pass::emulate::abi::{Action, flag};

/// What entering one piece did, and so what leaving it has to undo.
#[derive(Clone, Copy, Default)]
pub(super) struct Hold {
    /// The start of the mapping whose reference count was raised.
    mapping: Option<usize>,
    is_attached: bool,
}

/// One for each piece of an item.
pub(super) type Holds = SmallVec<[Hold; 1]>;

impl Device {
    /// Does `copyin`, `create`, `present`, `no_create` or `attach`, and gives the base address.
    pub fn enter(&mut self, item: &Item, action: Action) -> Outcome<(usize, Holds)> {
        if action == Action::Attach {
            let piece = &item.pieces[0];
            let is_attached = self.attach_to_target(piece.pointer.unwrap_or(piece.hull.start));
            return Ok((piece.base, Holds::from_buf([Hold { mapping: None, is_attached }])));
        }
        let mut first_base = None;
        let mut holds = Holds::new();
        for piece in &item.pieces {
            let mapping = self.enter_piece(item, piece, action)?;
            let base = mapping.as_ref().map(|mapping| mapping.translate(piece.base));
            let is_attached = piece.pointer.zip(base).is_some_and(|(at, to)| self.attach(at, to));
            holds.push(Hold { mapping: mapping.map(|mapping| mapping.host.start), is_attached });
            first_base.get_or_insert(base.unwrap_or(piece.base));
        }
        Ok((first_base.unwrap_or_default(), holds))
    }

    fn enter_piece(
        &mut self,
        item: &Item,
        piece: &Piece,
        action: Action,
    ) -> Outcome<Option<Mapping>> {
        let (mapping, is_new) = match self.find(item, piece)? {
            Some(mapping) => (mapping, false),
            None if piece.hull.is_empty()
                || matches!(action, Action::Present | Action::NoCreate) =>
            {
                return self.go_without(item, piece, action).map(|()| None);
            }
            None => (self.map(item.label, piece)?, true),
        };
        if is_new && item.has(flag::ZERO) {
            memory::fill(mapping.device..mapping.device + mapping.host.len(), 0);
        }
        let copies = action == Action::Copyin && (is_new || item.has(flag::ALWAYS_IN));
        if copies || is_new && piece.is_table {
            self.copy(Event::Upload, item.label, &mapping, piece);
        }
        if let Some(count) = self.count(item, piece, mapping.host.start) {
            *count += 1;
        }
        Ok(Some(mapping))
    }

    /// Decides about data that is absent and will not be created.
    fn go_without(&self, item: &Item, piece: &Piece, action: Action) -> Outcome {
        let names_data = !piece.hull.is_empty() || item.has(flag::TARGET) && piece.base != 0;
        if names_data && action == Action::Present {
            return absent(item.label);
        }
        let is_on_host = || self.heap.holding(&(piece.base..piece.base)).is_none();
        if names_data && item.has(flag::IMPLICIT) && is_on_host() {
            let name = item.label.name;
            let warning = "points to host memory, which a GPU could not reach";
            item.label.place.trace(format_args!("warning: {name} {warning}"));
        }
        Ok(())
    }

    /// Does `copyout`, `delete` or `detach`, undoing what a structured entry `holds` if there was one.
    pub fn exit(&mut self, item: &Item, action: Action, holds: Option<&[Hold]>) -> Outcome {
        let finalize = item.has(flag::FINALIZE);
        for (index, piece) in item.pieces.iter().enumerate().rev() {
            let hold = holds.map(|holds| holds.get(index).copied().unwrap_or_default());
            let pointer = piece.pointer.or((action == Action::Detach).then_some(piece.hull.start));
            if let Some(pointer) = pointer.filter(|_| hold.is_none_or(|hold| hold.is_attached)) {
                self.detach(pointer, finalize);
            }
            let start = match hold {
                Some(hold) => hold.mapping,
                None if action == Action::Detach => None,
                None => self.find(item, piece)?.map(|mapping| mapping.host.start),
            };
            if let Some(start) = start {
                self.exit_piece(item, piece, action, start)?;
            }
        }
        Ok(())
    }

    fn exit_piece(&mut self, item: &Item, piece: &Piece, action: Action, start: usize) -> Outcome {
        if let Some(count) = self.count(item, piece, start) {
            *count = if item.has(flag::FINALIZE) { 0 } else { count.saturating_sub(1) };
        }
        let Some(mapping) = self.table.get_mut(start).cloned() else {
            return item.label.stop("was taken off the device before its region ended");
        };
        self.check_red_zones(item.label.place, mapping.device)?;
        let is_last = mapping.structured + mapping.dynamic == 0 && !mapping.is_borrowed;
        if action == Action::Copyout && !piece.is_table && (is_last || item.has(flag::ALWAYS_OUT)) {
            self.copy(Event::Download, item.label, &mapping, piece);
        }
        if is_last { self.unmap(item.label.place, start) } else { Ok(()) }
    }

    /// The reference count that an item changes. An empty section has no dynamic lifetime.
    fn count(&mut self, item: &Item, piece: &Piece, start: usize) -> Option<&mut usize> {
        let mapping = self.table.get_mut(start)?;
        match item.has(flag::STRUCTURED | flag::GLOBAL) {
            true => Some(&mut mapping.structured),
            false => (!piece.hull.is_empty()).then_some(&mut mapping.dynamic),
        }
    }

    /// Does `update`, in the direction of `event`. Tables of rows stay as they are.
    pub fn update(&mut self, item: &Item, event: Event) -> Outcome {
        let mut bytes = 0;
        for run in item.pieces.iter().filter(|piece| !piece.is_table).flat_map(Piece::runs) {
            match self.find_range(item, &run)? {
                Some(mapping) => {
                    self.check_red_zones(item.label.place, mapping.device)?;
                    bytes += launch::touching(item.label, || self.transfer(event, &mapping, run));
                }
                None if item.has(flag::IF_PRESENT) => {}
                None => return absent(item.label),
            }
        }
        self.record(event, item.label, bytes);
        Ok(())
    }

    /// Does `use_device`, which needs only an address.
    pub fn use_device(&self, item: &Item) -> Outcome<usize> {
        let Piece { base, ref hull, .. } = item.pieces[0];
        match self.table.target(hull.start) {
            Some(mapping) => Ok(mapping.translate(base)),
            None if base == 0 || item.has(flag::IF_PRESENT) => Ok(base),
            None => absent(item.label),
        }
    }

    fn copy(&mut self, event: Event, label: Label, mapping: &Mapping, piece: &Piece) {
        let transfers = piece.runs().map(|run| self.transfer(event, mapping, run));
        let bytes = launch::touching(label, || transfers.sum());
        self.record(event, label, bytes);
    }

    fn record(&mut self, event: Event, label: Label, bytes: usize) {
        if bytes > 0 {
            self.totals.record(event, label, bytes);
        }
    }

    fn find(&self, item: &Item, piece: &Piece) -> Outcome<Option<Mapping>> {
        if !piece.hull.is_empty() {
            return self.find_range(item, &piece.hull);
        }
        // A clause asks about data of its own, which may happen to follow another's in memory.
        let look_up = if item.has(flag::IMPLICIT) { Table::target_or_end } else { Table::target };
        Ok(look_up(&self.table, piece.hull.start).filter(|_| piece.base != 0).cloned())
    }

    /// The mapping that holds `range`. Where no clause names the data and just one part of it is
    /// present, that part is all that the region can mean.
    pub fn find_range(&self, item: &Item, range: &Range<usize>) -> Outcome<Option<Mapping>> {
        let mut overlapping = self.table.overlapping(range.clone());
        let Some(mapping) = overlapping.next() else { return Ok(None) };
        if mapping.covers(range) || item.has(flag::IMPLICIT) && overlapping.next().is_none() {
            return Ok(Some(mapping.clone()));
        }
        let Label { name, place } = mapping.label;
        let [wanted, held] = [range, &mapping.host].map(|range| Count(range.len(), "byte"));
        item.label.stop(format_args!(
            "({wanted}) is only partly present on the device: it overlaps {name} ({held}, mapped at {place})"
        ))
    }
}

pub(super) fn absent<T>(label: Label) -> Outcome<T> {
    label.stop("is not present on the device")
}
