//! Where one token ends, and of what kind it is.

use super::TokenKind::{self, *};

/// Which tokens there are.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    C17,
    /// A number may hold `'`, and a character constant may start with `u8`.
    C23,
    /// There are also `::`, `<=>` and raw strings.
    Cxx,
}

/// Reads one token. Line splices and universal character names are seen only if `CAREFUL`.
pub struct Scanner<'a, const CAREFUL: bool> {
    pub text: &'a [u8],
    pub at: usize,
    pub dialect: Dialect,
}

/// The ASCII bytes that continue an identifier.
static IS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
        byte += 1;
    }
    table
};

/// The token that a byte is whatever follows it, or else `Stray`.
pub static ALONE: [TokenKind; 256] = {
    let mut table = [Stray; 256];
    (table[b'(' as usize], table[b')' as usize]) = (LeftParen, RightParen);
    (table[b'[' as usize], table[b']' as usize]) = (LeftBracket, RightBracket);
    (table[b'{' as usize], table[b'}' as usize]) = (LeftBrace, RightBrace);
    (table[b',' as usize], table[b';' as usize]) = (Comma, Semicolon);
    (table[b'?' as usize], table[b'~' as usize]) = (Question, Tilde);
    table
};

impl<const CAREFUL: bool> Scanner<'_, CAREFUL> {
    /// Moves past the token that starts here. Says too whether it is a digraph.
    #[inline(always)]
    pub fn token(&mut self) -> (TokenKind, bool) {
        let start = self.at;
        let kind = match self.bump() {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' => self.word(start),
            b'0'..=b'9' => self.aside(Self::number),
            quote @ (b'"' | b'\'') => self.aside(|scanner| scanner.literal(quote)),
            b'.' if self.peek().is_ascii_digit() => self.aside(Self::number),
            b'.' if self.eat_both(b'.', b'.') => Ellipsis,
            b'.' => Dot,
            b':' if self.eat(b'>') => return (RightBracket, true),
            b':' if self.dialect == Dialect::Cxx && self.eat(b':') => ColonColon,
            b':' => Colon,
            b'#' if self.eat(b'#') => HashHash,
            b'#' => Hash,
            b'+' if self.eat(b'+') => PlusPlus,
            b'+' => self.or_with_equal(Plus, PlusEqual),
            b'-' if self.eat(b'-') => MinusMinus,
            b'-' if self.eat(b'>') => Arrow,
            b'-' => self.or_with_equal(Minus, MinusEqual),
            b'*' => self.or_with_equal(Star, StarEqual),
            b'/' => self.or_with_equal(Slash, SlashEqual),
            b'%' if self.eat(b'>') => return (RightBrace, true),
            b'%' if self.eat(b':') => {
                return (if self.eat_both(b'%', b':') { HashHash } else { Hash }, true);
            }
            b'%' => self.or_with_equal(Percent, PercentEqual),
            b'&' if self.eat(b'&') => AmpAmp,
            b'&' => self.or_with_equal(Amp, AmpEqual),
            b'|' if self.eat(b'|') => PipePipe,
            b'|' => self.or_with_equal(Pipe, PipeEqual),
            b'^' => self.or_with_equal(Caret, CaretEqual),
            b'!' => self.or_with_equal(Bang, BangEqual),
            b'=' => self.or_with_equal(Equal, EqualEqual),
            b'<' if self.dialect == Dialect::Cxx && self.eat_both(b'=', b'>') => Spaceship,
            b'<' if self.peek() == b':' && self.is_before_scope() => Less,
            b'<' if self.eat(b':') => return (LeftBracket, true),
            b'<' if self.eat(b'%') => return (LeftBrace, true),
            b'<' if self.eat(b'<') => self.or_with_equal(ShiftLeft, ShiftLeftEqual),
            b'<' => self.or_with_equal(Less, LessEqual),
            b'>' if self.eat(b'>') => self.or_with_equal(ShiftRight, ShiftRightEqual),
            b'>' => self.or_with_equal(Greater, GreaterEqual),
            byte if ALONE[usize::from(byte)] != Stray => ALONE[usize::from(byte)],
            _ => {
                self.at = start;
                self.aside(|rest| {
                    if rest.eat_extended_letter() { rest.rare_word(start) } else { rest.stray() }
                })
            }
        };
        (kind, false)
    }

    /// The index of the next byte that counts.
    #[inline(always)]
    fn ahead(&self) -> usize {
        if CAREFUL { after_splices(self.text, self.at) } else { self.at }
    }

    /// The next byte. The end of the text reads as the end of a line.
    #[inline(always)]
    fn peek(&self) -> u8 {
        self.text.get(self.ahead()).copied().unwrap_or(b'\n')
    }

    #[inline(always)]
    fn bump(&mut self) -> u8 {
        let byte = self.peek();
        self.at = self.ahead() + 1;
        byte
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        self.peek() == byte && self.bump() == byte
    }

    #[inline(always)]
    fn eat_both(&mut self, first: u8, second: u8) -> bool {
        self.attempt(|scanner| scanner.eat(first) && scanner.eat(second))
    }

    /// Goes back to where it was unless `read` succeeds.
    #[inline(always)]
    fn attempt(&mut self, read: impl FnOnce(&mut Self) -> bool) -> bool {
        let start = self.at;
        let succeeded = read(self);
        if !succeeded {
            self.at = start;
        }
        succeeded
    }

    #[inline(always)]
    fn or_with_equal(&mut self, alone: TokenKind, with_equal: TokenKind) -> TokenKind {
        if self.eat(b'=') { with_equal } else { alone }
    }

    /// The rest of an identifier, or of a literal with a prefix.
    #[inline(always)]
    fn word(&mut self, start: usize) -> TokenKind {
        loop {
            match self.peek() {
                byte if IS_WORD[usize::from(byte)] => self.at = self.ahead() + 1,
                b'"' | b'\'' | b'\\' | 0x80.. => {
                    return self.aside(|scanner| scanner.rare_word(start));
                }
                _ => return Identifier,
            }
        }
    }

    /// The rest of a word that has come to a quote, or to a letter that is not ASCII.
    #[cold]
    fn rare_word(&mut self, start: usize) -> TokenKind {
        loop {
            match self.peek() {
                byte if IS_WORD[usize::from(byte)] => self.at = self.ahead() + 1,
                quote @ (b'"' | b'\'') if self.is_prefix(start, quote) => {
                    self.bump();
                    return self.literal(quote);
                }
                b'"' if self.dialect == Dialect::Cxx && self.eat_raw_string(start) => {
                    return String;
                }
                b'\\' | 0x80.. if self.eat_extended_letter() => {}
                _ => return Identifier,
            }
        }
    }

    /// Lets `read` work on a copy. No call then needs this scanner, which can stay in registers.
    #[inline(always)]
    fn aside<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let mut copy = Self { ..*self };
        let result = read(&mut copy);
        self.at = copy.at;
        result
    }

    /// Whether `::` follows, as in `vector<::Cell>`, where `<:` is no digraph.
    #[inline(always)]
    fn is_before_scope(&self) -> bool {
        let mut next = Self { ..*self };
        self.dialect == Dialect::Cxx
            && next.eat_both(b':', b':')
            && !matches!(next.peek(), b':' | b'>')
    }

    /// Takes `"mark(text)mark"`, if the word at `start` makes that a raw string. One that is never
    /// closed takes the rest of the file.
    #[cold]
    fn eat_raw_string(&mut self, start: usize) -> bool {
        const LONGEST_MARK: usize = 16;
        let is_raw = matches!(&self.text[start..self.at], b"R" | b"LR" | b"uR" | b"UR" | b"u8R");
        let rest = &self.text[self.ahead() + 1..];
        let open = rest.iter().take(LONGEST_MARK + 1).position(|&byte| byte == b'(');
        let Some(open) = open.filter(|_| is_raw) else { return false };
        let closer = [b")", &rest[..open], b"\""].concat();
        let end = memchr::memmem::find(rest, &closer).map_or(rest.len(), |at| at + closer.len());
        self.at = self.ahead() + 1 + end;
        true
    }

    fn is_prefix(&self, start: usize, quote: u8) -> bool {
        let mut prefix = Self { at: start, ..*self };
        let is_known = match prefix.bump() {
            b'u' => !prefix.eat(b'8') || quote == b'"' || self.dialect != Dialect::C17,
            first => matches!(first, b'L' | b'U'),
        };
        is_known && prefix.at == self.at
    }

    fn number(&mut self) -> TokenKind {
        let separated = |scanner: &mut Self| scanner.eat(b'\'') && IS_WORD[scanner.peek() as usize];
        loop {
            match self.peek() {
                b'e' | b'E' | b'p' | b'P' => {
                    self.bump();
                    let _ = self.eat(b'+') || self.eat(b'-');
                }
                byte if byte == b'.' || IS_WORD[usize::from(byte)] => self.at = self.ahead() + 1,
                b'\'' if self.dialect != Dialect::C17 && self.attempt(separated) => {}
                b'\\' | 0x80.. if self.eat_extended_letter() => {}
                _ => return Number,
            }
        }
    }

    /// The rest of a literal. One that is never closed takes the rest of its line.
    fn literal(&mut self, quote: u8) -> TokenKind {
        while self.peek() != b'\n' {
            match self.bump() {
                b'\\' if self.peek() != b'\n' => self.at = self.ahead() + 1,
                b'"' if quote == b'"' => return String,
                b'\'' if quote == b'\'' => return Character,
                _ => {}
            }
        }
        Stray
    }

    #[cold]
    fn stray(&mut self) -> TokenKind {
        self.at += utf8_character(&self.text[self.at..]).map_or(1, char::len_utf8);
        Stray
    }

    #[cold]
    fn eat_extended_letter(&mut self) -> bool {
        let rest = self.text.get(self.ahead()..).unwrap_or_default();
        let written = || utf8_character(rest).map(|letter| (letter, letter.len_utf8()));
        match universal_character(rest).filter(|_| CAREFUL).or_else(written) {
            Some((letter, length)) if is_extended_letter(letter) => {
                self.at = self.ahead() + length;
                true
            }
            _ => false,
        }
    }
}

