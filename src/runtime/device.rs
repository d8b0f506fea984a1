//! One device: its memory and mappings, transfers, and attached pointers.

use std::collections::BTreeMap;
use std::ops::Range;

use super::memory::{self, Heap};
use super::report::{Count, Event, Label, Outcome, Place, Totals};
use super::section::{POINTER_SIZE, Piece};
use super::table::{Mapping, Table};

#[derive(Default)]
pub(super) struct Device {
    pub heap: Heap,
    pub table: Table,
    pub totals: Totals,
    /// Whether the declared globals have been put on it.
    pub is_started: bool,
    /// The attachment counter of each attached pointer, by its host address.
    attached: BTreeMap<usize, usize>,
}

impl Device {
    pub fn allocate(&mut self, label: Label, size: usize, like: usize) -> Option<usize> {
        let address = self.heap.allocate(size, like, label)?;
        self.totals.record(Event::Allocate, label, size);
        Some(address)
    }

    /// Frees the block that starts at `address`.
    pub fn free(&mut self, place: Place, address: usize) -> Outcome {
        self.check_red_zones(place, address)?;
        let Some(block) = self.heap.free(address) else {
            return place.stop(format_args!("the address to free is not from `acc_malloc`"));
        };
        self.totals.record(Event::Free, Label { place, ..block.label }, block.size);
        Ok(())
    }

    /// Stops the program if it has written beside the block that holds `address`.
    pub fn check_red_zones(&self, place: Place, address: usize) -> Outcome {
        let Some((block, side)) = self.heap.overrun(address) else { return Ok(()) };
        let Label { name, place: origin } = block.label;
        let size = Count(block.size, "byte");
        place
            .stop(format_args!("the device wrote {side} of {name} ({size}, allocated at {origin})"))
    }

    /// Gives a piece new device memory, with both reference counts at zero.
    pub fn map(&mut self, label: Label, piece: &Piece) -> Outcome<Mapping> {
        let size = piece.hull.len();
        match self.allocate(label, size, piece.hull.start) {
            Some(device) => Ok(self.map_to(label, piece, device, false)),
            None => label.stop(format_args!("needs {size} bytes, more than the device has free")),
        }
    }

    pub fn map_to(
        &mut self,
        label: Label,
        piece: &Piece,
        device: usize,
        is_borrowed: bool,
    ) -> Mapping {
        let host = piece.hull.clone();
        let base = piece.base;
        let mapping = Mapping { host, device, base, label, structured: 0, dynamic: 0, is_borrowed };
        self.table.insert(mapping.clone());
        mapping
    }

    /// Ends the mapping that starts at a host address.
    pub fn unmap(&mut self, place: Place, start: usize) -> Outcome {
        let Some(mapping) = self.table.remove(start) else { return Ok(()) };
        while let Some((&pointer, _)) = self.attached.range(mapping.host.clone()).next() {
            self.attached.remove(&pointer);
        }
        if mapping.is_borrowed { Ok(()) } else { self.free(place, mapping.device) }
    }

    /// Copies the part of `run` that is in `mapping` one way, and gives the number of bytes. An
    /// attached pointer keeps its own value on each side.
    pub fn transfer(&self, event: Event, mapping: &Mapping, run: Range<usize>) -> usize {
        let first = run.start.max(mapping.host.start);
        let end = run.end.min(mapping.host.end);
        if first >= end {
            return 0;
        }
        let mut start = first;
        for pointer in self.attached.range(first..end).map(|(&pointer, _)| pointer).chain([end]) {
            let device = mapping.translate(start);
            let bytes = pointer.saturating_sub(start);
            match event {
                Event::Upload => memory::copy(device, start, bytes),
                _ => memory::copy(start, device, bytes),
            }
            start = pointer + POINTER_SIZE;
        }
        end - first
    }

    /// Makes the copy of the pointer at a host address hold `target`, if it has a copy.
    pub fn attach(&mut self, pointer: usize, target: usize) -> bool {
        let Some(copy) = self.copy_of_pointer(pointer) else { return false };
        let count = self.attached.entry(pointer).or_default();
        *count = if memory::read_pointer(copy) == target { *count + 1 } else { 1 };
        memory::write_pointer(copy, target);
        true
    }

    /// Attaches a pointer to the copy of whatever it points to, if both are present.
    pub fn attach_to_target(&mut self, pointer: usize) -> bool {
        let value = self.copy_of_pointer(pointer).map(|_| memory::read_pointer(pointer));
        let target =
            value.and_then(|value| Some(self.table.target_or_end(value)?.translate(value)));
        target.is_some_and(|target| self.attach(pointer, target))
    }

    /// Undoes one attachment or all. After the last, the copy has the host's value again.
    pub fn detach(&mut self, pointer: usize, finalize: bool) {
        let Some(count) = self.attached.get_mut(&pointer) else { return };
        *count = if finalize { 0 } else { *count - 1 };
        if *count == 0 {
            self.attached.remove(&pointer);
            if let Some(copy) = self.copy_of_pointer(pointer) {
                memory::write_pointer(copy, memory::read_pointer(pointer));
            }
        }
    }

    fn copy_of_pointer(&self, pointer: usize) -> Option<usize> {
        Some(self.table.holding(pointer, POINTER_SIZE)?.translate(pointer))
    }

    /// Ends every mapping.
    pub fn shut_down(&mut self, place: Place) -> Outcome {
        self.is_started = false;
        while let Some(start) = self.table.first().map(|mapping| mapping.host.start) {
            self.unmap(place, start)?;
        }
        Ok(())
    }
}
