//! Numbers, character constants and string literals.

use super::*;
use crate::host::c::constant::Float;
use crate::host::family::number;

/// What a preprocessing number turns out to be.
enum Number {
    Integer(u64, Type),
    Float { value: Float, ty: Type, is_imaginary: bool },
}

/// One element of a literal's text.
enum Element {
    /// A character, which takes as many code units as the encoding needs.
    Character(char),
    /// One code unit: a numeric escape, or a byte that is not UTF-8.
    Unit(u32),
}

impl Parser<'_> {
    pub(super) fn number(&mut self) -> ExpressionId {
        let Token { text, span, .. } = self.bump();
        let checker = &mut self.checker;
        let bytes = checker.unit.names.bytes(text);
        if bytes.len() < 10
            && (bytes.len() == 1 || !bytes.starts_with(b"0"))
            && bytes.iter().all(u8::is_ascii_digit)
        {
            let value = bytes.iter().fold(0, |value, digit| value * 10 + u64::from(digit - b'0'));
            return checker.integer(value, Type::INT, span);
        }
        let lowered: SmallVec<[u8; 32]> = bytes.iter().map(u8::to_ascii_lowercase).collect();
        match number(str::from_utf8(&lowered).unwrap_or_default(), &checker.ast.types) {
            Ok(Number::Integer(value, ty)) => checker.integer(value, ty, span),
            Ok(Number::Float { value, ty, is_imaginary: false }) => checker.float(value, ty, span),
            Ok(Number::Float { value, ty, is_imaginary: true }) => {
                let [real, imaginary] =
                    [Float::zero(value.format), value].map(|part| checker.float(part, ty, span));
                checker.complex(real, imaginary, span)
            }
            Err(complaint) => checker.reject(&codes::INVALID_LITERAL, span, complaint),
        }
    }

    pub(super) fn character(&mut self) -> ExpressionId {
        let token = self.bump();
        let element = self.element_type(token);
        let units = self.code_units(token, element);
        let (value, ty) = match units[..] {
            [] => {
                return self.checker.reject(
                    &codes::INVALID_LITERAL,
                    token.span,
                    "empty character constant",
                );
            }
            [.., last] if element != Type::CHAR => (last, element),
            [only] => (only, Type::CHAR),
            _ => (units.iter().fold(0, |value, unit| value << 8 | unit), Type::INT),
        };
        let code = self.checker.integer(value.into(), Type::SIZE, token.span);
        let constant = self.checker.convert(code, ty);
        if ty == Type::CHAR { self.checker.convert(constant, Type::INT) } else { constant }
    }

    /// Adjacent string literals, as one.
    pub(super) fn string(&mut self) -> ExpressionId {
        let start = self.token.span;
        let (bytes, element) = self.concatenated();
        self.checker.string(&bytes, element, self.since(start))
    }

    /// The contents of a string literal that the grammar asks for.
    pub(super) fn string_bytes(&mut self) -> Parsed<Vec<u8>> {
        if self.at(TokenKind::String) {
            Ok(self.concatenated().0)
        } else {
            Err(self.expected("a string literal"))
        }
    }

    fn concatenated(&mut self) -> (Vec<u8>, Type) {
        let (mut tokens, mut element) = (SmallVec::<[Token; 4]>::new(), Type::CHAR);
        while self.at(TokenKind::String) {
            let token = self.bump();
            match self.element_type(token) {
                Type::CHAR => {}
                own if element == Type::CHAR || element == own => element = own,
                _ => self.checker.fault(
                    &codes::INVALID_LITERAL,
                    token.span,
                    "cannot join strings of two encodings",
                ),
            }
            tokens.push(token);
        }
        let width = self.checker.ast.types.size(element).unwrap_or(1) as usize;
        let units = tokens.into_iter().flat_map(|token| self.code_units(token, element));
        (units.flat_map(|unit| unit.to_le_bytes().into_iter().take(width)).collect(), element)
    }

    fn element_type(&self, token: Token) -> Type {
        match self.checker.unit.names.bytes(token.text) {
            [b'u', b'8', ..] => Type::CHAR,
            [b'u', ..] => Type::UNSIGNED_SHORT,
            [b'U', ..] => Type::UNSIGNED,
            [b'L', ..] => self.checker.ast.types.wide_character(),
            _ => Type::CHAR,
        }
    }

    /// The text between the quotes of `token`, in the encoding whose units have the type `element`.
    fn code_units(&mut self, token: Token, element: Type) -> Vec<u32> {
        let text = self.checker.unit.names.bytes(token.text);
        let open = text.iter().position(|byte| matches!(byte, b'"' | b'\'')).unwrap_or(0);
        let mut rest = text.get(open + 1..text.len().saturating_sub(1)).unwrap_or_default();
        let width = self.checker.ast.types.size(element).unwrap_or(1);
        let largest = u32::MAX >> (32 - 8 * width);
        let (mut units, mut complaint) = (Vec::with_capacity(rest.len()), None);
        while let Some(element) = next_element(&mut rest, &mut complaint) {
            match (element, width) {
                (Element::Character(c), 1) => {
                    units.extend(c.encode_utf8(&mut [0; 4]).bytes().map(u32::from))
                }
                (Element::Character(c), 2) => {
                    units.extend(c.encode_utf16(&mut [0; 2]).iter().map(|&unit| u32::from(unit)))
                }
                (Element::Character(c), _) => units.push(c.into()),
                (Element::Unit(unit), _) => {
                    if unit > largest {
                        complaint = Some((
                            &codes::INVALID_ESCAPE,
                            "an escape is too large for its character type",
                        ));
                    }
                    units.push(unit & largest);
                }
            }
        }
        if let Some((code, message)) = complaint {
            self.checker.fault(code, token.span, message);
        }
        units
    }
}

