//! `while`, `do` and both kinds of `for`.

use super::arithmetic::relation;
use super::fragment::Events;
use super::specifier::Context;
use super::statement::Surroundings;
use super::syntax::{Node, Syntax};
use super::variable::whole_use;
use super::*;
use crate::code::Relation;
use crate::host::family::header::{self, Tests};
use crate::sema::{Access, Event, JumpKind, Operator};

/// What a range-`for` goes over.
struct Sequence {
    /// An expression for it that has no effects, and the variable in that.
    text: String,
    variable: VariableId,
    /// Its storage, if its type is known.
    place: Option<ExpressionId>,
    /// What has to be evaluated first.
    binding: Option<ExpressionId>,
}

impl Tests for Outline {
    fn comparison(&self, expression: ExpressionId) -> Option<(Relation, [ExpressionId; 2])> {
        let ExpressionKind::Compare(relation, left, right) = self[expression].kind else {
            return None;
        };
        Some((relation, [left, right]))
    }

    fn named(&self, place: ExpressionId) -> Option<VariableId> {
        self.path_of(place)
    }

    fn narrows(&self, value: ExpressionId, place: ExpressionId) -> bool {
        let [own, needed] =
            [value, place].map(|part| self.layout(self[part].ty).map(|layout| layout.size));
        own.zip(needed).is_some_and(|(own, needed)| own < needed)
    }

    fn span(&self, expression: ExpressionId) -> Span {
        self[expression].span
    }
}

