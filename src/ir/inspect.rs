//! Showing and searching IR that a user has edited, and that may not be valid.

use super::{Context, Location, Operation, PrintOptions, Result, Traits, Value, ValueOwner};

impl Context {
    /// As [`print`](Self::print), but in the generic form if the operation does not verify, since
    /// a short form could hide what is wrong.
    pub fn display(&self, operation: Operation, mut options: PrintOptions) -> Result<String> {
        options.generic = options.generic || self.verify(operation).is_err();
        self.print(operation, options)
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
            let is_hidden = op.symbol().is_none() || op.visibility() == super::Visibility::Private;
            let is_visible = outer || is_hidden || !is_table;
            found.extend(is_table.then_some((op.handle(), is_visible)));
            pending.extend(op.children().map(|child| (child, is_visible)));
        }
        found.reverse();
        Ok(found)
    }
}
