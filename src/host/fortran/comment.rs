//! C's comments, which the preprocessor of a Fortran compiler takes out.

use memchr::memmem;

use super::Form;
use crate::preprocess::Line;
use crate::source::Span;

/// Blanks out C's comments, a line at a time.
///
/// `/*` can also stand in a `format`, so only a comment that starts its line may go on in the next.
#[derive(Default)]
pub struct Comments {
    /// The line on which a comment starts that has not ended.
    pub open: Option<Span>,
}

impl Comments {
    /// `quote` is that of a string which the line before has left open.
    pub fn blank_out(&mut self, line: &mut Line, form: Form, mut quote: Option<u8>) {
        let text = &mut line.text;
        if self.open.is_none() && memchr::memchr(b'/', text).is_none() {
            return;
        }
        let mut at = if self.open.is_some() { self.blank_to_end(text, 0, 0) } else { 0 };
        while at < text.len() {
            match (&text[at..], quote) {
                ([byte, ..], Some(open)) => quote = quote.filter(|_| *byte != open),
                _ if Some(at) == form.mark_column() => {}
                (&[byte @ (b'"' | b'\''), ..], _) => quote = Some(byte),
                ([b'!', next, ..], _) if *next != b'$' => return,
                ([b'/', b'*', rest @ ..], _) if !rest.starts_with(b"(") => {
                    if !text[..at].trim_ascii().is_empty() && memmem::find(rest, b"*/").is_none() {
                        return;
                    }
                    self.open = line.pieces.first().map(|piece| piece.span);
                    at = self.blank_to_end(text, at, at + 2) - 1;
                }
                _ => {}
            }
            at += 1;
        }
    }

    /// Blanks from `start` to the first `*/` at or after `inside`, and gives the position after it.
    fn blank_to_end(&mut self, text: &mut [u8], start: usize, inside: usize) -> usize {
        let end = memmem::find(&text[inside..], b"*/").map(|length| inside + length + 2);
        self.open = self.open.filter(|_| end.is_none());
        let end = end.unwrap_or(text.len());
        text[start..end].fill(b' ');
        end
    }
}
