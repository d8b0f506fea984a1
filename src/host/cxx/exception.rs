//! `try`, `catch` and `throw`.
//!
//! Inside a `try`, each statement that is left as text is followed by a test for an exception, so
//! that the directives after it are skipped as the source says. No exception may leave a construct.

use super::statement::Surroundings;
use super::variable::whole_use;
use super::*;
use crate::sema::{Access, JumpKind};

impl Parser<'_> {
    pub(super) fn exception_check(&mut self, span: Span) -> Option<StatementId> {
        let handlers = self.flow.around.handlers?;
        let ty = self.bool_type();
        let condition = self.synthetic("(has thrown)", [], ty, span);
        let then = self.jump(JumpKind::Goto, Some(handlers), span);
        Some(self.outline.statement(StatementKind::If { condition, then, otherwise: None }, span))
    }

    /// The jump that an exception makes, if it is one that the IR can show.
    pub(super) fn unwind(&mut self, span: Span) -> Option<StatementId> {
        match self.flow.around {
            Surroundings { handlers: Some(handlers), .. } => {
                Some(self.jump(JumpKind::Goto, Some(handlers), span))
            }
            Surroundings { is_in_construct: true, .. } => None,
            _ => Some(self.jump(JumpKind::Return, None, span)),
        }
    }

    /// The block after `try`, and its handlers.
    pub(super) fn try_block(&mut self, items: &mut Vec<StatementId>) -> Option<()> {
        let span = self.here();
        let whole = self.reserve(span);
        let label = self.outline.statement(StatementKind::Label { is_used: true }, span);
        let body = self
            .surrounded(Surroundings { handlers: Some(label), ..self.flow.around }, Self::block)?;
        // A condition or a clause may have thrown too.
        let check = self
            .surrounded(Surroundings { handlers: Some(label), ..self.flow.around }, |parser| {
                parser.exception_check(span)
            });
        let mut parts = vec![body];
        parts.extend(
            check.into_iter().chain([self.jump(JumpKind::Break, Some(whole), span), label]),
        );
        while self.keyword() == "catch" {
            parts.push(self.scoped(ScopeKind::Block, |parser| parser.handler(whole))?);
        }
        parts.extend(self.unwind(span));
        self.outline[whole].kind = StatementKind::Block(parts);
        items.push(whole);
        Some(())
    }

    fn handler(&mut self, whole: StatementId) -> Option<StatementId> {
        let start = self.bump();
        let parameter = self.parentheses()?;
        let text = self.text(self.since(start));
        let span = self.span(&self.since(start));
        let ty = self.bool_type();
        let condition = self.synthetic(&text, [], ty, span);
        let mut items = Vec::new();
        for variable in self.declare_parameters(parameter) {
            if self.outline[variable].name != Symbol::EMPTY {
                items.push(self.outline.declaration(variable, span));
                let text = format!("{} = (the exception)", self.show(self.outline[variable].name));
                self.run_text(
                    &text,
                    [whole_use(variable, Access::Write, span)].into_iter().collect(),
                    span,
                    &mut items,
                );
            }
        }
        items.extend([self.block()?, self.jump(JumpKind::Break, Some(whole), span)]);
        let then = self.outline.block(items, span);
        Some(self.outline.statement(StatementKind::If { condition, then, otherwise: None }, span))
    }
}
