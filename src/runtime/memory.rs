//! A device's memory, and raw access to any memory.
//!
//! Blocks lie apart from the host's heap, with their records elsewhere, so a region that runs far
//! past its data spoils only device memory and is caught by the red zone that it crossed first.

use std::collections::BTreeMap;
use std::ops::Range;

use super::report::Label;
use crate::pass::emulate::abi::POISON;

/// The memory of one device.
pub(super) const CAPACITY: usize = 16 << 30;
/// The bytes on each side of a block that the program must not change.
const RED_ZONE: usize = 256;
const RED: u8 = 0xfb;
/// A block is as aligned as the host's data, up to this.
const ALIGNMENT: usize = 256;
/// The least that is taken from the system at once.
const CHUNK: usize = 64 << 20;
/// The unused bytes at each end of a chunk.
const MARGIN: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Heap {
    /// By the address of their first byte.
    blocks: BTreeMap<usize, Block>,
    /// The unused slots of each size, which is a power of two.
    free: BTreeMap<usize, Vec<usize>>,
    /// What is left of the latest chunk.
    fresh: Range<usize>,
    pub used: usize,
}

pub(super) struct Block {
    pub size: usize,
    pub label: Label,
    slot: Range<usize>,
}

impl Heap {
    /// A block full of poison that is aligned like the address `like`, if there is room.
    pub fn allocate(&mut self, size: usize, like: usize, label: Label) -> Option<usize> {
        if size > CAPACITY - self.used {
            return None;
        }
        let length = (size + 2 * RED_ZONE + ALIGNMENT).next_power_of_two();
        let slot = self.free.get_mut(&length).and_then(Vec::pop).or_else(|| self.carve(length))?;
        let address = slot + RED_ZONE + like % ALIGNMENT;
        fill(address..address + size, POISON);
        red_zones(address, size).into_iter().for_each(|zone| fill(zone, RED));
        self.blocks.insert(address, Block { size, label, slot: slot..slot + length });
        self.used += size;
        Some(address)
    }

    fn carve(&mut self, length: usize) -> Option<usize> {
        if self.fresh.len() < length {
            let size = length.max(CHUNK);
            let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
            let access = libc::PROT_READ | libc::PROT_WRITE;
            // SAFETY: a new anonymous mapping changes no existing memory.
            let chunk = unsafe {
                libc::mmap(std::ptr::null_mut(), size + 2 * MARGIN, access, flags, -1, 0)
            };
            let start = (chunk != libc::MAP_FAILED).then(|| chunk as usize + MARGIN)?;
            self.fresh = start..start + size;
        }
        self.fresh.start += length;
        Some(self.fresh.start - length)
    }

    /// Frees the block that starts at `address`, and poisons it for those who still point there.
    pub fn free(&mut self, address: usize) -> Option<Block> {
        let block = self.blocks.remove(&address)?;
        fill(address..address + block.size, POISON);
        self.free.entry(block.slot.len()).or_default().push(block.slot.start);
        self.used -= block.size;
        Some(block)
    }

    /// The start of the block that holds all of `range`, and the block.
    pub fn holding(&self, range: &Range<usize>) -> Option<(usize, &Block)> {
        let (&start, block) = self.blocks.range(..=range.start).next_back()?;
        (range.end <= start + block.size).then_some((start, block))
    }

    pub fn addresses(&self) -> impl Iterator<Item = usize> {
        self.blocks.keys().copied()
    }

    /// If something was written beside the block that holds `address`: the block, and on which side.
    pub fn overrun(&self, address: usize) -> Option<(&Block, &'static str)> {
        let (start, block) = self.holding(&(address..address))?;
        // SAFETY: the red zones of a live block are part of its slot.
        let is_intact = |zone: &Range<usize>| unsafe {
            *(zone.start as *const [u8; RED_ZONE]) == [RED; RED_ZONE]
        };
        let mut sides =
            red_zones(start, block.size).into_iter().zip(["before the start", "past the end"]);
        sides.find(|(zone, _)| !is_intact(zone)).map(|(_, side)| (block, side))
    }
}

fn red_zones(address: usize, size: usize) -> [Range<usize>; 2] {
    [address - RED_ZONE..address, address + size..address + size + RED_ZONE]
}

pub(super) fn fill(range: Range<usize>, byte: u8) {
    // SAFETY: the range is device memory, which is never unmapped.
    unsafe { std::ptr::write_bytes(range.start as *mut u8, byte, range.len()) }
}

pub(super) fn copy(destination: usize, source: usize, bytes: usize) {
    if bytes > 0 {
        // SAFETY: each side is device memory, or memory that the program has named.
        unsafe { std::ptr::copy(source as *const u8, destination as *mut u8, bytes) }
    }
}

pub(super) fn read_pointer(address: usize) -> usize {
    // SAFETY: the program has named a pointer at this address.
    unsafe { (address as *const usize).read_unaligned() }
}

pub(super) fn write_pointer(address: usize, value: usize) {
    // SAFETY: the address is that of a pointer's copy in device memory.
    unsafe { (address as *mut usize).write_unaligned(value) }
}
