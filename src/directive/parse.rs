//! Runs the grammar over a directive, and carries on past a faulty clause.

use std::ops::Range;

use lalrpop_util::ParseError;

use super::explain::Mistake;
use super::grammar::DirectiveParser;
use super::lex::{Lexeme, lex};
use super::token::Token;
use super::{
    Argument, ArgumentId, Clause, ClauseKind, Device, DeviceName, DeviceSet, Directive,
    DirectiveKind, Language, Role,
};
use crate::codes::syntax as codes;
use crate::source::{Diagnostic, Span};

/// More faulty clauses than this in one directive are not looked for.
const MOST_MISTAKES: usize = 8;

/// Parses a directive on its own. Spans are offsets in `text`.
pub fn parse(text: &str, language: Language) -> Result<Directive, Vec<Diagnostic>> {
    let mut faults = Vec::new();
    let locate = |range: Range<usize>| Span::new(range.start as u32, range.end as u32);
    let directive = parse_in(text.to_owned(), language, &locate, &mut |fault| faults.push(fault));
    directive.filter(|_| faults.is_empty()).ok_or(faults)
}

/// Parses a directive of a file, where `locate` gives the span of a range of `text`.
///
/// A faulty clause is reported and left out. If the name is at fault, there is no directive.
pub fn parse_in(
    text: String,
    language: Language,
    locate: &dyn Fn(Range<usize>) -> Span,
    report: &mut dyn FnMut(Diagnostic),
) -> Option<Directive> {
    let mut tokens = lex(&text, language);
    let span =
        locate(tokens.first().map_or(0, |first| first.0)..tokens.last().map_or(0, |last| last.2));
    for mistakes in 0..MOST_MISTAKES {
        let census = Census::of(&tokens);
        let arguments = Vec::with_capacity(census.arguments);
        let mut actions = Actions { text: &text, locate, arguments, most_clauses: census.clauses };
        match DirectiveParser::new().parse(&mut actions, tokens.iter().copied()) {
            Ok(parsed) => {
                let arguments = actions.arguments;
                let Parsed { kind, name_span, subject, routine, mut clauses } = parsed;
                key_by_device(kind, &mut clauses);
                if census.may_have_surplus {
                    report_surplus(kind, &tokens, locate, report);
                }
                return Some(Directive {
                    kind,
                    language,
                    span,
                    name_span,
                    subject,
                    routine,
                    clauses,
                    arguments,
                    text,
                    is_partial: mistakes > 0,
                });
            }
            Err(error) => {
                let mistake =
                    Mistake::new(&text, language, &tokens, failing_token(&tokens, &error));
                report(mistake.explain(locate));
                tokens.drain(mistake.clause()?);
            }
        }
    }
    None
}

/// What one pass over the tokens tells, so that no list of the AST has to grow.
#[derive(Default)]
struct Census {
    /// No fewer than there are.
    clauses: usize,
    arguments: usize,
    /// Whether there is a colon, or a comma outside parentheses.
    may_have_surplus: bool,
}

impl Census {
    fn of(tokens: &[Lexeme]) -> Census {
        let (mut census, mut is_inside) = (Census::default(), false);
        for &(_, token, _) in tokens.iter().skip(1) {
            match token {
                Token::Open | Token::Close => is_inside = token == Token::Open,
                Token::Colon => census.may_have_surplus = true,
                Token::Comma => census.may_have_surplus |= !is_inside,
                _ if is_inside => census.arguments += 1,
                // These only ever end a directive's name.
                Token::Loop | Token::Data => {}
                _ => census.clauses += 1,
            }
        }
        census
    }
}

/// The index of the token that the parser could not take; past the end if it wanted more.
fn failing_token<T, E>(tokens: &[Lexeme], error: &ParseError<usize, T, E>) -> usize {
    match error {
        ParseError::UnrecognizedToken { token, .. } | ParseError::ExtraToken { token } => {
            tokens.partition_point(|lexeme| lexeme.0 < token.0)
        }
        _ => tokens.len(),
    }
}

