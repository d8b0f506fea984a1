//! Primary expressions, and the builtins that have a syntax of their own.

use super::*;

impl Parser<'_> {
    #[inline]
    pub(super) fn primary(&mut self) -> Parsed<ExpressionId> {
        let start = self.token.span;
        match self.token.kind {
            TokenKind::Identifier if self.keyword == Keyword::None => self.named(),
            TokenKind::Number => Ok(self.number()),
            TokenKind::Character => Ok(self.character()),
            TokenKind::String => Ok(self.string()),
            TokenKind::LeftParen => {
                let inner = self.parenthesized(|parser| match parser.at(TokenKind::LeftBrace) {
                    true => parser.statement_expression(),
                    false => parser.expression(),
                })?;
                self.checker.ast[inner].span = self.since(start);
                Ok(inner)
            }
            TokenKind::AmpAmp => {
                self.bump();
                let name = self.name()?.text;
                Ok(self.checker.label_address(name, self.since(start)))
            }
            _ => self.special_form(),
        }
    }

    /// What the name at the cursor stands for. Most operands are such.
    #[inline(always)]
    pub(super) fn named(&mut self) -> Parsed<ExpressionId> {
        let name = self.bump();
        if self.at(TokenKind::LeftParen) && self.checker.lookup(name.text).is_none() {
            return self.undeclared_call(name);
        }
        Ok(self.checker.identifier(name.text, name.span))
    }

    #[cold]
    fn undeclared_call(&mut self, name: Token) -> Parsed<ExpressionId> {
        let mut arguments = self.arguments()?;
        Ok(self.checker.call_undeclared(
            name.text,
            name.span,
            &mut arguments,
            self.since(name.span),
        ))
    }

    fn special_form(&mut self) -> Parsed<ExpressionId> {
        let (start, mark) = (self.token.span, self.checker.pending.len());
        let operands = match self.keyword {
            Keyword::FunctionName => {
                self.bump();
                return Ok(self.checker.function_name(start));
            }
            Keyword::Generic => Self::generic_selection,
            Keyword::ChooseExpr => Self::choice,
            Keyword::Offsetof => Self::offset_of,
            Keyword::TypesCompatible => Self::types_compatible,
            Keyword::VaArg => Self::va_arg,
            _ => return Err(self.expected("an expression")),
        };
        self.bump();
        let result = self.parenthesized(operands)?;
        self.checker.ast[result].span = self.since(start);
        Ok(self.checker.with_pending(mark, result))
    }

    fn statement_expression(&mut self) -> Parsed<ExpressionId> {
        let (start, mark) = (self.token.span, self.checker.items.len());
        if self.checker.signature().is_none() {
            self.checker.fault(
                &codes::MISPLACED_STATEMENT,
                start,
                "a statement expression must be in a function",
            );
            return Err(Reported);
        }
        self.scoped(|parser| {
            parser.checker.raise_barrier(start, "a statement expression");
            parser.block_items()?;
            Ok(parser.checker.statement_expression(mark, parser.since(start)))
        })
    }

    fn generic_selection(&mut self) -> Parsed<ExpressionId> {
        let control = self.assignment()?;
        let mut associations = Vec::new();
        while self.eat(TokenKind::Comma) {
            let ty = (!self.eat_keyword(Keyword::Default)).then(|| self.type_name()).transpose()?;
            self.expect(TokenKind::Colon)?;
            associations.push((ty, self.assignment()?));
        }
        Ok(self.checker.generic_selection(control, &associations))
    }

    fn choice(&mut self) -> Parsed<ExpressionId> {
        let condition = self.assignment()?;
        let (then, otherwise) =
            (self.after_comma(Self::assignment)?, self.after_comma(Self::assignment)?);
        Ok(match self.checker.constant(condition, "the condition of `__builtin_choose_expr`") {
            Some(0) => otherwise,
            Some(_) => then,
            None => self.checker.poison(self.previous),
        })
    }

    fn offset_of(&mut self) -> Parsed<ExpressionId> {
        let start = self.token.span;
        let ty = self.type_name()?;
        let name = self.after_comma(Self::name)?;
        let object = self.checker.object_at_zero(ty, start);
        let member = self.checker.member(object, false, name.text, name.span);
        let member = self.postfix(member)?;
        Ok(self.checker.offset_of(member, self.since(start)))
    }

    fn types_compatible(&mut self) -> Parsed<ExpressionId> {
        let mark = self.checker.pending.len();
        let (left, right) = (self.type_name()?, self.after_comma(Self::type_name)?);
        self.checker.pending.truncate(mark);
        let are_alike = self.checker.ast.types.are_alike(left, right);
        Ok(self.checker.integer(are_alike.into(), Type::INT, self.previous))
    }

    fn va_arg(&mut self) -> Parsed<ExpressionId> {
        let start = self.token.span;
        let (list, ty) = (self.assignment()?, self.after_comma(Self::type_name)?);
        Ok(self.checker.va_arg(list, ty, self.since(start)))
    }

    fn after_comma<T>(&mut self, parse: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(TokenKind::Comma)?;
        parse(self)
    }
}
