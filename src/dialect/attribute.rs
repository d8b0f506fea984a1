//! Rust values as attributes.

use smallvec::SmallVec;

use crate::ir::{Attribute, AttributeKind, Context, Output, Symbol, Text, Type, Visibility};

/// A value that can be stored as an attribute.
pub(crate) trait Encode: Sized {
    fn encode(&self, context: &mut Context) -> Attribute;

    fn decode(context: &Context, attribute: Attribute) -> Option<Self>;

    /// Prints the attribute as a short form shows it.
    fn print(out: &mut Output<'_>, _: &Context, attribute: Attribute) {
        out.attribute(attribute);
    }
}

macro_rules! encode_as {
    ($($ty:ty: $variant:ident),*) => {$(
        impl Encode for $ty {
            #[inline]
            fn encode(&self, context: &mut Context) -> Attribute {
                context.intern_attribute(AttributeKind::$variant(*self))
            }

            #[inline]
            fn decode(context: &Context, attribute: Attribute) -> Option<Self> {
                match *context.attribute_kind(attribute) {
                    AttributeKind::$variant(value) => Some(value),
                    _ => None,
                }
            }
        }
    )*};
}

encode_as!(Type: Type, Text: String, Symbol: Symbol);

macro_rules! encode_as_integer {
    ($($ty:ty: $stored:ident),*) => {$(
        impl Encode for $ty {
            #[inline]
            fn encode(&self, context: &mut Context) -> Attribute {
                context.integer_attribute(Type::$stored, (*self).into())
            }

            fn decode(context: &Context, attribute: Attribute) -> Option<Self> {
                match *context.attribute_kind(attribute) {
                    AttributeKind::Integer(Type::$stored, value) => Some(value as $ty),
                    _ => None,
                }
            }
        }
    )*};
}

encode_as_integer!(i32: I32, u64: I64);

impl Encode for bool {
    #[inline]
    fn encode(&self, context: &mut Context) -> Attribute {
        context.bool_attribute(*self)
    }

    fn decode(context: &Context, attribute: Attribute) -> Option<Self> {
        match *context.attribute_kind(attribute) {
            AttributeKind::Integer(Type::I1, value) => Some(value != 0),
            _ => None,
        }
    }
}

impl Encode for Attribute {
    fn encode(&self, _: &mut Context) -> Attribute {
        *self
    }

    fn decode(_: &Context, attribute: Attribute) -> Option<Self> {
        Some(attribute)
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, context: &mut Context) -> Attribute {
        let items: SmallVec<[_; 4]> = self.iter().map(|item| item.encode(context)).collect();
        context.array_attribute(&items)
    }

    fn decode(context: &Context, attribute: Attribute) -> Option<Self> {
        let AttributeKind::Array(items) = context.attribute_kind(attribute) else { return None };
        items.iter().map(|&item| T::decode(context, item)).collect()
    }
}

impl Encode for Visibility {
    fn encode(&self, context: &mut Context) -> Attribute {
        context.string_attribute(self.keyword())
    }

    fn decode(context: &Context, attribute: Attribute) -> Option<Self> {
        Self::from_attribute(context, attribute)
    }

    fn print(out: &mut Output<'_>, context: &Context, attribute: Attribute) {
        out.text(Self::decode(context, attribute).unwrap_or_default().keyword());
    }
}

/// The integers of a dense array of `element`.
pub(super) fn dense_items(
    context: &Context,
    element: Type,
    attribute: Attribute,
) -> Option<&[i64]> {
    match context.attribute_kind(attribute) {
        AttributeKind::DenseArray(ty, items) if *ty == element => Some(items),
        _ => None,
    }
}

/// The text of an attribute that only its dialect understands.
pub(super) fn opaque_text(context: &Context, attribute: Attribute) -> Option<&str> {
    match context.attribute_kind(attribute) {
        AttributeKind::Opaque(text) => Some(text),
        _ => None,
    }
}
