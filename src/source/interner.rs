//! Interned byte strings.

use std::borrow::Cow;
use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::{FxHashMap, FxHasher};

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
    /// Symbol `n` is `bytes[bounds[n]..bounds[n + 1]]`. Each single byte is there from the start,
    /// after the empty string, and so needs no search.
    bounds: Vec<usize>,
    /// Most names fit in a word, and then need no comparison of bytes.
    short: FxHashMap<u64, Symbol>,
    long: HashTable<Symbol>,
}

impl Default for Interner {
    fn default() -> Self {
        // The C library's common headers alone bring a few thousand names.
        let short = FxHashMap::with_capacity_and_hasher(1700, Default::default());
        let long = HashTable::with_capacity(3500);
        let bounds = [0].into_iter().chain(0..=256).collect();
        Interner { bytes: (0..=u8::MAX).collect(), bounds, short, long }
    }
}

impl Interner {
    /// The symbol for `text`.
    #[inline]
    pub fn intern(&mut self, text: &[u8]) -> Symbol {
        self.find(text).unwrap_or_else(|| self.insert(text))
    }

    /// The symbol for `text`, if it has one.
    #[inline]
    pub fn find(&self, text: &[u8]) -> Option<Symbol> {
        match *text {
            [] => Some(Symbol::EMPTY),
            [byte] => Some(Symbol(1 + u32::from(byte))),
            _ => match packed(text) {
                Some(word) => self.short.get(&word).copied(),
                None => self.find_long(text),
            },
        }
    }

    #[inline(never)]
    fn find_long(&self, text: &[u8]) -> Option<Symbol> {
        self.long.find(hash(text), |&symbol| self.bytes(symbol) == text).copied()
    }

    #[inline(never)]
    fn insert(&mut self, text: &[u8]) -> Symbol {
        let Interner { bytes, bounds, short, long } = self;
        let symbol = Symbol(bounds.len() as u32 - 1);
        bytes.extend_from_slice(text);
        bounds.push(bytes.len());
        if let Some(word) = packed(text) {
            short.insert(word, symbol);
        } else {
            long.insert_unique(hash(text), symbol, |&symbol| hash(slice(bytes, bounds, symbol)));
        }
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

/// A number that stands for `text` alone, if that has two to seven bytes.
#[inline]
fn packed(text: &[u8]) -> Option<u64> {
    let word = |bytes: &[u8; 4]| u64::from(u32::from_le_bytes(*bytes));
    let bytes = match *text {
        [first, second] => word(&[first, second, 0, 0]),
        [first, second, third] => word(&[first, second, third, 0]),
        _ if text.len() > 7 => return None,
        _ => word(text.first_chunk()?) | word(text.last_chunk()?) << (8 * (text.len() - 4)),
    };
    Some(bytes << 8 | text.len() as u64)
}

#[cfg(test)]
mod tests {
    use super::Interner;

    #[test]
    fn the_empty_text_and_each_byte_have_their_own_symbols() {
        let mut names = Interner::default();
        for text in (0..=u8::MAX).map(|byte| vec![byte]).chain([vec![], vec![0, 0]]) {
            let symbol = names.intern(&text);
            assert_eq!(names.bytes(symbol), text);
        }
    }

    #[test]
    fn texts_that_differ_in_one_byte_or_in_length_get_their_own_symbols() {
        let mut names = Interner::default();
        for length in 2..12 {
            for changed in 0..=length {
                let text: Vec<u8> =
                    (0..length).map(|at| if at == changed { 255 } else { 0 }).collect();
                assert_eq!(names.find(&text), None);
                let symbol = names.intern(&text);
                assert_eq!((names.bytes(symbol), names.find(&text)), (&text[..], Some(symbol)));
            }
        }
    }
}
