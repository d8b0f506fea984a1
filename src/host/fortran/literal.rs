//! Numbers and truth values as they are written.

use super::cursor::{is_name_byte, without_blanks};
use super::types::{float_format, integer_bits};
use super::*;
use crate::sema::Scalar;
use crate::target::FloatFormat;

impl Parser<'_> {
    pub(super) fn truth_value(&mut self) -> Option<ExpressionId> {
        let start = self.position();
        let ty = self.logical_type();
        let value = [".false.", ".true."].iter().position(|word| self.eat(word))?;
        self.kind_suffix();
        Some(self.outline.expression(
            ExpressionKind::Integer(value as i64),
            ty,
            self.span(self.since(start)),
        ))
    }

    /// The kind after a literal's underscore, if there is one, and if it is known.
    fn kind_suffix(&mut self) -> Option<Option<i64>> {
        self.eat("_").then(|| self.run_of(is_name_byte)).map(|kind| self.constant_in(kind))
    }

    pub(super) fn number(&mut self) -> Option<ExpressionId> {
        let start = self.position();
        let whole = self.digits();
        let has_point = self.look(Self::dotted_word).is_none() && self.eat(".");
        self.digits();
        let exponent = self.attempt(|parser| {
            let letter = ["e", "d", "q"].into_iter().find(|letter| parser.eat(letter))?;
            let _sign = parser.eat("+") || parser.eat("-");
            parser.digits().map(|_| letter)
        });
        let text = String::from_utf8_lossy(&without_blanks(&self.source.folded[self.since(start)]))
            .replace(['d', 'q'], "e");
        let kind = self.kind_suffix().unwrap_or(Some(match exponent {
            Some("d") => 8,
            Some("q") => 16,
            _ => 4,
        }));
        let (scalar, value) = if has_point || exponent.is_some() {
            let format = kind.and_then(float_format);
            let bits = format.and_then(|format| float_bits(&text, format));
            (format.map(Scalar::Float), bits.map(|bits| ExpressionKind::Float(bits.into())))
        } else {
            // A literal that is too large for the default kind is taken as compilers extend it.
            let least = if whole > Some(i32::MAX.into()) { 8 } else { 0 };
            let bits = kind.and_then(|kind| integer_bits(kind.max(least)));
            (
                bits.map(|bits| Scalar::Integer { bits, signed: true }),
                whole.map(ExpressionKind::Integer),
            )
        };
        let range = self.since(start);
        let ty = scalar.map(|scalar| self.outline.scalar_type(scalar));
        Some(match value.zip(ty) {
            Some((value, ty)) => self.outline.expression(value, ty, self.span(range)),
            None => self.opaque(range, ty),
        })
    }
}

fn float_bits(text: &str, format: FloatFormat) -> Option<u128> {
    match format {
        FloatFormat::Single => text.parse::<f32>().ok().map(|value| value.to_bits().into()),
        FloatFormat::Double => text.parse::<f64>().ok().map(|value| value.to_bits().into()),
        _ => None,
    }
}
