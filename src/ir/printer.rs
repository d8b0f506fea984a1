//! Printing IR as MLIR text.

use super::handles::SlotTable;
use super::spelling::push_string;
use super::stencil::{Gap, Key, Name, Stencils, append_prefix};
use super::{Block, Context, Location, Op, Operation, Result, Traits, Type, Value};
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
    /// The context whose types and attributes the stencils spell.
    context: u64,
    stencils: Stencils,
    key: Key,
    /// The names of the current operation, after those of the operations around it.
    names: Vec<Name>,
    /// Each value's name, with the call that gave it.
    values: SlotTable<(u64, Name)>,
    blocks: SlotTable<Name>,
    /// `%0`, `%1` and so on, as far as they have been needed.
    numerals: Vec<Name>,
    call: u64,
    next_value: usize,
    /// Whether to leave out the operations in regions.
    hollow: bool,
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
        if self.context != op.context.identity || self.stencils.is_full() {
            self.stencils.clear();
        }
        (self.context, self.hollow) = (op.context.identity, hollow);
        (self.call, self.next_value) = (self.call + 1, 0);
        self.text.clear();
        self.operation(op, depth);
        str::from_utf8(&self.text).unwrap_or_default()
    }

    fn operation(&mut self, op: Op<'_>, depth: usize) {
        let first_name = self.names.len();
        self.start_key(op);
        self.add_values(op.context, op.results());
        let outer_values = self.next_value;
        self.add_values(op.context, op.operands());
        if !op.regions().is_empty() || !op.successors().is_empty() {
            self.add_structure(op);
        }
        let known = self.stencils.find(&self.key, &self.names[first_name..]);
        let steps = known.unwrap_or_else(|| self.cut_stencil(op));

        self.indent(depth);
        for index in steps {
            let step = &self.stencils.steps[index];
            step.append_to(&mut self.text);
            match step.gap {
                Gap::Name(at) => self.names[first_name + at as usize].append_to(&mut self.text),
                Gap::None => {}
                Gap::Region { index, header } => self.region(op, index as usize, header, depth),
                Gap::Indentation(extra) => self.indent(depth + extra as usize),
            }
        }
        if self.options.locations {
            self.location(op.context, op.location());
        }
        self.text.push(b'\n');
        self.names.truncate(first_name);
        if op.definition().has(Traits::ISOLATED) {
            self.next_value = outer_values;
        }
    }

    #[inline]
    fn start_key(&mut self, op: Op<'_>) {
        let definition = std::ptr::from_ref(op.definition()).addr() as u64;
        self.key.clear();
        self.key.push((definition >> 32) as u32, definition as u32);
        for &(key, value) in &op.data.attributes.entries {
            self.key.push(key.0, value.0);
        }
        self.key.push(u32::MAX, op.results().len() as u32);
    }

    /// Adds values to the key and to the names of the current operation.
    #[inline(always)]
    fn add_values(&mut self, context: &Context, values: &[Value]) {
        for &value in values {
            let (name, ty) = self.value(context, value);
            self.key.push(0, ty.0);
            self.names.push(name);
        }
    }

    #[inline(never)]
    fn add_structure(&mut self, op: Op<'_>) {
        self.key.push(u32::MAX, op.successors().len() as u32);
        self.add_values(op.context, op.first_arguments());
        for index in 0..op.regions().len() {
            self.key.push(1, op.entry_block(index).is_some().into());
        }
        self.names.extend(op.successors().iter().map(|&block| self.blocks.get(block)));
    }

    #[cold]
    fn cut_stencil(&mut self, op: Op<'_>) -> std::ops::Range<usize> {
        self.stencils.insert(&self.key, op.pattern(self.options.generic))
    }

    /// A value's name and type. It gets its number when it is first mentioned.
    #[inline(always)]
    fn value(&mut self, context: &Context, value: Value) -> (Name, Type) {
        let Ok(ty) = context.value_type(value) else { return (Name::ERASED, Type::NONE) };
        let (call, name) = self.values.entry(value);
        if *call != self.call {
            if self.next_value == self.numerals.len() {
                add_numeral(&mut self.numerals);
            }
            (*call, *name) = (self.call, self.numerals[self.next_value]);
            self.next_value += 1;
        }
        (*name, ty)
    }

    /// Prints a region. Without `header`, the operation has shown the entry block's arguments.
    #[inline(never)]
    fn region(&mut self, op: Op<'_>, index: usize, header: bool, depth: usize) {
        for (number, block) in (0..).zip(op.blocks(index)) {
            self.blocks.set(block, Name::new("^bb", number));
        }
        self.push("{\n");
        for (number, block) in op.blocks(index).enumerate() {
            let data = &op.context.blocks[block];
            // The generic form tells an empty block from none by its label. A module's header may be
            // printed before it is known whether any member will follow.
            let is_empty = self.options.generic
                && (op.definition().has(Traits::SYMBOL_TABLE) || data.operations.first.is_none());
            if number > 0 || header && (is_empty || !data.arguments.is_empty()) {
                self.indent(depth);
                self.block_header(op.context, block);
            }
            if !self.hollow {
                stack::grow(|| op.context.ops(block).for_each(|op| self.operation(op, depth + 1)));
            }
        }
        self.indent(depth);
        self.push("}");
    }

    fn block_header(&mut self, context: &Context, block: Block) {
        self.blocks.get(block).append_to(&mut self.text);
        let arguments = &context.blocks[block].arguments;
        for (index, &argument) in arguments.iter().enumerate() {
            self.push(if index == 0 { "(" } else { ", " });
            let (name, ty) = self.value(context, argument);
            name.append_to(&mut self.text);
            self.push(": ");
            self.push(context.type_spelling(ty));
        }
        self.push(if arguments.is_empty() { ":\n" } else { "):\n" });
    }

    #[inline(never)]
    fn location(&mut self, context: &Context, location: Location) {
        if location == Location::UNKNOWN {
            return self.push(" loc(unknown)");
        }
        self.push(" loc(");
        push_string(&mut self.text, context.bytes(location.file));
        for number in [location.line, location.column] {
            self.push(":");
            self.push(itoa::Buffer::new().format(number));
        }
        self.push(")");
    }

    #[inline]
    fn indent(&mut self, depth: usize) {
        append_prefix(&mut self.text, &INDENTATION, 2 * depth);
    }

    #[inline]
    fn push(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }
}

#[cold]
fn add_numeral(numerals: &mut Vec<Name>) {
    numerals.push(Name::new("%", numerals.len() as u32));
}

impl Context {
    /// The text of an operation and all inside it.
    pub fn print(&self, operation: Operation, options: PrintOptions) -> Result<String> {
        let mut text = String::new();
        Printer::new(options).print(self, operation, &mut text)?;
        Ok(text)
    }
}
