//! The bounds of sections, and data that was probably meant to be a section.

use super::Checker;
use crate::codes::rules as codes;
use crate::directive::{DataAction, DirectiveKind};
use crate::sema::{Access, DataItem, Dimension, Event, Expression, Extent, Length, Node, TypeKind};
use crate::source::{Diagnostic, Span};

/// What is constant about one dimension of a section.
pub(super) struct Constants {
    pub lower: Option<i64>,
    pub length: Option<i64>,
    /// The number of elements in the array.
    pub extent: Option<i64>,
}

impl Checker<'_> {
    pub(super) fn section(&mut self, item: &DataItem) {
        let dimensions = item.dimensions().iter().enumerate();
        let mut faults = dimensions.filter_map(|(depth, dimension)| {
            // The size that a parameter is declared with promises nothing.
            self.bounds(dimension, depth == 0 && item.through_pointer)
        });
        if let Some(fault) = faults.next().or_else(|| self.gaps(item)) {
            self.report(fault);
        }
    }

    pub(super) fn constants_of(&self, dimension: &Dimension) -> Constants {
        let extent = match self.host.type_kind(dimension.ty) {
            TypeKind::Array { extent: Extent::Constant(extent @ 1..), .. } => {
                extent.try_into().ok()
            }
            _ => None,
        };
        let lower = dimension.lower.map_or(Some(0), |lower| self.host.constant(lower));
        let length = match dimension.length {
            Length::One => Some(1),
            Length::Count(count) => self.host.constant(count),
            Length::Rest => None,
        };
        Constants { lower, length, extent }
    }

    fn bounds(&self, dimension: &Dimension, is_pointer: bool) -> Option<Diagnostic> {
        let Constants { lower, length, extent } = self.constants_of(dimension);
        let (span, is_index) = (dimension.span, dimension.length == Length::One);
        let what = if is_index { "element" } else { "section" };
        if let Some(length @ ..0) = length {
            return Some(
                codes::NEGATIVE_LENGTH
                    .at(span, "this section has a negative length")
                    .label(format!("its length is {length}")),
            );
        }
        let extent = extent.filter(|_| !is_pointer);
        if let Some(lower @ ..0) = lower.filter(|_| !is_index || extent.is_some()) {
            let message = format!("this {what} lies before the start of the array");
            return Some(
                codes::SECTION_BOUNDS.at(span, message).label(format!("it starts at {lower}")),
            );
        }
        let (extent, end) = (extent?, lower.unwrap_or(0).saturating_add(length.unwrap_or(1)));
        // An empty section has to start at an element too.
        let end = end.max(lower.unwrap_or(0).saturating_add(1));
        (end > extent).then(|| {
            let fault = codes::SECTION_BOUNDS
                .at(span, format!("this {what} lies past the end of the array"));
            let fault = fault.label(format!(
                "it reaches element {}, and the last is {}",
                end - 1,
                extent - 1
            ));
            match lower {
                Some(lower) if is_index && lower == extent => suggest_section(fault, dimension),
                Some(1..)
                    if length.is_some_and(|length| (1..=extent).contains(&length)) && !is_index =>
                {
                    fault.note("a section is `[lower:length]`, not `[lower:upper]`")
                }
                _ => fault,
            }
        })
    }

    /// A part of each of several rows. `update` may skip the gaps, but a mapping cannot.
    fn gaps(&self, item: &DataItem) -> Option<Diagnostic> {
        let kind = self.construct.kind();
        if item.dimensions().len() < 2
            || item.action.privatizes()
            || matches!(kind, DirectiveKind::Update | DirectiveKind::Cache)
        {
            return None;
        }
        let mut several: Option<Span> = None;
        for dimension in item.dimensions() {
            if matches!(self.host.type_kind(dimension.ty), TypeKind::Pointer(_)) {
                several = None;
            }
            let Constants { lower, length, extent } = self.constants_of(dimension);
            let is_partial = lower > Some(0) || length.is_some() && length < extent;
            if let Some(outer) = several.filter(|_| is_partial) {
                let fault = codes::NONCONTIGUOUS_SECTION
                    .at(dimension.span, format!("`{}` is not contiguous", self.name(item)));
                return Some(
                    fault.label("this is part of a row").related(outer, "in each of these rows"),
                );
            }
            if length.or(extent).is_none_or(|length| length > 1) {
                several = Some(dimension.span);
            }
        }
        None
    }

    pub(super) fn single_element(&mut self, item: &DataItem) {
        let Some(dimension @ &Dimension { lower: Some(index), length: Length::One, .. }) =
            item.dimensions().first()
        else {
            return;
        };
        let are_indices = item.dimensions().iter().all(|dimension| dimension.length == Length::One);
        let is_number = matches!(self.host.type_kind(item.element), TypeKind::Scalar(_));
        if !(moves_data(item.action) || item.action == DataAction::Present)
            || !are_indices
            || !is_number
        {
            return;
        }
        let looks_like_length = match self.host.constant(index) {
            // The first few elements are often results of their own.
            Some(value) => value > 8 && item.through_pointer,
            None => !self.counts(index),
        };
        if looks_like_length {
            let fault = codes::SINGLE_ELEMENT
                .at(item.span, format!("`{}` is one element", self.name(item)));
            self.report(suggest_section(fault, dimension));
        }
    }

    /// Whether `index` uses a variable that has been stepped, as a loop's is and a length is not.
    fn counts(&self, index: Expression) -> bool {
        /// A loop's variable is stepped soon after it is first set, so there is no need to look far.
        const MOST_CHANGES: usize = 16;
        let mut is_stepped = false;
        self.host.walk(Node::Expression(index), &mut |event| {
            if let Event::Use(used) = event {
                let changes =
                    self.program.changes(used.variable, self.program.steps_through(self.construct));
                is_stepped |= changes
                    .take(MOST_CHANGES)
                    .any(|change| matches!(change.access, Access::Update(_)));
            }
        });
        is_stepped
    }

    pub(super) fn bare_pointer(&mut self, item: &DataItem) {
        let TypeKind::Pointer(target) = self.host.type_kind(item.designator.ty(self.host)) else {
            return;
        };
        let is_bare = self.reference(item).is_some_and(|reference| reference.subscripts.is_empty());
        // A global pointer is declared so that its target can be attached to it later.
        if !is_bare
            || !moves_data(item.action)
            || self.construct.kind() == DirectiveKind::Declare
            || self.host.layout(target).is_none()
        {
            return;
        }
        let name = self.name(item);
        let fault = match item
            .dimensions()
            .first()
            .and_then(|dimension| self.constants_of(dimension).extent)
        {
            _ if !item.through_pointer => codes::BARE_POINTER
                .at(
                    item.span,
                    format!(
                        "`{}` takes the pointer `{name}`, not what it points to",
                        item.action.name()
                    ),
                )
                .note(format!("to take `n` elements, write `{name}[0:n]`")),
            extent => {
                let fault = codes::BARE_POINTER.at(
                    item.span,
                    format!(
                        "the parameter `{name}` is a pointer, though it is declared as an array"
                    ),
                );
                let fault = fault
                    .label("accir takes the whole array, but other compilers take the pointer");
                match extent {
                    Some(extent) => fault.fix(
                        format!("write `{name}[0:{extent}]`"),
                        item.span.after(),
                        format!("[0:{extent}]"),
                    ),
                    None => fault,
                }
            }
        };
        self.report(fault);
    }
}

fn moves_data(action: DataAction) -> bool {
    use DataAction::{Copy, CopyIn, CopyOut, Create, UpdateDevice, UpdateHost, UpdateSelf};
    matches!(action, Copy | CopyIn | CopyOut | Create | UpdateDevice | UpdateHost | UpdateSelf)
}

fn suggest_section(fault: Diagnostic, index: &Dimension) -> Diagnostic {
    let bracket = Span::new(index.span.start, index.span.start + 1);
    fault.fix("for that many elements, put `0:` before the index", bracket, "[0:")
}
