//! The functions that `routine` and `bind` are about, and those that device code calls.

use super::name::Qualifier;
use super::tokens::Unseen;
use super::*;
use crate::codes::rules;
use crate::host::family::pragma::{self, Place};
use crate::sema::{ConstructId, Event, Operand};

impl Parser<'_> {
    /// The event of a call, whose callee runs on the device if the call does.
    pub(super) fn call(&mut self, callee: Option<FunctionId>, span: Span) -> Event {
        if let Some(callee) = callee {
            self.facts(callee).is_called = true;
            match self.flow.function {
                _ if self.flow.around.is_on_device => self.functions.on_device.push(callee),
                Some(caller) => self.facts(caller).callees.push(callee),
                None => {}
            }
        }
        Event::Call(callee, span)
    }

    /// Reads the declaration that a `routine` with no name applies to.
    pub(super) fn routine_declaration(
        &mut self,
        construct: ConstructId,
        place: Place,
        items: &mut Vec<StatementId>,
    ) {
        self.functions.awaiting.push(construct);
        match place {
            _ if self.at_end() => {}
            Place::File => drop(self.attempt(|parser| parser.nested(Self::declaration))),
            _ => self.item(Place::Block, items),
        }
        if self.functions.awaiting.pop().is_some() {
            let fault = pragma::no_function(&self.outline[construct].directive);
            self.report(fault);
        }
    }

    pub(super) fn apply_routines(&mut self, function: FunctionId) {
        while let Some(construct) = self.functions.awaiting.pop() {
            self.mark_routine(construct, function);
        }
    }

    pub(super) fn mark_named_routine(&mut self, construct: ConstructId) {
        let site = &self.outline[construct];
        if let Some(&Operand::Function(function)) =
            site.directive.routine.map(|name| &site.operands[name.index()])
        {
            self.mark_routine(construct, function);
        }
    }

    fn mark_routine(&mut self, construct: ConstructId, function: FunctionId) {
        self.outline[construct].routine = Some(function);
        self.functions.on_device.push(function);
        let Function { name, span: declared, .. } = self.outline[function];
        let name = self.show(name);
        let is_in_class = self.classes.open > 0;
        let facts = &mut self.functions.all[function.0 as usize];
        if !std::mem::replace(&mut facts.is_routine, true)
            && (facts.is_defined || facts.is_called)
            && !is_in_class
        {
            let fault = pragma::late_routine(
                &self.outline[construct].directive,
                (&name, declared),
                facts.is_defined,
            );
            self.report(fault);
        }
    }

    /// The function that the argument with this index names. It may be declared later.
    pub(super) fn function_operand(
        &mut self,
        construct: ConstructId,
        index: usize,
        tokens: Tokens,
    ) -> Option<Operand> {
        let name = self.within(tokens.clone(), |parser| {
            parser
                .name()
                .filter(|_| parser.at_end())
                .or_else(|| parser.expected("the name of a function"))
        })?;
        if name.entity.is_some() {
            return self.named_function(&name).map(Operand::Function);
        }
        self.functions.named_early.push((construct, index, name));
        Some(Operand::String(self.text(tokens)))
    }

    fn named_function(&mut self, name: &Name) -> Option<FunctionId> {
        let text = self.text(name.tokens.clone());
        let span = self.span(&name.tokens);
        let fault = match name.entity? {
            Entity::Variable(variable) if self.functions.closures.contains_key(&variable) => {
                return self.functions.closures.get(&variable).copied();
            }
            Entity::Functions(set) => match self.functions.overloads[set].as_slice() {
                [only] => return Some(only.function),
                _ => codes::OVERLOADED
                    .at(span, format!("`{text}` is overloaded"))
                    .note("put a `routine` with no name before the one that is meant"),
            },
            _ => rules::NOT_A_FUNCTION.at(span, format!("`{text}` is not a function")),
        };
        self.report(fault);
        None
    }

    pub(super) fn finish_routines(&mut self) {
        for (construct, index, name) in std::mem::take(&mut self.functions.named_early) {
            self.resolve_early_name(construct, index, name);
        }
        let mut reached = FxHashSet::default();
        while let Some(function) = self.functions.on_device.pop() {
            if reached.insert(function) {
                self.define(function);
                self.give_signature(function);
                let callees = std::mem::take(&mut self.facts(function).callees);
                self.functions.on_device.extend(callees);
            }
        }
    }

    /// A `bind` to a name that is never declared is one to a symbol of another file.
    fn resolve_early_name(&mut self, construct: ConstructId, index: usize, mut name: Name) {
        let Some(site) = self.outline.sites.get(construct.0 as usize) else { return };
        let scope = site.scope.0 as usize;
        let is_subject = site.directive.routine.is_some_and(|subject| subject.index() == index);
        let text = self.text(name.tokens.clone());
        let span = self.span(&name.tokens);
        let key = (name.last, false);
        name.entity = match name.qualifier {
            Qualifier::None => self.in_scope(scope, |parser| parser.scopes.lookup(key, usize::MAX)),
            Qualifier::Scope(owner) => self.scopes.member(owner, key, usize::MAX),
            _ => None,
        };
        let function = match name.entity {
            Some(_) => self.named_function(&name),
            None if !is_subject => None,
            None if self.source.unseen != Unseen::Nothing => {
                Some(self.add_function(name.last, &text, span))
            }
            None => {
                return self
                    .report(rules::NOT_A_FUNCTION.at(span, format!("`{text}` is never declared")));
            }
        };
        let Some(function) = function else { return };
        self.outline[construct].operands[index] = Operand::Function(function);
        if is_subject {
            if name.entity.is_some() && !matches!(self.scopes[scope].kind, ScopeKind::Class(_)) {
                self.report(rules::ROUTINE_ORDER.at(span, format!("`{text}` is not declared yet")));
            }
            self.outline[construct].routine = Some(function);
            self.facts(function).is_routine = true;
            self.functions.on_device.push(function);
        }
    }

    /// A routine is a function of the IR even if it is a lambda with no directive, or has no body.
    fn give_signature(&mut self, function: FunctionId) {
        let function::Facts { is_routine, lambda_body, arity, .. } = *self.facts(function);
        if lambda_body.is_some() {
            self.outline[function].body =
                self.outline[function].body.or(lambda_body.filter(|_| is_routine));
        } else if self.outline[function].body.is_none() {
            let ty = self.placeholder();
            let span = self.outline[function].span;
            self.outline[function].parameters = (1..=arity)
                .map(|number| self.add_hidden(&format!("(argument {number})"), ty, span))
                .collect();
        }
    }
}
