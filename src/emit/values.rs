//! The host's expressions as the operands of `acc` ops.

use super::{Binding, Emitter, Host};
use crate::dialect::{arith, func, llvm};
use crate::ir::{AttributeKind, Op, Type, Value};
use crate::sema::{self, Expression, Scalar, TypeKind, Variable};

/// The type of indices, extents and trip counts.
pub const INDEX: Scalar = Scalar::Integer { bits: 64, signed: true };
/// The same bits, for values that have no sign.
pub const UNSIGNED: Scalar = Scalar::Integer { bits: 64, signed: false };

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    /// The arithmetic that a type has. A pointer has that of its address.
    pub(super) fn scalar(&self, ty: sema::Type) -> Scalar {
        match self.info.type_kind(ty) {
            TypeKind::Scalar(scalar) => scalar,
            TypeKind::Pointer(_) => UNSIGNED,
            _ => INDEX,
        }
    }

    /// A count or a queue. MLIR's integers have no sign, so an unsigned one is widened.
    pub(super) fn integer(&mut self, expression: Expression) -> Value {
        match self.scalar(self.info.type_of(expression)) {
            signed @ Scalar::Integer { signed: true, .. } => self.converted(expression, signed),
            _ => self.converted(expression, INDEX),
        }
    }

    /// The value of an expression as a `to`.
    pub(super) fn converted(&mut self, expression: Expression, to: Scalar) -> Value {
        if let (Scalar::Integer { .. }, Some(constant)) = (to, self.info.constant(expression)) {
            return self.constant(to, constant);
        }
        let value = self.host.value(expression);
        self.as_scalar(value, self.info.type_of(expression), to)
    }

    /// An integer constant, or 0 or 1 of any type.
    pub(super) fn constant(&mut self, scalar: Scalar, value: i64) -> Value {
        let code = self.code();
        match (scalar, code.scalar_type(scalar)) {
            (Scalar::Integer { .. }, ty) => code.integer(ty, value.into()),
            _ => code.number(scalar, value as i8),
        }
    }

    /// The condition of `if` or `self`.
    ///
    /// If `--canonicalize` can fold one to false, it drops the construct and keeps its exit ops.
    /// So unless it plainly depends on memory, it passes through a slot.
    pub(super) fn guard(&mut self, expression: Expression) -> Value {
        let condition = self.host.condition(expression);
        let code = self.code();
        if code.defining_op(condition).is_some_and(tests_memory) {
            return condition;
        }
        let slot = code.spill(condition);
        code.load(slot, Type::I1)
    }

    pub(super) fn variable_address(&mut self, variable: Variable) -> Value {
        match self.state().binding(variable) {
            Some(binding) => binding.address(self.code()),
            None => self.host.storage(variable),
        }
    }

    pub(super) fn pointer_value(&mut self, pointer: Variable) -> Value {
        if let Some(Binding::Value(value)) = self.state().binding(pointer) {
            return value;
        }
        let address = self.variable_address(pointer);
        self.code().load(address, Type::PTR)
    }
}

/// Whether `op` compares a value that has just been loaded or returned. Only an unsigned order,
/// or a bound at the end of the type's range, could decide that without the value.
fn tests_memory(op: Op<'_>) -> bool {
    use arith::IntegerPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt};
    let Some(compare) = arith::CmpI::of(op) else { return false };
    let context = op.context();
    let is_opaque = |value| {
        context
            .defining_op(value)
            .is_some_and(|source| llvm::Load::is(source) || func::Call::is(source))
    };
    let is_modest = |value| {
        let constant = context.defining_op(value).and_then(arith::Constant::of);
        constant.is_some_and(|constant| {
            matches!(
                context.attribute_kind(constant.value),
                AttributeKind::Integer(_, -0x7fff_0000..=0x7fff_0000)
            )
        })
    };
    let is_other = compare.lhs != compare.rhs && (is_opaque(compare.rhs) || is_modest(compare.rhs));
    matches!(compare.predicate, Eq | Ne | Sge | Sgt | Sle | Slt)
        && is_opaque(compare.lhs)
        && is_other
}
