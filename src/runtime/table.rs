//! The present table: which host memory has a copy on a device, and where.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::report::Label;

/// One stretch of host memory and its copy.
#[derive(Clone)]
pub(super) struct Mapping {
    pub host: Range<usize>,
    /// The device address of `host.start`.
    pub device: usize,
    /// The host address that the section's subscripts counted from.
    pub base: usize,
    pub label: Label,
    pub structured: usize,
    pub dynamic: usize,
    /// Whether `acc_map_data` made it, so that only `acc_unmap_data` ends it.
    pub is_borrowed: bool,
}

impl Mapping {
    /// Where `host` is on the device, or would be if the mapping reached that far.
    pub fn translate(&self, host: usize) -> usize {
        self.device.wrapping_add(host.wrapping_sub(self.host.start))
    }

    pub fn covers(&self, range: &Range<usize>) -> bool {
        self.host.start <= range.start && range.end <= self.host.end
    }
}

#[derive(Default)]
pub(super) struct Table {
    /// By the start of their host memory. No two overlap.
    mappings: BTreeMap<usize, Mapping>,
    /// The base and the start of each mapping.
    bases: BTreeSet<(usize, usize)>,
    /// The start of each mapping, by its device address.
    starts: BTreeMap<usize, usize>,
}

impl Table {
    pub fn insert(&mut self, mapping: Mapping) {
        self.bases.insert((mapping.base, mapping.host.start));
        self.starts.insert(mapping.device, mapping.host.start);
        self.mappings.insert(mapping.host.start, mapping);
    }

    pub fn remove(&mut self, start: usize) -> Option<Mapping> {
        let mapping = self.mappings.remove(&start)?;
        self.bases.remove(&(mapping.base, start));
        self.starts.remove(&mapping.device);
        Some(mapping)
    }

    pub fn get_mut(&mut self, start: usize) -> Option<&mut Mapping> {
        self.mappings.get_mut(&start)
    }

    pub fn first(&self) -> Option<&Mapping> {
        self.mappings.values().next()
    }

    /// The mappings that share a byte with `range`, from the last to the first.
    pub fn overlapping(&self, range: Range<usize>) -> impl Iterator<Item = &Mapping> {
        let before_end = self.mappings.range(..range.end).rev().map(|(_, mapping)| mapping);
        before_end.take_while(move |mapping| mapping.host.end > range.start)
    }

    /// The mapping that holds all of `bytes` bytes at `address`, or that one address if it is 0.
    pub fn holding(&self, address: usize, bytes: usize) -> Option<&Mapping> {
        let range = address..address.checked_add(bytes.max(1))?;
        self.overlapping(range.clone()).next().filter(|mapping| mapping.covers(&range))
    }

    /// The mapping that a pointer stands for: the one that it points into, or else the only one
    /// whose subscripts count from it.
    pub fn target(&self, address: usize) -> Option<&Mapping> {
        let based = || {
            let mut sections = self.bases.range((address, 0)..=(address, usize::MAX));
            let (_, start) = sections.next().filter(|_| sections.next().is_none())?;
            self.mappings.get(start)
        };
        self.holding(address, 1).or_else(based)
    }

    /// As [`target`](Self::target), or else the mapping that the pointer marks the end of.
    pub fn target_or_end(&self, address: usize) -> Option<&Mapping> {
        self.target(address).or_else(|| self.holding(address.checked_sub(1)?, 1))
    }

    /// The host address whose copy is at `device`.
    pub fn host_address(&self, device: usize) -> Option<usize> {
        let mapping = self.mappings.get(self.starts.range(..=device).next_back()?.1)?;
        let offset = device - mapping.device;
        (offset < mapping.host.len()).then(|| mapping.host.start + offset)
    }
}
