//! Struct, union and enum specifiers.

use super::declarator::Naming;
use super::*;
use crate::host::family::pragma::Place;

impl Parser<'_> {
    /// Reads a specifier from its keyword on. Also gives whether the type has no tag.
    pub(super) fn tagged_type(&mut self, kind: TagKind) -> Parsed<(Type, bool)> {
        let keyword = self.bump();
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        let (tag, span) = match self.at(TokenKind::LeftBrace) {
            true => (Symbol::EMPTY, keyword.span),
            false => self.name().map(|name| (name.text, name.span))?,
        };
        let defines = self.at(TokenKind::LeftBrace);
        let ty = self.checker.tagged_type(
            kind,
            tag,
            span,
            defines || self.at(TokenKind::Semicolon),
            defines,
        );
        if self.eat(TokenKind::LeftBrace) {
            match kind {
                TagKind::Enum => self.enumerators(ty, attributes, span)?,
                _ => self.members(ty, attributes, span)?,
            }
        }
        Ok((ty, tag == Symbol::EMPTY))
    }

    fn members(&mut self, ty: Type, mut attributes: Attributes, span: Span) -> Parsed<()> {
        let mut members = Vec::new();
        while !self.at(TokenKind::RightBrace) && !self.at(TokenKind::End) {
            self.recovering(|parser| parser.member_declaration(&mut members));
        }
        let largest_member_alignment = self.pragmas.pack;
        self.expect(TokenKind::RightBrace)?;
        self.attributes(&mut attributes)?;
        let Attributes { is_packed, alignment, is_transparent, .. } = attributes;
        self.checker.define_record(
            ty,
            &members,
            Packing { is_packed, alignment, largest_member_alignment },
            span,
        );
        if let Some(record) = self.checker.ast.types.record(ty) {
            self.checker.ast.types[record].is_transparent = is_transparent;
        }
        Ok(())
    }

    fn member_declaration(&mut self, members: &mut Vec<Member>) -> Parsed<()> {
        let start = self.token.span;
        match self.token.kind {
            TokenKind::Semicolon => return self.semicolon(),
            TokenKind::PragmaStart => return self.directive(Place::Member).map(drop),
            _ if self.keyword == Keyword::StaticAssert => return self.static_assertion(),
            TokenKind::Identifier | TokenKind::LeftBracket => {}
            _ => return Err(self.expected("a member")),
        }
        let specifiers = self.specifiers()?;
        self.forbid_storage(&specifiers, start);
        let mut has_more = !self.at(TokenKind::Semicolon);
        if !has_more && specifiers.is_anonymous_record {
            members.push(self.checker.declare_member(&specifiers.declaration(start), None));
        }
        while has_more {
            let mut declaration = match self.at(TokenKind::Colon) {
                true => specifiers.declaration(self.token.span),
                false => self.declarator(&specifiers, Naming::Required)?.0,
            };
            let width = self.eat(TokenKind::Colon).then(|| self.conditional()).transpose()?;
            self.attributes(&mut declaration.attributes)?;
            members.push(self.checker.declare_member(&declaration, width));
            has_more = self.eat(TokenKind::Comma);
        }
        // gcc lets the last member go without its semicolon.
        if self.at(TokenKind::RightBrace) { Ok(()) } else { self.semicolon() }
    }

    fn enumerators(&mut self, ty: Type, mut attributes: Attributes, span: Span) -> Parsed<()> {
        let mut enumeration = Enumeration::default();
        loop {
            self.member_directives()?;
            let name = self.name()?;
            self.skip_attributes()?;
            let value = self.eat(TokenKind::Equal).then(|| self.conditional()).transpose()?;
            self.checker.declare_enumerator(&mut enumeration, name.text, value, name.span);
            let has_comma = self.eat(TokenKind::Comma);
            self.member_directives()?;
            if !has_comma || self.at(TokenKind::RightBrace) {
                break;
            }
        }
        self.expect(TokenKind::RightBrace)?;
        self.attributes(&mut attributes)?;
        self.checker.define_enum(ty, enumeration, &attributes, span);
        Ok(())
    }

    fn member_directives(&mut self) -> Parsed<()> {
        while self.at(TokenKind::PragmaStart) {
            self.directive(Place::Member)?;
        }
        Ok(())
    }
}
