//! Scalars that the iterations of a parallel loop accumulate into with no reduction.

use rustc_hash::FxHashMap;

use super::privates::Privates;
use crate::codes::rules as codes;
use crate::directive::{DataAction, Device, DirectiveKind, LoopMode, ReductionOperator};
use crate::sema::{
    Access, Batch, Construct, ConstructId, DataItem, HostInfo, Level, Operator, Part, Program,
    Step, TypeKind, Use, Variable,
};
use crate::source::{Diagnostic, Diagnostics};

pub(super) fn check(
    host: &dyn HostInfo,
    batch: &Batch,
    privates: &Privates,
    diagnostics: &mut Diagnostics,
) {
    let program = batch.program;
    // The last step that gave each variable a value of its own, or that it was reported at.
    let mut fresh: FxHashMap<Variable, u32> = FxHashMap::default();
    for body in batch.functions {
        fresh.clear();
        fresh.shrink_to(64);
        for (at, step, within) in program.walk(body) {
            let Some(within) = within else { continue };
            match step {
                Step::Declare(variable)
                | Step::Use(Use {
                    variable,
                    part: Part::Whole,
                    access: Access::Write | Access::Address,
                    ..
                }) => {
                    fresh.insert(variable, at);
                }
                Step::Use(
                    used @ Use { part: Part::Whole, access: Access::Update(operator), .. },
                )
                | Step::Named(
                    used @ Use { part: Part::Whole, access: Access::Update(operator), .. },
                ) => {
                    let since =
                        host.path(used.variable).filter_map(|part| fresh.get(&part).copied()).max();
                    let sum = Sum { host, program, privates, used, since };
                    if let Some(shared) = sum.sharing_loop(within) {
                        diagnostics.push(sum.warning(shared, operator));
                        fresh.insert(used.variable, at);
                    }
                }
                _ => {}
            }
        }
    }
}

/// An update of a variable from its own value.
struct Sum<'a> {
    host: &'a dyn HostInfo,
    program: &'a Program,
    privates: &'a Privates<'a>,
    used: Use,
    /// The step at which the variable was last set or declared.
    since: Option<u32>,
}

impl<'a> Sum<'a> {
    /// The innermost parallel loop whose iterations all make this update to the same storage.
    fn sharing_loop(&self, within: ConstructId) -> Option<ConstructId> {
        let TypeKind::Scalar(_) = self.host.type_kind(self.host.variable(self.used.variable).ty)
        else {
            return None;
        };
        let shares = |&id: &ConstructId| {
            let outer = &self.program[id];
            outer.kind() != DirectiveKind::Atomic
                && outer.is_intact()
                && !outer.directive().is_partial
                && self.copy(id).is_none()
        };
        self.spanned(within)
            .take_while(shares)
            .find(|&id| self.program[id].nest.is_some() && self.races_in(&self.program[id]))
    }

    /// `within`, and the constructs around it in its compute region, that the value lives through.
    fn spanned(&self, within: ConstructId) -> impl Iterator<Item = ConstructId> {
        let program = self.program;
        std::iter::once(within).chain(program.regions_around(within)).take_while(move |&outer| {
            program[outer].compute == program[within].compute
                && self.since < Some(program[outer].steps.start)
        })
    }

    /// The clause of a construct that makes a private copy of the variable.
    fn copy(&self, id: ConstructId) -> Option<&'a DataItem> {
        self.host.path(self.used.variable).find_map(|part| self.privates.get(id, part))
    }

    fn races_in(&self, shared: &Construct) -> bool {
        let schedule = self.program.schedule(self.host, shared, Device::General);
        let compute = shared.compute.map(|compute| &self.program[compute]);
        if schedule.mode != LoopMode::Independent
            || compute
                .is_some_and(|compute| compute.kind().compute() == Some(DirectiveKind::Serial))
        {
            return false;
        }
        // One gang runs its iterations in order, so a copy for each gang is enough for a gang loop.
        let is_gang_private = match shared.compute.zip(compute) {
            Some((id, compute)) => {
                self.since >= Some(compute.steps.start)
                    || !compute.kind().is_combined() && self.copy(id).is_some()
            }
            None => !self.host.variable(self.used.variable).storage.is_static(),
        };
        let is_inner = shared.enclosing.is_some_and(|outer| self.program[outer].kind().is_loop());
        let splits_gang = schedule.levels.iter().any(|&(level, _)| level < Level::Gang(1))
            || schedule.levels.is_empty() && is_inner;
        splits_gang || !is_gang_private
    }

    fn warning(&self, shared: ConstructId, operator: Operator) -> Diagnostic {
        let (name, directive) =
            (self.host.variable_name(self.used.variable), self.program[shared].directive());
        let loops = self.spanned(shared).filter(|&outer| self.program[outer].kind().is_loop());
        let mut copies = loops.filter_map(|outer| self.copy(outer));
        let reducer = copies.next().filter(|item| matches!(item.action, DataAction::Reduction(_)));
        let fault = match reducer {
            Some(reduction) => codes::REDUCTION_MISMATCH
                .at(
                    directive.name_span,
                    format!("the reduction of `{name}` spans this loop, which lacks the clause"),
                )
                .related(reduction.span, "the outer reduction")
                .related(self.used.span, "it is accumulated here"),
            None => codes::MISSING_REDUCTION
                .at(
                    self.used.span,
                    format!("`{name}` is accumulated in a parallel loop with no reduction"),
                )
                .related(directive.name_span, "the iterations of this loop may run at once"),
        };
        let operator = match operator {
            Operator::Reduction(operator) => operator,
            Operator::Subtract => ReductionOperator::Add,
            _ => return fault,
        };
        let clause = format!("reduction({}:{name})", operator.spelling(directive.language));
        fault.fix(format!("add `{clause}`"), directive.name_span.after(), format!(" {clause}"))
    }
}
