//! The small values that stand for entities in a [`Context`](super::Context).

use slotmap::{Key, new_key_type};

new_key_type! {
    /// An operation. The default handle is always stale, as are those of the other entities.
    pub struct Operation;
    /// A list of operations, with arguments.
    pub struct Block;
    /// A list of blocks inside an operation.
    pub struct Region;
    /// An operation's result or a block's argument.
    pub struct Value;
}

/// An interned type: equal types have equal handles. The default is [`Type::NONE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Type(pub(super) u32);

/// An interned constant: equal attributes have equal handles. The default is [`Attribute::UNIT`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attribute(pub(super) u32);

/// An interned string of any bytes. The default is the empty string.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text(pub(super) u32);

/// The name of a function, a global or another member of a symbol table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symbol(pub Text);

/// Where an operation came from. The default is [`Location::UNKNOWN`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location {
    /// The file's name.
    pub file: Text,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1.
    pub column: u32,
}

impl Location {
    /// No place in any source.
    pub const UNKNOWN: Self = Self { file: Text(0), line: 0, column: 0 };
}

/// An entry for each entity, found by its slot and so without hashing. Unset entries are the default.
///
/// Entries outlive their entities. Users store numbers that only grow, and ignore the old ones.
#[derive(Debug, Default)]
pub(super) struct SlotTable<T = u64>(Vec<T>);

impl<T: Copy + Default> SlotTable<T> {
    #[inline]
    pub(super) fn get(&self, key: impl Key) -> T {
        self.find(key).copied().unwrap_or_default()
    }

    #[inline]
    pub(super) fn find(&self, key: impl Key) -> Option<&T> {
        self.0.get(slot(key))
    }

    #[inline]
    pub(super) fn set(&mut self, key: impl Key, entry: T) {
        *self.entry(key) = entry;
    }

    /// `key` must be live, or its slot could be any number.
    #[inline]
    pub(super) fn entry(&mut self, key: impl Key) -> &mut T {
        let slot = slot(key);
        if slot >= self.0.len() {
            self.grow(slot);
        }
        &mut self.0[slot]
    }

    #[cold]
    fn grow(&mut self, slot: usize) {
        self.0.resize(slot + 64, T::default());
    }
}

#[inline]
fn slot(key: impl Key) -> usize {
    key.data().as_ffi() as u32 as usize
}

/// What tells apart the entities that have had one slot.
#[inline]
pub(super) fn version(key: impl Key) -> u32 {
    (key.data().as_ffi() >> 32) as u32
}
