//! The form of the loops under a loop directive.

use super::Checker;
use crate::codes::rules as codes;
use crate::directive::{Clause, ClauseKind, ClauseName, Collapse, DeviceSet};
use crate::sema::{Irregularity, LoopForm, LoopNest, Scalar, TypeKind};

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
        let is_seq =
            directive.clause(ClauseName::Seq).is_some_and(|seq| seq.devices == DeviceSet::GENERAL);
        // The loops that only `force` or a device type covers are not counted, but need the form.
        let malformed = || {
            nest.loops
                .iter()
                .enumerate()
                .skip(1)
                .find_map(|(depth, form)| Some((depth, self.malformation(form)?)))
        };
        let Some((depth, irregularity)) = nest.irregular.clone().or_else(malformed) else { return };
        if is_seq && depth == 0 && nest.loops.first().is_some_and(|form| form.is_eligible) {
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
        let fault =
            codes::UNCOUNTABLE_LOOP.at(irregularity.span, message).label(irregularity.reason);
        self.report(
            fault.related(directive.name_span, "this needs a countable loop").note(outcome),
        );
    }

    fn malformation(&self, form: &LoopForm) -> Option<Irregularity> {
        let is_real = |&(_, start): &(_, _)| {
            matches!(
                self.host.kind_of(start),
                TypeKind::Scalar(Scalar::Float(_) | Scalar::Complex(_))
            )
        };
        let real = || {
            form.start
                .filter(is_real)
                .map(|_| Irregularity::new(form.span, "the loop's variable is not an integer"))
        };
        form.control.clone().err().or_else(real)
    }

    /// `force` allows code between the loops of a `collapse`, but no directive.
    pub(super) fn intervening_directive(&mut self) {
        let Some(outer) = self.construct.enclosing.map(|outer| &self.program[outer]) else {
            return;
        };
        let Some((_, around)) = outer.nest.as_ref().and_then(|nest| nest.loops.split_last()) else {
            return;
        };
        let forced = outer.directive().clauses.iter().find(|clause| is_forced(clause));
        if let Some(clause) = forced
            && around.iter().any(|form| Some(form.statement) == self.construct.site.innermost_loop)
        {
            let fault = codes::INTERVENING_CODE.at(
                self.construct.directive().name_span,
                "a directive stands between the loops of `collapse`",
            );
            self.report(
                fault.related(clause.span, "this allows other code there, but no directive"),
            );
        }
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
        let between =
            nest.intervening.iter().take(covered.saturating_sub(1)).find_map(|&other| other);
        if let Some(span) = between.filter(|_| !is_forced(clause)) {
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

fn is_forced(clause: &Clause) -> bool {
    matches!(clause.kind, ClauseKind::Collapse(Collapse { force: true, .. }))
}
