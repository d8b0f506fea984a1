//! Reading attributes.

use rustc_hash::FxHashSet;

use super::types::is_dialect_name;
use super::{Parsed, Parser};
use crate::ir::{Attribute, AttributeKind, Symbol, Text, Type};

impl<'a> Parser<'a> {
    pub(super) fn attribute(&mut self) -> Parsed<Attribute> {
        let kind = self.nested(Self::attribute_kind)?;
        Ok(self.context.intern_attribute(kind))
    }

    fn attribute_kind(&mut self) -> Parsed<AttributeKind> {
        let (first, start) = (self.rest().bytes().next(), self.offset);
        match first {
            Some(b'"') => return self.name().map(AttributeKind::String),
            Some(b'-' | b'0'..=b'9') => return self.typed_number(),
            _ if self.eat("@") => return Ok(AttributeKind::Symbol(Symbol(self.name()?))),
            _ if self.eat("[") => {
                return Ok(AttributeKind::Array(self.list("]", Self::attribute)?.into()));
            }
            _ if self.eat("{") => return self.dictionary(),
            _ if self.eat("#") => return self.dialect_attribute(start),
            _ => {}
        }
        match self.word() {
            "unit" => Ok(AttributeKind::Unit),
            "true" => Ok(AttributeKind::Integer(Type::I1, -1)),
            "false" => Ok(AttributeKind::Integer(Type::I1, 0)),
            "array" => self.dense_array(),
            "dense" => self.elements(start),
            _ => {
                self.offset = start;
                self.ty().map(AttributeKind::Type).or_else(|error| match error.offset == start {
                    true => self.fail("an attribute"),
                    false => Err(error),
                })
            }
        }
    }

    /// An identifier or a string.
    fn name(&mut self) -> Parsed<Text> {
        if self.rest().starts_with('"') {
            return self.string().map(|bytes| self.context.text(bytes));
        }
        match self.word() {
            "" => self.fail("a name"),
            word => Ok(self.context.text(word)),
        }
    }

    fn dictionary(&mut self) -> Parsed<AttributeKind> {
        let mut names = FxHashSet::default();
        let entries = self.list("}", |parser| {
            let name = parser.name()?;
            if !names.insert(name) {
                return parser.fail("each name once");
            }
            Ok((name, if parser.eat("=") { parser.attribute()? } else { Attribute::UNIT }))
        })?;
        Ok(AttributeKind::Dictionary(entries.into()))
    }

    /// One that wraps symbols is not kept as text, so that they can be renamed.
    fn dialect_attribute(&mut self, start: usize) -> Parsed<AttributeKind> {
        let word = self.word();
        let rest = &self.text[self.offset..];
        if !is_dialect_name(word, rest.starts_with('<')) {
            return self.fail("a dialect's attribute, such as `#acc.device_type<none>`");
        }
        if rest.starts_with("<[@") {
            self.expect("<")?;
            let kind = AttributeKind::Wrapped(self.context.text(word), self.attribute()?);
            return self.expect(">").map(|()| kind);
        }
        Ok(AttributeKind::Opaque(self.opaque(start)?.to_owned().into()))
    }

    fn literal(&mut self) -> &'a str {
        self.take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    }

    /// `1`, `1.5` or `1 : i32`
    fn typed_number(&mut self) -> Parsed<AttributeKind> {
        let literal = self.literal();
        let plain = if literal.contains('.') { Type::F64 } else { Type::I64 };
        let ty = if self.eat(":") { self.ty()? } else { plain };
        let bits = self.number(literal, ty)?;
        Ok(match ty.is_float() {
            true => AttributeKind::Float(ty, bits),
            false => AttributeKind::Integer(ty, self.context.sign_extend(ty, bits as i128)),
        })
    }

    /// The bits of a literal in `ty`.
    fn number(&self, literal: &str, ty: Type) -> Parsed<u128> {
        let bits = match (literal, literal.strip_prefix("0x")) {
            ("true" | "false", _) if ty == Type::I1 => Some((literal == "true").into()),
            (_, Some(digits)) => u128::from_str_radix(digits, 16).ok().filter(|&bits| {
                self.context.number_width(ty).is_some_and(|width| bits.unbounded_shr(width) == 0)
            }),
            _ if ty.is_float() => {
                let value = literal.parse().ok().filter(|_| literal.contains('.'));
                value.and_then(|value| self.context.float_bits(ty, value))
            }
            _ => literal.parse().ok().and_then(|value| self.context.integer_bits(ty, value)),
        };
        let expected = || format!("a number that fits `{}`", self.context.type_spelling(ty));
        bits.map_or_else(|| self.fail(&expected()), Ok)
    }

    /// `<i32: 1, 2>`
    fn dense_array(&mut self) -> Parsed<AttributeKind> {
        self.expect("<")?;
        let ty = self.ty()?;
        if ![Type::I1, Type::I8, Type::I16, Type::I32, Type::I64].contains(&ty) {
            return self.fail("an integer type of 1, 8, 16, 32 or 64 bits");
        }
        if !self.rest().starts_with('>') {
            self.expect(":")?;
        }
        let items = self.list(">", |parser| {
            let literal = parser.literal();
            let bits = parser.number(literal, ty)? as i128;
            Ok(if ty == Type::I1 { bits } else { parser.context.sign_extend(ty, bits) } as i64)
        })?;
        Ok(AttributeKind::DenseArray(ty, items.into()))
    }

    /// `<[1, 2]> : tensor<2xi32>`. Any form but a full list of numbers is kept as text.
    fn elements(&mut self, start: usize) -> Parsed<AttributeKind> {
        let contents = self.opaque(self.offset)?;
        self.expect(":")?;
        let (container, parameters) = (self.word(), self.offset);
        if !matches!(container, "tensor" | "vector") || contents.is_empty() {
            return self.fail("`dense<...> : tensor<...>` or a vector");
        }
        let shape = self.shape();
        self.offset = parameters;
        let text = self.opaque(start)?;
        let listed = shape.ok().and_then(|(lengths, scalar)| {
            let literals = contents.split(['<', '[', ',', ']', '>']).map(str::trim);
            let bits = literals.filter(|literal| !literal.is_empty());
            let bits: Parsed<Box<_>> = bits.map(|literal| self.number(literal, scalar)).collect();
            let count = lengths.iter().try_fold(1, |count: u64, &next| count.checked_mul(next));
            let bits = bits.ok().filter(|bits| count == Some(bits.len() as u64))?;
            let ty = match (container, &*lengths) {
                ("vector", &[length]) => self.context.vector_type(scalar, length),
                ("vector", _) | (_, []) => return None,
                _ => lengths.iter().rfold(scalar, |ty, &next| self.context.array_type(ty, next)),
            };
            Some(AttributeKind::Elements(ty, bits))
        });
        Ok(listed.unwrap_or_else(|| AttributeKind::Opaque(text.to_owned().into())))
    }
}
