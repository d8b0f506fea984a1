//! Overload sets: which declarations are of one function, and which of those a call may mean.

use smallvec::SmallVec;

use super::declarator::{Declarator, Signature};
use super::name::Qualifier;
use super::specifier::Specifiers;
use super::*;

#[derive(Clone)]
pub struct Overload {
    pub function: FunctionId,
    pub parameters: SmallVec<[Declared; 4]>,
    /// How many arguments a call may have.
    pub counts: Range<usize>,
    /// What a call gives, if that does not depend on the arguments.
    pub result: Option<Declared>,
    pub has_this: bool,
    is_const: bool,
}

/// An overload set with more members than this is not searched, and no call of it is resolved.
const MOST_OVERLOADS: usize = 256;

impl Parser<'_> {
    /// Gives the overload, which may have been declared before, and the scope that it belongs to.
    pub(super) fn declare_function(
        &mut self,
        specifiers: Specifiers,
        declarator: &Declarator,
        name: &Name,
        signature: &Signature,
    ) -> (Overload, ScopeId) {
        let home = self.scopes.home();
        let is_free = self.scopes[home].kind == ScopeKind::Block
            || specifiers.is_friend && name.qualifier == Qualifier::None;
        let owner = if is_free { self.scopes.namespace() } else { home };
        let mut overload = self.overload(declarator, signature);
        let (class, own) = (self.show(self.scopes[owner].name), self.show(name.last));
        let mut is_constructor = specifiers.declared.is_none() && !name.is_special;
        if let ScopeKind::Class(record) = self.scopes[owner].kind {
            is_constructor |= class.split('<').next() == Some(&own);
            let is_defaulted = self.keyword_at(self.position() + 1) == "default";
            let class = &mut self.classes.all[record];
            class.has_constructors |= (is_constructor || own.starts_with('~')) && !is_defaulted;
            class.has_operators |= own.starts_with("operator");
            overload.has_this = !specifiers.is_static;
        }
        // The name of a constructor or a deduction guide must go on standing for the class.
        let key = if is_constructor { self.intern(&format!("{own}()")) } else { name.last };
        let set = self.overload_set(owner, key, name.tokens.start);
        if let Some(known) = self.redeclared(set, &overload, name) {
            return (known, owner);
        }
        overload.function = match self.functions.named_at.get(&name.tokens.start) {
            Some(&shared) => shared,
            None => self.new_function(owner, name),
        };
        self.functions.named_at.insert(name.tokens.start, overload.function);
        self.facts(overload.function).arity =
            overload.parameters.len() + usize::from(overload.has_this);
        self.functions.overloads[set].push(overload.clone());
        (overload, owner)
    }

    fn overload(&mut self, declarator: &Declarator, signature: &Signature) -> Overload {
        let mut parameters = SmallVec::new();
        let mut required = 0;
        let is_variadic = signature
            .parameters
            .clone()
            .any(|position| self.kind_at(position) == TokenKind::Ellipsis);
        for tokens in self.split(signature.parameters.clone()) {
            let Some(parameter) = self.parameter(tokens) else { continue };
            let declared = parameter.declared;
            parameters.push(Declared {
                is_const: declared.is_const && declared.is_reference,
                ..declared
            });
            required += usize::from(!parameter.has_default);
        }
        let counts = if is_variadic {
            required.saturating_sub(1)..usize::MAX
        } else {
            required..parameters.len() + 1
        };
        let innermost =
            std::iter::successors(Some(declarator.declared.ty), |&ty| self.outline.element(ty))
                .last();
        let is_dependent = innermost.is_some_and(|ty| {
            ty == self.placeholder()
                || self.scopes.kind() == ScopeKind::Template && self.outline.layout(ty).is_none()
        });
        let result = Some(declarator.declared).filter(|_| !is_dependent);
        Overload {
            function: crate::sema::Function(0),
            parameters,
            counts,
            result,
            has_this: false,
            is_const: signature.is_const,
        }
    }

    fn overload_set(&mut self, owner: ScopeId, name: Symbol, position: usize) -> usize {
        if let Some(Entity::Functions(set)) = self.scopes.own(owner, name, false) {
            return set;
        }
        self.functions.overloads.push(Vec::new());
        let set = self.functions.overloads.len() - 1;
        self.scopes.declare(owner, name, Entity::Functions(set), position);
        set
    }

    /// The earlier declaration of the same function. A qualified name is sure to have one.
    fn redeclared(&self, set: usize, new: &Overload, name: &Name) -> Option<Overload> {
        let alike = self.functions.overloads[set].iter().take(MOST_OVERLOADS);
        let mut alike = alike.filter(|old| {
            old.parameters.len() == new.parameters.len() && old.is_const == new.is_const
        });
        let is_pending = |old: &&Overload| {
            name.qualifier != Qualifier::None
                && !self.functions.all[old.function.0 as usize].is_defined
        };
        alike
            .clone()
            .find(|old| old.parameters == new.parameters)
            .or_else(|| alike.find(is_pending))
            .cloned()
    }

    /// The overloads that take as many arguments as the parentheses at `open` hold.
    pub(super) fn candidates(&mut self, set: usize, open: usize) -> SmallVec<[Overload; 1]> {
        let count = match self.functions.overloads[set].as_slice() {
            [only] => return [only.clone()].into(),
            overloads if overloads.len() > MOST_OVERLOADS => return SmallVec::new(),
            _ => self.split(self.inside(open)).len(),
        };
        self.functions.overloads[set]
            .iter()
            .filter(|overload| overload.counts.contains(&count))
            .cloned()
            .collect()
    }
}
