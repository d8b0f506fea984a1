//! Pragmas and comments that were probably meant to be OpenACC's.

use super::DirectiveKind;
use crate::codes::syntax as codes;
use crate::source::{Diagnostic, Span, nearest};

/// A warning for a pragma that starts with the words `first`, at `span`, and `second`, if it would
/// be a directive but for a slip in the sentinel.
pub fn misspelled_sentinel(first: &str, second: &str, span: Span) -> Option<Diagnostic> {
    // Latin-1's no-break space has become the replacement character by now.
    let is_odd_space =
        |letter: char| letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{fffd}');
    if second == "acc" && first.chars().all(is_odd_space) {
        let message = "the space before `acc` is no plain one, so this pragma is ignored";
        return Some(codes::MISSPELLED_SENTINEL.at(span, message).fix(
            "write a plain space",
            span,
            " ",
        ));
    }
    let joined = first.strip_prefix("acc").map(|rest| rest.trim_start_matches('_'));
    let meant = match (first, second) {
        _ if is_near(first) && starts_directive(second) => "acc".to_owned(),
        ("kernels", _) | ("parallel" | "serial", "loop") | ("enter" | "exit", "data") => {
            format!("acc {first}")
        }
        _ => format!("acc {}", joined.filter(|rest| starts_directive(rest))?),
    };
    let fault = codes::MISSPELLED_SENTINEL
        .at(span, format!("`#pragma {first}` is not OpenACC, and is ignored"));
    Some(fault.fix(format!("did you mean `{meant}`?"), span, meant))
}

/// The same for a comment line of Fortran, which starts at the offset `start`.
///
/// A sentinel behind a second `!` has been switched off on purpose.
pub fn misspelled_comment_sentinel(line: &[u8], start: u32) -> Option<Diagnostic> {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic();
    let indent = line.len() - line.trim_ascii_start().len();
    let first = indent + 1 + line.get(indent + 1..)?.iter().position(is_letter)?;
    let marks = &line[indent + 1..first];
    if !matches!(marks.trim_ascii(), b"$" | b"#" | b"@") && !marks.is_empty() {
        return None;
    }
    let text = String::from_utf8_lossy(&line[first..]).to_ascii_lowercase();
    let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
    let (word, next) = (words.next()?, words.next().unwrap_or_default());
    let length = match word.strip_prefix("acc") {
        _ if (word == "acc" || !marks.is_empty() && is_near(word)) && starts_directive(next) => {
            word.len()
        }
        Some(rest) if marks == b"$" && starts_directive(rest) => 3,
        _ => return None,
    };
    let span = Span::new(start + indent as u32, start + (first + length) as u32);
    let meant = if length == word.len() { "!$acc" } else { "!$acc " };
    let fault = codes::MISSPELLED_SENTINEL.at(span, "this line is a comment, and no directive");
    Some(fault.fix("did you mean `!$acc`?", span, meant))
}

fn is_near(word: &str) -> bool {
    word.eq_ignore_ascii_case("openacc") || nearest(word, ["acc"]).is_some()
}

fn starts_directive(word: &str) -> bool {
    let first_word = |kind: &DirectiveKind| kind.spelling().split(' ').next();
    DirectiveKind::ALL.iter().filter_map(first_word).any(|name| name.eq_ignore_ascii_case(word))
}
