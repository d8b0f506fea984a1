//! Statements and labels.

use super::*;
use crate::source::{Span, Symbol};

/// A statement.
#[derive(Clone, Copy, Debug)]
pub struct Statement {
    /// What it does.
    pub kind: StatementKind,
    /// Where it is.
    pub span: Span,
}

/// What a [`Statement`] does. A condition is a value of any scalar type.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum StatementKind {
    /// `;`, or something for which an error was reported.
    Empty,
    /// Computes a value and drops it.
    Expression(ExpressionId),
    /// Brings one automatic or static local variable into scope, and initializes an automatic one.
    Declaration(VariableId),
    /// `{ statements }`.
    Block { scope: ScopeId, statements: List<StatementId> },
    /// `if (condition) then else otherwise`.
    If { condition: ExpressionId, then: StatementId, otherwise: Option<StatementId> },
    /// `while (condition) body`.
    While { condition: ExpressionId, body: StatementId },
    /// `do body while (condition);`.
    DoWhile { body: StatementId, condition: ExpressionId },
    /// `for (start; condition; step) body`. `start` holds declarations or one expression statement.
    For {
        scope: ScopeId,
        start: List<StatementId>,
        condition: Option<ExpressionId>,
        step: Option<ExpressionId>,
        body: StatementId,
    },
    /// `switch (value) body`. The value is promoted, and the cases are in ascending order.
    Switch { value: ExpressionId, body: StatementId, cases: List<Case>, default: Option<LabelId> },
    /// A statement under one or more labels of any kind.
    Labeled { labels: List<LabelId>, body: StatementId },
    /// `goto label;`.
    Goto(LabelId),
    /// `goto *pointer;`.
    ComputedGoto(ExpressionId),
    /// `break;`, with the loop or `switch` that it leaves.
    Break(StatementId),
    /// `continue;`, with its loop.
    Continue(StatementId),
    /// `return`. A value has the function's result type, even `void`; any function may give none.
    Return(Option<ExpressionId>),
    /// An `asm` statement.
    Asm(AsmId),
    /// An OpenACC directive. One that lasts for its scope is always an item of a block.
    Directive {
        construct: crate::sema::ConstructId,
        body: Option<StatementId>,
        lasts_for_scope: bool,
    },
}

/// The values that select one label of a `switch`, converted to the type of its value.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// The first value.
    pub low: i128,
    /// The last value, which differs from the first only in a range.
    pub high: i128,
    /// Where control goes.
    pub label: LabelId,
}

/// A place that control can jump to.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    /// The name; empty for `case` and `default`.
    pub name: Symbol,
    /// Where it is defined.
    pub span: Span,
    /// The innermost scope around its definition.
    pub scope: ScopeId,
    /// The `Labeled` statement that defines it.
    pub statement: Option<StatementId>,
    /// The `switch` that a `case` or `default` belongs to.
    pub switch: Option<StatementId>,
    /// Whether `&&` is applied to it, so that a computed `goto` may reach it.
    pub is_address_taken: bool,
}

/// An `asm` statement.
#[derive(Clone, Debug, Default)]
pub struct Asm {
    /// The instructions.
    pub template: Vec<u8>,
    /// Whether it has a colon, so that `%` in the template starts an operand.
    pub is_extended: bool,
    /// Whether it is marked `volatile`.
    pub is_volatile: bool,
    /// The lvalues that it writes.
    pub outputs: Vec<AsmOperand>,
    /// What it reads: an lvalue if the constraint allows only memory, and otherwise a value.
    pub inputs: Vec<AsmOperand>,
    /// What else it changes.
    pub clobbers: Vec<Vec<u8>>,
    /// Where an `asm goto` may jump.
    pub labels: Vec<LabelId>,
}

/// `[name] "constraint" (expression)`.
#[derive(Clone, Debug)]
pub struct AsmOperand {
    /// The name that the template may use; may be empty.
    pub name: Symbol,
    /// Where the operand may be put.
    pub constraint: Vec<u8>,
    /// The operand.
    pub expression: ExpressionId,
}
