//! Which symbol stands for each function and static object. Asking for one has it emitted.

use std::collections::VecDeque;

use super::function::Declared;
use super::*;

/// The module's symbols so far, and those whose definitions are still to come.
#[derive(Default)]
pub(super) struct Symbols<'a> {
    /// What the linker means by a name, which `asm` labels can give to several declarations.
    linked: FxHashMap<Name, Base>,
    /// By [`FunctionId::index`].
    pub functions: Vec<FunctionState>,
    globals: FxHashMap<Base, ir::Symbol>,
    strings: FxHashMap<(&'a [u8], u64), ir::Symbol>,
    /// How often each name has been the stem of a made-up one.
    stems: FxHashMap<ir::Symbol, u32>,
    pub waiting_globals: VecDeque<(Base, ir::Symbol)>,
    pub waiting_bodies: VecDeque<FunctionId>,
}

#[derive(Clone, Default)]
pub(super) struct FunctionState {
    /// Whether it must be an `llvm.func`, because something needs its address.
    pub needs_address: bool,
    pub is_defined: bool,
    pub declared: Option<Rc<Declared>>,
}

impl<'a> Lowering<'a> {
    /// Settles what each linker name means, and which functions need an address.
    pub(super) fn link(&mut self) {
        let ast = self.ast;
        self.symbols.functions = vec![FunctionState::default(); ast.functions().len()];
        let variables = ast.variables().filter(|(_, variable)| variable.linkage != Linkage::None);
        let functions = ast.functions().map(|(id, it)| (Base::Function(id), it.is_used));
        for (base, is_used) in
            functions.chain(variables.map(|(id, it)| (Base::Variable(id), it.is_used)))
        {
            match self.linker_name(base) {
                Some(name) if self.is_defined(base) => drop(self.symbols.linked.insert(name, base)),
                Some(name) if is_used => drop(self.symbols.linked.entry(name).or_insert(base)),
                _ => {}
            }
        }
        for (id, function) in ast.functions() {
            let link = self.link_of(Base::Function(id));
            if function.is_address_taken
                || link.is_kept
                || link.constructor.or(link.destructor).is_some()
            {
                self.require_address(Base::Function(id));
            }
            if let Some(target) = link.alias.and_then(|name| self.linked(name)) {
                self.require_address(target);
            }
        }
        self.require_addresses_for_mismatched_calls();
    }

    pub(super) fn require_address(&mut self, base: Base) {
        if let Base::Function(id) = self.resolve(base) {
            self.symbols.functions[id.index()].needs_address = true;
        }
    }

    /// Has the objects and the aliases emitted that other units can name.
    pub(super) fn use_exported_objects(&mut self) {
        let ast = self.ast;
        let variables = ast.variables().filter(|(_, variable)| variable.storage.is_static());
        let aliases = ast.functions().filter(|(_, function)| function.definition.is_none());
        let variables = variables.map(|(id, it)| (Base::Variable(id), it.linkage));
        for (base, linkage) in
            variables.chain(aliases.map(|(id, it)| (Base::Function(id), it.linkage)))
        {
            if self.is_defined(base) && linkage == Linkage::External {
                self.symbol(base);
            }
        }
    }

    pub(super) fn link_of(&self, base: Base) -> Link {
        let link = match base {
            Base::Variable(id) => self.ast[id].link.as_deref(),
            Base::Function(id) => self.ast[id].link.as_deref(),
            Base::String(_) | Base::Label(_) => None,
        };
        link.copied().unwrap_or_default()
    }

    fn linker_name(&self, base: Base) -> Option<Name> {
        match base {
            Base::Variable(id) => {
                (self.ast[id].linkage != Linkage::None).then(|| self.ast[id].symbol())
            }
            Base::Function(id) => Some(self.ast[id].symbol()),
            Base::String(_) | Base::Label(_) => None,
        }
    }

    pub(super) fn is_defined(&self, base: Base) -> bool {
        let has_contents = match base {
            Base::Variable(id) => self.ast[id].storage != Storage::Extern,
            Base::Function(id) => self.ast[id].definition.is_some(),
            Base::String(_) | Base::Label(_) => true,
        };
        has_contents || self.link_of(base).alias.is_some()
    }

