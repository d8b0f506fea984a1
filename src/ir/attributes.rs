//! Attributes: the constants that operations carry.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::OnceLock;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::hash::mix;
use super::{Attribute, Context, Symbol, Text, Type};

/// What an [`Attribute`] stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AttributeKind {
    /// A flag, which means something by being there.
    Unit,
    /// An integer or index, sign-extended from the width of its type. An `i1` is a Boolean.
    Integer(Type, i128),
    /// The bits of a floating-point number.
    Float(Type, u128),
    /// A string.
    String(Text),
    /// A reference to a symbol.
    Symbol(Symbol),
    /// A type.
    Type(Type),
    /// A list of attributes.
    Array(Box<[Attribute]>),
    /// Named attributes.
    Dictionary(Box<[(Text, Attribute)]>),
    /// `array<i32: 1, 2>`: the element type and the integers.
    DenseArray(Type, SmallVec<[i64; 3]>),
    /// `dense<[1, 2]>`: a vector or (nested) array type, and the bits of each scalar in it.
    Elements(Type, Box<[u128]>),
    /// `#name<parameter>`: a dialect's attribute that wraps another.
    Wrapped(Text, Attribute),
    /// Any other attribute, as MLIR spells it.
    Opaque(Cow<'static, str>),
}

impl AttributeKind {
    /// A number that stands for this attribute alone, if it is small enough to have one.
    #[inline(always)]
    fn word(&self) -> Option<u64> {
        let (tag, payload) = match *self {
            Self::String(text) => (0, text.0),
            Self::Symbol(symbol) => (1, symbol.0.0),
            Self::Type(ty) => (2, ty.0),
            Self::Integer(ty, value) => (ty.0.checked_add(3)?, i32::try_from(value).ok()? as u32),
            _ => return None,
        };
        Some(u64::from(tag) << 32 | u64::from(payload))
    }
}

impl Attribute {
    /// `unit`.
    pub const UNIT: Self = Self(0);
    const FALSE: Self = Self(1);
    const TRUE: Self = Self(2);
}

#[derive(Debug, Default)]
pub(super) struct Attributes {
    pub(super) all: Vec<AttributeData>,
    table: HashTable<Attribute>,
    /// Short cuts to the attributes that nearly every operation asks for, by [`AttributeKind::word`],
    /// by the address of a constant, and by packed sizes.
    by_word: FxHashMap<u64, Attribute>,
    by_address: FxHashMap<usize, Attribute>,
    by_segments: FxHashMap<u64, Attribute>,
}

#[derive(Debug)]
pub(super) struct AttributeData {
    pub(super) kind: AttributeKind,
    hash: u64,
    pub(super) spelling: OnceLock<String>,
}

impl Attributes {
    /// Nearly every attribute is known already, so it is looked up by borrowed parts, and `make`
    /// runs only for a new one.
    #[inline]
    fn intern(
        &mut self,
        hash: u64,
        matches: impl Fn(&AttributeKind) -> bool,
        make: impl FnOnce() -> AttributeKind,
    ) -> Attribute {
        let known = self.table.find(hash, |known| matches(&self.all[known.0 as usize].kind));
        known.copied().unwrap_or_else(|| self.insert(hash, make()))
    }

    fn insert(&mut self, hash: u64, kind: AttributeKind) -> Attribute {
        let attribute = Attribute(self.all.len() as u32);
        self.all.push(AttributeData { kind, hash, spelling: OnceLock::new() });
        self.table.insert_unique(hash, attribute, |known| self.all[known.0 as usize].hash);
        attribute
    }
}

impl Context {
    /// Gives the constants of [`Attribute`] their numbers.
    pub(super) fn intern_well_known_attributes(&mut self) {
        self.intern_attribute(AttributeKind::Unit);
        self.integer_attribute(Type::I1, 0);
        self.integer_attribute(Type::I1, 1);
    }

    /// The attribute that `kind` describes.
    #[inline(always)]
    pub fn intern_attribute(&mut self, kind: AttributeKind) -> Attribute {
        let known = kind.word().and_then(|word| self.attributes.by_word.get(&word));
        known.copied().unwrap_or_else(|| self.attribute_for(&kind))
    }

    /// The attribute that a constant describes.
    #[inline]
    pub(crate) fn constant_attribute(&mut self, kind: &'static AttributeKind) -> Attribute {
        let address = std::ptr::from_ref(kind).addr();
        self.attributes.by_address.get(&address).copied().unwrap_or_else(|| {
            let attribute = self.attribute_for(kind);
            self.attributes.by_address.insert(address, attribute);
            attribute
        })
    }

