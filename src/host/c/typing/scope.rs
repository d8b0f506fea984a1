//! Scopes, and what names mean in them.

use super::*;

/// How many declarations, newest first, are searched for one that a misspelling could mean.
const MOST_CANDIDATES: usize = 5000;

/// What an ordinary identifier stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Entity {
    Variable(VariableId),
    Function(FunctionId),
    Typedef(Type),
    /// An enumeration constant, with its `Integer` node.
    Enumerator(ExpressionId),
}

#[derive(Clone, Copy)]
pub(super) struct Binding<T> {
    name: Symbol,
    shadowed: u32,
    pub meaning: T,
    pub scope: ScopeId,
    pub span: Span,
}

/// One of C's name spaces: a stack of bindings, and for each symbol the height of its newest.
pub(super) struct Namespace<T> {
    bindings: Vec<Binding<T>>,
    newest: Vec<u32>,
}

impl<T> Default for Namespace<T> {
    fn default() -> Self {
        Namespace { bindings: Vec::new(), newest: Vec::new() }
    }
}

impl<T: Copy> Namespace<T> {
    #[inline]
    pub fn get(&self, name: Symbol) -> Option<&Binding<T>> {
        self.bindings.get(self.newest.get(name.index())?.checked_sub(1)? as usize)
    }

    pub fn get_in(&self, name: Symbol, scope: ScopeId) -> Option<Binding<T>> {
        self.get(name).filter(|binding| binding.scope == scope).copied()
    }

    pub fn bind(&mut self, name: Symbol, meaning: T, scope: ScopeId, span: Span) {
        if self.newest.len() <= name.index() {
            self.newest.resize((name.index() + 1).next_power_of_two(), 0);
        }
        self.bindings.push(Binding {
            name,
            shadowed: self.newest[name.index()],
            meaning,
            scope,
            span,
        });
        self.newest[name.index()] = self.bindings.len() as u32;
    }

    fn leave(&mut self, scope: ScopeId) {
        while let Some(binding) = self.bindings.pop_if(|binding| binding.scope == scope) {
            self.newest[binding.name.index()] = binding.shadowed;
        }
    }
}

