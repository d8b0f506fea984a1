//! The roles that a field can have in any dialect, and how each Rust type is stored in each role.

use smallvec::SmallVec;

use super::Values;
use super::attribute::{Encode, dense_items};
use super::constraint::types_of;
use super::field::{Role, Stored, Writer};
use crate::ir::{
    Arity, Attribute, Constraint, Field, FieldDefinition, Output, Symbol, Text, Type, Value,
};

pub(super) enum Operand {}
pub(super) enum Results {}
pub(super) enum Required {}
pub(super) enum Optional {}
pub(super) enum Flag {}
pub(super) enum Boolean<const DEFAULT: bool> {}
pub(super) enum SymbolName {}
pub(super) enum Dense {}

/// A group of operands.
pub(super) const fn operand(constraint: Constraint) -> Role<Operand> {
    Role::new([""; 4], constraint)
}

/// The types of the results.
pub(super) const fn result(constraint: Constraint) -> Role<Results> {
    Role::new([""; 4], constraint)
}

/// An attribute that is always there.
pub(super) const fn attribute(name: &'static str) -> Role<Required> {
    Role::named(name)
}

/// An attribute that is absent when the field is `None` or an empty list.
pub(super) const fn optional(name: &'static str) -> Role<Optional> {
    Role::named(name)
}

/// A unit attribute.
pub(super) const fn flag(name: &'static str) -> Role<Flag> {
    Role::named(name)
}

/// A Boolean attribute that is absent when it has its default.
pub(super) const fn boolean<const DEFAULT: bool>(name: &'static str) -> Role<Boolean<DEFAULT>> {
    Role::named(name)
}

/// The name of the symbol that the operation defines.
pub(super) const fn symbol_name() -> Role<SymbolName> {
    Role::named("sym_name")
}

/// A dense array.
pub(super) const fn dense(name: &'static str) -> Role<Dense> {
    Role::named(name)
}

macro_rules! store_values {
    ($($values:ty, $types:ty: $arity:ident, |$own:ident| $slice:expr, |$items:ident| $collect:expr;)*) => {$(
        impl Stored<Operand> for $values {
            const SHAPE: FieldDefinition = FieldDefinition { operands: Arity::$arity, ..FieldDefinition::EMPTY };

            #[inline]
            fn write(&self, writer: &mut Writer<'_>) {
                let $own = self;
                $slice.iter().for_each(|&value| writer.operand(value));
            }

            #[inline]
            fn read(field: Field<'_>) -> Option<Self> {
                let $items = field.values().iter().copied();
                $collect
            }
        }

        impl Stored<Results> for $types {
            const SHAPE: FieldDefinition = FieldDefinition { results: Arity::$arity, ..FieldDefinition::EMPTY };

            #[inline]
            fn write(&self, writer: &mut Writer<'_>) {
                let $own = self;
                $slice.iter().for_each(|&ty| writer.result(ty));
            }

            #[inline]
            fn read(field: Field<'_>) -> Option<Self> {
                let $items = types_of(field.context(), field.values());
                $collect
            }
        }
    )*};
}

store_values! {
    Value, Type: One, |own| std::slice::from_ref(own), |items| { items }.next();
    Option<Value>, Option<Type>: Optional, |own| own.as_slice(), |items| Some({ items }.next());
    Vec<Value>, Vec<Type>: Variadic, |own| own, |items| Some(items.collect());
    Values, SmallVec<[Type; 4]>: Variadic, |own| own, |items| Some(items.collect());
}

/// The shape of a field that is one attribute, which encodes a `T`.
pub(super) const fn attribute_shape<T: Encode>() -> FieldDefinition {
    fn print<T: Encode>(out: &mut Output<'_>, field: Field<'_>) {
        if let Some(attribute) = field.attribute(0) {
            T::print(out, field.context(), attribute);
        }
    }
    FieldDefinition { print: Some(print::<T>), ..FieldDefinition::EMPTY }
}

