//! Array shapes, and the descriptors that hold those that only a run can tell.

use smallvec::SmallVec;

use super::*;
use crate::sema::{Event, Operator};

/// No compiler allows more dimensions.
const GREATEST_RANK: usize = 15;

/// The dimensions of an array as they are declared, innermost first.
pub type Shape = SmallVec<[Dimension; 3]>;

#[derive(Clone, Copy)]
pub struct Dimension {
    lower: Option<ExpressionId>,
    upper: Upper,
}

#[derive(Clone, Copy, PartialEq)]
enum Upper {
    Given(ExpressionId),
    /// `:`, which leaves it to a descriptor.
    Deferred,
    /// `*`
    Assumed,
}

/// Whether the array is passed or held as a descriptor.
pub fn is_deferred(shape: &Shape) -> bool {
    shape.iter().any(|dimension| dimension.upper == Upper::Deferred)
}

impl Parser<'_> {
    pub(super) fn shape(&mut self, entity: &Entity) -> Shape {
        let list = entity.shape.clone().filter(|_| !self.has_assumed_rank(entity));
        let items = self.items(list.unwrap_or_default());
        if items.len() > GREATEST_RANK {
            self.report(
                codes::LIMIT
                    .at(entity.span, format!("this has more than {GREATEST_RANK} dimensions")),
            );
        }
        items
            .into_iter()
            .take(GREATEST_RANK)
            .map(|item| self.within(item, Self::dimension))
            .collect()
    }

    pub(super) fn has_assumed_rank(&self, entity: &Entity) -> bool {
        entity.shape.clone().is_some_and(|shape| self.source.folded[shape].trim_ascii() == b"..")
    }

    fn dimension(&mut self) -> Dimension {
        let first = self.until(b":");
        let (lower, last) = if self.eat(":") {
            (Some(first).filter(|first| !first.is_empty()), self.take_rest())
        } else {
            (None, first)
        };
        let upper = match self.source.folded[last.clone()].trim_ascii() {
            b"" => Upper::Deferred,
            b"*" => Upper::Assumed,
            _ => Upper::Given(self.index_in(last)),
        };
        Dimension { lower: lower.map(|lower| self.index_in(lower)), upper }
    }

    fn index_in(&mut self, range: Range<usize>) -> ExpressionId {
        let ty = self.outline.index_type();
        let value = match self.expression_in(range.clone()) {
            Some(value) => self.known_or(value, range, ty),
            None => self.opaque(range, Some(ty)),
        };
        self.outline.as_index(value)
    }

    fn constant_lower(&self, dimension: Dimension) -> Option<i64> {
        dimension.lower.map_or(Some(1), |lower| self.outline.constant(lower))
    }

    fn constant_extent(&self, dimension: Dimension) -> Option<Bound> {
        match dimension.upper {
            Upper::Given(upper) => {
                let extent = self
                    .outline
                    .constant(upper)?
                    .checked_sub(self.constant_lower(dimension)?)?
                    .checked_add(1)?;
                Some(Bound::Constant(extent.max(0)))
            }
            Upper::Assumed => Some(Bound::Unknown),
            Upper::Deferred => None,
        }
    }

    /// The type of an array whose bounds are all constants; of a scalar, `element`.
    pub(super) fn static_array(&mut self, element: Type, shape: &Shape) -> Option<Type> {
        shape.iter().try_fold(element, |element, &dimension| {
            let lower = Bound::Constant(self.constant_lower(dimension)?);
            let extent = self.constant_extent(dimension)?;
            Some(self.outline.ty(TypeKind::Array { element, lower, extent, stride: None }))
        })
    }

    /// The type of an array whose bounds are constants that only the code that is not lowered knows.
    pub(super) fn unevaluated_array(
        &mut self,
        entity: &Entity,
        element: Type,
        shape: &Shape,
    ) -> Type {
        let name = self.show(entity.name);
        let mut ty = element;
        for (number, &dimension) in (1..).zip(shape) {
            let [lower, extent] = ["lbound", "size"].map(|inquiry| {
                Bound::Stored(self.inquiry_in_text(inquiry, &name, number, &[], entity.span))
            });
            let lower = self.constant_lower(dimension).map_or(lower, Bound::Constant);
            let extent = self.constant_extent(dimension).unwrap_or(extent);
            ty = self.outline.ty(TypeKind::Array { element: ty, lower, extent, stride: None });
        }
        ty
    }

    /// `inquiry(array, dimension)` as code that is not lowered.
    pub(super) fn inquiry_in_text(
        &mut self,
        inquiry: &str,
        array: &str,
        dimension: usize,
        events: &[Event],
        span: Span,
    ) -> ExpressionId {
        let text = self.intern(&format!("{inquiry}({array}, {dimension})"));
        let fragment = self.outline.fragment(text, events.iter().copied());
        let ty = self.outline.index_type();
        self.outline.expression(ExpressionKind::Opaque(fragment), ty, span)
    }

    /// A variable for what `descriptor` leads to, which has all its bounds there as a pointer has.
    pub(super) fn pointee(&mut self, descriptor: VariableId, element: Type) -> VariableId {
        let Variable { ty, span, .. } = self.outline[descriptor];
        let rank = if let TypeKind::Descriptor(rank) = self.outline.kind(ty) { rank } else { 0 };
        let shape =
            Shape::from_elem(Dimension { lower: None, upper: Upper::Deferred }, rank.into());
        let place = self.outline.variable(descriptor, span);
        let pointer = Entity { is_pointer: true, ..Entity::default() };
        let data = self.described(&pointer, element, &shape, place);
        self.variable_through(descriptor, data)
    }

    /// The data that `descriptor` leads to, with the type that reads its bounds from there.
    pub(super) fn described(
        &mut self,
        entity: &Entity,
        element: Type,
        shape: &Shape,
        descriptor: ExpressionId,
    ) -> ExpressionId {
        let is_dynamic = entity.is_pointer || entity.is_allocatable;
        let may_have_gaps = !entity.is_allocatable && is_deferred(shape);
        let mut ty = element;
        for (index, &dimension) in (0..).zip(shape) {
            let [lower, extent, stride] = [BoundKind::Lower, BoundKind::Extent, BoundKind::Stride]
                .map(|part| self.outline.descriptor_part(descriptor, part(index), element));
            let lower = self
                .constant_lower(dimension)
                .filter(|_| !is_dynamic)
                .map_or(Bound::Stored(lower), Bound::Constant);
            let extent = self.constant_extent(dimension).unwrap_or(Bound::Stored(extent));
            ty = self.outline.ty(TypeKind::Array {
                element: ty,
                lower,
                extent,
                stride: may_have_gaps.then_some(stride),
            });
        }
        let base = self.outline.descriptor_part(descriptor, BoundKind::Base, ty);
        self.outline.expression(ExpressionKind::Target(base), ty, self.outline[descriptor].span)
    }

    /// The assignments that put an array's declared bounds in its descriptor.
    pub(super) fn bound_assignments(
        &mut self,
        element: Type,
        shape: &Shape,
        descriptor: ExpressionId,
    ) -> Vec<ExpressionId> {
        let outline = &mut self.outline;
        let mut assignments = Vec::new();
        let span = outline[descriptor].span;
        let index_type = outline.index_type();
        let [zero, one] = [0, 1].map(|value| outline.index_constant(value, span));
        let mut step = outline.expression(ExpressionKind::SizeOf(element), index_type, span);
        for (index, dimension) in (0..).zip(shape) {
            let [lower, extent, stride] = [BoundKind::Lower, BoundKind::Extent, BoundKind::Stride]
                .map(|part| outline.descriptor_part(descriptor, part(index), element));
            assignments.push(outline.assign(lower, dimension.lower.unwrap_or(one), span));
            if dimension.upper != Upper::Deferred {
                assignments.push(outline.assign(stride, step, span));
                step = outline.binary(Operator::MULTIPLY, stride, extent, span);
            }
            if let Upper::Given(mut count) = dimension.upper {
                if dimension.lower.is_some() {
                    let last = outline.binary(Operator::Subtract, count, lower, span);
                    count = outline.binary(Operator::ADD, last, one, span);
                }
                let count = outline.binary(Operator::MAX, count, zero, span);
                assignments.push(outline.assign(extent, count, span));
            }
        }
        assignments
    }
}
