//! Expressions with operators, by precedence climbing.

use super::*;

/// The operator that a token is between two operands, and how tightly it binds.
#[inline]
fn infix(kind: TokenKind) -> Option<(Infix, u8)> {
    use BinaryOperator::*;
    use Infix::{Arithmetic, Logical};
    Some(match kind {
        TokenKind::Star => (Arithmetic(Multiply), 10),
        TokenKind::Slash => (Arithmetic(Divide), 10),
        TokenKind::Percent => (Arithmetic(Remainder), 10),
        TokenKind::Plus => (Arithmetic(Add), 9),
        TokenKind::Minus => (Arithmetic(Subtract), 9),
        TokenKind::ShiftLeft => (Arithmetic(ShiftLeft), 8),
        TokenKind::ShiftRight => (Arithmetic(ShiftRight), 8),
        TokenKind::Less => (Infix::Comparison(Comparison::Less), 7),
        TokenKind::LessEqual => (Infix::Comparison(Comparison::LessEqual), 7),
        TokenKind::Greater => (Infix::Comparison(Comparison::Greater), 7),
        TokenKind::GreaterEqual => (Infix::Comparison(Comparison::GreaterEqual), 7),
        TokenKind::EqualEqual => (Infix::Comparison(Comparison::Equal), 6),
        TokenKind::BangEqual => (Infix::Comparison(Comparison::NotEqual), 6),
        TokenKind::Amp => (Arithmetic(And), 5),
        TokenKind::Caret => (Arithmetic(Xor), 4),
        TokenKind::Pipe => (Arithmetic(Or), 3),
        TokenKind::AmpAmp => (Logical(LogicalOperator::And), 2),
        TokenKind::PipePipe => (Logical(LogicalOperator::Or), 1),
        _ => return None,
    })
}

/// Whether a token assigns, and if so with which operator.
#[inline]
fn assignment_operator(kind: TokenKind) -> Option<Option<BinaryOperator>> {
    Some(Some(match kind {
        TokenKind::Equal => return Some(None),
        TokenKind::PlusEqual => BinaryOperator::Add,
        TokenKind::MinusEqual => BinaryOperator::Subtract,
        TokenKind::StarEqual => BinaryOperator::Multiply,
        TokenKind::SlashEqual => BinaryOperator::Divide,
        TokenKind::PercentEqual => BinaryOperator::Remainder,
        TokenKind::ShiftLeftEqual => BinaryOperator::ShiftLeft,
        TokenKind::ShiftRightEqual => BinaryOperator::ShiftRight,
        TokenKind::AmpEqual => BinaryOperator::And,
        TokenKind::PipeEqual => BinaryOperator::Or,
        TokenKind::CaretEqual => BinaryOperator::Xor,
        _ => return None,
    }))
}

