//! Declaration specifiers and type names.

use super::declarator::Naming;
use super::keyword::Basic;
use super::*;

/// What the declarators of one declaration share.
pub(super) struct Specifiers {
    /// `None` for `__auto_type`.
    pub ty: Option<Type>,
    pub qualifiers: Qualifiers,
    pub storage: Option<StorageClass>,
    pub is_thread_local: bool,
    pub is_inline: bool,
    /// Whether the type is a struct or union that is defined here with no tag.
    pub is_anonymous_record: bool,
    pub attributes: Attributes,
}

/// The type specifiers read so far.
#[derive(Default)]
struct Words {
    /// `void`, `_Bool`, `char`, `int`, `__int128`, `float` or `double`.
    base: Option<Basic>,
    sign: Option<Basic>,
    shorts: u8,
    longs: u8,
    is_complex: bool,
    /// A tagged type, a typedef name or a `typeof`.
    named: Option<Type>,
    is_deduced: bool,
    has_clash: bool,
}

impl Words {
    fn add(&mut self, word: Basic) {
        match word {
            Basic::Short => self.shorts = self.shorts.saturating_add(1),
            Basic::Long => self.longs = self.longs.saturating_add(1),
            Basic::Complex => self.is_complex = true,
            Basic::Signed | Basic::Unsigned => self.has_clash |= self.sign.replace(word).is_some(),
            _ => self.has_clash |= self.base.replace(word).is_some(),
        }
    }

    fn add_named(&mut self, ty: Type) {
        self.has_clash |= self.named.replace(ty).is_some();
    }

    fn has_basic(&self) -> bool {
        self.base.or(self.sign).is_some() || self.shorts > 0 || self.longs > 0
    }

    fn has_type(&self) -> bool {
        self.has_basic() || self.named.is_some() || self.is_deduced
    }

    /// The type that the words name, leaving `_Complex` aside.
    fn real_type(&self) -> Option<Type> {
        use Basic::*;
        if self.has_clash || self.named.is_some() {
            return self.named.filter(|_| !self.has_clash && !self.has_basic());
        }
        let rank = match (self.base, self.sign, self.shorts, self.longs) {
            (Some(Void), None, 0, 0) => return Some(Type::VOID),
            (Some(Bool), None, 0, 0) => return Some(Type::BOOL),
            (Some(Char), None, 0, 0) => return Some(Type::CHAR),
            (Some(Float), None, 0, 0) => return Some(Type::FLOAT),
            (Some(Double), None, 0, 0) => return Some(Type::DOUBLE),
            (Some(Double), None, 0, 1) => return Some(Type::LONG_DOUBLE),
            (None, None, 0, 0) if self.is_complex => return Some(Type::DOUBLE),
            (Some(Char), _, 0, 0) => Rank::Char,
            (Some(Int128), _, 0, 0) => Rank::Int128,
            (Some(Int) | None, _, 1, 0) => Rank::Short,
            (Some(Int) | None, _, 0, 0) => Rank::Int,
            (Some(Int) | None, _, 0, 1) => Rank::Long,
            (Some(Int) | None, _, 0, 2) => Rank::LongLong,
            _ => return None,
        };
        Some(Type::integer(Integer { rank, is_signed: self.sign != Some(Unsigned) }))
    }
}

