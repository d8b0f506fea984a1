//! Complex numbers, which are structs of a real and an imaginary part.
//!
//! Products and quotients need neither a branch nor a call, so they suit any device. As under
//! gcc's `-fcx-fortran-rules`, no infinity is recovered from a result that is NaN in both parts.

use super::Code;
use crate::dialect::arith::BinaryKind::{self, AddF, AndI, DivF, MulF, OrI, SubF};
use crate::dialect::arith::FloatPredicate;
use crate::ir::Value;
use crate::sema::Scalar;
use crate::target::FloatFormat;

impl Code<'_> {
    /// The complex number with this real and this imaginary part.
    pub fn complex(&mut self, [real, imaginary]: [Value; 2]) -> Value {
        let part = self.type_of(real);
        let ty = self.struct_type(&[part; 2], false);
        let empty = self.poison(ty);
        let half = self.insert_value(empty, real, &[0]);
        self.insert_value(half, imaginary, &[1])
    }

    /// The real and the imaginary part of a complex number.
    pub fn parts(&mut self, complex: Value) -> [Value; 2] {
        [0, 1].map(|index| self.extract_value(complex, &[index]))
    }

    /// A conversion from or to a complex type.
    pub(super) fn convert_complex(&mut self, value: Value, from: Scalar, to: Scalar) -> Value {
        let parts = match (from, to) {
            (Scalar::Complex(from), Scalar::Complex(to)) => self
                .parts(value)
                .map(|part| self.convert(part, Scalar::Float(from), Scalar::Float(to))),
            (_, Scalar::Complex(to)) => {
                [self.convert(value, from, Scalar::Float(to)), self.float(to, 0)]
            }
            (Scalar::Complex(from), _) => {
                let real = self.extract_value(value, &[0]);
                return self.convert(real, Scalar::Float(from), to);
            }
            _ => return self.convert(value, from, to),
        };
        self.complex(parts)
    }

    pub(super) fn compare_complex(
        &mut self,
        predicate: FloatPredicate,
        left: Value,
        right: Value,
    ) -> Value {
        let ([a, b], [c, d]) = (self.parts(left), self.parts(right));
        let (real, imaginary) = (self.cmpf(predicate, a, c), self.cmpf(predicate, b, d));
        let combination = if predicate == FloatPredicate::Une { OrI } else { AndI };
        self.builder.binary(combination, real, imaginary)
    }

    pub(super) fn complex_binary(
        &mut self,
        kind: BinaryKind,
        format: FloatFormat,
        left: Value,
        right: Value,
    ) -> Value {
        let ([a, b], [c, d]) = (self.parts(left), self.parts(right));
        let parts = match kind {
            MulF => {
                let [ac, ad] = [c, d].map(|factor| self.builder.binary(MulF, a, factor));
                [self.with_product(SubF, ac, b, d), self.with_product(AddF, ad, b, c)]
            }
            DivF => self.quotient(format, [a, b], [c, d]),
            _ => [self.builder.binary(kind, a, c), self.builder.binary(kind, b, d)],
        };
        self.complex(parts)
    }

    /// Smith's method (CACM algorithm 116), which divides by the divisor's larger part first and so
    /// does not overflow in `c * c + d * d`.
    fn quotient(
        &mut self,
        format: FloatFormat,
        [a, b]: [Value; 2],
        [c, d]: [Value; 2],
    ) -> [Value; 2] {
        let zero = self.float(format, 0);
        let [size_c, size_d] = [c, d].map(|part| {
            let (is_negative, negated) =
                (self.cmpf(FloatPredicate::Olt, part, zero), self.negf(part));
            self.select(is_negative, negated, part)
        });
        // If `d` is larger, both numbers are first multiplied by -i, which swaps their parts.
        let turns = self.cmpf(FloatPredicate::Olt, size_c, size_d);
        let [[a, b], [c, d]] = [[a, b], [c, d]].map(|[real, imaginary]| {
            let negated = self.negf(real);
            [self.select(turns, imaginary, real), self.select(turns, negated, imaginary)]
        });
        // A zero divisor gives infinities, not the NaN of 0 / 0.
        let (is_real, ratio) =
            (self.cmpf(FloatPredicate::Oeq, c, zero), self.builder.binary(DivF, d, c));
        let ratio = self.select(is_real, zero, ratio);
        let divisor = self.with_product(AddF, c, d, ratio);
        [self.with_product(AddF, a, b, ratio), self.with_product(SubF, b, a, ratio)]
            .map(|dividend| self.builder.binary(DivF, dividend, divisor))
    }

    /// `term + left * right` or `term - left * right`.
    fn with_product(&mut self, kind: BinaryKind, term: Value, left: Value, right: Value) -> Value {
        let product = self.builder.binary(MulF, left, right);
        self.builder.binary(kind, term, product)
    }
}
