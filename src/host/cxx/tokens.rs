//! A unit's tokens, with their brackets matched and all pragmas but OpenACC's left out.

use super::*;
use crate::preprocess::{Preprocessor, SkippedHeader, Token};

/// The keywords that a lone directive in C has too.
const KEYWORDS_OF_C: &str = "alignas alignof asm auto bool break case char const continue default \
    do double else enum extern false float for goto if inline int long register return short signed \
    sizeof static static_assert struct switch thread_local true typedef union unsigned void volatile \
    while _Complex __attribute__ __extension__ __int128 __restrict";

const KEYWORDS_OF_CXX: &str = "catch char8_t char16_t char32_t class co_await co_return co_yield \
    concept const_cast consteval constexpr constinit decltype delete dynamic_cast explicit export \
    friend mutable namespace new noexcept nullptr operator private protected public \
    reinterpret_cast requires static_cast template this throw try typeid typename using virtual \
    wchar_t";

/// Other spellings of those, from C and from compilers.
const ALIASES: &str = "_Bool=bool __alignof__=alignof _Alignof=alignof _Alignas=alignas __asm=asm __asm__=asm \
    __attribute=__attribute__ __declspec=__attribute__ __complex__=_Complex __const=const \
    __inline=inline __inline__=inline __forceinline=inline __restrict__=__restrict \
    __signed__=signed __thread=thread_local __decltype=decltype __typeof=decltype __typeof__=decltype \
    __volatile__=volatile _Static_assert=static_assert";

/// What the headers that were skipped may have declared.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unseen {
    #[default]
    Nothing,
    /// The types, functions and constants of the C and C++ libraries.
    Library,
    /// Variables and classes too.
    Anything,
}

#[derive(Default)]
pub struct Source {
    /// The last is an `End`. A `>>` is two tokens, as it may close two lists.
    pub tokens: Vec<Token>,
    /// For a token that opens a group or a directive, the position of the one that closes it.
    pub partners: Vec<u32>,
    /// Where each directive starts.
    pub directives: Vec<usize>,
    /// The directives that have been read.
    pub read: FxHashSet<usize>,
    /// For each symbol, the keyword that it is, or nothing.
    pub keywords: Vec<&'static str>,
    /// Where the first `#pragma pack` stands, after which no layout is sure.
    pub packed_from: Option<usize>,
    pub unseen: Unseen,
    /// Whether it is C++, and not a lone directive in C.
    pub is_cxx: bool,
}

impl Source {
    pub fn new(unit: &mut Unit, options: &preprocess::Options) -> Source {
        let mut source = Source { is_cxx: options.standard.is_cxx, ..Source::default() };
        let own = KEYWORDS_OF_CXX.split(' ').filter(|_| options.standard.is_cxx);
        let plain = KEYWORDS_OF_C.split(' ').chain(own).map(|word| (word, word));
        let aliases = ALIASES.split(' ').filter_map(|pair| pair.split_once('='));
        for (word, keyword) in plain.chain(aliases) {
            let index = unit.names.intern(word.as_bytes()).index();
            source.keywords.resize(source.keywords.len().max(index + 1), "");
            source.keywords[index] = keyword;
        }
        source
    }

    /// Adds the tokens of a file, unless it is too faulty to read on.
    pub fn append(
        &mut self,
        unit: &mut Unit,
        options: &preprocess::Options,
        path: &Path,
        text: Arc<[u8]>,
    ) -> Option<()> {
        let mut preprocessor = Preprocessor::new(unit, options, path, text);
        let mut batch = Vec::new();
        while batch.last().is_none_or(|last: &Token| last.kind != TokenKind::End) {
            batch.clear();
            preprocessor.fill(unit, &mut batch);
            self.add(unit, &batch, options.openacc);
        }
        preprocessor.skipped_headers().iter().for_each(|header| self.skip(unit, header));
        (!preprocessor.was_stopped()).then_some(())
    }

    /// All the tokens with their brackets matched, if they do match.
    pub fn matched(mut self, unit: &mut Unit) -> Option<Source> {
        self.match_brackets().map_err(|fault| unit.diagnostics.push(*fault)).ok()?;
        Some(self)
    }

