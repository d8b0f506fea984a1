//! The types that declarations name.

use super::declaration::INTRINSIC_TYPES;
use super::*;
use crate::sema::Scalar;
use crate::target::FloatFormat;

impl Parser<'_> {
    /// The type of an entity's elements: declared, or else implicit.
    pub(super) fn element_type(&mut self, entity: &Entity) -> Type {
        let written = entity.ty.clone().or_else(|| self.implicit_type(entity.name).flatten());
        match written {
            _ if entity.has_unknown_type || self.has_assumed_rank(entity) => {
                self.unknown_type(entity.name)
            }
            Some(range) => self.within(range, Self::named_type),
            None if matches!(self.unit.names.bytes(entity.name), [b'i'..=b'n', ..]) => {
                self.outline.integer_type(32)
            }
            None => self.outline.scalar_type(Scalar::Float(FloatFormat::Single)),
        }
    }

    /// What the `implicit` statements say of a name, if any does: no type, or where one is written.
    pub(super) fn implicit_type(&self, name: Symbol) -> Option<Option<Range<usize>>> {
        let letter = self.unit.names.bytes(name).first()?;
        let mut rules =
            self.scopes.chain().flat_map(|scope| self.scopes.all[scope].implicit.iter().rev());
        rules.find(|(letters, _)| letters.contains(letter)).map(|(_, ty)| ty.clone())
    }

    /// The type of something of which only the text is known.
    pub(super) fn unknown_type(&mut self, text: Symbol) -> Type {
        let name = self.intern(&format!("typeof({})", self.show(text)));
        self.outline.ty(TypeKind::Opaque { name, is_scalar: false })
    }

    fn named_type(&mut self) -> Type {
        let whole = self.place.rest.clone();
        let start = self.position();
        let word =
            self.any_keyword(&INTRINSIC_TYPES).or_else(|| self.any_keyword(&["type", "class"]));
        let known = match word {
            Some("type" | "class") => self.group().and_then(|name| {
                self.within(name, |parser| parser.derived_type(word == Some("class")))
            }),
            Some("character") => {
                self.length().map(|length| self.outline.ty(TypeKind::Bytes(length)))
            }
            Some(word) => self.intrinsic_type(word),
            None => None,
        };
        known.unwrap_or_else(|| {
            let name = self.unit.names.intern(self.source.folded[start..whole.end].trim_ascii());
            self.outline.ty(TypeKind::Opaque {
                name,
                is_scalar: !matches!(word, None | Some("type" | "class" | "character")),
            })
        })
    }

    fn intrinsic_type(&mut self, word: &str) -> Option<Type> {
        let kind = match word {
            "byte" => 1,
            "double precision" | "double complex" => 8,
            _ if self.eat("*") => self.digits()? / if word == "complex" { 2 } else { 1 },
            _ => self.group().map_or(Some(4), |selector| self.selected(selector))?,
        };
        let scalar = match word {
            "real" | "double precision" => Scalar::Float(float_format(kind)?),
            "complex" | "double complex" => Scalar::Complex(float_format(kind)?),
            "logical" => Scalar::Boolean { bits: integer_bits(kind)? },
            _ => Scalar::Integer { bits: integer_bits(kind)?, signed: true },
        };
        Some(self.outline.scalar_type(scalar))
    }

    /// The value of `n`, `kind = n` or `len = n`.
    pub(super) fn selected(&mut self, selector: Range<usize>) -> Option<i64> {
        let value = self.within(selector, |parser| {
            parser.argument_keyword();
            parser.take_rest()
        });
        self.constant_in(value)
    }

    fn length(&mut self) -> Option<u64> {
        let length = match (self.eat("*"), self.group()) {
            (_, Some(selector))
                if self.source.folded[selector.clone()].windows(4).any(|word| word == b"kind") =>
            {
                None
            }
            (_, Some(selector)) => self.selected(selector),
            (true, None) => self.digits(),
            (false, None) => Some(1),
        };
        length?.try_into().ok()
    }

    /// A `class` has the members of its declared type, but may be larger.
    fn derived_type(&mut self, is_class: bool) -> Option<Type> {
        let (name, _) = self.name()?;
        let entity = self.scopes.lookup(name)?;
        let Meaning::Type(ty) = self.meaning(entity) else { return None };
        let TypeKind::Record(record) = self.outline.kind(ty) else { return None };
        if !is_class {
            return Some(ty);
        }
        let name = self.intern(&format!("class({})", self.show(name)));
        let (number, class) = self.outline.declare_record(name);
        let members = self.inherit(ty, record, class);
        self.outline.define_record(number, members, false);
        Some(class)
    }

    /// The members of the record `from`, which become those of `heir` too.
    fn inherit(&mut self, from: Type, record: usize, heir: Type) -> Vec<(Symbol, Type)> {
        let mut members = Vec::new();
        for &Member { name, ty, .. } in &self.outline.records[record].members {
            members.push((name, ty));
            if let Some(&entity) = self.scopes.components.get(&(from, name)) {
                self.scopes.components.insert((heir, name), entity);
            }
        }
        members
    }

    /// Lays out a derived type. A pointer or allocatable component is its descriptor.
    pub(super) fn record(&mut self, id: EntityId, entity: &Entity) -> Type {
        let (number, ty) = self.outline.declare_record(entity.name);
        self.scopes.entities[id].meaning = Some(Meaning::Type(ty));
        let parent =
            entity.ty.clone().map(|name| self.within(name, |parser| parser.derived_type(false)));
        let mut members = Vec::new();
        let mut is_whole = parent.is_none();
        if let Some(parent) = parent.flatten()
            && let TypeKind::Record(record) = self.outline.kind(parent)
        {
            members = self.inherit(parent, record, ty);
            is_whole = self.outline.layout(parent).is_some();
        }
        if parent.is_none() && !entity.has_unknown_type {
            self.scopes.closed_records.insert(ty);
        }
        for &id in entity.components.iter().flatten() {
            let component = self.scopes.entities[id].clone();
            self.scopes.components.insert((ty, component.name), id);
            members.push((component.name, self.component_type(&component)));
        }
        self.outline.define_record(number, members, is_whole && !entity.has_unknown_type);
        ty
    }

    fn component_type(&mut self, component: &Entity) -> Type {
        let shape = self.shape(component);
        if component.is_pointer || component.is_allocatable {
            return self.outline.ty(TypeKind::Descriptor(shape.len() as u8));
        }
        let element = self.element_type(component);
        self.static_array(element, &shape).unwrap_or_else(|| self.unknown_type(component.name))
    }
}

pub fn float_format(kind: i64) -> Option<FloatFormat> {
    let formats = [
        (2, FloatFormat::Half),
        (4, FloatFormat::Single),
        (8, FloatFormat::Double),
        (10, FloatFormat::Extended),
        (16, FloatFormat::Quad),
    ];
    formats.into_iter().find(|&(own, _)| own == kind).map(|(_, format)| format)
}

pub fn integer_bits(kind: i64) -> Option<u8> {
    matches!(kind, 1 | 2 | 4 | 8 | 16).then(|| kind as u8 * 8)
}
