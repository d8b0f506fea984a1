//! A directive as it stands in a source file, for callers that have no preprocessor.

use std::borrow::Cow;

use memchr::{memchr2, memchr3};

use super::Language;

/// The directive without its sentinel and its comments, on one line.
pub(crate) fn bare(text: &str, language: Language) -> Cow<'_, str> {
    let text = after_sentinel(text).filter(|rest| rest.starts_with([' ', '\t'])).unwrap_or(text);
    let joined = match language {
        Language::C => memchr2(b'\\', b'/', text.as_bytes()).map(|_| join_c(text)),
        Language::Fortran => {
            memchr3(b'!', b'&', b'\n', text.as_bytes()).map(|_| join_fortran(text))
        }
    };
    joined.map_or(text.trim_ascii().into(), |line| line.trim_ascii().to_owned().into())
}

fn after<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let (head, rest) = text.trim_ascii_start().split_at_checked(word.len())?;
    head.eq_ignore_ascii_case(word).then_some(rest)
}

fn after_comment_mark(text: &str) -> Option<&str> {
    ["!$", "c$", "*$"].into_iter().find_map(|mark| after(mark, text))
}

fn after_sentinel(text: &str) -> Option<&str> {
    let pragma = after("#", text).and_then(|rest| after("pragma", rest));
    after("acc", pragma.or_else(|| after_comment_mark(text)).unwrap_or(text))
}

/// Splits `text` where its first comment starts, outside any string.
fn split_at_comment(text: &str, language: Language) -> (&str, &str) {
    let (mut quote, mut bytes) = (None, text.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        let rest = &text.as_bytes()[at..];
        match (quote, language, rest) {
            (Some(_), Language::C, [b'\\', ..]) => _ = bytes.next(),
            (Some(open), ..) => quote = quote.filter(|_| byte != open),
            (None, _, [b'"' | b'\'', ..]) => quote = Some(byte),
            (None, Language::C, [b'/', b'/' | b'*', ..])
            | (None, Language::Fortran, [b'!', ..]) => return text.split_at(at),
            _ => {}
        }
    }
    (text, "")
}

fn join_c(text: &str) -> String {
    let spliced = text.replace("\\\r\n", "").replace("\\\n", "");
    let (mut line, mut rest) = (String::new(), spliced.as_str());
    while !rest.is_empty() {
        let (code, comment) = split_at_comment(rest, Language::C);
        line.extend([code, " "]);
        rest = match comment.strip_prefix("/*").map(|inside| inside.split_once("*/")) {
            Some(Some((_, after))) => after,
            // The parser refuses a comment that has no end.
            Some(None) => return line + comment,
            None => comment.split_once('\n').map_or("", |(_, after)| after),
        };
    }
    line
}

fn join_fortran(text: &str) -> String {
    let (mut joined, mut is_continued) = (String::new(), false);
    for line in text.lines() {
        let (gap, part) = match after_comment_mark(line).and_then(|rest| after("acc", rest)) {
            Some(rest) if is_continued => after("&", rest).map_or((" ", rest), |rest| ("", rest)),
            Some(rest) => match rest.strip_prefix(|mark| !matches!(mark, ' ' | '\t' | '0')) {
                Some(after_column_6) => (" ", after_column_6),
                // The parser refuses a second directive.
                None => return joined + " " + line,
            },
            None => (" ", line),
        };
        let code = split_at_comment(part, Language::Fortran).0.trim_ascii_end();
        if !code.is_empty() {
            is_continued = code.ends_with('&');
            joined.extend([gap, code.strip_suffix('&').unwrap_or(code)]);
        }
    }
    if is_continued { joined + "&" } else { joined }
}
