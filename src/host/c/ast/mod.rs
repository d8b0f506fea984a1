//! The typed syntax tree of a translation unit.
//!
//! Nothing is left implicit: names are resolved, conversions are nodes, initializers are flat, and
//! each run-time array extent is a hidden variable with a declaration of its own. Index an [`Ast`]
//! with a handle to get its node, or with a [`List`] to get a slice.
//!
//! A tree for which errors were reported holds `Error` nodes and types, and must not be lowered.
//! Chains such as `a + b + c` and `else if` are as deep as they are long, so a recursive walk needs
//! [`crate::stack::grow`].

mod declaration;
mod expression;
mod handles;
mod statement;
mod visit;

use rustc_hash::{FxHashMap, FxHashSet};

pub use super::arena::{
    AsmId, ExpressionId, FieldId, FloatId, FunctionId, LabelId, List, PathId, ScopeId, StatementId,
    StringId, VariableId,
};
pub use declaration::*;
pub use expression::*;
pub use handles::{MemberPath, Place};
pub use statement::*;
pub use visit::Node;

use super::arena::storage;
use super::constant::{Float, Value};
use super::types::Types;
use crate::target::Target;

/// A translation unit.
pub struct Ast {
    /// Every type.
    pub types: Types,
    /// The functions that have a body, in the order of their definitions.
    pub definitions: Vec<FunctionId>,
    /// Every call, those that are never evaluated included.
    pub calls: Vec<ExpressionId>,
    /// Each `extern` declaration of a variable in a block, with that block's scope.
    pub block_externs: FxHashSet<(VariableId, ScopeId)>,
    /// The values of the `const` scalars whose initializers are constant.
    pub(super) constants: FxHashMap<VariableId, Value>,
    /// The OpenACC directives, until the core takes them.
    pub sites: Vec<crate::sema::Site>,
    member_paths: handles::MemberPaths,
    expressions: Vec<Expression>,
    statements: Vec<Statement>,
    variables: Vec<Variable>,
    functions: Vec<Function>,
    labels: Vec<Label>,
    scopes: Vec<Scope>,
    floats: Vec<Float>,
    strings: Vec<StringLiteral>,
    asms: Vec<Asm>,
    expression_lists: Vec<ExpressionId>,
    statement_lists: Vec<StatementId>,
    variable_lists: Vec<VariableId>,
    label_lists: Vec<LabelId>,
    cases: Vec<Case>,
    parts: Vec<Part>,
    bytes: Vec<u8>,
}

storage! {
    Ast;
    arenas {
        expressions[ExpressionId]: Expression,
        statements[StatementId]: Statement,
        variables[VariableId]: Variable,
        functions[FunctionId]: Function,
        labels[LabelId]: Label,
        scopes[ScopeId]: Scope,
        floats[FloatId]: Float,
        strings[StringId]: StringLiteral,
        asms[AsmId]: Asm,
    }
    pools {
        expression_lists: ExpressionId,
        statement_lists: StatementId,
        variable_lists: VariableId,
        label_lists: LabelId,
        cases: Case,
        parts: Part,
        bytes: u8,
    }
}

impl Ast {
    pub(super) fn new(target: &'static Target) -> Ast {
        Ast {
            types: Types::new(target),
            definitions: Vec::new(),
            calls: Vec::new(),
            block_externs: FxHashSet::default(),
            constants: FxHashMap::default(),
            sites: Vec::new(),
            member_paths: Default::default(),
            expressions: Vec::new(),
            statements: Vec::new(),
            variables: Vec::new(),
            functions: Vec::new(),
            labels: Vec::new(),
            scopes: vec![Scope { parent: None, last: None }],
            floats: Vec::new(),
            strings: Vec::new(),
            asms: Vec::new(),
            expression_lists: Vec::new(),
            statement_lists: Vec::new(),
            variable_lists: Vec::new(),
            label_lists: Vec::new(),
            cases: Vec::new(),
            parts: Vec::new(),
            bytes: Vec::new(),
        }
    }

    /// Makes room for what `length` bytes of dense code come to. Room that stays unused costs no
    /// memory, whereas growing leaves the earlier copies behind.
    pub(super) fn reserve(&mut self, length: usize) {
        let length = length.min(1 << 24);
        self.expressions.reserve(length / 2);
        self.statements.reserve(length / 16);
        self.variables.reserve(length / 32);
        self.sites.reserve(length / 64);
    }

    /// Every variable, the parameters of prototypes included, in the order of declaration.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = (VariableId, &Variable)> {
        self.variables.iter().enumerate().map(|(index, node)| (VariableId::new(index), node))
    }

    /// Every function, in the order of declaration.
    pub fn functions(&self) -> impl ExactSizeIterator<Item = (FunctionId, &Function)> {
        self.functions.iter().enumerate().map(|(index, node)| (FunctionId::new(index), node))
    }

    /// The scope that was opened last.
    pub fn newest_scope(&self) -> ScopeId {
        ScopeId::new(self.scopes.len() - 1)
    }

    /// Whether `inner` is `outer` or is nested in it.
    pub fn encloses(&self, outer: ScopeId, inner: ScopeId) -> bool {
        outer <= inner && self[outer].last.is_none_or(|last| inner <= last)
    }
}
