//! Where a directive may stand, and which jumps may pass it.

use super::Checker;
use crate::codes::rules as codes;
use crate::directive::DirectiveKind;
use crate::sema::{JumpKind, Program};
use crate::source::Diagnostics;

impl Checker<'_> {
    pub(super) fn placement(&mut self) {
        match self.construct.kind() {
            DirectiveKind::Cache => self.require_loop(),
            DirectiveKind::Loop
            | DirectiveKind::Atomic
            | DirectiveKind::Declare
            | DirectiveKind::Routine => {}
            _ => self.require_host_code(),
        }
    }

    fn require_loop(&mut self) {
        let (program, construct) = (self.program, self.construct);
        let region_start = construct.compute.map_or(0, |compute| program[compute].steps.start);
        if program.steps_in_loop(self.id).is_none_or(|steps| steps.start < region_start) {
            let fault = codes::CACHE_OUTSIDE_LOOP
                .at(construct.directive().name_span, "`cache` stands outside any loop");
            self.report(fault.note("it says what one iteration of a loop will use"));
        }
    }

    fn require_host_code(&mut self) {
        let (program, directive) = (self.program, self.construct.directive());
        let mut around = program.regions_around(self.id).map(|outer| program[outer].directive());
        let is_host_only = directive.kind.selects_devices();
        let region =
            around.find(|outer| outer.kind.is_compute() || is_host_only && outer.kind.is_loop());
        let routine = || {
            program.routines.get(&self.construct.site.function?).map(|&id| program[id].directive())
        };
        let Some(outer) = region.or_else(routine) else { return };
        let (code, complaint) = match (is_host_only, region) {
            (true, Some(_)) => (&codes::MISPLACED_DIRECTIVE, "may appear only in host code"),
            (true, None) => (&codes::HOST_ONLY, "may appear only in host code"),
            (false, _) => (&codes::NESTED_IN_DEVICE_CODE, "stands in code that runs on the device"),
        };
        let holder = if region.is_some() { "construct" } else { "routine" };
        let fault = code.at(directive.name_span, format!("`{}` {complaint}", directive.kind));
        self.report(fault.related(outer.name_span, format!("it is inside this {holder}")));
    }
}

pub(super) fn branches(program: &Program, diagnostics: &mut Diagnostics) {
    for branch in &program.branches {
        let directive = program[branch.construct].directive();
        let jump = match branch.kind {
            JumpKind::Case => "this case",
            JumpKind::Return => "this return",
            JumpKind::Break | JumpKind::Continue | JumpKind::Goto => "this jump",
        };
        let region = if directive.kind.has_body() { "region" } else { "scope" };
        let way = if branch.enters { "enters" } else { "leaves" };
        let fault = codes::BRANCH
            .at(branch.span, format!("{jump} {way} the {region} of `{}`", directive.kind));
        diagnostics.push(fault.related(directive.name_span, format!("the {region} starts here")));
    }
}