impl Checker<'_> {
    pub fn open_scope(&mut self) -> ScopeId {
        self.scope = self.ast.add(Scope { parent: Some(self.scope), last: None });
        self.scope
    }

    pub fn close_scope(&mut self) {
        let scope = self.scope;
        self.names.leave(scope);
        self.tags.leave(scope);
        self.flow.local_labels.leave(scope);
        self.flow.lower_barriers(scope);
        self.ast[scope].last = Some(self.ast.newest_scope());
        self.scope = self.ast[scope].parent.unwrap_or(ScopeId::FILE);
    }

    #[inline]
    pub fn lookup(&self, name: Symbol) -> Option<Entity> {
        self.names.get(name).map(|binding| binding.meaning)
    }

    #[inline]
    pub fn typedef(&self, name: Symbol) -> Option<Type> {
        if let Some(Entity::Typedef(ty)) = self.lookup(name) { Some(ty) } else { None }
    }

    /// Declares `name`, which the current scope may already have only as this same entity.
    pub(super) fn bind(&mut self, name: Symbol, entity: Entity, span: Span) {
        match self.names.get_in(name, self.scope) {
            _ if name == Symbol::EMPTY => return,
            Some(earlier) if earlier.meaning == entity => return,
            Some(earlier) if earlier.span != Span::NONE => {
                self.conflict(name, span, earlier.span, "is already declared in this scope");
            }
            _ => {}
        }
        self.names.bind(name, entity, self.scope, span);
    }

    pub(super) fn conflict(&mut self, name: Symbol, span: Span, earlier: Span, complaint: &str) {
        let message = format!("`{}` {complaint}", self.text(name));
        self.report(
            codes::REDECLARED.at(span, message).related(earlier, "the earlier one is here"),
        );
    }

    /// The expression that is just `name`.
    #[inline(always)]
    pub fn identifier(&mut self, name: Symbol, span: Span) -> ExpressionId {
        match self.lookup(name) {
            Some(Entity::Variable(variable)) => self.variable(variable, span),
            Some(Entity::Function(function)) => self.designator(function, span),
            Some(Entity::Enumerator(value)) => {
                self.node(self.ast[value].kind, self.ty(value), span)
            }
            Some(Entity::Typedef(_)) => self.reject_type_name(name, span),
            None => {
                self.report_undeclared(name, span, false);
                self.poison(span)
            }
        }
    }

    #[cold]
    fn reject_type_name(&mut self, name: Symbol, span: Span) -> ExpressionId {
        let message = format!("expected an expression, found the type `{}`", self.text(name));
        self.reject(&codes::SYNTAX, span, message)
    }

    #[inline]
    pub fn variable(&mut self, id: VariableId, span: Span) -> ExpressionId {
        self.ast[id].is_used = true;
        self.node(ExpressionKind::Variable(id), self.ast[id].ty, span)
    }

    pub(super) fn designator(&mut self, id: FunctionId, span: Span) -> ExpressionId {
        self.ast[id].is_used = true;
        self.node(ExpressionKind::Function(id), self.ast[id].ty, span)
    }

    #[cold]
    pub fn report_undeclared(&mut self, name: Symbol, span: Span, wants_type: bool) {
        if !self.undeclared.insert(name) || self.is_stopped {
            return;
        }
        let what = if wants_type { "type" } else { "name" };
        let fault = codes::UNDECLARED.at(span, format!("undeclared {what} `{}`", self.text(name)));
        let visible = self.names.bindings.iter().rev().take(MOST_CANDIDATES);
        let suitable =
            visible.filter(|known| matches!(known.meaning, Entity::Typedef(_)) == wants_type);
        let fault = self.suggest(fault, name, suitable.map(|known| known.name));
        self.report(fault);
    }

    /// Adds to `fault` the candidate that `name` is most likely a misspelling of, if any is close.
    pub(super) fn suggest(
        &self,
        fault: Diagnostic,
        name: Symbol,
        candidates: impl Iterator<Item = Symbol>,
    ) -> Diagnostic {
        let written = self.unit.names.text(name);
        let tolerance = (written.len() / 3).min(3);
        let texts =
            candidates.take(MOST_CANDIDATES).map(|candidate| self.unit.names.text(candidate));
        let plausible = texts
            .filter(|text| text.len() <= 64 && text.len().abs_diff(written.len()) <= tolerance);
        let scored = plausible.map(|text| (strsim::osa_distance(&written, &text), text));
        match scored.filter(|scored| scored.0 <= tolerance).min_by_key(|scored| scored.0) {
            Some((_, text)) => {
                let span = fault.span;
                fault.fix(format!("did you mean `{text}`?"), span, text)
            }
            None => fault,
        }
    }

    /// A variable of the current scope, with no linkage, which no name refers to yet.
    pub(super) fn new_variable(
        &mut self,
        name: Symbol,
        ty: Type,
        storage: Storage,
        span: Span,
    ) -> VariableId {
        self.ast.add(Variable {
            name,
            ty,
            span,
            storage,
            linkage: Linkage::None,
            scope: self.scope,
            alignment: None,
            is_thread_local: false,
            is_hidden: false,
            is_register: false,
            is_used: false,
            written_array: None,
            initializer: None,
            cleanup: None,
            link: None,
        })
    }

    /// A hidden variable, which is static outside functions.
    pub fn hidden_variable(&mut self, ty: Type, span: Span) -> VariableId {
        let storage = if self.scope == ScopeId::FILE { Storage::File } else { Storage::Automatic };
        let id = self.new_variable(Symbol::EMPTY, ty, storage, span);
        self.ast[id].is_hidden = true;
        id
    }

    /// A pending hidden variable that holds `value`.
    pub(super) fn temporary(&mut self, value: ExpressionId) -> VariableId {
        let id = self.hidden_variable(self.ty(value), self.span(value));
        self.ast[id].initializer = Some(Initializer::Value(value));
        self.pending.push(id);
        id
    }

    /// An expression for `value` that may be evaluated many times, once what is pending is declared.
    pub(super) fn shared(&mut self, value: ExpressionId) -> ExpressionId {
        if self.scope == ScopeId::FILE || self.ast.evaluate(value).is_some() {
            return value;
        }
        let temporary = self.temporary(value);
        let object = self.variable(temporary, self.span(value));
        self.value(object)
    }

    /// `body`, after the declarations of the variables that became pending since `mark`.
    pub fn with_pending(&mut self, mark: usize, body: ExpressionId) -> ExpressionId {
        if self.pending.len() <= mark {
            return body;
        }
        let variables = self.ast.list(self.pending.drain(mark..));
        self.node(ExpressionKind::Let { variables, body }, self.ty(body), self.span(body))
    }

    /// Declares, in the open block, the variables that became pending since `mark`.
    #[inline]
    pub fn declare_pending(&mut self, mark: usize) {
        if self.pending.len() > mark {
            for variable in self.pending.split_off(mark) {
                self.declaration_statement(variable);
                self.raise_barrier(self.ast[variable].span, "a variable-length array type");
            }
        }
    }

    pub(super) fn declaration_statement(&mut self, variable: VariableId) {
        let statement =
            self.statement(StatementKind::Declaration(variable), self.ast[variable].span);
        self.items.push(statement);
    }
}
