//! The shape of an expression. A call's arguments and a lambda are passed over as groups.

use super::specifier::{Context, is_basic};
use super::*;
use crate::preprocess::precedence::CONDITIONAL as ASSIGNMENT;

/// An expression with more operands and operators than this is left as text, so that every walk
/// over one is short.
const MOST_NODES: usize = 400;

pub struct Node {
    pub syntax: Syntax,
    pub tokens: Tokens,
}

pub enum Syntax {
    /// A number, `true` or `false`.
    Literal,
    Name(Name),
    This,
    Group(Box<Node>),
    Prefix(TokenKind, Box<Node>),
    Postfix(TokenKind, Box<Node>),
    Binary(TokenKind, Box<[Node; 2]>),
    Conditional(Box<[Node; 3]>),
    Index(Box<[Node; 2]>),
    /// `base[lower:length]`, which only a clause has.
    Section {
        base: Box<Node>,
        lower: Option<Box<Node>>,
        length: Option<Box<Node>>,
    },
    Member {
        holder: Box<Node>,
        is_arrow: bool,
        name: Symbol,
    },
    /// What is called, and where the parenthesis stands.
    Call(Box<Node>, usize),
    Cast(Declared, Box<Node>),
    SizeOfType(Type),
    SizeOf(Box<Node>),
    /// Anything else, with its type if that is plain to see.
    Other(Option<Type>),
}

/// The state of reading one expression.
pub struct Reader<'p, 'a> {
    parser: &'p mut Parser<'a>,
    nodes: usize,
    has_sections: bool,
}

fn precedence(operator: TokenKind) -> Option<u8> {
    operator.precedence().or_else(|| is_assignment(operator).then_some(ASSIGNMENT))
}

pub fn is_assignment(operator: TokenKind) -> bool {
    operator == TokenKind::Equal || compounded(operator).is_some()
}

/// The `+` of `+=`.
pub fn compounded(operator: TokenKind) -> Option<TokenKind> {
    use TokenKind::*;
    Some(match operator {
        PlusEqual => Plus,
        MinusEqual => Minus,
        StarEqual => Star,
        SlashEqual => Slash,
        PercentEqual => Percent,
        AmpEqual => Amp,
        PipeEqual => Pipe,
        CaretEqual => Caret,
        ShiftLeftEqual => ShiftLeft,
        ShiftRightEqual => ShiftRight,
        _ => return None,
    })
}

impl Node {
    /// What a chain of members and elements starts with.
    pub fn root(&self) -> &Node {
        match &self.syntax {
            Syntax::Member { holder, .. } => holder.root(),
            Syntax::Index(parts) => parts[0].root(),
            _ => self,
        }
    }

    /// The node inside any parentheses.
    pub fn bare(&self) -> &Node {
        if let Syntax::Group(inner) = &self.syntax { inner.bare() } else { self }
    }
}

impl Parser<'_> {
    /// The expression that is all of `tokens`.
    pub(super) fn parse_expression(&mut self, tokens: Tokens) -> Option<Node> {
        self.parse_argument(tokens, false).ok()
    }

    /// The same, or else the position at which it goes wrong.
    pub(super) fn parse_argument(
        &mut self,
        tokens: Tokens,
        has_sections: bool,
    ) -> Result<Node, usize> {
        self.within(tokens.clone(), |parser| {
            let mut reader = Reader { parser, nodes: 0, has_sections };
            match reader.binary(0).filter(|_| reader.parser.at_end()) {
                Some(node) => Ok(node),
                None if reader.nodes > MOST_NODES => {
                    Ok(Node { syntax: Syntax::Other(None), tokens })
                }
                None => Err(parser.position()),
            }
        })
    }

    /// The operator at `position`, which joins the halves of `>>`.
    pub(super) fn operator_at(&self, position: usize) -> TokenKind {
        let is_greater = |position| self.kind_at(position) == TokenKind::Greater;
        let is_shift = is_greater(position)
            && is_greater(position + 1)
            && !self.source.tokens[position + 1].spaced;
        if is_shift { TokenKind::ShiftRight } else { self.kind_at(position) }
    }
}

