//! The numbers in the condition of an `#if`, and the literals that spell them.

use super::scan::universal_character;
use crate::target::Target;

/// An `intmax_t` or a `uintmax_t`.
#[derive(Clone, Copy)]
pub struct Value {
    pub bits: u64,
    pub is_unsigned: bool,
}

impl Value {
    pub fn signed(value: impl Into<i64>) -> Value {
        Value { bits: value.into() as u64, is_unsigned: false }
    }

    pub fn widened(self, is_unsigned: bool) -> i128 {
        if is_unsigned { self.bits.into() } else { (self.bits as i64).into() }
    }
}

pub fn integer(text: &[u8]) -> Option<Value> {
    let length = text.iter().rposition(|byte| !b"uUlL".contains(byte))? + 1;
    let (number, suffix) = text.split_at(length);
    let is_u = |byte: &u8| byte.eq_ignore_ascii_case(&b'u');
    let size = match suffix {
        [u, size @ ..] | [size @ .., u] if is_u(u) => size,
        size => size,
    };
    let (radix, digits) = match number {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        [b'0', ..] => (8, number),
        _ => (10, number),
    };
    let bits = digits.iter().filter(|&&byte| byte != b'\'').try_fold(0u64, |value, &digit| {
        value.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
    })?;
    let is_valid = !digits.is_empty() && matches!(size, b"" | b"l" | b"L" | b"ll" | b"LL");
    is_valid.then_some(Value { bits, is_unsigned: size.len() < suffix.len() || (bits as i64) < 0 })
}

pub fn character(text: &[u8], target: &Target) -> Option<Value> {
    let (prefix, quoted) = text.split_at(memchr::memchr(b'\'', text)?);
    let mut body = quoted.get(1..quoted.len() - 1).filter(|body| !body.is_empty())?;
    let (mut code, mut count) = (0u32, 0);
    while !body.is_empty() {
        let (next, length) = match body.utf8_chunks().next()?.valid().chars().next() {
            Some('\\') => escape_sequence(body)?,
            Some(wide) if !prefix.is_empty() => (wide.into(), wide.len_utf8()),
            _ => (body[0].into(), 1),
        };
        code = if prefix.is_empty() { code << 8 | next & 0xff } else { next };
        (body, count) = (&body[length..], count + 1);
        if count > 4 {
            return None;
        }
    }
    Some(match prefix {
        b"" if count == 1 && target.char_is_signed => Value::signed(code as i8),
        b"" if count > 1 => Value::signed(code as i32),
        b"L" if target.wchar_is_signed => Value::signed(code as i32),
        _ => Value { bits: code.into(), is_unsigned: true },
    })
}

/// The value and the length of the escape sequence that `text` starts with.
fn escape_sequence(text: &[u8]) -> Option<(u32, usize)> {
    let number = |start: usize, radix: u32, most: usize| {
        let digits = text[start..].iter().map_while(|&digit| char::from(digit).to_digit(radix));
        let append = |(code, end): (u32, usize), digit| (code.wrapping_mul(radix) | digit, end + 1);
        Some(digits.take(most).fold((0, start), append)).filter(|&(_, end)| end > start)
    };
    match *text.get(1)? {
        b'x' => number(2, 16, usize::MAX),
        b'0'..=b'7' => number(1, 8, 3),
        b'u' | b'U' => universal_character(text).map(|(named, length)| (named.into(), length)),
        letter => {
            let control =
                memchr::memchr(letter, b"abefnrtv").map(|at| b"\x07\x08\x1b\x0c\n\r\t\x0b"[at]);
            Some((control.unwrap_or(letter).into(), 2))
        }
    }
}
