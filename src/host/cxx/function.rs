//! Functions, and the bodies that are worth reading.

use super::declarator::Declarator;
use super::lambda::Lambda;
use super::overload::Overload;
use super::specifier::Specifiers;
use super::statement::Flow;
use super::*;
use crate::host::family::pragma::Place;
use crate::sema::ConstructId;

#[derive(Default)]
pub struct Functions {
    /// By the functions' numbers.
    pub all: Vec<Facts>,
    pub overloads: Vec<Vec<Overload>>,
    /// The function whose name stands at a position. All instances of a template share it.
    pub named_at: FxHashMap<usize, FunctionId>,
    /// The methods with directives whose classes are not complete yet.
    waiting: Vec<FunctionId>,
    /// The lambda that starts at a position.
    pub lambdas: FxHashMap<usize, Lambda>,
    pub lambda_count: usize,
    /// The lambda whose body opens at a position, if it is a function of the IR.
    pub lowered_bodies: FxHashMap<usize, FunctionId>,
    /// The lambda that a variable holds.
    pub closures: FxHashMap<VariableId, FunctionId>,
    /// The `routine` directives with no name, which apply to the next function.
    pub awaiting: Vec<ConstructId>,
    /// The directives that name a function before it is declared, each with the argument's index.
    pub named_early: Vec<(ConstructId, usize, Name)>,
    /// The functions that run on the device, whose callees have not been followed yet.
    pub on_device: Vec<FunctionId>,
}

#[derive(Default)]
pub struct Facts {
    /// The definition, until it is read.
    definition: Option<Definition>,
    /// A lambda's body, which is read whether or not it is lowered.
    pub lambda_body: Option<StatementId>,
    /// How many addresses it takes.
    pub arity: usize,
    pub callees: Vec<FunctionId>,
    pub is_defined: bool,
    pub is_called: bool,
    pub is_routine: bool,
}

struct Definition {
    scope: ScopeId,
    parameters: Tokens,
    /// The object that `this` points to.
    object: Option<Declared>,
    /// From any `try` or initializers of members to the end of the last block.
    body: Tokens,
}

