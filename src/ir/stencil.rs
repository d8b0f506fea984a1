//! The text of an operation, with gaps for its names and regions.
//!
//! A program has few forms of operation, and many of each. So a form is worked out once, and after
//! that printing is a look-up and a few copies.

use std::sync::Arc;

use hashbrown::HashTable;

use super::hash::mix;
use super::operation::AttributeKey;
use super::text::{Name, Snippet};
use super::{Attribute, Definition, Op, PrintOptions, Type};

/// The stencils are forgotten once there are this many, as a program may never repeat itself.
const MOST_STENCILS: usize = 1750;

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
    text: Cut,
}

/// The text of a stencil. It is shared, since printing a region may cut further stencils.
#[derive(Clone, Debug)]
pub(super) struct Cut {
    pub(super) snippets: Arc<[Snippet]>,
    /// The gaps that are no names, if there are any, each with the number of snippets before it.
    pub(super) breaks: Option<Arc<[(usize, Gap)]>>,
}

/// With the number of names, all that tells operations of one definition apart by their shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Outline {
    results: usize,
    /// How many operands, successors and regions there are, and a bit for each region that has
    /// blocks. No short form shows more regions than that has bits.
    structure: [u32; 4],
}

impl Outline {
    /// That of an operation with no regions and no successors.
    pub(super) const fn plain(results: usize) -> Self {
        Self { results, structure: [0; 4] }
    }

    #[inline(always)]
    pub(super) fn of(op: Op<'_>) -> Self {
        let plain = Self::plain(op.results().len());
        if op.has_structure() { Self { structure: structure(op), ..plain } } else { plain }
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
    fn has_form_of(&self, op: Op<'_>, outline: Outline, names: &[Name]) -> bool {
        let attributes = &op.data.attributes.entries;
        std::ptr::eq(self.definition, op.definition())
            && (self.attributes.len(), self.types.len()) == (attributes.len(), names.len())
            && self.types.iter().zip(names).all(|(&ty, name)| ty == name.ty)
            && self.outline == outline
            && self.attributes.iter().zip(attributes).all(|(own, other)| own == other)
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
    /// The text of the last operation that defined a symbol, whose form cannot come again.
    single: Option<Cut>,
}

impl Stencils {
    /// The text for an operation that has this outline and these names.
    #[inline(always)]
    pub(super) fn find(&self, op: Op<'_>, outline: Outline, names: &[Name]) -> Option<&Cut> {
        let holds = |&[first, again]: &[u32; 2]| names[first as usize] == names[again as usize];
        // A closure here would be compiled once, and not for each number of names.
        for stencil in self.table.iter_hash(hash(op, names)) {
            if stencil.has_form_of(op, outline, names) {
                return stencil.repeats.iter().all(holds).then_some(&stencil.text);
            }
        }
        None
    }

    /// Makes the stencil for the form of `op`, and gives its text.
    #[cold]
    #[inline(never)]
    pub(super) fn cut(&mut self, op: Op<'_>, names: &[Name], options: PrintOptions) -> &Cut {
        let pattern = op.pattern(options);
        if op.symbol().is_some() {
            return self.single.insert(pattern.cut());
        }
        if self.table.len() >= MOST_STENCILS {
            self.table.clear();
        }
        let outline = Outline::of(op);
        let stencil = Stencil {
            hash: hash(op, names),
            definition: op.definition(),
            outline,
            attributes: op.data.attributes.entries.as_slice().into(),
            types: names.iter().map(|name| name.ty).collect(),
            text: pattern.cut(),
            repeats: pattern.repeats,
        };
        let is_same = |known: &Stencil| known.has_form_of(op, outline, names);
        &self.table.entry(stencil.hash, is_same, |known| known.hash).insert(stencil).into_mut().text
    }
}

impl Pattern {
    fn cut(&self) -> Cut {
        let (mut snippets, mut breaks) = (Vec::with_capacity(self.gaps.len() + 4), Vec::new());
        let (mut name, mut start) = (None, 0);
        for &(end, gap) in &self.gaps {
            add_snippets(&mut snippets, name.take(), &self.text[start..end]);
            match gap {
                Gap::Name(position) => name = Some(position),
                _ => breaks.push((snippets.len(), gap)),
            }
            start = end;
        }
        add_snippets(&mut snippets, name, &self.text[start..]);
        Cut { snippets: snippets.into(), breaks: (!breaks.is_empty()).then(|| breaks.into()) }
    }
}

fn add_snippets(snippets: &mut Vec<Snippet>, mut name: Option<u32>, mut text: &[u8]) {
    while name.is_some() || !text.is_empty() {
        snippets.push(Snippet::take(name.take(), &mut text));
    }
}
