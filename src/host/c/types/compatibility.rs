//! Compatible and composite types, promotions, and the usual arithmetic conversions.

use smallvec::SmallVec;

use super::*;
use crate::stack;

impl Types {
    /// Whether the two types are compatible (C17 6.2.7).
    pub fn are_compatible(&self, left: Type, right: Type) -> bool {
        left == right
            || left.is_error()
            || right.is_error()
            || left.qualifiers() == right.qualifiers() && self.are_alike(left, right)
    }

    /// Whether the two types are compatible but for their outermost qualifiers.
    pub fn are_alike(&self, left: Type, right: Type) -> bool {
        use TypeKind::*;
        let (left, right) = (self.value_type(left), self.value_type(right));
        let is_enum = |ty| self.entry(ty).enum_tag.is_some();
        left == right
            || stack::grow(|| match (self.kind(left), self.kind(right)) {
                (Error, _) | (_, Error) => true,
                (Integer(a), Integer(b)) => a == b && is_enum(left) != is_enum(right),
                (Pointer(a), Pointer(b)) => self.are_compatible(a, b),
                (Array { element: a, length: m }, Array { element: b, length: n }) => {
                    let differ = matches!((m, n), (Length::Fixed(m), Length::Fixed(n)) if m != n);
                    !differ && self.are_alike(a, b)
                }
                (Function(a), Function(b)) => self.signatures_agree(self[a], self[b]),
                _ => false,
            })
    }

    fn signatures_agree(&self, left: Signature, right: Signature) -> bool {
        let (one, other) = (&self[left.parameters], &self[right.parameters]);
        let pairs_agree = || {
            one.len() == other.len()
                && one.iter().zip(other).all(|(&a, &b)| self.parameters_agree(a, b))
        };
        let survives_promotion = |&ty: &Type| self.are_alike(ty, self.promoted_argument(ty));
        self.are_alike(left.result, right.result)
            && match (left.form, right.form) {
                (Form::Unprototyped, Form::Unprototyped) => true,
                (Form::Unprototyped, Form::Fixed) if one.is_empty() => {
                    other.iter().all(survives_promotion)
                }
                (Form::Unprototyped, Form::Fixed) => pairs_agree(),
                (Form::Fixed, Form::Unprototyped) => self.signatures_agree(right, left),
                _ => left.form == right.form && pairs_agree(),
            }
    }

    fn parameters_agree(&self, left: Type, right: Type) -> bool {
        let accepts = |union, ty| {
            let union = self.record(union).filter(|&union| self[union].is_transparent);
            union.is_some_and(|union| self.fields(union).any(|id| self.are_alike(self[id].ty, ty)))
        };
        self.are_alike(left, right) || accepts(left, right) || accepts(right, left)
    }

    /// What two compatible types say together. Where both give a run-time extent, `newer` wins.
    pub fn composite(&mut self, older: Type, newer: Type) -> Type {
        use TypeKind::*;
        if older == newer {
            return newer;
        }
        let composite = stack::grow(|| match (self.kind(older), self.kind(newer)) {
            (Pointer(a), Pointer(b)) => {
                let pointee = self.composite(a, b);
                self.pointer_to(pointee)
            }
            (Array { element: a, length: m }, Array { element: b, length: n }) => {
                let length =
                    if n == Length::Unknown || matches!(m, Length::Fixed(_)) { m } else { n };
                let element = self.composite(a, b);
                self.array_of(element, length).unwrap_or(newer)
            }
            (Function(a), Function(b)) => self.composite_function(self[a], self[b]),
            _ => newer,
        });
        composite.with(newer.qualifiers())
    }

    fn composite_function(&mut self, older: Signature, newer: Signature) -> Type {
        let result = self.composite(older.result, newer.result);
        let says_less = newer.form == Form::Unprototyped
            && (older.form != Form::Unprototyped || newer.parameters.is_empty());
        let Signature { parameters, form, .. } = if says_less { older } else { newer };
        let parameters: SmallVec<[Type; 8]> = self[parameters].into();
        self.function(result, &parameters, form)
    }

    /// `ty` after the integer promotions.
    #[inline]
    pub fn promoted(&self, ty: Type) -> Type {
        match self.integer(ty) {
            Some(integer) if integer.rank < Rank::Int => Type::INT,
            Some(integer) => Type::integer(integer),
            None => self.value_type(ty),
        }
    }

    /// `ty` after the default argument promotions.
    pub fn promoted_argument(&self, ty: Type) -> Type {
        if self.value_type(ty) == Type::FLOAT { Type::DOUBLE } else { self.promoted(ty) }
    }

    /// The type in which two arithmetic operands are combined (C17 6.3.1.8).
    #[inline]
    pub fn common(&mut self, left: Type, right: Type) -> Type {
        let (left, right) = (self.promoted(left), self.promoted(right));
        if left == right {
            return left;
        }
        let real = match (self.kind(self.real(left)), self.kind(self.real(right))) {
            (TypeKind::Float(a), TypeKind::Float(b)) => Type::float(a.max(b)),
            (TypeKind::Float(only), _) | (_, TypeKind::Float(only)) => Type::float(only),
            (TypeKind::Integer(a), TypeKind::Integer(b)) => {
                let (low, high) = if a.rank < b.rank { (a, b) } else { (b, a) };
                let is_signed = high.is_signed && (low.is_signed || low.size() < high.size());
                Type::integer(Integer { rank: high.rank, is_signed })
            }
            _ => return Type::ERROR,
        };
        if self.is_complex(left) || self.is_complex(right) { self.complex_of(real) } else { real }
    }
}
