//! What a piece of host code does, as the host tells it to the core.

use super::{ConstructId, Expression, Function, Operator, Statement, Type, Variable};
use crate::source::Span;

/// Something to [walk](super::HostInfo::walk).
#[derive(Clone, Copy, Debug)]
pub enum Node {
    /// A statement.
    Statement(Statement),
    /// An expression.
    Expression(Expression),
    /// A type, which uses the variables that hold its run-time extents.
    Type(Type),
}

/// One thing that host code does.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// It uses a variable.
    Use(Use),
    /// It declares a variable.
    Declare(Variable),
    /// It calls a function: one that is named, or one through a pointer.
    Call(Option<Function>, Span),
    /// It holds a directive.
    Directive(ConstructId),
    /// The scope ends in which a `declare` or `cache` directive stands.
    ScopeEnd(ConstructId),
    /// It jumps to a [`Target`](Event::Target), or out of the function if there is none.
    Jump(JumpKind, Option<Statement>, Span),
    /// A statement that jumps can go to. A loop is always one, between its header and its body.
    Target(Statement),
}

/// A use of a variable.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    /// The variable, with all the members that are selected straight from it.
    pub variable: Variable,
    /// Whether the variable itself is used, or what a subscript on it gives.
    pub part: Part,
    /// What is done with that.
    pub access: Access,
    /// Where.
    pub span: Span,
}

/// Which part of a variable is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The variable itself.
    Whole,
    /// An element of an array, or something that a pointer leads to.
    Element,
}

/// What is done with storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It is read.
    Read,
    /// It is written.
    Write,
    /// It is combined with another value and written back, as in `x += y` or `x = x * y`.
    Update(Operator),
    /// Its address is taken, so anything may happen to it.
    Address,
}

/// A statement that transfers control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JumpKind {
    /// Leaves the loop or the `switch` that is its target.
    Break,
    /// Goes on with the next iteration of its target.
    Continue,
    /// Goes to a label.
    Goto,
    /// Goes from a `switch` to one of its cases.
    Case,
    /// Leaves the function.
    Return,
}
