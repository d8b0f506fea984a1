//! C's side of OpenACC lowering: what the emitter asks for, and the variables that it rebinds.

use super::*;
use crate::emit::{self, Host, State};
use crate::host::c::ast::Place as Named;
use crate::sema::{self, ConstructId};

impl Lowering<'_> {
    pub(super) fn directive(&mut self, construct: ConstructId, lasts_for_scope: bool) {
        emit::construct(self, construct);
        if lasts_for_scope {
            self.defer(Cleanup::Directive(construct));
        }
    }

    /// The storage that a region has put in place of a variable's or a member's own.
    #[inline]
    pub(super) fn rebound_address(&mut self, variable: sema::Variable) -> Option<Value> {
        self.acc.binding(variable).map(|binding| binding.address(&mut self.code))
    }
}

impl<'a> Host<'a> for Lowering<'a> {
    fn code(&mut self) -> &mut Code<'a> {
        &mut self.code
    }

    fn state(&mut self) -> &mut State<'a> {
        &mut self.acc
    }

    fn ir_type(&mut self, ty: sema::Type) -> ir::Type {
        self.ir_type(ty.into())
    }

    fn value(&mut self, expression: sema::Expression) -> Value {
        self.value(expression.into())
    }

    fn condition(&mut self, expression: sema::Expression) -> Value {
        self.condition(expression.into())
    }

    fn address(&mut self, place: sema::Expression) -> Value {
        self.place(place.into()).address
    }

    fn assign(&mut self, place: sema::Expression, value: Value) {
        let place = self.place(place.into());
        self.store(place, value);
    }

    fn storage(&mut self, variable: sema::Variable) -> Value {
        match self.ast.place(variable) {
            Named::Variable(variable) => self.variable_place(variable).address,
            Named::Member(path) => self.place(path.expression).address,
        }
    }

    fn extent(&mut self, array: sema::Type) -> Value {
        match self.ast.types.kind(array.into()) {
            TypeKind::Array { length, .. } => self.extent(length),
            _ => self.code.index(1),
        }
    }

    fn body(&mut self, statement: sema::Statement) {
        self.statement(statement.into());
    }

    fn iteration(&mut self, repeat: sema::Statement, body: sema::Statement) {
        self.loop_body(repeat.into(), body.into());
    }

    fn define(&mut self, build: &dyn Fn(&mut Code<'a>) -> Operation) -> Operation {
        let operation = self.in_module(|this| build(&mut this.code));
        self.finished.push(operation);
        operation
    }

    fn symbol(&mut self, function: sema::Function) -> ir::Symbol {
        self.function_symbol(function.into())
    }
}
