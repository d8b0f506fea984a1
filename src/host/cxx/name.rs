//! Names with their qualifiers and template arguments.

use super::scope::GLOBAL;
use super::tokens::is_closer;
use super::*;

/// How far the `>` of a template's arguments is looked for, so that many `<` take linear time.
const LONGEST_ARGUMENTS: usize = 512;

/// A name as it is used or declared.
#[derive(Clone)]
pub struct Name {
    pub tokens: Tokens,
    /// What it stands for, if that is declared.
    pub entity: Option<Entity>,
    /// Its last part, without any arguments.
    pub last: Symbol,
    pub qualifier: Qualifier,
    /// The template arguments of the last part.
    pub arguments: Option<Tokens>,
    /// Whether it is an operator's or a destructor's.
    pub is_special: bool,
}

/// What stands before the last part of a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Qualifier {
    None,
    Scope(ScopeId),
    Std,
    /// Something else that is not known, which ends at this position.
    Unknown(usize),
}

impl Name {
    /// The type that it stands for, if it is known to stand for one.
    pub fn declared(&self) -> Option<Declared> {
        match self.entity? {
            Entity::Type(declared) => Some(declared),
            Entity::Enumeration(ty, _) => Some(ty.into()),
            _ => None,
        }
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.entity, None | Some(Entity::Unknown | Entity::Template(_)))
    }

    pub fn may_be_type(&self) -> bool {
        !self.is_special && (self.is_unknown() || self.declared().is_some())
    }
}

