//! Interned byte strings.

use std::borrow::Cow;
use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

/// An interned string. Symbols are numbered densely, so a table by symbol can be a vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(u32);

impl Symbol {
    /// The empty string, in every interner.
    pub const EMPTY: Symbol = Symbol(0);

    /// The symbol's number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Gives equal strings one [`Symbol`]. Strings are bytes, as a literal need not be UTF-8.
pub struct Interner {
    bytes: Vec<u8>,
    /// Symbol `n` is `bytes[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<usize>,
    table: HashTable<Symbol>,
}

impl Default for Interner {
    fn default() -> Self {
        // The C library's common headers alone bring a few thousand names.
        let table = HashTable::with_capacity(7000);
        let mut interner = Interner { bytes: Vec::new(), bounds: vec![0], table };
        interner.intern(b"");
        interner
    }
}

impl Interner {
    /// The symbol for `text`.
    #[inline]
    pub fn intern(&mut self, text: &[u8]) -> Symbol {
        let key = hash(text);
        match self.table.find(key, |&symbol| self.bytes(symbol) == text) {
            Some(&symbol) => symbol,
            None => self.insert(key, text),
        }
    }

    /// The symbol for `text`, if it has one.
    pub fn find(&self, text: &[u8]) -> Option<Symbol> {
        self.table.find(hash(text), |&symbol| self.bytes(symbol) == text).copied()
    }

    fn insert(&mut self, key: u64, text: &[u8]) -> Symbol {
        let Interner { bytes, bounds, table } = self;
        let symbol = Symbol(bounds.len() as u32 - 1);
        bytes.extend_from_slice(text);
        bounds.push(bytes.len());
        table.insert_unique(key, symbol, |&symbol| hash(slice(bytes, bounds, symbol)));
        symbol
    }

    /// The bytes that `symbol` stands for.
    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        slice(&self.bytes, &self.bounds, symbol)
    }

    /// `symbol` as text, for a message or a name in the IR.
    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }
}

#[inline]
fn slice<'a>(bytes: &'a [u8], bounds: &[usize], symbol: Symbol) -> &'a [u8] {
    &bytes[bounds[symbol.index()]..bounds[symbol.index() + 1]]
}

#[inline]
fn hash(text: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(text);
    hasher.finish()
}
