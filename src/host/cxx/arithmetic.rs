//! The built-in operators and conversions, on numbers and pointers.

use super::syntax::{Node, compounded};
use super::*;
use crate::code::Relation;
use crate::directive::ReductionOperator;
use crate::sema::{Operator, Scalar};

pub fn operator(token: TokenKind) -> Option<Operator> {
    Some(match token {
        TokenKind::Plus | TokenKind::PlusPlus => Operator::ADD,
        TokenKind::Minus | TokenKind::MinusMinus => Operator::Subtract,
        TokenKind::Star => Operator::MULTIPLY,
        TokenKind::Slash => Operator::Divide,
        TokenKind::Percent => Operator::Remainder,
        TokenKind::ShiftLeft => Operator::ShiftLeft,
        TokenKind::ShiftRight => Operator::ShiftRight,
        TokenKind::Amp => Operator::Reduction(ReductionOperator::BitAnd),
        TokenKind::Pipe => Operator::Reduction(ReductionOperator::BitOr),
        TokenKind::Caret => Operator::Reduction(ReductionOperator::BitXor),
        _ => return None,
    })
}

pub fn relation(token: TokenKind) -> Option<Relation> {
    Some(match token {
        TokenKind::EqualEqual => Relation::Equal,
        TokenKind::BangEqual => Relation::NotEqual,
        TokenKind::Less => Relation::Less,
        TokenKind::LessEqual => Relation::LessOrEqual,
        TokenKind::Greater => Relation::Greater,
        TokenKind::GreaterEqual => Relation::GreaterOrEqual,
        _ => return None,
    })
}

fn promoted(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::Boolean { .. } | Scalar::Integer { bits: ..32, .. } => {
            Scalar::Integer { bits: 32, signed: true }
        }
        _ => scalar,
    }
}

/// The usual arithmetic conversions.
fn common(left: Scalar, right: Scalar) -> Scalar {
    use Scalar::*;
    match (promoted(left), promoted(right)) {
        (Complex(one), Complex(other) | Float(other)) | (Float(one), Complex(other)) => {
            Complex(one.max(other))
        }
        (Float(one), Float(other)) => Float(one.max(other)),
        (Integer { bits: one, signed: left }, Integer { bits: other, signed: right }) => {
            let bits = one.max(other);
            Integer { bits, signed: (left || one < bits) && (right || other < bits) }
        }
        (Integer { .. }, real) | (real, _) => real,
    }
}

