//! Takes C's loops apart.

use crate::code::Relation;
use crate::host::c::ast::{
    Ast, Comparison, ExpressionId, ExpressionKind, Initializer, StatementId, StatementKind,
    VariableId,
};
use crate::host::family::header::{self, Tests};
use crate::sema::{Expression, LoopForm, Variable};
use crate::source::Span;

/// The parts of `statement`, if it is a loop.
pub fn form(ast: &Ast, statement: StatementId) -> Option<LoopForm> {
    let whole = ast[statement].span;
    let header = |last: Option<ExpressionId>| {
        last.map_or(Span::new(whole.start, whole.start + 3), |last| whole.to(ast[last].span))
    };
    let (body, span, first, control) = match ast[statement].kind {
        StatementKind::While { condition, body } | StatementKind::DoWhile { body, condition } => {
            (body, ast[condition].span, None, Err(header::uncounted(ast[condition].span)))
        }
        StatementKind::For { start, condition, step, body, .. } => {
            let (span, first) = (header(step.or(condition)), first_value(ast, &ast[start]));
            let variable = first.map(|first| first.0.into());
            let parts = [condition, step].map(|part| part.map(Into::into));
            (body, span, first, header::control(ast, variable, parts, span))
        }
        _ => return None,
    };
    Some(LoopForm {
        statement: statement.into(),
        span,
        body: body.into(),
        start: first.map(|(variable, value, _)| (variable.into(), value.into())),
        declares: first.is_some_and(|first| first.2),
        is_eligible: matches!(ast[statement].kind, StatementKind::For { .. }),
        control,
        indices: 1,
    })
}

/// The one variable that `start` sets, its value, and whether `start` also declares it.
fn first_value(ast: &Ast, start: &[StatementId]) -> Option<(VariableId, ExpressionId, bool)> {
    let &[only] = start else { return None };
    match ast[only].kind {
        StatementKind::Declaration(variable) => match ast[variable].initializer? {
            Initializer::Value(value) if ast[variable].cleanup.is_none() => {
                Some((variable, value, true))
            }
            _ => None,
        },
        StatementKind::Expression(expression) => {
            let ExpressionKind::Assign { target, value } = ast[expression].kind else {
                return None;
            };
            let ExpressionKind::Variable(variable) = ast[target].kind else { return None };
            Some((variable, value, false))
        }
        _ => None,
    }
}

impl Tests for Ast {
    fn comparison(&self, expression: Expression) -> Option<(Relation, [Expression; 2])> {
        let ExpressionKind::Compare(operator, left, right) =
            self[ExpressionId::from(expression)].kind
        else {
            return None;
        };
        Some((operator.into(), [left.into(), right.into()]))
    }

    fn named(&self, place: Expression) -> Option<Variable> {
        match self[ExpressionId::from(place)].kind {
            ExpressionKind::Variable(variable) => Some(variable.into()),
            _ => None,
        }
    }

    fn narrows(&self, value: Expression, place: Expression) -> bool {
        let [own, needed] = [value, place].map(|part| self[ExpressionId::from(part)].ty);
        self.types.integer(own).is_some() && self.types.size(own) < self.types.size(needed)
    }

    fn span(&self, expression: Expression) -> Span {
        self[ExpressionId::from(expression)].span
    }
}

impl From<Comparison> for Relation {
    fn from(comparison: Comparison) -> Relation {
        match comparison {
            Comparison::Equal => Relation::Equal,
            Comparison::NotEqual => Relation::NotEqual,
            Comparison::Less => Relation::Less,
            Comparison::LessEqual => Relation::LessOrEqual,
            Comparison::Greater => Relation::Greater,
            Comparison::GreaterEqual => Relation::GreaterOrEqual,
        }
    }
}
