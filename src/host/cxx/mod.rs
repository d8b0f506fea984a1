//! C++, at directive level.
//!
//! [`parse`] takes all of a unit's tokens and matches their brackets, so that any group can be
//! passed in one step. It reads declarations for their names and types, and passes over one that it
//! cannot follow. A function's body is read only if it holds a directive or runs on the device. A
//! template is read once, with its parameters opaque. A directive that all this has not reached is
//! an error.

mod arithmetic;
mod atomic;
mod class;
mod cursor;
mod declaration;
mod declarator;
mod directive;
mod enumeration;
mod exception;
mod expression;
mod fragment;
mod function;
mod jump;
mod lambda;
mod library;
mod lone;
mod loops;
mod member;
mod name;
mod operand;
mod overload;
mod routine;
mod scope;
mod specifier;
mod statement;
mod syntax;
mod template;
mod tokens;
mod variable;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::name::Name;
use self::scope::{Entity, ScopeId, ScopeKind};
use self::specifier::Declared;
use self::tokens::Source;
use super::opaque::*;
use crate::codes::cxx as codes;
use crate::preprocess::{self, TokenKind};
use crate::sema::HostInfo;
use crate::source::{Diagnostic, Span, Symbol, Unit};

/// After this many errors, more would only bury the first.
const MOST_ERRORS: usize = 100;
/// How deeply declarations and statements may nest.
const DEEPEST_NESTING: u32 = 4096;

/// The positions of some tokens in a row.
type Tokens = Range<usize>;

/// Preprocesses and parses the file at `path`. Faults are added to `unit`.
pub fn parse(
    unit: &mut Unit,
    options: &preprocess::Options,
    path: &Path,
    text: Arc<[u8]>,
) -> Outline {
    let mut source = Source::new(unit, options);
    let source = source.append(unit, options, path, text).and_then(|()| source.matched(unit));
    outline_of(unit, options, source, |parser| {
        parser.declarations();
        parser.finish_routines();
        parser.report_unread_directives();
    })
}

/// Parses a directive that stands in no program, as C or as C++ as the standard in `options` says.
pub fn parse_lone(unit: &mut Unit, options: &preprocess::Options, lone: Lone<'_>) -> Outline {
    let source = Source::of_lone(unit, options, lone);
    outline_of(unit, options, source, |parser| _ = parser.lone())
}

/// What `read` makes of `source`. Without a directive, there is nothing to read.
fn outline_of(
    unit: &mut Unit,
    options: &preprocess::Options,
    source: Option<Source>,
    read: impl FnOnce(&mut Parser<'_>),
) -> Outline {
    let outline = Outline::new(crate::directive::Language::C, options.target);
    let Some(source) = source.filter(|source| !source.directives.is_empty()) else {
        return outline;
    };
    let mut parser = Parser {
        unit,
        flow: statement::Flow::new(None, &outline),
        outline,
        rest: 0..source.tokens.len() - 1,
        source,
        depth: 0,
        faults_in_code: 0,
        is_stopped: false,
        scopes: scope::Scopes::new(),
        classes: class::Classes::default(),
        templates: template::Templates::default(),
        functions: function::Functions::default(),
    };
    read(&mut parser);
    parser.outline
}

/// Each file of this module adds the methods for one part of the language.
struct Parser<'a> {
    unit: &'a mut Unit,
    outline: Outline,
    source: Source,
    /// The tokens from the cursor to the end of what is being read.
    rest: Tokens,
    depth: u32,
    /// How often the code around the directives has not followed the grammar.
    faults_in_code: usize,
    /// Whether the input has been given up on, so that nothing more is reported.
    is_stopped: bool,
    scopes: scope::Scopes,
    classes: class::Classes,
    templates: template::Templates,
    functions: function::Functions,
    flow: statement::Flow,
}

impl Parser<'_> {
    #[cold]
    fn report(&mut self, diagnostic: Diagnostic) {
        let span = diagnostic.span;
        if !self.is_stopped {
            self.unit.diagnostics.push(diagnostic);
        }
        if self.errors() >= MOST_ERRORS {
            self.stop(span, format!("stopping after {MOST_ERRORS} errors"));
        }
    }

    #[cold]
    fn stop(&mut self, span: Span, message: String) {
        if !std::mem::replace(&mut self.is_stopped, true) {
            self.unit.diagnostics.push(codes::LIMIT.at(span, message));
        }
    }

    fn errors(&self) -> usize {
        self.unit.diagnostics.error_count()
    }

    /// Runs `parse` one level deeper. All recursion over tokens goes through here.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth == DEEPEST_NESTING {
            self.stop(
                self.here(),
                format!("this is nested more than {DEEPEST_NESTING} levels deep"),
            );
        }
        if self.is_stopped {
            return None;
        }
        self.depth += 1;
        let result = crate::stack::grow(|| parse(self));
        self.depth -= 1;
        result
    }

    fn intern(&mut self, text: &str) -> Symbol {
        self.unit.names.intern(text.as_bytes())
    }

    fn show(&self, name: Symbol) -> String {
        self.unit.names.text(name).into_owned()
    }

    fn info(&self) -> Info<'_> {
        Info { outline: &self.outline, names: &self.unit.names }
    }

    /// The type of which only this spelling is known.
    fn opaque_type(&mut self, spelling: &str) -> Type {
        let name = self.intern(spelling);
        self.outline.ty(TypeKind::Opaque { name, is_scalar: false })
    }

    fn pointer_to(&mut self, target: Type) -> Type {
        self.outline.ty(TypeKind::Pointer(target))
    }
}