impl Reader<'_, '_> {
    fn node(&mut self, start: usize, syntax: Syntax) -> Option<Node> {
        self.nodes += 1;
        (self.nodes <= MOST_NODES).then(|| Node { syntax, tokens: self.parser.since(start) })
    }

    /// Operands joined by operators of at least the precedence `least`.
    fn binary(&mut self, least: u8) -> Option<Node> {
        let start = self.parser.position();
        let mut left = self.unary()?;
        loop {
            let operator = self.parser.operator_at(self.parser.position());
            let Some(level) = precedence(operator).filter(|&level| level >= least) else {
                return Some(left);
            };
            self.parser.rest.start += 1 + usize::from(operator == TokenKind::ShiftRight);
            let syntax = if operator == TokenKind::Question {
                let then = self.binary(0)?;
                self.parser.eat(TokenKind::Colon).then_some(())?;
                Syntax::Conditional([left, then, self.binary(ASSIGNMENT)?].into())
            } else {
                Syntax::Binary(
                    operator,
                    [left, self.binary(level + u8::from(level != ASSIGNMENT))?].into(),
                )
            };
            left = self.node(start, syntax)?;
        }
    }

    fn unary(&mut self) -> Option<Node> {
        use TokenKind::*;
        let start = self.parser.position();
        let kind = self.parser.peek();
        self.node(start, Syntax::Literal)?;
        let syntax = crate::stack::grow(|| {
            if let Plus | Minus | Bang | Tilde | Star | Amp | PlusPlus | MinusMinus = kind {
                self.parser.bump();
                return Some(Syntax::Prefix(kind, self.unary()?.into()));
            }
            match (self.parser.keyword(), self.parser.attempt(Parser::cast)) {
                (_, Some(ty)) => Some(Syntax::Cast(ty, self.unary()?.into())),
                ("sizeof", _) => self.size_of(),
                ("new", _) => self.parser.allocation(),
                _ => self.postfix().map(|node| node.syntax),
            }
        })?;
        Some(Node { syntax, tokens: self.parser.since(start) })
    }

    fn size_of(&mut self) -> Option<Syntax> {
        self.parser.bump();
        if self.parser.eat(TokenKind::Ellipsis) {
            self.parser.group(TokenKind::LeftParen)?;
            return Some(Syntax::Other(Some(self.parser.size_type())));
        }
        match self.parser.attempt(Parser::type_in_parentheses) {
            Some(declared) => Some(Syntax::SizeOfType(declared.ty)),
            None => Some(Syntax::SizeOf(self.unary()?.into())),
        }
    }

    fn postfix(&mut self) -> Option<Node> {
        use TokenKind::*;
        let start = self.parser.position();
        let primary = self.primary()?;
        let mut node = Node { syntax: primary, tokens: self.parser.since(start) };
        loop {
            let syntax = match self.parser.peek() {
                LeftBracket => self.subscript(node)?,
                LeftParen => Syntax::Call(node.into(), self.parser.group(LeftParen)?.start - 1),
                kind @ (PlusPlus | MinusMinus) => {
                    self.parser.bump();
                    Syntax::Postfix(kind, node.into())
                }
                kind @ (Dot | Arrow) => {
                    self.parser.bump();
                    match self.parser.member_name() {
                        Some(name) => {
                            Syntax::Member { holder: node.into(), is_arrow: kind == Arrow, name }
                        }
                        None if self.parser.eat(Star) => {
                            self.unary().map(|_| Syntax::Other(None))?
                        }
                        None => self.parser.name().map(|_| Syntax::Other(None))?,
                    }
                }
                Ellipsis => self.parser.eat(Ellipsis).then_some(Syntax::Other(None))?,
                _ => return Some(node),
            };
            node = self.node(start, syntax)?;
        }
    }

