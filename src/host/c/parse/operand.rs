//! The arguments of OpenACC's clauses, read from the same tokens as all other C.

use super::*;
use crate::directive::{Argument, Clause, ClauseName, Directive, DirectiveKind, Role};
use crate::host::family::pragma::{self, Spelling};
use crate::sema::{self, Designator, Operand, Reference, Subscript};

type Subscripts = SmallVec<[Subscript; 2]>;

impl Parser<'_> {
    /// Reads each argument of `directive`. A function's name is left to be looked up.
    pub(super) fn operands(
        &mut self,
        directive: &mut Directive,
        spelling: &Spelling,
    ) -> Vec<Operand> {
        let errors = self.checker.unit.diagnostics.error_count();
        let operand = |argument: &Argument| {
            let positions = spelling.positions(argument.range.clone());
            self.seek(positions.start);
            self.operand(argument, directive.kind, positions.end).unwrap_or(Operand::Faulty)
        };
        let operands: Vec<_> = directive.arguments.iter().map(operand).collect();
        self.warn_of_folded(directive, &operands);
        directive.is_partial |= self.checker.unit.diagnostics.error_count() > errors;
        operands
    }

    /// A `const` variable has a value that accir can use, but is no constant in C.
    fn warn_of_folded(&mut self, directive: &Directive, operands: &[Operand]) {
        let needs_constants =
            |clause: &&Clause| matches!(clause.name(), ClauseName::Collapse | ClauseName::Tile);
        for argument in directive.clauses.iter().filter(needs_constants).flat_map(Clause::arguments)
        {
            if let Operand::Expression(value) = operands[argument.index()]
                && self.checker.ast.evaluate_integer(value.into()).is_some()
            {
                self.checker.warn_if_folded(value.into(), "this argument");
            }
        }
    }

    fn operand(&mut self, argument: &Argument, kind: DirectiveKind, end: usize) -> Parsed<Operand> {
        let operand = match argument.role {
            Role::Integer | Role::Condition => Operand::Expression(self.clause_value()?),
            Role::Variable => Operand::Reference(Box::new(self.reference(argument.span, kind)?)),
            Role::Function => {
                let name = self.name()?.text;
                Operand::String(self.checker.text(name))
            }
            Role::String => {
                Operand::String(String::from_utf8_lossy(&self.string_bytes()?).into_owned())
            }
        };
        match argument.role {
            _ if self.position == end => Ok(operand),
            Role::Variable if !self.at(TokenKind::Identifier) => {
                Err(self.not_a_variable(argument.span))
            }
            _ => Err(self.expected("`,` or `)`")),
        }
    }

    fn clause_value(&mut self) -> Parsed<sema::Expression> {
        let expression = self.assignment()?;
        let value = self.checker.value(expression);
        self.unless_faulty(value).map(Into::into)
    }

    fn unless_faulty(&self, expression: ExpressionId) -> Parsed<ExpressionId> {
        if self.checker.ty(expression).is_error() { Err(Reported) } else { Ok(expression) }
    }

    fn not_a_variable(&mut self, span: Span) -> Reported {
        self.checker.report(pragma::not_a_variable(span));
        Reported
    }

    fn reference(&mut self, span: Span, kind: DirectiveKind) -> Parsed<Reference> {
        if !self.at_name() && !self.at(TokenKind::LeftParen) {
            return Err(self.not_a_variable(span));
        }
        let mut place = self.primary()?;
        let mut subscripts = Subscripts::new();
        loop {
            place = self.unless_faulty(place)?;
            match self.token.kind {
                TokenKind::LeftBracket => subscripts.push(self.subscript()?),
                TokenKind::Dot | TokenKind::Arrow => {
                    let holder = self.element(place, &std::mem::take(&mut subscripts))?;
                    let (is_arrow, name) = (self.bump().kind == TokenKind::Arrow, self.name()?);
                    place = self.checker.member(holder, is_arrow, name.text, name.span);
                }
                _ => break,
            }
        }
        let types = &self.checker.ast.types;
        let levels = std::iter::successors(Some(self.checker.ty(place)), |&ty| {
            types.element(ty).or(types.pointee(ty))
        });
        let pointers = levels.map(|ty| types.pointee(ty).is_some());
        let indices: Subscripts =
            subscripts.drain(..pragma::indices_to_row(kind, &subscripts, pointers)).collect();
        place = self.element(place, &indices)?;
        let designator = self.designator(place).ok_or_else(|| self.not_a_variable(span))?;
        Ok(Reference { designator, subscripts })
    }

    /// `[index]` or `[lower:length]`, where either of the last two may be left out.
    fn subscript(&mut self) -> Parsed<Subscript> {
        let start = self.bump().span;
        let lower = (!self.at(TokenKind::Colon)).then(|| self.clause_value()).transpose()?;
        let length = match self.eat(TokenKind::Colon) {
            false => sema::Length::One,
            true if self.at(TokenKind::RightBracket) => sema::Length::Rest,
            true => sema::Length::Count(self.clause_value()?),
        };
        if self.at(TokenKind::Colon) {
            self.checker.report(pragma::stride(self.token.span));
            return Err(Reported);
        }
        self.expect(TokenKind::RightBracket)?;
        Ok(Subscript { lower, length, span: self.since(start) })
    }

    /// The element of `place` that `indices` select.
    fn element(&mut self, mut place: ExpressionId, indices: &[Subscript]) -> Parsed<ExpressionId> {
        for subscript in indices {
            let (Some(index), sema::Length::One) = (subscript.lower, subscript.length) else {
                self.checker.report(pragma::section_member(subscript.span));
                return Err(Reported);
            };
            place = self.checker.index(
                place,
                index.into(),
                self.checker.span(place).to(subscript.span),
            );
        }
        self.unless_faulty(place)
    }

    fn designator(&self, place: ExpressionId) -> Option<Designator> {
        use ExpressionKind::*;
        let ast = &self.checker.ast;
        if let Some(variable) = ast.path_of(place) {
            return Some(Designator::Variable(variable));
        }
        let (mut part, mut depth) = (
            Some(place).filter(|&place| ast.is_lvalue(place) && ast.bit_field(place).is_none())?,
            0,
        );
        loop {
            (part, depth) = match ast[part].kind {
                Variable(root) => {
                    return Some(Designator::Expression {
                        place: place.into(),
                        root: root.into(),
                        depth,
                    });
                }
                Load(inner)
                | Decay(inner)
                | Cast(_, inner)
                | PointerOffset { pointer: inner, .. } => (inner, depth),
                Member { base: inner, .. } | Index { pointer: inner, .. } | Deref(inner) => {
                    (inner, depth + 1)
                }
                _ => return None,
            };
        }
    }
}