impl Parser<'_> {
    /// The body of the loop `id`, after `items`.
    fn loop_body(&mut self, id: StatementId, mut items: Vec<StatementId>) -> StatementId {
        let around =
            Surroundings { break_target: Some(id), innermost_loop: Some(id), ..self.flow.around };
        let body = self.surrounded(around, Self::statement);
        items.push(body);
        self.sequence(items, self.outline[body].span)
    }

    fn finish_loop(&mut self, id: StatementId, repeat: Loop) -> Option<StatementId> {
        self.outline[id].kind = StatementKind::Loop(repeat.into());
        Some(id)
    }

    /// A condition, unless it declares a variable: then its test goes first among the body's `items`.
    fn loop_condition(
        &mut self,
        id: StatementId,
        tokens: Tokens,
        items: &mut Vec<StatementId>,
    ) -> Option<ExpressionId> {
        let tested =
            self.declared_condition(Some(tokens).filter(|tokens| !tokens.is_empty())?, items);
        let span = self.span(&tested);
        let condition = self.condition(tested);
        if items.is_empty() {
            return Some(condition);
        }
        let then = self.reserve(span);
        let otherwise = Some(self.jump(JumpKind::Break, Some(id), span));
        items.push(self.outline.statement(StatementKind::If { condition, then, otherwise }, span));
        None
    }

    pub(super) fn while_loop(&mut self, start: usize) -> Option<StatementId> {
        let tokens = self.parentheses()?;
        let mut items = Vec::new();
        let span = self.span(&tokens);
        let id = self.reserve(self.span(&self.since(start)));
        let condition = self.loop_condition(id, tokens, &mut items);
        let body = self.loop_body(id, items);
        self.finish_loop(
            id,
            Loop { condition, control: Err(header::uncounted(span)), ..Loop::endless(span, body) },
        )
    }

    pub(super) fn do_loop(&mut self, start: usize) -> Option<StatementId> {
        let id = self.reserve(self.span(&self.since(start)));
        let body = self.loop_body(id, Vec::new());
        let tokens =
            if self.eat_keyword("while") { self.parentheses()? } else { self.expected("`while`")? };
        self.eat(TokenKind::Semicolon);
        let span = self.span(&tokens);
        let condition = Some(self.condition(tokens));
        let control = Err(header::uncounted(span));
        self.finish_loop(
            id,
            Loop { condition, tests_last: true, control, ..Loop::endless(span, body) },
        )
    }

    pub(super) fn for_loop(
        &mut self,
        start: usize,
        items: &mut Vec<StatementId>,
    ) -> Option<StatementId> {
        let parts = self.header()?;
        let span = self.span(&self.since(start));
        match <[Tokens; 3]>::try_from(parts) {
            Ok(parts) => self.counting_loop(parts, span),
            Err(mut parts) => {
                let last = parts.pop()?;
                parts.into_iter().for_each(|opening| self.opening(opening, items));
                self.range_loop(last, span)
            }
        }
    }

    fn counting_loop(
        &mut self,
        [opening, test, step]: [Tokens; 3],
        span: Span,
    ) -> Option<StatementId> {
        let id = self.reserve(span);
        let mut first = Vec::new();
        let mut items = Vec::new();
        let start = self.loop_start(opening, &mut first);
        let declares =
            first.iter().any(|&item| matches!(self.outline[item].kind, StatementKind::Declare(_)));
        let condition = self.loop_condition(id, test.clone(), &mut items);
        let next = self.evaluation(step.clone());
        // Only a directive's loop has to be taken apart.
        let parts = match self.flow.around.is_in_construct {
            true => {
                [self.shape_of(test, Self::test).or(condition), self.shape_of(step, Self::update)]
            }
            false => [None; 2],
        };
        let control =
            header::control(&self.outline, start.map(|(variable, _)| variable), parts, span);
        let first = Some(self.outline.block(first, span));
        let body = self.loop_body(id, items);
        self.finish_loop(
            id,
            Loop {
                first,
                condition,
                next,
                start,
                declares,
                is_eligible: true,
                control,
                ..Loop::endless(span, body)
            },
        )
    }

    fn shape_of(
        &mut self,
        tokens: Tokens,
        read: fn(&mut Self, &Node) -> Option<ExpressionId>,
    ) -> Option<ExpressionId> {
        self.parse_expression(tokens).and_then(|node| read(self, &node))
    }

    /// The statement for an expression in a header.
    fn evaluation(&mut self, tokens: Tokens) -> Option<StatementId> {
        let span = self.span(&tokens);
        let mut items = Vec::new();
        match self
            .lowered(tokens.clone())
            .filter(|&value| matches!(self.outline[value].kind, ExpressionKind::Assign { .. }))
        {
            Some(assignment) => items.push(self.outline.evaluation(assignment, span)),
            None if tokens.is_empty() => return None,
            None => self.run_tokens(tokens, &mut items),
        }
        Some(self.sequence(items, span))
    }

    /// Runs the first part of a header, and gives the one variable that it sets, with its value.
    fn loop_start(
        &mut self,
        tokens: Tokens,
        first: &mut Vec<StatementId>,
    ) -> Option<(VariableId, ExpressionId)> {
        self.flow.initialized = None;
        self.opening(tokens.clone(), first);
        let declarations = first
            .iter()
            .filter(|&&item| matches!(self.outline[item].kind, StatementKind::Declare(_)))
            .count();
        let (variable, value) = match self.flow.initialized.take() {
            Some((variable, initializer)) if declarations == 1 => {
                (variable, self.first_value(&initializer))
            }
            None if declarations == 0 => self.assigned_variable(tokens)?,
            _ => return None,
        };
        let Variable { ty, storage, .. } = self.outline[variable];
        let span = self.span(&value);
        if declarations == 1 && storage.is_static() || self.outline.innermost(ty) != ty {
            return None;
        }
        let start = match self.outline.scalar(ty) {
            Some(_) if value.is_empty() => {
                self.outline.expression(ExpressionKind::Integer(0), ty, span)
            }
            _ => self.converted(value, ty),
        };
        if self.info().is_scalar(ty) {
            let target = self.reach(variable, span)?;
            first.truncate(declarations);
            first.push(self.outline.assignment(target, start, span));
        }
        Some((variable, start))
    }

    /// The parts of `name = value`.
    fn assigned_variable(&mut self, tokens: Tokens) -> Option<(VariableId, Tokens)> {
        let Syntax::Binary(TokenKind::Equal, operands) = self.parse_expression(tokens)?.syntax
        else {
            return None;
        };
        let variable = self.place(&operands[0]).and_then(|place| self.outline.path_of(place))?;
        self.outline[variable].parent.is_none().then(|| (variable, operands[1].tokens.clone()))
    }

    /// A comparison. An operand of unknown type counts as an integer, as OpenACC needs it to be.
    fn test(&mut self, node: &Node) -> Option<ExpressionId> {
        let Syntax::Binary(token, operands) = &node.bare().syntax else { return None };
        let relation = relation(*token)?;
        let index = self.outline.index_type();
        self.value(node).or_else(|| {
            let operands = operands.each_ref().map(|operand| match &operand.bare().syntax {
                Syntax::Name(Name { entity: Some(Entity::Variable(_)), .. }) => {
                    self.any_value(operand)
                }
                _ => self.value_or(operand, index),
            });
            let ty = self.common_type(operands).unwrap_or(index);
            Some(self.compare(relation, operands, ty, self.span(&node.tokens)))
        })
    }

    /// `for (declaration : range)`, as a loop over an index.
    fn range_loop(&mut self, header: Tokens, span: Span) -> Option<StatementId> {
        let (declaration, range) = self.within(header, |parser| {
            let declaration = parser.until(&[TokenKind::Colon]);
            if parser.eat(TokenKind::Colon) {
                Some((declaration, parser.rest.clone()))
            } else {
                parser.expected("`;` or `:`")
            }
        })?;
        let id = self.reserve(span);
        let ty = self.outline.index_type();
        let sequence = self.sequence_of(range);
        let index = self.add_hidden("__index", ty, span);
        let zero = self.outline.index_constant(0, span);
        let start = sequence.binding.map_or(zero, |binding| {
            self.outline.expression(ExpressionKind::Sequence(binding, zero), ty, span)
        });
        let first = self.outline.expression(ExpressionKind::Let(index, start), ty, span);
        let counter = self.outline.variable(index, span);
        let length = self.length(&sequence, span);
        let one = self.outline.index_constant(1, span);
        let condition = Some(self.compare(Relation::Less, [counter, length], ty, span));
        let sum = self.outline.binary(Operator::ADD, counter, one, span);
        let next = self.outline.assign(counter, sum, span);
        let control = header::control(&self.outline, Some(index), [condition, Some(next)], span);

        let mut items = Vec::new();
        let declared = self.within(declaration, |parser| {
            parser
                .range_variable(&sequence, index, &mut items)
                .or_else(|| parser.expected("a declaration"))
        });
        let [first, next] = [first, next].map(|part| Some(self.outline.evaluation(part, span)));
        let body = self.loop_body(id, items);
        let start = declared.map(|()| (index, start));
        self.finish_loop(
            id,
            Loop {
                first,
                condition,
                next,
                start,
                declares: true,
                is_eligible: true,
                control,
                ..Loop::endless(span, body)
            },
        )
    }

    /// A range that is no variable is evaluated once, and reached through a pointer.
    fn sequence_of(&mut self, range: Tokens) -> Sequence {
        let span = self.span(&range);
        let typed = self.parse_expression(range.clone()).and_then(|node| self.typed(&node));
        if let Some(variable) = typed.and_then(|place| self.outline.path_of(place)) {
            return Sequence { text: self.text(range), variable, place: typed, binding: None };
        }
        let ty = typed.map(|typed| self.outline[typed].ty);
        let ty = ty.unwrap_or_else(|| self.opaque_type("decltype(*__range)"));
        let place = typed
            .filter(|&place| self.outline[place].kind.is_place())
            .unwrap_or_else(|| self.opaque_place(range, ty));
        let address = self.outline.address(place);
        let pointer = self.outline[address].ty;
        let variable = self.add_hidden("__range", pointer, span);
        let binding =
            self.outline.expression(ExpressionKind::Let(variable, address), pointer, span);
        let place = self.outline.variable(variable, span);
        Sequence {
            text: "*__range".to_owned(),
            variable,
            place: self.outline.target(place, span),
            binding: Some(binding),
        }
    }

    fn length(&mut self, sequence: &Sequence, span: Span) -> ExpressionId {
        if let Some(TypeKind::Array { extent, .. }) =
            sequence.place.map(|place| self.outline.kind(self.outline[place].ty))
        {
            return self.outline.bound(extent, span);
        }
        let text = format!("std::ranges::distance({})", sequence.text);
        let ty = self.outline.index_type();
        self.synthetic(&text, [whole_use(sequence.variable, Access::Read, span)], ty, span)
    }

    /// Declares the variable of a range-`for`, as the element at `index`.
    fn range_variable(
        &mut self,
        sequence: &Sequence,
        index: VariableId,
        items: &mut Vec<StatementId>,
    ) -> Option<()> {
        let tokens = self.rest.clone();
        let span = self.span(&self.rest);
        let (name, declared, parts) = self.range_declarator()?;
        let whole = sequence.place.map(|place| self.outline[place].ty);
        let found = whole
            .and_then(|ty| self.outline.element(ty).or(self.classes.elements.get(&ty).copied()));
        let ty = self.deduced(declared, found, name);
        let variable = self.add_local(name, Declared { ty, ..declared }, span);
        items.push(self.outline.declaration(variable, span));

        let counter = self.outline.variable(index, span);
        let element =
            sequence.place.and_then(|array| self.outline.element_at(array, counter, span));
        let text = format!("*std::next(std::begin({}), __index)", sequence.text);
        let access = if declared.is_reference && !declared.is_const {
            Access::Address
        } else {
            Access::Read
        };
        let mut events = Events::from_iter::<[Event; 2]>([
            whole_use(sequence.variable, access, span),
            whole_use(index, Access::Read, span),
        ]);
        if declared.is_reference {
            let element = element
                .filter(|_| found == Some(ty))
                .unwrap_or_else(|| self.synthetic(&text, events, ty, span));
            self.outline[variable].home = Home::Alias(self.as_place(element));
        } else if let Some(value) = element.and_then(|element| self.conversion(element, ty)) {
            let target = self.outline.variable(variable, span);
            items.push(self.outline.assignment(target, value, span));
        } else {
            events.push(whole_use(variable, Access::Write, span));
            self.run_text(&format!("{} = {text}", self.text(tokens)), events, span, items);
        }
        self.declare(name, Entity::Variable(variable));
        parts.into_iter().for_each(|names| self.bind_parts(variable, names, items));
        Some(())
    }

    /// The name and the type, and for a structured binding the names of the parts.
    fn range_declarator(&mut self) -> Option<(Symbol, Declared, Option<Tokens>)> {
        let base = self.specifiers(Context::Block)?.declared?;
        let binding = self.attempt(|parser| {
            let is_reference = parser.eat(TokenKind::Amp) || parser.eat(TokenKind::AmpAmp);
            let names = parser.group(TokenKind::LeftBracket)?;
            Some((parser.binding_name(&names), Declared { is_reference, ..base }, Some(names)))
        });
        binding.or_else(|| {
            let declarator = self.declarator(base, Context::Block)?;
            Some((declarator.name?.last, declarator.declared, None))
        })
    }
}
