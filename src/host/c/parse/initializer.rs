//! Initializers and designators.

use super::*;

impl Parser<'_> {
    pub(super) fn initializer(&mut self, variable: VariableId) -> Parsed<()> {
        if !self.at(TokenKind::LeftBrace) {
            let value = self.assignment()?;
            self.checker.initialize(variable, value);
            return Ok(());
        }
        let mut filler = Filler::new(variable);
        let outcome = self.nested(|parser| parser.braced_list(&mut filler));
        self.checker.finish_initializer(filler);
        outcome
    }

    fn braced_list(&mut self, filler: &mut Filler) -> Parsed<()> {
        let brace = self.bump();
        self.checker.open_brace(filler, brace.span);
        while !self.at(TokenKind::RightBrace) {
            self.list_item(filler)?;
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        filler.close_brace();
        self.expect(TokenKind::RightBrace)
    }

    fn list_item(&mut self, filler: &mut Filler) -> Parsed<()> {
        // `member: value` is GNU's older spelling of `.member = value`.
        let is_labeled = self.at_name() && self.peek(1).kind == TokenKind::Colon;
        if !is_labeled && !self.at(TokenKind::Dot) && !self.at(TokenKind::LeftBracket) {
            return self.list_value(filler);
        }
        let mark = filler.start_designation();
        let mut repetitions = Vec::new();
        for depth in 0.. {
            let start = self.token.span;
            if is_labeled && depth == 0 || self.eat(TokenKind::Dot) {
                let name = self.name()?;
                self.checker.designate_member(filler, depth == 0, name.text, name.span);
            } else if self.eat(TokenKind::LeftBracket) {
                let range = self.value_range()?;
                self.expect(TokenKind::RightBracket)?;
                let span = self.since(start);
                repetitions.extend(self.checker.designate_element(filler, depth == 0, range, span));
            } else {
                break;
            }
        }
        self.eat(if is_labeled { TokenKind::Colon } else { TokenKind::Equal });
        self.list_value(filler)?;
        repetitions
            .into_iter()
            .rev()
            .for_each(|repetition| self.checker.repeat(filler, mark, repetition));
        Ok(())
    }

    fn list_value(&mut self, filler: &mut Filler) -> Parsed<()> {
        if self.at(TokenKind::LeftBrace) {
            return self.nested(|parser| parser.braced_list(filler));
        }
        let value = self.assignment()?;
        self.checker.fill(filler, value);
        Ok(())
    }

    /// `low` or `low ... high`.
    pub(super) fn value_range(&mut self) -> Parsed<(ExpressionId, Option<ExpressionId>)> {
        let low = self.conditional()?;
        Ok((low, self.eat(TokenKind::Ellipsis).then(|| self.conditional()).transpose()?))
    }
}
