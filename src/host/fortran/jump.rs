//! Labels, and the statements that transfer control.

use super::*;
use crate::sema::{Access, JumpKind};

impl Parser<'_> {
    /// The labels in `err=`, `end=`, `eor=` and alternate returns, in the list at the cursor.
    pub(super) fn branch_labels(&mut self) -> Vec<i64> {
        let label = |parser: &mut Self| {
            let is_branch = parser.eat("*")
                || ["err", "end", "eor"].iter().any(|word| parser.eat(word)) && parser.eat("=");
            is_branch.then(|| parser.digits())?.filter(|_| parser.at_end())
        };
        let items = self.group().map(|list| self.items(list)).unwrap_or_default();
        items.into_iter().filter_map(|item| self.within(item, label)).collect()
    }

    /// Goes to the label whose position `fragment` gives.
    pub(super) fn choice_of_labels(
        &mut self,
        fragment: Fragment,
        labels: &[i64],
        span: Span,
    ) -> StatementId {
        let arms = labels.iter().map(|&label| self.goto(label, span)).collect();
        self.choice(fragment, arms, span)
    }

    /// Runs the arm whose position `fragment` gives.
    pub(super) fn choice(
        &mut self,
        fragment: Fragment,
        arms: Vec<StatementId>,
        span: Span,
    ) -> StatementId {
        let ty = self.outline.integer_type(32);
        let selector = self.outline.expression(ExpressionKind::Opaque(fragment), ty, span);
        self.outline.statement(StatementKind::Choice { selector, arms }, span)
    }

    pub(super) fn labels_in(&mut self, list: Range<usize>) -> Vec<i64> {
        self.items(list).into_iter().filter_map(|item| self.within(item, Self::digits)).collect()
    }

    pub(super) fn transfer(&mut self, span: Span) -> Option<StatementId> {
        let whole = self.place.rest.clone();
        let kind = match self.any_keyword(&["continue", "return", "exit", "cycle", "go to"]) {
            Some("continue") => StatementKind::Block(Vec::new()),
            Some("return") if self.at_end() => StatementKind::Jump(JumpKind::Return, None),
            Some("return") => {
                let events = self.uses(self.place.rest.clone(), Access::Read);
                let chooses = StatementKind::Opaque(self.fragment(whole, events));
                let both = [chooses, StatementKind::Jump(JumpKind::Return, None)];
                StatementKind::Block(both.map(|kind| self.outline.statement(kind, span)).into())
            }
            Some(word @ ("exit" | "cycle")) => self.exit(word, span)?,
            Some("go to") if self.peek().is_ascii_digit() => {
                return self.digits().map(|label| self.goto(label, span));
            }
            Some("go to") if self.peek() == b'(' => {
                let labels = self.group().map(|list| self.labels_in(list))?;
                let events = self.uses(self.place.rest.clone(), Access::Read);
                let fragment = self.fragment(whole, events);
                return Some(self.choice_of_labels(fragment, &labels, span));
            }
            None if self.scopes.scope().kind == ScopeKind::Procedure && self.keyword("entry") => {
                return self.entry(whole);
            }
            word => {
                let is_known = word.is_some()
                    || self.any_keyword(&["entry", "assign", "change team"]).is_some();
                let fault = if is_known {
                    codes::UNSUPPORTED.at(span, "cannot lower this statement")
                } else {
                    codes::SYNTAX.at(span, "expected a statement")
                };
                self.report(fault);
                return None;
            }
        };
        Some(self.outline.statement(kind, span))
    }

    fn exit(&mut self, word: &str, span: Span) -> Option<StatementKind> {
        let name = self.name().map(|(name, _)| name);
        let target = self.flow.named.iter().rfind(|&&(own, _, is_loop)| {
            name.map_or(is_loop, |name| name == own && (is_loop || word == "exit"))
        });
        let kind = if word == "exit" { JumpKind::Break } else { JumpKind::Continue };
        let Some(&(_, target, _)) = target else {
            let message = format!("this `{word}` is not inside the construct that it is for");
            self.report(codes::UNMATCHED.at(span, message));
            return None;
        };
        Some(StatementKind::Jump(kind, Some(target)))
    }

    fn label(&mut self, label: i64, first_use: Option<Span>) -> &mut (StatementId, Option<Span>) {
        let fresh = || {
            (self.outline.statement(StatementKind::Label { is_used: false }, Span::NONE), first_use)
        };
        self.flow.labels.entry(label).or_insert_with(fresh)
    }

    fn goto(&mut self, label: i64, span: Span) -> StatementId {
        let target = self.label(label, Some(span)).0;
        self.outline[target].kind = StatementKind::Label { is_used: true };
        self.outline.statement(StatementKind::Jump(JumpKind::Goto, Some(target)), span)
    }

    pub(super) fn define_label(&mut self, label: i64) -> StatementId {
        let span = self.here();
        let (statement, first_use) = self.label(label, None);
        *first_use = None;
        let statement = *statement;
        if ![Span::NONE, span].contains(&self.outline[statement].span) {
            self.report(
                codes::LABEL
                    .at(span, format!("label {label} is defined twice"))
                    .related(self.outline[statement].span, "first here"),
            );
        }
        self.outline[statement].span = span;
        statement
    }

    pub(super) fn check_labels(&mut self) {
        for (label, (_, first_use)) in std::mem::take(&mut self.flow.labels) {
            if let Some(span) = first_use {
                self.report(codes::LABEL.at(span, format!("no statement has the label {label}")));
            }
        }
    }
}