    fn add(&mut self, unit: &mut Unit, mut batch: &[Token], heeds_directives: bool) {
        while let Some((&token, rest)) = batch.split_first() {
            batch = rest;
            match token.kind {
                TokenKind::ShiftRight => {
                    let half = Token { kind: TokenKind::Greater, ..token };
                    self.tokens.extend([half, Token { spaced: false, ..half }]);
                }
                TokenKind::PragmaStart
                    if heeds_directives && unit.names.bytes(rest[0].text) == b"acc" =>
                {
                    self.directives.push(self.tokens.len());
                    self.tokens.push(token);
                }
                TokenKind::PragmaStart => {
                    let length =
                        rest.iter().take_while(|next| next.kind != TokenKind::PragmaEnd).count();
                    self.pass_pragma(unit, &rest[..length], heeds_directives);
                    batch = &rest[length + 1..];
                }
                _ => self.tokens.push(token),
            }
        }
    }

    fn pass_pragma(&mut self, unit: &mut Unit, pragma: &[Token], heeds_directives: bool) {
        let word = |index| {
            unit.names.text(pragma.get(index).map_or(Symbol::EMPTY, |word: &Token| word.text))
        };
        if word(0) == "pack" {
            self.packed_from.get_or_insert(self.tokens.len());
        } else if let Some(first) = pragma.first().filter(|_| heeds_directives)
            && let Some(slip) =
                crate::directive::misspelled_sentinel(&word(0), &word(1), first.span)
        {
            unit.diagnostics.push(slip);
        }
    }

    fn skip(&mut self, unit: &mut Unit, header: &SkippedHeader) {
        let unseen = if header.is_standard { Unseen::Library } else { Unseen::Anything };
        self.unseen = self.unseen.max(unseen);
        if header.is_quoted && !header.is_standard {
            let message = format!("cannot find `{}`, and goes on without it", header.name);
            let fault = codes::LOST_HEADER.at(header.span, message);
            unit.diagnostics.push(fault.note("`-I FOLDER` adds a folder to search"));
        }
    }

    /// A directive's brackets are its own, and its parser reports those that do not match.
    fn match_brackets(&mut self) -> Result<(), Box<Diagnostic>> {
        self.partners = vec![0; self.tokens.len()];
        let mut open = Vec::<usize>::new();
        let mut is_in_directive = false;
        for (position, token) in self.tokens.iter().enumerate() {
            let innermost = open.last().map(|&opener| self.tokens[opener]);
            match token.kind {
                kind if closer(kind).is_some() => {
                    is_in_directive |= kind == TokenKind::PragmaStart;
                    open.push(position);
                }
                TokenKind::PragmaEnd => {
                    while let Some(opener) = open.pop_if(|_| is_in_directive) {
                        self.partners[opener] = position as u32;
                        is_in_directive = self.tokens[opener].kind != TokenKind::PragmaStart;
                    }
                }
                kind if !is_closer(kind) => {}
                kind if innermost.and_then(|opener| closer(opener.kind)) == Some(kind) => {
                    open.pop()
                        .into_iter()
                        .for_each(|opener| self.partners[opener] = position as u32);
                }
                TokenKind::End if innermost.is_none() => {}
                _ if is_in_directive => {}
                _ => return Err(unmatched(innermost, *token).into()),
            }
        }
        Ok(())
    }
}

/// The token that closes what a token of this kind opens.
pub fn closer(opener: TokenKind) -> Option<TokenKind> {
    match opener {
        TokenKind::LeftParen => Some(TokenKind::RightParen),
        TokenKind::LeftBracket => Some(TokenKind::RightBracket),
        TokenKind::LeftBrace => Some(TokenKind::RightBrace),
        TokenKind::PragmaStart => Some(TokenKind::PragmaEnd),
        _ => None,
    }
}

pub fn is_closer(kind: TokenKind) -> bool {
    use TokenKind::*;
    matches!(kind, RightParen | RightBracket | RightBrace | PragmaEnd | End)
}

fn unmatched(opener: Option<Token>, found: Token) -> Diagnostic {
    let spelled = |token: Token| token.kind.punctuation().unwrap_or_default();
    let Some(opener) = opener else {
        return codes::SYNTAX.at(found.span, format!("this `{}` closes nothing", spelled(found)));
    };
    let fault =
        codes::SYNTAX.at(opener.span, format!("this `{}` is never closed", spelled(opener)));
    if found.kind == TokenKind::End {
        fault
    } else {
        fault.related(found.span, "it is still open here")
    }
}
