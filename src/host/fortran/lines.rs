//! Joins the lines of either source form into statements and directives.

use super::comment::Comments;
use super::content::{Content, fixed_content, free_content, lone_content};
use super::*;
use crate::codes::preprocess::UNTERMINATED_COMMENT;
use crate::preprocess::{Line, Piece, Preprocessor};

/// The statements of every file read so far, one after another.
#[derive(Default)]
pub struct Source {
    /// As written, without comments, continuation marks and sentinels.
    pub text: Vec<u8>,
    /// The same in lower case.
    pub folded: Vec<u8>,
    pub statements: Vec<Text>,
    pieces: Vec<Piece>,
}

/// One statement or directive.
#[derive(Clone, Debug)]
pub struct Text {
    pub range: Range<usize>,
    pub kind: TextKind,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    Statement,
    Directive,
    /// An `include` whose file was not found.
    LostInclude,
}

impl Source {
    /// Where a range of the text is written.
    pub fn span(&self, range: Range<usize>) -> Span {
        let offset = |at: usize, is_end: bool| {
            let count = self.pieces.partition_point(|piece| piece.at + usize::from(is_end) <= at);
            self.pieces.get(count.saturating_sub(1)).map_or(0, |piece| match piece.is_expanded {
                true if is_end => piece.span.end,
                true => piece.span.start,
                false => piece.span.start + at.saturating_sub(piece.at) as u32,
            })
        };
        Span::new(offset(range.start, false), offset(range.end, !range.is_empty()))
    }

    /// Adds text that the source only implies, at `span`.
    pub fn add_implied(&mut self, text: &[u8], span: Span) -> Range<usize> {
        let at = self.text.len();
        self.pieces.push(Piece { at, span, is_expanded: true });
        self.text.extend_from_slice(text);
        self.folded.extend(text.to_ascii_lowercase());
        at..self.text.len()
    }

    fn append(&mut self, line: &Line, range: Range<usize>) {
        let first = line.pieces.partition_point(|piece| piece.at <= range.start).saturating_sub(1);
        for piece in line.pieces[first..].iter().take_while(|piece| piece.at < range.end) {
            let skipped = range.start.saturating_sub(piece.at);
            let start = piece.span.start + if piece.is_expanded { 0 } else { skipped as u32 };
            let at = self.text.len() + piece.at + skipped - range.start;
            self.pieces.push(Piece { at, span: Span { start, ..piece.span }, ..*piece });
        }
        self.text.extend_from_slice(&line.text[range]);
    }
}

/// What a text is to the translation unit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Own,
    /// The file of a module that it uses.
    Imported,
    /// A directive whose lines need no sentinel.
    Lone,
}

/// The statement that is being put together.
struct Open {
    start: usize,
    kind: TextKind,
    /// The quote of a string that the last line left open.
    quote: Option<u8>,
    /// In free form, the `&` that the last line ended with.
    ampersand: Option<Span>,
}

