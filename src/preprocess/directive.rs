//! Carrying out the lines that start with `#`.

use std::path::PathBuf;

use super::conditional::Test;
use super::definition::Definition;
use super::lexeme::{Lexeme, shown, spell, unescape};
use super::macros::{Body, MacroId};
use super::search::Start;
use super::{Preprocessor, TokenKind};
use crate::codes::preprocess as codes;
use crate::source::{Code, Span, Unit};

#[derive(Clone, Copy)]
pub enum Directive {
    Define,
    Undef,
    Include,
    IncludeNext,
    If(Test),
    Elif(Test),
    Else,
    Endif,
    Line,
    Error,
    Warning,
    Pragma,
    Ident,
}

const DIRECTIVES: [(&str, Directive); 18] = [
    ("define", Directive::Define),
    ("endif", Directive::Endif),
    ("if", Directive::If(Test::Expression)),
    ("ifdef", Directive::If(Test::Defined)),
    ("ifndef", Directive::If(Test::Undefined)),
    ("else", Directive::Else),
    ("undef", Directive::Undef),
    ("include", Directive::Include),
    ("pragma", Directive::Pragma),
    ("elif", Directive::Elif(Test::Expression)),
    ("elifdef", Directive::Elif(Test::Defined)),
    ("elifndef", Directive::Elif(Test::Undefined)),
    ("include_next", Directive::IncludeNext),
    ("line", Directive::Line),
    ("error", Directive::Error),
    ("warning", Directive::Warning),
    ("ident", Directive::Ident),
    ("sccs", Directive::Ident),
];

impl Directive {
    pub fn named(name: &[u8]) -> Option<Directive> {
        DIRECTIVES.iter().find(|entry| entry.0.as_bytes() == name).map(|entry| entry.1)
    }
}

impl Preprocessor {
    /// Carries out the directive after `hash`, and leaves the lexer at the end of a line.
    #[inline(never)]
    pub(super) fn directive(&mut self, unit: &mut Unit, hash: Lexeme) {
        let name = self.next_in_line(unit);
        let span = hash.span.to(name.span);
        match Directive::named(unit.names.bytes(name.text)) {
            Some(Directive::Define) => self.define(unit),
            Some(Directive::Undef) => {
                if let Some(name) = self.sole_macro_name(unit) {
                    self.macros.undefine(name.text);
                }
            }
            Some(Directive::Include) => self.include_directive(unit, false),
            Some(Directive::IncludeNext) => self.include_directive(unit, true),
            Some(Directive::If(test)) => self.open_conditional(unit, test, span),
            Some(later @ (Directive::Elif(_) | Directive::Else | Directive::Endif)) => {
                self.end_group(unit, later, name, span);
            }
            Some(Directive::Line) => self.line_directive(unit, None),
            Some(Directive::Error) => self.user_message(unit, &codes::ERROR_DIRECTIVE, span),
            Some(Directive::Warning) => self.user_message(unit, &codes::WARNING_DIRECTIVE, span),
            Some(Directive::Pragma) => {
                let line = self.rest_of_line(unit);
                self.pragma(unit, span, line, self.reader.here());
            }
            Some(Directive::Ident) => self.reader.file.lexer.skip_line(),
            None if name.kind == TokenKind::End => {}
            None if name.kind == TokenKind::Number => self.line_directive(unit, Some(name)),
            None => self.unknown_directive(unit, name),
        }
    }

    #[inline(never)]
    pub(super) fn next_in_line(&mut self, unit: &mut Unit) -> Lexeme {
        self.reader.file.lexer.next(&mut unit.names)
    }

    pub(super) fn rest_of_line(&mut self, unit: &mut Unit) -> Vec<Lexeme> {
        let mut line = Vec::with_capacity(32);
        self.reader.file.lexer.rest_of_line(&mut unit.names, &mut line);
        line
    }

    fn expanded_line(&mut self, unit: &mut Unit) -> Vec<Lexeme> {
        let mut line = self.rest_of_line(unit);
        self.isolate(&line, self.reader.here());
        line.clear();
        self.expand_to_end(unit, &mut line);
        line
    }

    /// Moves to the end of the line, with a warning if anything is left on it.
    pub(super) fn end_directive(&mut self, unit: &mut Unit) {
        let next = self.next_in_line(unit);
        if next.kind != TokenKind::End {
            self.reader.file.lexer.skip_line();
            self.extra_token(unit, next);
        }
    }

    fn extra_token(&mut self, unit: &mut Unit, extra: Lexeme) {
        let message =
            format!("`{}` after the end of the directive is ignored", extra.shown(&unit.names));
        self.report(unit, codes::EXTRA_TOKENS.at(extra.span, message));
    }

    fn unknown_directive(&mut self, unit: &mut Unit, name: Lexeme) {
        let written = name.shown(&unit.names);
        let message = format!("`#{written}` is not a preprocessing directive");
        let mut diagnostic = codes::UNKNOWN_DIRECTIVE.at(name.span, message);
        let distance = |known: &&str| strsim::osa_distance(&written.to_lowercase(), known);
        let nearest = DIRECTIVES.iter().map(|entry| entry.0).min_by_key(distance);
        if let Some(known) = nearest.filter(|known| distance(known) <= known.len() / 3) {
            diagnostic = diagnostic.fix(format!("write `#{known}`"), name.span, known);
        }
        self.reader.file.lexer.skip_line();
        self.report(unit, diagnostic);
    }

