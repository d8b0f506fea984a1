//! The constraints of C, and the building of the typed tree. Nothing here knows about tokens.
//!
//! No check fails: it reports, and gives a node or type of kind `Error`, about which nothing more
//! is reported.

mod atomic;
mod builtin;
mod call;
mod conversion;
mod declaration;
mod derivation;
mod flow;
mod function;
mod initializer;
mod library;
mod operator;
mod piece;
mod postfix;
mod routine;
mod scope;
mod tag;

use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use builtin::float_suffix;
pub(super) use declaration::{Attributes, Declaration, StorageClass};
pub(super) use derivation::{Derivation, Parameters};
pub(super) use initializer::Filler;
pub(super) use operator::Infix;
pub(super) use scope::Entity;
pub(super) use tag::{Enumeration, TagKind};

use super::arena::{Arena, Pool};
use super::ast::*;
use super::constant::Float;
use super::types::*;
use crate::codes::c as codes;
use crate::preprocess::Options;
use crate::source::{Code, Diagnostic, Span, Symbol, Unit};
use scope::Namespace;

/// After this many errors, more would only bury the first.
const MOST_ERRORS: usize = 100;

/// The tree so far, and what is known at the point that the parser has reached.
pub(super) struct Checker<'a> {
    pub unit: &'a mut Unit,
    pub ast: Ast,
    /// Whether the input has been given up on, so that nothing more is reported.
    pub is_stopped: bool,
    /// Counts the faults that leave the tree other than it was meant.
    pub damage: u32,
    /// The statements of the blocks that are open, outermost first.
    pub items: Vec<StatementId>,
    /// Hidden variables that the construct being parsed has yet to declare.
    pub pending: Vec<VariableId>,
    pub flow: flow::Flow,
    pub scope: ScopeId,
    pub routines: routine::Routines,
    function: Option<function::Current>,
    names: Namespace<Entity>,
    tags: Namespace<(TagKind, Type)>,
    /// Everything with linkage, in scope or not.
    linked: FxHashMap<Symbol, Entity>,
    /// The names that the current function has been told are undeclared.
    undeclared: FxHashSet<Symbol>,
    inlining: Vec<function::Inlining>,
    has_gnu_inline: bool,
    va_list: Type,
}

