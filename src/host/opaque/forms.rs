//! The loops and atomic statements of an outline, in the core's terms.

use super::*;
use crate::directive::AtomicKind;
use crate::sema::{self, Assignments, AtomicForm, Irregularity, LoopForm, Operator, Update};
use crate::source::Span;

impl Assignments for Outline {
    fn assignment(&self, expression: ExpressionId) -> Option<(ExpressionId, ExpressionId)> {
        let ExpressionKind::Assign { target, value, .. } = self[expression].kind else {
            return None;
        };
        // In `x += y` and `x++`, the one target is an operand too.
        let operation = self.operation(self.unconverted(value));
        let is_compound =
            operation.is_some_and(|(_, [left, _], _)| self.unconverted(left) == target);
        (!is_compound).then_some((target, value))
    }

    fn operation(&self, expression: ExpressionId) -> Option<(Operator, [ExpressionId; 2], Type)> {
        match self[expression].kind {
            ExpressionKind::Binary(operator, left, right) => {
                Some((operator, [left, right], self[expression].ty))
            }
            _ => None,
        }
    }

    fn unconverted(&self, value: ExpressionId) -> ExpressionId {
        if let ExpressionKind::Convert(operand) = self[value].kind { operand } else { value }
    }

    fn loaded(&self, value: ExpressionId) -> Option<ExpressionId> {
        self[value].kind.is_place().then_some(value)
    }

    fn are_same(&self, left: ExpressionId, right: ExpressionId) -> bool {
        self.are_same(left, right)
    }

    fn occurrence(&self, place: ExpressionId, within: ExpressionId) -> Option<Span> {
        if self.are_same(place, within) {
            return Some(self[within].span);
        }
        self[within]
            .kind
            .operands()
            .find_map(|operand| crate::stack::grow(|| self.occurrence(place, operand)))
    }

    fn update(&self, expression: ExpressionId) -> Option<Update> {
        let ExpressionKind::Assign { target, value, gives_old } = self[expression].kind else {
            return None;
        };
        Some(Update { target, steps: sema::chain(self, target, value)?, gives_old })
    }
}

impl Outline {
    pub(super) fn statement_kind(&self, id: StatementId) -> sema::StatementKind {
        match &self[id].kind {
            StatementKind::Block(statements) => sema::StatementKind::Block(statements.clone()),
            StatementKind::Label { is_used: false } => sema::StatementKind::Block(Vec::new()),
            StatementKind::Directive(construct) => sema::StatementKind::Construct(*construct),
            StatementKind::Loop(repeat) => {
                let Loop { header: span, body, start, declares, is_eligible, ref control, .. } =
                    **repeat;
                sema::StatementKind::Loop(LoopForm {
                    statement: id,
                    span,
                    body,
                    start,
                    declares,
                    is_eligible,
                    control: control.clone(),
                    indices: self.shared_headers.get(&id).copied().unwrap_or(1),
                })
            }
            _ => sema::StatementKind::Other,
        }
    }

    pub(super) fn atomic_form(
        &self,
        id: StatementId,
        kind: AtomicKind,
    ) -> Result<AtomicForm, Irregularity> {
        let statements = if let StatementKind::Block(statements) = &self[id].kind {
            statements.as_slice()
        } else {
            &[id]
        };
        let expression = |&statement: &StatementId| match self[statement].kind {
            StatementKind::Expression(expression) => Some(expression),
            _ => None,
        };
        let expressions: Option<Vec<_>> = statements.iter().map(expression).collect();
        let form = sema::atomic_form(self, kind, &expressions.unwrap_or_default(), self[id].span)?;
        let is_scalar = |place: ExpressionId| {
            matches!(
                self.kind(self[place].ty),
                TypeKind::Scalar(_) | TypeKind::Pointer(_) | TypeKind::Opaque { .. }
            )
        };
        match [form.x]
            .into_iter()
            .chain(form.capture.map(|capture| capture.v))
            .find(|&place| !is_scalar(place))
        {
            Some(place) => {
                Err(Irregularity::new(self[place].span, "only a scalar can be accessed atomically"))
            }
            None => Ok(form),
        }
    }
}
