//! Making an outline's nodes, with their types and conversions.

use super::*;
use crate::sema::{Designator, Event, Operator};
use crate::source::{Span, Symbol};

impl Outline {
    /// Adds an expression.
    pub fn expression(&mut self, kind: ExpressionKind, ty: Type, span: Span) -> ExpressionId {
        self.add_expression(Expression { kind, ty, span })
    }

    /// Adds a statement.
    pub fn statement(&mut self, kind: StatementKind, span: Span) -> StatementId {
        self.add_statement(Statement { kind, span })
    }

    /// A statement that runs `items` in turn.
    pub fn block(&mut self, items: Vec<StatementId>, span: Span) -> StatementId {
        self.statement(StatementKind::Block(items), span)
    }

    /// A statement that gives `variable` storage.
    pub fn declaration(&mut self, variable: VariableId, span: Span) -> StatementId {
        self.statement(StatementKind::Declare(variable), span)
    }

    /// A statement that evaluates `expression` for its effect.
    pub fn evaluation(&mut self, expression: ExpressionId, span: Span) -> StatementId {
        self.statement(StatementKind::Expression(expression), span)
    }

    /// The statement `target = value`.
    pub fn assignment(
        &mut self,
        target: ExpressionId,
        value: ExpressionId,
        span: Span,
    ) -> StatementId {
        let assignment = self.assign(target, value, span);
        self.evaluation(assignment, span)
    }

    /// Code that is not lowered. Of `events`, only uses and calls make sense.
    pub fn fragment(&mut self, text: Symbol, events: impl IntoIterator<Item = Event>) -> Fragment {
        let start = self.events.len() as u32;
        self.events.extend(events);
        Fragment { text, events: start..self.events.len() as u32 }
    }

    pub(super) fn events(&self, fragment: &Fragment) -> &[Event] {
        &self.events[fragment.events.start as usize..fragment.events.end as usize]
    }

    /// The handle that the next variable will get.
    pub fn next_variable(&self) -> VariableId {
        crate::sema::Variable(self.variables.len() as u32)
    }

    /// The `i64` of indices, bounds and sizes.
    pub fn index_type(&mut self) -> Type {
        self.integer_type(64)
    }

    /// An `i64` constant.
    pub fn index_constant(&mut self, value: i64, span: Span) -> ExpressionId {
        let ty = self.index_type();
        self.expression(ExpressionKind::Integer(value), ty, span)
    }

    /// `value` as an `i64`.
    pub fn as_index(&mut self, value: ExpressionId) -> ExpressionId {
        let ty = self.index_type();
        self.convert(value, ty)
    }

    /// The storage of a variable.
    pub fn variable(&mut self, variable: VariableId, span: Span) -> ExpressionId {
        self.expression(ExpressionKind::Variable(variable), self[variable].ty, span)
    }

    /// The variable or chain of members that `place` is, if it is one.
    pub fn path_of(&self, place: ExpressionId) -> Option<VariableId> {
        if let ExpressionKind::Variable(variable) = self[place].kind {
            Some(variable)
        } else {
            None
        }
    }

    /// A member of the record that `holder` is or points to, or `None` if there is no such.
    pub fn member(
        &mut self,
        holder: ExpressionId,
        name: Symbol,
        span: Span,
    ) -> Option<ExpressionId> {
        let parent = self.path_of(holder);
        let record = if let TypeKind::Pointer(_) = self.kind(self[holder].ty) {
            self.target(holder, span)?
        } else {
            holder
        };
        let TypeKind::Record(number) = self.kind(self[record].ty) else { return None };
        let (index, &Member { ty, .. }) = self.records[number]
            .members
            .iter()
            .enumerate()
            .find(|(_, member)| member.name == name)?;
        let place = self.expression(ExpressionKind::Member { record, index }, ty, span);
        Some(match parent {
            Some(parent) => self.member_path(parent, index, name, place),
            None => place,
        })
    }

    /// Gives `place`, which is a part of `parent`, the variable that `key` stands for there.
    pub fn member_path(
        &mut self,
        parent: VariableId,
        key: usize,
        name: Symbol,
        place: ExpressionId,
    ) -> ExpressionId {
        let Expression { ty, span, .. } = self[place];
        let path = self.members.get(&(parent, key)).copied().unwrap_or_else(|| {
            let Variable { storage, scope, span, .. } = self[parent];
            let member = Variable {
                storage,
                home: Home::Place(place),
                parent: Some(parent),
                ..Variable::local(name, ty, span, scope)
            };
            let path = self.add_variable(member);
            self.members.insert((parent, key), path);
            path
        });
        self.variable(path, span)
    }

