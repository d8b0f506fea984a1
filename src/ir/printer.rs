//! Printing IR as MLIR text.

use super::handles::SlotTable;
use super::operation::AttributeKey;
use super::piece::{Piece, ValueName, append_prefix};
use super::spelling::{push_name, push_string};
use super::{
    Attribute, Block, Context, Field, Location, Op, Operation, Result, Symbol, Traits, Type, Value,
};
use crate::stack;

/// Indentation stops growing here, so that deep nesting doesn't make the text quadratic.
const INDENTATION: [u8; 80] = [b' '; 80];

/// How to print.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PrintOptions {
    /// Use the generic form, which any MLIR tool reads, in place of each operation's short form.
    pub generic: bool,
    /// Follow each operation with its location.
    pub locations: bool,
}

/// Prints operations. One printer should serve many calls, since it keeps its tables between them.
///
/// To print a module a piece at a time, call [`header`](Self::header), then
/// [`member`](Self::member) for each operation in it, then [`footer`](Self::footer).
#[derive(Debug, Default)]
pub struct Printer {
    options: PrintOptions,
    /// Each value's name, with the call that gave it.
    values: SlotTable<(u64, ValueName)>,
    blocks: SlotTable,
    call: u64,
    /// The text of the current call. As bytes, it can be written without minding characters.
    text: Vec<u8>,
}

impl Printer {
    /// A printer with these options.
    pub fn new(options: PrintOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Appends an operation, all inside it, and a line break.
    pub fn print(
        &mut self,
        context: &Context,
        operation: Operation,
        out: &mut String,
    ) -> Result<()> {
        out.push_str(self.text(context.op(operation)?, 0, false));
        Ok(())
    }

    /// Appends an operation as a member of a module.
    pub fn member(
        &mut self,
        context: &Context,
        operation: Operation,
        out: &mut String,
    ) -> Result<()> {
        out.push_str(self.text(context.op(operation)?, 1, false));
        Ok(())
    }

    /// Appends what comes before a module's members.
    pub fn header(&mut self, context: &Context, module: Operation, out: &mut String) -> Result<()> {
        let (text, split) = self.frame(context, module)?;
        out.push_str(&text[..split]);
        Ok(())
    }

    /// Appends what comes after a module's members.
    pub fn footer(&mut self, context: &Context, module: Operation, out: &mut String) -> Result<()> {
        let (text, split) = self.frame(context, module)?;
        out.push_str(&text[split..]);
        Ok(())
    }

    /// A module without its members, and where they would go.
    fn frame(&mut self, context: &Context, module: Operation) -> Result<(&str, usize)> {
        let text = self.text(context.op(module)?, 0, true);
        Ok((text, text.rfind("\n}").map_or(text.len(), |end| end + 1)))
    }

    fn text(&mut self, op: Op<'_>, depth: usize, hollow: bool) -> &str {
        self.call += 1;
        self.text.clear();
        let printer = std::mem::take(self);
        let mut output =
            Output { printer, context: op.context, depth, next_value: 0, shown: 0, hollow };
        output.operation(op);
        *self = output.printer;
        str::from_utf8(&self.text).unwrap_or_default()
    }
}

impl Context {
    /// The text of an operation and all inside it.
    pub fn print(&self, operation: Operation, options: PrintOptions) -> Result<String> {
        let mut text = String::new();
        Printer::new(options).print(self, operation, &mut text)?;
        Ok(text)
    }
}

/// One call of a [`Printer`], to which definitions' hooks write.
pub(crate) struct Output<'a> {
    /// Owned for the call, which saves following a pointer for each piece of text.
    printer: Printer,
    context: &'a Context,
    depth: usize,
    next_value: u32,
    /// A bit for the key of each attribute that the current short form shows outside its dictionary.
    pub(super) shown: u128,
    /// Whether to leave out the operations in regions.
    hollow: bool,
}

