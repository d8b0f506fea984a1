//! The specifiers that start a declaration, and attributes.

use smallvec::SmallVec;

use super::name::Qualifier;
use super::*;
use crate::sema::Scalar;
use crate::target::FloatFormat;

/// A type as a declaration gives it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Declared {
    /// The type, or for a reference what it refers to.
    pub ty: Type,
    pub is_const: bool,
    pub is_reference: bool,
}

impl From<Type> for Declared {
    fn from(ty: Type) -> Declared {
        Declared { ty, is_const: false, is_reference: false }
    }
}

/// Where a declaration stands, which settles what its parts can be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    /// In a namespace or a class.
    Member,
    Block,
    Parameter,
    /// It is a type with no name.
    TypeId,
}

#[derive(Clone, Copy, Default)]
pub struct Specifiers {
    /// None is written for a constructor, a destructor or a conversion.
    pub declared: Option<Declared>,
    pub is_typedef: bool,
    pub is_static: bool,
    pub is_extern: bool,
    pub is_constexpr: bool,
    pub is_inline: bool,
    pub is_friend: bool,
    pub is_virtual: bool,
}

/// Whether `keyword` names a type, or is a part of such a name.
pub fn is_basic(keyword: &str) -> bool {
    matches!(
        keyword,
        "void"
            | "bool"
            | "char"
            | "short"
            | "int"
            | "long"
            | "signed"
            | "unsigned"
            | "float"
            | "double"
            | "wchar_t"
            | "char8_t"
            | "char16_t"
            | "char32_t"
            | "__int128"
            | "_Complex"
    )
}

/// Whether `keyword` is a specifier that cannot start an expression.
pub fn is_specifier(keyword: &str) -> bool {
    matches!(
        keyword,
        "auto"
            | "const"
            | "volatile"
            | "static"
            | "extern"
            | "typedef"
            | "constexpr"
            | "constinit"
            | "consteval"
            | "inline"
            | "friend"
            | "virtual"
            | "explicit"
            | "mutable"
            | "register"
            | "thread_local"
            | "class"
            | "struct"
            | "union"
            | "enum"
            | "alignas"
            | "__attribute__"
    )
}

