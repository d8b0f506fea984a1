//! Symbol tables. They follow every edit, so a look-up takes constant time and is never out of date.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Attribute, AttributeKind, Block, Context, Error, InsertionPoint, Op, Operation, Result, Symbol,
    Traits,
};
use crate::stack;

const NAME: &str = "sym_name";
const VISIBILITY: &str = "sym_visibility";

#[derive(Debug, Default)]
pub(super) struct SymbolIndex {
    /// The definitions of each name in each block. Valid IR has one.
    definitions: FxHashMap<(Block, Symbol), SmallVec<[Operation; 1]>>,
    /// The last suffix that made each name unique.
    suffixes: FxHashMap<Symbol, u64>,
}

/// From where a symbol can be named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    /// From anywhere.
    #[default]
    Public,
    /// From inside its table.
    Private,
    /// From the tables around its own too.
    Nested,
}

impl Visibility {
    /// MLIR's word for it.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Private => "private",
            Self::Nested => "nested",
        }
    }

    /// The visibility that MLIR has this word for.
    pub fn from_keyword(word: &[u8]) -> Option<Self> {
        let all = [Self::Public, Self::Private, Self::Nested];
        all.into_iter().find(|visibility| visibility.keyword().as_bytes() == word)
    }

    pub(crate) fn from_attribute(context: &Context, attribute: Attribute) -> Option<Self> {
        let &AttributeKind::String(text) = context.attribute_kind(attribute) else { return None };
        Self::from_keyword(context.bytes(text))
    }
}

impl<'a> Op<'a> {
    /// The symbol that the operation defines.
    #[inline]
    pub fn symbol(self) -> Option<Symbol> {
        if self.data.may_define_symbol() { self.symbol_name() } else { None }
    }

    /// Where the index has it, if it defines a symbol in a block.
    #[inline]
    pub(super) fn symbol_key(self) -> Option<(Block, Symbol)> {
        self.symbol().and_then(|symbol| Some((self.block()?, symbol)))
    }

    #[cold]
    fn symbol_name(self) -> Option<Symbol> {
        match *self.context.attribute_kind(self.attribute(NAME)?) {
            AttributeKind::String(name) => Some(Symbol(name)),
            _ => None,
        }
    }

    /// The visibility of the symbol that the operation defines.
    pub fn visibility(self) -> Visibility {
        let attribute = self.attribute(VISIBILITY);
        attribute
            .and_then(|value| Visibility::from_attribute(self.context, value))
            .unwrap_or_default()
    }

    /// What `symbol` means here: its definition in the nearest table around the operation.
    pub fn resolve(self, symbol: Symbol) -> Option<Op<'a>> {
        let table = self.ancestors().find(|op| op.definition().has(Traits::SYMBOL_TABLE))?;
        self.context.op(self.context.symbol_in(table.entry_block(0)?, symbol)?).ok()
    }
}

impl Context {
    /// The definition of `symbol` in a table, such as a module.
    pub fn lookup_symbol(&self, table: Operation, symbol: Symbol) -> Result<Option<Operation>> {
        Ok(self.symbol_in(self.table_block(table)?, symbol))
    }

    /// As [`lookup_symbol`](Self::lookup_symbol), for a name that need not be interned.
    pub fn find_symbol(
        &self,
        table: Operation,
        name: impl AsRef<[u8]>,
    ) -> Result<Option<Operation>> {
        let block = self.table_block(table)?;
        Ok(self.find_text(name.as_ref()).and_then(|name| self.symbol_in(block, Symbol(name))))
    }

    /// `base` if the table doesn't define it, and otherwise `base` with a suffix such as `_1`.
    pub fn unique_symbol(&mut self, table: Operation, base: Symbol) -> Result<Symbol> {
        let mut symbol = base;
        while self.lookup_symbol(table, symbol)?.is_some() {
            let count = self.symbols.suffixes.entry(base).or_default();
            *count += 1;
            let suffix = format!("_{count}");
            symbol = self.symbol([self.bytes(base.0), suffix.as_bytes()].concat());
        }
        Ok(symbol)
    }

    /// Moves an operation to the end of a table, renamed if its name is taken, and gives its name.
    pub fn insert_symbol(&mut self, table: Operation, operation: Operation) -> Result<Symbol> {
        let wanted = self.op(operation)?.symbol().ok_or(Error::NotASymbol)?;
        if self.lookup_symbol(table, wanted)? == Some(operation) {
            return Ok(wanted);
        }
        let symbol = self.unique_symbol(table, wanted)?;
        self.insert(operation, InsertionPoint::End(self.table_block(table)?))?;
        self.set_symbol_name(operation, symbol)?;
        Ok(symbol)
    }

