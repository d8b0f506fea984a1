//! Scopes, and what their names stand for.

use std::collections::hash_map::Entry;

use super::*;

pub type ScopeId = usize;

pub const GLOBAL: ScopeId = 0;

/// A name is looked for in each import, so a scope may not have very many, nor a long chain.
const MOST_IMPORTS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Namespace,
    /// The members of the record with this number.
    Class(usize),
    /// A template's parameters.
    Template,
    Block,
}

pub struct Scope {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    /// The name of the namespace, class or function, which goes before those of its symbols.
    pub name: Symbol,
    /// The scopes whose names count as its own: bases, and namespaces that are used or inline.
    pub imports: Vec<ScopeId>,
    /// A bit for each of its names, shared with other names, which saves most searches of the table.
    filter: u64,
    /// How long the longest chain of imports from it was when they were made.
    pub depth: usize,
    /// Whether it may have members that are not known, as a class with an unknown base does.
    pub is_open: bool,
}

/// What a name stands for.
#[derive(Clone, Copy)]
pub enum Entity {
    Variable(VariableId),
    /// The data member with this number.
    Field(usize),
    /// An enumerator or a template's parameter.
    Constant(Option<i64>, Type),
    Type(Declared),
    Enumeration(Type, ScopeId),
    Namespace(ScopeId),
    /// The class or alias template with this number.
    Template(usize),
    /// The overload set with this number.
    Functions(usize),
    /// Something that is declared, and of which no more is known.
    Unknown,
}

#[derive(Default)]
pub struct Scopes {
    all: Vec<Scope>,
    pub current: ScopeId,
    /// Each name with where it is first declared. The flag marks the tag of a class or an enum.
    names: FxHashMap<(ScopeId, Symbol, bool), (Entity, usize)>,
    /// The variables that are constants, with their values if those are known integers.
    pub constants: FxHashMap<VariableId, Option<i64>>,
    /// The symbols that static variables have.
    pub globals: FxHashSet<Symbol>,
    /// The names that nothing in sight declares, and that have been used as data.
    pub unseen_data: FxHashSet<Symbol>,
    /// Whether names of `std` may be written without it.
    pub uses_std: bool,
}

impl std::ops::Index<ScopeId> for Scopes {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.all[id]
    }
}

impl std::ops::IndexMut<ScopeId> for Scopes {
    fn index_mut(&mut self, id: ScopeId) -> &mut Scope {
        &mut self.all[id]
    }
}

impl Scopes {
    pub fn new() -> Scopes {
        let mut scopes = Scopes { current: GLOBAL, ..Scopes::default() };
        scopes.add(ScopeKind::Namespace, None, Symbol::EMPTY);
        scopes
    }

    pub fn add(&mut self, kind: ScopeKind, parent: Option<ScopeId>, name: Symbol) -> ScopeId {
        self.all.push(Scope {
            kind,
            parent,
            name,
            imports: Vec::new(),
            filter: 0,
            depth: 0,
            is_open: false,
        });
        self.all.len() - 1
    }

    pub fn kind(&self) -> ScopeKind {
        self[self.current].kind
    }

