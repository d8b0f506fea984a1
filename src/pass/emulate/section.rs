//! Reading a section's shape from its `varType` and its bounds.

use super::{Pass, Step};
use crate::dialect::acc::{self, GetBoundKind};
use crate::dialect::arith::BinaryKind::{AddI, SubI};
use crate::ir::{Operation, StructType, Type, TypeKind, Value};

/// A section in the words of a descriptor.
pub(super) struct Shape {
    pub element_size: u64,
    /// The fields of each [`Dimension`](super::abi::Dimension), outermost first.
    pub dimensions: Vec<[Value; 4]>,
}

impl Pass {
    pub(super) fn shape(&mut self, entry: &acc::DataEntry) -> Step<Shape> {
        let mut ty = entry.var_type;
        let mut dimensions = Vec::new();
        for &bounds in entry.bounds.iter().rev() {
            let bounds = self.bounds(bounds)?;
            let mut is_row = false;
            if !dimensions.is_empty() && !bounds.stride_in_bytes {
                (ty, is_row) = match (self.row_element(ty), self.builder.type_kind(ty)) {
                    (Some(element), _) => (element, true),
                    (None, &TypeKind::Array(element, _)) => (element, false),
                    _ => return Err("it has more bounds than its `varType` has dimensions".into()),
                };
            }
            let stride = match bounds.stride {
                Some(stride) if bounds.stride_in_bytes => self.widen(stride),
                Some(stride) if self.constant(stride) != Some(1) => {
                    return Err("its section skips elements".into());
                }
                _ => self.number(self.builder.size_of(ty) as i64),
            };
            let [lower, extent] =
                [GetBoundKind::LowerBound, GetBoundKind::Extent].map(|it| self.bound(&bounds, it));
            dimensions.push([lower, extent, stride, self.number(is_row.into())]);
        }
        Ok(Shape { element_size: self.builder.size_of(ty), dimensions })
    }

    /// Whether an entry op names the target of a pointer, with no length.
    pub(super) fn names_target(&self, entry: &acc::DataEntry) -> bool {
        let extent = |bounds| self.constant(self.bounds(bounds).ok()?.extent?);
        matches!(entry.bounds[..], [bounds] if extent(bounds) == Some(0))
    }

    pub(super) fn get_bound(&mut self, operation: Operation, get: &acc::GetBound) -> Step {
        let bounds = self.bounds(get.bounds)?;
        let number = self.bound(&bounds, get.kind);
        let index = self.builder.resize_int(number, Type::INDEX, true);
        self.replace(operation, index)
    }

    fn bounds(&self, value: Value) -> Step<acc::Bounds> {
        let bounds = self.builder.defining_op(value).and_then(acc::Bounds::of);
        Ok(bounds.ok_or("its bounds do not come from `acc.bounds`")?)
    }

    /// One number of a dimension as an `i64`, worked out from the others if it is not given.
    fn bound(&mut self, bounds: &acc::Bounds, kind: GetBoundKind) -> Value {
        let (first, other, second) = match (kind, bounds.extent, bounds.upper_bound) {
            (GetBoundKind::LowerBound, ..) => return self.widen_or(bounds.lower_bound, 0),
            (GetBoundKind::Stride, ..) => return self.widen_or(bounds.stride, 1),
            (GetBoundKind::Extent, Some(given), _) | (GetBoundKind::UpperBound, _, Some(given)) => {
                return self.widen(given);
            }
            (GetBoundKind::Extent, None, upper) => (SubI, upper, AddI),
            (GetBoundKind::UpperBound, extent, None) => (AddI, extent, SubI),
        };
        let (other, lower) = (self.widen_or(other, 0), self.widen_or(bounds.lower_bound, 0));
        let moved = self.binary(first, other, lower);
        let one = self.number(1);
        self.binary(second, moved, one)
    }

    /// What a row holds, if `ty` stands for a pointer to one.
    fn row_element(&self, ty: Type) -> Option<Type> {
        let TypeKind::Struct(StructType { name: Some(name), .. }) = self.builder.type_kind(ty)
        else {
            return None;
        };
        let is_row = self.builder.bytes(*name).starts_with(b"acc.row");
        match self.builder.type_kind(self.builder.member_type(ty, 1).filter(|_| is_row)?) {
            &TypeKind::Array(element, _) => Some(element),
            _ => None,
        }
    }
}