    /// Erases the definition of `symbol` from a table, and tells whether there was one.
    pub fn erase_symbol(&mut self, table: Operation, symbol: Symbol) -> Result<bool> {
        let definition = self.lookup_symbol(table, symbol)?;
        definition.map_or(Ok(false), |operation| self.erase(operation).map(|()| true))
    }

    /// Renames the symbol that an operation defines, along with all its uses.
    pub fn rename_symbol(&mut self, operation: Operation, new: Symbol) -> Result<()> {
        let op = self.op(operation)?;
        let old = op.symbol().ok_or(Error::NotASymbol)?;
        let table = op.parent().ok_or(Error::Detached)?.handle;
        if self.lookup_symbol(table, new)?.is_some_and(|other| other != operation) {
            return Err(Error::DuplicateSymbol);
        }
        self.replace_symbol_uses(table, old, new)?;
        self.set_symbol_name(operation, new)
    }

    /// Renames the symbol that an operation defines, and leaves its uses alone.
    pub fn set_symbol_name(&mut self, operation: Operation, symbol: Symbol) -> Result<()> {
        self.op(operation)?.symbol().ok_or(Error::NotASymbol)?;
        let name = self.intern_attribute(AttributeKind::String(symbol.0));
        self.set_attribute(operation, NAME, name)
    }

    /// Sets the visibility of the symbol that an operation defines.
    pub fn set_visibility(&mut self, operation: Operation, visibility: Visibility) -> Result<()> {
        self.op(operation)?.symbol().ok_or(Error::NotASymbol)?;
        if visibility == Visibility::Public {
            return self.remove_attribute(operation, VISIBILITY).map(drop);
        }
        let keyword = self.string_attribute(visibility.keyword());
        self.set_attribute(operation, VISIBILITY, keyword)
    }

    /// Makes references to `old` in and inside `root` name `new`. Nested tables keep their own.
    pub fn replace_symbol_uses(&mut self, root: Operation, old: Symbol, new: Symbol) -> Result<()> {
        let mut pending = vec![root];
        while let Some(operation) = pending.pop() {
            let op = self.op(operation)?;
            if operation == root || !op.definition().has(Traits::SYMBOL_TABLE) {
                pending.extend(op.children().map(Op::handle));
            }
            let mut attributes = op.data.attributes.clone();
            for (_, value) in &mut attributes.entries {
                *value = self.with_symbol_replaced(*value, old, new);
            }
            self.operations[operation].attributes = attributes;
        }
        Ok(())
    }

    fn with_symbol_replaced(
        &mut self,
        attribute: Attribute,
        old: Symbol,
        new: Symbol,
    ) -> Attribute {
        use AttributeKind::{Array, Dictionary, Wrapped};
        let mut kind = match self.attribute_kind(attribute) {
            &AttributeKind::Symbol(symbol) if symbol == old => AttributeKind::Symbol(new),
            nested @ (Array(_) | Dictionary(_) | Wrapped(..)) => nested.clone(),
            _ => return attribute,
        };
        let mut replace = |item: &mut Attribute| {
            *item = stack::grow(|| self.with_symbol_replaced(*item, old, new))
        };
        match &mut kind {
            Array(items) => items.iter_mut().for_each(replace),
            Dictionary(entries) => entries.iter_mut().for_each(|entry| replace(&mut entry.1)),
            Wrapped(_, inner) => replace(inner),
            _ => {}
        }
        self.intern_attribute(kind)
    }

    fn table_block(&self, table: Operation) -> Result<Block> {
        let op = self.op(table)?;
        op.entry_block(0)
            .filter(|_| op.definition().has(Traits::SYMBOL_TABLE))
            .ok_or(Error::NotASymbolTable)
    }

    pub(super) fn symbol_in(&self, block: Block, symbol: Symbol) -> Option<Operation> {
        self.symbols.definitions.get(&(block, symbol))?.first().copied()
    }

    /// Must follow each change to an operation's block or name.
    pub(super) fn list_symbol(&mut self, operation: Operation) {
        if let Some(key) = self.op(operation).ok().and_then(Op::symbol_key) {
            self.symbols.add(key, operation);
        }
    }

    /// Must precede each change to an operation's block or name.
    #[inline(always)]
    pub(super) fn unlist_symbol(&mut self, operation: Operation) {
        if let Some(key) = self.op(operation).ok().and_then(Op::symbol_key) {
            self.symbols.remove(key, operation);
        }
    }
}

impl SymbolIndex {
    #[cold]
    fn add(&mut self, key: (Block, Symbol), operation: Operation) {
        self.definitions.entry(key).or_default().push(operation);
    }

    #[cold]
    pub(super) fn remove(&mut self, key: (Block, Symbol), operation: Operation) {
        if let Some(mut definitions) = self.definitions.remove(&key) {
            definitions.retain(|other| *other != operation);
            self.definitions.extend((!definitions.is_empty()).then_some((key, definitions)));
        }
    }
}
