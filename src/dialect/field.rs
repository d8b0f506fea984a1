//! Writing the fields of an operation's struct to its parts, and reading them back.

use std::marker::PhantomData;

use smallvec::SmallVec;

use super::attribute::Encode;
pub(super) use super::constraint::*;
pub(super) use super::role::*;
use crate::ir::{
    Arity, Attribute, AttributeKey, Block, Builder, Check, Constraint, Definition, Draft, Field,
    FieldDefinition, Op, Operation, Type, Value, ensure,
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

    #[inline(always)]
    pub(super) fn result(&mut self, ty: Type) {
        self.draft.result(self.builder, ty);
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
