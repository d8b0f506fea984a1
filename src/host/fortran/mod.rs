//! Fortran, at directive level.
//!
//! [`parse`] joins lines into statements, and reads each with a cursor over its characters, since
//! Fortran's keywords are not reserved and its blanks need not separate them. A declaration only
//! records where its parts are written. They are worked out when a name is first used, so their
//! order does not matter, and unused ones cost nothing.

mod array;
mod association;
mod comment;
mod construct;
mod content;
mod cursor;
mod declaration;
mod derived;
mod designator;
mod directive;
mod entity;
mod expression;
mod fragment;
mod import;
mod intrinsic;
mod jump;
mod lines;
mod literal;
mod lone;
mod loops;
mod masked;
mod operand;
mod private;
mod scope;
mod search;
mod section;
mod statement;
mod types;
mod unit;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use search::Modules;

use self::scope::{Entity, EntityId, Meaning, ScopeId, ScopeKind};
use super::opaque::*;
use crate::codes::fortran as codes;
use crate::preprocess;
use crate::source::{Diagnostic, Span, Symbol, Unit};

/// After this many errors, more would only bury the first.
const MOST_ERRORS: usize = 100;
/// How deeply constructs, and definitions that need each other, may nest.
const DEEPEST_NESTING: u32 = 4096;
/// How deeply one expression may nest. Each level may read or quote the text of those inside it.
const DEEPEST_EXPRESSION: u32 = 256;

/// How to read Fortran.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The source form, if it is not the one that the file's extension stands for.
    pub form: Option<Form>,
    /// The last column that counts in fixed form, if it is not 72.
    pub fixed_line_length: Option<usize>,
    /// The other files in which `use` may find a module, besides those of the include folders.
    pub modules: Arc<Modules>,
}

impl Options {
    fn form_of(&self, path: &Path) -> Form {
        self.form.or(Form::of(path)).unwrap_or(Form::Free)
    }
}

/// A source form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Statements anywhere on a line.
    Free,
    /// Labels in columns 1 to 5, and a continuation mark in column 6.
    Fixed,
}

impl Form {
    /// The column, from 0, in which a `#` marks a continuation and starts no directive.
    fn mark_column(self) -> Option<usize> {
        (self == Form::Fixed).then_some(5)
    }

    /// The form that a file's extension stands for, in any letter case, if it is Fortran's.
    pub fn of(path: &Path) -> Option<Form> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "f" | "for" | "ftn" | "f77" | "fpp" => Some(Form::Fixed),
            "f90" | "f95" | "f03" | "f08" | "f18" | "f23" | "cuf" => Some(Form::Free),
            _ => None,
        }
    }
}

/// The lines of the file at `path`, with their macros expanded. Faults are added to `unit`.
pub fn expand(
    unit: &mut Unit,
    preprocess: &preprocess::Options,
    options: &Options,
    path: &Path,
    text: Arc<[u8]>,
) -> Vec<u8> {
    let mark = options.form_of(path).mark_column();
    let mut preprocessor = preprocess::Preprocessor::for_lines(unit, preprocess, path, text, false);
    let mut line = preprocess::Line::default();
    let mut expanded = Vec::new();
    while preprocessor.next_line(unit, mark, &mut line) {
        expanded.extend_from_slice(&line.text);
        expanded.push(b'\n');
    }
    expanded
}

/// Preprocesses and parses the file at `path`. Faults are added to `unit`.
pub fn parse(
    unit: &mut Unit,
    preprocess: &preprocess::Options,
    options: &Options,
    path: &Path,
    text: Arc<[u8]>,
) -> Outline {
    let mut parser = Parser::new(unit, preprocess, options);
    let lines = parser.load(path, text, options.form_of(path), lines::Origin::Own);
    parser.program_units(lines);
    parser.outline
}

/// Parses a directive on its own. Faults are added to `unit`.
pub fn parse_lone(
    unit: &mut Unit,
    preprocess: &preprocess::Options,
    options: &Options,
    lone: Lone<'_>,
) -> Outline {
    let mut parser = Parser::new(unit, preprocess, options);
    parser.lone(lone);
    parser.outline
}

/// Each file of this module adds the methods for one part of the language.
struct Parser<'a> {
    unit: &'a mut Unit,
    preprocess: &'a preprocess::Options,
    options: &'a Options,
    outline: Outline,
    source: lines::Source,
    place: cursor::Place,
    depth: u32,
    expression_depth: u32,
    /// Whether the input has been given up on, so that nothing more is reported.
    is_stopped: bool,
    scopes: scope::Scopes,
    imports: import::Imports,
    flow: statement::Flow,
}

impl<'a> Parser<'a> {
    fn new(unit: &'a mut Unit, preprocess: &'a preprocess::Options, options: &'a Options) -> Self {
        Parser {
            unit,
            preprocess,
            options,
            outline: Outline::new(crate::directive::Language::Fortran, preprocess.target),
            source: lines::Source::default(),
            place: cursor::Place::default(),
            depth: 0,
            expression_depth: 0,
            is_stopped: false,
            scopes: scope::Scopes::new(),
            imports: import::Imports::default(),
            flow: statement::Flow::default(),
        }
    }

    #[cold]
    fn report(&mut self, diagnostic: Diagnostic) {
        let span = diagnostic.span;
        if !self.is_stopped {
            self.unit.diagnostics.push(diagnostic);
        }
        if self.unit.diagnostics.error_count() >= MOST_ERRORS
            && !std::mem::replace(&mut self.is_stopped, true)
        {
            self.unit
                .diagnostics
                .push(codes::LIMIT.at(span, format!("stopping after {MOST_ERRORS} errors")));
        }
    }

    /// Runs `parse` one level deeper, and outside any expression.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.require_depth(self.depth, DEEPEST_NESTING)?;
        let outer = std::mem::take(&mut self.expression_depth);
        self.depth += 1;
        let result = crate::stack::grow(|| parse(self));
        self.depth -= 1;
        self.expression_depth = outer;
        result
    }

    /// Runs `parse` one level deeper in an expression.
    fn subexpression<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.require_depth(self.expression_depth, DEEPEST_EXPRESSION)?;
        self.expression_depth += 1;
        let result = crate::stack::grow(|| parse(self));
        self.expression_depth -= 1;
        result
    }

    /// Gives up on the input if `depth` has reached `limit`, and gives nothing once that is so.
    fn require_depth(&mut self, depth: u32, limit: u32) -> Option<()> {
        if depth >= limit {
            let message = format!("this is nested more than {limit} levels deep");
            self.report(codes::LIMIT.at(self.here(), message));
            self.is_stopped = true;
        }
        (!self.is_stopped).then_some(())
    }

    fn intern(&mut self, text: &str) -> Symbol {
        self.unit.names.intern(text.as_bytes())
    }

    fn show(&self, name: Symbol) -> String {
        self.unit.names.text(name).into_owned()
    }
}
