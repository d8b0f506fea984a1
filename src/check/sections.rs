//! The bounds of sections.

use super::Checker;
use crate::codes::rules as codes;
use crate::directive::DirectiveKind;
use crate::sema::{DataItem, Dimension, Extent, Length, TypeKind};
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
            let label = match self.is_fortran() {
                true => format!("it starts {} before the first element", lower.unsigned_abs()),
                false => format!("it starts at {lower}"),
            };
            return Some(codes::SECTION_BOUNDS.at(span, message).label(label));
        }
        let extent = extent?;
        // An empty section has to start at an element too.
        let end = lower.unwrap_or(0).saturating_add(length.unwrap_or(1).max(1));
        if end <= extent {
            return None;
        }
        let fault =
            codes::SECTION_BOUNDS.at(span, format!("this {what} lies past the end of the array"));
        // Positions count from zero, and so are not what Fortran's source calls the elements.
        if self.is_fortran() {
            return Some(fault.label(format!("it ends {} past the last element", end - extent)));
        }
        let fault =
            fault.label(format!("it reaches element {}, and the last is {}", end - 1, extent - 1));
        Some(match (lower, length) {
            (Some(lower), _) if is_index && lower == extent => {
                self.suggest_section(fault, dimension)
            }
            (Some(1..), Some(length)) if !is_index && (1..=extent).contains(&length) => {
                fault.note("a section is `[lower:length]`, not `[lower:upper]`")
            }
            _ => fault,
        })
    }

    pub(super) fn suggest_section(&self, fault: Diagnostic, index: &Dimension) -> Diagnostic {
        let start = index.span.start;
        if self.is_fortran() {
            let help = "for the elements up to that one, put `:` before the index";
            return fault.fix(help, Span::new(start, start), ":");
        }
        fault.fix(
            "for that many elements, put `0:` before the index",
            Span::new(start, start + 1),
            "[0:",
        )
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
}
