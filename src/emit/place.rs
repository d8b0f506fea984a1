//! Evaluates what a data item names: its address, its type and its bounds.

use smallvec::SmallVec;

use super::values::INDEX;
use super::{Emitter, Host};
use crate::dialect::acc;
use crate::directive::DataAction;
use crate::ir::{Type, Value};
use crate::sema::{
    self, Bounds, Construct, DataItem, Designator, Dimension, Expression, Extent, Length, TypeKind,
};

/// A data item after its expressions have been evaluated.
#[derive(Clone, Debug, Default)]
pub struct Place {
    /// The base address.
    pub address: Value,
    /// Where the pointer that holds it is, if that may need to be attached.
    pub pointer: Option<Value>,
    pub var_type: Type,
    /// Outermost dimension first.
    pub ranges: Ranges,
    /// The `acc.bounds` of the ranges, innermost first.
    pub bounds: SmallVec<[Value; 2]>,
}

pub type Ranges = SmallVec<[Range; 1]>;

/// One evaluated dimension.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub lower: Amount,
    pub extent: Amount,
    /// The bytes from one element to the next, where the type cannot say.
    pub stride: Option<Amount>,
    /// The source's index of the element at position 0.
    pub first_index: Amount,
}

/// An `i64`. A constant stays one, as it can then be used in any region.
#[derive(Clone, Copy, Debug)]
pub enum Amount {
    /// Known now.
    Constant(i64),
    /// Known when the program runs.
    Value(Value),
}