impl Parser<'_> {
    pub(super) fn scalar_of(&self, expression: ExpressionId) -> Option<Scalar> {
        self.outline.scalar(self.outline[expression].ty)
    }

    pub(super) fn is_integer(&self, expression: ExpressionId) -> bool {
        matches!(self.scalar_of(expression), Some(Scalar::Integer { .. } | Scalar::Boolean { .. }))
    }

    pub(super) fn is_pointer(&self, expression: ExpressionId) -> bool {
        matches!(self.outline.kind(self.outline[expression].ty), TypeKind::Pointer(_))
    }

    pub(super) fn common_type(&mut self, [left, right]: [ExpressionId; 2]) -> Option<Type> {
        let scalar = common(self.scalar_of(left)?, self.scalar_of(right)?);
        Some(self.outline.scalar_type(scalar))
    }

    /// `value` as a `ty`, if no constructor or operator can have a say, and no base class an offset.
    pub(super) fn conversion(&mut self, value: ExpressionId, ty: Type) -> Option<ExpressionId> {
        let is_plain = |target| {
            !matches!(self.outline.kind(target), TypeKind::Record(_) | TypeKind::Opaque { .. })
        };
        let is_built_in = match (self.outline.kind(self.outline[value].ty), self.outline.kind(ty)) {
            (TypeKind::Scalar(_) | TypeKind::Pointer(_), TypeKind::Scalar(_)) => true,
            (TypeKind::Pointer(from), TypeKind::Pointer(to)) => {
                from == to || is_plain(from) || is_plain(to)
            }
            _ => false,
        };
        is_built_in.then(|| self.outline.convert(value, ty))
    }

    pub(super) fn prefix_operation(
        &mut self,
        token: TokenKind,
        operand: &Node,
        node: &Node,
    ) -> Option<ExpressionId> {
        let span = self.span(&node.tokens);
        if let TokenKind::PlusPlus | TokenKind::MinusMinus = token {
            return self.step(token, operand, false, span);
        }
        let value = self.value(operand)?;
        if token == TokenKind::Bang {
            let ty = self.bool_type();
            let is_plain = self.scalar_of(value).is_some() || self.is_pointer(value);
            return is_plain.then(|| self.outline.expression(ExpressionKind::Not(value), ty, span));
        }
        let ty = self.common_type([value; 2])?;
        let value = self.outline.convert(value, ty);
        match token {
            TokenKind::Minus => {
                Some(self.outline.expression(ExpressionKind::Negate(value), ty, span))
            }
            TokenKind::Tilde => {
                let ones = self.integer(-1, span);
                self.arithmetic(operator(TokenKind::Caret)?, [value, ones], span)
            }
            _ => Some(value),
        }
    }

    pub(super) fn integer(&mut self, value: i64, span: Span) -> ExpressionId {
        let ty = self.outline.integer_type(32);
        self.outline.expression(ExpressionKind::Integer(value), ty, span)
    }

    /// `++` or `--`.
    pub(super) fn step(
        &mut self,
        token: TokenKind,
        operand: &Node,
        gives_old: bool,
        span: Span,
    ) -> Option<ExpressionId> {
        let target = self.place(operand)?;
        let one = self.integer(1, span);
        let value = self.arithmetic(operator(token)?, [target, one], span)?;
        Some(self.assignment(target, value, gives_old, span))
    }

    pub(super) fn assignment(
        &mut self,
        target: ExpressionId,
        value: ExpressionId,
        gives_old: bool,
        span: Span,
    ) -> ExpressionId {
        let ty = self.outline[target].ty;
        let value = self.outline.convert(value, ty);
        self.outline.expression(ExpressionKind::Assign { target, value, gives_old }, ty, span)
    }

    pub(super) fn binary_operation(
        &mut self,
        token: TokenKind,
        [left, right]: &[Node; 2],
        node: &Node,
    ) -> Option<ExpressionId> {
        let span = self.span(&node.tokens);
        if token == TokenKind::Equal || compounded(token).is_some() {
            let target = self.place(left)?;
            let mut value = self.value(right)?;
            if let Some(token) = compounded(token) {
                value = self.arithmetic(operator(token)?, [target, value], span)?;
            }
            let value = self.conversion(value, self.outline[target].ty)?;
            return Some(self.assignment(target, value, false, span));
        }
        let operands = [self.value(left)?, self.value(right)?];
        match (operator(token), relation(token)) {
            (Some(operator), _) => self.arithmetic(operator, operands, span),
            (_, Some(relation)) => self.comparison(relation, operands, span),
            _ if matches!(token, TokenKind::AmpAmp | TokenKind::PipePipe) => {
                self.logic(token, operands, node)
            }
            _ => None,
        }
    }

    /// `&&` or `||`, which is text unless it is a constant.
    fn logic(
        &mut self,
        token: TokenKind,
        operands: [ExpressionId; 2],
        node: &Node,
    ) -> Option<ExpressionId> {
        operands
            .iter()
            .all(|&operand| self.scalar_of(operand).is_some() || self.is_pointer(operand))
            .then_some(())?;
        let [left, right] =
            operands.map(|operand| self.outline.constant(operand).map(|value| value != 0));
        let settling = token == TokenKind::PipePipe;
        let ty = self.bool_type();
        Some(match left.and_then(|left| if left == settling { Some(left) } else { right }) {
            Some(holds) => self.outline.expression(
                ExpressionKind::Integer(holds.into()),
                ty,
                self.span(&node.tokens),
            ),
            None => self.opaque(node.tokens.clone(), ty),
        })
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Operator,
        [left, right]: [ExpressionId; 2],
        span: Span,
    ) -> Option<ExpressionId> {
        let is_additive = matches!(operator, Operator::ADD | Operator::Subtract);
        if let TypeKind::Pointer(target) = self.outline.kind(self.outline[left].ty) {
            let has_size = self.outline.layout(target).is_some()
                || self.info().type_kind(target) == crate::sema::TypeKind::Opaque;
            let is_offset = is_additive && self.is_integer(right) && has_size;
            return is_offset.then(|| self.outline.binary(operator, left, right, span));
        }
        let takes_reals = is_additive || matches!(operator, Operator::MULTIPLY | Operator::Divide);
        (takes_reals || self.is_integer(left) && self.is_integer(right)).then_some(())?;
        let is_shift = matches!(operator, Operator::ShiftLeft | Operator::ShiftRight);
        let ty = self.common_type([left, if is_shift { left } else { right }])?;
        let left = self.outline.convert(left, ty);
        Some(self.outline.binary(operator, left, right, span))
    }

    fn comparison(
        &mut self,
        relation: Relation,
        operands: [ExpressionId; 2],
        span: Span,
    ) -> Option<ExpressionId> {
        let [left, right] = operands.map(|operand| self.outline[operand].ty);
        let ty = if left == right && self.is_pointer(operands[0]) {
            self.size_type()
        } else {
            self.common_type(operands)?
        };
        Some(self.compare(relation, operands, ty, span))
    }

    /// Compares the operands as values of type `ty`.
    pub(super) fn compare(
        &mut self,
        relation: Relation,
        operands: [ExpressionId; 2],
        ty: Type,
        span: Span,
    ) -> ExpressionId {
        let [left, right] = operands.map(|operand| self.outline.convert(operand, ty));
        let truth = self.bool_type();
        self.outline.expression(ExpressionKind::Compare(relation, left, right), truth, span)
    }
}
