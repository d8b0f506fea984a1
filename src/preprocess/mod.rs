//! The C preprocessor: macros, conditionals and includes.
//!
//! Tokens are pulled through two layers. The reader takes them from the open file and carries out
//! directives on the way, and the expander replaces macros in what the reader gives. The lexer, the
//! macro table, the header search and the evaluator of conditions know nothing of either.

mod builtin;
mod by_line;
mod conditional;
mod definition;
mod directive;
mod expander;
mod expression;
mod headers;
mod lexeme;
mod lexer;
mod limits;
mod lines;
mod macros;
mod moment;
mod number;
mod options;
mod pragma;
pub(crate) mod precedence;
mod predefined;
mod print;
mod reader;
mod scan;
mod search;
mod substitute;
mod token;

use std::path::Path;
use std::sync::Arc;

pub use by_line::{Line, Piece};
pub use options::{MacroOption, Options, Standard};
pub use print::expand_to_text;
pub use token::{Token, TokenKind};

use crate::codes::preprocess as codes;
use crate::source::{Diagnostic, Severity, Span, Unit};
use crate::target::Target;

/// How many tokens [`Preprocessor::fill`] aims for: few enough to stay in the processor's cache.
const BATCH: usize = 1024;

/// Turns a translation unit into a stream of fully expanded tokens.
pub struct Preprocessor {
    target: &'static Target,
    standard: Standard,
    words: lexeme::Words,
    reader: reader::Reader,
    search: search::Search,
    lines: lines::LineTable,
    macros: macros::MacroTable,
    expander: expander::Expander,
    /// The next value of `__COUNTER__`.
    counter: u32,
    skipped: Vec<SkippedHeader>,
    errors: usize,
    stopped: bool,
}

/// A header that C++ goes on without, as it is the system's or cannot be found.
pub struct SkippedHeader {
    /// Its name.
    pub name: String,
    /// Where it is included.
    pub span: Span,
    /// Whether it belongs to the C or the C++ library.
    pub is_standard: bool,
    /// Whether its name is in quotes, like that of a project's own header.
    pub is_quoted: bool,
}

impl Preprocessor {
    /// Starts on `text`, the contents of the file at `path`.
    pub fn new(unit: &mut Unit, options: &Options, path: &Path, text: Arc<[u8]>) -> Self {
        let mut preprocessor = Self::idle(unit, options);
        let predefined = predefined::directives(options);
        preprocessor.open_main_file(unit, options, path, text, false, predefined);
        preprocessor
    }

    /// A preprocessor with no file open.
    fn idle(unit: &mut Unit, options: &Options) -> Self {
        Preprocessor {
            target: options.target,
            standard: options.standard,
            words: lexeme::Words::new(&mut unit.names),
            reader: reader::Reader::default(),
            search: search::Search::new(options),
            lines: lines::LineTable::default(),
            macros: macros::MacroTable::new(&mut unit.names),
            expander: expander::Expander::default(),
            counter: 0,
            skipped: Vec::new(),
            errors: 0,
            stopped: false,
        }
    }

    /// Appends a batch of tokens. A pragma is never split between batches.
    ///
    /// Once the input is used up, every call appends a [`TokenKind::End`].
    pub fn fill(&mut self, unit: &mut Unit, tokens: &mut Vec<Token>) {
        let goal = tokens.len() + BATCH;
        tokens.reserve(BATCH);
        while tokens.len() < goal {
            if self.expander.is_idle() {
                self.pass_plain_text(unit, tokens);
            }
            let lexeme = self.next_expanded(unit);
            match lexeme.kind {
                TokenKind::End => return tokens.push(lexeme.token()),
                TokenKind::PragmaStart => self.pass_pragma(unit, lexeme, tokens),
                _ if lexeme.text == self.words.pragma_operator => {
                    self.pragma_operator(unit, lexeme);
                }
                _ => tokens.push(lexeme.token()),
            }
        }
    }

    /// Appends tokens from the open file for as long as they need no preprocessing.
    #[inline(never)]
    fn pass_plain_text(&mut self, unit: &mut Unit, tokens: &mut Vec<Token>) {
        let (macros, operator) = (&self.macros, self.words.pragma_operator);
        self.reader.file.lexer.run::<true>(&mut unit.names, |lexeme| {
            let is_plain = lexeme.kind != TokenKind::Identifier
                || macros.find(lexeme.text).is_none() && lexeme.text != operator;
            is_plain.then(|| tokens.push(lexeme.token())).is_some()
        });
    }

    /// The headers that have been skipped so far.
    pub fn skipped_headers(&self) -> &[SkippedHeader] {
        &self.skipped
    }

    /// Whether a fatal fault, such as a missing header, cut the token stream short.
    pub fn was_stopped(&self) -> bool {
        self.stopped
    }

    #[cold]
    fn report(&mut self, unit: &mut Unit, diagnostic: Diagnostic) {
        if self.stopped {
            return;
        }
        self.errors += usize::from(diagnostic.severity == Severity::Error);
        if self.errors > limits::ERRORS {
            return self.refuse(unit, diagnostic.span, "preprocessing errors", limits::ERRORS);
        }
        unit.diagnostics.push(diagnostic);
    }

    /// Reports a fault after which the rest of the input would only give false errors.
    #[cold]
    fn stop(&mut self, unit: &mut Unit, diagnostic: Diagnostic) {
        if !std::mem::replace(&mut self.stopped, true) {
            unit.diagnostics.push(diagnostic);
        }
        self.reader.close();
        self.expander.close();
    }

    /// Stops because there are more than `limit` of `what`.
    #[cold]
    fn refuse(&mut self, unit: &mut Unit, span: Span, what: &str, limit: usize) {
        self.stop(unit, limits::exceeded(span, what, limit));
    }

    /// Reports that `found` stands where `what` should.
    #[cold]
    fn expected(&mut self, unit: &mut Unit, what: &str, found: lexeme::Lexeme) {
        let message = found.instead_of(what, &unit.names);
        self.report(unit, codes::BAD_OPERAND.at(found.span, message));
    }
}
