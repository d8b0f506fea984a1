//! Variables, functions, scopes and initializers.

use super::*;
use crate::host::c::types::{BitField, Type};
use crate::source::{Span, Symbol};

/// An object, named or made by the front end.
#[derive(Clone, Debug)]
pub struct Variable {
    /// The name; empty for a hidden variable or an unnamed parameter.
    pub name: Symbol,
    /// The composite type of all its declarations.
    pub ty: Type,
    /// Its name in its definition, or else in its first declaration.
    pub span: Span,
    /// Where it lives.
    pub storage: Storage,
    /// Which other declarations can name it.
    pub linkage: Linkage,
    /// The scope that declares it: the file's, if it has linkage.
    pub scope: ScopeId,
    /// The alignment that its declaration asks for; see [`Ast::alignment_of`].
    pub alignment: Option<u32>,
    /// Whether each thread has its own.
    pub is_thread_local: bool,
    /// Whether the front end made it: an array extent, a compound literal or a temporary.
    pub is_hidden: bool,
    /// Whether it is declared `register`, and so has no address.
    pub is_register: bool,
    /// Whether an expression names it.
    pub is_used: bool,
    /// For a parameter written as an array, that array type.
    pub written_array: Option<Type>,
    /// Its first value, which for static storage is made of constants only.
    pub initializer: Option<Initializer>,
    /// The call that its `cleanup` attribute asks for, to be made wherever its scope ends.
    pub cleanup: Option<ExpressionId>,
    /// What the linker is told, if anything.
    pub link: Option<Box<Link>>,
}

/// Where a [`Variable`] lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// In its block's activation.
    Automatic,
    /// In its function's activation, with an argument as its first value.
    Parameter,
    /// For the whole run, though declared in a block.
    StaticLocal,
    /// For the whole run, and defined, perhaps tentatively, at file scope.
    File,
    /// In another translation unit.
    Extern,
}

impl Storage {
    /// Whether the object lasts for the whole run of the program or of its thread.
    pub fn is_static(self) -> bool {
        !matches!(self, Storage::Automatic | Storage::Parameter)
    }
}

/// Which other declarations can name the same object or function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// None.
    None,
    /// Those in this translation unit.
    Internal,
    /// Those in the whole program.
    External,
}

/// What attributes and `asm` labels tell the linker about an object or a function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link {
    /// The symbol, where it is not the declared name.
    pub symbol: Option<Symbol>,
    /// The symbol that this one is another name for.
    pub alias: Option<Symbol>,
    /// The section to put it in.
    pub section: Option<Symbol>,
    /// Whether the symbol is weak.
    pub is_weak: bool,
    /// Whether it must be emitted even if nothing uses it.
    pub is_kept: bool,
    /// The priority with which the function runs before `main`.
    pub constructor: Option<u16>,
    /// The priority with which the function runs after `main`.
    pub destructor: Option<u16>,
}

/// A function.
#[derive(Clone, Debug)]
pub struct Function {
    /// The name.
    pub name: Symbol,
    /// The composite type of all its declarations.
    pub ty: Type,
    /// Its name in its definition, or else in its first declaration.
    pub span: Span,
    /// Which other declarations can name it.
    pub linkage: Linkage,
    /// Whether any expression names it, even one in a function that is itself unused.
    pub is_used: bool,
    /// Whether it is used other than as the callee of a direct call.
    pub is_address_taken: bool,
    /// Whether only a call has declared it.
    pub is_implicit: bool,
    /// Whether its body is only an inline definition, so that another unit defines the symbol.
    pub is_inline_only: bool,
    /// Its body.
    pub definition: Option<Definition>,
    /// What the linker is told, if anything.
    pub link: Option<Box<Link>>,
}

/// The body of a function.
#[derive(Clone, Copy, Debug)]
pub struct Definition {
    /// The parameters, which have the types of the function's signature, but for qualifiers.
    pub parameters: List<VariableId>,
    /// A block in the parameters' scope. It starts by declaring their array extents.
    pub body: StatementId,
}

impl Function {
    /// The name that the linker knows.
    pub fn symbol(&self) -> Symbol {
        self.link.as_ref().and_then(|link| link.symbol).unwrap_or(self.name)
    }

    /// Whether its body must be emitted even if nothing in this unit reaches it.
    pub fn is_required(&self) -> bool {
        let is_kept = |link: &Link| link.is_kept || link.constructor.or(link.destructor).is_some();
        let is_exported =
            self.linkage == Linkage::External || self.link.as_deref().is_some_and(is_kept);
        self.definition.is_some() && !self.is_inline_only && is_exported
    }
}

impl Variable {
    /// The name that the linker knows, if the variable has linkage.
    pub fn symbol(&self) -> Symbol {
        self.link.as_ref().and_then(|link| link.symbol).unwrap_or(self.name)
    }
}

/// The first value of an object.
#[derive(Clone, Copy, Debug)]
pub enum Initializer {
    /// A value of the object's type. Only a scalar has one if the storage is static.
    Value(ExpressionId),
    /// Zero bytes, but for these parts, which are in ascending order and do not overlap. Those of
    /// a flexible array member lie past the end of the object's type.
    Parts(List<Part>),
}

/// One initialized piece of an aggregate.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// Its first byte in the whole object.
    pub offset: u64,
    /// Its bits from there, if it is a bit-field.
    pub bit_field: Option<BitField>,
    /// A scalar; an array that takes as many leading bytes of a string literal as it is long; or, in
    /// automatic storage, a struct or a union.
    pub ty: Type,
    /// A value of that type, or the `String` node.
    pub value: ExpressionId,
}

/// A region of the text in which names are declared.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// The scope around it.
    pub parent: Option<ScopeId>,
    /// The last scope nested in it, or itself; `None` while it is open.
    pub last: Option<ScopeId>,
}

impl ScopeId {
    /// File scope.
    pub const FILE: ScopeId = ScopeId::new(0);
}

impl Ast {
    /// The alignment of `variable` in bytes.
    pub fn alignment_of(&self, variable: VariableId) -> u64 {
        let Variable { ty, alignment, .. } = self[variable];
        self.types.alignment(ty).max(alignment.map_or(1, u64::from))
    }
}
