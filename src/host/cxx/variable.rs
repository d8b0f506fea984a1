//! Variables: their types, where they live, and what their declarations do.

use super::name::Qualifier;
use super::specifier::Specifiers;
use super::*;
use crate::sema::{self, Access, Event, Node, Part, Storage, Use};

/// The declaration of one variable.
pub struct Object {
    pub name: Name,
    pub specifiers: Specifiers,
    pub declared: Declared,
    /// The declarator and the initializer, after the specifiers if it is the first to share them.
    pub tokens: Tokens,
    pub initializer: Option<Tokens>,
}

/// A use of all of `variable`.
pub fn whole_use(variable: VariableId, access: Access, span: Span) -> Event {
    Event::Use(Use { variable, part: Part::Whole, access, span })
}

impl Parser<'_> {
    /// An automatic variable of the current scope, which no name leads to yet.
    pub(super) fn add_local(&mut self, name: Symbol, declared: Declared, span: Span) -> VariableId {
        let scope = sema::Scope(self.scopes.home() as u32);
        let is_constant =
            declared.is_const && self.class(declared.ty).is_none_or(|class| !class.has_mutable);
        let variable = Variable { is_constant, ..Variable::local(name, declared.ty, span, scope) };
        let variable = self.outline.add_variable(variable);
        if declared.is_reference {
            self.flow.references.insert(variable);
            self.outline.aliases.insert(variable);
        }
        variable
    }

    /// A variable that stands for something which the source gives no name.
    pub(super) fn add_hidden(&mut self, name: &str, ty: Type, span: Span) -> VariableId {
        let name = self.intern(name);
        self.add_local(name, ty.into(), span)
    }

    pub(super) fn declare_object(&mut self, mut object: Object, items: &mut Vec<StatementId>) {
        object.declared.is_const |= object.specifiers.is_constexpr;
        object.declared.ty = self.completed_type(&object);
        let is_in_block = self.scopes[self.scopes.home()].kind == ScopeKind::Block;
        let is_automatic =
            is_in_block && !object.specifiers.is_static && !object.specifiers.is_extern;
        let span = self.span(&object.name.tokens);
        let variable = match is_automatic {
            true => self.add_local(object.name.last, object.declared, span),
            false => self.static_variable(&object),
        };
        self.note_constant(variable, &object);
        if is_automatic && object.declared.is_reference {
            self.bind_reference(variable, &object);
        } else if is_automatic {
            self.fix_extents(variable, items);
        }
        if object.name.qualifier == Qualifier::None {
            self.scopes.declare(
                self.scopes.home(),
                object.name.last,
                Entity::Variable(variable),
                object.name.tokens.start,
            );
        }
        if is_in_block && !object.specifiers.is_extern {
            items.push(self.outline.declaration(variable, span));
            self.initialize(variable, &object, items);
        }
    }

    /// The value in an initializer, without any parentheses or braces around it.
    pub(super) fn first_value(&mut self, initializer: &Tokens) -> Tokens {
        let is_wrapped = matches!(
            self.source.tokens[initializer.start].kind,
            TokenKind::LeftParen | TokenKind::LeftBrace
        ) && self.inside(initializer.start).end + 1 == initializer.end;
        if is_wrapped { self.inside(initializer.start) } else { initializer.clone() }
    }

    /// The type, with what the initializer tells of `auto` or of an array's extent.
    fn completed_type(&mut self, object: &Object) -> Type {
        let ty = object.declared.ty;
        let Some(initializer) = &object.initializer else { return ty };
        if let TypeKind::Array { element, extent: Bound::Unknown, .. } = self.outline.kind(ty) {
            let extent = self.initialized_extent(element, object.name.last, initializer);
            return self.array_of(element, extent);
        }
        if !self.has_placeholder(ty) {
            return ty;
        }
        let is_list = self.kind_at(initializer.start) == TokenKind::LeftBrace
            && self.kind_at(initializer.start - 1) == TokenKind::Equal;
        let value = self.first_value(initializer);
        let found = self.type_of(value).filter(|_| !is_list);
        self.deduced(object.declared, found, object.name.last)
    }

    fn has_placeholder(&mut self, ty: Type) -> bool {
        let placeholder = self.placeholder();
        std::iter::successors(Some(ty), |&ty| self.outline.element(ty)).last() == Some(placeholder)
    }

    /// The type of the variable `name`, whose first value has the type `found`, if that is known.
    pub(super) fn deduced(
        &mut self,
        declared: Declared,
        found: Option<Type>,
        name: Symbol,
    ) -> Type {
        let is_pointer = self.outline.element(declared.ty).is_some();
        match found.map(|found| if declared.is_reference { found } else { self.decayed(found) }) {
            _ if !self.has_placeholder(declared.ty) => declared.ty,
            Some(found) if !is_pointer || self.outline.element(found).is_some() => found,
            _ if is_pointer => {
                let target = self.opaque_type(&format!("decltype(*{})", self.show(name)));
                self.pointer_to(target)
            }
            _ => self.opaque_type(&format!("decltype({})", self.show(name))),
        }
    }

    fn initialized_extent(&mut self, element: Type, name: Symbol, initializer: &Tokens) -> Bound {
        let list = self.first_value(initializer);
        let values = if list == *initializer { Vec::new() } else { self.split(list) };
        let is_scalar = self.info().is_scalar(element);
        let is_one_element = |value: &Tokens| match self.kind_at(value.start) {
            TokenKind::LeftBracket => false,
            TokenKind::String => self.outline.element(element).is_some(),
            kind => {
                (is_scalar || kind == TokenKind::LeftBrace)
                    && self.kind_at(value.end - 1) != TokenKind::Ellipsis
            }
        };
        if !values.is_empty() && values.iter().all(is_one_element) {
            return Bound::Constant(values.len() as i64);
        }
        let index = self.outline.index_type();
        let text = format!("std::extent_v<decltype({})>", self.show(name));
        Bound::Stored(self.synthetic(&text, [], index, self.span(initializer)))
    }

    /// A variable that lasts for the whole run. Several declarations may be of the same one.
    fn static_variable(&mut self, object: &Object) -> VariableId {
        let Object { name, specifiers, declared, .. } = object;
        let home = self.scopes.home();
        let span = self.span(&name.tokens);
        let is_initialized = object.initializer.is_some();
        let (scope, storage) = match self.scopes[home].kind {
            ScopeKind::Block if specifiers.is_extern => {
                (self.scopes.namespace(), Storage::External)
            }
            ScopeKind::Block => (home, Storage::StaticLocal),
            ScopeKind::Class(_)
                if name.qualifier == Qualifier::None
                    && !is_initialized
                    && !specifiers.is_inline =>
            {
                (home, Storage::External)
            }
            _ if specifiers.is_extern && !is_initialized => (home, Storage::External),
            _ => (home, Storage::Global),
        };
        if let Some(Entity::Variable(known)) = self.scopes.own(scope, name.last, false) {
            if storage == Storage::Global {
                self.outline[known].storage = storage;
                self.outline[known].ty = declared.ty;
            }
            return known;
        }
        let variable =
            self.in_scope(scope, |parser| parser.add_global(name.last, *declared, storage, span));
        if scope != home || name.qualifier != Qualifier::None {
            self.scopes.declare(scope, name.last, Entity::Variable(variable), name.tokens.start);
        }
        variable
    }

    pub(super) fn add_global(
        &mut self,
        name: Symbol,
        declared: Declared,
        storage: Storage,
        span: Span,
    ) -> VariableId {
        let variable = self.add_local(name, declared, span);
        let text = self.qualified(self.scopes.home(), name);
        let mut symbol = self.intern(&text);
        if !self.scopes.globals.insert(symbol) {
            symbol = self.intern(&format!("{text}.{}", variable.0));
        }
        self.outline[variable].storage = storage;
        self.outline[variable].home = match declared.is_reference {
            true => {
                let place = self.synthetic(&text, [], declared.ty, span);
                Home::Place(self.as_place(place))
            }
            false => Home::Global { symbol, offset: 0 },
        };
        variable
    }

    fn note_constant(&mut self, variable: VariableId, object: &Object) {
        let Declared { ty, is_const: true, is_reference: false } = object.declared else { return };
        let Some(initializer) =
            object.initializer.as_ref().filter(|_| self.outline.scalar(ty).is_some())
        else {
            return;
        };
        let value = self.first_value(initializer);
        let value = self.lowered(value).map(|value| self.outline.convert(value, ty));
        let is_literal = value.is_some_and(|value| self.is_closed(value));
        let value = value.and_then(|value| self.outline.constant(value));
        if value.is_some()
            || object.specifiers.is_constexpr
            || is_literal && self.outline[variable].storage.is_static()
        {
            self.scopes.constants.insert(variable, value);
        }
    }

    /// Whether an expression uses no variable and calls nothing.
    fn is_closed(&self, expression: ExpressionId) -> bool {
        let mut is_closed = true;
        self.info().walk(Node::Expression(expression), &mut |_| is_closed = false);
        is_closed
    }

    fn bind_reference(&mut self, variable: VariableId, object: &Object) {
        let Some(initializer) = &object.initializer else { return };
        let value = self.first_value(initializer);
        let ty = object.declared.ty;
        let place = self.parse_expression(value.clone()).and_then(|node| self.place(&node));
        let place = place.filter(|&place| self.outline[place].ty == ty);
        self.outline[variable].home =
            Home::Alias(place.unwrap_or_else(|| self.opaque_place(value, ty)));
    }

    /// Evaluates the extents that are not constants once, and makes room for such an array.
    fn fix_extents(&mut self, variable: VariableId, items: &mut Vec<StatementId>) {
        let Variable { name, ty, span, .. } = self.outline[variable];
        let array = if let TypeKind::Pointer(target) = self.outline.kind(ty) { target } else { ty };
        let extent = |ty| {
            if let TypeKind::Array { extent, .. } = self.outline.kind(ty) {
                Some(extent)
            } else {
                None
            }
        };
        let extents: Vec<_> = self.outline.dimensions(array).filter_map(extent).collect();
        let is_stored = |extent: &Bound| matches!(extent, Bound::Stored(_));
        if !extents.iter().any(is_stored) {
            return;
        }
        let descriptor = self.outline.ty(TypeKind::Descriptor(extents.len() as u8));
        let descriptor = self.add_local(name, descriptor.into(), span);
        items.push(self.outline.declaration(descriptor, span));
        let place = self.outline.variable(descriptor, span);
        let mut fixed = self.outline.innermost(array);
        for (dimension, mut extent) in (0..).zip(extents.into_iter().rev()) {
            if let Bound::Stored(value) = extent {
                let part = self.outline.descriptor_part(place, BoundKind::Extent(dimension), fixed);
                items.push(self.outline.assignment(part, value, span));
                extent = Bound::Stored(part);
            }
            fixed = self.array_of(fixed, extent);
        }
        let pointer = self.pointer_to(fixed);
        self.outline[variable].descriptor = Some(descriptor);
        self.outline[variable].ty = if array == ty { fixed } else { pointer };
        if array == ty {
            let room = self.outline.expression(ExpressionKind::Allocate, pointer, span);
            self.outline[variable].home =
                Home::Alias(self.outline.expression(ExpressionKind::Target(room), fixed, span));
        }
    }

    fn initialize(&mut self, variable: VariableId, object: &Object, items: &mut Vec<StatementId>) {
        let element = self.outline.innermost(object.declared.ty);
        let is_bound = object.declared.is_reference && !object.specifiers.is_static;
        if is_bound || object.initializer.is_none() && self.info().is_scalar(element) {
            return;
        }
        let start = object.name.tokens.end;
        let span = self.span(&object.name.tokens);
        // A constructor may keep a reference to any argument.
        let mut events = match &object.initializer {
            Some(initializer) if self.info().is_scalar(element) => {
                let value = self.first_value(initializer);
                self.uses(value)
            }
            Some(initializer) => self.uses(initializer.start.max(start)..initializer.end),
            None => Default::default(),
        };
        events.push(whole_use(variable, Access::Write, span));
        self.flow.initialized =
            object.initializer.clone().map(|initializer| (variable, initializer));
        if let Some(tokens) = &object.initializer
            && let Some(lambda) = self.functions.lambdas.get(&tokens.start)
        {
            self.functions.closures.insert(variable, lambda.function);
        }
        self.run(object.tokens.clone(), events, items);
    }

    /// `[first, second] = value`, after `auto` or `auto &`.
    pub(super) fn structured_binding(
        &mut self,
        specifiers: Specifiers,
        start: usize,
        items: &mut Vec<StatementId>,
    ) -> Option<()> {
        let is_reference = self.eat(TokenKind::Amp) || self.eat(TokenKind::AmpAmp);
        let names = self.group(TokenKind::LeftBracket)?;
        let last = self.binding_name(&names);
        let initializer = self.initializer();
        let name = Name {
            tokens: names.clone(),
            entity: None,
            last,
            qualifier: Qualifier::None,
            arguments: None,
            is_special: false,
        };
        let declared = Declared { is_reference, ..specifiers.declared? };
        self.declare_object(
            Object { name, specifiers, declared, tokens: self.since(start), initializer },
            items,
        );
        let Entity::Variable(whole) = self.scopes.own(self.scopes.home(), last, false)? else {
            return None;
        };
        self.bind_parts(whole, names, items);
        Some(())
    }

    /// The name of the object whose parts `names` stand for.
    pub(super) fn binding_name(&mut self, names: &Tokens) -> Symbol {
        self.intern(&format!("[{}]", self.text(names.clone())))
    }

    pub(super) fn bind_parts(
        &mut self,
        whole: VariableId,
        names: Tokens,
        items: &mut Vec<StatementId>,
    ) {
        for position in names.step_by(2) {
            let preprocess::Token { text: name, span, .. } = self.source.tokens[position];
            let ty = self.opaque_type(&format!("decltype({})", self.show(name)));
            let place = self.synthetic(
                &self.show(name),
                [whole_use(whole, Access::Address, span)],
                ty,
                span,
            );
            let part = self.add_local(name, Declared { is_reference: true, ..ty.into() }, span);
            self.outline[part].home = Home::Alias(self.as_place(place));
            self.scopes.declare(self.scopes.home(), name, Entity::Variable(part), position);
            items.push(self.outline.declaration(part, span));
        }
    }
}
