//! The statement forms that OpenACC cares about: loops and atomic statements.

use smallvec::SmallVec;

use super::{ConstructId, Expression, HostInfo, Site, Statement, Type, Variable};
use crate::codes::rules as codes;
use crate::directive::{AtomicKind, ClauseKind, DirectiveKind, ReductionOperator};
use crate::source::{Diagnostics, Span};

/// The facts about a [`Statement`].
#[derive(Clone, Debug)]
pub struct StatementInfo {
    /// What sort it is.
    pub kind: StatementKind,
    /// Where it starts.
    pub span: Span,
}

/// What sort of statement something is.
#[derive(Clone, Debug)]
pub enum StatementKind {
    /// Statements one after another. An empty statement is a block of none.
    Block(Vec<Statement>),
    /// Any loop.
    Loop(LoopForm),
    /// A directive, with its body.
    Construct(ConstructId),
    /// Anything else.
    Other,
}

/// The parts of a loop.
#[derive(Clone, Debug)]
pub struct LoopForm {
    /// The loop itself.
    pub statement: Statement,
    /// Its header.
    pub span: Span,
    /// What it repeats.
    pub body: Statement,
    /// The variable that its header gives a first value, and that value in the variable's type.
    pub start: Option<(Variable, Expression)>,
    /// Whether the header also declares that variable.
    pub declares: bool,
    /// Whether the language lets a loop directive apply to this sort of loop, as C does to `for`.
    pub is_eligible: bool,
    /// How the variable is tested and stepped, or why the header has no such form.
    pub control: Result<LoopControl, Irregularity>,
    /// How many loops the header stands for, this one first. A directive applies to them all.
    pub indices: usize,
}

impl LoopForm {
    /// A loop that counts a variable, declared elsewhere, up by one through a range.
    pub fn range(
        statement: Statement,
        span: Span,
        variable: Variable,
        range: std::ops::Range<Expression>,
        body: Statement,
    ) -> Self {
        let (comparison, start) = (Comparison::Less, Some((variable, range.start)));
        let control =
            Ok(LoopControl { comparison, bound: range.end, step: None, subtracts: false });
        Self {
            statement,
            span,
            body,
            start,
            indices: 1,
            declares: false,
            is_eligible: true,
            control,
        }
    }
}

/// The test and the step of a loop of the form `for (i = start; i < bound; i += step)`.
#[derive(Clone, Copy, Debug)]
pub struct LoopControl {
    /// The test, with the variable on the left.
    pub comparison: Comparison,
    /// What the variable is compared with, in the type in which the two are compared.
    pub bound: Expression,
    /// The amount of each step; one if there is no expression.
    pub step: Option<Expression>,
    /// Whether the step is subtracted.
    pub subtracts: bool,
}

/// How a loop's variable is compared with its bound.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    NotEqual,
    /// Up or down to the bound, as the step's sign says. Bound and step are evaluated once.
    Through,
}

/// Why a statement does not have the form that a directive needs.
#[derive(Clone, Debug)]
pub struct Irregularity {
    /// The part at fault.
    pub span: Span,
    /// What is wrong with it.
    pub reason: String,
}

impl Irregularity {
    /// The fault `reason` at `span`.
    pub fn new(span: Span, reason: impl Into<String>) -> Self {
        Irregularity { span, reason: reason.into() }
    }
}

/// The parts of an atomic statement, named as in the specification.
#[derive(Clone, Debug)]
pub struct AtomicForm {
    /// The storage that is accessed atomically.
    pub x: Expression,
    /// What is done to it.
    pub action: AtomicAction,
    /// Where its value goes.
    pub capture: Option<AtomicCapture>,
}

/// What an atomic statement does to `x`.
#[derive(Clone, Debug)]
pub enum AtomicAction {
    /// Nothing but read it.
    Read,
    /// Store the value of an expression, which has the type of `x`.
    Write(Expression),
    /// Apply each step in turn. `x = x + a + b` has two.
    Update(SmallVec<[AtomicStep; 1]>),
}

/// One operation of an atomic update.
#[derive(Clone, Copy, Debug)]
pub struct AtomicStep {
    /// The operation.
    pub operator: Operator,
    /// The other operand; one if there is no expression.
    pub operand: Option<Expression>,
    /// Whether that operand stands on the left.
    pub operand_first: bool,
    /// The type that the operation is done in.
    pub ty: Type,
}

/// The `v` of an atomic statement.
#[derive(Clone, Copy, Debug)]
pub struct AtomicCapture {
    /// The storage that gets the value of `x`.
    pub v: Expression,
    /// Whether it gets the value from before the action.
    pub before: bool,
}

/// A binary operation on scalars.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// One that a reduction can name.
    Reduction(ReductionOperator),
    Subtract,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
}

#[allow(missing_docs)]
impl Operator {
    pub const ADD: Operator = Operator::Reduction(ReductionOperator::Add);
    pub const MULTIPLY: Operator = Operator::Reduction(ReductionOperator::Multiply);
    pub const MAX: Operator = Operator::Reduction(ReductionOperator::Max);

    /// How C writes it.
    pub fn name(self) -> &'static str {
        match self {
            Operator::Reduction(operator) => operator.spelling(crate::directive::Language::C),
            Operator::Subtract => "-",
            Operator::Divide => "/",
            Operator::Remainder => "%",
            Operator::ShiftLeft => "<<",
            Operator::ShiftRight => ">>",
        }
    }
}

pub(super) fn resolve_atomic(
    host: &dyn HostInfo,
    site: &Site,
    diagnostics: &mut Diagnostics,
) -> Option<Box<AtomicForm>> {
    let body =
        site.body.filter(|_| site.directive.kind == DirectiveKind::Atomic && !site.is_damaged)?;
    let written = site.directive.clauses.iter().find_map(|clause| match clause.kind {
        ClauseKind::Atomic(kind) => Some(kind),
        _ => None,
    });
    let kind = written.unwrap_or(AtomicKind::Update);
    let report = |Irregularity { span, reason }| {
        let message = format!("this statement is not an atomic {}", kind.name());
        let fault = codes::ATOMIC_FORM.at(span, message).label(reason);
        diagnostics.push(fault.related(site.directive.span, "required by this directive"));
    };
    host.atomic_form(body, kind).map(Box::new).map_err(report).ok()
}
