//! The values and the addresses of an outline's expressions.

use super::*;
use crate::code::Relation;
use crate::emit::{INDEX, UNSIGNED};
use crate::sema::{Operator, Scalar};
use crate::stack;

impl Lowering<'_> {
    pub(super) fn value(&mut self, id: ExpressionId) -> Value {
        let fixed = self.own_bound(id).and_then(|part| self.fixed_bounds.get(&part).copied());
        fixed.unwrap_or_else(|| stack::grow(|| self.compute(id)))
    }

    /// The part of a descriptor that `place` is, unless a region has its own copy of that.
    fn own_bound(&self, place: ExpressionId) -> Option<(VariableId, BoundKind)> {
        let ExpressionKind::Bound { descriptor, kind } = self.outline[place].kind else {
            return None;
        };
        let variable = self.outline.path_of(descriptor)?;
        self.acc.binding(variable).is_none().then_some((variable, kind))
    }

    fn compute(&mut self, id: ExpressionId) -> Value {
        let Expression { ref kind, ty, span } = self.outline[id];
        let result = self.ir_type(ty);
        if let Some(constant) = self.outline.constant(id) {
            return self.code.integer(result, constant.into());
        }
        match *kind {
            ExpressionKind::Integer(value) => self.code.integer(result, value.into()),
            ExpressionKind::Float(ref bits) => match self.outline.scalar(ty) {
                Some(Scalar::Float(format)) => self.code.float(format, **bits),
                _ => self.code.zero(result),
            },
            ExpressionKind::Address(place) => self.address(place),
            ExpressionKind::Allocate => self.allocate(self.outline.element(ty).unwrap_or(ty)),
            ExpressionKind::SizeOf(measured) => self.size(measured),
            ExpressionKind::Convert(operand) => {
                let value = self.value(operand);
                emit::convert(self, value, self.outline[operand].ty, ty)
            }
            ExpressionKind::Binary(operator, left, right) => {
                let operands = [left, right].map(|operand| self.value(operand));
                emit::operate(self, operator, ty, operands)
            }
            ExpressionKind::Negate(operand) => self.negate(operand),
            ExpressionKind::Compare(..) | ExpressionKind::Not(_) => {
                let holds = self.condition(id);
                self.code.truth(holds, self.outline.scalar(ty).unwrap_or(INDEX))
            }
            ExpressionKind::Assign { target, value, gives_old } => {
                self.assignment(target, value, gives_old)
            }
            ExpressionKind::Let(variable, value) => {
                let value = self.value(value);
                self.addresses[variable.0 as usize] = Some(self.spill(value));
                value
            }
            ExpressionKind::Sequence(first, second) => {
                self.value(first);
                self.value(second)
            }
            ExpressionKind::Opaque(ref fragment) => {
                self.code.locate(span);
                self.call(fragment, Some(result))
            }
            _ => {
                let address = self.address(id);
                self.load(address, result)
            }
        }
    }

    pub(super) fn condition(&mut self, id: ExpressionId) -> Value {
        match self.outline[id].kind {
            ExpressionKind::Compare(relation, left, right) => self.compare(relation, left, right),
            ExpressionKind::Not(operand) => {
                let holds = stack::grow(|| self.condition(operand));
                self.code.not(holds)
            }
            ExpressionKind::Opaque(ref fragment) => self.call(fragment, Some(ir::Type::I1)),
            _ => match (self.value(id), self.arithmetic(id)) {
                (value, Some(scalar)) => {
                    let is_pointer = self.code.type_of(value) == ir::Type::PTR;
                    let number =
                        if is_pointer { self.code.ptr_to_int(value, ir::Type::I64) } else { value };
                    self.code.is_true(number, scalar)
                }
                (value, None) => self.unknown("is true", &[value], Some(ir::Type::I1)),
            },
        }
    }

    /// How an expression's values compare, if that is known.
    fn arithmetic(&self, id: ExpressionId) -> Option<Scalar> {
        match self.outline.kind(self.outline[id].ty) {
            TypeKind::Scalar(scalar) => Some(scalar),
            TypeKind::Pointer(_) => Some(UNSIGNED),
            _ => None,
        }
    }

    fn compare(&mut self, relation: Relation, left: ExpressionId, right: ExpressionId) -> Value {
        let operands = [left, right].map(|operand| self.value(operand));
        match self.arithmetic(left) {
            Some(scalar) => self.code.compare(relation, scalar, operands[0], operands[1]),
            None => {
                self.unknown(&format!("{relation:?}").to_lowercase(), &operands, Some(ir::Type::I1))
            }
        }
    }

    fn negate(&mut self, operand: ExpressionId) -> Value {
        match (self.value(operand), self.arithmetic(operand)) {
            (value, Some(scalar)) => self.code.negate(value, scalar),
            (value, None) => self.unknown("negate", &[value], Some(self.code.type_of(value))),
        }
    }

    fn assignment(&mut self, target: ExpressionId, value: ExpressionId, gives_old: bool) -> Value {
        let address = self.address(target);
        let outer = self.assigned.replace((target, address));
        let old = gives_old.then(|| self.value(target));
        let new = self.value(value);
        self.assigned = outer;
        self.store(new, address);
        self.fixed_bounds.extend(self.own_bound(target).map(|part| (part, new)));
        old.unwrap_or(new)
    }

    pub(super) fn address(&mut self, id: ExpressionId) -> Value {
        if let Some((_, address)) = self.assigned.filter(|assigned| assigned.0 == id) {
            return address;
        }
        let outline = self.outline;
        stack::grow(|| match outline[id].kind {
            ExpressionKind::Variable(variable) => self.variable_address(variable),
            ExpressionKind::Member { record, index } => self.member(record, index),
            ExpressionKind::Element { base, index } => self.element(base, index, outline[id].ty),
            ExpressionKind::Target(pointer) => self.value(pointer),
            ExpressionKind::Bound { descriptor, kind } => {
                let descriptor = self.address(descriptor);
                self.code.byte_address(descriptor, kind.offset())
            }
            ExpressionKind::OpaquePlace(ref fragment) => self.call(fragment, Some(ir::Type::PTR)),
            _ => {
                let value = self.value(id);
                self.spill(value)
            }
        })
    }

    pub(super) fn variable_address(&mut self, variable: VariableId) -> Value {
        match self.acc.binding(variable) {
            Some(binding) => binding.address(&mut self.code),
            None => self.storage(variable),
        }
    }

    pub(super) fn storage(&mut self, variable: VariableId) -> Value {
        if let Some(address) = self.addresses[variable.0 as usize] {
            return address;
        }
        match self.outline[variable].home {
            Home::Global { symbol, offset } => {
                let global = self.global(variable, symbol);
                self.code.byte_address(global, offset as i64)
            }
            Home::Place(place) => self.address(place),
            Home::Slot | Home::Alias(_) => self.declare(variable),
        }
    }

    /// Gives a variable its storage, here.
    pub(super) fn declare(&mut self, variable: VariableId) -> Value {
        let address = match self.outline[variable].home {
            Home::Slot => {
                let ty = self.ir_type(self.outline[variable].ty);
                self.code.slot(ty, 1)
            }
            Home::Alias(place) => self.address(place),
            Home::Global { .. } | Home::Place(_) => return Value::default(),
        };
        *self.addresses[variable.0 as usize].insert(address)
    }

    fn allocate(&mut self, array: Type) -> Value {
        let count = self.count(array).unwrap_or_else(|| self.code.index(1));
        let element = self.ir_type(self.outline.innermost(array));
        self.code.allocate(element, count, 1)
    }

    fn member(&mut self, record: ExpressionId, index: usize) -> Value {
        let address = self.address(record);
        let TypeKind::Record(number) = self.outline.kind(self.outline[record].ty) else {
            return address;
        };
        let Record { ref members, layout, .. } = self.outline.records[number];
        match layout {
            Some(_) => self.code.byte_address(address, members[index].offset as i64),
            None => self.unknown(
                &format!("member {}", self.info.names.text(members[index].name)),
                &[address],
                Some(ir::Type::PTR),
            ),
        }
    }

    fn element(&mut self, base: ExpressionId, index: ExpressionId, element: Type) -> Value {
        let kind = self.outline.kind(self.outline[base].ty);
        let start =
            if let TypeKind::Pointer(_) = kind { self.value(base) } else { self.address(base) };
        let index = self.value(index);
        let stride = match kind {
            TypeKind::Array { stride: Some(stride), .. } => self.value(stride),
            _ if self.outline.layout(element).is_none() => self.size(element),
            _ => {
                let element = self.ir_type(element);
                return self.code.element_address(element, start, index);
            }
        };
        let offset = self.code.binary(Operator::MULTIPLY, INDEX, index, stride);
        self.code.element_address(ir::Type::I8, start, offset)
    }
}
