//! Floating-point numbers in the target's formats, whatever the host's are.

use std::cmp::Ordering;

use rustc_apfloat::ieee::{Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float as _, FloatConvert, Round};

use crate::host::c::ast::BinaryOperator;
use crate::host::c::types::Integer;
use crate::target::FloatFormat;

/// A real floating value. Equality compares bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Float {
    /// The format.
    pub format: FloatFormat,
    /// The encoding in that format.
    pub bits: u128,
}

/// Evaluates `$body` with `$name` standing for the software type of `$format`.
macro_rules! in_format {
    ($format:expr, $name:ident => $body:expr) => {
        in_format!($format, $name, $body, Half Half Single Single Double Double Extended X87DoubleExtended Quad Quad)
    };
    ($format:expr, $name:ident, $body:expr, $($variant:ident $software:ident)*) => {
        match $format {
            $(FloatFormat::$variant => {
                type $name = $software;
                $body
            })*
        }
    };
}

impl Float {
    /// Positive zero.
    pub fn zero(format: FloatFormat) -> Float {
        Float { format, bits: 0 }
    }

    /// Positive infinity.
    pub fn infinity(format: FloatFormat) -> Float {
        Float { format, bits: in_format!(format, F => F::INFINITY.to_bits()) }
    }

    /// The least positive number that is not subnormal.
    pub fn smallest_normal(format: FloatFormat) -> Float {
        Float { format, bits: in_format!(format, F => F::smallest_normalized().to_bits()) }
    }

    /// A positive NaN.
    pub fn nan(format: FloatFormat, is_signaling: bool, payload: Option<u128>) -> Float {
        let bits = in_format!(format, F => {
            if is_signaling { F::snan(payload) } else { F::qnan(payload) }.to_bits()
        });
        Float { format, bits }
    }

    /// The number nearest to a decimal or hexadecimal constant with no suffix.
    pub fn parse(format: FloatFormat, text: &str) -> Option<Float> {
        let bits = match format {
            _ if text.contains(['x', 'X']) => None,
            FloatFormat::Single => Some(text.parse::<f32>().ok()?.to_bits().into()),
            FloatFormat::Double => Some(text.parse::<f64>().ok()?.to_bits().into()),
            _ => text.parse::<f64>().map(|_| None).ok()?,
        };
        let in_software = || {
            in_format!(format, F => {
                Some(F::from_str_r(text, Round::NearestTiesToEven).ok()?.value.to_bits())
            })
        };
        Some(Float { format, bits: bits.or_else(in_software)? })
    }

    /// The number nearest to `value`, which has the type `integer`.
    pub fn from_integer(format: FloatFormat, value: i128, integer: Integer) -> Float {
        let bits = in_format!(format, F => match integer.is_signed {
            true => F::from_i128(value).value.to_bits(),
            false => F::from_u128(value as u128).value.to_bits(),
        });
        Float { format, bits }
    }

    /// The integral part, or the nearest end of the type's range.
    pub fn to_integer(self, integer: Integer) -> i128 {
        match integer.is_signed {
            true => self.widened().to_i128(integer.bits() as usize).value,
            false => self.widened().to_u128(integer.bits() as usize).value as i128,
        }
    }

    /// The nearest number in another format.
    pub fn convert(self, format: FloatFormat) -> Float {
        if format == self.format {
            return self;
        }
        let wide = self.widened();
        let bits =
            in_format!(format, F => FloatConvert::<F>::convert(wide, &mut false).value.to_bits());
        Float { format, bits }
    }

    /// The number with the other sign.
    pub fn negated(self) -> Float {
        Float { bits: in_format!(self.format, F => (-F::from_bits(self.bits)).to_bits()), ..self }
    }

    /// Whether it is zero, of either sign.
    pub fn is_zero(self) -> bool {
        self.widened().is_zero()
    }

    /// Whether its sign bit is set.
    pub fn is_negative(self) -> bool {
        self.widened().is_negative()
    }

    /// How the numbers compare, unless one is a NaN.
    pub fn compare(self, other: Float) -> Option<Ordering> {
        self.widened().partial_cmp(&other.widened())
    }

    /// The rounded result of `+`, `-`, `*` or `/` on two numbers of one format.
    pub fn apply(self, operator: BinaryOperator, other: Float) -> Option<Float> {
        let bits = in_format!(self.format, F => {
            let (left, right) = (F::from_bits(self.bits), F::from_bits(other.bits));
            let result = match operator {
                BinaryOperator::Add => left + right,
                BinaryOperator::Subtract => left - right,
                BinaryOperator::Multiply => left * right,
                BinaryOperator::Divide => left / right,
                _ => return None,
            };
            result.value.to_bits()
        });
        Some(Float { bits, ..self })
    }

    /// Binary128 holds every number of every other format exactly.
    fn widened(self) -> Quad {
        in_format!(self.format, F => F::from_bits(self.bits).convert(&mut false).value)
    }
}
