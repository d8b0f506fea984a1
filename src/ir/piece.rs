//! Short texts that are quick to append.
//!
//! Printed IR is made of pieces of a few bytes. Copying a fixed number of bytes and taking back the
//! excess needs neither a call nor a branch on the length, and is several times faster.

const HEAD: usize = 32;

/// A text that is printed many times.
#[derive(Debug)]
pub(super) struct Piece {
    head: [u8; HEAD],
    text: Box<str>,
}

impl Piece {
    pub(super) fn new(text: impl Into<Box<str>>) -> Self {
        let text = text.into();
        let mut head = [0; HEAD];
        let length = text.len().min(HEAD);
        head[..length].copy_from_slice(&text.as_bytes()[..length]);
        Self { head, text }
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    #[inline]
    pub(super) fn append_to(&self, out: &mut Vec<u8>) {
        match self.text.len() {
            length @ ..=HEAD => append_prefix(out, &self.head, length),
            _ => out.extend_from_slice(self.text.as_bytes()),
        }
    }
}

/// The name of a value, such as `%12`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ValueName {
    bytes: [u8; 16],
    length: u8,
}

impl ValueName {
    pub(super) fn new(mut number: u32) -> Self {
        let (mut digits, mut length) = (0, 1);
        while number > 0 || length == 1 {
            digits = digits << 8 | u128::from(b'0' + (number % 10) as u8);
            number /= 10;
            length += 1;
        }
        Self { bytes: (digits << 8 | u128::from(b'%')).to_le_bytes(), length }
    }

    #[inline]
    pub(super) fn append_to(&self, out: &mut Vec<u8>) {
        append_prefix(out, &self.bytes, self.length.into());
    }
}

/// Appends the first `length` of `bytes`, or all if there are fewer.
#[inline]
pub(super) fn append_prefix<const N: usize>(out: &mut Vec<u8>, bytes: &[u8; N], length: usize) {
    let end = out.len() + length;
    out.extend_from_slice(bytes);
    out.truncate(end);
}

#[cfg(test)]
mod tests {
    use super::{Piece, ValueName};

    #[test]
    fn pieces_and_names_of_every_length_are_appended_whole() {
        let (mut out, mut expected) = (Vec::new(), String::new());
        for length in 0..40 {
            let (text, number) = ("é".repeat(length / 2) + &"x".repeat(length % 2), length as u32);
            let number = u32::MAX.checked_shr(number).unwrap_or(0);
            Piece::new(text.as_str()).append_to(&mut out);
            ValueName::new(number).append_to(&mut out);
            expected += &format!("{text}%{number}");
        }
        assert_eq!(out, expected.as_bytes());
    }
}
