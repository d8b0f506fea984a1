//! Pragmas that were probably meant to be OpenACC's.

use super::DirectiveKind;
use crate::codes::syntax as codes;
use crate::source::{Diagnostic, Span, nearest};

/// A warning for a pragma that starts with the words `first`, at `span`, and `second`, if it would
/// be a directive but for a slip in the sentinel.
pub fn misspelled_sentinel(first: &str, second: &str, span: Span) -> Option<Diagnostic> {
    let starts_directive = |word: &str| {
        let first_word = |kind: &DirectiveKind| kind.spelling().split(' ').next();
        DirectiveKind::ALL.iter().filter_map(first_word).any(|name| name.eq_ignore_ascii_case(word))
    };
    let is_near = first.eq_ignore_ascii_case("openacc") || nearest(first, ["acc"]).is_some();
    let joined = first.strip_prefix("acc").map(|rest| rest.trim_start_matches('_'));
    let meant = match (first, second) {
        _ if is_near && starts_directive(second) => "acc".to_owned(),
        ("kernels", _) | ("parallel" | "serial", "loop") | ("enter" | "exit", "data") => {
            format!("acc {first}")
        }
        _ => format!("acc {}", joined.filter(|rest| starts_directive(rest))?),
    };
    let fault = codes::MISSPELLED_SENTINEL
        .at(span, format!("`#pragma {first}` is not OpenACC, and is ignored"));
    Some(fault.fix(format!("did you mean `{meant}`?"), span, meant))
}
