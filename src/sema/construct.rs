//! A directive with everything that has been resolved about it.

use std::ops::Range;

use super::{AtomicForm, DataItem, HostInfo, LoopNest, Site, data};
use crate::cache::prefetch;
use crate::directive::{Directive, DirectiveKind};
use crate::source::Diagnostics;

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
    /// A construct with the items of its clauses, and no place in the program yet.
    pub(super) fn new(
        host: &dyn HostInfo,
        mut site: Site,
        diagnostics: &mut Diagnostics,
    ) -> Construct {
        let errors = diagnostics.error_count();
        let items = data::resolve(host, &site, diagnostics);
        site.directive.is_partial |= diagnostics.error_count() > errors;
        Construct {
            site,
            enclosing: None,
            region: None,
            lacks_clauses: false,
            compute: None,
            items,
            nest: None,
            atomic: None,
            steps: 0..0,
            body_start: 0,
        }
    }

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

    pub(super) fn prefetch_lists(&self) {
        let Site { directive, operands, .. } = &self.site;
        prefetch(&directive.clauses);
        prefetch(&directive.arguments);
        prefetch(directive.text.as_bytes());
        prefetch(operands);
        prefetch(&self.items);
        prefetch(self.nest.as_deref().map_or(&[], std::slice::from_ref));
    }

    pub(super) fn prefetch_loops(&self) {
        if let Some(nest) = &self.nest {
            prefetch(&nest.loops);
            prefetch(&nest.counted);
        }
    }

    /// The steps of its body.
    pub fn body_steps(&self) -> Range<u32> {
        self.body_start..self.steps.end
    }
}