impl Parser<'_> {
    #[inline]
    pub(super) fn starts_type(&self, token: Token) -> bool {
        token.kind == TokenKind::Identifier
            && (self.keywords.of(token).is_specifier()
                || self.checker.typedef(token.text).is_some())
    }

    /// Whether the cursor is at `(` and a type name.
    #[inline]
    pub(super) fn at_parenthesized_type(&mut self) -> bool {
        self.at(TokenKind::LeftParen) && {
            let next = self.peek(1);
            self.starts_type(next)
        }
    }

    /// Whether the cursor is at an undeclared name that is used as a type would be.
    pub(super) fn at_unknown_type(&mut self) -> bool {
        if !self.at_name() || self.checker.lookup(self.token.text).is_some() {
            return false;
        }
        let next = self.peek(1);
        next.kind == TokenKind::Star
            || next.kind == TokenKind::Identifier && self.keywords.of(next) == Keyword::None
    }

    pub(super) fn type_name(&mut self) -> Parsed<Type> {
        let start = self.token.span;
        if !self.starts_type(self.token) && !self.at_unknown_type() {
            return Err(self.expected("a type"));
        }
        let specifiers = self.specifiers()?;
        let (declaration, _) = self.declarator(&specifiers, Naming::Forbidden)?;
        self.forbid_storage(&specifiers, start);
        let Declaration { ty, attributes, .. } = declaration;
        Ok(attributes
            .alignment
            .map_or(ty, |alignment| self.checker.ast.types.realigned(ty, alignment)))
    }

    pub(super) fn forbid_storage(&mut self, specifiers: &Specifiers, start: Span) {
        if specifiers.storage.is_some()
            || specifiers.is_thread_local
            || specifiers.is_inline
            || specifiers.ty.is_none()
        {
            let message = "only a type and its qualifiers can be specified here";
            self.checker.fault(&codes::INVALID_SPECIFIER, self.since(start), message);
        }
    }

    pub(super) fn specifiers(&mut self) -> Parsed<Specifiers> {
        let start = self.token.span;
        let mut words = Words::default();
        let mut specifiers = Specifiers {
            ty: None,
            qualifiers: Qualifiers::NONE,
            storage: None,
            is_thread_local: false,
            is_inline: false,
            is_anonymous_record: false,
            attributes: Attributes::default(),
        };
        while self.specifier(&mut specifiers, &mut words)? {}
        if !words.is_deduced {
            specifiers.ty = Some(self.specified_type(&words, start).with(specifiers.qualifiers));
        }
        Ok(specifiers)
    }

    /// Reads one specifier, if there is one.
    #[inline]
    fn specifier(&mut self, specifiers: &mut Specifiers, words: &mut Words) -> Parsed<bool> {
        let keyword = self.keyword;
        match keyword {
            Keyword::Basic(word) => words.add(word),
            Keyword::Storage(storage) => {
                if specifiers.storage.replace(storage).is_some() {
                    let message = "a declaration has at most one storage class";
                    self.checker.fault(&codes::INVALID_SPECIFIER, self.token.span, message);
                }
            }
            Keyword::Qualifier(Qualifiers::ATOMIC) if self.peek(1).kind == TokenKind::LeftParen => {
                self.bump();
                words.add_named(self.parenthesized(Self::type_name)?.with(Qualifiers::ATOMIC));
                return Ok(true);
            }
            Keyword::Qualifier(qualifier) => {
                specifiers.qualifiers = specifiers.qualifiers.union(qualifier)
            }
            Keyword::ThreadLocal => specifiers.is_thread_local = true,
            Keyword::Inline => specifiers.is_inline = true,
            Keyword::AutoType => words.is_deduced = true,
            Keyword::Noreturn | Keyword::Extension => {}
            Keyword::None if self.at(TokenKind::Identifier) => match self.typedef_name(words) {
                Some(ty) => words.add_named(ty),
                None => return Ok(false),
            },
            _ => return self.compound_specifier(specifiers, words),
        }
        self.bump();
        Ok(true)
    }

    /// Reads one specifier of several tokens, if there is one.
    fn compound_specifier(
        &mut self,
        specifiers: &mut Specifiers,
        words: &mut Words,
    ) -> Parsed<bool> {
        match self.keyword {
            Keyword::Tag(kind) => {
                let (ty, is_anonymous) = self.nested(|parser| parser.tagged_type(kind))?;
                specifiers.is_anonymous_record = is_anonymous && kind != TagKind::Enum;
                words.add_named(ty);
            }
            Keyword::Typeof => {
                self.bump();
                words.add_named(match self.at_parenthesized_type() {
                    true => self.parenthesized(Self::type_name)?,
                    false => {
                        let operand = self.parenthesized(Self::expression)?;
                        self.checker.operand_type(operand, false)
                    }
                });
            }
            Keyword::Alignas => {
                self.bump();
                let alignment = match self.at_parenthesized_type() {
                    true => {
                        let ty = self.parenthesized(Self::type_name)?;
                        Some(self.checker.ast.types.alignment(ty) as u32)
                    }
                    false => {
                        let alignment = self.parenthesized(Self::conditional)?;
                        self.checker.requested_alignment(alignment)
                    }
                };
                specifiers.attributes.alignment = specifiers.attributes.alignment.max(alignment);
            }
            _ => {
                let has_attributes = self.at_attribute();
                self.attributes(&mut specifiers.attributes)?;
                return Ok(has_attributes);
            }
        }
        Ok(true)
    }

    /// The type that the name at the cursor specifies, unless it starts the declarator.
    fn typedef_name(&mut self, words: &Words) -> Option<Type> {
        let Token { text: name, span, .. } = self.token;
        match self.checker.typedef(name) {
            _ if words.has_type() => None,
            _ if words.is_complex => self.checker.builtin_float(name),
            None if self.at_unknown_type() => {
                self.checker.report_undeclared(name, span, true);
                Some(Type::ERROR)
            }
            ty => ty,
        }
    }

    fn specified_type(&mut self, words: &Words, start: Span) -> Type {
        if !words.has_type() && !words.is_complex {
            let span = self.token.span;
            let fault = codes::IMPLICIT_INT.at(span, "no type is given, so it is `int`");
            self.checker.report(fault.fix(
                "write `int`",
                Span::new(span.start, span.start),
                "int ",
            ));
        }
        let types = &mut self.checker.ast.types;
        let (code, message) = match words.real_type().map(|ty| (ty, types.kind(ty))) {
            Some((ty, _)) if !words.is_complex || ty.is_error() => return ty,
            Some((ty, TypeKind::Float(_))) => return types.complex_of(ty),
            Some((_, TypeKind::Integer(_))) => {
                (&codes::UNSUPPORTED, "complex integers are not supported")
            }
            _ => (&codes::INVALID_SPECIFIER, "these specifiers do not name one type"),
        };
        self.checker.fault(code, self.since(start), message);
        Type::ERROR
    }
}