impl Output<'_> {
    fn operation(&mut self, op: Op<'_>) {
        self.indent();
        if !op.results().is_empty() {
            self.values(op.results());
            self.text(" = ");
        }
        let outer_values = self.next_value;
        let definition = op.definition();
        if self.printer.options.generic
            || definition.syntax.is_empty()
            || definition.hooks.needs_generic.is_some_and(|hook| hook(op))
        {
            self.generic_form(op);
        } else {
            self.short_form(op);
        }
        if definition.has(Traits::ISOLATED) {
            self.next_value = outer_values;
        }
        if self.printer.options.locations {
            self.location(op.location());
        }
        self.text("\n");
    }

    fn generic_form(&mut self, op: Op<'_>) {
        let definition = op.definition();
        push_string(&mut self.printer.text, op.name().as_bytes());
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
            self.list(0..op.regions().len(), |out, index| out.region(op, index, true));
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

    #[inline]
    pub(crate) fn remaining_attributes(&mut self, op: Op<'_>, opening: &str) {
        let shown = self.shown | 1 << AttributeKey::SEGMENTS.0;
        if self.open_dictionary(op, opening, |key| {
            key.0 >= AttributeKey::FIRST_TEXT || shown >> key.0 & 1 == 0
        }) {
            self.text("}");
        }
    }

    /// Prints `opening` and the selected attributes, and tells whether there were any.
    #[inline]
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
            None => push_name(&mut self.printer.text, key.name(self.context, op.definition())),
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

    /// Prints a region. Without `header`, the operation has shown the entry block's arguments.
    pub(super) fn region(&mut self, op: Op<'_>, index: usize, header: bool) {
        for (number, block) in op.blocks(index).enumerate() {
            self.printer.blocks.set(block, number as u64);
        }
        self.text("{\n");
        for (number, block) in op.blocks(index).enumerate() {
            let data = &self.context.blocks[block];
            // The generic form tells an empty block from none by its label. A module's header may be
            // printed before it is known whether any member will follow.
            let is_empty = self.printer.options.generic
                && (op.definition().has(Traits::SYMBOL_TABLE) || data.operations.first.is_none());
            if number > 0 || header && (is_empty || !data.arguments.is_empty()) {
                self.block_header(block, &data.arguments);
            }
            if !self.hollow {
                self.depth += 1;
                stack::grow(|| self.context.ops(block).for_each(|op| self.operation(op)));
                self.depth -= 1;
            }
        }
        self.indent();
        self.text("}");
    }

    fn block_header(&mut self, block: Block, arguments: &[Value]) {
        self.indent();
        self.block_name(block);
        if !arguments.is_empty() {
            self.text("(");
            self.list(arguments, |out, &argument| out.typed_value(argument, ": "));
            self.text(")");
        }
        self.text(":\n");
    }

    fn location(&mut self, location: Location) {
        if location == Location::UNKNOWN {
            return self.text(" loc(unknown)");
        }
        self.text(" loc(");
        push_string(&mut self.printer.text, self.context.bytes(location.file));
        for number in [location.line, location.column] {
            self.text(":");
            self.number(number);
        }
        self.text(")");
    }

    #[inline]
    fn indent(&mut self) {
        append_prefix(&mut self.printer.text, &INDENTATION, 2 * self.depth);
    }

    /// Starts a further line of the current operation, `extra` levels in.
    pub(crate) fn line_break(&mut self, extra: usize) {
        self.text("\n");
        self.depth += extra;
        self.indent();
        self.depth -= extra;
    }

    #[inline(always)]
    pub(crate) fn text(&mut self, text: &str) {
        self.printer.text.extend_from_slice(text.as_bytes());
    }

    #[inline]
    pub(super) fn piece(&mut self, piece: &Piece) {
        piece.append_to(&mut self.printer.text);
    }

    #[inline]
    pub(crate) fn number(&mut self, number: impl itoa::Integer) {
        self.text(itoa::Buffer::new().format(number));
    }

    #[inline]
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

    /// Prints a value's name. It gets its number when it is first mentioned.
    pub(crate) fn value(&mut self, value: Value) {
        if !self.context.values.contains_key(value) {
            return self.text("%erased");
        }
        let (call, name) = self.printer.values.entry(value);
        if *call != self.printer.call {
            (*call, *name) = (self.printer.call, ValueName::new(self.next_value));
            self.next_value += 1;
        }
        name.append_to(&mut self.printer.text);
    }

    #[inline]
    pub(crate) fn values(&mut self, values: &[Value]) {
        self.list(values, |out, &value| out.value(value));
    }

    #[inline]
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

    #[inline]
    pub(crate) fn ty(&mut self, ty: Type) {
        self.piece(self.context.type_piece(ty));
    }

    #[inline]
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

    #[inline]
    pub(crate) fn attribute(&mut self, attribute: Attribute) {
        self.piece(self.context.attribute_piece(attribute));
    }

    pub(crate) fn symbol(&mut self, symbol: Symbol) {
        self.text("@");
        push_name(&mut self.printer.text, self.context.bytes(symbol.0));
    }

    pub(crate) fn block_name(&mut self, block: Block) {
        self.text("^bb");
        self.number(self.printer.blocks.get(block));
    }
}