    fn subscript(&mut self, base: Node) -> Option<Syntax> {
        let has_sections = std::mem::take(&mut self.has_sections);
        self.parser.rest.start += 1;
        let lower = if self.parser.at(TokenKind::Colon) {
            None
        } else {
            Some(self.binary(ASSIGNMENT - u8::from(!has_sections))?)
        };
        let syntax = if has_sections && self.parser.eat(TokenKind::Colon) {
            let length = if self.parser.at(TokenKind::RightBracket) {
                None
            } else {
                Some(self.binary(ASSIGNMENT)?.into())
            };
            Syntax::Section { base: base.into(), lower: lower.map(Box::new), length }
        } else {
            Syntax::Index([base, lower?].into())
        };
        self.has_sections = has_sections;
        self.parser.eat(TokenKind::RightBracket).then_some(syntax)
    }

    fn parenthesized(&mut self) -> Option<Box<Node>> {
        self.parser.at(TokenKind::LeftParen).then(|| self.parser.rest.start += 1)?;
        let has_sections = std::mem::take(&mut self.has_sections);
        let inner = self.binary(0)?;
        self.has_sections = has_sections;
        self.parser.eat(TokenKind::RightParen).then(|| inner.into())
    }

    fn primary(&mut self) -> Option<Syntax> {
        let parser = &mut *self.parser;
        let syntax = match (parser.keyword(), parser.peek()) {
            (_, TokenKind::LeftParen) => return self.group(),
            (_, TokenKind::LeftBracket) => return parser.lambda().map(|_| Syntax::Other(None)),
            (_, TokenKind::Number) | ("true" | "false", _) => Syntax::Literal,
            (_, TokenKind::String | TokenKind::Character) => return Some(parser.quoted()),
            ("this", _) => Syntax::This,
            ("nullptr", _) => Syntax::Other(None),
            ("alignof" | "noexcept" | "typeid" | "decltype", _) => {
                parser.bump();
                Syntax::Other(None)
            }
            (keyword, _) if keyword.ends_with("_cast") => {
                return self.named_cast(keyword == "static_cast");
            }
            (keyword, _) if is_basic(keyword) => {
                let declared = parser.specifiers(Context::TypeId)?.declared?;
                return self.construction(declared);
            }
            _ => return self.named(),
        };
        parser.bump();
        Some(syntax)
    }

    /// An expression in parentheses. A fold or a block in them is left as text.
    fn group(&mut self) -> Option<Syntax> {
        let inside = self.parser.inside(self.parser.position());
        let is_fold = self
            .parser
            .within(inside.clone(), |parser| parser.until(&[TokenKind::Ellipsis]).end < inside.end);
        if is_fold || self.parser.ahead(1) == TokenKind::LeftBrace {
            return self.parser.group(TokenKind::LeftParen).map(|_| Syntax::Other(None));
        }
        self.parenthesized().map(Syntax::Group)
    }

    fn named(&mut self) -> Option<Syntax> {
        self.parser.eat_keyword("typename");
        let name = self.parser.name()?;
        match name.declared() {
            Some(declared) => self.construction(declared),
            None if name.is_unknown() && self.parser.eat(TokenKind::LeftBrace) => {
                Some(Syntax::Other(None))
            }
            None => Some(Syntax::Name(name)),
        }
    }

    /// `Type(arguments)` or `Type{arguments}`.
    fn construction(&mut self, declared: Declared) -> Option<Syntax> {
        let is_scalar = self.parser.outline.scalar(declared.ty).is_some();
        if is_scalar
            && self.parser.at(TokenKind::LeftParen)
            && self.parser.ahead(1) != TokenKind::RightParen
        {
            return Some(Syntax::Cast(declared, self.parenthesized()?));
        }
        let is_applied =
            self.parser.eat(TokenKind::LeftParen) || self.parser.eat(TokenKind::LeftBrace);
        is_applied.then_some(Syntax::Other(Some(declared.ty)))
    }

