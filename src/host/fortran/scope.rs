//! Scopes, and what names mean in them.

use smallvec::SmallVec;

use super::*;

pub type ScopeId = usize;
pub type EntityId = usize;

/// Every scope and every entity so far.
#[derive(Default)]
pub struct Scopes {
    pub all: Vec<Scope>,
    pub entities: Vec<Entity>,
    pub current: ScopeId,
    /// The procedure that each name stands for where nothing declares it.
    pub procedures: FxHashMap<Symbol, FunctionId>,
    /// The names of the functions that the files define.
    pub function_names: FxHashSet<Symbol>,
    /// The entities of each record's components.
    pub components: FxHashMap<(Type, Symbol), EntityId>,
    /// The records all of whose components are known.
    pub closed_records: FxHashSet<Type>,
    /// What each statement function uses, besides its arguments.
    pub formulas: Vec<fragment::Events>,
    /// The modules that have each name themselves, so that most searches need not start.
    homes: FxHashMap<Symbol, SmallVec<[ScopeId; 1]>>,
    /// What the searches from each scope have found.
    found: FxHashMap<(ScopeId, Symbol), EntityId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScopeKind {
    /// Between program units.
    #[default]
    File,
    Module,
    /// A main program, a subprogram or an interface body.
    Procedure,
    /// A `block`, an `associate`, or another construct that brings names.
    Construct,
}

#[derive(Default)]
pub struct Scope {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    /// What its variables' and procedures' symbols start with.
    pub prefix: String,
    pub function: Option<FunctionId>,
    pub names: FxHashMap<Symbol, EntityId>,
    /// The modules used whole, each with the names that a rename hides.
    pub uses: indexmap::IndexMap<ScopeId, FxHashSet<Symbol>, rustc_hash::FxBuildHasher>,
    /// Whether a module or an include that was not found may bring any name.
    pub is_open: bool,
    pub is_imported: bool,
    /// Whether it is a lone directive's, where each variable is an argument and none has an implicit type.
    pub is_lone: bool,
    /// Where each letter's implicit type is written, or `None` under `implicit none`.
    pub implicit: Vec<(std::ops::RangeInclusive<u8>, Option<Range<usize>>)>,
    pub is_private_by_default: bool,
    pub visibility: FxHashMap<Symbol, bool>,
    pub saves_all: bool,
    /// Whether it is a function's.
    pub has_result: bool,
    pub commons: FxHashMap<Symbol, Vec<EntityId>>,
    pub dummies: Vec<EntityId>,
    /// The variables of procedures around it that it uses.
    pub captures: indexmap::IndexSet<VariableId>,
    /// What gives its variables their storage and their bounds.
    pub prologue: Vec<StatementId>,
}

/// What the declarations say of a name. Types and shapes are ranges of the text.
#[derive(Clone, Debug, Default)]
pub struct Entity {
    pub name: Symbol,
    pub span: Span,
    pub scope: ScopeId,
    pub ty: Option<Range<usize>>,
    pub shape: Option<Range<usize>>,
    pub value: Option<Range<usize>>,
    /// The statement that gives its type.
    pub declaration: Range<usize>,
    /// Its common block, and its position there.
    pub common: Option<(Symbol, usize)>,
    /// For a derived type, its components; for a procedure, the scope of its interface.
    pub components: Option<Vec<EntityId>>,
    pub body: Option<ScopeId>,
    /// For a statement function, its dummies. Its `value` is its expression.
    pub formula_dummies: Option<Range<usize>>,
    pub is_dummy: bool,
    pub is_parameter: bool,
    pub is_procedure: bool,
    pub is_intrinsic: bool,
    pub is_allocatable: bool,
    pub is_pointer: bool,
    pub is_saved: bool,
    pub is_intent_in: bool,
    /// Whether it shares storage, has a length of its own, or comes from a module that is lost.
    pub has_unknown_place: bool,
    pub has_unknown_type: bool,
    pub meaning: Option<Meaning>,
    /// What a procedure takes for it, if it is a dummy.
    pub argument: Option<VariableId>,
}

/// What a name stands for, once its declarations have been worked out.
#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    Variable(VariableId),
    /// A named constant, its value if that is an integer, and the storage that a clause can name.
    Constant(Option<i64>, VariableId),
    Procedure(FunctionId),
    /// A statement function, by its index in [`Scopes::formulas`].
    Formula(usize),
    Type(Type),
    /// It is being worked out, and so refers to itself.
    Pending,
}

impl Scopes {
    /// Only the file's scope.
    pub fn new() -> Scopes {
        Scopes { all: vec![Scope::default()], ..Scopes::default() }
    }

    pub fn scope(&mut self) -> &mut Scope {
        &mut self.all[self.current]
    }