type Complaint = Option<(&'static crate::source::Code, &'static str)>;

fn next_element(rest: &mut &[u8], complaint: &mut Complaint) -> Option<Element> {
    let text = *rest;
    let (element, length) = match *text {
        [] => return None,
        [b'\\', b'0'..=b'7', ..] => {
            let (value, count) = digits(&text[1..], 8, 3);
            (Element::Unit(value), 1 + count)
        }
        [b'\\', b'x', ..] => {
            let (value, count) = digits(&text[2..], 16, usize::MAX);
            if count == 0 {
                *complaint = Some((&codes::INVALID_LITERAL, "`\\x` needs hexadecimal digits"));
            }
            (Element::Unit(value), 2 + count)
        }
        [b'\\', letter @ (b'u' | b'U'), ..] => {
            let wanted = if letter == b'u' { 4 } else { 8 };
            let (value, count) = digits(&text[2..], 16, wanted);
            let character = char::from_u32(value).filter(|_| count == wanted);
            if character.is_none() {
                *complaint = Some((&codes::INVALID_LITERAL, "invalid universal character name"));
            }
            (Element::Character(character.unwrap_or_default()), 2 + count)
        }
        [b'\\', letter, ..] => {
            let known = memchr::memchr(letter, b"abtnvfreE\\'\"?")
                .map(|at| b"\x07\x08\t\n\x0b\x0c\r\x1b\x1b\\'\"?"[at]);
            if known.is_none() {
                *complaint = Some((&codes::INVALID_ESCAPE, "unknown escape sequence"));
            }
            (Element::Unit(known.unwrap_or(letter).into()), 2)
        }
        [byte @ ..0x80, ..] => (Element::Unit(byte.into()), 1),
        [byte, ..] => {
            match text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next() {
                Some(character) => (Element::Character(character), character.len_utf8()),
                None => (Element::Unit(byte.into()), 1),
            }
        }
    };
    *rest = &text[length..];
    Some(element)
}

/// The value and the number of the digits, at most `most`, that `text` starts with.
fn digits(text: &[u8], radix: u32, most: usize) -> (u32, usize) {
    let digits = text.iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
    digits.fold((0, 0), |(value, count), digit| {
        (value.saturating_mul(radix).saturating_add(digit), count + 1)
    })
}

/// Reads a preprocessing number that is in lower case.
fn number(text: &str, types: &Types) -> Result<Number, &'static str> {
    let (digits, suffix) = match number::read(text)? {
        number::Number::Integer { value, longs, is_signed } => {
            let rank = [Rank::Int, Rank::Long, Rank::LongLong][longs];
            return Ok(Number::Integer(value, Type::integer(Integer { rank, is_signed })));
        }
        number::Number::Float { digits, suffix } => (digits, suffix),
    };
    let real_suffix = suffix.strip_prefix(['i', 'j']).or(suffix.strip_suffix(['i', 'j']));
    let ty = float_suffix(real_suffix.unwrap_or(suffix))
        .ok_or("invalid suffix on a floating constant")?;
    let value = types.float_format(ty).and_then(|format| Float::parse(format, digits));
    Ok(Number::Float {
        value: value.ok_or("malformed floating constant")?,
        ty,
        is_imaginary: real_suffix.is_some(),
    })
}
