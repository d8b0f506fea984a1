//! The little that is known of the standard library, whose headers are not read.

use super::name::Qualifier;
use super::scope::GLOBAL;
use super::*;
use crate::sema::Scalar;

/// Functions that take no argument by a reference through which they could change it.
const BY_VALUE: &str = "abs acos asin assert atan atan2 calloc cbrt ceil clamp copysign cos cosh \
    erf exit exp exp2 fabs floor fma fmax fmin fmod fprintf free hypot isfinite isinf isnan log \
    log10 log2 malloc max memcpy memset min pow printf rint round sin sinh sqrt tan tanh trunc";

impl Parser<'_> {
    /// The type that a name stands for which nothing in the unit declares.
    pub(super) fn library_type(&mut self, name: &Name) -> Option<Type> {
        let is_std = match name.qualifier {
            Qualifier::Std => true,
            Qualifier::None | Qualifier::Scope(GLOBAL) => self.scopes.uses_std,
            _ => return None,
        };
        match (self.unit.names.bytes(name.last), name.arguments.clone()) {
            (typedef, None) => integer(typedef).map(|scalar| self.outline.scalar_type(scalar)),
            (b"vector" | b"array" | b"span", Some(arguments)) if is_std => {
                self.container(name.last, arguments)
            }
            _ => None,
        }
    }

    /// A container is opaque, but the type of its elements is known.
    fn container(&mut self, template: Symbol, arguments: Tokens) -> Option<Type> {
        let (element, others) = self.within(arguments, |parser| {
            Some((parser.nested(Self::type_id)?.ty, parser.text(parser.rest.clone())))
        })?;
        let spelling =
            format!("std::{}<{}{others}>", self.show(template), self.info().type_name(element));
        let ty = self.opaque_type(&spelling);
        // A vector of truth values packs them.
        if !matches!(self.outline.scalar(element), Some(Scalar::Boolean { .. })) {
            self.classes.elements.insert(ty, element);
        }
        Some(ty)
    }

    /// What a container's method gives.
    pub(super) fn container_result(&mut self, container: Type, method: Symbol) -> Option<Declared> {
        let element = *self.classes.elements.get(&container)?;
        match self.unit.names.bytes(method) {
            b"size" | b"capacity" => Some(self.size_type().into()),
            b"empty" => Some(self.bool_type().into()),
            b"data" => Some(self.pointer_to(element).into()),
            b"at" | b"front" | b"back" => Some(Declared { is_reference: true, ..element.into() }),
            _ => None,
        }
    }

    /// Whether an undeclared name is that of a function which cannot change its arguments.
    pub(super) fn takes_values(&self, name: &Name) -> bool {
        let text = self.unit.names.text(name.last);
        let is_listed = |stem: &str| BY_VALUE.split(' ').any(|known| known == stem);
        matches!(name.qualifier, Qualifier::None | Qualifier::Std | Qualifier::Scope(GLOBAL))
            && (is_listed(&text) || text.strip_suffix('f').is_some_and(is_listed))
    }
}

/// The integer types that are the same on every target.
fn integer(name: &[u8]) -> Option<Scalar> {
    let (bits, signed) = match name {
        b"size_t" => (64, false),
        b"ssize_t" | b"ptrdiff_t" => (64, true),
        _ => {
            let unsigned = name.strip_prefix(b"u");
            let bits = match unsigned.unwrap_or(name).strip_prefix(b"int")? {
                b"8_t" | b"_least8_t" | b"_fast8_t" => 8,
                b"16_t" | b"_least16_t" => 16,
                b"32_t" | b"_least32_t" => 32,
                b"64_t" | b"_least64_t" | b"_fast16_t" | b"_fast32_t" | b"_fast64_t" => 64,
                b"ptr_t" | b"max_t" => 64,
                _ => return None,
            };
            (bits, unsigned.is_none())
        }
    };
    Some(Scalar::Integer { bits, signed })
}
