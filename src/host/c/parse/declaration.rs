//! Declarations and function definitions.

use super::declarator::Naming;
use super::specifier::Specifiers;
use super::*;
use crate::host::family::pragma::Place;

impl Parser<'_> {
    pub(super) fn external_declaration(&mut self) -> Parsed<()> {
        while self.eat_keyword(Keyword::Extension) {}
        match (self.token.kind, self.keyword) {
            (TokenKind::Semicolon, _) => self.semicolon(),
            (TokenKind::PragmaStart, _) => self.directive(Place::File).map(drop),
            (_, Keyword::Asm) => {
                self.checker.fault(
                    &codes::UNSUPPORTED,
                    self.token.span,
                    "`asm` at file scope is not supported",
                );
                Err(Reported)
            }
            (
                TokenKind::Identifier | TokenKind::Star | TokenKind::LeftBracket,
                Keyword::None | Keyword::StaticAssert,
            ) => self.declaration(),
            (_, keyword) if keyword.is_specifier() => self.declaration(),
            _ => Err(self.expected("a declaration")),
        }
    }

    /// Whether a declaration starts at the cursor, inside a function.
    #[inline]
    pub(super) fn at_declaration(&mut self) -> bool {
        match self.keyword {
            Keyword::None if self.starts_type(self.token) => self.peek(1).kind != TokenKind::Colon,
            Keyword::None => self.at_unknown_type(),
            Keyword::Extension => {
                let next = self.peek(1);
                self.starts_type(next)
            }
            keyword => keyword.is_specifier() || keyword == Keyword::StaticAssert,
        }
    }

    /// Reads a declaration, and adds what it does at run time to the open block.
    pub(super) fn declaration(&mut self) -> Parsed<()> {
        if self.keyword == Keyword::StaticAssert {
            return self.static_assertion();
        }
        let mark = self.checker.pending.len();
        let specifiers = self.specifiers()?;
        self.checker.declare_pending(mark);
        if self.eat(TokenKind::Semicolon) {
            return Ok(());
        }
        loop {
            let (declaration, nearest) = self.declarator(&specifiers, Naming::Required)?;
            self.checker.declare_pending(mark);
            if let Some(Derivation::Function(parameters)) = nearest
                && declaration.storage != Some(StorageClass::Typedef)
                && self.at_body(parameters)
            {
                return self.function_definition(declaration, parameters);
            }
            self.declared(declaration, &specifiers)?;
            if !self.eat(TokenKind::Comma) {
                return self.semicolon();
            }
        }
    }

    /// Declares what one declarator names, and reads its initializer.
    fn declared(&mut self, mut declaration: Declaration, specifiers: &Specifiers) -> Parsed<()> {
        if declaration.storage == Some(StorageClass::Typedef) {
            self.checker.declare_typedef(&declaration);
        } else if self.checker.ast.types.is_function(declaration.ty) {
            self.checker.declare_function(&declaration, false);
        } else if specifiers.ty.is_none() {
            self.expect(TokenKind::Equal)?;
            let value = self.assignment()?;
            let value = self.checker.value(value);
            declaration.ty = self.checker.ty(value).with(specifiers.qualifiers);
            let variable = self.checker.declare_variable(&declaration, true);
            self.checker.initialize(variable, value);
            self.checker.complete_variable(variable, declaration.attributes.cleanup);
        } else {
            let has_initializer = self.eat(TokenKind::Equal);
            let variable = self.checker.declare_variable(&declaration, has_initializer);
            if has_initializer {
                self.initializer(variable)?;
            }
            self.checker.complete_variable(variable, declaration.attributes.cleanup);
        }
        Ok(())
    }

    fn at_body(&self, parameters: Parameters) -> bool {
        let has_names = parameters.form == Form::Unprototyped && !parameters.variables.is_empty();
        self.at(TokenKind::LeftBrace) || has_names && self.starts_type(self.token)
    }

    fn function_definition(
        &mut self,
        declaration: Declaration,
        mut parameters: Parameters,
    ) -> Parsed<()> {
        if self.checker.scope != ScopeId::FILE {
            self.checker.fault(
                &codes::UNSUPPORTED,
                declaration.span,
                "nested functions are not supported",
            );
            self.checker.declare_function(&declaration, false);
            return Err(Reported);
        }
        self.checker.reopen_scope(parameters);
        if parameters.form == Form::Unprototyped && !parameters.variables.is_empty() {
            let message =
                format!("old-style definition of `{}`", self.checker.text(declaration.name));
            self.checker.fault(&codes::OLD_STYLE_DEFINITION, declaration.span, message);
            let mark = self.checker.pending.len();
            while self.starts_type(self.token) {
                self.recovering(|parser| parser.parameter_declaration(parameters.variables));
            }
            parameters.extents = self.checker.ast.list(self.checker.pending.drain(mark..));
        }
        let (start, mark) = (self.token.span, self.checker.items.len());
        self.checker.begin_function(declaration, parameters);
        let outcome = self.block_items();
        let body = self.checker.block(mark, self.since(start));
        self.checker.end_function(body);
        outcome
    }

    /// One declaration between an old-style definition's declarator and its body.
    fn parameter_declaration(&mut self, listed: List<VariableId>) -> Parsed<()> {
        let specifiers = self.specifiers()?;
        loop {
            let declared = self.parameter_declarator(&specifiers, Naming::Required)?;
            let (ast, Variable { name, span, .. }) =
                (&self.checker.ast, &self.checker.ast[declared]);
            if !ast[listed].iter().any(|&parameter| ast[parameter].name == *name) {
                let message =
                    format!("`{}` is not in the list of parameters", self.checker.text(*name));
                self.checker.fault(&codes::UNDECLARED, *span, message);
            }
            if !self.eat(TokenKind::Comma) {
                return self.semicolon();
            }
        }
    }

    pub(super) fn static_assertion(&mut self) -> Parsed<()> {
        self.bump();
        let (condition, message) = self.parenthesized(|parser| {
            let condition = parser.conditional()?;
            Ok((
                condition,
                parser.eat(TokenKind::Comma).then(|| parser.string_bytes()).transpose()?,
            ))
        })?;
        self.checker.static_assertion(condition, message.as_deref());
        self.semicolon()
    }
}
