//! The types and values of the expressions in clauses.

use std::ops::RangeInclusive;

use super::Checker;
use crate::codes::rules as codes;
use crate::directive::{ArgumentId, Clause, ClauseKind, GangArgument, Role};
use crate::sema::{Expression, Length, Scalar, TypeKind};

impl Checker<'_> {
    pub(super) fn arguments(&mut self) {
        let construct = self.construct;
        for clause in construct.directive().all_clauses() {
            let errors = self.diagnostics.error_count();
            clause
                .arguments()
                .into_iter()
                .for_each(|argument| self.argument_type(clause, argument));
            if self.diagnostics.error_count() == errors {
                self.constants(clause);
            }
        }
    }

    fn argument_type(&mut self, clause: &Clause, argument: ArgumentId) {
        let site = &self.construct.site;
        for subscript in site.reference(argument).iter().flat_map(|reference| &reference.subscripts)
        {
            let count =
                if let Length::Count(count) = subscript.length { Some(count) } else { None };
            subscript
                .lower
                .into_iter()
                .chain(count)
                .for_each(|bound| self.require_integer(bound, || "a subscript".to_owned()));
        }
        let Some(expression) = site.expression(argument) else { return };
        let kind = self.host.kind_of(expression);
        if site.directive.argument(argument).role == Role::Integer {
            self.require_integer(expression, || format!("the argument of `{}`", clause.name()));
        } else if !kind.is_scalar() && kind != TypeKind::Opaque {
            self.wrong_type(
                expression,
                format!("the condition of `{}` must be a scalar", clause.name()),
            );
        } else if self.is_fortran()
            && !matches!(kind, TypeKind::Scalar(Scalar::Boolean { .. }) | TypeKind::Opaque)
        {
            let message = format!("the condition of `{}` must be `logical`", clause.name());
            self.report(
                codes::NUMERIC_CONDITION
                    .at(self.host.span_of(expression), message)
                    .label("this counts as true unless it is zero"),
            );
        }
    }

    fn require_integer(&mut self, expression: Expression, what: impl FnOnce() -> String) {
        let kind = self.host.kind_of(expression);
        let is_logical =
            self.is_fortran() && matches!(kind, TypeKind::Scalar(Scalar::Boolean { .. }));
        if !kind.may_be_integer() || is_logical {
            self.wrong_type(expression, format!("{} must be an integer", what()));
        }
    }

    fn wrong_type(&mut self, expression: Expression, message: String) {
        let label =
            format!("this has type `{}`", self.host.type_name(self.host.type_of(expression)));
        self.report(codes::ARGUMENT_TYPE.at(self.host.span_of(expression), message).label(label));
    }

    fn constants(&mut self, clause: &Clause) {
        const POSITIVE: RangeInclusive<i64> = 1..=i32::MAX as i64;
        match &clause.kind {
            ClauseKind::Collapse(collapse) => {
                self.require_constant(collapse.count, POSITIVE, "the count of `collapse`")
            }
            ClauseKind::Tile(_) => {
                for size in clause.arguments() {
                    // The IR takes a size as a value, which need not be known now.
                    let value = self.construct.site.expression(size);
                    if !value.is_some_and(|value| self.host.may_be_constant(value)) {
                        self.require_constant(size, POSITIVE, "a tile's size")
                    }
                }
            }
            ClauseKind::Gang(arguments) => {
                for &argument in arguments {
                    match argument {
                        GangArgument::Dim(dimension) => {
                            self.require_constant(dimension, 1..=3, "the dimension of `gang`")
                        }
                        _ => self.require_at_least(clause, argument.argument(), 1, "positive"),
                    }
                }
            }
            ClauseKind::NumGangs(_)
            | ClauseKind::NumWorkers(_)
            | ClauseKind::VectorLength(_)
            | ClauseKind::Worker(_)
            | ClauseKind::Vector(_) => {
                self.require_at_least(clause, clause.arguments(), 1, "positive")
            }
            ClauseKind::Async(_) | ClauseKind::DefaultAsync(_) => {
                self.require_queues(clause, &clause.arguments())
            }
            ClauseKind::Wait(wait) => self.require_queues(clause, &wait.queues),
            _ => {}
        }
    }

    fn require_queues(&mut self, clause: &Clause, queues: &[ArgumentId]) {
        /// The least of `acc_async_noval`, `acc_async_sync` and `acc_async_default`.
        const LEAST_SPECIAL: i64 = -3;
        let allowed = "zero or more, or an `acc_async_` constant";
        self.require_at_least(clause, queues.iter().copied(), LEAST_SPECIAL, allowed);
    }

    /// Checks those of `arguments` that happen to be constant.
    fn require_at_least(
        &mut self,
        clause: &Clause,
        arguments: impl IntoIterator<Item = ArgumentId>,
        least: i64,
        allowed: &str,
    ) {
        let site = &self.construct.site;
        for argument in arguments {
            if let Some(value) = site.constant(self.host, argument).filter(|&value| value < least) {
                let message = format!("the argument of `{}` must be {allowed}", clause.name());
                let fault =
                    codes::ARGUMENT_RANGE.at(site.directive.argument(argument).span, message);
                self.report(fault.label(format!("this is {value}")));
            }
        }
    }

    fn require_constant(&mut self, argument: ArgumentId, range: RangeInclusive<i64>, what: &str) {
        let Some(expression) = self.construct.site.expression(argument) else { return };
        let span = self.host.span_of(expression);
        match self.host.constant(expression) {
            Some(value) if range.contains(&value) => {}
            Some(value) => {
                let bound = if value < *range.start() {
                    format!("at least {}", range.start())
                } else {
                    format!("at most {}", range.end())
                };
                self.report(
                    codes::CONSTANT_REQUIRED
                        .at(span, format!("{what} must be {bound}"))
                        .label(format!("this is {value}")),
                );
            }
            None if self.host.may_be_constant(expression) => {
                let fault = codes::UNSUPPORTED.at(span, format!("{what} is not known"));
                self.report(fault.note("the IR needs its value, which accir cannot work out"));
            }
            None => {
                self.report(codes::CONSTANT_REQUIRED.at(span, format!("{what} must be a constant")))
            }
        }
    }
}
