//! The little language in which a definition gives its short form, after the operation's name.
//!
//! | Written | Prints |
//! | --- | --- |
//! | `$field` | the field's operands or attribute |
//! | `$:field` | the types of its operands or results |
//! | `$*field` | its operands, a colon and their types |
//! | `$>field` | its result types, as after a function's arrow |
//! | `$?field` | nothing: the text around it stands for the flag |
//! | `$0`, `$-0` | a region; with `-`, without the header of its entry block |
//! | `$dictionary`, `$attributes` | the attributes not shown elsewhere; the latter with its keyword |
//! | `$custom` | whatever the definition's hook prints |
//! | `{ ... }` | its contents, if the first field or region in it is present |
//!
//! Anything else is printed as it stands.

use super::definition::FIELD_ATTRIBUTES;
use super::{Definition, Field, Op, Output};

/// A short form, parsed when it is first printed.
pub(crate) struct Format {
    /// Each element with the text before it, which halves the steps that printing takes.
    steps: Vec<(String, Element)>,
    /// A bit for the key of each attribute that the elements show.
    shown: u128,
}

#[derive(Clone, Copy)]
enum Element {
    Nothing,
    Field(usize, Style),
    Region {
        index: usize,
        header: bool,
    },
    Dictionary,
    Attributes,
    Custom,
    /// The next `length` steps are taken only if the anchor is there.
    Optional {
        length: usize,
        anchor: Anchor,
    },
}

#[derive(Clone, Copy)]
enum Anchor {
    Field(usize),
    Region(usize),
}

#[derive(Clone, Copy)]
enum Style {
    Plain,
    Types,
    Typed,
    Results,
    Silent,
}

impl Format {
    fn parse(definition: &Definition) -> Self {
        let (mut steps, mut shown, mut group) = (Vec::new(), 0, 0);
        let mut text = definition.name.trim_start_matches("builtin.").to_owned();
        let mut rest = definition.syntax;
        while let Some(start) = rest.find(['{', '}', '$']) {
            text += &rest[..start];
            let mark = rest.as_bytes()[start];
            rest = &rest[start + 1..];
            let element =
                if mark == b'$' { Element::parse(definition, &mut rest) } else { Element::Nothing };
            if let Element::Field(index, _) = element {
                shown |= ((1 << FIELD_ATTRIBUTES) - 1) << (index * FIELD_ATTRIBUTES);
            }
            if mark != b'}' || !text.is_empty() {
                steps.push((std::mem::take(&mut text), element));
            }
            match mark {
                b'{' => group = steps.len(),
                b'}' => steps[group - 1].1 = Element::optional(&steps[group..]),
                _ => {}
            }
        }
        steps.extend((!rest.is_empty()).then(|| (rest.to_owned(), Element::Nothing)));
        Self { steps, shown }
    }
}

impl Element {
    /// Takes what follows a `$` from the front of `rest`.
    fn parse(definition: &Definition, rest: &mut &str) -> Self {
        let (sigil, tail) = rest.split_at(rest.starts_with([':', '*', '>', '?', '-']).into());
        *rest = tail.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let name = &tail[..tail.len() - rest.len()];
        let style = match sigil {
            ":" => Style::Types,
            "*" => Style::Typed,
            ">" => Style::Results,
            "?" => Style::Silent,
            _ => Style::Plain,
        };
        let field = definition.fields.iter().position(|field| field.name() == name);
        match (name, name.parse(), field) {
            ("dictionary", ..) => Self::Dictionary,
            ("attributes", ..) => Self::Attributes,
            ("custom", ..) => Self::Custom,
            (_, Ok(index), _) => Self::Region { index, header: sigil.is_empty() },
            (_, _, Some(index)) => Self::Field(index, style),
            _ => Self::Nothing,
        }
    }

    /// What guards the steps of a group.
    fn optional(group: &[(String, Self)]) -> Self {
        let anchor = group.iter().find_map(|step| match step.1 {
            Self::Field(index, _) => Some(Anchor::Field(index)),
            Self::Region { index, .. } => Some(Anchor::Region(index)),
            _ => None,
        });
        anchor.map_or(Self::Nothing, |anchor| Self::Optional { length: group.len(), anchor })
    }
}

impl Anchor {
    fn is_absent(self, op: Op<'_>) -> bool {
        match self {
            Self::Field(index) => op.field(index).is_absent(),
            Self::Region(index) => op.entry_block(index).is_none(),
        }
    }
}

impl Output<'_> {
    /// Prints an operation's name and short form.
    pub(super) fn short_form(&mut self, op: Op<'_>) {
        let definition = op.definition();
        let format = definition.format.get_or_init(|| Format::parse(definition));
        self.shown = format.shown;
        let mut steps = &format.steps[..];
        while let Some((text, element)) = steps.split_off_first() {
            self.text(text);
            match *element {
                Element::Nothing => {}
                Element::Field(index, style) => self.field(op.field(index), style),
                Element::Region { index, header } => self.region(index, header),
                Element::Dictionary => self.remaining_attributes(op, " {"),
                Element::Attributes => self.remaining_attributes(op, " attributes {"),
                Element::Custom => {
                    definition.hooks.custom.into_iter().for_each(|hook| hook(self, op))
                }
                Element::Optional { length, anchor } if anchor.is_absent(op) => {
                    steps = &steps[length..]
                }
                Element::Optional { .. } => {}
            }
        }
    }

    fn field(&mut self, field: Field<'_>, style: Style) {
        match (style, field.definition().print) {
            (Style::Plain, Some(print)) => print(self, field),
            (Style::Plain, None) => self.values(field.values()),
            (Style::Types, _) => self.types_of(field.values()),
            (Style::Typed, _) => self.typed_values(field.values()),
            (Style::Results, _) => self.result_types(field.values()),
            (Style::Silent, _) => {}
        }
    }
}
