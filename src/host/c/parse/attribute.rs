//! `__attribute__((...))` and `[[...]]`.

use super::*;

/// The priority of a constructor or destructor that names none.
const LAST_PRIORITY: u16 = u16::MAX;

/// What `aligned` means with no argument.
const BIGGEST_ALIGNMENT: u32 = 16;

impl Parser<'_> {
    #[inline]
    pub(super) fn at_attribute(&mut self) -> bool {
        self.keyword == Keyword::Attribute
            || self.at(TokenKind::LeftBracket) && self.peek(1).kind == TokenKind::LeftBracket
    }

    /// Adds any attributes at the cursor to `attributes`.
    #[inline]
    pub(super) fn attributes(&mut self, attributes: &mut Attributes) -> Parsed<()> {
        while self.at_attribute() {
            self.attribute_specifier(attributes)?;
        }
        Ok(())
    }

    /// Passes over attributes in a place where none changes the meaning.
    pub(super) fn skip_attributes(&mut self) -> Parsed<()> {
        self.attributes(&mut Attributes::default())
    }

    fn attribute_specifier(&mut self, attributes: &mut Attributes) -> Parsed<()> {
        use TokenKind::*;
        let is_gnu = self.eat_keyword(Keyword::Attribute);
        let (open, close) =
            if is_gnu { (LeftParen, RightParen) } else { (LeftBracket, RightBracket) };
        self.expect(open)?;
        self.expect(open)?;
        loop {
            if self.at(Identifier) {
                let mut name = self.bump();
                if !is_gnu && self.eat(Colon) {
                    self.expect(Colon)?;
                    name = self.token;
                    self.expect(Identifier)?;
                }
                self.attribute(name, attributes)?;
            }
            if !self.eat(Comma) {
                self.expect(close)?;
                return self.expect(close);
            }
        }
    }

    fn attribute(&mut self, name: Token, attributes: &mut Attributes) -> Parsed<()> {
        let text = self.checker.unit.names.bytes(name.text);
        let text =
            text.strip_prefix(b"__").and_then(|text| text.strip_suffix(b"__")).unwrap_or(text);
        let has_arguments = self.at(TokenKind::LeftParen);
        match text {
            b"packed" => attributes.is_packed = true,
            b"gnu_inline" => attributes.is_gnu_inline = true,
            b"transparent_union" => attributes.is_transparent = true,
            b"weak" => attributes.link.is_weak = true,
            b"used" => attributes.link.is_kept = true,
            b"aligned" if !has_arguments => {
                attributes.alignment = attributes.alignment.max(Some(BIGGEST_ALIGNMENT))
            }
            b"aligned" => {
                attributes.alignment = attributes.alignment.max(self.alignment_argument()?)
            }
            b"vector_size" => attributes.vector_size = self.alignment_argument()?,
            b"mode" => attributes.mode = Some(self.parenthesized(Self::name)?.text),
            b"cleanup" => attributes.cleanup = Some(self.parenthesized(Self::assignment)?),
            b"alias" => attributes.link.alias = Some(self.symbol_argument()?),
            b"section" => attributes.link.section = Some(self.symbol_argument()?),
            b"constructor" => attributes.link.constructor = Some(self.priority()?),
            b"destructor" => attributes.link.destructor = Some(self.priority()?),
            b"ifunc"
            | b"weakref"
            | b"naked"
            | b"ms_struct"
            | b"scalar_storage_order"
            | b"ext_vector_type" => {
                let message = format!("the attribute `{}` is not supported", text.escape_ascii());
                self.checker.fault(&codes::UNSUPPORTED, name.span, message);
                return if has_arguments { self.skip_group() } else { Ok(()) };
            }
            _ if has_arguments => self.skip_group()?,
            _ => {}
        }
        Ok(())
    }

    fn alignment_argument(&mut self) -> Parsed<Option<u32>> {
        let argument = self.parenthesized(Self::assignment)?;
        Ok(self.checker.requested_alignment(argument))
    }

    /// `("symbol")`.
    pub(super) fn symbol_argument(&mut self) -> Parsed<Symbol> {
        let bytes = self.parenthesized(Self::string_bytes)?;
        Ok(self.checker.unit.names.intern(&bytes))
    }

    fn priority(&mut self) -> Parsed<u16> {
        if !self.at(TokenKind::LeftParen) {
            return Ok(LAST_PRIORITY);
        }
        let argument = self.parenthesized(Self::assignment)?;
        let priority = self.checker.constant(argument, "a priority").unwrap_or(0);
        Ok(u16::try_from(priority).unwrap_or_else(|_| {
            let message = format!("a priority must be from 0 to {LAST_PRIORITY}");
            self.checker.fault(&codes::INVALID_SPECIFIER, self.checker.span(argument), message);
            LAST_PRIORITY
        }))
    }
}
