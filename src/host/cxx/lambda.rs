//! Lambdas. One with a directive is a function of its own, which takes what it captures.

use super::fragment::Events;
use super::statement::Flow;
use super::variable::whole_use;
use super::*;
use crate::sema::Access;

/// A lambda's text is part of that of each lambda around it, so they may not nest deeply.
const DEEPEST_LAMBDA: usize = 64;

/// A lambda that has been read. An expression may be looked at more than once, but its body not.
pub struct Lambda {
    pub function: FunctionId,
    end: usize,
    events: Events,
}

impl Parser<'_> {
    /// Passes the lambda at the cursor, and gives what making its closure does.
    pub(super) fn lambda(&mut self) -> Option<Events> {
        let start = self.position();
        if !self.functions.lambdas.contains_key(&start) {
            if self.flow.lambda_depth == DEEPEST_LAMBDA {
                self.stop(
                    self.here(),
                    format!("lambdas are nested more than {DEEPEST_LAMBDA} deep"),
                );
            }
            let lambda = self.nested(|parser| parser.scoped(ScopeKind::Block, Self::new_lambda))?;
            self.functions.lambdas.insert(start, lambda);
        }
        let lambda = &self.functions.lambdas[&start];
        self.rest.start = lambda.end;
        Some(lambda.events.clone())
    }

    fn new_lambda(&mut self) -> Option<Lambda> {
        let span = self.here();
        let captures = self.group(TokenKind::LeftBracket)?;
        if self.at(TokenKind::Less) {
            self.lambda_parameters()?;
        }
        self.attributes();
        let signature = self.signature()?;
        let open = self.position();
        let body = self.group(TokenKind::LeftBrace).map(|_| self.since(open))?;

        let name = self.intern(&format!("lambda.{}", self.functions.lambda_count));
        self.functions.lambda_count += 1;
        let function = self.add_function(name, &self.qualified(self.scopes.current, name), span);
        self.apply_routines(function);
        let mut events = self.uses_of_captures(captures.clone());
        let flow = Flow::of_lambda(function, &self.outline, &self.flow);
        let captured = self.in_function(flow, self.scopes.current, |parser| {
            let mut parameters = parser.declare_captures(captures.clone());
            parameters.splice(..0, parser.declare_parameters(signature.parameters));
            parser.outline[function].parameters = parameters;
            parser.facts(function).lambda_body =
                Some(parser.within(body.clone(), Self::outermost_block));
        });
        let by_reference =
            captures.clone().any(|position| self.kind_at(position) == TokenKind::Amp);
        for variable in captured.captures.unwrap_or_default() {
            events.extend(self.capture(function, variable, by_reference, span));
        }
        if self.has_directive(&body) || self.facts(function).is_routine {
            self.outline[function].body = self.facts(function).lambda_body;
            self.functions.lowered_bodies.insert(open, function);
        }
        Some(Lambda { function, end: self.position(), events })
    }

    /// The parts of each `name = value` among the captures.
    fn initialized_captures(&mut self, captures: Tokens) -> Vec<(Tokens, Tokens)> {
        let captures = self.split(captures);
        let parts = |capture| {
            self.within(capture, |parser| {
                let name =
                    parser.until(&[TokenKind::Equal, TokenKind::LeftParen, TokenKind::LeftBrace]);
                parser.initializer().filter(|_| !name.is_empty()).map(|value| (name, value))
            })
        };
        captures.into_iter().filter_map(parts).collect()
    }

    fn uses_of_captures(&mut self, captures: Tokens) -> Events {
        self.initialized_captures(captures)
            .into_iter()
            .flat_map(|(_, value)| self.uses(value))
            .collect()
    }

    fn declare_captures(&mut self, captures: Tokens) -> Vec<VariableId> {
        // What the values use is no capture of the lambda itself.
        let captured = self.flow.captures.clone();
        let mut variables = Vec::new();
        for (head, value) in self.initialized_captures(captures) {
            let name = self.symbol_at(head.end - 1);
            let is_reference = self.kind_at(head.start) == TokenKind::Amp;
            let value = self.first_value(&value);
            let declared = Declared { is_reference, ..self.placeholder().into() };
            let found = self.type_of(value);
            let ty = self.deduced(declared, found, name);
            variables.push(self.add_local(name, Declared { ty, ..declared }, self.span(&head)));
        }
        for &variable in &variables {
            let name = self.outline[variable].name;
            self.scopes.declare(self.scopes.current, name, Entity::Variable(variable), 0);
        }
        self.flow.captures = captured;
        variables
    }

    fn capture(
        &mut self,
        lambda: FunctionId,
        variable: VariableId,
        by_reference: bool,
        span: Span,
    ) -> Option<crate::sema::Event> {
        let Variable { storage, descriptor, is_constant, .. } = self.outline[variable];
        self.reach(variable, span)?;
        if !storage.is_static() {
            self.outline[lambda].parameters.extend([variable].into_iter().chain(descriptor));
        } else if self.scopes.constants.contains_key(&variable) {
            return None;
        }
        self.outline.aliases.extend(by_reference.then_some(variable));
        let is_shared = by_reference || storage.is_static() || Some(variable) == self.flow.this;
        Some(whole_use(
            variable,
            if is_shared && !is_constant { Access::Address } else { Access::Read },
            span,
        ))
    }
}