    /// What a pointer leads to.
    pub fn target(&mut self, pointer: ExpressionId, span: Span) -> Option<ExpressionId> {
        let TypeKind::Pointer(ty) = self.kind(self[pointer].ty) else { return None };
        Some(self.expression(ExpressionKind::Target(pointer), ty, span))
    }

    /// The element of an array, or of what a pointer leads to, at an index of the source's.
    pub fn element_at(
        &mut self,
        base: ExpressionId,
        index: ExpressionId,
        span: Span,
    ) -> Option<ExpressionId> {
        let ty = self.element(self[base].ty)?;
        let index = self.position(self[base].ty, index);
        Some(self.expression(ExpressionKind::Element { base, index }, ty, span))
    }

    /// How many elements of an array lie before the one at `index`.
    pub fn position(&mut self, array: Type, index: ExpressionId) -> ExpressionId {
        let span = self[index].span;
        let index = self.as_index(index);
        match self.kind(array) {
            TypeKind::Array { lower, .. } if lower != Bound::Constant(0) => {
                let lower = self.bound(lower, span);
                self.binary(Operator::Subtract, index, lower, span)
            }
            _ => index,
        }
    }

    /// A bound as an `i64`.
    pub fn bound(&mut self, bound: Bound, span: Span) -> ExpressionId {
        match bound {
            Bound::Constant(value) => self.index_constant(value, span),
            Bound::Stored(place) => place,
            Bound::Unknown => self.index_constant(0, span),
        }
    }

    /// One part of a descriptor. Its base has the type of a pointer to `element`.
    pub fn descriptor_part(
        &mut self,
        descriptor: ExpressionId,
        kind: BoundKind,
        element: Type,
    ) -> ExpressionId {
        let ty = if kind == BoundKind::Base {
            self.ty(TypeKind::Pointer(element))
        } else {
            self.index_type()
        };
        self.expression(ExpressionKind::Bound { descriptor, kind }, ty, self[descriptor].span)
    }

    /// The address of `place`.
    pub fn address(&mut self, place: ExpressionId) -> ExpressionId {
        let ty = self.ty(TypeKind::Pointer(self[place].ty));
        self.expression(ExpressionKind::Address(place), ty, self[place].span)
    }

    /// `value` as a `ty`.
    pub fn convert(&mut self, value: ExpressionId, ty: Type) -> ExpressionId {
        if self[value].ty == ty {
            value
        } else {
            self.expression(ExpressionKind::Convert(value), ty, self[value].span)
        }
    }

    /// Arithmetic in the type of `left`, to which `right` is converted.
    pub fn binary(
        &mut self,
        operator: Operator,
        left: ExpressionId,
        right: ExpressionId,
        span: Span,
    ) -> ExpressionId {
        let ty = self[left].ty;
        let right = if let TypeKind::Pointer(_) = self.kind(ty) {
            self.as_index(right)
        } else {
            self.convert(right, ty)
        };
        self.expression(ExpressionKind::Binary(operator, left, right), ty, span)
    }

    /// `target = value`.
    pub fn assign(
        &mut self,
        target: ExpressionId,
        value: ExpressionId,
        span: Span,
    ) -> ExpressionId {
        let value = self.convert(value, self[target].ty);
        self.expression(
            ExpressionKind::Assign { target, value, gives_old: false },
            self[target].ty,
            span,
        )
    }

    /// What a clause names, if `place` leads from a variable to storage.
    pub fn designator(&self, place: ExpressionId) -> Option<Designator> {
        if let Some(variable) = self.path_of(place) {
            return Some(Designator::Variable(variable));
        }
        let is_place = |&part: &ExpressionId| self[part].kind.is_place();
        let parts = || {
            std::iter::successors(Some(place).filter(is_place), |&part| {
                self[part].kind.operands().next().filter(is_place)
            })
        };
        let root = match &self[parts().last()?].kind {
            ExpressionKind::Variable(variable) => *variable,
            ExpressionKind::OpaquePlace(fragment) => {
                self.events(fragment).iter().find_map(|event| match event {
                    Event::Use(used) => Some(used.variable),
                    _ => None,
                })?
            }
            _ => return None,
        };
        let members = std::iter::successors(self[root].parent, |&outer| self[outer].parent).count();
        Some(Designator::Expression {
            place,
            root,
            depth: (parts().count().max(2) - 1 + members) as u32,
        })
    }
}
