//! A directive as it stands in a source file, for callers that have no preprocessor.

use std::borrow::Cow;

use memchr::{memchr2, memchr3};

use super::Language;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The directive without its sentinel and its comments, on one line.
pub(crate) fn bare(text: &str, language: Language) -> Cow<'_, str> {
    let text = &text[sentinel_length(text.as_bytes())..];
    let joined = match language {
        Language::C => memchr2(b'\\', b'/', text.as_bytes()).map(|_| join_c(text)),
        Language::Fortran => {
            memchr3(b'!', b'&', b'\n', text.as_bytes()).map(|_| join_fortran(text))
        }
    };
    joined.map_or(text.trim_ascii().into(), |line| line.trim_ascii().to_owned().into())
}

/// What stands before the text on a line of a Fortran directive.
pub(crate) struct Lead {
    /// Its length.
    pub length: usize,
    /// Whether it holds the continuation mark of either source form.
    pub has_mark: bool,
    has_sentinel: bool,
}

impl Language {
    /// Fortran if `text` starts with one of its sentinels or comments, and otherwise C.
    pub(crate) fn of_directive(text: &str) -> Language {
        let text = text.trim_start_matches(BYTE_ORDER_MARK).as_bytes();
        after("!", text).or(after_fortran_sentinel(text)).map_or(Language::C, |_| Language::Fortran)
    }

    /// The lead of a line, unless that is blank or a comment. The first may have any sentinel.
    pub(crate) fn fortran_lead(line: &[u8], is_first: bool) -> Option<Lead> {
        let text = &line[if is_first { sentinel_length(line) } else { 0 }..];
        let after_sentinel = after_fortran_sentinel(text);
        let (has_mark, rest) = match after_sentinel {
            Some([b'0', rest @ ..]) => (false, rest),
            Some([b'!'..=b'~', rest @ ..]) => (true, rest),
            None if matches!(text.trim_ascii_start(), [] | [b'!', ..]) => return None,
            _ => {
                let rest = after_sentinel.unwrap_or(text);
                after("&", rest).map_or((false, rest), |rest| (true, rest))
            }
        };
        let length = line.len() - rest.len();
        Some(Lead { length, has_mark, has_sentinel: after_sentinel.is_some() })
    }
}

/// The length of the byte-order mark and the sentinel, of either language, that may start `text`.
fn sentinel_length(text: &[u8]) -> usize {
    let line = text.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(text);
    let pragma = after("#", line).and_then(|rest| after("pragma", rest));
    let rest = after_fortran_sentinel(line).or_else(|| after("acc", pragma.unwrap_or(line)));
    text.len() - rest.filter(|rest| matches!(rest, [b' ' | b'\t', ..])).unwrap_or(line).len()
}

fn after<'a>(word: &str, text: &'a [u8]) -> Option<&'a [u8]> {
    let (head, rest) = text.trim_ascii_start().split_at_checked(word.len())?;
    head.eq_ignore_ascii_case(word.as_bytes()).then_some(rest)
}

fn after_fortran_sentinel(text: &[u8]) -> Option<&[u8]> {
    ["!$acc", "c$acc", "*$acc"].into_iter().find_map(|sentinel| after(sentinel, text))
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
        let Some(lead) = Language::fortran_lead(line.as_bytes(), false) else { continue };
        if lead.has_sentinel && !lead.has_mark && !is_continued && !joined.is_empty() {
            // The parser refuses a second directive.
            return joined + " " + line;
        }
        let gap = if lead.has_mark && is_continued { "" } else { " " };
        let code = split_at_comment(&line[lead.length..], Language::Fortran).0.trim_ascii_end();
        if !code.is_empty() {
            is_continued = code.ends_with('&');
            joined.extend([gap, code.strip_suffix('&').unwrap_or(code)]);
        }
    }
    if is_continued { joined + "&" } else { joined }
}
