//! An outline's control flow, as plain branches.

use super::*;
use crate::code::Relation;
use crate::emit::INDEX;
use crate::ir::Block;
use crate::sema::{ConstructId, JumpKind, LoopControl, Operator};

/// What is known about the control flow of the function being lowered.
#[derive(Default)]
pub struct Flow {
    /// The directives whose scopes are open, outermost first.
    scoped: Vec<ConstructId>,
    /// The block that each sort of jump to a statement goes to, once one does.
    blocks: FxHashMap<(StatementId, JumpKind), Block>,
    /// For each loop, block and label that has been reached, how many scoped directives it is under.
    depths: FxHashMap<StatementId, usize>,
}

impl Lowering<'_> {
    pub(super) fn statement(&mut self, id: StatementId) {
        let Statement { ref kind, span } = self.outline[id];
        self.code.locate(span);
        match kind {
            StatementKind::Label { is_used: false } => {}
            StatementKind::Label { is_used: true } => {
                self.flow.depths.insert(id, self.flow.scoped.len());
                let block = self.destination(id, JumpKind::Goto);
                self.code.switch_to(block);
            }
            StatementKind::Block(statements) => crate::stack::grow(|| self.block(id, statements)),
            _ => {
                self.code.resume();
                crate::stack::grow(|| self.action(id, kind));
            }
        }
    }

    fn action(&mut self, id: StatementId, kind: &StatementKind) {
        match *kind {
            StatementKind::Opaque(ref fragment) => drop(self.call(fragment, None)),
            StatementKind::Expression(expression) => drop(self.value(expression)),
            StatementKind::Declare(variable) => drop(self.declare(variable)),
            StatementKind::If { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise)
            }
            StatementKind::Choice { selector, ref arms } => self.choice(selector, arms),
            StatementKind::Loop(ref repeat) => self.repeat(id, repeat),
            StatementKind::Jump(kind, target) => self.jump(kind, target),
            StatementKind::Directive(construct) => {
                emit::construct(self, construct);
                self.flow.scoped.extend(self.outline.lasting_directive(id));
            }
            StatementKind::Block(_) | StatementKind::Label { .. } => {}
        }
    }

    fn block(&mut self, id: StatementId, statements: &[StatementId]) {
        let depth = self.flow.scoped.len();
        self.flow.depths.insert(id, depth);
        statements.iter().for_each(|&statement| self.statement(statement));
        self.leave_scopes(depth);
        for construct in self.flow.scoped.split_off(depth).into_iter().rev() {
            emit::close_scope(self, construct);
        }
        self.arrive(id, JumpKind::Break);
    }

    fn leave_scopes(&mut self, depth: usize) {
        for index in (depth..self.flow.scoped.len()).rev() {
            if !self.code.has_ended() {
                emit::leave_scope(self, self.flow.scoped[index]);
            }
        }
    }

    fn destination(&mut self, target: StatementId, kind: JumpKind) -> Block {
        *self.flow.blocks.entry((target, kind)).or_insert_with(|| self.code.block())
    }

    /// Goes on where jumps of this sort to `target` go, if there are any.
    fn arrive(&mut self, target: StatementId, kind: JumpKind) {
        if let Some(block) = self.flow.blocks.remove(&(target, kind)) {
            self.code.join(block);
        }
    }

    fn jump(&mut self, kind: JumpKind, target: Option<StatementId>) {
        let Some(target) = target else {
            self.leave_scopes(0);
            self.code.ret(&[]);
            return;
        };
        let depth = self.flow.depths.get(&target).copied().unwrap_or_else(|| {
            let is_around = |&construct: &ConstructId| self.program.holds(construct, target);
            self.flow.scoped.partition_point(is_around)
        });
        let block =
            self.destination(target, if kind == JumpKind::Case { JumpKind::Goto } else { kind });
        self.leave_scopes(depth);
        self.code.branch(block);
    }

    fn conditional(
        &mut self,
        condition: ExpressionId,
        then: StatementId,
        otherwise: Option<StatementId>,
    ) {
        let holds = self.condition(condition);
        let done = self.code.block();
        let skipped = if otherwise.is_some() { self.code.block() } else { done };
        self.code.continue_if(holds, skipped);
        self.statement(then);
        if let Some(otherwise) = otherwise {
            self.code.branch(done);
            self.code.switch_to(skipped);
            self.statement(otherwise);
        }
        self.code.join(done);
    }

    fn choice(&mut self, selector: ExpressionId, arms: &[StatementId]) {
        let chosen = self.value(selector);
        let done = self.code.block();
        let cases: Vec<_> = (1..).zip(arms.iter().map(|_| self.code.block())).collect();
        self.code.switch(chosen, &cases, done);
        for (&(_, block), &arm) in cases.iter().zip(arms) {
            self.code.switch_to(block);
            self.statement(arm);
            self.code.branch(done);
        }
        self.code.join(done);
    }

    /// Lowers the body of the loop `id`, which `continue` ends.
    pub(super) fn iteration(&mut self, id: StatementId, body: StatementId) {
        self.flow.depths.insert(id, self.flow.scoped.len());
        self.statement(body);
        self.arrive(id, JumpKind::Continue);
    }

    fn repeat(&mut self, id: StatementId, repeat: &Loop) {
        if let Some(first) = repeat.first {
            self.statement(first);
        }
        let counter = repeat
            .counted()
            .map(|(variable, start, control)| self.start_counting(variable, start, control));
        let top = self.code.block();
        self.code.switch_to(top);
        if let Some(counter) = counter {
            let left = self.code.load(counter.trips, ir::Type::I64);
            let zero = self.code.index(0);
            let goes_on = self.code.compare(Relation::Greater, INDEX, left, zero);
            let done = self.destination(id, JumpKind::Break);
            self.code.continue_if(goes_on, done);
        }
        self.test(id, repeat.condition.filter(|_| !repeat.tests_last));
        self.iteration(id, repeat.body);
        if !self.code.has_ended() {
            if let Some(counter) = counter {
                self.advance(counter);
            }
            if let Some(next) = repeat.next {
                self.statement(next);
            }
            self.test(id, repeat.condition.filter(|_| repeat.tests_last));
            self.code.branch(top);
        }
        self.arrive(id, JumpKind::Break);
    }

    fn test(&mut self, id: StatementId, condition: Option<ExpressionId>) {
        if let Some(condition) = condition {
            let holds = self.condition(condition);
            let done = self.destination(id, JumpKind::Break);
            self.code.continue_if(holds, done);
        }
    }

    fn start_counting(
        &mut self,
        variable: VariableId,
        start: ExpressionId,
        control: LoopControl,
    ) -> Counter {
        let (first, trips, step) = emit::count_through(self, start, control);
        let address = self.variable_address(variable);
        self.store(first, address);
        Counter { variable, trips: self.code.spill(trips), step }
    }

    fn advance(&mut self, Counter { variable, trips, step }: Counter) {
        let left = self.code.load(trips, ir::Type::I64);
        let one = self.code.index(1);
        let left = self.code.binary(Operator::Subtract, INDEX, left, one);
        self.code.store(left, trips);
        let address = self.variable_address(variable);
        let ty = self.outline[variable].ty;
        let stored = self.ir_type(ty);
        let old = self.load(address, stored);
        let step = emit::from_index(self, step, ty);
        let new = emit::operate(self, Operator::ADD, ty, [old, step]);
        self.store(new, address);
    }
}

/// A `do` loop, which counts its trips beforehand.
#[derive(Clone, Copy)]
struct Counter {
    variable: VariableId,
    /// The slot of the number of trips that are left.
    trips: Value,
    step: Value,
}
