//! Declarators, which derive a type and give it a name, and the parameters of functions.

use smallvec::SmallVec;

use super::name::Qualifier;
use super::specifier::Context;
use super::*;

/// A type that takes more steps than this to derive is opaque, so that all walks over one are short.
const MOST_DERIVATIONS: usize = 32;

pub struct Declarator {
    pub name: Option<Name>,
    /// The type, or for a function that of its result.
    pub declared: Declared,
    pub signature: Option<Signature>,
    /// The scope in which the rest of the declaration is read.
    pub scope: ScopeId,
}

/// What makes a declarator a function's.
#[derive(Clone)]
pub struct Signature {
    pub parameters: Tokens,
    /// Whether it is a method that leaves its object as it is.
    pub is_const: bool,
    /// The type after `->`.
    result: Option<Declared>,
}

pub struct Parameter {
    pub name: Option<Name>,
    /// Its type once an array or a function has become a pointer.
    pub declared: Declared,
    pub declared_array: Option<Type>,
    pub has_default: bool,
}

enum Derivation {
    Pointer { is_const: bool },
    Reference,
    MemberPointer,
    Array(Bound),
    Function(Signature),
}

/// The steps from the specifiers' type to the declared one, last first.
type Derivations = SmallVec<[Derivation; 4]>;