/// Whether an identifier may hold `letter`. The blanks, dashes and quotes that come with text
/// pasted from a document are left out, so that each is reported as a stray character.
fn is_extended_letter(letter: char) -> bool {
    match letter {
        '\u{d7}' | '\u{f7}' | '\u{2000}'..='\u{206f}' | '\u{2190}'..='\u{2bff}' => false,
        '\u{3000}'..='\u{3003}' | '\u{feff}' => false,
        '\u{c0}'.. => true,
        _ => !letter.is_ascii() && letter.is_alphanumeric(),
    }
}

fn utf8_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

/// The character that a leading `\uXXXX` or `\UXXXXXXXX` names, and the length of that name.
pub fn universal_character(text: &[u8]) -> Option<(char, usize)> {
    let digits = match text {
        [b'\\', b'u', rest @ ..] => rest.get(..4)?,
        [b'\\', b'U', rest @ ..] => rest.get(..8)?,
        _ => return None,
    };
    let append = |code: u32, &digit: &u8| Some(code << 4 | char::from(digit).to_digit(16)?);
    Some((char::from_u32(digits.iter().try_fold(0, append)?)?, digits.len() + 2))
}

/// Whether `byte` is white space within a line.
#[inline(always)]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | 0x0b | 0x0c)
}

/// The first index from `at` on that is not part of a line splice.
#[inline]
pub fn after_splices(text: &[u8], mut at: usize) -> usize {
    while let Some([b'\\', rest @ ..]) = text.get(at..) {
        match rest.iter().position(|&byte| !is_blank(byte)) {
            Some(blanks) if rest[blanks] == b'\n' => at += blanks + 2,
            _ => break,
        }
    }
    at
}

/// What comes before the line splice that `text` ends with, if it ends with one.
pub fn before_splice(text: &[u8]) -> Option<&[u8]> {
    let line = text.strip_suffix(b"\n")?;
    let last = line.iter().rposition(|&byte| !is_blank(byte))?;
    (line[last] == b'\\').then(|| &line[..last])
}
