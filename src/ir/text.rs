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

/// What a value or a block is called, and its type. The default name has no text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Name {
    /// Where its spelling is in [`Buffer::spellings`].
    spelling: u32,
    pub(super) ty: Type,
}

impl Name {
    pub(super) const ERASED: Self = Self { spelling: 1, ty: Type::NONE };
}

/// The text of a name, such as `%12`, with its length in the last byte.
type Spelling = [u8; 16];

fn spell(prefix: &str, rest: &str) -> Spelling {
    let mut bytes = Spelling::default();
    for (index, byte) in (0..15).zip(prefix.bytes().chain(rest.bytes())) {
        (bytes[index], bytes[15]) = (byte, index as u8 + 1);
    }
    bytes
}

/// The text so far, with room after it.
#[derive(Debug)]
pub(super) struct Buffer {
    bytes: Vec<u8>,
    length: usize,
    /// Nothing, `%erased`, `%0`, `^bb0`, `%1`, `^bb1` and so on, as far as they have been needed.
    spellings: Vec<Spelling>,
}

impl Default for Buffer {
    fn default() -> Self {
        Self { bytes: Vec::new(), length: 0, spellings: vec![spell("", ""), spell("%", "erased")] }
    }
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

    /// The name of the value with this number.
    #[inline(always)]
    pub(super) fn value_name(&mut self, number: u32, ty: Type) -> Name {
        let spelling = 2 * number + 2;
        while self.spellings.len() <= spelling as usize {
            self.spell_next_number();
        }
        Name { spelling, ty }
    }

    /// The name of the block with this number.
    pub(super) fn block_name(&mut self, number: u32) -> Name {
        let value = self.value_name(number, Type::NONE);
        Name { spelling: value.spelling + 1, ..value }
    }

    #[cold]
    fn spell_next_number(&mut self) {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(self.spellings.len() / 2 - 1);
        self.spellings.extend([spell("%", digits), spell("^bb", digits)]);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, text: impl AsRef<[u8]>) {
        let text = text.as_ref();
        self.reserve(text.len());
        self.bytes[self.length..][..text.len()].copy_from_slice(text);
        self.length += text.len();
    }

    pub(super) fn name(&mut self, name: Name) {
        let spelling = self.spellings[name.spelling as usize];
        self.push(&spelling[..spelling[15].into()]);
    }

    pub(super) fn indent(&mut self, depth: usize) {
        self.fill(depth, &[], &[]);
    }

    /// Adds `depth` levels of indentation, and then each snippet after its name.
    #[inline(always)]
    pub(super) fn fill(&mut self, depth: usize, snippets: &[Snippet], names: &[Name]) {
        const MOST: usize = size_of::<Spelling>() + SNIPPET_BYTES;
        self.reserve(INDENTATION.len() + MOST * snippets.len());
        let (size, spellings) = (self.bytes.len(), &self.spellings[..]);
        let mut rest = &mut self.bytes[self.length..];
        rest[..INDENTATION.len()].copy_from_slice(&INDENTATION);
        rest = &mut rest[INDENTATION.len().min(2 * depth)..];
        for snippet in snippets {
            let (window, mut length) = (&mut rest[..MOST], 0);
            if let Some(name) = names.get(snippet.name as usize) {
                let spelling = &spellings[name.spelling as usize];
                window[..spelling.len()].copy_from_slice(spelling);
                // The remainder changes nothing, but shows that no index needs checking.
                length = usize::from(spelling[15]) % spelling.len();
            }
            window[length..][..SNIPPET_BYTES].copy_from_slice(&snippet.bytes);
            rest = &mut rest[length + usize::from(snippet.length)..];
        }
        self.length = size - rest.len();
    }

    /// Makes room for `size` bytes after the text.
    #[inline(always)]
    fn reserve(&mut self, size: usize) {
        if self.bytes.len() < self.length + size {
            self.grow(self.length + size);
        }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, end: usize) {
        self.bytes.resize(end + 4096, 0);
    }
}