impl<'a> Checker<'a> {
    pub fn new(unit: &'a mut Unit, options: &Options) -> Self {
        let mut checker = Checker {
            unit,
            ast: Ast::new(options.target),
            is_stopped: false,
            damage: 0,
            items: Vec::new(),
            pending: Vec::new(),
            flow: flow::Flow::default(),
            scope: ScopeId::FILE,
            routines: Default::default(),
            function: None,
            names: Namespace::default(),
            tags: Namespace::default(),
            linked: FxHashMap::default(),
            undeclared: FxHashSet::default(),
            inlining: Vec::new(),
            has_gnu_inline: options.standard.year < 1999,
            va_list: Type::ERROR,
        };
        checker.predeclare_types();
        checker
    }

    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if self.is_stopped {
            return;
        }
        let span = diagnostic.span;
        let is_in_c = codes::ALL.contains(&diagnostic.code);
        self.damage += u32::from(is_in_c && diagnostic.code.class == crate::source::Class::Error);
        self.unit.diagnostics.push(diagnostic);
        if self.unit.diagnostics.error_count() >= MOST_ERRORS {
            self.unit
                .diagnostics
                .push(codes::LIMIT.at(span, format!("stopping after {MOST_ERRORS} errors")));
            self.is_stopped = true;
        }
    }

    #[cold]
    pub fn fault(&mut self, code: &'static Code, span: Span, message: impl Into<String>) {
        self.report(code.at(span, message));
    }

    /// Reports a fault, and gives the expression that stands in for the faulty one.
    #[cold]
    pub fn reject(
        &mut self,
        code: &'static Code,
        span: Span,
        message: impl Into<String>,
    ) -> ExpressionId {
        self.fault(code, span, message);
        self.poison(span)
    }

    /// Rejects `operand` as "`complaint` `its type`", unless it stands for an error already.
    #[cold]
    pub fn reject_type(
        &mut self,
        code: &'static Code,
        operand: ExpressionId,
        complaint: &str,
    ) -> ExpressionId {
        let Expression { ty, span, .. } = self.ast[operand];
        if ty.is_error() {
            return operand;
        }
        self.reject(code, span, format!("{complaint} `{}`", self.show(ty)))
    }

    pub fn poison(&mut self, span: Span) -> ExpressionId {
        self.node(ExpressionKind::Error, Type::ERROR, span)
    }

    pub fn show(&self, ty: Type) -> String {
        self.ast.types.display(ty, &self.unit.names)
    }

    pub fn text(&self, name: Symbol) -> String {
        self.unit.names.text(name).into_owned()
    }

    #[inline]
    pub fn node(&mut self, kind: ExpressionKind, ty: Type, span: Span) -> ExpressionId {
        self.ast.add(Expression { kind, ty, span })
    }

    #[inline]
    pub fn statement(&mut self, kind: StatementKind, span: Span) -> StatementId {
        self.ast.add(Statement { kind, span })
    }

    pub fn integer(&mut self, value: u64, ty: Type, span: Span) -> ExpressionId {
        self.node(ExpressionKind::Integer(Bits(value)), ty, span)
    }

    pub fn float(&mut self, value: Float, ty: Type, span: Span) -> ExpressionId {
        let value = self.ast.add(value);
        self.node(ExpressionKind::Float(value), ty, span)
    }

    /// The string literal with these bytes, to which the terminating zero is added.
    pub fn string(&mut self, bytes: &[u8], element: Type, span: Span) -> ExpressionId {
        let width = self.ast.types.size(element).unwrap_or(1);
        let bytes = self.ast.list(bytes.iter().copied().chain((0..width).map(|_| 0)));
        let length = Length::Fixed(bytes.len() as u64 / width);
        let ty = self.ast.types.array_of(element, length).unwrap_or(Type::ERROR);
        let literal = self.ast.add(StringLiteral { bytes, ty });
        self.node(ExpressionKind::String(literal), ty, span)
    }

    #[inline]
    pub fn ty(&self, expression: ExpressionId) -> Type {
        self.ast[expression].ty
    }

    #[inline]
    pub fn span(&self, expression: ExpressionId) -> Span {
        self.ast[expression].span
    }

    /// The value of an integer constant expression, which messages call `what`.
    pub fn constant(&mut self, expression: ExpressionId, what: &str) -> Option<i128> {
        let value = self.integer_value(expression, what);
        let constant = self.ast.evaluate_integer(value);
        match constant {
            Some(_) => self.warn_if_folded(value, what),
            None => self.report_not_constant(value, what),
        }
        constant
    }

    fn report_not_constant(&mut self, value: ExpressionId, what: &str) {
        if !self.ast.contains(value, |node| node.ty.is_error()) {
            self.fault(&codes::NOT_CONSTANT, self.span(value), format!("{what} must be constant"));
        }
    }

    pub fn warn_if_folded(&mut self, value: ExpressionId, what: &str) {
        if self.reads_an_object(value) {
            let message =
                format!("{what} reads an object, so it is not a constant expression in C");
            self.fault(&codes::FOLDED_CONSTANT, self.span(value), message);
        }
    }

    fn reads_an_object(&self, value: ExpressionId) -> bool {
        self.ast.contains(value, |node| matches!(node.kind, ExpressionKind::Load(_)))
    }

    /// Whether `ty` is complete; if not, reports that `what` has an incomplete type.
    pub fn require_complete(&mut self, ty: Type, span: Span, what: &str) -> bool {
        let is_complete = self.ast.types.is_complete(ty);
        if !is_complete {
            let message = format!("{what} has the incomplete type `{}`", self.show(ty));
            self.fault(&codes::INCOMPLETE_TYPE, span, message);
        }
        is_complete
    }

    pub fn static_assertion(&mut self, condition: ExpressionId, message: Option<&[u8]>) {
        if self.constant(condition, "the condition of a static assertion") == Some(0) {
            let message = message.map(String::from_utf8_lossy);
            let reason =
                message.map(|text| format!(": {}", text.escape_debug())).unwrap_or_default();
            self.fault(
                &codes::STATIC_ASSERTION,
                self.span(condition),
                format!("static assertion failed{reason}"),
            );
        }
    }
}
