//! A directive with everything that has been resolved about it.

use std::ops::Range;

use super::{AtomicForm, DataItem, LoopNest, Site};
use crate::directive::{Directive, DirectiveKind};

/// A directive of a [`Program`](super::Program), numbered in source order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ConstructId(pub u32);

/// A resolved directive, with or without a body.
#[derive(Debug)]
pub struct Construct {
    /// What the host found.
    pub site: Site,
    /// The innermost construct around it, or a `declare` or `cache` whose scope it is in.
    pub enclosing: Option<ConstructId>,
    /// The innermost construct around it that has a body.
    pub region: Option<ConstructId>,
    /// Whether a faulty clause was left out of it, or out of a construct that encloses it.
    pub lacks_clauses: bool,
    /// The innermost compute construct that it is, or is in.
    pub compute: Option<ConstructId>,
    /// The variables of its clauses in source order, then those with an implicit attribute.
    pub items: Vec<DataItem>,
    /// For a loop construct, its loops.
    pub nest: Option<Box<LoopNest>>,
    /// For an `atomic` construct, the parts of its statement.
    pub atomic: Option<Box<AtomicForm>>,
    /// The [steps](super::Program::steps) inside its region or scope. For a combined construct
    /// they start with those of the loop's clauses.
    pub steps: Range<u32>,
    /// The first of those that belongs to the body.
    pub body_start: u32,
}

impl Construct {
    /// The directive.
    pub fn directive(&self) -> &Directive {
        &self.site.directive
    }

    /// The directive's name.
    pub fn kind(&self) -> DirectiveKind {
        self.site.directive.kind
    }

    /// Whether its body and its place in the program are as they were meant to be.
    pub fn is_intact(&self) -> bool {
        // A directive in a statement that could not be parsed is never reached.
        !self.site.is_damaged && (self.site.function.is_none() || self.steps.start > 0)
    }

    /// The steps of its body.
    pub fn body_steps(&self) -> Range<u32> {
        self.body_start..self.steps.end
    }
}
