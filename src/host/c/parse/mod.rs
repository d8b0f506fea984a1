//! The grammar of C, by recursive descent. Each construct goes to the checker as soon as it is read.

mod asm;
mod attribute;
mod cursor;
mod declaration;
mod declarator;
mod directive;
mod expression;
mod initializer;
mod keyword;
mod literal;
mod operand;
mod pragma;
mod primary;
mod record;
mod recovery;
mod specifier;
mod statement;

use std::path::Path;
use std::sync::Arc;

use smallvec::SmallVec;

use super::arena::{Arena, Pool};
use super::ast::*;
use super::types::*;
use super::typing::*;
use crate::codes::c as codes;
use crate::preprocess::{Options, Preprocessor, Token, TokenKind};
use crate::source::{Span, Symbol, Unit};
use keyword::{Keyword, Keywords};

/// Preprocesses, parses and checks the translation unit that starts with the file at `path`.
///
/// Faults are added to `unit`. If any is an error, the tree is not fit to be lowered.
pub fn parse(unit: &mut Unit, options: &Options, path: &Path, text: Arc<[u8]>) -> Ast {
    let keywords = Keywords::new(&mut unit.names, options.standard);
    let mut checker = Checker::new(unit, options);
    checker.ast.reserve(text.len());
    let preprocessor = Preprocessor::new(checker.unit, options, path, text);
    let mut parser = Parser {
        checker,
        preprocessor,
        keywords,
        tokens: Vec::new(),
        position: 0,
        token: cursor::END,
        keyword: Keyword::None,
        previous: Span::NONE,
        depth: 0,
        pragmas: pragma::Pragmas::new(options),
    };
    parser.seek(0);
    while !parser.at(TokenKind::End) {
        parser.drop_consumed_tokens();
        parser.recovering(Parser::external_declaration);
    }
    parser.checker.finish()
}

struct Parser<'a> {
    checker: Checker<'a>,
    preprocessor: Preprocessor,
    keywords: Keywords,
    /// Every token of the current external declaration so far, and some beyond.
    tokens: Vec<Token>,
    position: usize,
    /// The token at `position`, and which keyword it is.
    token: Token,
    keyword: Keyword,
    /// Where the token before it is.
    previous: Span,
    depth: u32,
    pragmas: pragma::Pragmas,
}

/// A syntax error that has been reported, and that an enclosing construct must recover from.
struct Reported;

type Parsed<T> = Result<T, Reported>;
