//! Constants, conversions, arithmetic and comparisons of [`Scalar`]s. None of them branches.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Double, Half, Quad, Single, X87DoubleExtended};

use super::Code;
use crate::dialect::arith::{BinaryKind, CastKind, FloatPredicate, IntegerPredicate};
use crate::directive::ReductionOperator;
use crate::ir::{Type, Value};
use crate::sema::{Operator, Scalar};
use crate::target::FloatFormat;

/// How two values are compared. Only `NotEqual` holds for a NaN.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

pub(super) fn float_type(format: FloatFormat) -> Type {
    match format {
        FloatFormat::Half => Type::F16,
        FloatFormat::Single => Type::F32,
        FloatFormat::Double => Type::F64,
        FloatFormat::Extended => Type::F80,
        FloatFormat::Quad => Type::F128,
    }
}

/// A number that every floating-point format has.
#[derive(Clone, Copy)]
enum Real {
    Whole(i8),
    Infinity { is_negative: bool },
}

impl Real {
    fn bits(self, format: FloatFormat) -> u128 {
        match format {
            FloatFormat::Half => self.encode::<Half>(),
            FloatFormat::Single => self.encode::<Single>(),
            FloatFormat::Double => self.encode::<Double>(),
            FloatFormat::Extended => self.encode::<X87DoubleExtended>(),
            FloatFormat::Quad => self.encode::<Quad>(),
        }
    }

    fn encode<F: Float>(self) -> u128 {
        F::to_bits(match self {
            Real::Whole(value) => F::from_i128(value.into()).value,
            Real::Infinity { is_negative: true } => -F::INFINITY,
            Real::Infinity { is_negative: false } => F::INFINITY,
        })
    }
}

fn is_signed(scalar: Scalar) -> bool {
    matches!(scalar, Scalar::Integer { signed: true, .. })
}

