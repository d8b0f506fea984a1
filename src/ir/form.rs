//! Writing out one operation, in its short or its generic form, as the pattern of a stencil.

use rustc_hash::FxHashMap;

use super::operation::AttributeKey;
use super::spelling::{push_name, push_string};
use super::stencil::{Gap, Pattern};
use super::{Attribute, Block, Context, Field, Op, PrintOptions, Symbol, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Entity {
    Value(Value),
    Block(Block),
}

/// What definitions' hooks write to.
///
/// What they write serves for other operations too. So it may depend only on the attributes, on
/// which regions have blocks, and on how many values of which types and successors there are.
pub(crate) struct Output<'a> {
    context: &'a Context,
    pattern: Pattern,
    /// Where each entity first comes among the operation's names.
    positions: FxHashMap<Entity, u32>,
    /// A bit for the key of each attribute that the short form shows outside its dictionary.
    pub(super) shown: u128,
}

impl<'a> Op<'a> {
    /// The arguments of its first block, which a short form may show.
    pub(super) fn first_arguments(self) -> &'a [Value] {
        self.entry_block(0).map_or(&[], |block| &self.context.blocks[block].arguments)
    }

    /// Whether it has regions or successors.
    #[inline]
    pub(super) fn has_structure(self) -> bool {
        self.data.has_structure()
    }

    /// The text of the operation after its indentation, up to its location if it is to have one.
    pub(super) fn pattern(self, options: PrintOptions) -> Pattern {
        let (mut out, definition) = (Output::new(self), self.definition());
        if !self.results().is_empty() {
            out.values(self.results());
            out.text(" = ");
        }
        if options.generic
            || definition.syntax.is_empty()
            || definition.hooks.needs_generic.is_some_and(|hook| hook(self))
        {
            out.generic_form(self);
        } else {
            out.short_form(self);
        }
        out.text(if options.locations { "" } else { "\n" });
        out.pattern
    }
}

impl<'a> Output<'a> {
    fn new(op: Op<'a>) -> Self {
        let values = op.results().iter().chain(op.operands()).chain(op.first_arguments());
        let blocks = op.successors().iter().copied().map(Entity::Block);
        let mut positions = FxHashMap::with_capacity_and_hasher(7, Default::default());
        let mut repeats = Vec::new();
        for (position, entity) in (0..).zip(values.copied().map(Entity::Value).chain(blocks)) {
            let first = *positions.entry(entity).or_insert(position);
            repeats.extend((first != position).then_some([first, position]));
        }
        let pattern =
            Pattern { text: Vec::with_capacity(256), gaps: Vec::with_capacity(8), repeats };
        Self { context: op.context, pattern, positions, shown: 0 }
    }

    fn generic_form(&mut self, op: Op<'_>) {
        let definition = op.definition();
        push_string(&mut self.pattern.text, op.name().as_bytes());
        self.text("(");
        self.values(op.operands());
        self.text(")");
        if !op.successors().is_empty() {
            self.text("[");
            self.list(op.successors(), |out, &block| out.block_name(block));
            self.text("]");
        }
        let mut is_open = self.open_dictionary(op, " <{", |key| key.is_property(definition));
        if let Some(derived) = definition.hooks.derived {
            self.text(if is_open { ", " } else { " <{" });
            derived(self, op);
            is_open = true;
        }
        self.text(if is_open { "}>" } else { "" });
        if !op.regions().is_empty() {
            self.text(" (");
            self.list(0..op.regions().len(), |out, index| out.region(index, true));
            self.text(")");
        }
        let is_discardable =
            |key: AttributeKey| key != AttributeKey::OPERATION_NAME && !key.is_property(definition);
        if self.open_dictionary(op, " {", is_discardable) {
            self.text("}");
        }
        self.text(" : (");
        self.types_of(op.operands());
        self.text(") -> ");
        self.result_types(op.results());
    }