impl Parser<'_> {
    /// A type with no name, as in a cast.
    pub(super) fn type_id(&mut self) -> Option<Declared> {
        let base = self.specifiers(Context::TypeId)?.declared?;
        let declarator = self.declarator(base, Context::TypeId)?;
        Some(self.declared_by(&declarator))
    }

    /// The type of what a declarator declares, be it a function.
    pub(super) fn declared_by(&mut self, declarator: &Declarator) -> Declared {
        match declarator.signature {
            Some(_) => self.outline.ty(TypeKind::Function).into(),
            None => declarator.declared,
        }
    }

    pub(super) fn declarator(&mut self, base: Declared, context: Context) -> Option<Declarator> {
        let start = self.position();
        let mut derivations = Derivations::new();
        let (name, scope) = self.in_scope(self.scopes.current, |parser| {
            Some((parser.derivations(context, &mut derivations)?, parser.scopes.current))
        })?;
        let mut declarator = Declarator { name, declared: base, signature: None, scope };
        for derivation in derivations.into_iter().rev() {
            let inner = self.declared_by(&declarator);
            (declarator.declared, declarator.signature) = self.derive(inner, derivation, start);
        }
        let levels =
            std::iter::successors(Some(declarator.declared.ty), |&ty| self.outline.element(ty));
        if levels.take(MOST_DERIVATIONS + 1).count() > MOST_DERIVATIONS {
            declarator.declared.ty = self.opaque_type(&format!("(deep type {start})"));
        }
        Some(declarator)
    }

    fn derive(
        &mut self,
        inner: Declared,
        step: Derivation,
        start: usize,
    ) -> (Declared, Option<Signature>) {
        let declared = match step {
            Derivation::Pointer { is_const } => {
                Declared { is_const, ..self.pointer_to(inner.ty).into() }
            }
            Derivation::Reference => Declared { is_reference: true, ..inner },
            Derivation::MemberPointer => {
                self.opaque_type(&format!("(member pointer {start})")).into()
            }
            Derivation::Array(extent) => Declared { ty: self.array_of(inner.ty, extent), ..inner },
            Derivation::Function(signature) => {
                return (signature.result.unwrap_or(inner), Some(signature));
            }
        };
        (declared, None)
    }

    pub(super) fn array_of(&mut self, element: Type, extent: Bound) -> Type {
        self.outline.ty(TypeKind::Array {
            element,
            lower: Bound::Constant(0),
            extent,
            stride: None,
        })
    }

    /// Gives the name, if there is one. A qualified one moves the parser to its scope.
    fn derivations(&mut self, context: Context, steps: &mut Derivations) -> Option<Option<Name>> {
        let prefixes: Derivations = std::iter::from_fn(|| self.prefix()).collect();
        let name = match self.attempt(|parser| parser.inner_declarator(context)) {
            Some(inner) => self.nested(|parser| {
                parser.whole(inner, |parser| parser.derivations(context, steps))
            })?,
            None if context == Context::TypeId => None,
            None => self.name().inspect(|name| self.enter_owner(name)),
        };
        loop {
            self.attributes();
            if let Some(extent) = self.group(TokenKind::LeftBracket) {
                steps.push(Derivation::Array(self.extent(extent)));
            } else if self.at(TokenKind::LeftParen)
                && (name.is_none() || self.at_parameters(context))
            {
                steps.push(Derivation::Function(self.signature()?));
            } else {
                steps.extend(prefixes.into_iter().rev());
                return Some(name);
            }
        }
    }

    fn prefix(&mut self) -> Option<Derivation> {
        self.eat(TokenKind::Ellipsis);
        if self.eat(TokenKind::Amp) || self.eat(TokenKind::AmpAmp) {
            self.pointer_qualifiers();
            return Some(Derivation::Reference);
        }
        let is_member = self.at_member_pointer();
        if is_member {
            self.until(&[TokenKind::Star]);
        }
        let is_const = self.eat(TokenKind::Star).then(|| self.pointer_qualifiers())?;
        Some(if is_member { Derivation::MemberPointer } else { Derivation::Pointer { is_const } })
    }

    fn at_member_pointer(&mut self) -> bool {
        matches!(self.ahead(1), TokenKind::ColonColon | TokenKind::Less)
            && self.look(|parser| parser.name().is_some() && parser.at(TokenKind::ColonColon))
    }

    /// Tells whether `const` is among them. A name before the declared one is a macro for another.
    fn pointer_qualifiers(&mut self) -> bool {
        let mut is_const = false;
        loop {
            self.attributes();
            match self.keyword() {
                "const" => is_const = true,
                "volatile" | "__restrict" => {}
                "" if self.at_name()
                    && (self.is_name_at(self.position() + 1)
                        || self.keyword_at(self.position() + 1) == "const") => {}
                _ => return is_const,
            }
            self.bump();
        }
    }

    /// What is inside `(*name)` or `(name)`.
    fn inner_declarator(&mut self, context: Context) -> Option<Tokens> {
        let inner = self.group(TokenKind::LeftParen)?;
        let is_lone_name = inner.len() == 1 && self.is_name_at(inner.start);
        let is_inner = matches!(
            self.kind_at(inner.start),
            TokenKind::Star | TokenKind::Amp | TokenKind::AmpAmp
        ) || is_lone_name && matches!(context, Context::Member | Context::Block)
            || self.within(inner.clone(), Self::at_member_pointer);
        is_inner.then_some(inner)
    }

    /// The rest of `void Grid<T>::fill(Cell value)` sees the class, and the template's parameters.
    fn enter_owner(&mut self, name: &Name) {
        let owner = match name.qualifier {
            Qualifier::None | Qualifier::Std => return,
            Qualifier::Scope(owner) => owner,
            Qualifier::Unknown(end) => self.unseen_class(name.tokens.start..end),
        };
        let bridge = self.scopes.add(ScopeKind::Template, Some(owner), Symbol::EMPTY);
        let is_template = |&scope: &ScopeId| self.scopes[scope].kind == ScopeKind::Template;
        let templates = self.scopes.outwards(self.scopes.current).take_while(is_template).collect();
        self.scopes[bridge].imports = templates;
        self.scopes.current = bridge;
    }

    /// Whether the parentheses after a name hold parameters, and not a variable's first value.
    fn at_parameters(&mut self, context: Context) -> bool {
        let inside = self.inside(self.position());
        let next = self.after(self.position());
        let ends =
            matches!(self.kind_at(next), TokenKind::Semicolon | TokenKind::Comma | TokenKind::End);
        let is_in_class = matches!(self.scopes.kind(), ScopeKind::Class(_));
        if inside.is_empty() || !ends || is_in_class || context == Context::Parameter {
            return true;
        }
        self.within(inside, |parser| {
            parser.attributes();
            parser.at(TokenKind::Ellipsis)
                || parser.at_declaration()
                || context == Context::Member
                    && parser.name().is_some_and(|name| name.may_be_type())
                    && !matches!(parser.peek(), TokenKind::LeftParen | TokenKind::LeftBrace)
        })
    }

    /// The parameters at the cursor, if there are any, and all that may follow them.
    pub(super) fn signature(&mut self) -> Option<Signature> {
        let parameters = self.group(TokenKind::LeftParen).unwrap_or(self.since(self.position()));
        let mut signature = Signature { parameters, is_const: false, result: None };
        loop {
            self.attributes();
            match (self.keyword(), self.peek()) {
                ("const", _) => signature.is_const = true,
                (
                    "volatile" | "__restrict" | "mutable" | "static" | "constexpr" | "consteval",
                    _,
                ) => {}
                ("noexcept" | "throw" | "asm", _) if self.ahead(1) == TokenKind::LeftParen => {
                    _ = self.bump()
                }
                ("noexcept", _) | (_, TokenKind::Amp | TokenKind::AmpAmp) => {}
                (_, TokenKind::Arrow) => {
                    self.bump();
                    // The type may name parameters, which are not in scope here.
                    let base = self.nested(|parser| parser.specifiers(Context::TypeId))?.declared?;
                    signature.result = Some(
                        self.nested(|parser| parser.declarator(base, Context::TypeId))?.declared,
                    );
                    continue;
                }
                ("requires", _) => {
                    self.requires_clause()?;
                    continue;
                }
                _ if self.at_word("override") || self.at_word("final") => {}
                _ if self.at_name()
                    && matches!(self.ahead(1), TokenKind::LeftBrace | TokenKind::Semicolon) => {}
                _ => return Some(signature),
            }
            self.bump();
        }
    }

    fn extent(&mut self, tokens: Tokens) -> Bound {
        if tokens.is_empty() {
            return Bound::Unknown;
        }
        let index = self.outline.index_type();
        let Some(extent) = self.nested(|parser| Some(parser.converted(tokens, index))) else {
            return Bound::Unknown;
        };
        self.outline.constant(extent).map_or(Bound::Stored(extent), Bound::Constant)
    }

    /// The parameter that is all of `tokens`. There is none in `(void)` or for `...`.
    pub(super) fn parameter(&mut self, tokens: Tokens) -> Option<Parameter> {
        self.within(tokens, |parser| {
            parser.eat_keyword("this");
            let mut base =
                parser.nested(|parser| parser.specifiers(Context::Parameter))?.declared?;
            if base.ty == parser.placeholder() {
                base.ty = parser.opaque_type(&parser.text(parser.position() - 1..parser.rest.end));
            }
            let declarator = parser.declarator(base, Context::Parameter)?;
            let mut declared = parser.declared_by(&declarator);
            let mut declared_array = None;
            match parser.outline.kind(declared.ty) {
                TypeKind::Void => return None,
                TypeKind::Function => declared = parser.pointer_to(declared.ty).into(),
                TypeKind::Array { element, .. } if !declared.is_reference => {
                    declared_array =
                        Some(declared.ty).filter(|&array| parser.outline.layout(array).is_some());
                    declared = parser.pointer_to(element).into();
                }
                _ => {}
            }
            let has_default = parser.at(TokenKind::Equal);
            Some(Parameter { name: declarator.name, declared, declared_array, has_default })
        })
    }
}
