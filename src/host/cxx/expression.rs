//! Expressions that are lowered as far as their types are known.
//!
//! A function here that gives an `Option` gives `None` if the type is not known. The caller then
//! leaves the whole as text, in the type that it needs.

use super::member::Selection;
use super::syntax::{Node, Syntax};
use super::*;
use crate::host::family::number::{self, Number};
use crate::sema::Scalar;
use crate::target::FloatFormat;

impl Parser<'_> {
    pub(super) fn lowered(&mut self, tokens: Tokens) -> Option<ExpressionId> {
        self.parse_expression(tokens).and_then(|node| self.value(&node))
    }

    pub(super) fn constant(&mut self, tokens: Tokens) -> Option<i64> {
        self.lowered(tokens).and_then(|value| self.outline.constant(value))
    }

    pub(super) fn type_of(&mut self, tokens: Tokens) -> Option<Type> {
        let node = self.parse_expression(tokens)?;
        self.typed(&node).map(|expression| self.outline[expression].ty)
    }

    /// The value of `tokens` as a `ty`.
    pub(super) fn converted(&mut self, tokens: Tokens, ty: Type) -> ExpressionId {
        let value = self.lowered(tokens.clone()).and_then(|value| self.conversion(value, ty));
        value.unwrap_or_else(|| self.opaque(tokens, ty))
    }

    /// The value of `node` in its own type, or as a `ty` if that may convert in unknown ways.
    pub(super) fn value_or(&mut self, node: &Node, ty: Type) -> ExpressionId {
        let value =
            self.value(node).filter(|&value| match self.outline.kind(self.outline[value].ty) {
                TypeKind::Opaque { .. } => false,
                TypeKind::Record(record) => {
                    self.outline.records[record].layout.is_some()
                        && !self.classes.all[record].has_operators
                }
                _ => true,
            });
        value.unwrap_or_else(|| self.opaque(node.tokens.clone(), ty))
    }

    pub(super) fn decayed(&mut self, ty: Type) -> Type {
        match self.outline.kind(ty) {
            TypeKind::Array { element, .. } => self.pointer_to(element),
            _ => ty,
        }
    }

    /// What an operator gets of `node`: an array's address, a constant's value.
    pub(super) fn value(&mut self, node: &Node) -> Option<ExpressionId> {
        let expression = self.typed(node)?;
        let Expression { ty, span, .. } = self.outline[expression];
        if let Some(&known) =
            self.outline.path_of(expression).and_then(|path| self.scopes.constants.get(&path))
        {
            return Some(match known {
                Some(value) => self.outline.expression(ExpressionKind::Integer(value), ty, span),
                None => self.opaque(node.tokens.clone(), ty),
            });
        }
        let pointer = self.decayed(ty);
        Some(if pointer == ty {
            expression
        } else {
            self.outline.expression(ExpressionKind::Address(expression), pointer, span)
        })
    }

    pub(super) fn place(&mut self, node: &Node) -> Option<ExpressionId> {
        self.typed(node).filter(|&place| self.outline[place].kind.is_place())
    }

    pub(super) fn typed(&mut self, node: &Node) -> Option<ExpressionId> {
        let tokens = node.tokens.clone();
        let span = self.span(&node.tokens);
        crate::stack::grow(|| match &node.syntax {
            Syntax::Literal => self.literal(tokens.start),
            Syntax::Name(Name { entity: Some(Entity::Constant(value, ty)), .. }) => {
                Some(match *value {
                    Some(value) => {
                        self.outline.expression(ExpressionKind::Integer(value), *ty, span)
                    }
                    None => self.opaque(tokens, *ty),
                })
            }
            Syntax::Name(name) => self.named_place(name, false),
            Syntax::This => self.this_object(span).map(|object| self.outline.address(object)),
            Syntax::Group(inner) => self.typed(inner),
            Syntax::Prefix(TokenKind::Star, pointer) => {
                self.value(pointer).and_then(|pointer| self.dereference(pointer, span))
            }
            Syntax::Prefix(TokenKind::Amp, place) => {
                self.place(place).map(|place| self.outline.address(place))
            }
            Syntax::Prefix(operator, operand) => self.prefix_operation(*operator, operand, node),
            Syntax::Postfix(operator, operand) => self.step(*operator, operand, true, span),
            Syntax::Binary(operator, operands) => self.binary_operation(*operator, operands, node),
            Syntax::Conditional(parts) => self.choice(parts, node),
            Syntax::Index(parts) => self.element(parts, node),
            Syntax::Member { holder, is_arrow, name } => {
                match self.selection(holder, *is_arrow, *name, &tokens) {
                    Selection::Data(place) => Some(place),
                    _ => None,
                }
            }
            Syntax::Call(callee, open) => {
                self.result_of(callee, *open).map(|result| self.opaque_result(tokens, result))
            }
            Syntax::Cast(declared, operand) => {
                let value = self.value(operand).filter(|_| !declared.is_reference);
                let value = value.and_then(|value| self.conversion(value, declared.ty));
                value.or_else(|| Some(self.opaque_result(tokens, *declared)))
            }
            Syntax::SizeOfType(ty) => Some(self.size_of(Some(*ty), node)),
            Syntax::SizeOf(operand) => {
                let is_literal = matches!(operand.bare().syntax, Syntax::Other(_));
                let ty = self
                    .typed(operand)
                    .filter(|_| !is_literal)
                    .map(|operand| self.outline[operand].ty);
                Some(self.size_of(ty, node))
            }
            Syntax::Other(ty) => ty.map(|ty| self.opaque(tokens, ty)),
            Syntax::Section { .. } => None,
        })
    }

    fn opaque_result(&mut self, tokens: Tokens, result: Declared) -> ExpressionId {
        if result.is_reference {
            self.opaque_place(tokens, result.ty)
        } else {
            self.opaque(tokens, result.ty)
        }
    }

    fn literal(&mut self, position: usize) -> Option<ExpressionId> {
        let token = self.source.tokens[position];
        let text = self.unit.names.text(token.text).to_ascii_lowercase().replace('\'', "");
        let float = |format, bits: u64| {
            (ExpressionKind::Float(Box::new(bits.into())), Scalar::Float(format))
        };
        let (kind, scalar) = match number::read(&text) {
            _ if token.kind != TokenKind::Number => {
                (ExpressionKind::Integer((text == "true").into()), Scalar::Boolean { bits: 8 })
            }
            Ok(Number::Integer { value, longs, is_signed: signed }) => (
                ExpressionKind::Integer(value as i64),
                Scalar::Integer { bits: if longs == 0 { 32 } else { 64 }, signed },
            ),
            Ok(Number::Float { digits, suffix: "" }) => {
                float(FloatFormat::Double, digits.parse::<f64>().ok()?.to_bits())
            }
            Ok(Number::Float { digits, suffix: "f" }) => {
                float(FloatFormat::Single, digits.parse::<f32>().ok()?.to_bits().into())
            }
            _ => return None,
        };
        let ty = self.outline.scalar_type(scalar);
        Some(self.outline.expression(kind, ty, token.span))
    }

    fn size_of(&mut self, measured: Option<Type>, node: &Node) -> ExpressionId {
        let ty = self.size_type();
        let span = self.span(&node.tokens);
        let is_array = |&ty: &Type| self.outline.innermost(ty) != ty;
        match measured.filter(|ty| self.outline.layout(*ty).is_some() || is_array(ty)) {
            Some(measured) => self.outline.expression(ExpressionKind::SizeOf(measured), ty, span),
            None => self.opaque(node.tokens.clone(), ty),
        }
    }

    /// `condition ? then : otherwise`, which is lowered only if the condition is a constant.
    fn choice(
        &mut self,
        [condition, then, otherwise]: &[Node; 3],
        node: &Node,
    ) -> Option<ExpressionId> {
        let arms = [self.value(then)?, self.value(otherwise)?];
        let ty = self
            .common_type(arms)
            .or(Some(self.outline[arms[0]].ty).filter(|&ty| ty == self.outline[arms[1]].ty))?;
        Some(match self.value(condition).and_then(|condition| self.outline.constant(condition)) {
            Some(holds) => self.outline.convert(arms[usize::from(holds == 0)], ty),
            None => self.opaque(node.tokens.clone(), ty),
        })
    }

    pub(super) fn dereference(
        &mut self,
        pointer: ExpressionId,
        span: Span,
    ) -> Option<ExpressionId> {
        match self.outline[pointer].kind {
            ExpressionKind::Address(place)
                if self.outline.element(self.outline[pointer].ty)
                    == Some(self.outline[place].ty) =>
            {
                Some(place)
            }
            _ => self.outline.target(pointer, span),
        }
    }

    fn element(&mut self, [base, index]: &[Node; 2], node: &Node) -> Option<ExpressionId> {
        let base = self.typed(base)?;
        if let Some(&element) = self.classes.elements.get(&self.outline[base].ty) {
            return Some(self.opaque_place(node.tokens.clone(), element));
        }
        self.outline.element(self.outline[base].ty)?;
        let ty = self.outline.index_type();
        let index = self.value_or(index, ty);
        self.outline.element_at(base, index, self.span(&node.tokens))
    }

    /// What a call gives, if all that it may be a call of give the same.
    fn result_of(&mut self, callee: &Node, open: usize) -> Option<Declared> {
        let set = match &callee.bare().syntax {
            Syntax::Name(Name { entity: Some(Entity::Functions(set)), .. }) => *set,
            Syntax::Member { holder, is_arrow, name } => {
                match self.selection(holder, *is_arrow, *name, &callee.tokens) {
                    Selection::Methods(set) => set,
                    Selection::Library(result) => return Some(result),
                    _ => return None,
                }
            }
            _ => return None,
        };
        let candidates = self.candidates(set, open);
        let result = candidates.first()?.result?;
        let agrees =
            |other: Declared| (other.ty, other.is_reference) == (result.ty, result.is_reference);
        candidates.iter().all(|other| other.result.is_some_and(agrees)).then_some(result)
    }
}
