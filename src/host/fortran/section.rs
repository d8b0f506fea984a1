//! The sections in clauses, as positions and lengths.

use super::designator::{Designator, Subscript};
use super::*;
use crate::codes::rules;
use crate::directive::{DirectiveKind, ReductionOperator};
use crate::sema::{self, Length, Operator, Scalar};

impl Parser<'_> {
    /// The subscripts as the core takes them: outermost first, and counted from zero.
    pub(super) fn section(
        &mut self,
        designator: &Designator,
        start: usize,
        kind: DirectiveKind,
    ) -> Option<smallvec::SmallVec<[sema::Subscript; 2]>> {
        let given = designator.subscripts.len();
        let text = self.since(start);
        if given > 0
            && matches!(
                self.outline.kind(self.outline[designator.place].ty),
                TypeKind::Opaque { is_scalar: false, .. }
            )
        {
            self.assume_array(designator.place, given, text.clone());
        }
        let ty = self.outline[designator.place].ty;
        let span = self.span(text);
        if given > 0 && given != self.rank(ty) {
            let message = format!("the variable has rank {}, and not {given}", self.rank(ty));
            return self.refuse(rules::NOT_AN_ARRAY.at(span, message));
        }
        let dimensions: smallvec::SmallVec<[_; 4]> = self.outline.dimensions(ty).collect();
        designator
            .subscripts
            .iter()
            .rev()
            .zip(dimensions)
            .map(|(subscript, array)| self.subscript(subscript, array, kind))
            .collect()
    }

    /// What a clause subscripts is an array, whose bounds the code that is not lowered can tell.
    fn assume_array(&mut self, place: ExpressionId, rank: usize, text: Range<usize>) {
        let span = self.span(text.clone());
        let mut array = text.clone();
        self.within(text, |parser| {
            loop {
                let open = parser.until(b"(").end;
                if parser.group().is_none() {
                    break;
                }
                array.end = open;
            }
        });
        let name = String::from_utf8_lossy(&self.source.text[array.clone()]).into_owned();
        let events = self.uses(array, sema::Access::Read);
        let element = self.intern(&format!("{name}(...)"));
        let mut ty = self.unknown_type(element);
        for dimension in 1..=rank {
            let [lower, extent, stride] = ["lbound", "size", "stride in bytes"]
                .map(|inquiry| self.inquiry_in_text(inquiry, &name, dimension, &events, span));
            ty = self.outline.ty(TypeKind::Array {
                element: ty,
                lower: Bound::Stored(lower),
                extent: Bound::Stored(extent),
                stride: Some(stride),
            });
        }
        self.outline[place].ty = ty;
        if let Some(variable) = self.outline.path_of(place) {
            self.outline[variable].ty = ty;
        }
    }

    fn index(&mut self, range: Range<usize>) -> Option<ExpressionId> {
        let ty = self.outline.index_type();
        let index = self.required_as(range, ty)?;
        match self.outline.kind(self.outline[index].ty) {
            TypeKind::Scalar(Scalar::Integer { .. }) => Some(index),
            _ => self.refuse(
                rules::ARGUMENT_TYPE.at(self.outline[index].span, "a subscript must be an integer"),
            ),
        }
    }

    fn subscript(
        &mut self,
        Subscript { first, range, span }: &Subscript,
        array: Type,
        kind: DirectiveKind,
    ) -> Option<sema::Subscript> {
        let span = *span;
        let mut first = self.optional_index(first)?;
        let length = match range {
            None => Length::One,
            Some([last, stride]) => {
                let last = self.optional_index(last)?;
                let stride = self.optional_index(stride)?;
                match (last, stride.filter(|&stride| self.outline.constant(stride) != Some(1))) {
                    (None, None) => Length::Rest,
                    (Some(last), None) => Length::Count(self.count(&mut first, last, array, span)),
                    (_, Some(stride)) if kind == DirectiveKind::Update => {
                        Length::Count(self.hull(&mut first, last, stride, array, span)?)
                    }
                    (_, Some(_)) => {
                        let message = "only `update` can take a section with a stride";
                        return self.refuse(rules::UNSUPPORTED.at(span, message));
                    }
                }
            }
        };
        let lower = first.map(|first| self.outline.position(array, first));
        Some(sema::Subscript { lower, length, span })
    }

    /// The length of the shortest contiguous section around `first:last:stride`, which `update`
    /// may move instead (2.14.4). `first` becomes its first index.
    fn hull(
        &mut self,
        first: &mut Option<ExpressionId>,
        last: Option<ExpressionId>,
        stride: ExpressionId,
        array: Type,
        span: Span,
    ) -> Option<ExpressionId> {
        use Operator::{Divide, Subtract};
        let TypeKind::Array { lower, extent, .. } = self.outline.kind(array) else { return None };
        if self.outline.constant(stride) == Some(0) {
            return self.refuse(rules::ARGUMENT_TYPE.at(span, "a stride cannot be zero"));
        }
        if last.is_none() && extent == Bound::Unknown {
            return self.refuse(rules::UNKNOWN_SIZE.at(span, "this section needs a last index"));
        }
        let [zero, one] = [0, 1].map(|value| self.outline.index_constant(value, span));
        let [lower, extent] = [lower, extent].map(|bound| self.outline.bound(bound, span));
        let past = self.outline.binary(Operator::ADD, lower, extent, span);
        let upper = self.outline.binary(Subtract, past, one, span);
        let mut given = [first.unwrap_or(lower), last.unwrap_or(upper), stride]
            .map(|value| self.outline.as_index(value));
        let [from, to, step] = given.each_mut().map(|value| self.evaluate_once(value));

        let mut apply = |operator, left, right| self.outline.binary(operator, left, right, span);
        // The steps from the first element to the last, which are negative if there is no element.
        let mut steps = |to, from, [step, again]: [ExpressionId; 2]| {
            let distance = apply(Subtract, to, from);
            let distance = apply(Operator::ADD, distance, step);
            let elements = apply(Divide, distance, again);
            apply(Subtract, elements, one)
        };
        // The first index is evaluated before the length, so it is what holds the `given`.
        let first_steps = steps(given[1], from, [given[2], step]);
        let steps = steps(to, from, [step; 2]);
        let first_steps = apply(Operator::MAX, first_steps, zero);
        let travel = apply(Operator::MULTIPLY, first_steps, step);
        let back = apply(Operator::Reduction(ReductionOperator::Min), travel, zero);
        *first = Some(apply(Operator::ADD, given[0], back));
        let reversed = apply(Subtract, zero, step);
        let width = apply(Operator::MAX, step, reversed);
        let reach = apply(Operator::MULTIPLY, steps, width);
        let length = apply(Operator::ADD, reach, one);
        Some(apply(Operator::MAX, length, zero))
    }

    fn optional_index(&mut self, range: &Option<Range<usize>>) -> Option<Option<ExpressionId>> {
        range.clone().map_or(Some(None), |range| self.index(range).map(Some))
    }

    /// How many elements of `array` lie from `first`, or from its start, to `last`.
    fn count(
        &mut self,
        first: &mut Option<ExpressionId>,
        last: ExpressionId,
        array: Type,
        span: Span,
    ) -> ExpressionId {
        let first = match (first, self.outline.kind(array)) {
            (Some(first), _) => self.evaluate_once(first),
            (None, TypeKind::Array { lower, .. }) => self.outline.bound(lower, span),
            (None, _) => self.outline.index_constant(1, span),
        };
        let outline = &mut self.outline;
        let [zero, one] = [0, 1].map(|value| outline.index_constant(value, span));
        let mut count = outline.as_index(last);
        if outline.constant(first) != Some(1) {
            let distance = outline.binary(Operator::Subtract, count, first, span);
            count = outline.binary(Operator::ADD, distance, one, span);
        }
        outline.binary(Operator::MAX, count, zero, outline[count].span)
    }

    /// Makes `value` keep its result, and gives an expression that reads it again.
    fn evaluate_once(&mut self, value: &mut ExpressionId) -> ExpressionId {
        let Expression { ty, span, .. } = self.outline[*value];
        if self.outline.constant(*value).is_some() {
            return *value;
        }
        let kept = self.outline.add_variable(Variable::local(
            Symbol::EMPTY,
            ty,
            span,
            self.scopes.handle(),
        ));
        *value = self.outline.expression(ExpressionKind::Let(kept, *value), ty, span);
        self.outline.variable(kept, span)
    }
}