/// These give an lvalue as it is; [`Checker::value`] makes a value of it.
impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<ExpressionId> {
        let mut result = self.assignment()?;
        while self.eat(TokenKind::Comma) {
            let next = self.assignment()?;
            result = self.checker.comma(result, next);
        }
        Ok(result)
    }

    pub(super) fn assignment(&mut self) -> Parsed<ExpressionId> {
        let target = self.conditional()?;
        let Some(operator) = assignment_operator(self.token.kind) else { return Ok(target) };
        self.bump();
        let value = self.nested(Self::assignment)?;
        Ok(self.checker.assign(operator, target, value))
    }

    #[inline]
    pub(super) fn conditional(&mut self) -> Parsed<ExpressionId> {
        let condition = self.binary(0)?;
        if !self.eat(TokenKind::Question) {
            return Ok(condition);
        }
        self.nested(|parser| {
            let then = (!parser.at(TokenKind::Colon)).then(|| parser.expression()).transpose()?;
            parser.expect(TokenKind::Colon)?;
            let otherwise = parser.conditional()?;
            Ok(parser.checker.conditional(condition, then, otherwise))
        })
    }

    /// Operands joined by operators that bind more tightly than `floor`.
    fn binary(&mut self, floor: u8) -> Parsed<ExpressionId> {
        let mut left = if self.at_name() {
            self.named().and_then(|name| self.postfix(name))?
        } else {
            self.unary()?
        };
        while let Some((operator, precedence)) =
            infix(self.token.kind).filter(|infix| infix.1 > floor)
        {
            self.bump();
            let right = self.binary(precedence)?;
            left = self.checker.infix(operator, left, right);
        }
        Ok(left)
    }

    /// A cast expression, in the grammar's terms.
    fn unary(&mut self) -> Parsed<ExpressionId> {
        use TokenKind::*;
        match (self.token.kind, self.keyword) {
            (Plus | Minus | Tilde | Bang | Star | Amp | PlusPlus | MinusMinus, _) => {
                self.prefixed()
            }
            (_, Keyword::Real | Keyword::Imag | Keyword::Extension) => self.prefixed(),
            (_, Keyword::Sizeof | Keyword::Alignof) => self.nested(Self::measure),
            (LeftParen, _) if self.at_parenthesized_type() => self.nested(Self::cast),
            _ => {
                let primary = self.primary()?;
                self.postfix(primary)
            }
        }
    }

    fn prefixed(&mut self) -> Parsed<ExpressionId> {
        let (keyword, operator) = (self.keyword, self.bump());
        let operand = self.nested(Self::unary)?;
        let (span, checker) = (self.since(operator.span), &mut self.checker);
        Ok(match operator.kind {
            TokenKind::Plus => checker.unary(None, operand, span),
            TokenKind::Minus => checker.unary(Some(UnaryOperator::Negate), operand, span),
            TokenKind::Tilde => checker.unary(Some(UnaryOperator::Complement), operand, span),
            TokenKind::Bang => checker.unary(Some(UnaryOperator::Not), operand, span),
            TokenKind::Star => checker.deref(operand, span),
            TokenKind::Amp => checker.address_of(operand, span),
            TokenKind::PlusPlus => checker.step(operand, false, false, span),
            TokenKind::MinusMinus => checker.step(operand, true, false, span),
            _ if keyword == Keyword::Extension => operand,
            _ => checker.complex_part(operand, keyword == Keyword::Imag, span),
        })
    }

    /// A cast, or a compound literal.
    fn cast(&mut self) -> Parsed<ExpressionId> {
        let (start, mark) = (self.token.span, self.checker.pending.len());
        let ty = self.parenthesized(Self::type_name)?;
        if self.at(TokenKind::LeftBrace) {
            return self.compound_literal(ty, start, mark);
        }
        let operand = self.unary()?;
        let cast = self.checker.cast(operand, ty, self.since(start));
        Ok(self.checker.with_pending(mark, cast))
    }

    fn compound_literal(&mut self, ty: Type, start: Span, mark: usize) -> Parsed<ExpressionId> {
        let variable = self.checker.hidden_variable(ty, self.since(start));
        self.initializer(variable)?;
        self.checker.ast[variable].is_used = true;
        let (ty, span) = (self.checker.ast[variable].ty, self.since(start));
        let literal = self.checker.node(ExpressionKind::CompoundLiteral(variable), ty, span);
        let literal = self.checker.with_pending(mark, literal);
        self.postfix(literal)
    }

    /// `sizeof` or `_Alignof`.
    fn measure(&mut self) -> Parsed<ExpressionId> {
        let (is_size, start) = (self.keyword == Keyword::Sizeof, self.bump().span);
        let (open, mark) = (self.token.span, self.checker.pending.len());
        let named = self
            .at_parenthesized_type()
            .then(|| self.parenthesized(Self::type_name))
            .transpose()?;
        let (ty, alignment) = match named {
            Some(ty) if !self.at(TokenKind::LeftBrace) => {
                (ty, self.checker.ast.types.alignment(ty))
            }
            _ => {
                let operand = match named {
                    Some(ty) => self.compound_literal(ty, open, mark)?,
                    None => self.unary()?,
                };
                (self.checker.operand_type(operand, true), self.checker.alignment_of(operand))
            }
        };
        let (span, checker) = (self.since(start), &mut self.checker);
        if !is_size || !checker.ast.types.has_variable_size(ty) {
            checker.pending.truncate(mark);
        }
        let result = if is_size {
            checker.size_of(ty, span)
        } else {
            checker.integer(alignment, Type::SIZE, span)
        };
        Ok(checker.with_pending(mark, result))
    }

    #[inline(always)]
    pub(super) fn postfix(&mut self, operand: ExpressionId) -> Parsed<ExpressionId> {
        use TokenKind::*;
        match self.token.kind {
            LeftBracket | LeftParen | Dot | Arrow | PlusPlus | MinusMinus => self.suffixes(operand),
            _ => Ok(operand),
        }
    }

    fn suffixes(&mut self, mut operand: ExpressionId) -> Parsed<ExpressionId> {
        use TokenKind::*;
        loop {
            let (kind, start) = (self.token.kind, self.checker.span(operand));
            operand = match kind {
                LeftBracket => {
                    self.bump();
                    let index = self.nested(Self::expression)?;
                    self.expect(RightBracket)?;
                    self.checker.index(operand, index, self.since(start))
                }
                LeftParen => {
                    let mut arguments = self.arguments()?;
                    self.checker.call(operand, &mut arguments, self.since(start))
                }
                Dot | Arrow => {
                    self.bump();
                    let name = self.name()?;
                    self.checker.member(operand, kind == Arrow, name.text, name.span)
                }
                PlusPlus | MinusMinus => {
                    self.bump();
                    self.checker.step(operand, kind == MinusMinus, true, self.since(start))
                }
                _ => return Ok(operand),
            };
        }
    }

    pub(super) fn arguments(&mut self) -> Parsed<SmallVec<[ExpressionId; 8]>> {
        self.parenthesized(|parser| {
            let mut arguments = SmallVec::new();
            let mut has_more = !parser.at(TokenKind::RightParen);
            while has_more {
                arguments.push(parser.assignment()?);
                has_more = parser.eat(TokenKind::Comma);
            }
            Ok(arguments)
        })
    }
}
