//! Scopes, and what names mean in them.

use super::*;

pub type ScopeId = usize;
pub type EntityId = usize;

/// Every scope and every entity so far.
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
    pub uses: Vec<(ScopeId, Vec<Symbol>)>,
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
    pub common: Option<Symbol>,
    /// For a derived type, its components; for a procedure, its own scope.
    pub components: Option<Vec<EntityId>>,
    pub body: Option<ScopeId>,
    pub is_dummy: bool,
    pub is_parameter: bool,
    pub is_procedure: bool,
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
    Type(Type),
    /// It is being worked out, and so refers to itself.
    Pending,
}

impl Default for Scopes {
    fn default() -> Self {
        let (entities, current, procedures, function_names, components) = Default::default();
        Scopes {
            all: vec![Scope::default()],
            entities,
            current,
            procedures,
            function_names,
            components,
        }
    }
}

impl Scopes {
    pub fn scope(&mut self) -> &mut Scope {
        &mut self.all[self.current]
    }

    /// The current scope, and those around it.
    pub fn chain(&self) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(self.current), |&scope| self.all[scope].parent)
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
        *self.all[scope].names.entry(name).or_insert_with(|| {
            self.entities.push(Entity { name, span, scope, ..Entity::default() });
            self.entities.len() - 1
        })
    }

    pub fn declare(&mut self, name: Symbol, span: Span) -> &mut Entity {
        let entity = self.declare_in(self.current, name, span);
        &mut self.entities[entity]
    }

    pub fn lookup(&self, name: Symbol) -> Option<EntityId> {
        self.chain().find_map(|scope| {
            self.all[scope].names.get(&name).copied().or_else(|| self.used_by(scope, name))
        })
    }

    /// What `name` is to a user of `module`.
    pub fn exported(&self, module: ScopeId, name: Symbol) -> Option<EntityId> {
        self.is_public(module, name).then(|| {
            self.all[module].names.get(&name).copied().or_else(|| self.used_by(module, name))
        })?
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
        let through = |scope: ScopeId| {
            self.all[scope]
                .uses
                .iter()
                .filter(move |(_, hidden)| !hidden.contains(&name))
                .map(|used| used.0)
        };
        let (mut waiting, mut seen): (smallvec::SmallVec<[_; 8]>, _) =
            (through(scope).collect(), FxHashSet::default());
        while let Some(module) = waiting.pop() {
            if self.is_public(module, name) && seen.insert(module) {
                match self.all[module].names.get(&name) {
                    Some(&entity) => return Some(entity),
                    None => waiting.extend(through(module)),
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
