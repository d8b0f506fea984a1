//! The expressions that directives need. A part that is not scalar arithmetic stays text.

use super::*;
use crate::code::Relation;
use crate::directive::ReductionOperator::{And, Eqv, Neqv, Or};
use crate::sema::{Operator, Scalar};

#[derive(Clone, Copy)]
enum Infix {
    Arithmetic(Operator),
    Comparison(Relation),
    Power,
    /// Concatenation, or one that the program defines.
    Other,
}

/// The operators, longest first, with how tightly each binds.
const INFIXES: [(&str, Infix, u8); 23] = {
    use Infix::*;
    [
        ("**", Power, 9),
        ("//", Other, 6),
        ("==", Comparison(Relation::Equal), 5),
        ("/=", Comparison(Relation::NotEqual), 5),
        ("<=", Comparison(Relation::LessOrEqual), 5),
        (">=", Comparison(Relation::GreaterOrEqual), 5),
        ("<", Comparison(Relation::Less), 5),
        (">", Comparison(Relation::Greater), 5),
        ("*", Arithmetic(Operator::MULTIPLY), 8),
        ("/", Arithmetic(Operator::Divide), 8),
        ("+", Arithmetic(Operator::ADD), SIGN),
        ("-", Arithmetic(Operator::Subtract), SIGN),
        (".eq.", Comparison(Relation::Equal), 5),
        (".ne.", Comparison(Relation::NotEqual), 5),
        (".le.", Comparison(Relation::LessOrEqual), 5),
        (".ge.", Comparison(Relation::GreaterOrEqual), 5),
        (".lt.", Comparison(Relation::Less), 5),
        (".gt.", Comparison(Relation::Greater), 5),
        (".and.", Arithmetic(Operator::Reduction(And)), 3),
        (".or.", Arithmetic(Operator::Reduction(Or)), 2),
        (".eqv.", Arithmetic(Operator::Reduction(Eqv)), 1),
        (".neqv.", Arithmetic(Operator::Reduction(Neqv)), 1),
        (".xor.", Arithmetic(Operator::Reduction(Neqv)), 1),
    ]
};
const SIGN: u8 = 7;
const NOT: u8 = 4;

