//! Labels, jumps and `switch`.

use super::statement::Surroundings;
use super::variable::whole_use;
use super::*;
use crate::code::Relation;
use crate::sema::{Access, JumpKind};

pub struct Label {
    statement: StatementId,
    /// Where it is defined, or until then first used.
    span: Span,
    is_defined: bool,
}

impl Parser<'_> {
    pub(super) fn jump(
        &mut self,
        kind: JumpKind,
        target: Option<StatementId>,
        span: Span,
    ) -> StatementId {
        if let Some(StatementKind::Label { is_used }) =
            target.map(|target| &mut self.outline[target].kind)
        {
            *is_used = true;
        }
        self.outline.statement(StatementKind::Jump(kind, target), span)
    }

    pub(super) fn new_label(&mut self, span: Span) -> StatementId {
        self.outline.statement(StatementKind::Label { is_used: false }, span)
    }

    fn named_label(&mut self, name: Symbol, span: Span) -> &mut Label {
        let statement = self.new_label(span);
        self.flow.labels.entry(name).or_insert(Label { statement, span, is_defined: false })
    }

    /// Passes `name:`, `case value:` or `default:`.
    pub(super) fn label(&mut self) -> Option<StatementId> {
        let span = self.here();
        let keyword = self.keyword();
        if keyword == "case" || keyword == "default" {
            self.bump();
            let value = self.case_value();
            self.eat(TokenKind::Colon);
            let label = self.new_label(span);
            match &mut self.flow.cases {
                Some(cases) => cases.push(((keyword == "case").then_some(value), label)),
                None => {
                    self.report(codes::JUMP.at(span, format!("this `{keyword}` is in no `switch`")))
                }
            }
            return Some(label);
        }
        let name = (self.ahead(1) == TokenKind::Colon).then(|| self.identifier())??;
        self.bump();
        let label = self.named_label(name, span);
        let statement = label.statement;
        let first = std::mem::replace(&mut label.span, span);
        if std::mem::replace(&mut label.is_defined, true) {
            let fault =
                codes::JUMP.at(span, format!("the label `{}` is defined twice", self.show(name)));
            self.report(fault.related(first, "first here"));
        }
        Some(statement)
    }

    fn case_value(&mut self) -> Tokens {
        let start = self.position();
        let mut conditionals = 0;
        loop {
            self.until(&[TokenKind::Colon, TokenKind::Question, TokenKind::Semicolon]);
            match self.peek() {
                TokenKind::Question => conditionals += 1,
                TokenKind::Colon if conditionals > 0 => conditionals -= 1,
                _ => return self.since(start),
            }
            self.bump();
        }
    }

    pub(super) fn report_undefined_labels(&mut self) {
        let mut undefined: Vec<_> =
            self.flow.labels.drain().filter(|(_, label)| !label.is_defined).collect();
        undefined.sort_by_key(|(_, label)| label.statement);
        for (name, label) in undefined {
            self.report(
                codes::JUMP.at(label.span, format!("there is no label `{}`", self.show(name))),
            );
        }
    }

    pub(super) fn jump_statement(&mut self, items: &mut Vec<StatementId>) -> Option<()> {
        let keyword = self.keyword();
        let tokens = self.rest_of_statement()?;
        let span = self.span(&tokens);
        let operand = tokens.start + 1..tokens.end;
        let (kind, target) = match keyword {
            "break" => (JumpKind::Break, self.flow.around.break_target),
            "continue" => (JumpKind::Continue, self.flow.around.innermost_loop),
            "goto" if operand.len() == 1 => (
                JumpKind::Goto,
                Some(self.named_label(self.symbol_at(operand.start), span).statement),
            ),
            "goto" => {
                self.report(codes::UNSUPPORTED.at(span, "a computed `goto` cannot be lowered"));
                return Some(());
            }
            _ => {
                if !operand.is_empty() || keyword == "throw" {
                    let events = self.uses(operand);
                    let around = Surroundings {
                        handlers: self.flow.around.handlers.filter(|_| keyword != "throw"),
                        ..self.flow.around
                    };
                    self.surrounded(around, |parser| parser.run(tokens, events, items));
                }
                items.extend(if keyword == "throw" {
                    self.unwind(span)
                } else {
                    Some(self.jump(JumpKind::Return, None, span))
                });
                return Some(());
            }
        };
        match target {
            Some(_) => items.push(self.jump(kind, target, span)),
            None => self.report(codes::JUMP.at(span, format!("this `{keyword}` is in no loop"))),
        }
        Some(())
    }

    /// Tests each case in turn, and goes to its label in the body.
    pub(super) fn switch_statement(
        &mut self,
        start: usize,
        items: &mut Vec<StatementId>,
    ) -> Option<StatementId> {
        let tokens = self.tested(items)?;
        let span = self.span(&self.since(start));
        let value = self.lowered(tokens.clone());
        let index = self.outline.index_type();
        let value = value
            .filter(|&value| self.is_integer(value))
            .unwrap_or_else(|| self.opaque(tokens, index));
        let ty = self.common_type([value; 2])?;
        let value = self.outline.convert(value, ty);
        let selector = self.add_hidden("__selector", ty, span);
        let evaluation = self.outline.expression(ExpressionKind::Let(selector, value), ty, span);
        let switch = self.reserve(span);
        let outer = self.flow.cases.replace(Vec::new());
        let body = self.surrounded(
            Surroundings { break_target: Some(switch), ..self.flow.around },
            Self::statement,
        );

        let mut parts = vec![self.outline.evaluation(evaluation, span)];
        let mut otherwise = self.jump(JumpKind::Break, Some(switch), span);
        for (value, label) in std::mem::replace(&mut self.flow.cases, outer).unwrap_or_default() {
            let then = self.jump(JumpKind::Case, Some(label), self.outline[label].span);
            match value.map(|value| self.case_test(selector, value)) {
                Some(condition) => parts.push(
                    self.outline
                        .statement(StatementKind::If { condition, then, otherwise: None }, span),
                ),
                None => otherwise = then,
            }
        }
        parts.extend([otherwise, body]);
        self.outline[switch].kind = StatementKind::Block(parts);
        Some(switch)
    }

    fn case_test(&mut self, selector: VariableId, value: Tokens) -> ExpressionId {
        let ty = self.outline[selector].ty;
        let span = self.span(&value);
        if let Some(dots) =
            value.clone().find(|&position| self.kind_at(position) == TokenKind::Ellipsis)
        {
            let text = format!(
                "{} <= __selector && __selector <= {}",
                self.text(value.start..dots),
                self.text(dots + 1..value.end)
            );
            let truth = self.bool_type();
            return self.synthetic(&text, [whole_use(selector, Access::Read, span)], truth, span);
        }
        // A constant uses no variable, and one of the body's would not be declared yet.
        let known =
            self.constant(value.clone()).map(|value| self.outline.index_constant(value, span));
        let value = known.unwrap_or_else(|| self.synthetic(&self.text(value), [], ty, span));
        let selector = self.outline.variable(selector, span);
        self.compare(Relation::Equal, [selector, value], ty, span)
    }
}