impl Range {
    /// The range with `map` applied to each of its amounts that is not a constant.
    pub fn map(self, mut map: impl FnMut(Value) -> Amount) -> Range {
        let mut map = |amount| if let Amount::Value(value) = amount { map(value) } else { amount };
        Range {
            lower: map(self.lower),
            extent: map(self.extent),
            first_index: map(self.first_index),
            stride: self.stride.map(map),
        }
    }
}

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    pub(super) fn place(&mut self, construct: &Construct, item: &DataItem) -> Place {
        // The original may lie outside the compute region, and no `private` recipe reads it.
        let is_detached = item.action == DataAction::Private
            && construct.is_on_loop(item)
            && construct.compute.is_some();
        let (address, pointer) =
            if is_detached { (self.code().poison(Type::PTR), None) } else { self.base(item) };
        Place { address, pointer, ..self.extent_of(item) }
    }

    /// All of an item's place but its address.
    fn extent_of(&mut self, item: &DataItem) -> Place {
        let empty_at = |lower| {
            Ranges::from_buf([Range {
                lower,
                extent: Amount::Constant(0),
                stride: None,
                first_index: Amount::Constant(0),
            }])
        };
        match &item.bounds {
            Bounds::Whole => self.bounded(item, Ranges::new()),
            Bounds::Empty => self.bounded(item, empty_at(Amount::Constant(0))),
            Bounds::Given(dimensions) => {
                let ranges = self.ranges(dimensions, item.element);
                self.bounded(item, ranges)
            }
            &Bounds::Inherited { construct, item: index, start_only } => {
                let evaluated =
                    self.state().places.get(&construct).and_then(|places| places.get(index));
                let mut place = evaluated.cloned().unwrap_or_default();
                if let Some(outermost) = place.ranges.first().filter(|_| start_only) {
                    place.ranges =
                        Ranges::from_buf([Range { extent: Amount::Constant(0), ..*outermost }]);
                    place.bounds = self.bounds(&place.ranges);
                }
                place
            }
        }
    }

    pub(super) fn bounded(&mut self, item: &DataItem, ranges: Ranges) -> Place {
        let var_type = self.var_type(item.dimensions(), item.element);
        Place { var_type, bounds: self.bounds(&ranges), ranges, ..Place::default() }
    }

    /// An item's base address, and the address of the pointer that it is read from.
    pub(super) fn base(&mut self, item: &DataItem) -> (Value, Option<Value>) {
        let storage = match item.designator {
            Designator::Variable(pointer) if item.through_pointer && !item.attaches => {
                return (self.pointer_value(pointer), None);
            }
            Designator::Variable(variable) => self.variable_address(variable),
            Designator::Expression { place, .. } => self.host.address(place),
        };
        match item.through_pointer {
            true => (self.code().load(storage, Type::PTR), item.attaches.then_some(storage)),
            false => (storage, item.attaches.then(|| self.host.handle(item.designator)).flatten()),
        }
    }

    /// Whether the bounds have to carry their strides.
    pub(super) fn is_strided(&self, dimensions: &[Dimension]) -> bool {
        // Of the dimensions of an opaque type, nothing is known that a stride could say.
        let varies = |ty| self.info.layout(ty).is_none() && !self.is_opaque(ty);
        dimensions.iter().skip(1).any(|dimension| varies(dimension.ty))
            || dimensions.first().is_some_and(|outermost| self.info.has_stride(outermost.ty))
    }

    /// Whether a dimension goes through a pointer that an outer one has selected.
    pub(super) fn is_row(&self, dimension: &Dimension) -> bool {
        matches!(self.info.type_kind(dimension.ty), TypeKind::Pointer(_))
    }

    /// What one step of the outermost of `dimensions` covers.
    pub(super) fn var_type(&mut self, dimensions: &[Dimension], element: sema::Type) -> Type {
        let inner =
            dimensions.get(1..).filter(|_| !self.is_strided(dimensions)).unwrap_or_default();
        let mut ty = self.sized_type(element);
        for dimension in inner.iter().rev() {
            ty = match self.info.type_kind(dimension.ty) {
                TypeKind::Array { extent: Extent::Constant(count), .. } => {
                    self.code().array_type(ty, count)
                }
                TypeKind::Opaque => ty,
                _ => self.row_type(ty),
            };
        }
        // MLIR takes a `varType` that is a pointer for a mistake.
        if ty == Type::PTR { self.code().struct_type(&[ty], false) } else { ty }
    }

    /// The IR type of `ty`. One with no size, such as the target of a `void *`, counts as a byte.
    pub(super) fn sized_type(&mut self, ty: sema::Type) -> Type {
        let has_size =
            self.info.layout(ty).is_some() || self.info.type_kind(ty) == TypeKind::Opaque;
        if has_size { self.host.ir_type(ty) } else { Type::I8 }
    }

    fn row_type(&mut self, element: Type) -> Type {
        let next = self.state().rows.len();
        let number = *self.state().rows.entry(element).or_insert(next);
        let code = self.code();
        let fields = [Type::PTR, code.array_type(element, 0)];
        // The element's alignment must not make the struct larger than the pointer.
        let is_packed = code.align_of(element) > code.align_of(Type::PTR);
        code.named_struct_type(format!("acc.row.{number}"), &fields, is_packed)
    }

    pub(super) fn ranges(&mut self, dimensions: &[Dimension], element: sema::Type) -> Ranges {
        let mut ranges: Ranges = dimensions.iter().map(|dimension| self.range(dimension)).collect();
        if self.is_strided(dimensions) {
            let mut inner: Option<(Amount, sema::Type)> = None;
            for (range, dimension) in ranges.iter_mut().zip(dimensions).rev() {
                let stride = match (self.host.stride(dimension.ty), inner) {
                    (Some(stride), _) => Amount::Value(stride),
                    (None, None) => self.size(element),
                    (None, Some((stride, array))) => {
                        let extent = self.array_extent(array);
                        self.combine(stride, extent, sema::Operator::MULTIPLY, i64::wrapping_mul)
                    }
                };
                (range.stride, inner) = (Some(stride), Some((stride, dimension.ty)));
            }
        }
        ranges
    }

    pub(super) fn size(&mut self, ty: sema::Type) -> Amount {
        match self.info.layout(ty) {
            Some(layout) => Amount::Constant(layout.size as i64),
            None => Amount::Value(self.host.unknown(
                &format!("size of {}", self.info.type_name(ty)),
                &[],
                Some(Type::I64),
            )),
        }
    }

    fn range(&mut self, dimension: &Dimension) -> Range {
        let lower = dimension.lower.map_or(Amount::Constant(0), |lower| self.amount(lower));
        let extent = match (dimension.length, lower) {
            (Length::One, _) => Amount::Constant(1),
            (Length::Count(count), _) => self.amount(count),
            (Length::Rest, Amount::Constant(0)) => self.array_extent(dimension.ty),
            (Length::Rest, _) => {
                let whole = self.array_extent(dimension.ty);
                self.combine(whole, lower, sema::Operator::Subtract, i64::wrapping_sub)
            }
        };
        Range { lower, extent, stride: None, first_index: self.host.first_index(dimension.ty) }
    }

    pub(super) fn amount(&mut self, expression: Expression) -> Amount {
        self.info
            .constant(expression)
            .map_or_else(|| Amount::Value(self.converted(expression, INDEX)), Amount::Constant)
    }

    fn array_extent(&mut self, array: sema::Type) -> Amount {
        match self.info.type_kind(array) {
            TypeKind::Array { extent: Extent::Constant(count), .. } => {
                Amount::Constant(count as i64)
            }
            _ => Amount::Value(self.host.extent(array)),
        }
    }

    fn combine(
        &mut self,
        left: Amount,
        right: Amount,
        operator: sema::Operator,
        fold: fn(i64, i64) -> i64,
    ) -> Amount {
        if let (Amount::Constant(left), Amount::Constant(right)) = (left, right) {
            return Amount::Constant(fold(left, right));
        }
        let (left, right) = (self.materialize(left), self.materialize(right));
        Amount::Value(self.index_operation(operator, left, right))
    }

    pub(super) fn materialize(&mut self, amount: Amount) -> Value {
        match amount {
            Amount::Constant(constant) => self.constant(INDEX, constant),
            Amount::Value(value) => value,
        }
    }

    fn bounds(&mut self, ranges: &[Range]) -> SmallVec<[Value; 2]> {
        let bounds = |range: &Range| {
            let amounts = [
                range.lower,
                range.extent,
                range.stride.unwrap_or(Amount::Constant(1)),
                range.first_index,
            ];
            let [lower_bound, extent, stride, start_index] =
                amounts.map(|amount| Some(self.materialize(amount)));
            let stride_in_bytes = range.stride.is_some();
            acc::Bounds {
                lower_bound,
                extent,
                stride,
                start_index,
                stride_in_bytes,
                ..Default::default()
            }
            .value(self.code())
        };
        ranges.iter().rev().map(bounds).collect()
    }
}
