//! The form of the loops under a loop directive.

use super::Checker;
use crate::codes::rules as codes;
use crate::directive::{Clause, ClauseKind, ClauseName, Collapse, DeviceSet};
use crate::sema::LoopNest;

impl Checker<'_> {
    pub(super) fn loops(&mut self) {
        let construct = self.construct;
        let Some(nest) = &construct.nest else { return };
        let faults = self.faults();
        self.countable(nest);
        for clause in &construct.directive().clauses {
            if let Some(covered) = construct.loops_covered(self.host, clause) {
                self.nesting(nest, clause, covered);
                if self.faults() == faults {
                    self.tiling(nest, clause, covered);
                }
            }
        }
    }

    fn countable(&mut self, nest: &LoopNest) {
        let directive = self.construct.directive();
        let Some((depth, irregularity)) = &nest.irregular else { return };
        let is_seq =
            directive.clause(ClauseName::Seq).is_some_and(|seq| seq.devices == DeviceSet::GENERAL);
        if is_seq && *depth == 0 {
            return;
        }
        let (message, outcome) = match depth {
            0 => (
                "the trip count of this loop is not known when it starts",
                "it is lowered as an unstructured loop, which runs in order",
            ),
            _ => (
                "the trip count of this loop is not known when its nest starts",
                "only the outermost loop is shared out",
            ),
        };
        let fault = codes::UNCOUNTABLE_LOOP
            .at(irregularity.span, message)
            .label(irregularity.reason.clone());
        self.report(
            fault.related(directive.name_span, "this needs a countable loop").note(outcome),
        );
    }

    fn nesting(&mut self, nest: &LoopNest, clause: &Clause, covered: usize) {
        let name = clause.name();
        if let Some(innermost) = nest.loops.last().filter(|_| covered > nest.loops.len()) {
            let message = format!(
                "`{name}` covers {covered} loops, but the nest has only {}",
                nest.loops.len()
            );
            let label = "this does not hold exactly one loop with no directive of its own";
            return self.report(
                codes::TOO_FEW_LOOPS.at(clause.span, message).related(innermost.span, label),
            );
        }
        let is_forced = matches!(clause.kind, ClauseKind::Collapse(Collapse { force: true, .. }));
        let between =
            nest.intervening.iter().take(covered.saturating_sub(1)).find_map(|&other| other);
        if let Some(span) = between.filter(|_| !is_forced) {
            let fault = codes::INTERVENING_CODE
                .at(span, format!("code stands between the loops of `{name}`"));
            self.report(
                fault
                    .related(clause.span, "this needs tightly nested loops")
                    .note("only the outermost loop is shared out"),
            );
        }
    }

    fn tiling(&mut self, nest: &LoopNest, clause: &Clause, covered: usize) {
        if clause.name() == ClauseName::Tile
            && clause.devices == DeviceSet::GENERAL
            && covered > nest.counted.len()
        {
            self.report(
                codes::TILE_DROPPED.at(
                    clause.span,
                    "`tile` is dropped, as its loops cannot all be counted on entry",
                ),
            );
        }
    }
}
