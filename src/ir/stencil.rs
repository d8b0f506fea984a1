//! The text of an operation, with gaps for its names and regions.
//!
//! A program has few forms of operation, and many of each. So a form is worked out once, and after
//! that printing is a look-up and a few copies.

use std::ops::Range;

use hashbrown::HashTable;

use super::hash::mix;
use super::operation::AttributeKey;
use super::text::{Name, Snippet};
use super::{Attribute, Definition, Op, Type};

/// The stencils are forgotten once they have this many steps, as a program may never repeat itself.
const MOST_STEPS: usize = 1 << 14;

/// What differs between operations of one form.
#[derive(Clone, Copy, Debug)]
pub(super) enum Gap {
    None,
    /// The name at this position among the operation's results, operands, first arguments and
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

/// An operation's text while it is being worked out.
pub(super) struct Pattern {
    pub(super) text: Vec<u8>,
    /// Each gap, with the length of the text before it.
    pub(super) gaps: Vec<(usize, Gap)>,
    /// The positions that held one entity. A gap can't tell which of them it stands for, so the
    /// pattern fits only where they are the same again.
    pub(super) repeats: Vec<[u32; 2]>,
}

/// One form of operation: all that its text depends on, and then that text.
#[derive(Debug)]
struct Stencil {
    hash: u64,
    definition: &'static Definition,
    outline: Outline,
    attributes: Box<[(AttributeKey, Attribute)]>,
    types: Box<[Type]>,
    repeats: Vec<[u32; 2]>,
    steps: Range<usize>,
}

/// How many results, operands, successors and regions there are, and which of those have blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Outline {
    counts: [u32; 4],
    /// No short form shows more regions than this has bits.
    filled: u32,
}

impl Outline {
    #[inline(always)]
    fn of(op: Op<'_>) -> Self {
        let regions = op.regions().len();
        let counts = [op.results().len(), op.operands().len(), op.successors().len(), regions];
        let filled = (0..regions.min(32)).filter(|&index| op.entry_block(index).is_some());
        Self {
            counts: counts.map(|count| count as u32),
            filled: filled.fold(0, |bits, index| bits | 1 << index),
        }
    }
}

impl Stencil {
    #[inline(always)]
    fn has_form_of(&self, op: Op<'_>, names: &[Name]) -> bool {
        let attributes = &op.data.attributes.entries;
        std::ptr::eq(self.definition, op.definition())
            && (self.attributes.len(), self.types.len()) == (attributes.len(), names.len())
            && self.attributes.iter().zip(attributes).all(|(own, other)| own == other)
            && self.types.iter().zip(names).all(|(&ty, name)| ty == name.ty)
            && self.outline == Outline::of(op)
    }
}

#[inline(always)]
fn hash(op: Op<'_>, names: &[Name]) -> u64 {
    let add = |hash: u64, number: u32| hash.wrapping_mul(0x1_0000_01b3).wrapping_add(number.into());
    let start = std::ptr::from_ref(op.definition()).addr() as u64;
    let attributes = op.data.attributes.entries.iter();
    let hash = attributes.fold(start, |hash, (key, value)| add(add(hash, key.0), value.0));
    mix(0, names.iter().fold(hash, |hash, name| add(hash, name.ty.0)))
}

/// The stencils that have been cut.
#[derive(Debug, Default)]
pub(super) struct Stencils {
    table: HashTable<Stencil>,
    /// Each is some text and the gap after it.
    pub(super) steps: Vec<(Snippet, Gap)>,
}

impl Stencils {
    /// The steps for an operation that has these names.
    #[inline(always)]
    pub(super) fn find(&self, op: Op<'_>, names: &[Name]) -> Option<Range<usize>> {
        let mut candidates = self.table.iter_hash(hash(op, names));
        let stencil = candidates.find(|known| known.has_form_of(op, names))?;
        let holds = |&[first, again]: &[u32; 2]| names[first as usize] == names[again as usize];
        stencil.repeats.iter().all(holds).then(|| stencil.steps.clone())
    }

    /// Makes `pattern` the stencil for the form of `op`, and gives its steps.
    #[cold]
    pub(super) fn cut(&mut self, op: Op<'_>, names: &[Name], pattern: Pattern) -> Range<usize> {
        let (first, mut start) = (self.steps.len(), 0);
        for &(end, gap) in &pattern.gaps {
            self.add_steps(&pattern.text[start..end], gap);
            start = end;
        }
        if start < pattern.text.len() {
            self.add_steps(&pattern.text[start..], Gap::None);
        }
        let stencil = Stencil {
            hash: hash(op, names),
            definition: op.definition(),
            outline: Outline::of(op),
            attributes: op.data.attributes.entries.as_slice().into(),
            types: names.iter().map(|name| name.ty).collect(),
            repeats: pattern.repeats,
            steps: first..self.steps.len(),
        };
        let is_same = |known: &Stencil| known.has_form_of(op, names);
        self.table.entry(stencil.hash, is_same, |known| known.hash).insert(stencil);
        first..self.steps.len()
    }

    fn add_steps(&mut self, mut text: &[u8], gap: Gap) {
        loop {
            let snippet = Snippet::take(&mut text);
            if text.is_empty() {
                return self.steps.push((snippet, gap));
            }
            self.steps.push((snippet, Gap::None));
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.steps.len() > MOST_STEPS
    }
}
