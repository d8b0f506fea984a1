//! The text of an operation, with gaps for its names and regions.
//!
//! A program has few forms of operation, and many of each. So a form is worked out once, and after
//! that printing is a look-up and a few copies.

use std::ops::Range;

use hashbrown::HashTable;

/// The stencils are forgotten once they have this many steps, as a program may never repeat itself.
const MOST_STEPS: usize = 1 << 14;
const STEP_BYTES: usize = 32;

/// How a value or a block is spelled, such as `%12`. The last byte is the length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Name([u8; 16]);

impl Name {
    pub(super) const ERASED: Self = Self(*b"%erased\0\0\0\0\0\0\0\0\x07");

    pub(super) fn new(prefix: &str, number: u32) -> Self {
        let (mut bytes, mut digits) = ([0; 16], itoa::Buffer::new());
        for (index, byte) in prefix.bytes().chain(digits.format(number).bytes()).enumerate() {
            (bytes[index], bytes[15]) = (byte, index as u8 + 1);
        }
        Self(bytes)
    }

    #[inline]
    pub(super) fn append_to(&self, out: &mut Vec<u8>) {
        append_prefix(out, &self.0, self.0[15].into());
    }
}

/// Appends the first `length` of `bytes`, or all if there are fewer.
///
/// Copying a fixed number of bytes and taking back the excess needs no call and no branch on the
/// length, and is several times faster for a short text.
#[inline]
pub(super) fn append_prefix<const N: usize>(out: &mut Vec<u8>, bytes: &[u8; N], length: usize) {
    let end = out.len() + length;
    out.extend_from_slice(bytes);
    out.truncate(end);
}

/// What differs between operations of one form.
#[derive(Clone, Copy, Debug)]
pub(super) enum Gap {
    None,
    /// The name at this position among the operation's results, operands, entry arguments and
    /// successors.
    Name(u32),
    /// Without `header`, the operation has shown the entry block's arguments.
    Region {
        index: u32,
        header: bool,
    },
    /// The indentation of a further line, this many levels in.
    Indentation(u32),
}

/// Some text, and the gap after it.
#[derive(Debug)]
pub(super) struct Step {
    text: [u8; STEP_BYTES],
    length: u8,
    pub(super) gap: Gap,
}

impl Step {
    #[inline]
    pub(super) fn append_to(&self, out: &mut Vec<u8>) {
        append_prefix(out, &self.text, self.length.into());
    }
}

/// All that an operation's stencil depends on.
#[derive(Debug, Default)]
pub(super) struct Key {
    words: Vec<u64>,
    hash: u64,
}

impl Key {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.words.clear();
        self.hash = 0;
    }

    #[inline]
    pub(super) fn push(&mut self, high: u32, low: u32) {
        let word = u64::from(high) << 32 | u64::from(low);
        self.words.push(word);
        self.hash = super::hash::mix(self.hash, word);
    }
}

/// An operation's text while it is being worked out.
#[derive(Default)]
pub(super) struct Pattern {
    pub(super) text: Vec<u8>,
    /// Each gap, with the length of the text before it.
    pub(super) gaps: Vec<(usize, Gap)>,
    /// The positions that held one entity. A gap can't tell which of them it stands for, so the
    /// pattern fits only where they are the same again.
    pub(super) repeats: Vec<[u32; 2]>,
}

#[derive(Debug)]
struct Stencil {
    hash: u64,
    key: Range<usize>,
    steps: Range<usize>,
    repeats: Vec<[u32; 2]>,
}

/// The stencils that have been cut, by key.
#[derive(Debug, Default)]
pub(super) struct Stencils {
    table: HashTable<Stencil>,
    words: Vec<u64>,
    pub(super) steps: Vec<Step>,
}

impl Stencils {
    /// The steps for an operation that has this key and these names.
    #[inline]
    pub(super) fn find(&self, key: &Key, names: &[Name]) -> Option<Range<usize>> {
        let stencil = self.table.find(key.hash, |known| known.has(key, &self.words))?;
        let holds = |&[first, again]: &[u32; 2]| names[first as usize] == names[again as usize];
        stencil.repeats.iter().all(holds).then(|| stencil.steps.clone())
    }

    /// Makes `pattern` the stencil for `key`, and gives its steps.
    pub(super) fn insert(&mut self, key: &Key, pattern: Pattern) -> Range<usize> {
        let (first, mut start) = (self.steps.len(), 0);
        for &(end, gap) in &pattern.gaps {
            self.add_steps(&pattern.text[start..end], gap);
            start = end;
        }
        if start < pattern.text.len() {
            self.add_steps(&pattern.text[start..], Gap::None);
        }
        let steps = first..self.steps.len();
        let words = self.words.len()..self.words.len() + key.words.len();
        self.words.extend(&key.words);
        let stencil =
            Stencil { hash: key.hash, key: words, steps: steps.clone(), repeats: pattern.repeats };
        let entry =
            self.table.entry(key.hash, |known| known.has(key, &self.words), |known| known.hash);
        entry.insert(stencil);
        steps
    }

    fn add_steps(&mut self, mut rest: &[u8], gap: Gap) {
        loop {
            let (head, mut text);
            ((head, rest), text) = (rest.split_at(rest.len().min(STEP_BYTES)), [0; STEP_BYTES]);
            text[..head.len()].copy_from_slice(head);
            let length = head.len() as u8;
            if rest.is_empty() {
                return self.steps.push(Step { text, length, gap });
            }
            self.steps.push(Step { text, length, gap: Gap::None });
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.steps.len() > MOST_STEPS
    }

    pub(super) fn clear(&mut self) {
        self.table.clear();
        self.words.clear();
        self.steps.clear();
    }
}

impl Stencil {
    #[inline]
    fn has(&self, key: &Key, words: &[u64]) -> bool {
        words[self.key.clone()] == key.words
    }
}
