//! Showing and searching IR that a user has edited, and that may not be valid.

use super::{
    Block, Context, Error, Location, Op, Operation, PrintOptions, Printer, Result, Traits, Value,
    ValueOwner, Verifier, Visibility,
};

/// The operation whose text names the values and blocks inside `op`.
fn naming_scope(op: Op<'_>) -> Op<'_> {
    let is_scope = |op: &Op<'_>| op.definition().has(Traits::ISOLATED) || op.parent().is_none();
    op.ancestors().find(is_scope).unwrap_or(op)
}

/// Whether an operation's text is the same wherever it stands.
fn stands_alone(op: Op<'_>) -> bool {
    let is_closed = op.regions().is_empty() || op.definition().has(Traits::ISOLATED);
    is_closed && op.operands().is_empty() && op.results().is_empty() && op.successors().is_empty()
}

impl Context {
    /// The text of an operation as MLIR shows it: with the names that values and blocks have in
    /// the text of its function, and ending in a line break only if it is in no block.
    ///
    /// This takes as long as printing that function.
    pub fn excerpt(&self, operation: Operation, options: PrintOptions) -> Result<String> {
        let op = self.op(operation)?;
        let mut text = match op.parent().filter(|_| !stands_alone(op)) {
            Some(parent) => Printer::new(options).operation_in(naming_scope(parent), op),
            None => self.print(operation, options)?,
        };
        text.truncate(text.len() - usize::from(op.block().is_some()));
        Ok(text)
    }

    /// As [`excerpt`](Self::excerpt), but in the generic form if the operation does not verify,
    /// since a short form could hide what is wrong.
    pub fn display(&self, operation: Operation, mut options: PrintOptions) -> Result<String> {
        options.generic = options.generic || self.verify(operation).is_err();
        self.excerpt(operation, options)
    }

    /// A block's label and arguments, and its operations as [`display`](Self::display) has them.
    pub fn display_block(&self, block: Block) -> Result<String> {
        let (scope, mut verifier) = (self.scope_of(block)?, Verifier::new());
        let generic = self.operations(block)?.any(|op| verifier.verify(self, op).is_err());
        let printer = Printer::new(PrintOptions { generic, locations: false });
        Ok(printer.block_in(scope, self, block))
    }

    /// The name of a value in the text of its function, such as `%3`.
    pub fn value_name(&self, value: Value) -> Result<String> {
        let scope = match self.defining_block(value)? {
            Some(block) => self.scope_of(block)?,
            None => self.defining_op(value),
        };
        Ok(Printer::default().value_in(scope, self, value))
    }

    fn scope_of(&self, block: Block) -> Result<Option<Op<'_>>> {
        self.block_parent(block)?.map(|parent| self.op(parent).map(naming_scope)).transpose()
    }

    /// Whether an operation comes before another, which must be in the same block.
    pub fn is_before_in_block(&self, operation: Operation, other: Operation) -> Result<bool> {
        let op = self.op(operation)?;
        if op.block().is_none() || op.block() != self.op(other)?.block() {
            return Err(Error::DifferentBlocks);
        }
        Ok(std::iter::successors(op.next(), |op| op.next()).any(|op| op.handle() == other))
    }

    /// The operation that defines a value, or which argument it is.
    pub fn display_value(&self, value: Value) -> Result<String> {
        Ok(match self.owner(value)? {
            ValueOwner::Result(owner) => {
                self.display(owner, PrintOptions::default())?.trim_end().into()
            }
            ValueOwner::Argument(_) => {
                let (ty, index) = (self.type_spelling(self.type_of(value)), self.position(value)?);
                format!("<block argument> of type '{ty}' at index: {index}")
            }
        })
    }

    /// A location as MLIR spells it.
    pub fn location_spelling(&self, location: Location) -> String {
        if location == Location::UNKNOWN {
            return "loc(unknown)".into();
        }
        format!("loc({}:{}:{})", self.quoted(location.file), location.line, location.column)
    }

    /// Which of its owner's results or arguments a value is.
    pub fn position(&self, value: Value) -> Result<usize> {
        let siblings = match self.owner(value)? {
            ValueOwner::Result(operation) => self.op(operation)?.results(),
            ValueOwner::Argument(block) => self.arguments(block)?,
        };
        Ok(siblings.iter().take_while(|&&sibling| sibling != value).count())
    }

    /// The symbol tables in and under `root`, each after those inside it, and whether all uses of
    /// its symbols can be seen. `all_uses_visible` says so for `root`.
    pub fn symbol_tables(
        &self,
        root: Operation,
        all_uses_visible: bool,
    ) -> Result<Vec<(Operation, bool)>> {
        let (mut found, mut pending) = (Vec::new(), vec![(self.op(root)?, all_uses_visible)]);
        while let Some((op, outer)) = pending.pop() {
            let is_table = op.definition().has(Traits::SYMBOL_TABLE);
            let is_hidden = op.symbol().is_none() || op.visibility() == Visibility::Private;
            let is_visible = outer || is_hidden || !is_table;
            found.extend(is_table.then_some((op.handle(), is_visible)));
            pending.extend(op.children().map(|child| (child, is_visible)));
        }
        found.reverse();
        Ok(found)
    }
}
