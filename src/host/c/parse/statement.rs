//! Statements.

use super::*;
use crate::host::family::pragma::Place;

impl Parser<'_> {
    /// `{ items }`, which are added to the open block.
    pub(super) fn block_items(&mut self) -> Parsed<()> {
        self.expect(TokenKind::LeftBrace)?;
        while !self.at(TokenKind::RightBrace) && !self.at(TokenKind::End) {
            self.recovering(Self::block_item);
        }
        self.expect(TokenKind::RightBrace)
    }

    fn block_item(&mut self) -> Parsed<()> {
        if self.at(TokenKind::LeftBracket) && self.at_attribute()
            || self.keyword == Keyword::Attribute
        {
            return self.attributed_item();
        }
        let statement = if self.at(TokenKind::PragmaStart) {
            self.nested(|parser| parser.directive(Place::Block))?
        } else if self.at_declaration() {
            return self.declaration();
        } else if self.eat_keyword(Keyword::Label) {
            return self.local_labels();
        } else {
            Some(self.statement()?)
        };
        self.checker.items.extend(statement);
        Ok(())
    }

    /// Attributes belong to a declaration if one follows, and are otherwise hints like `fallthrough`.
    fn attributed_item(&mut self) -> Parsed<()> {
        let start = self.position;
        while self.at_attribute() {
            self.eat_keyword(Keyword::Attribute);
            self.skip_group()?;
        }
        if !self.at_declaration() {
            return self.block_item();
        }
        self.seek(start);
        self.declaration()
    }

    fn local_labels(&mut self) -> Parsed<()> {
        loop {
            let name = self.name()?;
            self.checker.declare_local_label(name.text, name.span);
            if !self.eat(TokenKind::Comma) {
                return self.semicolon();
            }
        }
    }

    pub(super) fn statement(&mut self) -> Parsed<StatementId> {
        self.nested(|parser| {
            parser.skip_attributes()?;
            let start = parser.token.span;
            let kind = match (parser.token.kind, parser.keyword) {
                (TokenKind::LeftBrace, _) => return parser.scoped(Self::block),
                (TokenKind::PragmaStart, _) => match parser.directive(Place::Statement)? {
                    Some(statement) => return Ok(statement),
                    None => StatementKind::Empty,
                },
                (_, Keyword::If) => return parser.if_statement(),
                (_, Keyword::While) => return parser.breakable(Self::while_statement),
                (_, Keyword::Do) => return parser.breakable(Self::do_statement),
                (_, Keyword::For) => {
                    return parser.scoped(|parser| parser.breakable(Self::for_statement));
                }
                (_, Keyword::Switch) => return parser.breakable(Self::switch_statement),
                _ if parser.at_label() => return parser.labeled_statement(),
                _ => {
                    let kind = parser.simple_statement()?;
                    parser.semicolon()?;
                    kind
                }
            };
            Ok(parser.checker.statement(kind, parser.since(start)))
        })
    }

    /// A statement that ends with `;`, up to that.
    fn simple_statement(&mut self) -> Parsed<StatementKind> {
        let (keyword, start) = (self.keyword, self.token.span);
        Ok(match keyword {
            Keyword::Break | Keyword::Continue => {
                self.bump();
                let flow = &self.checker.flow;
                let (jump, complaint) = match keyword {
                    Keyword::Break => (
                        flow.break_target.map(StatementKind::Break),
                        "`break` outside a loop or a `switch`",
                    ),
                    _ => (
                        flow.continue_target.map(StatementKind::Continue),
                        "`continue` outside a loop",
                    ),
                };
                jump.unwrap_or_else(|| {
                    self.checker.fault(&codes::MISPLACED_STATEMENT, start, complaint);
                    StatementKind::Empty
                })
            }
            Keyword::Goto => {
                self.bump();
                if self.eat(TokenKind::Star) {
                    let pointer = self.expression()?;
                    let ty = self.checker.ast.types.pointer_to(Type::VOID.with(Qualifiers::CONST));
                    return Ok(StatementKind::ComputedGoto(self.checker.assigned(pointer, ty)));
                }
                let name = self.name()?;
                StatementKind::Goto(self.checker.jump_to(name.text, name.span))
            }
            Keyword::Return => {
                self.bump();
                let value =
                    (!self.at(TokenKind::Semicolon)).then(|| self.expression()).transpose()?;
                StatementKind::Return(self.checker.returned(value, self.since(start)))
            }
            Keyword::Asm => StatementKind::Asm(self.asm()?),
            _ if self.at(TokenKind::Semicolon) => StatementKind::Empty,
            _ => StatementKind::Expression(self.value()?),
        })
    }

    fn value(&mut self) -> Parsed<ExpressionId> {
        let expression = self.expression()?;
        Ok(self.checker.value(expression))
    }

    fn condition(&mut self) -> Parsed<ExpressionId> {
        let expression = self.expression()?;
        Ok(self.checker.condition(expression))
    }

    fn block(&mut self) -> Parsed<StatementId> {
        let (start, mark) = (self.token.span, self.checker.items.len());
        self.block_items()?;
        Ok(self.checker.block(mark, self.since(start)))
    }

    /// A chain of `else if` is read in a loop, so that it does not count as nesting.
    fn if_statement(&mut self) -> Parsed<StatementId> {
        let mut arms = SmallVec::<[_; 2]>::new();
        let mut otherwise = loop {
            let start = self.bump().span;
            arms.push((start, self.parenthesized(Self::condition)?, self.statement()?));
            if !self.eat_keyword(Keyword::Else) {
                break None;
            }
            if self.keyword != Keyword::If {
                break Some(self.statement()?);
            }
        };
        for (start, condition, then) in arms.into_iter().rev() {
            let kind = StatementKind::If { condition, then, otherwise };
            otherwise = Some(self.checker.statement(kind, self.since(start)));
        }
        otherwise.ok_or(Reported)
    }

    /// A loop or a `switch`, which gets its handle first so that jumps in it can name it.
    fn breakable(
        &mut self,
        parse: fn(&mut Self, StatementId) -> Parsed<StatementKind>,
    ) -> Parsed<StatementId> {
        let start = self.bump().span;
        let statement = self.checker.statement(StatementKind::Empty, start);
        let kind = parse(self, statement)?;
        self.checker.ast[statement] = Statement { kind, span: self.since(start) };
        Ok(statement)
    }

    fn body(&mut self, owner: StatementId, is_loop: bool) -> Parsed<StatementId> {
        let flow = &mut self.checker.flow;
        let outer = (flow.break_target.replace(owner), flow.continue_target);
        if is_loop {
            flow.continue_target = Some(owner);
        }
        let body = self.statement();
        (self.checker.flow.break_target, self.checker.flow.continue_target) = outer;
        body
    }

    fn while_statement(&mut self, statement: StatementId) -> Parsed<StatementKind> {
        let condition = self.parenthesized(Self::condition)?;
        Ok(StatementKind::While { condition, body: self.body(statement, true)? })
    }

    fn do_statement(&mut self, statement: StatementId) -> Parsed<StatementKind> {
        let body = self.body(statement, true)?;
        if !self.eat_keyword(Keyword::While) {
            return Err(self.expected("`while`"));
        }
        let condition = self.parenthesized(Self::condition)?;
        self.semicolon()?;
        Ok(StatementKind::DoWhile { body, condition })
    }

    fn for_statement(&mut self, statement: StatementId) -> Parsed<StatementKind> {
        self.expect(TokenKind::LeftParen)?;
        let mark = self.checker.items.len();
        if self.at_declaration() {
            self.declaration()?;
        } else if !self.eat(TokenKind::Semicolon) {
            let value = self.value()?;
            let first =
                self.checker.statement(StatementKind::Expression(value), self.checker.span(value));
            self.checker.items.push(first);
            self.expect(TokenKind::Semicolon)?;
        }
        let start = self.checker.ast.list(self.checker.items.drain(mark..));
        let condition = (!self.at(TokenKind::Semicolon)).then(|| self.condition()).transpose()?;
        self.expect(TokenKind::Semicolon)?;
        let step = (!self.at(TokenKind::RightParen)).then(|| self.value()).transpose()?;
        self.expect(TokenKind::RightParen)?;
        Ok(StatementKind::For {
            scope: self.checker.scope,
            start,
            condition,
            step,
            body: self.body(statement, true)?,
        })
    }

    fn switch_statement(&mut self, statement: StatementId) -> Parsed<StatementKind> {
        let value = self.parenthesized(Self::expression)?;
        self.checker.begin_switch(statement, value);
        let body = self.body(statement, false);
        let kind = self.checker.end_switch(*body.as_ref().unwrap_or(&statement));
        body.map(|_| kind)
    }

    #[inline]
    fn at_label(&mut self) -> bool {
        matches!(self.keyword, Keyword::Case | Keyword::Default)
            || self.at_name() && self.peek(1).kind == TokenKind::Colon
    }

    /// Whether a declaration or the end of a block is at the cursor.
    pub(super) fn at_no_statement(&mut self) -> bool {
        self.at(TokenKind::RightBrace) || !self.at_attribute() && self.at_declaration()
    }

    fn labeled_statement(&mut self) -> Parsed<StatementId> {
        let start = self.token.span;
        let mut labels = SmallVec::<[LabelId; 4]>::new();
        while self.at_label() {
            let (keyword, first) = (self.keyword, self.bump());
            let values = (keyword == Keyword::Case).then(|| self.value_range()).transpose()?;
            labels.push(match keyword {
                Keyword::None => self.checker.define_label(first.text, first.span),
                _ => self.checker.case_label(values, self.since(first.span)),
            });
            self.expect(TokenKind::Colon)?;
        }
        // As in C23, a label may also come before a declaration or the end of a block.
        let body = match self.at(TokenKind::PragmaStart) {
            true => self.nested(|parser| parser.directive(Place::Label))?,
            false => (!self.at_no_statement()).then(|| self.statement()).transpose()?,
        };
        let body = body
            .unwrap_or_else(|| self.checker.statement(StatementKind::Empty, self.previous.after()));
        Ok(self.checker.labeled(&labels, body, self.since(start)))
    }
}
