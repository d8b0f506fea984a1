//! What one line holds, in each source form.

use std::ops::Range;

use super::lines::TextKind;
use crate::directive::Language;

/// What a line holds.
pub struct Content {
    pub kind: TextKind,
    /// The label of fixed form.
    pub label: Range<usize>,
    pub text: Range<usize>,
    /// Whether the line says that it continues the one before.
    pub continues: bool,
}

fn has_sentinel(after_mark: &[u8]) -> bool {
    after_mark.get(..4).is_some_and(|word| word.eq_ignore_ascii_case(b"$acc"))
}

/// `None` for a comment or a blank line.
pub fn free_content(line: &[u8]) -> Option<Content> {
    let skip_blanks = |at: usize| line.len() - line[at..].trim_ascii_start().len();
    let first = skip_blanks(0);
    let (kind, start) = match line.get(first)? {
        b'!' if has_sentinel(&line[first + 1..])
            && line.get(first + 5).is_none_or(|next| b" \t&".contains(next)) =>
        {
            (TextKind::Directive, skip_blanks(first + 5))
        }
        b'!' => return None,
        _ => (TextKind::Statement, first),
    };
    let continues = line.get(start) == Some(&b'&');
    Some(Content { kind, label: 0..0, text: start + usize::from(continues)..line.len(), continues })
}

pub fn lone_content(line: &[u8], is_first: bool) -> Option<Content> {
    let lead = Language::fortran_lead(line, is_first)?;
    let text = lead.length..line.len();
    Some(Content { kind: TextKind::Directive, label: 0..0, text, continues: lead.has_mark })
}

pub fn fixed_content(line: &[u8], columns: usize) -> Option<Content> {
    let indent = line.len() - line.trim_ascii_start().len();
    let kind = match line.get(indent)? {
        b'c' | b'C' | b'*' | b'!' if indent == 0 && has_sentinel(&line[1..]) => TextKind::Directive,
        b'c' | b'C' | b'*' | b'd' | b'D' if indent == 0 => return None,
        // Compilers also take the free form's sentinel here.
        b'!' if indent != 5 => return free_content(line),
        _ => TextKind::Statement,
    };
    // A tab stands for the columns up to the mark, which is then a digit if there is one.
    let (label_end, mark, start) = match line.iter().take(6).position(|&byte| byte == b'\t') {
        Some(tab) => {
            let mark = line.get(tab + 1).copied().filter(|mark| matches!(mark, b'1'..=b'9'));
            (tab, mark, tab + 1 + usize::from(mark.is_some()))
        }
        None => (line.len().min(5), line.get(5).copied(), line.len().min(6)),
    };
    let continues = mark.is_some_and(|mark| !b" 0".contains(&mark));
    let has_label = kind == TextKind::Statement && !continues && indent < label_end;
    let end = line.len().min(start.saturating_add(columns.saturating_sub(6)));
    Some(Content {
        kind,
        label: if has_label { indent..label_end } else { 0..0 },
        text: start..end,
        continues,
    })
}
