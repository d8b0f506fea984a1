//! Enumerations.

use super::*;
use crate::sema::Scalar;

impl Parser<'_> {
    pub(super) fn enumeration(&mut self) -> Option<Type> {
        self.bump();
        let oddities = self.classes.oddities;
        let is_scoped = self.eat_keyword("class") || self.eat_keyword("struct");
        self.attributes();
        let name = self.name();
        let has_base = self.at(TokenKind::Colon)
            && self.ahead(1) != TokenKind::Number
            && self.eat(TokenKind::Colon);
        let underlying = if has_base { Some(self.type_id()?.ty) } else { None };
        let body = self.group(TokenKind::LeftBrace);
        if let Some(name) = name.as_ref().filter(|_| body.is_none() && !has_base && !is_scoped) {
            let tag = self.scopes.lookup((name.last, true), self.position());
            return Some(self.named_type(&Name { entity: tag.or(name.entity), ..name.clone() }).ty);
        }
        let home = self.scopes.home();
        let scope = self.scopes.add(ScopeKind::Namespace, Some(self.scopes.current), Symbol::EMPTY);
        let fits = body.is_none_or(|body| {
            self.in_scope(scope, |parser| {
                parser.enumerators(body, underlying, (!is_scoped).then_some(home))
            })
        });
        self.attributes();
        let name = name.map(|name| (name.last, name.tokens.start));
        let ty = match underlying {
            Some(ty) => ty,
            None if is_scoped || fits && self.classes.oddities == oddities => {
                self.outline.integer_type(32)
            }
            None => {
                let spelling = format!("enum {}", self.qualified(home, name.unwrap_or_default().0));
                let name = self.intern(&spelling);
                self.outline.ty(TypeKind::Opaque { name, is_scalar: true })
            }
        };
        if let Some((name, position)) = name {
            self.scopes.declare_tag(home, name, Entity::Enumeration(ty, scope), position);
        }
        Some(ty)
    }

    /// Declares each here and in any `outer` scope. Tells whether all are sure to fit an `int`.
    fn enumerators(
        &mut self,
        body: Tokens,
        underlying: Option<Type>,
        outer: Option<ScopeId>,
    ) -> bool {
        let mut next = Some(0);
        let mut all_fit = true;
        self.within(body, |parser| {
            while let Some(name) = parser.identifier() {
                parser.attributes();
                if parser.eat(TokenKind::Equal) {
                    let value = parser.until(&[TokenKind::Comma]);
                    next = parser.constant(value);
                }
                let fits = next.is_some_and(|value| i32::try_from(value).is_ok());
                let own = Scalar::Integer { bits: if fits { 32 } else { 64 }, signed: true };
                let ty = underlying.unwrap_or_else(|| parser.outline.scalar_type(own));
                let entity =
                    Entity::Constant(next.filter(|_| parser.outline.scalar(ty).is_some()), ty);
                for scope in outer.into_iter().chain([parser.scopes.current]) {
                    parser.scopes.declare(scope, name, entity, parser.rest.start);
                }
                next = next.and_then(|value| value.checked_add(1));
                all_fit &= fits;
                parser.eat(TokenKind::Comma);
            }
        });
        all_fit
    }
}
