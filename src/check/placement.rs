//! Where a directive may stand, and which jumps may pass it.

use super::Checker;
use crate::codes::rules as codes;
use crate::sema::{JumpKind, Program};
use crate::source::Diagnostics;

impl Checker<'_> {
    pub(super) fn placement(&mut self) {
        let (program, directive) = (self.program, self.construct.directive());
        if !directive.kind.selects_devices() {
            return;
        }
        let mut around = program.enclosing(self.id).map(|outer| program[outer].directive());
        if let Some(outer) = around.find(|outer| outer.kind.is_compute() || outer.kind.is_loop()) {
            let fault = codes::MISPLACED_DIRECTIVE.at(
                directive.name_span,
                format!("`{}` may appear only in host code", directive.kind),
            );
            self.report(fault.related(outer.name_span, "it is inside this construct"));
        }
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
