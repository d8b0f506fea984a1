//! Short texts, and a buffer to which they are quick to add.
//!
//! Printed IR is made of pieces of a few bytes. Copying a fixed number of bytes and counting only
//! those that belong needs no call and no branch on the length, and is several times faster.

use super::Type;

const SNIPPET_BYTES: usize = 48;
/// Indentation stops growing here, so that deep nesting doesn't make the text quadratic.
const INDENTATION: [u8; 80] = [b' '; 80];

/// Some of the text of a stencil, and the position of the name before it, if it has one.
#[derive(Debug)]
pub(super) struct Snippet {
    bytes: [u8; SNIPPET_BYTES],
    length: u8,
    name: u32,
}

impl Snippet {
    /// Takes as much as fits from the front of `text`.
    pub(super) fn take(name: Option<u32>, text: &mut &[u8]) -> Self {
        let (mut bytes, length) = ([0; SNIPPET_BYTES], text.len().min(SNIPPET_BYTES));
        bytes[..length].copy_from_slice(&text[..length]);
        *text = &text[length..];
        Self { bytes, length: length as u8, name: name.unwrap_or(u32::MAX) }
    }
}

/// How a value or a block is spelled, such as `%12`, and its type. It fills one vector register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub(super) struct Name {
    /// The last byte is the length.
    bytes: [u8; 12],
    pub(super) ty: Type,
}

impl Name {
    pub(super) const ERASED: Self = Self { bytes: *b"%erased\0\0\0\0\x07", ty: Type::NONE };

    pub(super) fn new(prefix: &str, number: u32) -> Self {
        let (mut bytes, mut digits) = ([0; 12], itoa::Buffer::new());
        for (index, byte) in (0..11).zip(prefix.bytes().chain(digits.format(number).bytes())) {
            (bytes[index], bytes[11]) = (byte, index as u8 + 1);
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
    pub(super) fn split_off(&mut self, start: usize) -> &[u8] {
        let end = std::mem::replace(&mut self.length, start);
        &self.bytes[start..end]
    }

    #[inline(always)]
    pub(super) fn push(&mut self, text: impl AsRef<[u8]>) {
        let text = text.as_ref();
        self.room(text.len()).copy_from_slice(text);
        self.length += text.len();
    }

    #[inline(always)]
    pub(super) fn name(&mut self, name: &Name) {
        self.room(name.bytes.len()).copy_from_slice(&name.bytes);
        self.length += usize::from(name.bytes[11]);
    }

    #[inline(always)]
    pub(super) fn indent(&mut self, depth: usize) {
        self.room(INDENTATION.len()).copy_from_slice(&INDENTATION);
        self.length += INDENTATION.len().min(2 * depth);
    }

    /// Adds `depth` levels of indentation, and then each snippet after its name.
    #[inline(always)]
    pub(super) fn fill(&mut self, depth: usize, snippets: &[Snippet], names: &[Name]) {
        const MOST: usize = size_of::<Name>() + SNIPPET_BYTES;
        let mut rest = self.room(INDENTATION.len() + MOST * snippets.len());
        let size = rest.len();
        rest[..INDENTATION.len()].copy_from_slice(&INDENTATION);
        rest = &mut rest[INDENTATION.len().min(2 * depth)..];
        for snippet in snippets {
            let (window, mut length) = (&mut rest[..MOST], 0);
            if let Some(name) = names.get(snippet.name as usize) {
                window[..name.bytes.len()].copy_from_slice(&name.bytes);
                // The remainder changes nothing, but shows that no index needs checking.
                length = usize::from(name.bytes[11]) % size_of::<Name>();
            }
            window[length..][..SNIPPET_BYTES].copy_from_slice(&snippet.bytes);
            rest = &mut rest[length + usize::from(snippet.length)..];
        }
        let added = size - rest.len();
        self.length += added;
    }

    /// The next `size` bytes after the text.
    #[inline(always)]
    fn room(&mut self, size: usize) -> &mut [u8] {
        if self.bytes[self.length..].len() < size {
            self.grow(self.length + size);
        }
        &mut self.bytes[self.length..][..size]
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, end: usize) {
        self.bytes.resize(end + 4096, 0);
    }
}