    pub(crate) fn remaining_attributes(&mut self, op: Op<'_>, opening: &str) {
        let shown = self.shown | 1 << AttributeKey::SEGMENTS.0;
        if self.open_dictionary(op, opening, |key| {
            key.0 >= AttributeKey::FIRST_TEXT || shown >> key.0 & 1 == 0
        }) {
            self.text("}");
        }
    }

    /// Prints `opening` and the selected attributes, and tells whether there were any.
    fn open_dictionary(
        &mut self,
        op: Op<'_>,
        opening: &str,
        select: impl Fn(AttributeKey) -> bool,
    ) -> bool {
        let mut is_open = false;
        for &(key, value) in op.data.attributes.entries.iter().filter(|entry| select(entry.0)) {
            if is_open {
                self.text(", ")
            } else {
                self.text(opening)
            }
            self.named_attribute(op, key, value);
            is_open = true;
        }
        is_open
    }

    fn named_attribute(&mut self, op: Op<'_>, key: AttributeKey, value: Attribute) {
        match key.declared_name(op.definition()) {
            Some(name) => self.text(name),
            None => push_name(&mut self.pattern.text, key.name(self.context, op.definition())),
        }
        if value != Attribute::UNIT {
            self.text(" = ");
            self.attribute(value);
        }
    }

    /// Leaves one of a field's attributes to the dictionary that follows.
    pub(crate) fn defer(&mut self, field: Field<'_>, slot: usize) {
        self.shown &= !(1 << AttributeKey::declared(field.index, slot).0);
    }

    /// Stands for a region. Without `header`, the operation has shown the entry block's arguments.
    pub(super) fn region(&mut self, index: usize, header: bool) {
        self.gap(Gap::Region { index: index as u32, header });
    }

    /// Starts a further line of the operation, `extra` levels in.
    pub(crate) fn line_break(&mut self, extra: u32) {
        self.text("\n");
        self.gap(Gap::Indentation(extra));
    }

    fn gap(&mut self, gap: Gap) {
        self.pattern.gaps.push((self.pattern.text.len(), gap));
    }

    pub(crate) fn text(&mut self, text: &str) {
        self.pattern.text.extend_from_slice(text.as_bytes());
    }

    pub(crate) fn number(&mut self, number: impl itoa::Integer) {
        self.text(itoa::Buffer::new().format(number));
    }

    pub(crate) fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
    }

    pub(crate) fn value(&mut self, value: Value) {
        self.name(Entity::Value(value));
    }

    pub(crate) fn block_name(&mut self, block: Block) {
        self.name(Entity::Block(block));
    }

    fn name(&mut self, entity: Entity) {
        match self.positions.get(&entity) {
            Some(&position) => self.gap(Gap::Name(position)),
            None => self.text("%erased"),
        }
    }

    pub(crate) fn values(&mut self, values: &[Value]) {
        self.list(values, |out, &value| out.value(value));
    }

    pub(crate) fn typed_value(&mut self, value: Value, colon: &str) {
        self.value(value);
        self.text(colon);
        self.ty(self.context.type_of(value));
    }

    /// `%a, %b : i32, i64`.
    pub(crate) fn typed_values(&mut self, values: &[Value]) {
        self.values(values);
        self.text(" : ");
        self.types_of(values);
    }

    pub(crate) fn ty(&mut self, ty: Type) {
        self.text(self.context.type_spelling(ty));
    }

    pub(crate) fn types_of(&mut self, values: &[Value]) {
        self.list(values, |out, &value| out.ty(out.context.type_of(value)));
    }

    /// The types of results, in parentheses unless there is just one.
    pub(crate) fn result_types(&mut self, results: &[Value]) {
        let bare = matches!(*results, [one] if self.context.signature(self.context.type_of(one)).is_none());
        self.text(if bare { "" } else { "(" });
        self.types_of(results);
        self.text(if bare { "" } else { ")" });
    }

    pub(crate) fn attribute(&mut self, attribute: Attribute) {
        self.text(self.context.attribute_spelling(attribute));
    }

    pub(crate) fn symbol(&mut self, symbol: Symbol) {
        self.text("@");
        push_name(&mut self.pattern.text, self.context.bytes(symbol.0));
    }
}
