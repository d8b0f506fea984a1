//! Conversions and operations on a host's types, including those that it knows nothing about.

use super::values::INDEX;
use super::{Emitter, Host};
use crate::ir::{Type, Value};
use crate::sema::{self, Operator, Scalar, TypeKind};

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    pub(super) fn is_opaque(&self, ty: sema::Type) -> bool {
        self.info.type_kind(ty) == TypeKind::Opaque
    }

    /// A value of type `from` as a `to`.
    pub(super) fn retype(&mut self, value: Value, from: sema::Type, to: sema::Type) -> Value {
        match (self.info.type_kind(from), self.info.type_kind(to)) {
            _ if from == to => value,
            (_, TypeKind::Scalar(scalar)) => self.as_scalar(value, from, scalar),
            (TypeKind::Pointer(_), TypeKind::Pointer(_)) => value,
            _ => self.opaque_conversion(value, to),
        }
    }

    /// A value of type `from` as a number. A pointer gives its address.
    pub(super) fn as_scalar(&mut self, value: Value, from: sema::Type, to: Scalar) -> Value {
        let (kind, scalar) = (self.info.type_kind(from), self.scalar(from));
        let code = self.code();
        match kind {
            TypeKind::Scalar(_) => code.convert(value, scalar, to),
            TypeKind::Pointer(_) => {
                let address = code.ptr_to_int(value, Type::I64);
                code.convert(address, scalar, to)
            }
            _ => {
                let result = code.scalar_type(to);
                self.host.unknown("convert", &[value], Some(result))
            }
        }
    }

    /// A number as a `to`.
    pub(super) fn as_type(&mut self, value: Value, from: Scalar, to: sema::Type) -> Value {
        match self.info.type_kind(to) {
            TypeKind::Scalar(scalar) => self.code().convert(value, from, scalar),
            _ => self.opaque_conversion(value, to),
        }
    }

    fn opaque_conversion(&mut self, value: Value, to: sema::Type) -> Value {
        let result = self.host.ir_type(to);
        self.host.unknown("convert", &[value], Some(result))
    }

    pub(super) fn index_operation(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Value {
        self.code().binary(operator, INDEX, left, right)
    }

    /// An operation in the type `ty`. A pointer's right operand is an `i64`.
    pub(super) fn operate(
        &mut self,
        operator: Operator,
        ty: sema::Type,
        [left, right]: [Value; 2],
    ) -> Value {
        match self.info.type_kind(ty) {
            TypeKind::Scalar(scalar) => self.code().binary(operator, scalar, left, right),
            TypeKind::Pointer(target) => {
                let index = if operator == Operator::Subtract {
                    self.code().negate(right, INDEX)
                } else {
                    right
                };
                if self.is_opaque(target) {
                    let size = self.size(target);
                    let size = self.materialize(size);
                    let bytes = self.index_operation(Operator::MULTIPLY, index, size);
                    return self.code().offset(left, Type::I8, bytes);
                }
                let element = self.sized_type(target);
                self.code().offset(left, element, index)
            }
            _ => {
                let result = self.host.ir_type(ty);
                self.host.unknown(operator.name(), &[left, right], Some(result))
            }
        }
    }
}
