//! `asm` statements.

use super::*;

impl Parser<'_> {
    /// `asm qualifiers (template : outputs : inputs : clobbers : labels)`.
    pub(super) fn asm(&mut self) -> Parsed<AsmId> {
        let mut asm = Asm::default();
        self.bump();
        while let Keyword::Qualifier(_) | Keyword::Inline | Keyword::Goto = self.keyword {
            asm.is_volatile |= self.keyword == Keyword::Qualifier(Qualifiers::VOLATILE);
            self.bump();
        }
        self.parenthesized(|parser| {
            asm.template = parser.string_bytes()?;
            asm.is_extended = parser.at(TokenKind::Colon);
            asm.outputs = parser.asm_section(|parser| parser.asm_operand(true))?;
            asm.inputs = parser.asm_section(|parser| parser.asm_operand(false))?;
            asm.clobbers = parser.asm_section(Self::string_bytes)?;
            asm.labels = parser.asm_section(|parser| {
                parser.name().map(|name| parser.checker.jump_to(name.text, name.span))
            })?;
            Ok(())
        })?;
        Ok(self.checker.ast.add(asm))
    }

    fn asm_section<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        let mut has_more = self.eat(TokenKind::Colon)
            && !self.at(TokenKind::Colon)
            && !self.at(TokenKind::RightParen);
        while has_more {
            items.push(item(self)?);
            has_more = self.eat(TokenKind::Comma);
        }
        Ok(items)
    }

    fn asm_operand(&mut self, is_output: bool) -> Parsed<AsmOperand> {
        let mut name = Symbol::EMPTY;
        if self.eat(TokenKind::LeftBracket) {
            name = self.name()?.text;
            self.expect(TokenKind::RightBracket)?;
        }
        let constraint = self.string_bytes()?;
        let mut expression = self.parenthesized(Self::expression)?;
        let is_memory = constraint.iter().all(|letter| b"moVQ=+&".contains(letter))
            && self.checker.ast.is_lvalue(expression);
        if is_output && !is_memory {
            self.checker.modifiable(expression);
        } else if !is_memory {
            expression = self.checker.value(expression);
        }
        Ok(AsmOperand { name, constraint, expression })
    }
}
