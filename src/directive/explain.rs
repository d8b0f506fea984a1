//! Says in the user's terms why the grammar stopped.

use std::ops::Range;

use super::lex::Lexeme;
use super::token::Token;
use super::{ClauseName, DirectiveKind, Language, Modifier};
use crate::codes::syntax as codes;
use crate::source::{Diagnostic, Span, nearest};

/// The place where the grammar stopped, and the clause around it.
pub struct Mistake<'a> {
    text: &'a str,
    language: Language,
    tokens: &'a [Lexeme],
    /// The token that could not be taken; past the end if more were wanted.
    failing: usize,
    /// The tokens of the clause, or of the directive's name, that it belongs to.
    part: Range<usize>,
}

type Locate<'a> = &'a dyn Fn(Range<usize>) -> Span;

impl<'a> Mistake<'a> {
    pub fn new(text: &'a str, language: Language, tokens: &'a [Lexeme], failing: usize) -> Self {
        let mut mistake = Mistake { text, language, tokens, failing, part: 0..0 };
        while mistake.part.end < tokens.len()
            && mistake.part.end <= failing
            && !mistake.lacks_arguments()
        {
            mistake.part = mistake.part_at(mistake.part.end);
        }
        mistake
    }

    /// The tokens to drop so that the rest can be parsed, unless the directive's name is at fault.
    pub fn clause(&self) -> Option<Range<usize>> {
        let has_comma = self.part.start > 0 && self.tokens[self.part.start - 1].1 == Token::Comma;
        (!self.is_in_name()).then(|| self.part.start - usize::from(has_comma)..self.part.end)
    }

    pub fn explain(&self, locate: Locate<'_>) -> Diagnostic {
        let Some(&(start, token, end)) = self.tokens.get(self.part.start) else {
            return codes::UNKNOWN_DIRECTIVE.at(locate(0..0), "expected a directive after `acc`");
        };
        let (word, span) = (&self.text[start..end], locate(start..end));
        let is_word = word.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
        match self.synopsis() {
            Some(synopsis) if self.failing > self.part.start => {
                self.explain_arguments(synopsis, locate)
            }
            _ if self.is_in_name() => self.unknown_directive(locate),
            _ if is_word => self.unknown_clause(word, span),
            _ if token == Token::Comma => codes::MALFORMED_CLAUSE
                .at(span, "expected a clause after this comma")
                .fix("remove the comma", span, ""),
            _ => codes::MALFORMED_CLAUSE.at(span, format!("expected a clause, found `{word}`")),
        }
    }

    /// A word, with the parenthesized list after it if there is one.
    fn part_at(&self, start: usize) -> Range<usize> {
        let opens =
            |index: usize| self.tokens.get(index).is_some_and(|lexeme| lexeme.1 == Token::Open);
        if !opens(start) && !opens(start + 1) {
            return start..start + 1;
        }
        let close = self.tokens[start..].iter().position(|lexeme| lexeme.1 == Token::Close);
        start..close.map_or(self.tokens.len(), |close| start + close + 1)
    }

    /// Whether the parser stopped just after a word that needs more.
    fn lacks_arguments(&self) -> bool {
        let needs_list = |synopsis: &str| synopsis.contains('(') && !synopsis.contains("[(");
        self.part.len() == 1
            && self.part.end == self.failing
            && self.synopsis().is_some_and(needs_list)
    }

    fn is_in_name(&self) -> bool {
        let is_first_half = |lexeme: &Lexeme| matches!(lexeme.1, Token::Enter | Token::Exit);
        self.part.start == 0
            || self.part.start == 1 && self.tokens.first().is_some_and(is_first_half)
    }