    fn named_cast(&mut self, is_static: bool) -> Option<Syntax> {
        self.parser.bump();
        let ty = self.parser.template_arguments(true)?;
        let declared = self.parser.whole(ty, Parser::type_id);
        let operand = self.parenthesized()?;
        Some(match declared {
            Some(declared) if is_static => Syntax::Cast(declared, operand),
            _ => Syntax::Other(
                declared.filter(|declared| !declared.is_reference).map(|declared| declared.ty),
            ),
        })
    }
}

impl Parser<'_> {
    /// `(type)`, if what is inside is sure to be one.
    fn type_in_parentheses(&mut self) -> Option<Declared> {
        let inside = self.group(TokenKind::LeftParen)?;
        let ends_as_type = matches!(self.kind_at(inside.end - 1), TokenKind::Star | TokenKind::Amp);
        let is_type = ends_as_type || self.within(inside.clone(), Self::at_declaration);
        let declared =
            self.whole(inside, |parser| is_type.then(|| parser.nested(Self::type_id))?)?;
        (self.outline.kind(declared.ty) != TypeKind::Function).then_some(declared)
    }

    /// `(type)` before an operand. An unknown name is a type if no operator follows it.
    fn cast(&mut self) -> Option<Declared> {
        use TokenKind::*;
        let next = self.kind_at(
            Some(self.position()).filter(|_| self.at(LeftParen)).map(|open| self.after(open))?,
        );
        if let Identifier | Number | Character = next {
            let inside = self.group(LeftParen)?;
            return self.whole(inside, |parser| parser.nested(Self::type_id));
        }
        matches!(
            next,
            LeftParen
                | Plus
                | Minus
                | Star
                | Amp
                | Bang
                | Tilde
                | PlusPlus
                | MinusMinus
                | ColonColon
                | String
        )
        .then(|| self.type_in_parentheses())?
    }

    /// `new (place) Type[extent](arguments)`.
    fn allocation(&mut self) -> Option<Syntax> {
        self.bump();
        self.eat(TokenKind::LeftParen);
        let mut ty = self.specifiers(Context::TypeId)?.declared?.ty;
        while self.eat(TokenKind::Star) {
            ty = self.pointer_to(ty);
        }
        let ranks = std::iter::from_fn(|| self.group(TokenKind::LeftBracket)).count();
        let _ = self.eat(TokenKind::LeftParen) || self.eat(TokenKind::LeftBrace);
        let is_plain = ranks <= 1 && ty != self.placeholder();
        Some(Syntax::Other(is_plain.then(|| self.pointer_to(ty))))
    }

    /// Literals in quotes, side by side or with a suffix.
    fn quoted(&mut self) -> Syntax {
        let first = self.position();
        let is_string = self.at(TokenKind::String);
        self.bump();
        while self.at(TokenKind::String)
            || self.at_name() && !self.source.tokens[self.position()].spaced
        {
            self.bump();
        }
        let has_suffix = self.kind_at(self.position() - 1) == TokenKind::Identifier;
        let has_prefix =
            !matches!(self.unit.names.bytes(self.symbol_at(first)), [b'"' | b'\'', ..]);
        let character = self.outline.scalar_type(crate::sema::Scalar::Integer {
            bits: 8,
            signed: self.outline.target.char_is_signed,
        });
        let ty = if is_string { self.pointer_to(character) } else { character };
        Syntax::Other(Some(ty).filter(|_| !has_suffix && !has_prefix))
    }

    /// The plain name after `.` or `->`, with any template arguments of a method.
    pub(super) fn member_name(&mut self) -> Option<Symbol> {
        self.attempt(|parser| {
            let is_template = parser.eat_keyword("template");
            let name = parser.identifier()?;
            parser.attempt(|parser| {
                parser.template_arguments(is_template).filter(|_| parser.at(TokenKind::LeftParen))
            });
            (!parser.at(TokenKind::ColonColon)).then_some(name)
        })
    }
}
