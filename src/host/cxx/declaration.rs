//! The declarations of namespaces, classes and blocks.

use super::class::Field;
use super::declarator::Declarator;
use super::name::Qualifier;
use super::specifier::{Context, Specifiers};
use super::tokens::Unseen;
use super::variable::Object;
use super::*;
use crate::host::family::pragma::Place;

impl Parser<'_> {
    /// All the declarations up to the end of a file, a namespace or a class.
    pub(super) fn declarations(&mut self) {
        // A `routine` before a class or a namespace is for none of its functions.
        let awaiting = std::mem::take(&mut self.functions.awaiting);
        while !self.at_end() {
            if self.attempt(|parser| parser.nested(Self::declaration)).is_none() {
                self.pass_declaration();
            }
        }
        self.functions.awaiting = awaiting;
    }

    /// Passes what cannot be followed, and may yet have declared something.
    fn pass_declaration(&mut self) {
        self.until(&[TokenKind::Semicolon, TokenKind::LeftBrace, TokenKind::PragmaStart]);
        if !self.at(TokenKind::PragmaStart) {
            self.bump();
        }
        self.source.unseen = Unseen::Anything;
        self.classes.oddities += 1;
        let home = self.scopes.home();
        self.scopes[home].is_open |= matches!(self.scopes[home].kind, ScopeKind::Class(_));
    }

    pub(super) fn declaration(&mut self) -> Option<()> {
        let second = self.keyword_at(self.position() + 1);
        match (self.keyword(), self.peek()) {
            (_, TokenKind::PragmaStart) if self.templates.instances == 0 => {
                self.directive(Place::File, &mut Vec::new())
            }
            (_, TokenKind::Semicolon | TokenKind::PragmaStart)
            | ("export" | "__extension__", _) => _ = self.bump(),
            ("public" | "protected" | "private", _) => {
                self.until(&[TokenKind::Colon, TokenKind::PragmaStart]);
                self.eat(TokenKind::Colon);
            }
            _ if self.at_lone_macro() => _ = self.bump(),
            ("template", _) => self.template_declaration()?,
            ("extern", _) if second == "template" => self.pass_to_semicolon()?,
            ("extern", _) if self.ahead(1) == TokenKind::String => self.linkage()?,
            ("friend", _) if matches!(second, "class" | "struct" | "union") => {
                self.pass_to_semicolon()?
            }
            ("concept", _) => {
                self.declare(self.symbol_at(self.position() + 1), Entity::Unknown);
                self.pass_to_semicolon()?;
            }
            _ => self.block_declaration(Context::Member, &mut Vec::new())?,
        }
        Some(())
    }

    /// Whether a name is at the cursor that can only be a skipped header's macro, such as `Q_OBJECT`.
    fn at_lone_macro(&self) -> bool {
        let next = self.keyword_at(self.position() + 1);
        self.at_name()
            && (matches!(self.ahead(1), TokenKind::End | TokenKind::PragmaStart | TokenKind::Tilde)
                || matches!(
                    next,
                    "template"
                        | "namespace"
                        | "using"
                        | "public"
                        | "protected"
                        | "private"
                        | "static_assert"
                ))
    }

    /// A declaration that can stand in a block too. What it does there is added to `items`.
    pub(super) fn block_declaration(
        &mut self,
        context: Context,
        items: &mut Vec<StatementId>,
    ) -> Option<()> {
        match self.keyword() {
            "namespace" => self.namespace(),
            "inline" if self.keyword_at(self.position() + 1) == "namespace" => self.namespace(),
            "using" => self.using(),
            "static_assert" | "asm" => self.pass_to_semicolon(),
            _ => self.simple_declaration(context, items),
        }
    }

    fn pass_to_semicolon(&mut self) -> Option<()> {
        self.until(&[TokenKind::Semicolon, TokenKind::PragmaStart]);
        self.eat(TokenKind::Semicolon).then_some(())
    }

    /// `extern "C"`, before a declaration or a group of them.
    fn linkage(&mut self) -> Option<()> {
        self.rest.start += 2;
        match self.group(TokenKind::LeftBrace) {
            Some(body) => self.within(body, Self::declarations),
            None => self.nested(Self::declaration)?,
        }
        Some(())
    }

    fn namespace(&mut self) -> Option<()> {
        let mut is_inline = self.eat_keyword("inline");
        let mut scope = self.scopes.current;
        self.bump();
        loop {
            self.attributes();
            let name = self.identifier().unwrap_or(Symbol::EMPTY);
            if self.eat(TokenKind::Equal) {
                let entity = self.name()?.entity.unwrap_or(Entity::Unknown);
                self.declare(name, entity);
                return self.pass_to_semicolon();
            }
            scope = self.inner_namespace(scope, name, is_inline);
            if !self.eat(TokenKind::ColonColon) {
                break;
            }
            is_inline = self.eat_keyword("inline");
        }
        self.until(&[TokenKind::LeftBrace, TokenKind::Semicolon]);
        let body = self.group(TokenKind::LeftBrace)?;
        self.in_scope(scope, |parser| parser.within(body, Self::declarations));
        Some(())
    }

    fn inner_namespace(&mut self, outer: ScopeId, name: Symbol, is_inline: bool) -> ScopeId {
        if let Some(Entity::Namespace(known)) = self.scopes.own(outer, name, false) {
            return known;
        }
        let scope = self.scopes.add(ScopeKind::Namespace, Some(outer), name);
        self.scopes.declare(outer, name, Entity::Namespace(scope), self.rest.start);
        if is_inline || name == Symbol::EMPTY {
            self.import(outer, scope);
        }
        scope
    }

    fn using(&mut self) -> Option<()> {
        self.bump();
        if self.eat_keyword("namespace") || self.eat_keyword("enum") {
            let name = self.name()?;
            self.scopes.uses_std |= self.show(name.last) == "std";
            if let Some(used) = name.entity.and_then(|entity| self.scope_of(entity)) {
                self.import(self.scopes.current, used);
            }
        } else if self.attempt(Self::alias).is_none() {
            let names = self.until(&[TokenKind::Semicolon]);
            self.split(names)
                .into_iter()
                .for_each(|name| self.within(name, Self::using_declaration));
        }
        self.pass_to_semicolon()
    }

    fn using_declaration(&mut self) {
        self.eat_keyword("typename");
        let Some(name) = self.name() else { return };
        self.scopes.uses_std |= name.qualifier == Qualifier::Std;
        let home = self.scopes.home();
        match (name.entity, name.qualifier) {
            (Some(entity), _) => self.declare(name.last, entity),
            (None, Qualifier::Std) => {}
            // A member of a base that depends on the template's parameters.
            (None, _) if matches!(self.scopes[home].kind, ScopeKind::Class(_)) => {
                self.scopes[home].is_open = true
            }
            (None, _) => self.source.unseen = Unseen::Anything,
        }
    }

    /// `name = type`.
    fn alias(&mut self) -> Option<()> {
        let name = self.identifier()?;
        let oddities = self.classes.oddities;
        self.attributes();
        self.eat(TokenKind::Equal).then_some(())?;
        let ty = self.until(&[TokenKind::Semicolon]);
        if self.scopes.kind() == ScopeKind::Template {
            self.alias_template(name, ty);
        } else {
            let declared = self.whole(ty, Self::type_id);
            self.declare_typedef(name, declared.filter(|_| self.classes.oddities == oddities));
        }
        Some(())
    }

    fn declare_typedef(&mut self, name: Symbol, declared: Option<Declared>) {
        let declared = declared
            .unwrap_or_else(|| self.opaque_type(&self.qualified(self.scopes.home(), name)).into());
        if let TypeKind::Record(record) = self.outline.kind(declared.ty)
            && self.show(self.outline.records[record].name).ends_with("(anonymous)")
        {
            self.outline.records[record].name = name;
        }
        self.declare(name, Entity::Type(declared));
    }

    fn simple_declaration(&mut self, context: Context, items: &mut Vec<StatementId>) -> Option<()> {
        let mut start = self.position();
        let oddities = self.classes.oddities;
        let specifiers = self.specifiers(context)?;
        self.classes.oddities += usize::from(specifiers.is_virtual);
        if self.eat(TokenKind::Semicolon) {
            self.adopt_anonymous(specifiers.declared);
            return Some(());
        }
        if context == Context::Block
            && self.attempt(|parser| parser.structured_binding(specifiers, start, items)).is_some()
        {
            return self.end_declaration();
        }
        let base = specifiers.declared.unwrap_or_else(|| self.outline.ty(TypeKind::Void).into());
        loop {
            let declarator = self.declarator(base, context)?;
            match (&declarator.name, &declarator.signature) {
                (Some(name), _) if specifiers.is_typedef => {
                    let declared = Some(self.declared_by(&declarator));
                    self.declare_typedef(
                        name.last,
                        declared.filter(|_| self.classes.oddities == oddities),
                    );
                }
                (Some(_), Some(_)) => {
                    // With no type and no body, this may be a macro that brings its own semicolon.
                    if self.function(specifiers, &declarator)? || specifiers.declared.is_none() {
                        return Some(());
                    }
                }
                _ => self.object(specifiers, declarator, start, items)?,
            }
            if !self.eat(TokenKind::Comma) {
                return self.end_declaration();
            }
            start = self.position();
        }
    }

    /// The declaration in a loop's header or a condition has no semicolon of its own.
    fn end_declaration(&mut self) -> Option<()> {
        let is_in_header =
            self.at_end() && self.source.tokens[self.position()].kind != TokenKind::RightBrace;
        (is_in_header || self.eat(TokenKind::Semicolon)).then_some(())
    }

    /// The members of a union or a struct with no name count as those of the class around it.
    fn adopt_anonymous(&mut self, declared: Option<Declared>) {
        let inner = declared.and_then(|declared| self.class(declared.ty)).map(|class| class.scope);
        if let Some(inner) =
            inner.filter(|&inner| self.show(self.scopes[inner].name) == "(anonymous)")
        {
            self.import(self.scopes.current, inner);
            self.classes.oddities += 1;
        }
    }

    /// Declares a variable or a data member, and passes its initializer.
    fn object(
        &mut self,
        specifiers: Specifiers,
        declarator: Declarator,
        start: usize,
        items: &mut Vec<StatementId>,
    ) -> Option<()> {
        specifiers.declared?;
        if self.eat_keyword("asm") {
            self.bump();
        }
        let is_bit_field = self.at(TokenKind::Colon);
        let home = self.scopes.home();
        let initializer = self.initializer();
        let name = match declarator.name {
            None if is_bit_field => Symbol::EMPTY,
            ref name => name.as_ref()?.last,
        };
        match (self.scopes[home].kind, declarator.name) {
            (ScopeKind::Class(record), _) if !specifiers.is_static => {
                self.classes.all[record].has_constructors |= initializer.is_some() && !is_bit_field;
                self.declare_field(
                    record,
                    Field { name, declared: declarator.declared, is_bit_field },
                );
            }
            _ if self.scopes.kind() == ScopeKind::Template
                && declarator.scope == self.scopes.current =>
            {
                self.declare(name, Entity::Unknown);
            }
            (_, name) => {
                let declared = declarator.declared;
                let tokens = self.since(start);
                let object = Object {
                    name: name?,
                    specifiers,
                    declared,
                    tokens,
                    initializer: initializer.clone(),
                };
                self.in_scope(declarator.scope, |parser| parser.declare_object(object, items));
            }
        }
        // Outside a function nothing runs an initializer, but its lambdas are functions.
        if let Some(tokens) = initializer.filter(|_| self.scopes[home].kind != ScopeKind::Block)
            && self.templates.instances == 0
            && (self.has_directive(&tokens) || !self.functions.awaiting.is_empty())
        {
            self.in_scope(declarator.scope, |parser| parser.uses(tokens));
        }
        Some(())
    }

    /// Passes an initializer or a bit-field's width. Gives what follows `=`, or else all of it.
    pub(super) fn initializer(&mut self) -> Option<Tokens> {
        let start = self.position();
        match self.peek() {
            TokenKind::LeftParen | TokenKind::LeftBrace => {
                Some(start..self.after(start)).inspect(|all| self.rest.start = all.end)
            }
            TokenKind::Equal | TokenKind::Colon => {
                self.bump();
                Some(self.until(&[TokenKind::Comma, TokenKind::Semicolon, TokenKind::PragmaStart]))
            }
            _ => None,
        }
    }
}
