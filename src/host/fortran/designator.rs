//! Variables with their subscripts and components.

use smallvec::SmallVec;

use super::*;

/// One subscript: an index, or a range with either end left out.
#[derive(Clone)]
pub struct Subscript {
    pub first: Option<Range<usize>>,
    /// For a range, its last index and its stride.
    pub range: Option<[Option<Range<usize>>; 2]>,
    pub span: Span,
}

/// Storage, and the subscripts that end its text, which have not been applied.
pub struct Designator {
    pub place: ExpressionId,
    pub subscripts: SmallVec<[Subscript; 3]>,
    /// The descriptor that `place` is reached through.
    pub descriptor: Option<ExpressionId>,
}

impl Parser<'_> {
    /// Reads what follows the name of `variable`, which is at `name`.
    pub(super) fn designator(&mut self, variable: VariableId, name: Range<usize>) -> Designator {
        let start = name.start;
        let span = self.span(name);
        let descriptor = self.outline[variable]
            .descriptor
            .map(|descriptor| self.outline.variable(descriptor, span));
        let mut designator = Designator {
            place: self.outline.variable(variable, span),
            subscripts: SmallVec::new(),
            descriptor,
        };
        for components in 0.. {
            designator.subscripts =
                self.group().map(|list| self.subscripts(list)).unwrap_or_default();
            let holder = self.since(start);
            let Some((component, _)) = self
                .attempt(|parser| parser.eat("%").then(|| parser.name())?)
                .filter(|_| self.require_depth(components, DEEPEST_EXPRESSION).is_some())
            else {
                break;
            };
            let holder = self.element(&designator, holder);
            designator = self.component(holder, component, self.since(start));
        }
        designator
    }

    fn subscripts(&mut self, list: Range<usize>) -> SmallVec<[Subscript; 3]> {
        let subscript = |parser: &mut Self| {
            let part = |parser: &mut Self| Some(parser.until(b":")).filter(|part| !part.is_empty());
            let span = parser.here();
            let first = part(parser);
            let range = parser
                .eat(":")
                .then(|| [part(parser), parser.eat(":").then(|| part(parser)).flatten()]);
            Subscript { first, range, span }
        };
        self.items(list).into_iter().map(|item| self.within(item, subscript)).collect()
    }

    pub(super) fn rank(&self, ty: Type) -> usize {
        self.outline.dimensions(ty).count() - 1
    }

    /// The storage that a designator at `text` stands for. A section is not lowered.
    pub(super) fn element(&mut self, designator: &Designator, text: Range<usize>) -> ExpressionId {
        let Designator { place, ref subscripts, .. } = *designator;
        let ty = self.outline[place].ty;
        let span = self.span(text.clone());
        let is_element = subscripts.len() == self.rank(ty)
            && subscripts.iter().all(|subscript| subscript.range.is_none());
        let select = |parser: &mut Self| {
            subscripts.iter().rev().try_fold(place, |array, subscript| {
                let index = parser
                    .expression_in(subscript.first.clone()?)
                    .filter(|&index| parser.rank(parser.outline[index].ty) == 0)?;
                parser.outline.element_at(array, index, span)
            })
        };
        match (subscripts.is_empty() || is_element).then(|| select(self)).flatten() {
            Some(element) => element,
            None => self.opaque_place(text),
        }
    }

    /// A component of `holder`, where `text` spells both.
    pub(super) fn component(
        &mut self,
        holder: ExpressionId,
        name: Symbol,
        text: Range<usize>,
    ) -> Designator {
        let span = self.span(text.clone());
        let parent = self.outline.path_of(holder);
        let entity = self
            .scopes
            .components
            .get(&(self.outline[holder].ty, name))
            .map(|&entity| self.scopes.entities[entity].clone());
        let plain = |place| Designator { place, subscripts: SmallVec::new(), descriptor: None };
        // A member's own key is its position, and these are told apart from those by their size.
        let key = usize::MAX - name.index();
        let Some((entity, stored)) = entity.zip(self.outline.member(holder, name, span)) else {
            self.note_missing_component(holder, name, span);
            let Some(parent) = parent else { return plain(self.opaque_place(text)) };
            let place = self.unknown_component(parent, text);
            return plain(self.outline.member_path(parent, key, name, place));
        };
        if !entity.is_pointer && !entity.is_allocatable {
            return plain(stored);
        }
        let mut place = self.in_scope(entity.scope, |parser| {
            let element = parser.element_type(&entity);
            let shape = parser.shape(&entity);
            parser.described(&entity, element, &shape, stored)
        });
        if let Some(parent) = parent {
            place = self.outline.member_path(parent, key, name, place);
            if let Some(variable) = self.outline.path_of(place) {
                self.outline[variable].descriptor = self.outline.path_of(stored);
            }
        }
        Designator { descriptor: Some(stored), ..plain(place) }
    }

    fn note_missing_component(&mut self, holder: ExpressionId, name: Symbol, span: Span) {
        let ty = self.outline[holder].ty;
        let is_sure = match self.outline.scalar(ty) {
            Some(scalar) => !matches!(scalar, crate::sema::Scalar::Complex(_)),
            None => self.scopes.closed_records.contains(&ty),
        };
        if is_sure {
            let message = format!("this has no component `{}`", self.show(name));
            self.flow.missing_component = Some(codes::UNDECLARED.at(span, message));
        }
    }

    fn unknown_component(&mut self, parent: VariableId, text: Range<usize>) -> ExpressionId {
        let span = self.span(text.clone());
        let text = self.unit.names.intern(&self.source.text[text]);
        let fragment = self.outline.fragment(text, [fragment::read(parent, span)]);
        let ty = self.unknown_type(text);
        self.outline.expression(ExpressionKind::OpaquePlace(fragment), ty, span)
    }
}
