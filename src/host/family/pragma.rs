//! A directive among a file's tokens: its text, where it may stand, and the faults of either.

use std::ops::Range;

use smallvec::SmallVec;

use crate::codes::rules;
use crate::directive::{Directive, DirectiveKind};
use crate::preprocess::Token;
use crate::sema::{Length, Subscript};
use crate::source::{Diagnostic, Interner, Span};

/// Where a directive's tokens are in its text, which is what the directive parser reads.
pub struct Spelling {
    /// The position of the first token after `acc`.
    first: usize,
    /// Where each token ends in the text.
    ends: SmallVec<[u32; 48]>,
}

impl Spelling {
    /// Spells the tokens at `positions`.
    pub fn new(tokens: &[Token], positions: Range<usize>, names: &Interner) -> (Spelling, String) {
        let mut text = String::with_capacity(2 * positions.len() + 32);
        let (first, tokens) = (positions.start, tokens.get(positions).unwrap_or_default());
        let mut ends = SmallVec::from_elem(0, tokens.len());
        for (&token, end) in tokens.iter().zip(&mut ends[..]) {
            append(&mut text, token, names);
            *end = text.len() as u32;
        }
        (Spelling { first, ends }, text)
    }

    /// The positions of the tokens that spell a range of the text.
    #[inline]
    pub fn positions(&self, range: Range<usize>) -> Range<usize> {
        let (ends, range) = (&self.ends[..], range.start as u32..range.end as u32);
        let start = ends.partition_point(|&end| end <= range.start);
        let last = ends[start..].iter().position(|&end| end >= range.end);
        let count = last.filter(|_| !range.is_empty()).map_or(0, |last| last + 1);
        self.first + start..self.first + start + count
    }

    /// Where a range of the text is in the source.
    pub fn locate(&self, tokens: &[Token], range: Range<usize>) -> Span {
        match self.positions(range) {
            positions if positions.is_empty() => tokens[positions.start - 1].span.after(),
            positions => tokens[positions.start].span.to(tokens[positions.end - 1].span),
        }
    }
}

/// Adds a token to `text`, after a space if it needs one.
#[inline(always)]
pub fn append(text: &mut String, token: Token, names: &Interner) {
    if let Some(punctuation) = token.kind.punctuation() {
        text.extend((token.spaced && !text.is_empty()).then_some(' '));
        return match *punctuation.as_bytes() {
            [byte @ ..0x80] => text.push(byte.into()),
            _ => text.push_str(punctuation),
        };
    }
    let is_word = |&byte: &u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80;
    let word = names.bytes(token.text);
    // Macros can put two words side by side with no space between them.
    let needs_space = |last| token.spaced || word.first().is_some_and(is_word) && is_word(last);
    if text.as_bytes().last().is_some_and(needs_space) {
        text.push(' ');
    }
    match word.is_ascii() {
        true => word.iter().for_each(|&byte| text.push(char::from(byte & 0x7f))),
        false => text.push_str(&String::from_utf8_lossy(word)),
    }
}

/// Where a directive stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// Between the declarations of a file, or of a C++ namespace or class.
    File,
    /// Between the items of a block.
    Block,
    /// Where one statement is needed, as after `if (x)`.
    Statement,
    /// After a label.
    Label,
    /// Between the members of a C struct, union or enum.
    Member,
}

impl Place {
    /// Whether `directive` can be kept here, after the token at `previous`, and what is wrong with it.
    pub fn admits(self, directive: &Directive, previous: Span) -> (bool, Option<Diagnostic>) {
        let (kind, span) = (directive.kind, directive.name_span);
        let complaint = match self {
            Place::Member => "inside the definition of a type",
            Place::File if !kind.is_declarative() => "outside a function",
            Place::Label if kind.is_declarative() => "straight after a label",
            Place::Statement if !kind.has_body() && kind != DirectiveKind::Cache => {
                "in place of a statement"
            }
            Place::Label if kind == DirectiveKind::Update => {
                let fault = rules::AFTER_LABEL
                    .at(span, "`update` stands in place of the statement after a label");
                return (true, Some(fault.fix("add an empty statement", previous.after(), ";")));
            }
            _ => return (true, None),
        };
        let fault =
            rules::MISPLACED_DIRECTIVE.at(span, format!("`{kind}` cannot stand {complaint}"));
        let fault = match self {
            Place::Statement => {
                fault.note("put braces around the directive and the statement that goes with it")
            }
            _ => fault,
        };
        (false, Some(fault))
    }
}

/// The fault of a construct that is followed by `next`, which starts no statement.
pub fn no_statement(directive: &Directive, next: Span) -> Diagnostic {
    let message = format!("`{}` must be followed by a statement", directive.kind);
    let fault = rules::MISPLACED_DIRECTIVE.at(directive.name_span, message);
    fault.related(next, "no statement starts here")
}

/// The fault of a `routine` that names no function, and is followed by none.
pub fn no_function(directive: &Directive) -> Diagnostic {
    let message = "`routine` must be followed by the declaration of a function";
    let fault = rules::NOT_A_FUNCTION.at(directive.name_span, message);
    fault.note("or name the function, as in `routine(name)`")
}

/// The fault of a clause's argument that should name data.
pub fn not_a_variable(span: Span) -> Diagnostic {
    rules::NOT_A_VARIABLE.at(span, "expected a variable, a member, an element or a section")
}

/// The fault of a second colon in a subscript.
pub fn stride(colon: Span) -> Diagnostic {
    let fault = rules::NOT_A_VARIABLE.at(colon, "a section has no stride");
    fault.note("the form is `[lower:length]`")
}

/// The fault of a section that a member is selected from.
pub fn section_member(section: Span) -> Diagnostic {
    let fault = rules::NOT_A_VARIABLE.at(section, "a section has no members");
    fault.note("name the section, and then each element's member in a loop")
}

/// The fault of the first `routine` for a function, if that has been defined or used before.
pub fn late_routine(
    directive: &Directive,
    (name, declared): (&str, Span),
    is_defined: bool,
) -> Diagnostic {
    let event = if is_defined { "defined" } else { "used" };
    let message = format!("`routine` comes after `{name}` is {event}");
    rules::ROUTINE_ORDER.at(directive.name_span, message).related(declared, "move it before this")
}

/// How many leading indices select a pointer that further subscripts go through. `pointers` tells
/// for each subscript in turn whether it applies to a pointer.
///
/// Where no region has to find its way through the table, `rows[i][0:n]` is just that row.
pub fn indices_to_row(
    kind: DirectiveKind,
    subscripts: &[Subscript],
    pointers: impl Iterator<Item = bool>,
) -> usize {
    let indices = subscripts.iter().take_while(|subscript| subscript.length == Length::One).count();
    let reachable = pointers.take(subscripts.len().min(indices + 1)).enumerate();
    let last = reachable.filter(|&(_, is_pointer)| is_pointer).last();
    last.filter(|_| !kind.has_body() && !kind.lasts_for_scope()).map_or(0, |(count, _)| count)
}
