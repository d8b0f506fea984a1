//! The host memory that a clause or a routine names.

use std::ops::Range;

use smallvec::SmallVec;

use super::report::{Label, Outcome};
use super::{launch, memory};
use crate::pass::emulate::abi::Dimension;

pub(super) const POINTER_SIZE: usize = size_of::<usize>();

/// The argument of one clause or routine.
#[derive(Clone)]
pub(super) struct Item {
    pub label: Label,
    pub flags: i64,
    /// The section itself, or a table of pointers and then what each of its rows comes to.
    pub pieces: SmallVec<[Piece; 1]>,
}

/// A part of an item that lies in one array.
#[derive(Clone)]
pub(super) struct Piece {
    /// The address that subscripts count from.
    pub base: usize,
    /// The address of the pointer that holds `base`, if that is to be attached.
    pub pointer: Option<usize>,
    /// From its first byte to its last, with any gaps.
    pub hull: Range<usize>,
    /// Whether its elements are pointers to rows.
    pub is_table: bool,
    /// The length of each stretch that has no gap.
    run: usize,
    /// The extent and stride of each dimension that repeats the run, outermost first.
    repeats: SmallVec<[(usize, usize); 1]>,
}

impl Item {
    /// Plain bytes.
    pub fn bytes(label: Label, flags: i64, address: usize, size: usize) -> Outcome<Item> {
        // A null pointer names no data, whatever the length.
        Item::section(label, flags, (address, None), if address == 0 { 0 } else { size }, &[])
    }

    /// A section of the array at a base address, which may be held by a pointer.
    pub fn section(
        label: Label,
        flags: i64,
        origin: (usize, Option<usize>),
        element_size: usize,
        dimensions: &[Dimension],
    ) -> Outcome<Item> {
        if let Some(dimension) = dimensions.iter().find(|dimension| dimension.extent < 0) {
            return label.stop(format_args!("has the negative length {}", dimension.extent));
        }
        let mut item = Item { label, flags, pieces: SmallVec::new() };
        launch::touching(label, || item.add(origin, element_size, dimensions))?;
        Ok(item)
    }

    fn add(&mut self, origin: (usize, Option<usize>), size: usize, all: &[Dimension]) -> Outcome {
        let row = all.iter().skip(1).position(|dimension| dimension.is_row != 0);
        let (own, rows) = all.split_at(row.map_or(all.len(), |index| index + 1));
        let is_table = !rows.is_empty();
        let Some(piece) = Piece::new(origin, if is_table { POINTER_SIZE } else { size }, own)
        else {
            return self.label.stop("is larger than the address space");
        };
        let piece = Piece { is_table, ..piece };
        self.pieces.push(piece.clone());
        if is_table {
            for pointer in piece.runs().flat_map(|run| run.step_by(POINTER_SIZE)) {
                self.add((memory::read_pointer(pointer), Some(pointer)), size, rows)?;
            }
        }
        Ok(())
    }

    pub fn has(&self, flag: i64) -> bool {
        self.flags & flag != 0
    }
}

impl Piece {
    fn new(origin: (usize, Option<usize>), size: usize, dimensions: &[Dimension]) -> Option<Piece> {
        let (base, pointer) = origin;
        let mut repeats = SmallVec::new();
        let mut start = base;
        let mut run = size;
        let mut span = size;
        for dimension in dimensions.iter().rev() {
            let extent = dimension.extent as usize;
            let stride = dimension.stride as usize;
            start = start.wrapping_add((dimension.lower as usize).wrapping_mul(stride));
            span = span.checked_add(extent.saturating_sub(1).checked_mul(stride)?)?;
            if repeats.is_empty() && (stride == run || extent == 1) {
                run = run.checked_mul(extent)?;
            } else {
                repeats.insert(0, (extent, stride));
            }
        }
        if base == 0 || size == 0 || dimensions.iter().any(|dimension| dimension.extent == 0) {
            (run, span, repeats) = (0, 0, SmallVec::new());
        }
        let hull = start..start.checked_add(span)?;
        Some(Piece { base, pointer, hull, is_table: false, run, repeats })
    }

    /// The stretches of bytes that are in the section.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let count = self
            .repeats
            .iter()
            .fold(usize::from(self.run > 0), |count, it| count.saturating_mul(it.0));
        (0..count).map(|mut number| {
            let mut start = self.hull.start;
            for &(extent, stride) in self.repeats.iter().rev() {
                start += number % extent * stride;
                number /= extent;
            }
            start..start + self.run
        })
    }
}