impl Code<'_> {
    /// The IR type of a scalar. A complex number is a struct of its two parts.
    pub fn scalar_type(&mut self, scalar: Scalar) -> Type {
        match scalar {
            Scalar::Boolean { bits } | Scalar::Integer { bits, .. } => {
                self.integer_type(bits.into())
            }
            Scalar::Float(format) => float_type(format),
            Scalar::Complex(format) => self.struct_type(&[float_type(format); 2], false),
        }
    }

    /// A small whole number as a `scalar`. As an integer, -1 has all bits set.
    pub fn number(&mut self, scalar: Scalar, value: i8) -> Value {
        let integer = match scalar {
            Scalar::Boolean { .. } => (value != 0).into(),
            _ => value.into(),
        };
        self.scalar_constant(scalar, integer, Real::Whole(value))
    }

    /// The least value of `scalar`: for floating point, negative infinity.
    pub fn lowest(&mut self, scalar: Scalar) -> Value {
        let integer = match scalar {
            Scalar::Integer { bits, signed: true } => i128::MIN >> (128 - bits),
            _ => 0,
        };
        self.scalar_constant(scalar, integer, Real::Infinity { is_negative: true })
    }

    /// The greatest value of `scalar`: for floating point, infinity.
    pub fn highest(&mut self, scalar: Scalar) -> Value {
        let integer = match scalar {
            Scalar::Integer { bits, signed: true } => i128::MAX >> (128 - bits),
            Scalar::Boolean { .. } => 1,
            _ => -1,
        };
        self.scalar_constant(scalar, integer, Real::Infinity { is_negative: false })
    }

    fn scalar_constant(&mut self, scalar: Scalar, integer: i128, real: Real) -> Value {
        match scalar {
            Scalar::Float(format) => self.float(format, real.bits(format)),
            Scalar::Complex(format) => {
                let parts = [self.float(format, real.bits(format)), self.float(format, 0)];
                self.complex(parts)
            }
            _ => {
                let ty = self.scalar_type(scalar);
                self.integer(ty, integer)
            }
        }
    }

    /// Converts a value as C and Fortran do: a real number is truncated towards zero, and a complex
    /// one loses its imaginary part.
    pub fn convert(&mut self, value: Value, from: Scalar, to: Scalar) -> Value {
        if from == to {
            return value;
        }
        let kind = match (from, to) {
            (_, Scalar::Boolean { .. }) => {
                let holds = self.is_true(value, from);
                return self.truth(holds, to);
            }
            (Scalar::Complex(_), _) | (_, Scalar::Complex(_)) => {
                return self.convert_complex(value, from, to);
            }
            (Scalar::Float(from), Scalar::Float(to)) if from < to => CastKind::ExtF,
            (Scalar::Float(_), Scalar::Float(_)) => CastKind::TruncF,
            (Scalar::Float(_), _) if is_signed(to) => CastKind::FPToSI,
            (Scalar::Float(_), _) => CastKind::FPToUI,
            (_, Scalar::Float(_)) if is_signed(from) => CastKind::SIToFP,
            (_, Scalar::Float(_)) => CastKind::UIToFP,
            _ => {
                let ty = self.scalar_type(to);
                return self.resize_int(value, ty, is_signed(from));
            }
        };
        let ty = self.scalar_type(to);
        self.cast(kind, value, ty)
    }

    /// An `i1` as 1 or 0 of type `scalar`.
    pub fn truth(&mut self, holds: Value, scalar: Scalar) -> Value {
        let ty = self.scalar_type(scalar);
        match scalar {
            Scalar::Boolean { .. } => self.resize_int(holds, ty, false),
            _ => self.convert(holds, Scalar::Boolean { bits: 1 }, scalar),
        }
    }

    /// Whether a value is other than zero, as an `i1`.
    pub fn is_true(&mut self, value: Value, scalar: Scalar) -> Value {
        if scalar == (Scalar::Boolean { bits: 1 }) {
            return value;
        }
        let zero = self.number(scalar, 0);
        self.compare(Relation::NotEqual, scalar, value, zero)
    }

    /// The opposite of an `i1`.
    pub fn not(&mut self, holds: Value) -> Value {
        let one = self.integer(Type::I1, 1);
        self.builder.binary(BinaryKind::XorI, holds, one)
    }

    /// Compares two values, and gives an `i1`. Pointers compare as unsigned integers.
    pub fn compare(
        &mut self,
        relation: Relation,
        scalar: Scalar,
        left: Value,
        right: Value,
    ) -> Value {
        use {FloatPredicate as F, IntegerPredicate as I};
        let (signed, unsigned, float) = match relation {
            Relation::Equal => (I::Eq, I::Eq, F::Oeq),
            Relation::NotEqual => (I::Ne, I::Ne, F::Une),
            Relation::Less => (I::Slt, I::Ult, F::Olt),
            Relation::LessOrEqual => (I::Sle, I::Ule, F::Ole),
            Relation::Greater => (I::Sgt, I::Ugt, F::Ogt),
            Relation::GreaterOrEqual => (I::Sge, I::Uge, F::Oge),
        };
        match scalar {
            Scalar::Float(_) => self.cmpf(float, left, right),
            Scalar::Complex(_) => self.compare_complex(float, left, right),
            _ => self.cmpi(if is_signed(scalar) { signed } else { unsigned }, left, right),
        }
    }

    /// `-value`. An integer wraps.
    pub fn negate(&mut self, value: Value, scalar: Scalar) -> Value {
        match scalar {
            Scalar::Float(_) => self.negf(value),
            Scalar::Complex(_) => {
                let parts = self.parts(value).map(|part| self.negf(part));
                self.complex(parts)
            }
            _ => {
                let zero = self.number(scalar, 0);
                self.binary(Operator::Subtract, scalar, zero, value)
            }
        }
    }

    /// Applies an operator to two values of one type, and gives that type. Integers wrap, and a
    /// logical operator evaluates both operands and gives 0 or 1.
    ///
    /// The operator must be one that the type has: there is no `&` of real numbers, and no `max`
    /// of complex ones.
    pub fn binary(
        &mut self,
        operator: Operator,
        scalar: Scalar,
        left: Value,
        right: Value,
    ) -> Value {
        use ReductionOperator::{And, Eqv, Neqv, Or};
        if let Operator::Reduction(logical @ (And | Or | Eqv | Neqv)) = operator {
            let [left, right] = [left, right].map(|value| self.is_true(value, scalar));
            let holds = self.builder.binary(integer_kind(operator, false), left, right);
            let holds = if logical == Eqv { self.not(holds) } else { holds };
            return self.truth(holds, scalar);
        }
        match scalar {
            Scalar::Integer { signed, .. } => {
                self.builder.binary(integer_kind(operator, signed), left, right)
            }
            Scalar::Float(_) => self.builder.binary(float_kind(operator), left, right),
            Scalar::Complex(format) => {
                self.complex_binary(float_kind(operator), format, left, right)
            }
            Scalar::Boolean { bits } => {
                let result = self.builder.binary(integer_kind(operator, false), left, right);
                self.convert(result, Scalar::Integer { bits, signed: false }, scalar)
            }
        }
    }

    /// As [`binary`](Self::binary), where the language forbids a signed `+`, `-` or `*` to overflow.
    pub fn binary_without_overflow(
        &mut self,
        operator: Operator,
        scalar: Scalar,
        left: Value,
        right: Value,
    ) -> Value {
        match integer_kind(operator, true) {
            kind @ (BinaryKind::AddI | BinaryKind::SubI | BinaryKind::MulI)
                if is_signed(scalar) =>
            {
                self.binary_nsw(kind, left, right)
            }
            _ => self.binary(operator, scalar, left, right),
        }
    }
}

fn integer_kind(operator: Operator, is_signed: bool) -> BinaryKind {
    use {BinaryKind::*, Operator::Reduction, ReductionOperator::*};
    let by_sign = |signed, unsigned| if is_signed { signed } else { unsigned };
    match operator {
        Reduction(Add) => AddI,
        Reduction(Multiply) => MulI,
        Reduction(Max) => by_sign(MaxSI, MaxUI),
        Reduction(Min) => by_sign(MinSI, MinUI),
        Reduction(BitAnd | And) => AndI,
        Reduction(BitOr | Or) => OrI,
        Reduction(BitXor | Eqv | Neqv) => XorI,
        Operator::Subtract => SubI,
        Operator::Divide => by_sign(DivSI, DivUI),
        Operator::Remainder => by_sign(RemSI, RemUI),
        Operator::ShiftLeft => ShlI,
        Operator::ShiftRight => by_sign(ShrSI, ShrUI),
    }
}

/// An operator that only integers have keeps its integer kind, which the verifier then refuses.
fn float_kind(operator: Operator) -> BinaryKind {
    use BinaryKind::*;
    match integer_kind(operator, true) {
        AddI => AddF,
        SubI => SubF,
        MulI => MulF,
        DivSI => DivF,
        RemSI => RemF,
        MaxSI => MaxNumF,
        MinSI => MinNumF,
        other => other,
    }
}
