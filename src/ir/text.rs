//! Short texts, and a buffer to which they are quick to add.
//!
//! Printed IR is made of pieces of a few bytes. Copying a fixed number of bytes and counting only
//! those that belong needs no call and no branch on the length, and is several times faster.

use super::Type;

const SNIPPET_BYTES: usize = 32;
/// Indentation stops growing here, so that deep nesting doesn't make the text quadratic.
const INDENTATION: [u8; 80] = [b' '; 80];

/// Some of the text of a stencil.
#[derive(Debug)]
pub(super) struct Snippet {
    bytes: [u8; SNIPPET_BYTES],
    length: u8,
}

impl Snippet {
    /// Takes as much as fits from the front of `text`.
    pub(super) fn take(text: &mut &[u8]) -> Self {
        let (mut bytes, length) = ([0; SNIPPET_BYTES], text.len().min(SNIPPET_BYTES));
        bytes[..length].copy_from_slice(&text[..length]);
        *text = &text[length..];
        Self { bytes, length: length as u8 }
    }
}

/// How a value or a block is spelled, such as `%12`, and its type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Name {
    /// The last byte is the length.
    bytes: [u8; 16],
    pub(super) ty: Type,
}

impl Name {
    pub(super) const ERASED: Self = Self { bytes: *b"%erased\0\0\0\0\0\0\0\0\x07", ty: Type::NONE };

    pub(super) fn new(prefix: &str, number: u32) -> Self {
        let (mut bytes, mut digits) = ([0; 16], itoa::Buffer::new());
        for (index, byte) in prefix.bytes().chain(digits.format(number).bytes()).enumerate() {
            (bytes[index], bytes[15]) = (byte, index as u8 + 1);
        }
        Self { bytes, ty: Type::NONE }
    }

    pub(super) fn with_type(self, ty: Type) -> Self {
        Self { ty, ..self }
    }
}

/// The text so far, with room after it.
#[derive(Debug, Default)]
pub(super) struct Buffer {
    bytes: Vec<u8>,
    length: usize,
}

impl Buffer {
    pub(super) fn len(&self) -> usize {
        self.length
    }

    /// Takes away the text from `start` on.
    pub(super) fn split_off(&mut self, start: usize) -> &str {
        let end = std::mem::replace(&mut self.length, start);
        str::from_utf8(&self.bytes[start..end]).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, text: impl AsRef<[u8]>) {
        self.push_prefix(text.as_ref(), text.as_ref().len());
    }

    #[inline(always)]
    pub(super) fn snippet(&mut self, snippet: &Snippet) {
        self.push_prefix(&snippet.bytes, snippet.length.into());
    }

    #[inline(always)]
    pub(super) fn name(&mut self, name: &Name) {
        self.push_prefix(&name.bytes, name.bytes[15].into());
    }

    #[inline(always)]
    pub(super) fn indent(&mut self, depth: usize) {
        self.push_prefix(&INDENTATION, INDENTATION.len().min(2 * depth));
    }

    #[inline(always)]
    fn push_prefix(&mut self, bytes: &[u8], length: usize) {
        let start = self.length;
        match self.bytes.get_mut(start..start + bytes.len()) {
            Some(room) => room.copy_from_slice(bytes),
            None => self.grow_with(bytes),
        }
        self.length = start + length;
    }

    #[cold]
    #[inline(never)]
    fn grow_with(&mut self, bytes: &[u8]) {
        self.bytes.truncate(self.length);
        self.bytes.extend_from_slice(bytes);
        self.bytes.resize(self.bytes.len() + 4096, 0);
    }
}