impl Parser<'_> {
    /// Reads a file, and gives the indices of its statements.
    pub(super) fn load(
        &mut self,
        path: &Path,
        text: Arc<[u8]>,
        form: Form,
        origin: Origin,
    ) -> Range<usize> {
        let first = self.source.statements.len();
        let mut preprocessor = Preprocessor::for_lines(
            self.unit,
            self.preprocess,
            path,
            text,
            origin == Origin::Imported,
        );
        let mark_suffices = form == Form::Fixed || origin == Origin::Lone;
        let mut line = Line::default();
        let mut open: Option<Open> = None;
        let mut comments = Comments::default();
        while preprocessor.next_line(self.unit, form.mark_column(), &mut line) {
            comments.blank_out(&mut line, form, open.as_ref().and_then(|open| open.quote));
            let content = match form {
                _ if origin == Origin::Lone => lone_content(&line.text, open.is_none()),
                Form::Free => free_content(&line.text),
                Form::Fixed => {
                    fixed_content(&line.text, self.options.fixed_line_length.unwrap_or(72))
                }
            };
            if content.is_none() && self.preprocess.openacc && origin == Origin::Own {
                self.comment(&line);
            }
            let Some(content) = content
                .filter(|content| content.kind == TextKind::Statement || self.preprocess.openacc)
            else {
                continue;
            };
            let goes_on = |open: &Open| {
                open.kind == content.kind
                    && (open.ampersand.is_some() || mark_suffices && content.continues)
            };
            if !open.as_ref().is_some_and(goes_on) {
                self.finish(open.take(), form);
                if self.include(&mut preprocessor, &line, &content, form) {
                    continue;
                }
            }
            open = Some(self.add_line(open, &line, content, form));
        }
        self.finish(open, form);
        if let Some(span) = comments.open {
            self.report(UNTERMINATED_COMMENT.at(span, "this comment has no closing `*/`"));
        }
        self.is_stopped |= preprocessor.was_stopped();
        let Source { text, folded, .. } = &mut self.source;
        folded.extend(text[folded.len()..].iter().map(u8::to_ascii_lowercase));
        self.index_file(first..self.source.statements.len());
        first..self.source.statements.len()
    }

    /// Warns of a comment line that would be a directive but for a slip in its sentinel.
    fn comment(&mut self, line: &Line) {
        let start = line.pieces.first().map_or(0, |piece| piece.span.start);
        if let Some(slip) = crate::directive::misspelled_comment_sentinel(&line.text, start) {
            self.report(slip);
        }
    }

    fn add_line(&mut self, open: Option<Open>, line: &Line, content: Content, form: Form) -> Open {
        let Content { kind, label, text: mut rest, continues } = content;
        let blank = |source: &mut Source| source.text.push(b' ');
        if open.as_ref().is_some_and(|open| {
            open.quote.is_none()
                && (!continues || kind == TextKind::Directive && open.ampersand.is_none())
        }) {
            blank(&mut self.source);
        }
        let fresh =
            |source: &Source| Open { start: source.text.len(), kind, quote: None, ampersand: None };
        let mut open = open.unwrap_or_else(|| fresh(&self.source));
        if !label.is_empty() {
            self.source.append(line, label);
            blank(&mut self.source);
        }
        loop {
            let (length, stop) = scan(&line.text[rest.clone()], &mut open.quote);
            let mut end =
                rest.start + line.text[rest.start..rest.start + length].trim_ascii_end().len();
            let has_ampersand =
                form == Form::Free && end > rest.start && line.text[end - 1] == b'&';
            self.source.append(line, rest.start..end);
            if has_ampersand {
                end = self.source.text.len();
                open.ampersand = Some(self.source.span(end - 1..end));
                self.source.text.pop();
                return open;
            }
            open.ampersand = None;
            if stop != Some(b';') {
                return open;
            }
            self.finish(Some(open), form);
            open = fresh(&self.source);
            rest.start += length + 1;
        }
    }

    fn finish(&mut self, open: Option<Open>, form: Form) {
        let Some(Open { start, kind, ampersand, .. }) = open else { return };
        if let Some(span) = ampersand {
            let next = if kind == TextKind::Directive {
                "a line that starts with `!$acc`"
            } else {
                "a line of the same statement"
            };
            self.report(codes::SYNTAX.at(span, format!("this `&` is not followed by {next}")));
        }
        let text = &self.source.text[start..];
        let range = start + text.len() - text.trim_ascii_start().len()..self.source.text.len();
        if !range.is_empty() || kind == TextKind::Directive {
            self.source.statements.push(Text { range, kind, form });
        }
        self.source.text.push(b'\n');
    }

    /// Carries out an `include` line, and tells whether it was one.
    fn include(
        &mut self,
        preprocessor: &mut Preprocessor,
        line: &Line,
        content: &Content,
        form: Form,
    ) -> bool {
        let text = line.text[content.text.clone()].trim_ascii_start();
        let is_include = content.kind == TextKind::Statement
            && text.get(..7).is_some_and(|word| word.eq_ignore_ascii_case(b"include"));
        let [quote @ (b'"' | b'\''), rest @ ..] =
            (if is_include { text[7..].trim_ascii_start() } else { b"" })
        else {
            return false;
        };
        let name = &rest[..memchr::memchr(*quote, rest).unwrap_or(rest.len())];
        let span = line.pieces.first().map_or(Span::NONE, |piece| piece.span);
        if !preprocessor.include_lines(self.unit, crate::source::path_of(name), span) {
            let start = self.source.text.len();
            self.source.append(line, content.text.clone());
            self.finish(
                Some(Open { start, kind: TextKind::LostInclude, quote: None, ampersand: None }),
                form,
            );
        }
        true
    }
}

/// The length of `text` up to a comment or a `;`, and which of those ends it.
fn scan(text: &[u8], quote: &mut Option<u8>) -> (usize, Option<u8>) {
    for (at, &byte) in text.iter().enumerate() {
        match (byte, *quote) {
            (b'"' | b'\'', None) => *quote = Some(byte),
            (b'!' | b';', None) => return (at, Some(byte)),
            (_, Some(open)) if open == byte => *quote = None,
            _ => {}
        }
    }
    (text.len(), None)
}
