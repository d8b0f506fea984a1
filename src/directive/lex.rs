//! Turns a directive's text into the tokens that the grammar reads.
//!
//! OpenACC reserves no words, and the grammar knows no host syntax. So between a clause's
//! parentheses, each run of tokens up to a comma or a colon becomes one token: a keyword where
//! only a keyword can stand, and otherwise a name or opaque text.

use logos::Logos;

use super::Language;
use super::token::Token;

/// A token between its start and its end in the text.
pub type Lexeme = (usize, Token, usize);

/// The tokens of `text`. An unclosed parenthesis takes the rest of the line, and has no `Close`.
pub fn lex(text: &str, language: Language) -> Vec<Lexeme> {
    let folded = (language == Language::Fortran).then(|| text.to_ascii_lowercase());
    let text = folded.as_deref().unwrap_or(text).as_bytes();
    let raw = Token::lexer(text).spanned();
    let mut raw = raw.map(|(token, range)| (range.start, token.unwrap_or(Token::Text), range.end));
    let mut tokens = Vec::with_capacity(32);
    while let Some(lexeme) = raw.next() {
        tokens.push(lexeme);
        if lexeme.1 == Token::Open {
            let open = tokens.len() - 1;
            join_arguments(&mut raw, &mut tokens);
            let is_default = open > 0 && tokens[open - 1].1 == Token::Default;
            demote_keywords(&mut tokens[open + 1..], text, language, is_default);
        }
    }
    tokens
}

/// Reads up to the parenthesis that closes the one just read.
fn join_arguments(raw: &mut impl Iterator<Item = Lexeme>, tokens: &mut Vec<Lexeme>) {
    let (mut depth, mut conditionals, mut in_run) = (0_usize, 0_usize, false);
    for (start, token, end) in raw {
        let separates = match token {
            Token::Close => depth == 0,
            Token::Comma | Token::Colon => depth == 0 && conditionals == 0,
            _ => false,
        };
        match token {
            Token::Open | Token::OpenBracket => depth += 1,
            Token::Close | Token::CloseBracket => depth = depth.saturating_sub(1),
            Token::Question if depth == 0 => conditionals += 1,
            Token::Colon if depth == 0 => conditionals = conditionals.saturating_sub(1),
            _ => {}
        }
        match tokens.last_mut() {
            Some(run) if in_run && !separates => *run = (run.0, Token::Text, end),
            _ if separates || !matches!(token, Token::Open | Token::Close) => {
                tokens.push((start, token, end))
            }
            _ => tokens.push((start, Token::Text, end)),
        }
        in_run = !separates;
        if separates && token == Token::Close {
            return;
        }
    }
}

/// Goes backwards, as only the colon after `always, zero` shows that they are not variables.
fn demote_keywords(tokens: &mut [Lexeme], text: &[u8], language: Language, is_default: bool) {
    let (mut before_colon, mut in_modifiers) = (false, false);
    for (start, token, end) in tokens.iter_mut().rev() {
        let spelling = &text[*start..*end];
        let is_keyword = match *token {
            Token::Colon => {
                (before_colon, in_modifiers) = (true, true);
                continue;
            }
            Token::Comma => {
                before_colon = false;
                continue;
            }
            Token::Close | Token::Star | Token::String | Token::Text | Token::Name => true,
            Token::None | Token::Present => is_default,
            word if word.is_operator() => before_colon && is_spelled_for(language, word, spelling),
            word => before_colon && word.is_tag() || in_modifiers && word.is_modifier(),
        };
        if !is_keyword {
            *token = if spelling[0].is_ascii_alphabetic() { Token::Name } else { Token::Text };
        }
        in_modifiers &= token.is_modifier();
        before_colon = false;
    }
}

fn is_spelled_for(language: Language, operator: Token, spelling: &[u8]) -> bool {
    let is_shared = matches!(operator, Token::Plus | Token::Minus | Token::Max | Token::Min);
    let is_fortran = matches!(spelling[0], b'i' | b'.');
    is_shared || is_fortran == (language == Language::Fortran)
}