    fn spelling(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |&(start, _, end)| &self.text[start..end])
    }

    fn span(&self, index: usize, locate: Locate<'_>) -> Span {
        let end = self.tokens.last().map_or(0, |last| last.2);
        locate(self.tokens.get(index).map_or(end..end, |&(start, _, end)| start..end))
    }

    /// How the word that starts this part is to be used, if it is a clause or a directive.
    fn synopsis(&self) -> Option<&'static str> {
        if self.tokens.get(self.part.start)?.1 == Token::Name {
            return None;
        }
        let word = self.spelling(self.part.start).to_ascii_lowercase();
        if self.part.start == 0 {
            let kind = DirectiveKind::ALL.iter().find(|kind| kind.spelling() == word)?;
            return Some(kind.synopsis());
        }
        let names = |name: &str| {
            ["", "p", "present_or_"].iter().any(|old| word.strip_prefix(old) == Some(name))
        };
        let clause = match word.as_str() {
            "dtype" => ClauseName::DeviceType,
            "self" if self.tokens[0].1 == Token::Update => ClauseName::UpdateSelf,
            _ => *ClauseName::ALL.iter().find(|name| names(name.spelling()))?,
        };
        Some(clause.synopsis())
    }

    fn unknown_directive(&self, locate: Locate<'_>) -> Diagnostic {
        let last = self.part.start;
        let range = self.tokens[0].0..self.tokens[last].2;
        let (name, span) = (&self.text[range.clone()], locate(range));
        let fault = codes::UNKNOWN_DIRECTIVE.at(span, format!("unknown directive `{name}`"));
        let names = || DirectiveKind::ALL.iter().map(|kind| kind.spelling());
        let first = self.spelling(0);
        match nearest(name, names()) {
            Some(meant) => fault.fix(format!("did you mean `{meant}`?"), span, meant),
            None if matches!(self.tokens[0].1, Token::Enter | Token::Exit) => {
                fault.fix(format!("write `{first} data`"), self.span(0, locate).after(), " data")
            }
            None => fault,
        }
    }

    fn unknown_clause(&self, word: &str, span: Span) -> Diagnostic {
        let fault = codes::UNKNOWN_CLAUSE.at(span, format!("unknown clause `{word}`"));
        let combines = matches!(self.tokens[0].1, Token::Parallel | Token::Serial | Token::Kernels);
        let second_word = (combines && self.part.start == 1).then_some("loop");
        let names = ClauseName::ALL.iter().map(|name| name.spelling()).chain(second_word);
        match nearest(word, names).filter(|&meant| meant != word) {
            Some(meant) => fault.fix(format!("did you mean `{meant}`?"), span, meant),
            None => fault,
        }
    }

    fn explain_arguments(&self, synopsis: &str, locate: Locate<'_>) -> Diagnostic {
        let (name, here) = (self.spelling(self.part.start), self.span(self.failing, locate));
        let malformed = |span, message: String| codes::MALFORMED_CLAUSE.at(span, message);
        let token = |index: usize| self.tokens.get(index).map(|lexeme| lexeme.1);
        let last = self.span(self.part.end - 1, locate);
        if !synopsis.contains('(') {
            let fault = malformed(here.to(last), format!("`{name}` takes no arguments"));
            return fault.fix("remove them", here.to(last), "");
        }
        let fault = if self.part.len() == 1 {
            malformed(last, format!("`{name}` needs arguments in parentheses"))
        } else if token(self.part.end - 1) != Some(Token::Close) {
            return self.unclosed(locate);
        } else {
            match (token(self.failing - 1), token(self.failing)) {
                (Some(Token::Comma), Some(Token::Close)) => {
                    let comma = self.span(self.failing - 1, locate);
                    malformed(comma, format!("`{name}` ends with a comma")).fix(
                        "remove the comma",
                        comma,
                        "",
                    )
                }
                (_, Some(Token::Close | Token::Comma))
                    if token(self.failing - 1).is_some_and(is_separator) =>
                {
                    malformed(here, format!("an argument of `{name}` is missing"))
                }
                (_, Some(Token::Comma)) if !synopsis.contains(',') => {
                    malformed(here, format!("`{name}` takes one argument"))
                }
                _ if token(self.part.start) == Some(Token::Reduction)
                    && self.failing == self.part.start + 2 =>
                {
                    self.bad_operator(here)
                }
                (Some(Token::Name), Some(Token::Colon)) => {
                    self.unknown_modifier(name, synopsis, locate)
                }
                _ => malformed(
                    here,
                    format!("unexpected `{}` in `{name}`", self.spelling(self.failing)),
                ),
            }
        };
        fault.note(format!("the form is `{synopsis}`"))
    }

    fn unclosed(&self, locate: Locate<'_>) -> Diagnostic {
        let open = self.part.start + 1;
        let fault = codes::UNCLOSED_PARENTHESIS
            .at(self.span(open, locate), "this parenthesis is never closed");
        let start = self.tokens[open].2;
        let rest = self.text[start..].trim_end();
        if rest.matches('[').count() != rest.matches(']').count() {
            return fault.note("a square bracket inside it is not closed either");
        }
        // The list most likely ends where the next clause starts.
        let starts_clause = |&(at, _): &(usize, &str)| {
            let word = rest[at + 1..].split(['(', ' ']).next().unwrap_or_default();
            !rest[..at].ends_with([',', ':', ' '])
                && ClauseName::ALL.iter().any(|name| name.spelling() == word)
        };
        let end =
            start + rest.match_indices(' ').find(starts_clause).map_or(rest.len(), |(at, _)| at);
        fault.fix("add the missing `)`", locate(start - 1..end).after(), ")")
    }

    fn bad_operator(&self, span: Span) -> Diagnostic {
        let word = self.spelling(self.failing);
        let message = match self.tokens.get(self.failing + 1) {
            Some((_, Token::Colon, _)) => format!("`{word}` is not a reduction operator"),
            _ => "`reduction` needs an operator before its variables".to_owned(),
        };
        let operators = match self.language {
            Language::C => "+ * max min & | ^ && ||",
            Language::Fortran => "+ * max min iand ior ieor .and. .or. .eqv. .neqv.",
        };
        codes::UNKNOWN_OPERATOR.at(span, message).note(format!("the operators are `{operators}`"))
    }

    fn unknown_modifier(&self, name: &str, synopsis: &str, locate: Locate<'_>) -> Diagnostic {
        let (word, span) = (self.spelling(self.failing - 1), self.span(self.failing - 1, locate));
        let fault = codes::MALFORMED_CLAUSE
            .at(span, format!("`{word}` cannot stand before a colon in `{name}`"));
        let tags = synopsis.split(['(', '[', ' ']).filter_map(|part| Some(part.split_once(':')?.0));
        let modifiers = Modifier::ALL
            .map(Modifier::spelling)
            .into_iter()
            .filter(|_| synopsis.contains("modifier"));
        match nearest(word, tags.chain(modifiers)).filter(|&meant| meant != word) {
            Some(meant) => fault.fix(format!("did you mean `{meant}`?"), span, meant),
            None => fault,
        }
    }
}

fn is_separator(token: Token) -> bool {
    matches!(token, Token::Open | Token::Comma | Token::Colon)
}
