//! Atomic statements whose meaning is clear, but which have none of the listed forms.

use super::Checker;
use crate::codes::rules as codes;
use crate::directive::ReductionOperator;
use crate::sema::{AtomicAction, AtomicForm, AtomicStep, Operator, StatementKind};
use crate::source::Diagnostic;

impl Checker<'_> {
    pub(super) fn atomic(&mut self) {
        let construct = self.construct;
        if let Some(fault) = construct.atomic.as_ref().and_then(|form| self.atomic_fault(form)) {
            self.report(
                fault.related(construct.directive().name_span, "required by this directive"),
            );
        }
    }

    fn atomic_fault(&self, form: &AtomicForm) -> Option<Diagnostic> {
        let (written, steps) = match &form.action {
            AtomicAction::Read => (None, &[][..]),
            AtomicAction::Write(value) => (Some(*value), &[][..]),
            AtomicAction::Update(steps) => (None, &steps[..]),
        };
        let mut operands = steps.iter().filter_map(|step| step.operand).chain(written);
        if let Some(span) = operands.find_map(|operand| self.host.occurrence(form.x, operand)) {
            let fault = codes::ATOMIC_OPERATION
                .at(span, "the operand of an atomic statement uses its target");
            return Some(fault.label("this read is not atomic"));
        }
        let statement = self.host.statement(self.construct.site.body?);
        let message = match statement.kind {
            StatementKind::Block(items) if items.len() < 2 => {
                "only the two statements of a capture may stand in braces"
            }
            _ if steps.iter().any(|step| step.operator == Operator::Remainder) => {
                "`%` is not an atomic operator"
            }
            _ if !regroups(steps) => "this does not mean the same as `x = x op (expression)`",
            _ => return None,
        };
        Some(codes::ATOMIC_OPERATION.at(statement.span, message))
    }
}

/// Whether the steps can be bracketed as one, as `x + a - b` can and `x - a - b` cannot.
fn regroups(steps: &[AtomicStep]) -> bool {
    let [first, rest @ ..] = steps else { return true };
    let inverse = match first.operator {
        Operator::Reduction(ReductionOperator::Add) => Operator::Subtract,
        Operator::Reduction(ReductionOperator::Multiply) => Operator::Divide,
        Operator::Reduction(_) => first.operator,
        _ => return rest.is_empty(),
    };
    rest.iter()
        .all(|step| !first.operand_first && [first.operator, inverse].contains(&step.operator))
}
