//! Printing IR as MLIR text.

use super::handles::{SlotTable, version};
use super::spelling::push_string;
use super::stencil::{Cut, Gap, Outline, Stencils};
use super::text::{Buffer, Name};
use super::{Block, Context, Location, Op, Operation, Result, Text, Traits, Value};
use crate::stack;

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
    /// Lists for the names of an operation, which earlier ones are done with.
    spare_names: Vec<Vec<Name>>,
    /// Each value's name, with the [stamp](Self::stamp) of the value that it was given to.
    values: SlotTable<(u64, Name)>,
    blocks: SlotTable<Name>,
    call: u32,
    next_value: u32,
    /// Whether to leave out the operations in regions.
    hollow: bool,
    text: Buffer,
    /// The file of the latest location, and how a location in it starts.
    file: Option<(Text, Vec<u8>)>,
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

    /// Adds a member of a module to the text that the printer holds, and gives that text's length.
    pub(crate) fn hold_member(&mut self, member: Op<'_>) -> usize {
        self.append(member, 1, false);
        self.text.len()
    }

    /// Hands over the text that the printer holds.
    pub(crate) fn release(&mut self, write: &mut dyn FnMut(&[u8])) {
        write(self.text.split_off(0));
    }

    /// The text of an operation, with the names that the text of `scope` gives.
    pub(super) fn operation_in(mut self, scope: Op<'_>, op: Op<'_>) -> String {
        self.text(scope, 0, false);
        self.any_operation(op, 0);
        self.finish()
    }

    /// The same for a block, which has no scope if it is in no region.
    pub(super) fn block_in(mut self, scope: Option<Op<'_>>, ir: &Context, block: Block) -> String {
        match scope {
            Some(scope) => _ = self.text(scope, 0, false),
            None => self.blocks.set(block, self.text.block_name(0)),
        }
        self.block_header(ir, block);
        self.block(ir, block, 1);
        self.finish()
    }

    /// The same for the name of a value.
    pub(super) fn value_in(mut self, scope: Option<Op<'_>>, ir: &Context, value: Value) -> String {
        if let Some(scope) = scope {
            self.text(scope, 0, false);
        }
        let name = self.name(ir, value);
        self.text.name(name);
        self.finish()
    }

    fn finish(mut self) -> String {
        String::from_utf8_lossy(self.text.split_off(0)).into()
    }

    fn text(&mut self, op: Op<'_>, depth: usize, hollow: bool) -> &str {
        let held = self.text.len();
        self.append(op, depth, hollow);
        str::from_utf8(self.text.split_off(held)).unwrap_or_default()
    }

    fn append(&mut self, op: Op<'_>, depth: usize, hollow: bool) {
        if self.context != op.context.identity || self.call == u32::MAX {
            (self.stencils, self.file, self.values, self.call) = Default::default();
        }
        (self.context, self.hollow) = (op.context.identity, hollow);
        (self.call, self.next_value) = (self.call + 1, 0);
        self.any_operation(op, depth);
    }

    /// Nearly all operations have one of a few shapes, for which no loop over their names is left.
    #[inline(never)]
    fn block(&mut self, context: &Context, block: Block, depth: usize) {
        for op in context.ops(block) {
            match (op.results(), op.operands()) {
                _ if op.has_structure() => self.any_operation(op, depth),
                (&[result], &[]) => self.plain_operation(op, 1, [result], depth),
                (results @ &[first], &[second]) | (results @ &[], &[first, second]) => {
                    self.plain_operation(op, results.len(), [first, second], depth)
                }
                (&[result], &[left, right]) => {
                    self.plain_operation(op, 1, [result, left, right], depth)
                }
                _ => self.any_operation(op, depth),
            }
        }
    }

    #[inline(always)]
    fn plain_operation<const N: usize>(
        &mut self,
        op: Op<'_>,
        results: usize,
        values: [Value; N],
        depth: usize,
    ) {
        let mut names = [Name::ERASED; N];
        for index in 0..N {
            names[index] = self.name(op.context, values[index]);
        }
        self.fill_stencil(op, Outline::plain(results), &names, depth);
    }

    #[inline(never)]
    fn any_operation(&mut self, op: Op<'_>, depth: usize) {
        let mut names = self.spare_names.pop().unwrap_or_default();
        names.extend(op.results().iter().map(|&value| self.name(op.context, value)));
        let outer_values = self.next_value;
        names.extend(op.operands().iter().map(|&value| self.name(op.context, value)));
        if op.has_structure() {
            names.extend(op.first_arguments().iter().map(|&value| self.name(op.context, value)));
            names.extend(op.successors().iter().map(|&block| self.blocks.get(block)));
        }
        self.fill_stencil(op, Outline::of(op), &names, depth);
        if op.definition().has(Traits::ISOLATED) {
            self.next_value = outer_values;
        }
        names.clear();
        self.spare_names.push(names);
    }

    #[inline(always)]
    fn fill_stencil(&mut self, op: Op<'_>, outline: Outline, names: &[Name], depth: usize) {
        let cut = match self.stencils.find(op, outline, names) {
            Some(cut) => cut,
            None => self.stencils.cut(op, names, self.options),
        };
        if cut.breaks.is_none() {
            self.text.fill(depth, &cut.snippets, names);
        } else {
            let cut = cut.clone();
            self.fill_with_breaks(op, names, cut, depth);
        }
        if self.options.locations {
            self.location(op.context, op.location());
        }
    }

    #[inline(never)]
    fn fill_with_breaks(&mut self, op: Op<'_>, names: &[Name], cut: Cut, depth: usize) {
        let (mut start, mut indentation) = (0, depth);
        for &(end, gap) in cut.breaks.as_deref().unwrap_or_default() {
            self.text.fill(indentation, &cut.snippets[start..end], names);
            (start, indentation) = (end, 0);
            match gap {
                Gap::Region { index, header } => self.region(op, index as usize, header, depth),
                Gap::Indentation(extra) => indentation = depth + extra as usize,
                Gap::Name(_) => {}
            }
        }
        self.text.fill(indentation, &cut.snippets[start..], names);
    }

    /// A value gets its number when it is first mentioned.
    #[inline(always)]
    fn name(&mut self, context: &Context, value: Value) -> Name {
        let stamp = self.stamp(value);
        if let Some(&(_, name)) = self.values.find(value).filter(|known| known.0 == stamp) {
            return name;
        }
        let Ok(ty) = context.value_type(value) else { return Name::ERASED };
        let name = self.text.value_name(self.next_value, ty);
        self.next_value += 1;
        self.values.set(value, (stamp, name));
        name
    }

    /// Tells a value in this call from the others that have had its slot, and from earlier calls.
    #[inline(always)]
    fn stamp(&self, value: Value) -> u64 {
        u64::from(version(value)) << 32 | u64::from(self.call)
    }

    /// Prints a region. Without `header`, the operation has shown the entry block's arguments.
    #[inline(never)]
    fn region(&mut self, op: Op<'_>, index: usize, header: bool, depth: usize) {
        for (number, block) in (0..).zip(op.blocks(index)) {
            self.blocks.set(block, self.text.block_name(number));
        }
        self.text.push("{\n");
        for (number, block) in op.blocks(index).enumerate() {
            let data = &op.context.blocks[block];
            // The generic form tells an empty block from none by its label. A module's header may be
            // printed before it is known whether any member will follow.
            let is_empty = self.options.generic
                && (op.definition().has(Traits::SYMBOL_TABLE) || data.operations.first.is_none());
            if number > 0 || header && (is_empty || !data.arguments.is_empty()) {
                self.text.indent(depth);
                self.block_header(op.context, block);
            }
            if !self.hollow {
                stack::grow(|| self.block(op.context, block, depth + 1));
            }
        }
        self.text.indent(depth);
        self.text.push("}");
    }

    fn block_header(&mut self, context: &Context, block: Block) {
        self.text.name(self.blocks.get(block));
        let arguments = &context.blocks[block].arguments;
        for (index, &argument) in arguments.iter().enumerate() {
            self.text.push(if index == 0 { "(" } else { ", " });
            let name = self.name(context, argument);
            self.text.name(name);
            self.text.push(": ");
            self.text.push(context.type_spelling(name.ty));
        }
        self.text.push(if arguments.is_empty() { ":\n" } else { "):\n" });
    }

    #[inline(never)]
    fn location(&mut self, context: &Context, location: Location) {
        if location == Location::UNKNOWN {
            return self.text.push(" loc(unknown)\n");
        }
        self.file.take_if(|(file, _)| *file != location.file);
        let (_, start) = self.file.get_or_insert_with(|| {
            let mut start = b" loc(".to_vec();
            push_string(&mut start, context.bytes(location.file));
            (location.file, start)
        });
        self.text.push(start);
        for number in [location.line, location.column] {
            self.text.push(":");
            self.text.push(itoa::Buffer::new().format(number));
        }
        self.text.push(")\n");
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
