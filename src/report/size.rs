//! Sizes in bytes, as far as they are known before the program runs.

use std::fmt;

use super::Reporter;
use crate::directive::DataAction;
use crate::sema::{Bounds, DataItem, Dimension, Expression, Extent, Length, TypeKind};
use crate::source::{FileRange, Span};

/// Stands for a length that has no text of its own, or for the size of a type that is not known.
const UNWRITTEN: &str = "?";

/// A number of bytes. It displays as an expression, such as `12 * n + 4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Size {
    /// The terms of a sum: for each product of run-time lengths, its constant factor.
    terms: indexmap::IndexMap<Vec<String>, u64>,
}

impl Size {
    pub(super) fn of(bytes: u64) -> Size {
        Size { terms: [(Vec::new(), bytes)].into() }
    }

    /// The number, if it is a constant.
    pub fn bytes(&self) -> Option<u64> {
        self.terms.keys().all(Vec::is_empty).then(|| self.terms.values().sum())
    }
}

impl<'a> std::iter::Sum<&'a Size> for Size {
    fn sum<I: Iterator<Item = &'a Size>>(sizes: I) -> Size {
        let mut terms = indexmap::IndexMap::<_, u64>::new();
        for (lengths, &factor) in sizes.flat_map(|size| &size.terms) {
            let sum = terms.entry(lengths.clone()).or_default();
            *sum = sum.saturating_add(factor);
        }
        terms.sort_by_cached_key(|lengths, _| std::cmp::Reverse(lengths.len()));
        Size { terms }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let term = |(lengths, factor): (&Vec<String>, &u64)| {
            let is_needed = *factor != 1 || lengths.is_empty();
            let factor = is_needed.then(|| factor.to_string());
            [factor.as_slice(), lengths].concat().join(" * ")
        };
        match self.bytes() {
            Some(bytes) => write!(f, "{bytes}"),
            None => f.write_str(&self.terms.iter().map(term).collect::<Vec<_>>().join(" + ")),
        }
    }
}

impl Reporter<'_> {
    pub(super) fn size(&self, item: &DataItem) -> Option<Size> {
        let dimensions = match &item.bounds {
            _ if matches!(item.action, DataAction::Attach | DataAction::Detach) => return None,
            Bounds::Given(dimensions) => &dimensions[..],
            Bounds::Whole if !item.through_pointer => &[],
            &Bounds::Inherited { construct, item, start_only: false } => {
                return self.size(self.program[construct].items.get(item)?);
            }
            Bounds::Whole | Bounds::Empty | Bounds::Inherited { .. } => return None,
        };
        let (mut factor, mut lengths) = match self.host.layout(item.element) {
            Some(layout) => (layout.size, Vec::new()),
            None => (1, vec![UNWRITTEN.to_owned()]),
        };
        for dimension in dimensions {
            match self.length(dimension) {
                Ok(length) => factor = factor.saturating_mul(length),
                Err(text) => lengths.push(text),
            }
        }
        Some(Size { terms: [(lengths, factor)].into() })
    }

    /// The number of elements, or the text that says it.
    fn length(&self, dimension: &Dimension) -> Result<u64, String> {
        let value = |expression: Expression| {
            let constant =
                self.host.constant(expression).and_then(|value| u64::try_from(value).ok());
            constant.ok_or_else(|| {
                self.operand_text(self.host.span_of(expression), dimension.span)
                    .unwrap_or_else(|| UNWRITTEN.to_owned())
            })
        };
        match (dimension.length, self.host.type_kind(dimension.ty)) {
            (Length::One, _) => Ok(1),
            (Length::Count(count), _) => value(count),
            (Length::Rest, TypeKind::Array { extent: Extent::Constant(extent), .. }) => {
                let lower = dimension.lower.map_or(Ok(0), value);
                lower
                    .map(|lower| extent.saturating_sub(lower))
                    .map_err(|lower| format!("({extent} - {lower})"))
            }
            (Length::Rest, _) => Err(UNWRITTEN.to_owned()),
        }
    }

    /// The source of an expression, fit to be multiplied, unless one macro spells all its `subscript`.
    fn operand_text(&self, span: Span, subscript: Span) -> Option<String> {
        let FileRange { file, range } = self
            .sources
            .locate(span)
            .filter(|at| Some(at) != self.sources.locate(subscript).as_ref())?;
        let text = String::from_utf8_lossy(self.sources.file(file).text.get(range)?);
        let text =
            text.split_whitespace().filter(|&word| word != "\\").collect::<Vec<_>>().join(" ");
        let is_plain =
            text.replace("->", ".").chars().all(|c| c.is_alphanumeric() || "_.* ".contains(c));
        Some(if is_plain { text } else { format!("({text})") }).filter(|text| !text.is_empty())
    }
}
