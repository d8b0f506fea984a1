//! An outline's implementation of [`Host`].

use super::*;
use crate::emit::State;
use crate::sema::Designator;

impl<'a> Host<'a> for Lowering<'a> {
    const NEEDS_ADDRESSES: bool = true;

    fn code(&mut self) -> &mut Code<'a> {
        &mut self.code
    }

    fn state(&mut self) -> &mut State<'a> {
        &mut self.acc
    }

    fn ir_type(&mut self, ty: Type) -> ir::Type {
        self.ir_type(ty)
    }

    fn value(&mut self, expression: ExpressionId) -> Value {
        self.value(expression)
    }

    fn condition(&mut self, expression: ExpressionId) -> Value {
        self.condition(expression)
    }

    fn address(&mut self, place: ExpressionId) -> Value {
        self.address(place)
    }

    fn load(&mut self, address: Value, ty: ir::Type) -> Value {
        if self.is_sized(ty) {
            self.code.load(address, ty)
        } else {
            self.unknown("load", &[address], Some(ty))
        }
    }

    fn store(&mut self, value: Value, address: Value) {
        if self.is_sized(self.code.type_of(value)) {
            self.code.store(value, address);
        } else {
            self.unknown("store", &[value, address], None);
        }
    }

    fn storage(&mut self, variable: VariableId) -> Value {
        self.storage(variable)
    }

    fn handle(&mut self, designator: Designator) -> Option<Value> {
        self.outline.handle(designator).map(|pointer| self.address(pointer))
    }

    fn extent(&mut self, array: Type) -> Value {
        let TypeKind::Array { extent, .. } = self.outline.kind(array) else {
            return self.code.index(1);
        };
        self.bound(extent)
    }

    fn first_index(&mut self, array: Type) -> emit::Amount {
        match self.outline.kind(array) {
            TypeKind::Array { lower: Bound::Constant(lower), .. } => emit::Amount::Constant(lower),
            TypeKind::Array { lower, .. } => emit::Amount::Value(self.bound(lower)),
            _ => emit::Amount::Constant(0),
        }
    }

    fn stride(&mut self, array: Type) -> Option<Value> {
        let TypeKind::Array { stride, .. } = self.outline.kind(array) else { return None };
        stride.map(|stride| self.value(stride))
    }

    fn unknown(&mut self, operation: &str, operands: &[Value], result: Option<ir::Type>) -> Value {
        let call = self.host_call(format!("({operation})").as_bytes(), operands, result);
        result.map(|_| self.code.result(call)).unwrap_or_default()
    }

    fn body(&mut self, statement: StatementId) {
        self.statement(statement);
    }

    fn iteration(&mut self, repeat: StatementId, body: StatementId) {
        self.iteration(repeat, body);
    }

    fn define(&mut self, build: &dyn Fn(&mut Code<'a>) -> Operation) -> Operation {
        let point = self.code.set_insertion_point(self.module_end);
        let op = build(&mut self.code);
        self.code.set_insertion_point(point);
        self.finished.push(op);
        op
    }

    fn symbol(&mut self, function: FunctionId) -> Symbol {
        self.function(function).0
    }
}
