//! Attributes: the constants that operations carry.

use std::borrow::Cow;
use std::sync::OnceLock;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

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

impl Attribute {
    /// `unit`.
    pub const UNIT: Self = Self(0);
}

/// Each attribute, with its spelling once that has been asked for.
#[derive(Debug)]
pub(super) struct Attributes(pub(super) IndexMap<AttributeKind, OnceLock<Box<str>>, FxBuildHasher>);

impl Default for Attributes {
    fn default() -> Self {
        Self(IndexMap::from_iter([(AttributeKind::Unit, OnceLock::new())]))
    }
}

impl Context {
    /// The attribute that `kind` describes.
    pub fn intern_attribute(&mut self, kind: AttributeKind) -> Attribute {
        let known = self.attributes.0.get_index_of(&kind);
        let index = known.unwrap_or_else(|| self.attributes.0.insert_full(kind, OnceLock::new()).0);
        Attribute(index as u32)
    }

    /// What an attribute stands for.
    #[inline]
    pub fn attribute_kind(&self, attribute: Attribute) -> &AttributeKind {
        let entry = self.attributes.0.get_index(attribute.0 as usize);
        entry.map_or(&AttributeKind::Unit, |(kind, _)| kind)
    }

    /// An integer, wrapped to the width of `ty`.
    pub fn integer_attribute(&mut self, ty: Type, value: i128) -> Attribute {
        self.intern_attribute(AttributeKind::Integer(ty, self.sign_extend(ty, value)))
    }

    /// `true` or `false`.
    pub fn bool_attribute(&mut self, value: bool) -> Attribute {
        self.integer_attribute(Type::I1, value.into())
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
        self.intern_attribute(AttributeKind::Elements(ty, bits.into()))
    }

    /// The type of a number or of dense elements.
    pub fn attribute_type(&self, attribute: Attribute) -> Option<Type> {
        match *self.attribute_kind(attribute) {
            AttributeKind::Integer(ty, _) | AttributeKind::Float(ty, _) => Some(ty),
            AttributeKind::Elements(ty, _) => Some(ty),
            _ => None,
        }
    }

    pub(crate) fn sign_extend(&self, ty: Type, value: i128) -> i128 {
        let unused = 128 - self.integer_width(ty).unwrap_or(64).clamp(1, 128);
        value << unused >> unused
    }
}
