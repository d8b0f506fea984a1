//! The roles that a field can have in an operation, and how each Rust type is stored in each role.

use std::marker::PhantomData;

use smallvec::SmallVec;

use super::Values;
use super::attribute::{Encode, dense_items};
pub(super) use super::constraint::*;
use crate::ir::{
    Arity, Attribute, AttributeKey, Block, Builder, Check, Constraint, Definition, Draft, Field,
    FieldDefinition, Op, Operation, Output, Symbol, Text, Type, Value, ensure,
};

/// The most groups of operands that an operation has.
const MAX_GROUPS: usize = 15;

/// How a Rust type is stored in an operation, in the role `R`.
pub(super) trait Stored<R>: Sized {
    /// What the type and role decide of the field's definition.
    const SHAPE: FieldDefinition;

    fn write(&self, writer: &mut Writer<'_>);

    fn read(field: Field<'_>) -> Option<Self>;
}

/// What a declaration says of a field.
pub(super) struct Role<R> {
    attributes: [&'static str; 4],
    constraint: Constraint,
    discardable: bool,
    role: PhantomData<R>,
}

impl<R> Role<R> {
    pub(super) const fn new(attributes: [&'static str; 4], constraint: Constraint) -> Self {
        Self { attributes, constraint, discardable: false, role: PhantomData }
    }

    pub(super) const fn named(name: &'static str) -> Self {
        Self::new([name, "", "", ""], ANY)
    }

    /// Marks an attribute that isn't one of the operation's properties in MLIR.
    pub(super) const fn discardable(self) -> Self {
        Self { discardable: true, ..self }
    }

    pub(super) const fn define<T: Stored<R>>(self, name: &'static str) -> FieldDefinition {
        let Self { attributes, discardable, .. } = self;
        FieldDefinition { name, attributes, discardable, ..T::SHAPE }
    }
}

/// Gathers an operation's parts, field by field.
pub(super) struct Writer<'a> {
    pub(super) builder: &'a mut Builder,
    draft: Draft,
    definition: &'static Definition,
    index: usize,
    /// The size of each group of operands so far, and then of the current one.
    segments: [u32; MAX_GROUPS + 1],
    group: usize,
}

impl<'a> Writer<'a> {
    #[inline(always)]
    pub(super) fn new(builder: &'a mut Builder, definition: &'static Definition) -> Self {
        let location = builder.location();
        let draft = Draft::new(builder, definition, location);
        Self { builder, draft, definition, index: 0, segments: [0; MAX_GROUPS + 1], group: 0 }
    }

    #[inline(always)]
    pub(super) fn field<R, T: Stored<R>>(&mut self, _: Role<R>, value: &T, may_be_omitted: bool) {
        if !(may_be_omitted && self.definition.layout.omits(self.index)) {
            value.write(self);
            self.group += usize::from(T::SHAPE.operands != Arity::Zero);
        }
        self.index += 1;
    }

    /// The operands so far.
    pub(super) fn operands(&self) -> &[Value] {
        self.draft.operands()
    }

    #[inline]
    pub(super) fn operand(&mut self, value: Value) {
        self.draft.operand(value);
        self.segments[self.group] += 1;
    }

    pub(super) fn successor(&mut self, block: Block) {
        self.draft.successor(block);
    }

    /// Sets one of the current field's attributes.
    #[inline(always)]
    pub(super) fn attribute(&mut self, slot: usize, value: &impl Encode) {
        let attribute = value.encode(self.builder);
        self.draft.attribute(AttributeKey::declared(self.index, slot), attribute);
    }

    pub(super) fn array(&mut self, slot: usize, items: &[Attribute]) {
        let attribute = self.builder.array_attribute(items);
        self.attribute(slot, &attribute);
    }

    pub(super) fn dense_array(
        &mut self,
        slot: usize,
        element: Type,
        items: impl IntoIterator<Item = i64>,
    ) {
        let items: SmallVec<[i64; 4]> = items.into_iter().collect();
        let attribute = self.builder.dense_array_attribute(element, &items);
        self.attribute(slot, &attribute);
    }

    /// Whether the current field declares an attribute in this slot.
    pub(super) fn declares(&self, slot: usize) -> bool {
        !self.definition.fields[self.index].attributes[slot].is_empty()
    }

    #[inline(always)]
    pub(super) fn finish(mut self, may_be_segmented: bool) -> Operation {
        if may_be_segmented && self.definition.layout.segmented {
            // A copy, so that the writer as a whole need not be in memory.
            let segments = self.segments;
            let sizes = self.builder.segments_attribute(&segments[..self.group]);
            self.draft.attribute(AttributeKey::SEGMENTS, sizes);
        }
        self.builder.build_draft(self.draft, self.definition.regions)
    }
}

/// Whether several of the fields vary in their number of operands. Unlike the same fact in a
/// definition, this is known when the code that builds an operation is compiled.
pub(super) const fn may_be_segmented(mut fields: &[FieldDefinition]) -> bool {
    let mut flexible = 0;
    while let [field, rest @ ..] = fields {
        flexible += matches!(field.operands, Arity::Optional | Arity::Variadic) as usize;
        fields = rest;
    }
    flexible > 1
}

/// Reads an operation's parts, field by field.
pub(super) struct Reader<'a> {
    op: Op<'a>,
    index: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(op: Op<'a>) -> Self {
        Self { op, index: 0 }
    }

    #[inline(always)]
    pub(super) fn field<R, T: Stored<R> + Default>(&mut self, _: Role<R>) -> Option<T> {
        self.next::<R, T>().map_or_else(|| Some(T::default()), T::read)
    }

    /// Reads a field, or says how it departs from its declaration.
    #[inline(always)]
    pub(super) fn checked_field<R, T: Stored<R> + Default>(
        &mut self,
        role: Role<R>,
    ) -> Result<T, String> {
        let Some(field) = self.next::<R, T>() else { return Ok(T::default()) };
        check_values(field, T::SHAPE.operands, role.constraint)?;
        T::read(field).ok_or_else(|| {
            format!(
                "has missing, malformed or inconsistent attributes for `{}`",
                field.definition().name()
            )
        })
    }

    /// The next field, unless this member of the family lacks it.
    #[inline(always)]
    fn next<R, T: Stored<R>>(&mut self) -> Option<Field<'a>> {
        let field = match (T::SHAPE.operands, T::SHAPE.results) {
            (Arity::Zero, Arity::Zero) => self.op.attribute_field(self.index),
            _ => self.op.field(self.index),
        };
        self.index += 1;
        (!field.is_omitted()).then_some(field)
    }
}

#[inline(always)]
fn check_values(field: Field<'_>, operands: Arity, constraint: Constraint) -> Check {
    let context = field.context();
    ensure!(
        operands == Arity::Zero || operands.allows(field.values().len()),
        "has the wrong number of operands for `{}`",
        field.definition().name()
    );
    for ty in types_of(context, field.values()) {
        ensure!(
            (constraint.accepts)(context, ty),
            "needs {} for `{}`, not `{}`",
            constraint.description,
            field.definition().name(),
            context.type_spelling(ty)
        );
    }
    Ok(())
}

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
                $slice.iter().for_each(|&ty| writer.draft.result(writer.builder, ty));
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
