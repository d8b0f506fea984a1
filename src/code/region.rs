//! The stack of open regions, and the constants and slots that are hoisted to their starts.

use rustc_hash::FxHashMap;

use super::Code;
use super::scalar::float_type;
use crate::dialect::scf;
use crate::ir::{Block, Builder, InsertionPoint, Operation, Region, Type, Value};
use crate::target::FloatFormat;

/// More different constants than most regions have.
const USUAL_CONSTANTS: usize = 14;

/// What a region may hold, and what is hoisted to its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegionKind {
    /// Many blocks, with its own slots and constants.
    Function,
    /// One block, with its own slots and constants, so that it needs nothing from outside.
    Closed,
    /// One block, with its own slots.
    Loop,
    /// Many blocks, with its own slots.
    UnstructuredLoop,
    /// One block, with nothing of its own.
    Plain,
}

/// An open region.
pub(super) struct Frame {
    kind: RegionKind,
    entry: Block,
    outside: InsertionPoint,
    /// Where new blocks go: the region itself, or the `scf.execute_region` once one is opened.
    blocks: Option<Region>,
    /// Whether some block had no predecessor when it was placed.
    pub(super) has_orphans: bool,
    constants: FxHashMap<(Type, u128), Value>,
    last_constant: Option<Operation>,
    last_slot: Option<Operation>,
}

impl RegionKind {
    fn has_many_blocks(self) -> bool {
        matches!(self, RegionKind::Function | RegionKind::UnstructuredLoop)
    }

    fn owns_constants(self) -> bool {
        matches!(self, RegionKind::Function | RegionKind::Closed)
    }
}

impl Frame {
    fn after(&self, last: Option<Operation>) -> InsertionPoint {
        last.map_or(InsertionPoint::Start(self.entry), InsertionPoint::After)
    }

    #[inline(never)]
    fn add_constant(
        &mut self,
        builder: &mut Builder,
        key: (Type, u128),
        build: impl FnOnce(&mut Builder) -> Value,
    ) -> Value {
        let constant = build(&mut builder.at(self.after(self.last_constant)));
        self.last_constant = builder.defining_op(constant).map(|op| op.handle());
        self.constants.insert(key, constant);
        constant
    }
}

impl Code<'_> {
    /// Gives `region` its entry block, and goes on there until [`close`](Self::close).
    pub fn open(&mut self, region: Region, argument_types: &[Type], kind: RegionKind) -> Block {
        let entry = self.append_block(region, argument_types);
        let entry = self.record(entry);
        let outside = self.set_insertion_point(InsertionPoint::End(entry));
        self.frames.push(Frame {
            kind,
            entry,
            outside,
            blocks: kind.has_many_blocks().then_some(region),
            has_orphans: false,
            constants: FxHashMap::with_capacity_and_hasher(
                if kind.owns_constants() { USUAL_CONSTANTS } else { 0 },
                Default::default(),
            ),
            last_constant: None,
            last_slot: None,
        });
        entry
    }

    /// Ends the innermost region, and goes back to where it was opened.
    ///
    /// `terminate` adds the terminator, unless none is needed. It runs after any
    /// `scf.execute_region`, so it can't use values that were made after the region first branched.
    pub fn close<R>(&mut self, terminate: impl FnOnce(&mut Self) -> R) {
        let Some(&Frame { kind, entry, outside, blocks, has_orphans, .. }) = self.frames.last()
        else {
            return;
        };
        if blocks.is_some() && !kind.has_many_blocks() {
            if !self.has_ended() {
                scf::Yield::default().build(self);
            }
            self.position_at_end(entry);
        }
        if !self.has_ended() {
            terminate(self);
        }
        if let Some(region) = blocks.filter(|_| has_orphans) {
            let pruned = self.erase_unreachable_blocks(region);
            self.record(pruned);
        }
        self.frames.pop();
        self.set_insertion_point(outside);
    }

    /// The region that takes new blocks. In a region of one block, this opens an
    /// `scf.execute_region` for all the rest.
    pub(super) fn branching_region(&mut self) -> Region {
        let Some(frame) = self.frames.last_mut() else {
            return self.builder.current_region().unwrap_or_default();
        };
        *frame.blocks.get_or_insert_with(|| {
            let wrapper = scf::ExecuteRegion::default().build(&mut self.builder);
            let entry = self.builder.add_block(wrapper, 0, &[]);
            self.builder.position_at_end(entry);
            self.builder.region(wrapper, 0)
        })
    }

    /// Stack memory for one `ty`, at the start of the innermost region that has its own slots.
    pub fn slot(&mut self, ty: Type, alignment: u64) -> Value {
        let one = self.index(1);
        let Some(owner) = self.frames.iter().rposition(|frame| frame.kind != RegionKind::Plain)
        else {
            return self.allocate(ty, one, alignment);
        };
        let frame = &self.frames[owner];
        let point =
            self.builder.set_insertion_point(frame.after(frame.last_slot.or(frame.last_constant)));
        let slot = self.allocate(ty, one, alignment);
        self.set_insertion_point(point);
        self.frames[owner].last_slot = self.defining_op(slot).map(|op| op.handle());
        slot
    }

    /// A constant of an integer type, wrapped to its width.
    pub fn integer(&mut self, ty: Type, value: i128) -> Value {
        self.shared_constant(ty, value as u128, |builder| builder.constant_int(ty, value))
    }

    /// An `i64` constant for a size or a count.
    pub fn index(&mut self, value: u64) -> Value {
        self.integer(Type::I64, value.into())
    }

    /// The floating-point constant with this encoding.
    pub fn float(&mut self, format: FloatFormat, bits: u128) -> Value {
        let ty = float_type(format);
        self.shared_constant(ty, bits, |builder| builder.constant_float(ty, bits))
    }

    fn shared_constant(
        &mut self,
        ty: Type,
        bits: u128,
        build: impl FnOnce(&mut Builder) -> Value,
    ) -> Value {
        let Some(frame) = self.frames.iter_mut().rfind(|frame| frame.kind.owns_constants()) else {
            return build(&mut self.builder);
        };
        let known = frame.constants.get(&(ty, bits)).copied();
        known.unwrap_or_else(|| frame.add_constant(&mut self.builder, (ty, bits), build))
    }
}