impl Parser<'_> {
    /// Reads a name, or stays where it is.
    pub(super) fn name(&mut self) -> Option<Name> {
        self.attempt(|parser| {
            let start = parser.position();
            let is_rooted = parser.eat(TokenKind::ColonColon);
            let mut qualifier = if is_rooted { Qualifier::Scope(GLOBAL) } else { Qualifier::None };
            loop {
                let name = parser.name_part(start, qualifier)?;
                // `Class::*` is part of a declarator.
                if !parser.at(TokenKind::ColonColon) || parser.ahead(1) == TokenKind::Star {
                    return Some(name);
                }
                let end = parser.bump();
                parser.eat_keyword("template");
                qualifier = match name.entity.and_then(|entity| parser.scope_of(entity)) {
                    _ if parser.unit.names.bytes(name.last) == b"std" => Qualifier::Std,
                    Some(scope) => Qualifier::Scope(scope),
                    None => Qualifier::Unknown(end),
                };
            }
        })
    }

    fn name_part(&mut self, start: usize, qualifier: Qualifier) -> Option<Name> {
        let position = self.position();
        let (last, is_special) = match self.identifier() {
            Some(identifier) => (identifier, false),
            None => (self.special_name()?, true),
        };
        let entity = match qualifier {
            Qualifier::None => self.scopes.lookup((last, false), position),
            Qualifier::Scope(scope) => self.scopes.member(scope, (last, false), position),
            Qualifier::Std | Qualifier::Unknown(_) => None,
        };
        let mut name =
            Name { tokens: start..start, entity, last, qualifier, arguments: None, is_special };
        if self.at(TokenKind::Less) && self.may_take_arguments(entity) {
            let is_sure = matches!(
                entity,
                Some(Entity::Template(_) | Entity::Type(_) | Entity::Functions(_))
            );
            name.arguments = self.template_arguments(is_sure);
        }
        name.tokens.end = self.position();
        name.entity = match (entity, name.arguments.clone()) {
            (None, _) => self.library_type(&name).map(|ty| Entity::Type(ty.into())),
            (Some(entity), Some(arguments)) => Some(self.applied(entity, &name, arguments)),
            (_, None) => entity,
        };
        Some(name)
    }

    /// `~Class`, `operator+=` or `operator const char *`.
    fn special_name(&mut self) -> Option<Symbol> {
        let start = self.position();
        if self.eat(TokenKind::Tilde) {
            self.identifier()?;
        } else {
            self.eat_keyword("operator").then(|| self.bump())?;
            while !matches!(
                self.peek(),
                TokenKind::LeftParen | TokenKind::Semicolon | TokenKind::Comma | TokenKind::End
            ) {
                self.bump();
            }
        }
        let text = self.text(self.since(start));
        let is_conversion = self.kind_at(start + 1) == TokenKind::Identifier;
        Some(self.intern(&if is_conversion { text } else { text.replace(' ', "") }))
    }

    fn may_take_arguments(&self, entity: Option<Entity>) -> bool {
        !matches!(entity, Some(Entity::Variable(_) | Entity::Field(_) | Entity::Constant(..)))
    }

    /// Whether the `<` at `position` follows something that may be a template.
    pub(super) fn opens_arguments(&self, position: usize) -> bool {
        let before = position - 1;
        let keyword = self.keyword_at(position - 1);
        if !self.is_name_at(before) {
            return keyword == "template" || keyword.ends_with("_cast");
        }
        match self.source.tokens[before.saturating_sub(1)].kind {
            TokenKind::Dot | TokenKind::Arrow => {
                self.kind_at(position + 1) != TokenKind::LeftParen
                    && self.is_member_template(position)
            }
            // `Traits::size < 4` is likelier than a template with such an argument.
            TokenKind::ColonColon => {
                self.kind_at(position + 1) != TokenKind::Number || self.is_member_template(position)
            }
            _ => {
                self.may_take_arguments(self.scopes.lookup((self.symbol_at(before), false), before))
            }
        }
    }

    /// Whether a plain list of arguments opens at `open`, as in `tuple.get<0>()`.
    fn is_member_template(&self, open: usize) -> bool {
        use TokenKind::*;
        let is_plain = |&position: &usize| {
            matches!(self.kind_at(position), Identifier | Number | Comma | ColonColon | Star | Less)
        };
        let end = (open + 1..open + 32).find(|position| !is_plain(position));
        end.is_some_and(|end| self.kind_at(end) == Greater)
    }

    /// The position after the `>` that closes the `<` at `open`. Unless that `is_sure` to open
    /// arguments, what looks more like a comparison is taken for one.
    pub(super) fn arguments_end(&self, open: usize, is_sure: bool) -> Option<usize> {
        use TokenKind::*;
        let mut position = open + 1;
        let mut depth = 1;
        let mut has_logic = false;
        for _ in 0..LONGEST_ARGUMENTS {
            let next = self.after(position);
            match self.kind_at(position) {
                Less if self.opens_arguments(position) => depth += 1,
                Greater if depth > 1 => depth -= 1,
                Greater => {
                    return (is_sure || !self.is_comparison(open, next, has_logic)).then_some(next);
                }
                AmpAmp if matches!(self.kind_at(next), Comma | Greater | Ellipsis) => {}
                AmpAmp | PipePipe | Question | Colon => has_logic |= depth == 1,
                Semicolon | Equal | PragmaStart => return None,
                kind if is_closer(kind) => return None,
                _ => {}
            }
            position = next;
        }
        None
    }

    /// Whether an unknown name's `<` at `open` and the `>` before `next` are likelier operators.
    fn is_comparison(&self, open: usize, next: usize, has_logic: bool) -> bool {
        use TokenKind::*;
        let name = self.unit.names.bytes(self.symbol_at(open - 1));
        match self.kind_at(next) {
            Number | Character => true,
            Identifier | LeftParen | Plus | Minus | Star | Amp | Bang | Tilde => {
                has_logic && !name.ends_with(b"_t") && !name.ends_with(b"_v")
            }
            _ => false,
        }
    }

    /// Passes `<arguments>`, and gives the arguments.
    pub(super) fn template_arguments(&mut self, is_sure: bool) -> Option<Tokens> {
        let open = Some(self.position()).filter(|_| self.at(TokenKind::Less))?;
        self.rest.start = self.arguments_end(open, is_sure)?;
        Some(open + 1..self.position() - 1)
    }

    /// The type that `name` stands for, which is opaque if it is not known.
    pub(super) fn named_type(&mut self, name: &Name) -> Declared {
        name.declared().unwrap_or_else(|| self.opaque_type(&self.text(name.tokens.clone())).into())
    }
}
