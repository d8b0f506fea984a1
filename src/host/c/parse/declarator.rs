//! Declarators and parameter lists.

use super::specifier::Specifiers;
use super::*;

/// Whether a declarator has a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    Required,
    Optional,
    Forbidden,
}

/// A declarator's steps, from the name outwards.
type Derivations = SmallVec<[Derivation; 4]>;

impl Specifiers {
    /// The declaration of something with no name and no derivations.
    pub(super) fn declaration(&self, span: Span) -> Declaration {
        let Specifiers { storage, is_thread_local, is_inline, attributes, .. } = *self;
        let ty = self.ty.unwrap_or(Type::ERROR);
        Declaration {
            name: Symbol::EMPTY,
            span,
            ty,
            storage,
            is_thread_local,
            is_inline,
            attributes,
        }
    }
}

impl Parser<'_> {
    /// Reads a declarator with its `asm` label and attributes. Also gives the step nearest its name.
    pub(super) fn declarator(
        &mut self,
        specifiers: &Specifiers,
        naming: Naming,
    ) -> Parsed<(Declaration, Option<Derivation>)> {
        let mut declaration = specifiers.declaration(self.previous);
        let mut derivations = Derivations::new();
        self.derivations(&mut declaration, &mut derivations, naming)?;
        if self.eat_keyword(Keyword::Asm) {
            declaration.attributes.link.symbol = Some(self.symbol_argument()?);
        }
        self.attributes(&mut declaration.attributes)?;
        let base = self.checker.resized(declaration.ty, &declaration.attributes, declaration.span);
        declaration.ty = self.checker.derive(base, &derivations, declaration.span);
        Ok((declaration, derivations.first().copied()))
    }

    fn derivations(
        &mut self,
        declaration: &mut Declaration,
        derivations: &mut Derivations,
        naming: Naming,
    ) -> Parsed<()> {
        let mut pointers = SmallVec::<[Qualifiers; 8]>::new();
        self.attributes(&mut declaration.attributes)?;
        while self.eat(TokenKind::Star) {
            pointers.push(self.qualifiers(&mut declaration.attributes)?);
        }
        if self.at_name() && naming != Naming::Forbidden {
            Token { text: declaration.name, span: declaration.span, .. } = self.bump();
        } else if self.at(TokenKind::LeftParen)
            && (naming == Naming::Required || self.at_inner_declarator())
        {
            self.parenthesized(|parser| parser.derivations(declaration, derivations, naming))?;
        } else if naming == Naming::Required {
            return Err(self.expected("a name"));
        }
        loop {
            if self.at(TokenKind::LeftParen) {
                let parameters = self.parenthesized(|parser| parser.scoped(Self::parameters))?;
                derivations.push(Derivation::Function(parameters));
            } else if self.at_attribute() {
                self.attributes(&mut declaration.attributes)?;
            } else if self.eat(TokenKind::LeftBracket) {
                derivations.push(self.nested(Self::array_suffix)?);
            } else {
                derivations.extend(pointers.into_iter().rev().map(Derivation::Pointer));
                return Ok(());
            }
        }
    }

    /// Whether the `(` at the cursor groups a declarator, where it could also start parameters.
    fn at_inner_declarator(&mut self) -> bool {
        let (mut position, mut depth) = (self.position + 1, 0_usize);
        loop {
            let token = self.token_at(position);
            let follows_keyword = self.keywords.of(self.tokens[position - 1]) == Keyword::Attribute;
            match token.kind {
                TokenKind::End => return false,
                TokenKind::LeftParen if depth > 0 || follows_keyword => depth += 1,
                TokenKind::RightParen if depth > 0 => depth -= 1,
                _ if depth > 0 || self.keywords.of(token) == Keyword::Attribute => {}
                kind => {
                    return !matches!(kind, TokenKind::RightParen | TokenKind::Ellipsis)
                        && !self.starts_type(token);
                }
            }
            position += 1;
        }
    }

    fn qualifiers(&mut self, attributes: &mut Attributes) -> Parsed<Qualifiers> {
        let mut qualifiers = Qualifiers::NONE;
        loop {
            self.attributes(attributes)?;
            let Keyword::Qualifier(qualifier) = self.keyword else { return Ok(qualifiers) };
            qualifiers = qualifiers.union(qualifier);
            self.bump();
        }
    }

    /// What follows `[`.
    fn array_suffix(&mut self) -> Parsed<Derivation> {
        self.eat_keyword(Keyword::Storage(StorageClass::Static));
        let qualifiers = self.qualifiers(&mut Attributes::default())?;
        self.eat_keyword(Keyword::Storage(StorageClass::Static));
        let is_star = self.at(TokenKind::Star)
            && self.peek(1).kind == TokenKind::RightBracket
            && self.eat(TokenKind::Star);
        let bound = (!self.at(TokenKind::RightBracket)).then(|| self.assignment()).transpose()?;
        self.expect(TokenKind::RightBracket)?;
        Ok(Derivation::Array { bound, is_star, qualifiers })
    }

    fn parameters(&mut self) -> Parsed<Parameters> {
        let mark = self.checker.pending.len();
        let mut variables = SmallVec::<[VariableId; 8]>::new();
        let is_old_style =
            self.at_name() && !self.starts_type(self.token) && !self.at_unknown_type();
        let mut form = if is_old_style || self.at(TokenKind::RightParen) {
            Form::Unprototyped
        } else {
            Form::Fixed
        };
        let mut has_more = !self.at(TokenKind::RightParen);
        while has_more {
            if !is_old_style && self.eat(TokenKind::Ellipsis) {
                form = Form::Variadic;
                break;
            }
            variables.extend(if is_old_style {
                Some(self.parameter_name()?)
            } else {
                self.parameter(variables.is_empty())?
            });
            has_more = self.eat(TokenKind::Comma);
        }
        let checker = &mut self.checker;
        let extents = checker.ast.list(checker.pending.drain(mark..));
        Ok(Parameters {
            scope: checker.scope,
            variables: checker.ast.list(variables),
            extents,
            form,
        })
    }

    fn parameter_name(&mut self) -> Parsed<VariableId> {
        let Token { text: name, span, .. } = self.name()?;
        let declaration = Declaration {
            name,
            span,
            ty: Type::INT,
            storage: Default::default(),
            is_thread_local: false,
            is_inline: false,
            attributes: Default::default(),
        };
        Ok(self.checker.declare_parameter(&declaration, Qualifiers::NONE))
    }

    /// Reads one parameter; a lone `void` is none.
    fn parameter(&mut self, is_first: bool) -> Parsed<Option<VariableId>> {
        if !self.at(TokenKind::Identifier) && !self.at_attribute() {
            return Err(self.expected("a parameter"));
        }
        let specifiers = self.specifiers()?;
        if is_first && specifiers.ty == Some(Type::VOID) && self.at(TokenKind::RightParen) {
            return Ok(None);
        }
        self.parameter_declarator(&specifiers, Naming::Optional).map(Some)
    }

    pub(super) fn parameter_declarator(
        &mut self,
        specifiers: &Specifiers,
        naming: Naming,
    ) -> Parsed<VariableId> {
        if specifiers.ty.is_none() {
            self.forbid_storage(specifiers, self.previous);
        }
        let (declaration, nearest) = self.declarator(specifiers, naming)?;
        let qualifiers = if let Some(Derivation::Array { qualifiers, .. }) = nearest {
            qualifiers
        } else {
            Qualifiers::NONE
        };
        Ok(self.checker.declare_parameter(&declaration, qualifiers))
    }
}