    /// `scope`, and those around it.
    pub fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&inner| self[inner].parent)
    }

    /// The scope that a declaration here adds its names to.
    pub fn home(&self) -> ScopeId {
        let is_home = |&scope: &ScopeId| self[scope].kind != ScopeKind::Template;
        self.outwards(self.current).find(is_home).unwrap_or(GLOBAL)
    }

    pub fn namespace(&self) -> ScopeId {
        let is_namespace = |&scope: &ScopeId| self[scope].kind == ScopeKind::Namespace;
        self.outwards(self.current).find(is_namespace).unwrap_or(GLOBAL)
    }

    pub fn declare(&mut self, scope: ScopeId, name: Symbol, entity: Entity, position: usize) {
        self[scope].filter |= bit(name);
        self.names.entry((scope, name, false)).or_insert((entity, position)).0 = entity;
    }

    /// A variable or a function of the same name hides a tag.
    pub fn declare_tag(&mut self, scope: ScopeId, name: Symbol, entity: Entity, position: usize) {
        self[scope].filter |= bit(name);
        self.names.insert((scope, name, true), (entity, position));
        if let Entry::Vacant(entry) = self.names.entry((scope, name, false)) {
            entry.insert((entity, position));
        }
    }

    /// What `scope` itself declares.
    pub fn own(&self, scope: ScopeId, name: Symbol, is_tag: bool) -> Option<Entity> {
        self.names.get(&(scope, name, is_tag)).map(|&(entity, _)| entity)
    }

    /// What `scope::name` stands for at `position`. Only a class's members are seen ahead.
    pub fn member(&self, scope: ScopeId, key: (Symbol, bool), position: usize) -> Option<Entity> {
        let find = |scope: ScopeId| {
            (self[scope].filter & bit(key.0) != 0).then_some(())?;
            let &(entity, declared) = self.names.get(&(scope, key.0, key.1))?;
            (declared <= position || matches!(self[scope].kind, ScopeKind::Class(_)))
                .then_some(entity)
        };
        find(scope).or_else(|| {
            self[scope].imports.first()?;
            let mut pending = self[scope].imports.clone();
            let mut seen = FxHashSet::default();
            while let Some(next) = pending.pop() {
                match find(next) {
                    None if seen.insert(next) => pending.extend(&self[next].imports),
                    None => {}
                    found => return found,
                }
            }
            None
        })
    }

    /// What a name with no qualifier stands for at `position`.
    pub fn lookup(&self, key: (Symbol, bool), position: usize) -> Option<Entity> {
        self.outwards(self.current).find_map(|scope| self.member(scope, key, position))
    }
}

fn bit(name: Symbol) -> u64 {
    1 << (name.index() % 64)
}

impl Parser<'_> {
    pub(super) fn in_scope<T>(&mut self, scope: ScopeId, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scopes.current, scope);
        let result = parse(self);
        self.scopes.current = outer;
        result
    }

    /// Makes the names of `scope` count as those of `into`.
    pub(super) fn import(&mut self, into: ScopeId, scope: ScopeId) {
        let Scope { depth, is_open, .. } = self.scopes[scope];
        let importer = &mut self.scopes[into];
        importer.depth = importer.depth.max(depth + 1);
        importer.is_open |= is_open;
        if !importer.imports.contains(&scope) {
            importer.imports.push(scope);
        }
        if importer.depth.max(importer.imports.len()) > MOST_IMPORTS {
            self.stop(
                self.here(),
                format!("there are more than {MOST_IMPORTS} bases or used namespaces here"),
            );
        }
    }

    /// Runs `parse` in a new scope with no name.
    pub(super) fn scoped<T>(&mut self, kind: ScopeKind, parse: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scopes.add(kind, Some(self.scopes.current), Symbol::EMPTY);
        self.in_scope(scope, parse)
    }

    pub(super) fn declare(&mut self, name: Symbol, entity: Entity) {
        self.scopes.declare(self.scopes.home(), name, entity, self.rest.start);
    }

    /// `name`, after the names of `scope` and those around it.
    pub(super) fn qualified(&self, scope: ScopeId, name: Symbol) -> String {
        let outer = self.scopes.outwards(scope).map(|scope| self.scopes[scope].name);
        let mut parts: Vec<_> = std::iter::once(name)
            .chain(outer.filter(|&part| part != Symbol::EMPTY))
            .map(|part| self.unit.names.text(part))
            .collect();
        parts.reverse();
        parts.join("::")
    }

    /// The scope whose names follow `::` after a name for `entity`.
    pub(super) fn scope_of(&self, entity: Entity) -> Option<ScopeId> {
        match entity {
            Entity::Namespace(scope) | Entity::Enumeration(_, scope) => Some(scope),
            Entity::Type(declared) => self.class(declared.ty).map(|class| class.scope),
            _ => None,
        }
    }
}