    fn macro_name(&mut self, unit: &mut Unit) -> Option<Lexeme> {
        let name = self.next_in_line(unit);
        if name.kind != TokenKind::Identifier || name.text == self.words.defined {
            self.reader.file.lexer.skip_line();
            self.expected(unit, "a macro name", name);
            return None;
        }
        Some(name)
    }

    /// Reads a macro's name and the end of the line.
    pub(super) fn sole_macro_name(&mut self, unit: &mut Unit) -> Option<Lexeme> {
        self.macro_name(unit).inspect(|_| self.end_directive(unit))
    }

    fn define(&mut self, unit: &mut Unit) {
        let Some(name) = self.macro_name(unit) else { return };
        let file = &mut self.reader.file;
        if let Some(id) = file.id.filter(|_| file.place.is_system) {
            self.macros.define(name.text, name.span, Body::Unparsed(id, file.lexer.index() as u32));
            return file.lexer.skip_line();
        }
        match Definition::parse(
            &mut file.lexer,
            &mut unit.names,
            self.words,
            &mut self.macros.parts,
        ) {
            Ok(definition) => {
                self.check_redefinition(unit, name, definition);
                self.macros.define(name.text, name.span, Body::Parsed(definition));
            }
            Err(diagnostic) => {
                file.lexer.skip_line();
                self.report(unit, *diagnostic);
            }
        }
    }

    fn check_redefinition(&mut self, unit: &mut Unit, name: Lexeme, new: Definition) {
        let Some(id) = self.macros.find(name.text) else { return };
        if !self.definition(unit, id).is_some_and(|old| old.is_same_as(new, &self.macros.parts)) {
            let message = format!("macro `{}` is redefined differently", name.shown(&unit.names));
            let diagnostic = codes::MACRO_REDEFINED.at(name.span, message);
            self.report(unit, diagnostic.related(self.macros[id].span, "defined here before"));
        }
    }

    /// A macro's definition, parsed now if it has not been. A built-in macro has none.
    pub(super) fn definition(&mut self, unit: &mut Unit, id: MacroId) -> Option<Definition> {
        let mut lexer = match self.macros[id].body {
            Body::Unparsed(file, at) => self.lexer(unit, file, at as usize),
            Body::Parsed(definition) => return Some(definition),
            Body::Builtin(_) => return None,
        };
        let parsed =
            Definition::parse(&mut lexer, &mut unit.names, self.words, &mut self.macros.parts);
        let definition = parsed.map_err(|fault| self.report(unit, *fault)).unwrap_or_default();
        self.macros[id].body = Body::Parsed(definition);
        Some(definition)
    }

    fn include_directive(&mut self, unit: &mut Unit, is_next: bool) {
        let (written, span) = match self.reader.file.lexer.header_name() {
            Some(name) => {
                self.end_directive(unit);
                name
            }
            None => {
                let line = self.expanded_line(unit);
                let ends = line.first().zip(line.last());
                let span =
                    ends.map_or(self.reader.here(), |(first, last)| first.span.to(last.span));
                (spell(&line, &unit.names), span)
            }
        };
        match header_name(&written, is_next) {
            Some((name, start)) => self.include(unit, &name, start, span),
            None => self.stop(unit, codes::BAD_OPERAND.at(span, NO_HEADER_NAME)),
        }
    }

    /// `#line`, or with its `number` already read, a line marker, which may end in flags.
    fn line_directive(&mut self, unit: &mut Unit, number: Option<Lexeme>) {
        let line = self.expanded_line(unit);
        let end = Lexeme::bare(TokenKind::End, self.reader.here());
        let mut operands = number.into_iter().chain(line);
        let first = operands.next().unwrap_or(end);
        let Ok(line) = unit.names.text(first.text).parse::<u32>() else {
            return self.expected(unit, "a line number", first);
        };
        let mut name = None;
        if let Some(second) = operands.next() {
            let Some((body, _)) = second.string_body(&unit.names) else {
                return self.expected(unit, "a file name in quotes", second);
            };
            name = Some(unit.names.intern(&unescape(body).0));
        }
        if let Some(extra) = operands.next().filter(|_| number.is_none()) {
            self.extra_token(unit, extra);
        }
        self.lines.renumber(unit, end.span, line, name);
    }

    fn user_message(&mut self, unit: &mut Unit, code: &'static Code, span: Span) {
        let line = self.rest_of_line(unit);
        let text = shown(spell(&line, &unit.names).trim_ascii_end());
        let message = if text.is_empty() { "this directive was reached".to_owned() } else { text };
        self.report(unit, code.at(span, message));
    }
}

pub const NO_HEADER_NAME: &str = "expected `\"FILE\"` or `<FILE>`";

/// The name inside `"name"` or `<name>`, and where the search for it starts.
pub fn header_name(written: &[u8], is_next: bool) -> Option<(PathBuf, Start)> {
    let (name, start) = match written {
        [b'"', name @ .., b'"'] => (name, Start::BesideIncluder),
        [b'<', name @ .., b'>'] => (name, Start::FirstFolder),
        _ => return None,
    };
    let path = crate::source::path_of(name).to_owned();
    (!name.is_empty()).then_some((path, if is_next { Start::NextFolder } else { start }))
}