    /// The current scope, and those around it.
    pub fn chain(&self) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(self.current), |&scope| self.all[scope].parent)
    }

    /// The current scope, as the core knows it.
    pub fn handle(&self) -> crate::sema::Scope {
        crate::sema::Scope(self.current as u32)
    }

    /// The innermost scope that is not a construct's.
    pub fn unit(&self) -> ScopeId {
        self.chain().find(|&scope| self.all[scope].kind != ScopeKind::Construct).unwrap_or_default()
    }

    /// Makes a scope inside the current one, and enters it.
    pub fn open(&mut self, kind: ScopeKind, name: &str) -> ScopeId {
        let outer = &self.all[self.current];
        let prefix =
            if name.is_empty() { outer.prefix.clone() } else { format!("{}{name}.", outer.prefix) };
        let (function, is_imported) = (outer.function, outer.is_imported);
        self.all.push(Scope {
            kind,
            parent: Some(self.current),
            prefix,
            function,
            is_imported,
            ..Scope::default()
        });
        self.current = self.all.len() - 1;
        self.current
    }

    /// The entity called `name` in `scope`, which is made if there is none.
    pub fn declare_in(&mut self, scope: ScopeId, name: Symbol, span: Span) -> EntityId {
        self.all[scope].names.get(&name).copied().unwrap_or_else(|| {
            self.entities.push(Entity { name, span, scope, ..Entity::default() });
            self.bind(scope, name, self.entities.len() - 1);
            self.entities.len() - 1
        })
    }

    pub fn bind(&mut self, scope: ScopeId, name: Symbol, entity: EntityId) {
        self.all[scope].names.insert(name, entity);
        if self.all[scope].kind == ScopeKind::Module {
            self.homes.entry(name).or_default().push(scope);
        }
    }

    pub fn declare(&mut self, name: Symbol, span: Span) -> &mut Entity {
        let entity = self.declare_in(self.current, name, span);
        &mut self.entities[entity]
    }

    pub fn lookup(&mut self, name: Symbol) -> Option<EntityId> {
        let mut scope = self.current;
        loop {
            match self.member(scope, name) {
                None => scope = self.all[scope].parent?,
                found => return found,
            }
        }
    }

    /// What `name` is to a user of `module`.
    pub fn exported(&mut self, module: ScopeId, name: Symbol) -> Option<EntityId> {
        self.is_public(module, name).then(|| self.member(module, name))?
    }

    /// What `name` is in `scope` itself, or in a module that it uses.
    fn member(&mut self, scope: ScopeId, name: Symbol) -> Option<EntityId> {
        let known = self.known(scope, name);
        if known.is_some() || self.all[scope].uses.is_empty() {
            return known;
        }
        let entity = self.used_by(scope, name)?;
        self.found.insert((scope, name), entity);
        Some(entity)
    }

    fn known(&self, scope: ScopeId, name: Symbol) -> Option<EntityId> {
        self.all[scope].names.get(&name).or_else(|| self.found.get(&(scope, name))).copied()
    }

    fn is_public(&self, module: ScopeId, name: Symbol) -> bool {
        self.all[module]
            .visibility
            .get(&name)
            .copied()
            .unwrap_or(!self.all[module].is_private_by_default)
    }

    /// Searches the modules that `scope` uses, and those that they use, each once.
    fn used_by(&self, scope: ScopeId, name: Symbol) -> Option<EntityId> {
        let homes = self.homes.get(&name)?;
        let passes =
            |module, hidden: &FxHashSet<_>| !hidden.contains(&name) && self.is_public(module, name);
        // A scope may use thousands of modules, and few of those have the name themselves.
        let in_home = |user: ScopeId| {
            let uses = &self.all[user].uses;
            let is_used = |&&home: &&ScopeId| uses.get(&home).is_some_and(|it| passes(home, it));
            self.known(*homes.iter().take(uses.len()).find(is_used)?, name)
        };
        if let Some(entity) = in_home(scope) {
            return Some(entity);
        }
        let mut waiting = SmallVec::<[_; 8]>::from_slice(&[scope]);
        let mut seen = FxHashSet::default();
        while let Some(user) = waiting.pop() {
            for (&module, hidden) in &self.all[user].uses {
                if passes(module, hidden) && seen.insert(module) {
                    match self.known(module, name).or_else(|| in_home(module)) {
                        None => waiting.push(module),
                        found => return found,
                    }
                }
            }
        }
        None
    }

    /// Whether a name that nothing declares may come from something that was not found.
    pub fn is_open(&self) -> bool {
        self.chain().any(|scope| self.all[scope].is_open)
    }
}

impl Parser<'_> {
    /// Runs `work` in another scope.
    pub(super) fn in_scope<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scopes.current, scope);
        let result = work(self);
        self.scopes.current = outer;
        result
    }
}
