//! Assignments and updates whose shape the core has to see, whatever their types: the statements
//! under `atomic`, and the step of a loop.

use super::arithmetic::operator;
use super::syntax::{Node, Syntax, compounded};
use super::*;
use crate::sema::Operator;

impl Parser<'_> {
    /// `node` as an assignment, if it is one.
    pub(super) fn update(&mut self, node: &Node) -> Option<ExpressionId> {
        let span = self.span(&node.tokens);
        let (token, target, operand, gives_old) = match &node.bare().syntax {
            Syntax::Prefix(token @ (TokenKind::PlusPlus | TokenKind::MinusMinus), target) => {
                (*token, &**target, None, false)
            }
            Syntax::Postfix(token, target) => (*token, &**target, None, true),
            Syntax::Binary(TokenKind::Equal, operands) => {
                let target = self.target(&operands[0])?;
                let value = self.assigned(&operands[1], &operands[0]);
                return Some(self.assignment(target, value, false, span));
            }
            Syntax::Binary(token, operands) => {
                (compounded(*token)?, &operands[0], Some(&operands[1]), false)
            }
            _ => return None,
        };
        let target = self.target(target)?;
        let operand = match operand {
            Some(operand) => self.any_value(operand),
            None => self.integer(1, span),
        };
        let value = self.operation(operator(token)?, [target, operand], span);
        Some(self.assignment(target, value, gives_old, span))
    }

    /// The storage that `node` designates, if it has the form of any.
    pub(super) fn target(&mut self, node: &Node) -> Option<ExpressionId> {
        if let Syntax::Name(name) = &node.bare().syntax {
            return self.named_place(name, true);
        }
        let may_be_place = matches!(
            node.bare().syntax,
            Syntax::Index(_)
                | Syntax::Member { .. }
                | Syntax::Call(..)
                | Syntax::Prefix(TokenKind::Star, _)
        );
        match self.typed(node) {
            Some(typed) => Some(typed).filter(|&place| self.outline[place].kind.is_place()),
            None => may_be_place.then(|| {
                let ty = self.unknown_type(node.bare());
                self.opaque_place(node.bare().tokens.clone(), ty)
            }),
        }
    }

    /// The value that `target` gets, with the operations on `target` itself in sight.
    fn assigned(&mut self, value: &Node, target: &Node) -> ExpressionId {
        if let Some(update) = crate::stack::grow(|| self.update(value)) {
            return update;
        }
        if let Syntax::Binary(token, operands) = &value.bare().syntax
            && let Some(operator) = operator(*token)
            && self.leads_to(value, &self.text(target.bare().tokens.clone()))
        {
            let left = crate::stack::grow(|| self.assigned(&operands[0], target));
            let right = self.any_value(&operands[1]);
            return self.operation(operator, [left, right], self.span(&value.tokens));
        }
        self.any_value(value)
    }

    /// Whether `target` is an operand of `node`, or of its left operand, and so on.
    fn leads_to(&self, mut node: &Node, target: &str) -> bool {
        while let Syntax::Binary(_, operands) = &node.bare().syntax {
            let is_target = |operand: &Node| {
                operand.bare().tokens.len() <= target.len()
                    && self.text(operand.bare().tokens.clone()) == target
            };
            if operands.iter().any(is_target) {
                return true;
            }
            node = &operands[0];
        }
        false
    }

    /// The value of `node`, in an opaque type if its own is not known.
    pub(super) fn any_value(&mut self, node: &Node) -> ExpressionId {
        let is_stored = matches!(
            node.bare().syntax,
            Syntax::Index(_) | Syntax::Member { .. } | Syntax::Prefix(TokenKind::Star, _)
        );
        let is_accessor =
            matches!(&node.bare().syntax, Syntax::Call(callee, _) if self.is_object(callee));
        let value =
            self.value(node).or_else(|| (is_stored || is_accessor).then(|| self.target(node))?);
        value.unwrap_or_else(|| {
            let ty = self.unknown_type(node);
            self.opaque(node.tokens.clone(), ty)
        })
    }

    /// Whether what is called is an object, as in `grid(i, j)`, or one of an object's methods.
    fn is_object(&self, callee: &Node) -> bool {
        matches!(
            callee.bare().syntax,
            Syntax::Name(Name { entity: Some(Entity::Variable(_) | Entity::Field(_)), .. })
                | Syntax::Member { .. }
        )
    }

    pub(super) fn unknown_type(&mut self, node: &Node) -> Type {
        self.opaque_type(&format!("decltype({})", self.text(node.tokens.clone())))
    }

    fn operation(
        &mut self,
        operator: Operator,
        operands: [ExpressionId; 2],
        span: Span,
    ) -> ExpressionId {
        self.arithmetic(operator, operands, span).unwrap_or_else(|| {
            let ty = self.result_type(operator, operands);
            let [left, mut right] = operands;
            // A step has to be seen to be a constant.
            if self.outline.constant(right).is_none() {
                right = self.outline.convert(right, ty);
            }
            let left = self.outline.convert(left, ty);
            self.outline.expression(ExpressionKind::Binary(operator, left, right), ty, span)
        })
    }

    /// The opaque type of an operation that is not built in, or whose operands' types are not known.
    fn result_type(&mut self, operator: Operator, operands: [ExpressionId; 2]) -> Type {
        let [left, right] = operands.map(|operand| self.outline[operand].ty);
        let is_opaque = matches!(self.outline.kind(left), TypeKind::Opaque { .. });
        if is_opaque && (left == right || self.outline.constant(operands[1]).is_some()) {
            return left;
        }
        let [left, right] = [left, right].map(|ty| self.info().type_name(ty));
        self.opaque_type(&format!("({left} {} {right})", operator.name()))
    }
}
