//! Numbers that come from outside, and so may not fit their types.

use rustc_apfloat::ieee::{Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert};

use super::{Attribute, AttributeKind, Context, FloatKind, Type, TypeKind};

impl Type {
    /// The most bits that MLIR allows an integer type.
    pub const WIDEST_INTEGER: u32 = (1 << 24) - 1;
}

impl Context {
    /// An integer or an index, if `value` fits `ty` with or without a sign.
    pub fn checked_integer_attribute(&mut self, ty: Type, value: i128) -> Option<Attribute> {
        self.integer_bits(ty, value).map(|_| self.integer_attribute(ty, value))
    }

    /// The number nearest to `value`, if `ty` is a floating-point type.
    pub fn rounded_float_attribute(&mut self, ty: Type, value: f64) -> Option<Attribute> {
        self.float_bits(ty, value).map(|bits| self.float_attribute(ty, bits))
    }

    /// The `f64` nearest to a floating-point attribute.
    pub fn float_value(&self, attribute: Attribute) -> Option<f64> {
        let &AttributeKind::Float(ty, bits) = self.attribute_kind(attribute) else { return None };
        let &TypeKind::Float(format) = self.type_kind(ty) else { return None };
        let widen = match format {
            FloatKind::F16 => convert::<Half, Double>,
            FloatKind::F32 => convert::<Single, Double>,
            FloatKind::F64 => convert::<Double, Double>,
            FloatKind::F80 => convert::<X87DoubleExtended, Double>,
            FloatKind::F128 => convert::<Quad, Double>,
        };
        Some(f64::from_bits(widen(bits) as u64))
    }

    /// The width of an integer, an index or a floating-point type.
    pub fn number_width(&self, ty: Type) -> Option<u32> {
        match *self.type_kind(ty) {
            TypeKind::Integer(bits) => Some(bits),
            TypeKind::Index => Some(64),
            TypeKind::Float(format) => Some(format as u32),
            _ => None,
        }
    }

    pub(super) fn integer_bits(&self, ty: Type, value: i128) -> Option<u128> {
        let width = self.number_width(ty).filter(|_| !ty.is_float())?;
        let bits = value as u128 & !u128::MAX.unbounded_shl(width);
        (bits == value as u128 || self.sign_extend(ty, value) == value).then_some(bits)
    }

    pub(super) fn float_bits(&self, ty: Type, value: f64) -> Option<u128> {
        let &TypeKind::Float(format) = self.type_kind(ty) else { return None };
        let round = match format {
            FloatKind::F16 => convert::<Double, Half>,
            FloatKind::F32 => convert::<Double, Single>,
            FloatKind::F64 => convert::<Double, Double>,
            FloatKind::F80 => convert::<Double, X87DoubleExtended>,
            FloatKind::F128 => convert::<Double, Quad>,
        };
        Some(round(value.to_bits().into()))
    }
}

fn convert<From: FloatConvert<To>, To: Float>(bits: u128) -> u128 {
    From::from_bits(bits).convert(&mut false).value.to_bits()
}
