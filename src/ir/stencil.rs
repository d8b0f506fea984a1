//! The text of an operation, with gaps for its names and regions.
//!
//! A program has few forms of operation, and many of each. So a form is worked out once, and after
//! that printing is a look-up and a few copies.

use std::ops::Range;

use hashbrown::HashTable;

use super::hash::mix;
use super::operation::AttributeKey;
use super::text::{Name, Snippet};
use super::{Attribute, Definition, Op, PrintOptions, Type};

/// The stencils are forgotten once they have this many snippets, as a program may never repeat itself.
const MOST_SNIPPETS: usize = 1 << 14;

/// What differs between operations of one form.
#[derive(Clone, Copy, Debug)]
pub(super) enum Gap {
    /// The name at this position among the operation's results, operands, first arguments and
    /// successors.
    Name(u32),
    /// Without `header`, the operation has shown the entry block's arguments.
    Region { index: u32, header: bool },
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
    parts: Parts,
}

/// Where a stencil's text is among that of all [`Stencils`].
#[derive(Clone, Debug)]
pub(super) struct Parts {
    pub(super) snippets: Range<usize>,
    pub(super) breaks: Range<usize>,
}

/// With the number of names, all that tells operations of one definition apart by their shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Outline {
    results: usize,
    /// How many operands, successors and regions there are, and a bit for each region that has
    /// blocks. No short form shows more regions than that has bits.
    structure: Option<[u32; 4]>,
}

impl Outline {
    #[inline(always)]
    fn of(op: Op<'_>) -> Self {
        Self { results: op.results().len(), structure: op.has_structure().then(|| structure(op)) }
    }
}

#[inline(never)]
fn structure(op: Op<'_>) -> [u32; 4] {
    let filled = (0..op.regions().len().min(32)).filter(|&index| op.entry_block(index).is_some());
    let filled = filled.fold(0, |bits, index| bits | 1 << index);
    [op.operands().len(), op.successors().len(), op.regions().len(), filled]
        .map(|count| count as u32)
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
    let hash = attributes.fold(start, |hash, (key, value)| add(hash, key.0 << 24 ^ value.0));
    mix(0, names.iter().fold(hash, |hash, name| add(hash, name.ty.0)))
}

/// The stencils that have been cut.
#[derive(Debug, Default)]
pub(super) struct Stencils {
    table: HashTable<Stencil>,
    pub(super) snippets: Vec<Snippet>,
    /// The gaps that are no names, each with the number of snippets before it.
    pub(super) breaks: Vec<(usize, Gap)>,
}

impl Stencils {
    /// The text for an operation that has these names.
    #[inline(always)]
    pub(super) fn find(&self, op: Op<'_>, names: &[Name]) -> Option<Parts> {
        let holds = |&[first, again]: &[u32; 2]| names[first as usize] == names[again as usize];
        // A closure here would be compiled once, and not for each number of names.
        for stencil in self.table.iter_hash(hash(op, names)) {
            if stencil.has_form_of(op, names) {
                return stencil.repeats.iter().all(holds).then(|| stencil.parts.clone());
            }
        }
        None
    }

    /// Makes the stencil for the form of `op`, and gives its text.
    #[cold]
    #[inline(never)]
    pub(super) fn cut(&mut self, op: Op<'_>, names: &[Name], options: PrintOptions) -> Parts {
        let pattern = op.pattern(options);
        let parts = self.add_text(&pattern);
        let stencil = Stencil {
            hash: hash(op, names),
            definition: op.definition(),
            outline: Outline::of(op),
            attributes: op.data.attributes.entries.as_slice().into(),
            types: names.iter().map(|name| name.ty).collect(),
            repeats: pattern.repeats,
            parts: parts.clone(),
        };
        let is_same = |known: &Stencil| known.has_form_of(op, names);
        self.table.entry(stencil.hash, is_same, |known| known.hash).insert(stencil);
        parts
    }

    fn add_text(&mut self, pattern: &Pattern) -> Parts {
        let (snippets, breaks) = (self.snippets.len(), self.breaks.len());
        let (mut name, mut start) = (None, 0);
        for &(end, gap) in &pattern.gaps {
            self.add_snippets(name.take(), &pattern.text[start..end]);
            match gap {
                Gap::Name(position) => name = Some(position),
                _ => self.breaks.push((self.snippets.len(), gap)),
            }
            start = end;
        }
        self.add_snippets(name, &pattern.text[start..]);
        Parts { snippets: snippets..self.snippets.len(), breaks: breaks..self.breaks.len() }
    }

    fn add_snippets(&mut self, mut name: Option<u32>, mut text: &[u8]) {
        while name.is_some() || !text.is_empty() {
            self.snippets.push(Snippet::take(name.take(), &mut text));
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.snippets.len() > MOST_SNIPPETS
    }
}