    /// What the linker means by `name`.
    pub(super) fn linked(&self, name: Name) -> Option<Base> {
        self.symbols.linked.get(&name).copied()
    }

    /// The declaration that stands for all with the same symbol as `base`.
    fn resolve(&self, base: Base) -> Base {
        self.linker_name(base).and_then(|name| self.linked(name)).unwrap_or(base)
    }

    /// The function whose op has the symbol of `id`, unless that is an alias or an object.
    pub(super) fn resolve_function(&self, id: FunctionId) -> Option<FunctionId> {
        let Base::Function(id) = self.resolve(Base::Function(id)) else { return None };
        let is_alias = self.link_of(Base::Function(id)).alias.is_some();
        (!is_alias || self.ast[id].definition.is_some()).then_some(id)
    }

    /// How the linker is to treat a function or an object.
    pub(super) fn linkage(&self, base: Base, linkage: Linkage) -> llvm::Linkage {
        match (self.is_defined(base), self.link_of(base).is_weak) {
            (false, true) => llvm::Linkage::ExternWeak,
            (true, _) if linkage != Linkage::External => llvm::Linkage::Internal,
            (true, true) => llvm::Linkage::Weak,
            (_, false) => llvm::Linkage::External,
        }
    }

    /// An address that is fixed once the program is loaded, or once a thread starts.
    pub(super) fn constant_address(&mut self, base: Base) -> Value {
        if let Base::Label(label) = base {
            return self.constant(Constant::Integer(jump::label_number(label)), Type::VOID_POINTER);
        }
        let symbol = self.symbol(base);
        self.code.address_of(symbol)
    }

    fn symbol(&mut self, base: Base) -> ir::Symbol {
        match base {
            Base::Function(id) => self.function_symbol(id),
            Base::Variable(id) => self.global_symbol(id),
            Base::String(id) => self.string_symbol(id),
            Base::Label(_) => ir::Symbol::default(),
        }
    }

    /// The symbol of a function, which will be emitted.
    pub(super) fn function_symbol(&mut self, id: FunctionId) -> ir::Symbol {
        match self.resolve_function(id) {
            Some(id) => self.declared(id).symbol,
            None => self.object_symbol(Base::Function(id)),
        }
    }

    /// The symbol of a variable with static storage, which will be emitted.
    pub(super) fn global_symbol(&mut self, id: VariableId) -> ir::Symbol {
        match self.resolve(Base::Variable(id)) {
            Base::Function(function) => self.function_symbol(function),
            base => self.object_symbol(base),
        }
    }

    fn object_symbol(&mut self, base: Base) -> ir::Symbol {
        let base = self.resolve(base);
        if let Some(&symbol) = self.symbols.globals.get(&base) {
            return symbol;
        }
        let symbol = match (self.linker_name(base), base) {
            (Some(name), _) => self.code.symbol(self.names.bytes(name)),
            (None, Base::Variable(id)) if !self.ast[id].is_hidden => {
                let [function, variable] =
                    [self.function.name, self.ast[id].name].map(|name| self.names.bytes(name));
                self.fresh_symbol(&[function, b".", variable].concat())
            }
            _ => self.fresh_symbol(b".literal"),
        };
        self.symbols.globals.insert(base, symbol);
        self.symbols.waiting_globals.push_back((base, symbol));
        symbol
    }

    /// Equal literals share one global.
    fn string_symbol(&mut self, id: StringId) -> ir::Symbol {
        let StringLiteral { bytes, ty } = self.ast[id];
        let key = (&self.ast[bytes], self.ast.types.alignment(ty));
        if let Some(&symbol) = self.symbols.strings.get(&key) {
            return symbol;
        }
        let image = self.string_image(key.0);
        let symbol = self.private_constant(b".str", &image, key.1);
        self.symbols.strings.insert(key, symbol);
        symbol
    }

    /// `stem`, with a number after its first use. A stem has a dot, so it is no C identifier.
    pub(super) fn fresh_symbol(&mut self, stem: &[u8]) -> ir::Symbol {
        let plain = self.code.symbol(stem);
        match *self.symbols.stems.entry(plain).and_modify(|uses| *uses += 1).or_default() {
            0 => plain,
            uses => {
                self.code.symbol([stem, b".", itoa::Buffer::new().format(uses).as_bytes()].concat())
            }
        }
    }
}
