//! Conversions: from objects to values, as if by assignment, and by casts.

use super::*;
use crate::host::c::constant::Value;

impl Checker<'_> {
    /// `expression` as a value: an lvalue is loaded, and an array or a function decays.
    #[inline(always)]
    pub fn value(&mut self, expression: ExpressionId) -> ExpressionId {
        use ExpressionKind::{Binary, Float, Integer, Load};
        match self.ast[expression].kind {
            Integer(_) | Float(_) | Load(_) | Binary(..) => expression,
            _ => self.other_value(expression),
        }
    }

    fn other_value(&mut self, expression: ExpressionId) -> ExpressionId {
        match self.ast.types.kind(self.ty(expression)) {
            TypeKind::Integer(_) | TypeKind::Float(_) | TypeKind::Pointer(_) => {
                self.loaded(expression)
            }
            _ => self.non_scalar_value(expression),
        }
    }

    #[inline(never)]
    fn non_scalar_value(&mut self, expression: ExpressionId) -> ExpressionId {
        let Expression { ty, span, .. } = self.ast[expression];
        match self.ast.types.kind(ty) {
            TypeKind::Array { element, .. } => {
                let pointer = self.ast.types.pointer_to(element);
                self.node(ExpressionKind::Decay(expression), pointer, span)
            }
            TypeKind::Function(_) => self.address_of(expression, span),
            TypeKind::Void => match self.ast[expression].kind {
                ExpressionKind::Deref(pointer) => self.convert(pointer, Type::VOID),
                _ => expression,
            },
            TypeKind::Vector { .. } => {
                self.reject(&codes::UNSUPPORTED, span, "vector values are not supported")
            }
            TypeKind::Error => expression,
            _ if self.require_complete(ty, span, "this value") => self.loaded(expression),
            _ => self.poison(span),
        }
    }

    #[inline(always)]
    fn loaded(&mut self, expression: ExpressionId) -> ExpressionId {
        let Expression { kind, ty, span } = self.ast[expression];
        if !matches!(kind, ExpressionKind::Variable(_)) && !self.ast.is_lvalue(expression) {
            return expression;
        }
        self.node(ExpressionKind::Load(expression), self.ast.types.value_type(ty), span)
    }

    /// `expression` as a value that can be tested against zero.
    pub fn condition(&mut self, expression: ExpressionId) -> ExpressionId {
        let value = self.value(expression);
        match self.ast.types.is_scalar(self.ty(value)) {
            true => value,
            false => self.reject_type(
                &codes::INVALID_OPERAND,
                value,
                "a condition must be a number or a pointer, not",
            ),
        }
    }

    /// `expression` as a promoted integer value, which messages call `what`.
    pub fn integer_value(&mut self, expression: ExpressionId, what: &str) -> ExpressionId {
        let value = self.value(expression);
        match self.ast.types.integer(self.ty(value)) {
            Some(_) => self.promote(value),
            None => self.reject_type(
                &codes::INVALID_OPERAND,
                value,
                &format!("{what} must be an integer, not"),
            ),
        }
    }

    /// The type of `operand` after the integer promotions, which go by a bit-field's width.
    #[inline]
    pub(super) fn promoted_type(&self, operand: ExpressionId) -> Type {
        use ExpressionKind::*;
        let Expression { kind, ty, .. } = self.ast[operand];
        let object = match kind {
            Load(target)
            | Assign { target, .. }
            | CompoundAssign { target, .. }
            | Step { target, .. } => target,
            _ => operand,
        };
        match (self.ast.bit_field(object), self.ast.types.integer(ty)) {
            (Some(BitField { width: ..32, .. }), _) => Type::INT,
            (Some(BitField { width: 32, .. }), Some(integer)) => {
                Type::integer(crate::host::c::types::Integer { rank: Rank::Int, ..integer })
            }
            _ => self.ast.types.promoted(ty),
        }
    }

    pub(super) fn promote(&mut self, value: ExpressionId) -> ExpressionId {
        self.convert(value, self.promoted_type(value))
    }

    /// `value` converted to the unqualified type `to`, which the caller has found it can be.
    #[inline]
    pub fn convert(&mut self, value: ExpressionId, to: Type) -> ExpressionId {
        if self.ty(value) == to { value } else { self.change_type(value, to) }
    }

    #[inline(never)]
    fn change_type(&mut self, value: ExpressionId, to: Type) -> ExpressionId {
        use TypeKind::*;
        let Expression { kind, ty, span } = self.ast[value];
        let (cast, via) = match (self.ast.types.kind(ty), self.ast.types.kind(to)) {
            (Error, _) | (_, Error) => return self.poison(span),
            (_, Void) => (CastKind::ToVoid, ty),
            (Pointer(_), Pointer(_)) => (CastKind::Retype, ty),
            (from, to) if from == to => (CastKind::Retype, ty),
            _ if to == Type::BOOL => (CastKind::ToBool, ty),
            (Integer(_), Integer(integer)) => match kind {
                ExpressionKind::Integer(bits) if integer.bits() <= 64 => {
                    return self.integer(integer.wrap(bits.0.into()) as u64, to, span);
                }
                _ => (CastKind::Integer, ty),
            },
            (Integer(_), Float(_)) => (CastKind::IntegerToFloat, ty),
            (Integer(from), Pointer(_)) => {
                (CastKind::IntegerToPointer, if from.is_signed { Type::LONG } else { Type::SIZE })
            }
            (Pointer(_), Integer(_)) => (CastKind::PointerToInteger, ty),
            (Float(_), Integer(_)) => (CastKind::FloatToInteger, ty),
            (Float(_), Float(_)) => (CastKind::Float, ty),
            (Complex(_), Complex(_)) => (CastKind::Complex, ty),
            (_, Complex(part)) => (CastKind::RealToComplex, part),
            (Complex(part), _) => {
                let real =
                    self.node(ExpressionKind::Cast(CastKind::ComplexToReal, value), part, span);
                return self.convert(real, to);
            }
            _ => (CastKind::Retype, ty),
        };
        let operand = self.convert(value, via);
        self.node(ExpressionKind::Cast(cast, operand), to, span)
    }

    /// Whether `value` is a null pointer constant (C17 6.3.2.3).
    pub(super) fn is_null_pointer(&self, value: ExpressionId) -> bool {
        let integer = match self.ast[value] {
            Expression {
                kind: ExpressionKind::Cast(_, operand), ty: Type::VOID_POINTER, ..
            } => operand,
            _ => value,
        };
        self.ast.types.integer(self.ty(integer)).is_some()
            && self.ast.evaluate(integer) == Some(Value::Integer(0))
            && !self.reads_an_object(integer)
    }

    /// `expression` converted as if by assignment to an object of type `to` (C17 6.5.16.1).
    #[inline]
    pub fn assigned(&mut self, expression: ExpressionId, to: Type) -> ExpressionId {
        let value = self.value(expression);
        let (from, to) = (self.ty(value), self.ast.types.value_type(to));
        if from == to || self.ast.types.is_arithmetic(from) && self.ast.types.is_arithmetic(to) {
            return self.convert(value, to);
        }
        self.assigned_across_types(value, to)
    }

    fn assigned_across_types(&mut self, value: ExpressionId, to: Type) -> ExpressionId {
        use TypeKind::*;
        let Expression { ty: from, span, .. } = self.ast[value];
        let (code, complaint) = match (self.ast.types.kind(from), self.ast.types.kind(to)) {
            (Error, _) | (_, Error) => return self.poison(span),
            (Pointer(source), Pointer(target)) => {
                if !source.is_void()
                    && !target.is_void()
                    && !self.ast.types.are_alike(source, target)
                {
                    (&codes::POINTER_MISMATCH, "changes what the pointer points to")
                } else if !target
                    .qualifiers()
                    .union(Qualifiers::ATOMIC)
                    .contains(source.qualifiers())
                {
                    (&codes::DISCARDED_QUALIFIER, "discards a qualifier")
                } else {
                    return self.convert(value, to);
                }
            }
            (Pointer(_), _) if to == Type::BOOL => return self.convert(value, to),
            (Integer(_), Pointer(_)) if self.is_null_pointer(value) => {
                return self.convert(value, to);
            }
            (Integer(_), Pointer(_)) | (Pointer(_), Integer(_)) => {
                (&codes::POINTER_MISMATCH, "needs a cast")
            }
            _ => {
                let message =
                    format!("cannot convert `{}` to `{}`", self.show(from), self.show(to));
                return self.reject(&codes::INVALID_CONVERSION, span, message);
            }
        };
        self.fault(
            code,
            span,
            format!("converting `{}` to `{}` {complaint}", self.show(from), self.show(to)),
        );
        self.convert(value, to)
    }

    /// `(to) operand`.
    pub fn cast(&mut self, operand: ExpressionId, to: Type, span: Span) -> ExpressionId {
        use TypeKind::*;
        let value = self.value(operand);
        let (from, to) = (self.ty(value), self.ast.types.value_type(to));
        let is_allowed = match (self.ast.types.kind(from), self.ast.types.kind(to)) {
            (Error, _) | (_, Error | Void) => true,
            (Integer(_) | Pointer(_), Integer(_) | Pointer(_)) => true,
            (Record(_), _) if from == to => true,
            (_, Record(_)) => match self.union_holding(value, to, false) {
                Some(union) => return union,
                None => false,
            },
            _ => self.ast.types.is_arithmetic(from) && self.ast.types.is_arithmetic(to),
        };
        if !is_allowed {
            let message = format!("cannot cast `{}` to `{}`", self.show(from), self.show(to));
            return self.reject(&codes::INVALID_CONVERSION, span, message);
        }
        let result = match self.convert(value, to) {
            // The cast of a bit-field to its own type must still stop its promotion to `int`.
            same if same == value && self.promoted_type(value) != self.ast.types.promoted(to) => {
                self.node(ExpressionKind::Cast(CastKind::Retype, value), to, span)
            }
            result => result,
        };
        self.ast[result].span = span;
        result
    }

    /// A value of the union type `ty` whose member has the type of `value`, or if `loosely` is a
    /// pointer that `value` can be assigned to.
    pub(super) fn union_holding(
        &mut self,
        value: ExpressionId,
        ty: Type,
        loosely: bool,
    ) -> Option<ExpressionId> {
        let types = &self.ast.types;
        let union = types.record(ty).filter(|&record| types[record].is_union)?;
        let is_pointer = types.pointee(self.ty(value)).is_some() || self.is_null_pointer(value);
        let suits = |field: &Field| {
            types.are_alike(field.ty, self.ty(value))
                || loosely && is_pointer && types.pointee(field.ty).is_some()
        };
        let field = types.fields(union).map(|id| types[id]).find(suits)?;
        let (member, span) = (types.value_type(field.ty), self.span(value));
        let value = self.convert(value, member);
        let parts =
            self.ast.list([Part { offset: 0, bit_field: field.bit_field, ty: member, value }]);
        let variable = self.hidden_variable(ty, span);
        self.ast[variable].initializer = Some(Initializer::Parts(parts));
        let literal = self.node(ExpressionKind::CompoundLiteral(variable), ty, span);
        Some(self.value(literal))
    }
}