/// Decodes one of a field's attributes: `Some(None)` if it is absent, and `None` if it is malformed.
#[inline]
pub(super) fn decode<T: Encode>(field: Field<'_>, slot: usize) -> Option<Option<T>> {
    field
        .attribute(slot)
        .map_or(Some(None), |attribute| T::decode(field.context(), attribute).map(Some))
}

/// The integers of one of a field's attributes; none if it is absent.
pub(super) fn decode_dense<'a>(field: Field<'a>, slot: usize, element: Type) -> Option<&'a [i64]> {
    field
        .attribute(slot)
        .map_or(Some(&[]), |attribute| dense_items(field.context(), element, attribute))
}

/// Implements [`Stored`] from a shape and the bodies of its two methods.
macro_rules! store {
    ($(
        $ty:ty as $role:ty: $shape:expr,
        |$own:ident, $writer:ident| $write:expr,
        |$field:ident| $read:expr;
    )*) => {$(
        impl Stored<$role> for $ty {
            const SHAPE: $crate::ir::FieldDefinition = $shape;

            #[inline]
            fn write(&self, $writer: &mut Writer<'_>) {
                let $own = self;
                $write
            }

            #[inline]
            fn read($field: $crate::ir::Field<'_>) -> Option<Self> {
                $read
            }
        }
    )*};
}
pub(super) use store;

impl<T: Encode> Stored<Required> for T {
    const SHAPE: FieldDefinition = attribute_shape::<T>();

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) {
        writer.attribute(0, self);
    }

    #[inline]
    fn read(field: Field<'_>) -> Option<Self> {
        decode(field, 0)?
    }
}

impl<T: Encode> Stored<Optional> for Option<T> {
    const SHAPE: FieldDefinition = attribute_shape::<T>();

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) {
        if let Some(value) = self {
            writer.attribute(0, value);
        }
    }

    #[inline]
    fn read(field: Field<'_>) -> Option<Self> {
        decode(field, 0)
    }
}

impl<T: Encode> Stored<Optional> for Vec<T> {
    const SHAPE: FieldDefinition = attribute_shape::<Self>();

    fn write(&self, writer: &mut Writer<'_>) {
        if !self.is_empty() {
            writer.attribute(0, self);
        }
    }

    fn read(field: Field<'_>) -> Option<Self> {
        Some(decode(field, 0)?.unwrap_or_default())
    }
}

impl<const DEFAULT: bool> Stored<Boolean<DEFAULT>> for bool {
    const SHAPE: FieldDefinition = FieldDefinition::EMPTY;

    #[inline]
    fn write(&self, writer: &mut Writer<'_>) {
        if *self != DEFAULT {
            writer.attribute(0, self);
        }
    }

    fn read(field: Field<'_>) -> Option<Self> {
        Some(decode(field, 0)?.unwrap_or(DEFAULT))
    }
}

store! {
    bool as Flag: FieldDefinition::EMPTY,
    |is_set, writer| if *is_set { writer.attribute(0, &Attribute::UNIT) },
    |field| field.attribute(0).map_or(Some(false), |value| (value == Attribute::UNIT).then_some(true));

    Symbol as SymbolName: FieldDefinition {
        print: Some(|out, field| out.symbol(field.op.symbol().unwrap_or_default())),
        ..FieldDefinition::EMPTY
    },
    |symbol, writer| writer.attribute(0, &symbol.0),
    |field| decode::<Text>(field, 0)?.map(Symbol);

    Vec<bool> as Dense: FieldDefinition::EMPTY,
    |items, writer| if !items.is_empty() { writer.dense_array(0, Type::I1, items.iter().map(|&item| item.into())) },
    |field| Some(decode_dense(field, 0, Type::I1)?.iter().map(|&item| item != 0).collect());

    Vec<u64> as Dense: FieldDefinition {
        print: Some(|out, field| out.list(decode_dense(field, 0, Type::I64).unwrap_or_default(), |out, &item| out.number(item))),
        ..FieldDefinition::EMPTY
    },
    |items, writer| writer.dense_array(0, Type::I64, items.iter().map(|&item| item as i64)),
    |field| Some(decode_dense(field, 0, Type::I64)?.iter().map(|&item| item as u64).collect());
}