impl Parser<'_> {
    pub(super) fn add_function(&mut self, name: Symbol, symbol: &str, span: Span) -> FunctionId {
        let symbol = self.intern(symbol);
        self.functions.all.push(Facts::default());
        self.outline.add_function(Function { symbol, ..Function::declared(name, span) })
    }

    pub(super) fn facts(&mut self, function: FunctionId) -> &mut Facts {
        &mut self.functions.all[function.0 as usize]
    }

    /// Declares a function, and passes its body. Tells whether it has one.
    pub(super) fn function(
        &mut self,
        specifiers: Specifiers,
        declarator: &Declarator,
    ) -> Option<bool> {
        let name = declarator.name.as_ref()?;
        let signature = declarator.signature.as_ref()?;
        let (overload, owner) = self.in_scope(declarator.scope, |parser| {
            parser.declare_function(specifiers, declarator, name, signature)
        });
        let body = self.attempt(Self::function_body);
        // What looks like a second definition is an overload that more than types tell apart.
        let is_other = body.is_some()
            && self.templates.instances == 0
            && self.facts(overload.function).is_defined;
        let function = if is_other { self.new_function(owner, name) } else { overload.function };
        if self.templates.instances == 0 {
            self.apply_routines(function);
        }
        let Some(body) = body else {
            self.initializer();
            return Some(false);
        };
        if self.templates.instances > 0 {
            return Some(true);
        }
        let class = if let ScopeKind::Class(record) = self.scopes[owner].kind {
            Some(self.classes.all[record].ty)
        } else {
            None
        };
        let object = class
            .filter(|_| overload.has_this)
            .map(|ty| Declared { is_const: signature.is_const, ..ty.into() });
        self.outline[function].span = self.span(&name.tokens);
        let has_directive = self.has_directive(&body);
        let definition = Definition {
            scope: declarator.scope,
            parameters: signature.parameters.clone(),
            object,
            body,
        };
        self.facts(function).definition = Some(definition);
        self.facts(function).is_defined = true;
        self.functions.waiting.extend(has_directive.then_some(function));
        if self.classes.open == 0 {
            self.define_waiting_functions();
        }
        Some(true)
    }

    pub(super) fn new_function(&mut self, owner: ScopeId, name: &Name) -> FunctionId {
        self.add_function(name.last, &self.qualified(owner, name.last), self.span(&name.tokens))
    }

    /// Passes a function's body, with a constructor's initializers and the handlers of a `try`.
    fn function_body(&mut self) -> Option<Tokens> {
        let start = self.position();
        let is_tried = self.eat_keyword("try");
        self.member_initializers();
        self.group(TokenKind::LeftBrace)?;
        while is_tried && self.eat_keyword("catch") {
            self.group(TokenKind::LeftParen).and_then(|_| self.group(TokenKind::LeftBrace))?;
        }
        Some(self.since(start))
    }

    /// Passes `: first(1), second{2}`, and gives each of them.
    fn member_initializers(&mut self) -> Vec<Tokens> {
        let mut initializers = Vec::new();
        while self.eat(TokenKind::Colon) || !initializers.is_empty() && self.eat(TokenKind::Comma) {
            let start = self.position();
            self.until(&[TokenKind::LeftParen, TokenKind::LeftBrace, TokenKind::Semicolon]);
            self.bump();
            self.eat(TokenKind::Ellipsis);
            initializers.push(self.since(start));
        }
        initializers
    }

    pub(super) fn define_waiting_functions(&mut self) {
        std::mem::take(&mut self.functions.waiting)
            .into_iter()
            .for_each(|function| self.define(function));
    }

    /// Reads a function's body, if it has one that has not been read.
    pub(super) fn define(&mut self, function: FunctionId) {
        let Some(Definition { scope, parameters, object, body }) =
            self.facts(function).definition.take()
        else {
            return;
        };
        let scope = self.scopes.add(ScopeKind::Block, Some(scope), self.outline[function].name);
        let flow = Flow::new(Some(function), &self.outline);
        self.in_function(flow, scope, |parser| {
            let name = parser.intern("*this");
            parser.flow.this =
                object.map(|object| parser.add_local(name, object, parser.outline[function].span));
            let mut variables: Vec<_> = parser.flow.this.into_iter().collect();
            variables.extend(parser.declare_parameters(parameters));
            parser.outline[function].parameters = variables;
            parser.outline[function].body = Some(parser.within(body, Self::outermost_block));
        });
    }

    /// Runs `read` on a function whose outermost scope is `scope`, and gives its flow back.
    pub(super) fn in_function(
        &mut self,
        flow: Flow,
        scope: ScopeId,
        read: impl FnOnce(&mut Self),
    ) -> Flow {
        let outer = std::mem::replace(&mut self.flow, flow);
        let open = std::mem::take(&mut self.classes.open);
        let waiting = std::mem::take(&mut self.functions.waiting);
        let awaiting = std::mem::take(&mut self.functions.awaiting);
        self.in_scope(scope, read);
        self.report_undefined_labels();
        self.classes.open = open;
        self.functions.waiting = waiting;
        self.functions.awaiting = awaiting;
        std::mem::replace(&mut self.flow, outer)
    }

    pub(super) fn declare_parameters(&mut self, parameters: Tokens) -> Vec<VariableId> {
        let parameters = self.split(parameters);
        let declare = |tokens: Tokens| {
            let parameter = self.parameter(tokens.clone())?;
            let (name, tokens) =
                parameter.name.map_or((Symbol::EMPTY, tokens), |name| (name.last, name.tokens));
            let variable = self.add_local(name, parameter.declared, self.span(&tokens));
            self.outline[variable].declared_array = parameter.declared_array;
            self.scopes.declare(
                self.scopes.current,
                name,
                Entity::Variable(variable),
                tokens.start,
            );
            Some(variable)
        };
        parameters.into_iter().filter_map(declare).collect()
    }

    /// A function's body, which shares its scope with the parameters.
    pub(super) fn outermost_block(&mut self) -> StatementId {
        let span = self.span(&self.rest);
        let mut items = Vec::new();
        let is_tried = self.eat_keyword("try");
        for initializer in self.member_initializers() {
            // Its first name is a member or a base, even if a parameter has that name too.
            let mut events = self.uses(self.first_group(&initializer));
            events.extend(
                self.flow
                    .this
                    .map(|this| variable::whole_use(this, crate::sema::Access::Address, span)),
            );
            self.run(initializer, events, &mut items);
        }
        if is_tried {
            self.try_block(&mut items);
        } else if let Some(body) = self.group(TokenKind::LeftBrace) {
            self.within(body, |parser| {
                while !parser.at_end() {
                    parser.item(Place::Block, &mut items)
                }
            });
        }
        self.outline.block(items, span)
    }

    /// All of `tokens` from their first group on.
    fn first_group(&self, tokens: &Tokens) -> Tokens {
        let is_open = |&position: &usize| {
            matches!(self.kind_at(position), TokenKind::LeftParen | TokenKind::LeftBrace)
        };
        tokens.clone().find(is_open).unwrap_or(tokens.end)..tokens.end
    }
}