impl Parser<'_> {
    pub(super) fn specifiers(&mut self, context: Context) -> Option<Specifiers> {
        let mut specifiers = Specifiers::default();
        let mut is_const = false;
        let mut basics = SmallVec::<[&str; 4]>::new();
        let mut is_guess = false;
        loop {
            self.attributes();
            let has_type = specifiers.declared.is_some() || !basics.is_empty();
            match self.keyword() {
                "" if has_type && !self.at_type_after_macro(is_guess) => break,
                "" => {
                    let Some(name) = self.attempt(|parser| parser.type_name(context)) else {
                        break;
                    };
                    specifiers.declared = Some(self.named_type(&name));
                    is_guess = name.is_unknown();
                    basics.clear();
                    continue;
                }
                "class" | "struct" | "union" | "enum" | "decltype" => {
                    specifiers.declared = Some(self.nested(Self::keyword_type)?);
                    is_guess = false;
                    continue;
                }
                "auto" => {
                    specifiers.declared = Some(self.placeholder().into());
                    is_guess = false;
                }
                "explicit" if self.ahead(1) == TokenKind::LeftParen => _ = self.bump(),
                "const" => is_const = true,
                "constexpr" => specifiers.is_constexpr = true,
                "typedef" => specifiers.is_typedef = true,
                "static" | "thread_local" => specifiers.is_static = true,
                "extern" => specifiers.is_extern = true,
                "inline" => specifiers.is_inline = true,
                "friend" => specifiers.is_friend = true,
                "virtual" => specifiers.is_virtual = true,
                "mutable" => self.note_mutable(),
                "typename" | "__extension__" | "__restrict" => {}
                basic if is_basic(basic) => {
                    basics.push(basic);
                    is_guess = false;
                }
                other if is_specifier(other) => {}
                _ => break,
            }
            self.bump();
        }
        if !basics.is_empty() {
            specifiers.declared = Some(self.basic_type(&basics).into());
        }
        specifiers.declared.iter_mut().for_each(|declared| declared.is_const |= is_const);
        Some(specifiers)
    }

    /// A macro of a skipped header may stand among the specifiers, as in `EXPORT Grid *make()`.
    fn at_type_after_macro(&mut self, follows_unknown: bool) -> bool {
        let is_plain = self.at_name() && self.is_name_at(self.position() + 1);
        (follows_unknown || is_plain)
            && self.look(|parser| {
                parser.name().is_some_and(|name| name.may_be_type())
                    && (parser.at_name()
                        || is_basic(parser.keyword())
                        || matches!(
                            parser.keyword(),
                            "operator" | "static" | "inline" | "constexpr" | "const" | "auto"
                        )
                        || matches!(parser.peek(), TokenKind::Star | TokenKind::Amp))
            })
    }

    /// A name that is a type, and not that of a constructor.
    fn type_name(&mut self, context: Context) -> Option<Name> {
        let name = self.name().filter(Name::may_be_type)?;
        let is_declarator = context == Context::Member
            && self.at(TokenKind::LeftParen)
            && !matches!(self.ahead(1), TokenKind::Star | TokenKind::Amp);
        (!is_declarator).then_some(name)
    }

    fn keyword_type(&mut self) -> Option<Declared> {
        match self.keyword() {
            "enum" => self.enumeration().map(Into::into),
            "decltype" => self.decltype(),
            _ => self.class_specifier().map(Into::into),
        }
    }

    fn decltype(&mut self) -> Option<Declared> {
        let start = self.bump();
        let operand = self.group(TokenKind::LeftParen)?;
        if self.keyword_at(operand.start) == "auto" {
            return Some(self.placeholder().into());
        }
        let has_member = self.at(TokenKind::ColonColon);
        while self.eat(TokenKind::ColonColon) {
            self.identifier()?;
        }
        // What is not a plain variable may well make this a reference.
        let ty = match self.whole(operand, Self::name).and_then(|name| name.entity) {
            Some(Entity::Variable(variable))
                if !has_member && !self.flow.references.contains(&variable) =>
            {
                self.outline[variable].ty
            }
            _ => self.opaque_type(&self.text(self.since(start))),
        };
        Some(ty.into())
    }

    /// The type that stands for `auto` until an initializer tells more.
    pub(super) fn placeholder(&mut self) -> Type {
        self.opaque_type("auto")
    }

    fn basic_type(&mut self, words: &[&str]) -> Type {
        let has = |word| words.contains(&word);
        let target = self.outline.target;
        let integer = |bits, signed| Scalar::Integer { bits, signed };
        let real = if has("_Complex") { Scalar::Complex } else { Scalar::Float };
        let scalar = match () {
            () if has("void") => return self.outline.ty(TypeKind::Void),
            () if has("bool") => return self.bool_type(),
            () if has("float") => real(FloatFormat::Single),
            () if has("double") && has("long") => real(target.long_double),
            () if has("double") || has("_Complex") => real(FloatFormat::Double),
            () if has("char") => {
                integer(8, has("signed") || !has("unsigned") && target.char_is_signed)
            }
            () if has("wchar_t") => integer(32, target.wchar_is_signed),
            () if has("char8_t") => integer(8, false),
            () if has("char16_t") => integer(16, false),
            () if has("char32_t") => integer(32, false),
            () if has("short") => integer(16, !has("unsigned")),
            () if has("long") => integer(64, !has("unsigned")),
            () if has("__int128") => integer(128, !has("unsigned")),
            () => integer(32, !has("unsigned")),
        };
        self.outline.scalar_type(scalar)
    }

    pub(super) fn bool_type(&mut self) -> Type {
        self.outline.scalar_type(Scalar::Boolean { bits: 8 })
    }

    pub(super) fn size_type(&mut self) -> Type {
        self.outline.scalar_type(Scalar::Integer { bits: 64, signed: false })
    }

    /// Passes any attributes, and counts those that change how a type is laid out.
    pub(super) fn attributes(&mut self) {
        loop {
            let start = self.position();
            match self.keyword() {
                "alignas" | "__attribute__" if self.ahead(1) == TokenKind::LeftParen => {
                    _ = self.bump()
                }
                _ if self.at(TokenKind::LeftBracket) && self.ahead(1) == TokenKind::LeftBracket => {
                }
                _ => return,
            }
            self.bump();
            let reshapes = |position| {
                let word = self.unit.names.text(self.symbol_at(position));
                matches!(
                    word.trim_matches('_'),
                    "alignas"
                        | "Alignas"
                        | "align"
                        | "aligned"
                        | "packed"
                        | "mode"
                        | "vector_size"
                        | "ext_vector_type"
                        | "no_unique_address"
                )
            };
            self.classes.oddities += usize::from(self.since(start).any(reshapes));
        }
    }

    /// Whether a declaration starts at the cursor, rather than an expression.
    pub(super) fn at_declaration(&mut self) -> bool {
        use TokenKind::*;
        self.look(|parser| {
            parser.eat_keyword("typename");
            let name = match parser.keyword() {
                "decltype" => return true,
                basic if is_basic(basic) => {
                    parser.bump();
                    return !matches!(parser.peek(), LeftParen | LeftBrace)
                        || parser.at_inner_declarator();
                }
                "" => parser.name().filter(Name::may_be_type),
                other => return is_specifier(other),
            };
            let Some(name) = name else { return false };
            let is_type =
                !name.is_unknown() || name.qualifier == Qualifier::Std && name.arguments.is_some();
            match parser.peek() {
                Identifier => true,
                Star | Amp | AmpAmp => is_type || parser.at_pointer_declarator(),
                LeftParen => is_type && parser.at_inner_declarator(),
                LeftBrace => false,
                _ => is_type,
            }
        })
    }

    /// Whether `*name` and what may follow a declared name are at the cursor.
    fn at_pointer_declarator(&mut self) -> bool {
        use TokenKind::*;
        while matches!(self.peek(), Star | Amp | AmpAmp) || self.at_word("restrict") {
            self.bump();
        }
        matches!(self.keyword(), "const" | "volatile" | "__restrict")
            || self.identifier().is_some()
                && matches!(
                    self.peek(),
                    Equal | Semicolon | Comma | LeftBracket | LeftParen | LeftBrace | Colon
                )
    }

    /// Whether `(*name)` is at the cursor, and after it an extent or parameters.
    fn at_inner_declarator(&self) -> bool {
        use TokenKind::*;
        self.at(LeftParen)
            && matches!(self.ahead(1), Star | Amp)
            && matches!(self.kind_at(self.after(self.position())), LeftBracket | LeftParen)
    }
}
