//! The identity and the combining step of each reduction operator, on any type made of scalars.

use super::section::{Axis, map_pair};
use super::values::INDEX;
use super::{Emitter, Host};
use crate::dialect::acc;
use crate::directive::ReductionOperator::{self, *};
use crate::ir::Value;
use crate::sema::{self, Extent, Operator, Scalar, TypeKind};

/// The dialect's name for an operator.
pub fn dialect_operator(operator: ReductionOperator) -> acc::ReductionOperator {
    match operator {
        Add => acc::ReductionOperator::Add,
        Multiply => acc::ReductionOperator::Mul,
        Max => acc::ReductionOperator::Max,
        Min => acc::ReductionOperator::Min,
        BitAnd => acc::ReductionOperator::BitAnd,
        BitOr => acc::ReductionOperator::BitOr,
        BitXor => acc::ReductionOperator::BitXor,
        And => acc::ReductionOperator::LogicalAnd,
        Or => acc::ReductionOperator::LogicalOr,
        Eqv => acc::ReductionOperator::Eqv,
        Neqv => acc::ReductionOperator::Neqv,
    }
}

/// What `operator` comes to on a type. A Boolean result is always 0 or 1.
fn effective(operator: ReductionOperator, scalar: Scalar) -> ReductionOperator {
    match (scalar, operator) {
        (Scalar::Boolean { .. }, Add | Max | BitOr) => Or,
        (Scalar::Boolean { .. }, Multiply | Min | BitAnd) => And,
        _ => operator,
    }
}

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    /// Fills the storage at `address` with the operator's identity.
    pub(super) fn set_identity(
        &mut self,
        operator: ReductionOperator,
        ty: sema::Type,
        address: Value,
    ) {
        self.for_each_scalar(ty, [address; 2], &mut |emitter, scalar, [address, _]| {
            let Some(scalar) = scalar else {
                let operation = format!("identity of {}", Operator::Reduction(operator).name());
                emitter.host.unknown(&operation, &[address], None);
                return;
            };
            let identity = match effective(operator, scalar) {
                Add | BitOr | BitXor | Or | Neqv => emitter.constant(scalar, 0),
                Multiply | And | Eqv => emitter.constant(scalar, 1),
                BitAnd => emitter.constant(scalar, -1),
                Max => emitter.code().lowest(scalar),
                Min => emitter.code().highest(scalar),
            };
            emitter.code().store(identity, address);
        });
    }

    /// Combines the second piece of storage into the first.
    pub(super) fn combine_into(
        &mut self,
        operator: ReductionOperator,
        ty: sema::Type,
        addresses: [Value; 2],
    ) {
        self.for_each_scalar(ty, addresses, &mut |emitter, scalar, addresses| {
            let Some(scalar) = scalar else {
                let operation = format!("combine with {}", Operator::Reduction(operator).name());
                emitter.host.unknown(&operation, &addresses, None);
                return;
            };
            let code = emitter.code();
            let ty = code.scalar_type(scalar);
            let [result, partial] = addresses.map(|address| code.load(address, ty));
            let combined = code.binary(
                Operator::Reduction(effective(operator, scalar)),
                scalar,
                result,
                partial,
            );
            code.store(combined, addresses[0]);
        });
    }

    /// Visits each scalar in a `ty`. One of an opaque type has no arithmetic.
    fn for_each_scalar(
        &mut self,
        ty: sema::Type,
        addresses: [Value; 2],
        body: LeafAction<'_, Self>,
    ) {
        crate::stack::grow(|| match self.info.type_kind(ty) {
            TypeKind::Scalar(scalar) => body(self, Some(scalar), addresses),
            TypeKind::Opaque => body(self, None, addresses),
            TypeKind::Array { element, extent: Extent::Constant(count) } => {
                let (lower, extent) = (self.constant(INDEX, 0), self.constant(INDEX, count as i64));
                let axis = Axis {
                    lower,
                    extent,
                    unit: self.host.ir_type(element),
                    scale: None,
                    is_row: false,
                };
                self.for_each_element(&[axis], addresses, &mut |emitter, elements| {
                    emitter.for_each_scalar(element, elements, body)
                });
            }
            _ => {
                for field in self.info.fields(ty) {
                    let offset = field.offset.unwrap_or(0) as i64;
                    let members =
                        map_pair(addresses, |record| self.code().byte_address(record, offset));
                    self.for_each_scalar(field.ty, members, body);
                }
            }
        });
    }
}

/// What is done at a pair of leaves, whose arithmetic may not be known.
type LeafAction<'a, E> = &'a mut dyn FnMut(&mut E, Option<Scalar>, [Value; 2]);
