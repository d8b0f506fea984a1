//! Which macros are defined.

use rustc_hash::FxHashMap;

use super::builtin::{BUILTINS, Builtin};
use super::definition::{Definition, Part};
use crate::source::{FileId, Interner, Span, Symbol};

/// Every macro that has been defined, and which of them each name stands for now.
#[derive(Default)]
pub struct MacroTable {
    /// By symbol.
    current: Vec<Option<MacroId>>,
    macros: Vec<Macro>,
    /// What `#pragma push_macro` has put aside.
    saved: FxHashMap<Symbol, Vec<Option<MacroId>>>,
    /// The bodies of all macros.
    pub parts: Vec<Part>,
}

/// One `#define`. It stays valid after an `#undef`, which may stand among the macro's arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MacroId(u32);

pub struct Macro {
    /// Where its name stands in the `#define`.
    pub span: Span,
    pub body: Body,
    /// Whether its expansion is being rescanned, during which it is not expanded again.
    pub is_active: bool,
}

#[derive(Clone, Copy)]
pub enum Body {
    /// Still text, from this index of a file on. Few of a system header's macros are ever used.
    Unparsed(FileId, u32),
    Parsed(Definition),
    Builtin(Builtin),
}

impl MacroTable {
    pub fn new(names: &mut Interner) -> MacroTable {
        let mut table = MacroTable::default();
        for (name, builtin) in BUILTINS {
            table.define(names.intern(name.as_bytes()), Span::NONE, Body::Builtin(builtin));
        }
        table
    }

    #[inline(always)]
    pub fn find(&self, name: Symbol) -> Option<MacroId> {
        *self.current.get(name.index())?
    }

    pub fn define(&mut self, name: Symbol, span: Span, body: Body) {
        self.bind(name, Some(MacroId(self.macros.len() as u32)));
        self.macros.push(Macro { span, body, is_active: false });
    }

    pub fn undefine(&mut self, name: Symbol) {
        self.bind(name, None);
    }

    pub fn save(&mut self, name: Symbol) {
        let current = self.find(name);
        self.saved.entry(name).or_default().push(current);
    }

    pub fn restore(&mut self, name: Symbol) {
        if let Some(saved) = self.saved.get_mut(&name).and_then(Vec::pop) {
            self.bind(name, saved);
        }
    }

    fn bind(&mut self, name: Symbol, id: Option<MacroId>) {
        if self.current.len() <= name.index() {
            self.current.resize(name.index() + 1, None);
        }
        self.current[name.index()] = id;
    }
}

impl std::ops::Index<MacroId> for MacroTable {
    type Output = Macro;

    fn index(&self, id: MacroId) -> &Macro {
        &self.macros[id.0 as usize]
    }
}

impl std::ops::IndexMut<MacroId> for MacroTable {
    fn index_mut(&mut self, id: MacroId) -> &mut Macro {
        &mut self.macros[id.0 as usize]
    }
}
