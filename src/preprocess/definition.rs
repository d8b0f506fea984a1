//! The parameters and the body of a `#define`, parsed into a form that is quick to substitute.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::TokenKind;
use super::lexeme::{Lexeme, Words};
use super::lexer::Lexer;
use crate::codes::preprocess as codes;
use crate::source::{Diagnostic, Interner, Span, Symbol};

/// What follows a macro's name.
#[derive(Clone, Copy, Default)]
pub struct Definition {
    /// How many parameters there are, `...` included, if the macro is function-like.
    pub parameters: Option<u32>,
    pub is_variadic: bool,
    /// Whether every part is a token that stands for itself.
    pub is_plain: bool,
    /// Where the body is written.
    pub span: Span,
    first_part: u32,
    end_part: u32,
}

/// One item of a macro's body.
#[derive(Clone, Copy)]
pub struct Part {
    pub lexeme: Lexeme,
    pub role: Role,
    /// Whether `##` stands before it.
    pub is_pasted: bool,
    /// Whether `#` stands before it.
    pub is_stringized: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The token itself.
    Text,
    /// The argument with this index, with its macros expanded.
    Expanded(u32),
    /// The argument with this index as it was written, for `#` or `##`.
    Written(u32),
    /// `__VA_OPT__`, which holds this many of the parts that follow.
    Optional(u32),
}

impl Definition {
    /// Parses the rest of the lexer's line, and appends the body to `parts`.
    pub fn parse(
        lexer: &mut Lexer,
        names: &mut Interner,
        words: Words,
        parts: &mut Vec<Part>,
    ) -> Result<Definition, Box<Diagnostic>> {
        let next = lexer.next(names);
        let definition = Definition { first_part: parts.len() as u32, ..Definition::default() };
        let parameters = FxHashMap::default();
        let mut parser = Parser { lexer, names, words, parts, next, parameters, definition };
        if next.kind == TokenKind::LeftParen && !next.spaced {
            parser.parameters()?;
        }
        parser.body()
    }

    /// The indices of the body's parts.
    pub fn parts(self) -> Range<usize> {
        self.first_part as usize..self.end_part as usize
    }

    /// Whether the two definitions have the same effect.
    pub fn is_same_as(self, other: Definition, parts: &[Part]) -> bool {
        let key = |(index, part): (usize, &Part)| {
            let Lexeme { kind, text, spaced, .. } = part.lexeme;
            (kind, text, spaced && index > 0, part.role, part.is_pasted, part.is_stringized)
        };
        let keys = |definition: Definition| parts[definition.parts()].iter().enumerate().map(key);
        (self.parameters, self.is_variadic) == (other.parameters, other.is_variadic)
            && keys(self).eq(keys(other))
    }
}

struct Parser<'a> {
    lexer: &'a mut Lexer,
    names: &'a mut Interner,
    words: Words,
    parts: &'a mut Vec<Part>,
    next: Lexeme,
    parameters: FxHashMap<Symbol, u32>,
    definition: Definition,
}

type Parsed<T = ()> = Result<T, Box<Diagnostic>>;

impl Parser<'_> {
    fn bump(&mut self) -> Lexeme {
        self.definition.span.end = self.next.span.end;
        std::mem::replace(&mut self.next, self.lexer.next(self.names))
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        self.next.kind == kind && self.bump().kind == kind
    }

    fn expected<T>(&self, what: &str) -> Parsed<T> {
        fault(self.next.span, self.next.instead_of(what, self.names))
    }

    fn parameters(&mut self) -> Parsed {
        self.bump();
        let mut has_more = self.next.kind != TokenKind::RightParen;
        while has_more {
            let span = self.next.span;
            let name = match self.next.kind {
                TokenKind::Identifier => self.bump().text,
                TokenKind::Ellipsis => self.words.variadic_arguments,
                _ => return self.expected("a parameter name"),
            };
            if self.parameters.insert(name, self.parameters.len() as u32).is_some() {
                return fault(
                    span,
                    format!("two parameters are named `{}`", self.names.text(name)),
                );
            }
            self.definition.is_variadic = self.eat(TokenKind::Ellipsis);
            has_more = !self.definition.is_variadic && self.eat(TokenKind::Comma);
        }
        self.definition.parameters = Some(self.parameters.len() as u32);
        if self.eat(TokenKind::RightParen) {
            Ok(())
        } else {
            self.expected("`)` after the parameters")
        }
    }

    fn body(mut self) -> Parsed<Definition> {
        self.definition.span = Span::new(self.next.span.start, self.next.span.start);
        self.sequence(TokenKind::End)?;
        let definition = Definition { end_part: self.parts.len() as u32, ..self.definition };
        let is_plain = |part: &Part| part.role == Role::Text && !part.is_pasted;
        Ok(Definition {
            is_plain: self.parts[definition.parts()].iter().all(is_plain),
            ..definition
        })
    }

    /// Parts up to `closer`, which ends the whole body or a `__VA_OPT__`.
    fn sequence(&mut self, closer: TokenKind) -> Parsed {
        let (mut depth, mut is_pasted) = (0usize, false);
        let is_optional = closer != TokenKind::End;
        loop {
            match self.next.kind {
                kind if kind == closer && (depth == 0 || !is_optional) => break,
                TokenKind::End => return self.expected("`)` to close `__VA_OPT__`"),
                TokenKind::HashHash => return fault(self.next.span, "`##` has no left operand"),
                TokenKind::LeftParen => depth += 1,
                TokenKind::RightParen => depth = depth.saturating_sub(1),
                _ => {}
            }
            let index = self.parts.len();
            self.part(is_pasted, is_optional)?;
            let (was_pasted, operator) = (is_pasted, self.next.span);
            is_pasted = false;
            while self.eat(TokenKind::HashHash) {
                is_pasted = true;
            }
            if is_pasted && self.next.kind == closer && (depth == 0 || !is_optional) {
                return fault(operator, "`##` has no right operand");
            }
            let part = &mut self.parts[index];
            if let Role::Expanded(argument) = part.role
                && (was_pasted || is_pasted || part.is_stringized)
            {
                part.role = Role::Written(argument);
            }
        }
        Ok(())
    }

    fn part(&mut self, is_pasted: bool, is_optional: bool) -> Parsed {
        let first = self.bump();
        let is_stringized = first.kind == TokenKind::Hash && self.definition.parameters.is_some();
        let last = if is_stringized { self.bump() } else { first };
        let lexeme = Lexeme { spaced: first.spaced, span: first.span.to(last.span), ..last };
        let role = self.parameters.get(&last.text).map_or(Role::Text, |&at| Role::Expanded(at));
        let index = self.parts.len();
        self.parts.push(Part { lexeme, role, is_pasted, is_stringized });
        if last.text == self.words.variadic_option && self.definition.is_variadic {
            if is_optional {
                return fault(last.span, "`__VA_OPT__` cannot stand inside another");
            }
            if !self.eat(TokenKind::LeftParen) {
                return self.expected("`(` after `__VA_OPT__`");
            }
            self.sequence(TokenKind::RightParen)?;
            self.bump();
            self.parts[index].role = Role::Optional((self.parts.len() - index - 1) as u32);
        } else if is_stringized && role == Role::Text {
            return fault(first.span, "`#` must be followed by a parameter of the macro");
        }
        Ok(())
    }
}

fn fault<T>(span: Span, message: impl Into<String>) -> Parsed<T> {
    Err(Box::new(codes::BAD_DEFINITION.at(span, message)))
}