/// Reports the tokens that the grammar lets pass, so that they get a better message than its own.
fn report_surplus(
    kind: DirectiveKind,
    tokens: &[Lexeme],
    locate: &dyn Fn(Range<usize>) -> Span,
    report: &mut dyn FnMut(Diagnostic),
) {
    if let Some(comma) = leading_comma(kind, tokens).map(locate) {
        let fault = codes::LEADING_COMMA.at(comma, "a comma stands before the first clause");
        report(fault.fix("remove the comma", comma, ""));
    }
    for &(start, _, end) in tokens.iter().filter(|lexeme| lexeme.1 == Token::Minus) {
        let minus = locate(start..end);
        let fault = codes::MINUS_REDUCTION.at(minus, "`-` is not a reduction operator");
        report(fault.fix("partial differences are added up, so use `+`", minus, "+"));
    }
    if let Some(modifier) = repeated_modifier(tokens).map(locate) {
        report(codes::MALFORMED_CLAUSE.at(modifier, "this modifier is already in the list"));
    }
}

fn repeated_modifier(tokens: &[Lexeme]) -> Option<Range<usize>> {
    let mut lists = tokens
        .split(|lexeme| lexeme.1 == Token::Open)
        .filter(|list| list.first().is_some_and(|first| first.1.is_modifier()));
    lists.find_map(|list| {
        let list = &list[..list.iter().position(|lexeme| lexeme.1 == Token::Colon)?];
        let mut words = list.iter().enumerate().filter(|(_, word)| word.1.is_modifier());
        let (_, repeat) =
            words.find(|&(index, word)| list[..index].iter().any(|earlier| earlier.1 == word.1))?;
        Some(repeat.0..repeat.2)
    })
}

/// The comma that stands straight after the directive's name, or after the list that follows that.
fn leading_comma(kind: DirectiveKind, tokens: &[Lexeme]) -> Option<Range<usize>> {
    let rest = tokens.get(1 + kind.spelling().bytes().filter(|&byte| byte == b' ').count()..)?;
    let first = match rest.first()?.1 {
        Token::Open => rest.iter().position(|lexeme| lexeme.1 == Token::Close)? + 1,
        _ => 0,
    };
    rest.get(first).filter(|lexeme| lexeme.1 == Token::Comma).map(|lexeme| lexeme.0..lexeme.2)
}

fn key_by_device(kind: DirectiveKind, clauses: &mut [Clause]) {
    if kind.selects_devices() {
        return;
    }
    let mut devices = DeviceSet::GENERAL;
    for clause in clauses {
        if let ClauseKind::DeviceType(names) = &clause.kind {
            devices = names.iter().filter_map(DeviceName::device).collect();
        }
        clause.devices = devices;
    }
}

/// What the grammar finds of a [`Directive`].
pub struct Parsed {
    pub kind: DirectiveKind,
    pub name_span: Span,
    pub subject: Option<Box<Clause>>,
    pub routine: Option<ArgumentId>,
    pub clauses: Vec<Clause>,
}

impl Parsed {
    pub fn new(
        (kind, name_span): (DirectiveKind, Span),
        subject: Option<Clause>,
        clauses: Vec<Clause>,
    ) -> Self {
        Parsed { kind, name_span, subject: subject.map(Box::new), routine: None, clauses }
    }
}

/// What the grammar's actions need to turn ranges of text into nodes.
pub struct Actions<'t> {
    text: &'t str,
    locate: &'t dyn Fn(Range<usize>) -> Span,
    arguments: Vec<Argument>,
    pub most_clauses: usize,
}

impl Actions<'_> {
    pub fn span(&self, range: Range<usize>) -> Span {
        (self.locate)(range)
    }

    pub fn argument(&mut self, role: Role, range: Range<usize>) -> ArgumentId {
        self.arguments.push(Argument { role, span: self.span(range.clone()), range });
        ArgumentId(self.arguments.len() as u32 - 1)
    }

    pub fn clause(&self, kind: ClauseKind, range: Range<usize>) -> Clause {
        let is_word = |byte: &u8| byte.is_ascii_alphabetic() || *byte == b'_';
        let name_length = self.text[range.clone()].bytes().take_while(is_word).count();
        let name_span = self.span(range.start..range.start + name_length.max(1));
        Clause { kind, devices: DeviceSet::GENERAL, span: self.span(range), name_span }
    }

    pub fn device_name(&self, device: Option<Device>, range: Range<usize>) -> DeviceName {
        let (name, span) = (&self.text[range.clone()], self.span(range));
        match device.or_else(|| Device::from_name(name)) {
            Some(device) => DeviceName::Known(device, span),
            None => DeviceName::Unknown(name.into(), span),
        }
    }
}
