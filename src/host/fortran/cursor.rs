//! Reading a statement, a character at a time.

use super::lines::TextKind;
use super::*;

/// The statement being read, and how far.
#[derive(Clone, Debug, Default)]
pub struct Place {
    /// The indices of this statement and those after it in its file.
    pub statements: Range<usize>,
    /// What is left of its text.
    pub rest: Range<usize>,
    pub is_fixed: bool,
}

pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

pub fn without_blanks(text: &[u8]) -> smallvec::SmallVec<[u8; 32]> {
    text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
}

impl Parser<'_> {
    /// Goes to the start of the current statement, and tells what it is; `None` at the file's end.
    pub(super) fn start_statement(&mut self) -> Option<TextKind> {
        let index = self.place.statements.clone().next().filter(|_| !self.is_stopped)?;
        let text = &self.source.statements[index];
        self.place.rest = text.range.clone();
        self.place.is_fixed = text.form == Form::Fixed;
        Some(text.kind)
    }

    pub(super) fn next_statement(&mut self) {
        self.place.statements.next();
    }

    /// Runs `read` on a range of the text, and comes back.
    pub(super) fn within<T>(
        &mut self,
        range: Range<usize>,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.place.rest, range);
        let result = read(self);
        self.place.rest = outer;
        result
    }

    /// Runs `read`, and goes back if it gives nothing.
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.place.rest.start;
        let result = read(self);
        if result.is_none() {
            self.place.rest.start = start;
        }
        result
    }

    /// Runs `read`, and goes back.
    pub(super) fn look<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.within(self.place.rest.clone(), read)
    }

    /// The position of the next character that is not a blank.
    #[inline]
    pub(super) fn position(&mut self) -> usize {
        let rest = &mut self.place.rest;
        while rest.start < rest.end && self.source.folded[rest.start].is_ascii_whitespace() {
            rest.start += 1;
        }
        rest.start
    }

    /// What is left of the text, in lower case.
    #[inline]
    pub(super) fn rest(&mut self) -> &[u8] {
        let start = self.position();
        &self.source.folded[start..self.place.rest.end]
    }

    /// Takes all that is left.
    pub(super) fn take_rest(&mut self) -> Range<usize> {
        let rest = self.position()..self.place.rest.end;
        self.place.rest.start = rest.end;
        rest
    }

    /// The next character, or 0 at the end.
    #[inline]
    pub(super) fn peek(&mut self) -> u8 {
        self.rest().first().copied().unwrap_or(0)
    }

    pub(super) fn at_end(&mut self) -> bool {
        self.rest().is_empty()
    }

    #[inline]
    pub(super) fn eat(&mut self, text: &str) -> bool {
        if self.rest().starts_with(text.as_bytes()) {
            self.place.rest.start += text.len();
            return true;
        }
        self.place.is_fixed && self.eat_spaced(text)
    }

    /// In fixed form, blanks may stand anywhere in a word or an operator.
    fn eat_spaced(&mut self, text: &str) -> bool {
        let start = self.place.rest.start;
        for byte in text.bytes() {
            if self.peek() != byte {
                self.place.rest.start = start;
                return false;
            }
            self.place.rest.start += 1;
        }
        true
    }

    /// Takes keywords, between which blanks may be left out. In fixed form a name may follow at once.
    pub(super) fn keyword(&mut self, words: &str) -> bool {
        if Some(&self.peek()) != words.as_bytes().first() {
            return false;
        }
        self.attempt(|parser| {
            let is_there = words.split(' ').all(|word| parser.eat(word));
            let next = parser.source.folded[parser.place.rest.clone()].first();
            (is_there && (parser.place.is_fixed || !next.is_some_and(|&next| is_name_byte(next))))
                .then_some(())
        })
        .is_some()
    }

    /// Takes the first of several keywords that is there.
    pub(super) fn any_keyword(&mut self, choices: &[&'static str]) -> Option<&'static str> {
        choices.iter().copied().find(|words| self.keyword(words))
    }

    /// Takes `word` and the parenthesized group after it, and gives what is inside that.
    pub(super) fn keyword_group(&mut self, word: &str) -> Option<Range<usize>> {
        self.attempt(|parser| if parser.keyword(word) { parser.group() } else { None })
    }

    /// Takes the characters that pass `test`, and in fixed form the blanks between them.
    pub(super) fn run_of(&mut self, test: impl Fn(u8) -> bool) -> Range<usize> {
        let start = self.position();
        loop {
            self.place.rest.start += self.rest().iter().take_while(|&&byte| test(byte)).count();
            let end = self.place.rest.start;
            if !self.place.is_fixed || !test(self.peek()) {
                self.place.rest.start = end;
                return start..end;
            }
        }
    }

    pub(super) fn name(&mut self) -> Option<(Symbol, Range<usize>)> {
        let range = self.word()?;
        Some((self.symbol(range.clone()), range))
    }

    /// The name that is written at `range`.
    pub(super) fn symbol(&mut self, range: Range<usize>) -> Symbol {
        let text = &self.source.folded[range];
        if self.place.is_fixed {
            self.unit.names.intern(&without_blanks(text))
        } else {
            self.unit.names.intern(text)
        }
    }

    /// Takes a name, which as an extension may start with an underscore.
    pub(super) fn word(&mut self) -> Option<Range<usize>> {
        matches!(self.peek(), b'a'..=b'z' | b'_').then(|| self.run_of(is_name_byte))
    }

    pub(super) fn digits(&mut self) -> Option<i64> {
        let range = self.run_of(|byte| byte.is_ascii_digit());
        std::str::from_utf8(&without_blanks(&self.source.folded[range])).ok()?.parse().ok()
    }

    /// The position of the first of `stops` outside brackets and strings, or else the end.
    pub(super) fn find(&mut self, stops: &[u8]) -> usize {
        let start = self.position();
        let mut depth = 0_usize;
        let mut quote = None;
        let found = self.rest().iter().position(|&byte| {
            let is_stop = depth == 0 && quote.is_none() && stops.contains(&byte);
            match (byte, quote) {
                (b'"' | b'\'', None) => quote = Some(byte),
                (b'(' | b'[', None) => depth += 1,
                (b')' | b']', None) => depth = depth.saturating_sub(1),
                (_, Some(open)) if open == byte => quote = None,
                _ => {}
            }
            is_stop
        });
        found.map_or(self.place.rest.end, |length| start + length)
    }

    /// Takes the text up to the first of `stops` outside brackets and strings.
    pub(super) fn until(&mut self, stops: &[u8]) -> Range<usize> {
        let range = self.position()..self.find(stops);
        self.place.rest.start = range.end;
        range
    }

    /// Takes a parenthesized group, and gives what is inside it.
    pub(super) fn group(&mut self) -> Option<Range<usize>> {
        self.enclosed(b'(', b')')
    }

    /// The same, for square brackets.
    pub(super) fn brackets(&mut self) -> Option<Range<usize>> {
        self.enclosed(b'[', b']')
    }

    fn enclosed(&mut self, open: u8, close: u8) -> Option<Range<usize>> {
        if self.peek() != open {
            return None;
        }
        self.attempt(|parser| {
            parser.place.rest.start += 1;
            let inside = parser.until(&[close]);
            parser.place.rest.next().map(|_| inside)
        })
    }

    /// The items of a list, which commas part.
    pub(super) fn items(&mut self, list: Range<usize>) -> smallvec::SmallVec<[Range<usize>; 4]> {
        self.parts(list, ",")
    }

    /// The pieces of `text` between each `separator` outside brackets and strings.
    pub(super) fn parts(
        &mut self,
        text: Range<usize>,
        separator: &str,
    ) -> smallvec::SmallVec<[Range<usize>; 4]> {
        self.within(text, |parser| {
            let mut parts = smallvec::SmallVec::new();
            while !parser.at_end() {
                parts.push(parser.until(separator.as_bytes()));
                parser.eat(separator);
            }
            parts
        })
    }

    /// Takes `name =`, as before a keyword argument.
    pub(super) fn argument_keyword(&mut self) -> Option<Symbol> {
        self.attempt(|parser| {
            let (name, _) = parser.name()?;
            (!matches!(parser.rest(), [b'=', b'=' | b'>', ..]) && parser.eat("=")).then_some(name)
        })
    }

    pub(super) fn span(&self, range: Range<usize>) -> Span {
        let length = self.source.folded[range.clone()].trim_ascii_end().len();
        self.source.span(range.start..range.start + length)
    }

    /// The text from `start` up to what has been taken.
    pub(super) fn since(&self, start: usize) -> Range<usize> {
        start..self.place.rest.start
    }

    /// Where the rest of the text is written.
    pub(super) fn here(&self) -> Span {
        self.span(self.place.rest.clone())
    }
}