    fn attribute_for(&mut self, kind: &AttributeKind) -> Attribute {
        let hash = match *kind {
            AttributeKind::Array(ref items) => return self.array_attribute(items),
            AttributeKind::DenseArray(element, ref items) => {
                return self.dense_array_attribute(element, items);
            }
            _ => mix(0, FxBuildHasher.hash_one(kind)),
        };
        let attribute = self.attributes.intern(hash, |known| known == kind, || kind.clone());
        self.attributes.by_word.extend(kind.word().map(|word| (word, attribute)));
        attribute
    }

    /// `[a, b]`.
    pub(crate) fn array_attribute(&mut self, items: &[Attribute]) -> Attribute {
        self.attributes.intern(
            FxBuildHasher.hash_one(items),
            |known| matches!(known, AttributeKind::Array(own) if own.iter().eq(items)),
            || AttributeKind::Array(items.into()),
        )
    }

    /// The sizes of groups of operands. They are mostly few and small, and then fit in a word.
    #[inline(always)]
    pub(crate) fn segments_attribute(&mut self, sizes: &[u32]) -> Attribute {
        let are_small = sizes.iter().fold(sizes.len() as u32, |bits, size| bits | size) < 16;
        let word = sizes.iter().fold(1, |word, &size| word << 4 | u64::from(size));
        let word = are_small.then_some(word);
        let known = word.and_then(|word| self.attributes.by_segments.get(&word).copied());
        known.unwrap_or_else(|| self.new_segments_attribute(sizes, word))
    }

    #[cold]
    fn new_segments_attribute(&mut self, sizes: &[u32], word: Option<u64>) -> Attribute {
        let items: Vec<_> = sizes.iter().map(|&size| size.into()).collect();
        let attribute = self.dense_array_attribute(Type::I32, &items);
        self.attributes.by_segments.extend(word.map(|word| (word, attribute)));
        attribute
    }

    /// `array<element: 1, 2>`.
    pub(crate) fn dense_array_attribute(&mut self, element: Type, items: &[i64]) -> Attribute {
        let hash =
            items.iter().fold(mix(1, element.0.into()), |hash, &item| mix(hash, item as u64));
        self.attributes.intern(
            hash,
            |known| matches!(known, AttributeKind::DenseArray(ty, own) if *ty == element && own.iter().eq(items)),
            || AttributeKind::DenseArray(element, items.into()),
        )
    }

    /// What an attribute stands for.
    #[inline]
    pub fn attribute_kind(&self, attribute: Attribute) -> &AttributeKind {
        let data = self.attributes.all.get(attribute.0 as usize);
        data.map_or(&AttributeKind::Unit, |data| &data.kind)
    }

    /// An integer, wrapped to the width of `ty`.
    #[inline]
    pub fn integer_attribute(&mut self, ty: Type, value: i128) -> Attribute {
        self.intern_attribute(AttributeKind::Integer(ty, self.sign_extend(ty, value)))
    }

    /// `true` or `false`.
    #[inline]
    pub fn bool_attribute(&mut self, value: bool) -> Attribute {
        if value { Attribute::TRUE } else { Attribute::FALSE }
    }

    /// The floating-point number that has these bits in the format of `ty`.
    pub fn float_attribute(&mut self, ty: Type, bits: u128) -> Attribute {
        self.intern_attribute(AttributeKind::Float(ty, bits))
    }

    /// A string of any bytes.
    pub fn string_attribute(&mut self, bytes: impl AsRef<[u8]>) -> Attribute {
        let text = self.text(bytes);
        self.intern_attribute(AttributeKind::String(text))
    }

    /// The contents of a vector or (nested) array of numbers: the bits of each, in memory order.
    pub fn elements_attribute(&mut self, ty: Type, bits: impl Into<Box<[u128]>>) -> Attribute {
        let (mut bits, width) = (bits.into(), self.number_width(self.shape(ty).1).unwrap_or(128));
        bits.iter_mut().for_each(|bits| *bits &= !u128::MAX.unbounded_shl(width));
        self.intern_attribute(AttributeKind::Elements(ty, bits))
    }

    /// The type of a number or of dense elements.
    pub fn attribute_type(&self, attribute: Attribute) -> Option<Type> {
        match *self.attribute_kind(attribute) {
            AttributeKind::Integer(ty, _) | AttributeKind::Float(ty, _) => Some(ty),
            AttributeKind::Elements(ty, _) => Some(ty),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn sign_extend(&self, ty: Type, value: i128) -> i128 {
        match ty {
            Type::I1 => return -(value & 1),
            Type::I32 => return (value as i32).into(),
            Type::I64 => return (value as i64).into(),
            _ => {}
        }
        let unused = 128 - self.integer_width(ty).unwrap_or(64).clamp(1, 128);
        value << unused >> unused
    }
}
