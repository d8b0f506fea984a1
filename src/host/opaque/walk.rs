//! Tells the core what an outline's code does.

use super::*;
use crate::sema::{Access, Assignments, Event, Operator, Part, Use};
use crate::stack;

pub struct Walker<'a> {
    pub outline: &'a Outline,
    pub visit: &'a mut dyn FnMut(Event),
}

impl Walker<'_> {
    pub fn statement(&mut self, id: StatementId) {
        let outline = self.outline;
        stack::grow(|| match &outline[id].kind {
            StatementKind::Opaque(fragment) => self.fragment(fragment),
            StatementKind::Expression(expression) => self.value(*expression),
            StatementKind::Declare(variable) => self.declare(*variable),
            StatementKind::Block(statements) => self.block(id, statements),
            StatementKind::If { condition, then, otherwise } => {
                self.value(*condition);
                self.statement(*then);
                if let Some(otherwise) = *otherwise {
                    self.statement(otherwise);
                }
            }
            StatementKind::Choice { selector, arms } => {
                self.value(*selector);
                arms.iter().for_each(|&arm| self.statement(arm));
            }
            StatementKind::Loop(repeat) => self.repeat(id, repeat),
            StatementKind::Label { .. } => (self.visit)(Event::Target(id)),
            StatementKind::Jump(kind, target) => {
                (self.visit)(Event::Jump(*kind, *target, outline[id].span))
            }
            StatementKind::Directive(construct) => (self.visit)(Event::Directive(*construct)),
        });
    }

    fn block(&mut self, id: StatementId, statements: &[StatementId]) {
        (self.visit)(Event::Target(id));
        statements.iter().for_each(|&statement| self.statement(statement));
        for &statement in statements.iter().rev() {
            if let Some(construct) = self.outline.lasting_directive(statement) {
                (self.visit)(Event::ScopeEnd(construct));
            }
        }
    }

    fn repeat(&mut self, id: StatementId, repeat: &Loop) {
        if let Some(first) = repeat.first {
            self.statement(first);
        }
        if let Some((variable, start, control)) = repeat.counted() {
            for value in [start, control.bound].into_iter().chain(control.step) {
                self.value(value);
            }
            for access in [Access::Write, Access::Update(Operator::ADD)] {
                self.variable(Use { variable, part: Part::Whole, access, span: repeat.header });
            }
        }
        if let Some(condition) = repeat.condition {
            self.value(condition);
        }
        if let Some(next) = repeat.next {
            self.statement(next);
        }
        (self.visit)(Event::Target(id));
        self.statement(repeat.body);
    }

    fn declare(&mut self, variable: VariableId) {
        (self.visit)(Event::Declare(variable));
        if let Home::Alias(place) = self.outline[variable].home {
            self.place(place, Access::Address, Part::Whole);
        }
    }

    fn fragment(&mut self, fragment: &Fragment) {
        for &event in self.outline.events(fragment) {
            match event {
                Event::Use(used) => self.variable(used),
                _ => (self.visit)(event),
            }
        }
    }

    fn variable(&mut self, used: Use) {
        (self.visit)(Event::Use(used));
        if let Some(variable) = self.outline[used.variable].descriptor {
            (self.visit)(Event::Use(Use {
                variable,
                part: Part::Whole,
                access: Access::Read,
                ..used
            }));
        }
    }

    pub fn value(&mut self, id: ExpressionId) {
        let outline = self.outline;
        stack::grow(|| match &outline[id].kind {
            kind if kind.is_place() => self.place(id, Access::Read, Part::Whole),
            ExpressionKind::Opaque(fragment) => self.fragment(fragment),
            &ExpressionKind::Address(place) => self.place(place, Access::Address, Part::Whole),
            &ExpressionKind::Assign { target, value, .. } => self.assignment(id, target, value),
            &ExpressionKind::Let(variable, value) => {
                self.value(value);
                self.declare(variable);
            }
            &ExpressionKind::SizeOf(ty) => self.bounds(ty),
            ExpressionKind::Allocate => {
                if let Some(array) = outline.element(outline[id].ty) {
                    self.bounds(array);
                }
            }
            kind => kind.operands().for_each(|operand| self.value(operand)),
        });
    }

    fn assignment(&mut self, id: ExpressionId, target: ExpressionId, value: ExpressionId) {
        let Some(update) = self.outline.update(id) else {
            self.value(value);
            return self.place(target, Access::Write, Part::Whole);
        };
        update.steps.iter().filter_map(|step| step.operand).for_each(|operand| self.value(operand));
        self.place(target, Access::Update(update.steps[0].operator), Part::Whole);
    }

    fn place(&mut self, id: ExpressionId, access: Access, part: Part) {
        let outline = self.outline;
        let span = self.outline[id].span;
        stack::grow(|| match outline[id].kind {
            ExpressionKind::Variable(variable) => {
                self.variable(Use { variable, part, access, span })
            }
            ExpressionKind::Member { record: whole, .. }
            | ExpressionKind::Bound { descriptor: whole, .. } => self.place(whole, access, part),
            ExpressionKind::Element { base, index } => {
                self.value(index);
                self.place(base, access, Part::Element);
            }
            ExpressionKind::Target(pointer) => self.place(pointer, access, Part::Element),
            ExpressionKind::OpaquePlace(ref fragment) => self.fragment(fragment),
            _ => self.value(id),
        });
    }

    /// Reports the descriptors that hold the bounds of `ty`.
    pub fn bounds(&mut self, ty: Type) {
        let outline = self.outline;
        for dimension in outline.dimensions(ty) {
            let TypeKind::Array { lower, extent, .. } = outline.kind(dimension) else { break };
            if let (Bound::Stored(place), _) | (_, Bound::Stored(place)) = (lower, extent) {
                return self.value(place);
            }
        }
    }
}
