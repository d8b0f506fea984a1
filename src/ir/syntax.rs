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
    elements: &'static [Element],
    /// A bit for the key of each attribute that the elements show.
    shown: u128,
}

#[derive(Clone, Copy)]
enum Element {
    Literal(&'static str),
    Field(usize, Style),
    Region {
        index: usize,
        header: bool,
    },
    Dictionary(&'static str),
    Custom,
    /// The next `length` elements are printed only if the first field or region among them is there.
    Optional {
        length: usize,
    },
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
        let (mut elements, mut shown, mut group) = (Vec::new(), 0, 0);
        let mut rest = definition.syntax;
        while let Some(first) = rest.bytes().next() {
            let mut length = 1;
            match first {
                b'{' => {
                    group = elements.len();
                    elements.push(Element::Optional { length: 0 });
                }
                b'}' => elements[group] = Element::Optional { length: elements.len() - group - 1 },
                b'$' => {
                    let sigil = usize::from(rest[1..].starts_with([':', '*', '>', '?', '-']));
                    let name =
                        rest[1 + sigil..].split(|c: char| !c.is_alphanumeric() && c != '_').next();
                    let name = name.unwrap_or_default();
                    let element = Element::parse(definition, &rest[1..1 + sigil], name);
                    if let Element::Field(index, _) = element {
                        shown |= ((1 << FIELD_ATTRIBUTES) - 1) << (index * FIELD_ATTRIBUTES);
                    }
                    elements.push(element);
                    length += sigil + name.len();
                }
                _ => {
                    length = rest.find(['{', '}', '$']).unwrap_or(rest.len());
                    elements.push(Element::Literal(&rest[..length]));
                }
            }
            rest = &rest[length..];
        }
        Self { elements: elements.leak(), shown }
    }
}

impl Element {
    fn parse(definition: &Definition, sigil: &str, name: &'static str) -> Self {
        let style = match sigil {
            ":" => Style::Types,
            "*" => Style::Typed,
            ">" => Style::Results,
            "?" => Style::Silent,
            _ => Style::Plain,
        };
        let field =
            definition.fields.iter().position(|field| field.name.trim_start_matches("r#") == name);
        match (name, name.parse(), field) {
            ("dictionary", ..) => Self::Dictionary(" {"),
            ("attributes", ..) => Self::Dictionary(" attributes {"),
            ("custom", ..) => Self::Custom,
            (_, Ok(index), _) => Self::Region { index, header: sigil.is_empty() },
            (_, _, Some(index)) => Self::Field(index, style),
            _ => Self::Literal(name),
        }
    }

    /// Whether the field or region is there; `None` for any other element.
    #[inline]
    fn is_present(self, op: Op<'_>) -> Option<bool> {
        match self {
            Self::Field(index, _) => {
                let field = op.field(index);
                Some(
                    !field.is_omitted()
                        && (field.attribute(0).is_some() || !field.values().is_empty()),
                )
            }
            Self::Region { index, .. } => Some(op.entry_block(index).is_some()),
            _ => None,
        }
    }
}

impl Output<'_> {
    /// Prints an operation's name and short form.
    pub(super) fn short_form(&mut self, op: Op<'_>) {
        let definition = op.definition();
        let format = definition.format.get_or_init(|| Format::parse(definition));
        let outer = std::mem::replace(&mut self.shown, format.shown);
        self.text(definition.name.strip_prefix("builtin.").unwrap_or(definition.name));
        let mut elements = format.elements;
        while let [element, rest @ ..] = elements {
            elements = rest;
            match *element {
                Element::Literal(text) => self.text(text),
                Element::Field(index, style) => self.field(op.field(index), style),
                Element::Region { index, header } => self.region(op, index, header),
                Element::Dictionary(opening) => self.remaining_attributes(op, opening),
                Element::Custom => {
                    definition.hooks.custom.into_iter().for_each(|hook| hook(self, op))
                }
                Element::Optional { length } => {
                    if rest.iter().find_map(|element| element.is_present(op)) != Some(true) {
                        elements = &rest[length..];
                    }
                }
            }
        }
        self.shown = outer;
    }

    #[inline]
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