impl Parser<'_> {
    /// The expression that is all of `range`, unless that is malformed or has an undeclared name.
    pub(super) fn expression_in(&mut self, range: Range<usize>) -> Option<ExpressionId> {
        self.within(range, |parser| parser.operand_of(0).filter(|_| parser.at_end()))
    }

    pub(super) fn constant_in(&mut self, range: Range<usize>) -> Option<i64> {
        self.expression_in(range).and_then(|value| self.outline.constant(value))
    }

    /// As [`expression_in`](Self::expression_in), but a fault is reported.
    pub(super) fn required_expression(&mut self, range: Range<usize>) -> Option<ExpressionId> {
        self.flow.undeclared = None;
        self.expression_in(range.clone()).or_else(|| {
            let fault = match self.flow.undeclared.take() {
                Some((name, span)) => self.undeclared(name, span),
                None => codes::SYNTAX.at(self.span(range), "expected an expression"),
            };
            self.report(fault);
            None
        })
    }

    /// The same, but if its type is opaque, the code that is not lowered gives it as a `ty`.
    pub(super) fn required_as(&mut self, range: Range<usize>, ty: Type) -> Option<ExpressionId> {
        let value = self.required_expression(range.clone())?;
        Some(self.known_or(value, range, ty))
    }

    pub(super) fn known_or(
        &mut self,
        value: ExpressionId,
        text: Range<usize>,
        ty: Type,
    ) -> ExpressionId {
        let own = self.outline[value].ty;
        let is_opaque = matches!(self.outline.kind(own), TypeKind::Opaque { .. });
        if is_opaque && own != ty { self.opaque(text, Some(ty)) } else { value }
    }

    pub(super) fn undeclared(&self, name: Symbol, span: Span) -> Diagnostic {
        let word = self.show(name);
        let fault = codes::UNDECLARED.at(span, format!("`{word}` is not declared"));
        let mut known: Vec<_> = self
            .scopes
            .chain()
            .flat_map(|scope| self.scopes.all[scope].names.keys())
            .map(|&name| self.show(name))
            .collect();
        known.sort();
        match crate::source::nearest(&word, known.iter().map(String::as_str)) {
            Some(meant) => fault.fix(format!("did you mean `{meant}`?"), span, meant),
            None => fault,
        }
    }

    /// Operands joined by operators that bind more tightly than `floor`.
    fn operand_of(&mut self, floor: u8) -> Option<ExpressionId> {
        let start = self.position();
        let mut left = self.subexpression(Self::prefixed)?;
        let mut quotations = 0;
        while let Some((infix, level)) =
            self.attempt(|parser| parser.infix().filter(|&(_, level)| level > floor))
        {
            let right = self.subexpression(|parser| {
                parser.operand_of(if let Infix::Power = infix { level - 1 } else { level })
            })?;
            left = self.combine(infix, [left, right], self.since(start));
            quotations += u32::from(matches!(self.outline[left].kind, ExpressionKind::Opaque(_)));
            self.require_depth(quotations, DEEPEST_EXPRESSION)?;
        }
        Some(left)
    }

    fn infix(&mut self) -> Option<(Infix, u8)> {
        if !b"*/=<>+-.".contains(&self.peek()) {
            return None;
        }
        let known = INFIXES
            .iter()
            .find(|(text, ..)| self.eat(text))
            .map(|&(_, infix, level)| (infix, level));
        known.or_else(|| self.dotted_word().map(|_| (Infix::Other, 1)))
    }

    fn prefixed(&mut self) -> Option<ExpressionId> {
        let start = self.position();
        let (operator, level): (fn(_) -> _, _) = match self.peek() {
            b'+' if self.eat("+") => return self.operand_of(SIGN),
            b'-' if self.eat("-") => (ExpressionKind::Negate, SIGN),
            b'.' if self.eat(".not.") => (ExpressionKind::Not, NOT),
            _ => return self.primary(),
        };
        let operand = self.operand_of(level)?;
        let ty = self.outline[operand].ty;
        Some(match self.outline.scalar(ty) {
            Some(_) => self.outline.expression(operator(operand), ty, self.span(self.since(start))),
            None => self.opaque(self.since(start), Some(ty)),
        })
    }

    pub(super) fn logical_type(&mut self) -> Type {
        self.outline.scalar_type(Scalar::Boolean { bits: 32 })
    }

    fn combine(
        &mut self,
        infix: Infix,
        [left, right]: [ExpressionId; 2],
        text: Range<usize>,
    ) -> ExpressionId {
        let common = self.common_type(left, right);
        let span = self.span(text.clone());
        let is_known = common.is_some_and(|ty| self.outline.scalar(ty).is_some());
        match (infix, common) {
            (Infix::Arithmetic(operator), Some(ty)) => {
                let left = self.outline.convert(left, ty);
                self.outline.binary(operator, left, right, span)
            }
            (Infix::Comparison(relation), Some(ty)) if is_known => {
                let [left, right] = [left, right].map(|operand| self.outline.convert(operand, ty));
                let ty = self.logical_type();
                self.outline.expression(ExpressionKind::Compare(relation, left, right), ty, span)
            }
            (Infix::Power, Some(ty)) => {
                let constants = self.outline.constant(left).zip(self.outline.constant(right));
                match constants
                    .and_then(|(base, exponent)| base.checked_pow(exponent.try_into().ok()?))
                {
                    Some(value) => {
                        self.outline.expression(ExpressionKind::Integer(value), ty, span)
                    }
                    None => self.opaque(text, common),
                }
            }
            _ => self.opaque(text, None),
        }
    }

    /// The type in which two scalars are combined. If either is opaque, it is that.
    pub(super) fn common_type(&mut self, left: ExpressionId, right: ExpressionId) -> Option<Type> {
        use Scalar::{Boolean, Complex, Float, Integer};
        let types = [left, right].map(|operand| self.outline[operand].ty);
        let scalar = match types.map(|ty| self.outline.kind(ty)) {
            [TypeKind::Opaque { .. }, TypeKind::Opaque { .. } | TypeKind::Scalar(_)] => {
                return Some(types[0]);
            }
            [TypeKind::Scalar(_), TypeKind::Opaque { .. }] => return Some(types[1]),
            [TypeKind::Scalar(left), TypeKind::Scalar(right)] => match (left, right) {
                (Boolean { bits: left }, Boolean { bits: right }) => {
                    Boolean { bits: left.max(right) }
                }
                (Integer { bits: left, signed }, Integer { bits: right, .. }) => {
                    Integer { bits: left.max(right), signed }
                }
                (Float(left), Float(right)) => Float(left.max(right)),
                (Float(left) | Complex(left), Float(right) | Complex(right)) => {
                    Complex(left.max(right))
                }
                (Boolean { .. } | Integer { .. }, wider) | (wider, _) => wider,
            },
            _ => return None,
        };
        Some(self.outline.scalar_type(scalar))
    }

    fn primary(&mut self) -> Option<ExpressionId> {
        let start = self.position();
        match self.rest() {
            [b'a'..=b'z' | b'_', ..] => return self.named(),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => return self.number(),
            [b'.', b't' | b'f', ..] => return self.truth_value(),
            [b'"' | b'\'', ..] => self.string(),
            [b'[', ..] => _ = self.brackets()?,
            [b'(', b'/', ..] => _ = self.group()?,
            _ => {
                let inside = self.group()?;
                if let [_] = self.items(inside.clone()).as_slice() {
                    return self.expression_in(inside);
                }
            }
        }
        Some(self.opaque(self.since(start), None))
    }

    fn named(&mut self) -> Option<ExpressionId> {
        let (name, range) = self.name()?;
        let start = range.start;
        let span = self.span(range.clone());
        let meaning = match self.peek() {
            b'(' => self.applied(name, span),
            b'"' | b'\'' => {
                self.string();
                return Some(self.opaque(self.since(start), None));
            }
            _ => {
                let Some(entity) = self.entity_named(name, span) else {
                    self.flow.undeclared = Some((name, span));
                    return None;
                };
                Some(self.meaning(entity))
            }
        };
        let ty = match meaning {
            Some(Meaning::Variable(variable)) => {
                let variable = self.reach(variable);
                let designator = self.designator(variable, range);
                return Some(self.element(&designator, self.since(start)));
            }
            Some(Meaning::Constant(Some(value), variable))
                if self.outline.scalar(self.outline[variable].ty).is_some() =>
            {
                let constant = self.outline.index_constant(value, span);
                return Some(self.outline.convert(constant, self.outline[variable].ty));
            }
            Some(Meaning::Constant(_, variable)) => {
                let designator = self.designator(variable, range);
                let place = self.element(&designator, self.since(start));
                Some(self.outline[place].ty)
            }
            None => return self.group().map(|arguments| self.intrinsic(name, arguments, start)),
            Some(_) => self.group().and_then(|_| self.result_type(name)),
        };
        Some(self.opaque(self.since(start), ty))
    }

    /// The type of a function's value, if a declaration gives it and it is a scalar.
    fn result_type(&mut self, name: Symbol) -> Option<Type> {
        let entity = self.scopes.lookup(name).map(|id| self.scopes.entities[id].clone())?;
        let ty = entity
            .ty
            .is_some()
            .then(|| self.in_scope(entity.scope, |parser| parser.element_type(&entity)))?;
        self.outline.scalar(ty).map(|_| ty)
    }
}
