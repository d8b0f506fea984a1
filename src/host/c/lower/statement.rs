//! Statements, but for the jumps.

use super::*;

impl Lowering<'_> {
    /// Lowers a statement. One that nothing can reach leaves no code.
    pub(super) fn statement(&mut self, id: StatementId) {
        prefetch_beyond(&self.ast[id]);
        let Statement { kind, span } = self.ast[id];
        self.code.locate(span);
        if self.code.has_ended() {
            match kind {
                StatementKind::Block { .. } | StatementKind::Labeled { .. } => {}
                StatementKind::Declaration(variable) => return self.declare_unreached(variable),
                _ if self.is_removable(id) => return,
                _ => self.code.resume(),
            }
        }
        stack::grow(|| self.reached_statement(id));
    }

    pub(super) fn statements(&mut self, statements: List<StatementId>) {
        let ast = self.ast;
        ast[statements].iter().for_each(|&statement| self.statement(statement));
    }

    fn reached_statement(&mut self, id: StatementId) {
        use StatementKind as Kind;
        let Statement { kind, span } = self.ast[id];
        match kind {
            Kind::Empty => {}
            Kind::Expression(expression) => self.effect(expression),
            Kind::Declaration(variable) => self.declare(variable),
            Kind::Block { scope, statements } => {
                self.in_scope(scope, |this| this.statements(statements));
            }
            Kind::If { .. } => self.if_statement(id),
            Kind::While { condition, body } => self.top_tested(id, Some(condition), None, body),
            Kind::DoWhile { body, condition } => self.do_statement(id, body, condition),
            Kind::For { scope, start, condition, step, body } => self.in_scope(scope, |this| {
                this.statements(start);
                this.top_tested(id, condition, step, body);
            }),
            Kind::Switch { value, body, cases, default } => {
                self.breakable(id, |this| {
                    this.dispatch(id, value, cases, default);
                    this.statement(body);
                });
            }
            Kind::Labeled { labels, body } => {
                self.place_labels(id, labels);
                self.statement(body);
            }
            Kind::Goto(label) => self.goto(label),
            Kind::ComputedGoto(pointer) => self.computed_goto(pointer, span),
            Kind::Break(target) => self.leave(target, Exit::Break),
            Kind::Continue(target) => self.leave(target, Exit::Continue),
            Kind::Return(value) => self.return_statement(value),
            Kind::Asm(asm) => self.asm(&self.ast[asm], span),
            Kind::Directive { construct, lasts_for_scope, .. } => {
                self.directive(construct, lasts_for_scope)
            }
        }
    }

    /// Whether a statement can go if control doesn't flow into its start. A directive under a
    /// constant condition is kept, since users expect to find it in the IR.
    fn is_removable(&self, id: StatementId) -> bool {
        let mut is_removable = true;
        self.ast.walk(id, |node| {
            if let Node::Statement(inner) = node {
                use StatementKind::{Directive, Labeled};
                is_removable &= !matches!(self.ast[inner].kind, Labeled { .. } | Directive { .. });
            }
            is_removable
        });
        is_removable
    }

    /// A whole `else if` chain, whose arms share one exit.
    fn if_statement(&mut self, id: StatementId) {
        let (mut rest, mut done) = (Some(id), None);
        while let Some(id) = rest
            && let StatementKind::If { condition, then, otherwise } = self.ast[id].kind
        {
            self.code.resume();
            rest = otherwise;
            match self.ast.evaluate_condition(condition) {
                Some(true) if otherwise.is_none_or(|other| self.is_removable(other)) => {
                    rest = Some(then)
                }
                Some(false) if self.is_removable(then) => {}
                known => {
                    let done = *done.get_or_insert_with(|| self.code.block());
                    let taken = self.code.block();
                    let skipped = if otherwise.is_some() { self.code.block() } else { done };
                    match known {
                        Some(holds) => {
                            let holds = self.code.integer(ir::Type::I1, holds.into());
                            self.code.branch_if(holds, taken, skipped);
                        }
                        None => self.branch_on(condition, taken, skipped),
                    }
                    self.code.join(taken);
                    self.statement(then);
                    if otherwise.is_some() {
                        self.code.branch(done);
                        self.code.join(skipped);
                    }
                }
            }
        }
        rest.into_iter().for_each(|last| self.statement(last));
        done.map(|done| self.code.join(done));
    }

    /// A `while` loop, or a `for` loop after its first clause.
    fn top_tested(
        &mut self,
        id: StatementId,
        condition: Option<ExpressionId>,
        step: Option<ExpressionId>,
        body: StatementId,
    ) {
        self.breakable(id, |this| {
            let header = this.loop_header();
            if let Some(condition) =
                condition.filter(|&test| this.ast.evaluate_condition(test) != Some(true))
            {
                let (entered, done) = (this.code.block(), this.exit_block(id, Exit::Break));
                this.branch_on(condition, entered, done);
                this.code.join(entered);
            }
            this.loop_body(id, body);
            if let Some(step) = step.filter(|_| !this.code.has_ended()) {
                this.effect(step);
            }
            this.code.branch(header);
        });
    }

    fn do_statement(&mut self, id: StatementId, body: StatementId, condition: ExpressionId) {
        self.breakable(id, |this| {
            let repeats = this.ast.evaluate_condition(condition) != Some(false);
            let header = repeats.then(|| this.loop_header());
            this.loop_body(id, body);
            if let Some(header) = header.filter(|_| !this.code.has_ended()) {
                let done = this.exit_block(id, Exit::Break);
                this.branch_on(condition, header, done);
            }
        });
    }

    fn loop_header(&mut self) -> Block {
        let header = self.code.block();
        self.code.switch_to(header);
        header
    }

    /// Goes to the label of the `switch` statement `id` that `value` selects.
    fn dispatch(
        &mut self,
        id: StatementId,
        value: ExpressionId,
        cases: List<Case>,
        default: Option<LabelId>,
    ) {
        let (ast, value) = (self.ast, self.value(value));
        let ty = self.code.type_of(value);
        let mut single = Vec::with_capacity(cases.len());
        for &Case { low, high, label } in &ast[cases] {
            let target = self.label_block(label);
            // MLIR prints the values of a `cf.switch` unsigned, and reads back only 63 bits.
            if low == high && (ty == ir::Type::I32 || ty == ir::Type::I64 && low as i64 >= 0) {
                single.push((low, target));
                continue;
            }
            let distance = self.with_constant(BinaryOperator::Subtract, value, low);
            let width = self.code.integer(ty, high.wrapping_sub(low));
            let is_outside = self.compare(Comparison::Greater, Type::SIZE, distance, width);
            self.code.continue_if(is_outside, target);
        }
        let default = match default {
            Some(label) => self.label_block(label),
            None => self.exit_block(id, Exit::Break),
        };
        self.code.switch(value, &single, default);
    }
}
