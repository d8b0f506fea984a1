//! Statements. Control flow is lowered, and all else is text.

use indexmap::IndexSet;

use super::fragment::Events;
use super::jump::Label;
use super::specifier::Context;
use super::*;
use crate::host::family::pragma::Place;

/// What is known of the function being read.
pub struct Flow {
    pub function: Option<FunctionId>,
    /// The object that `this` points to.
    pub this: Option<VariableId>,
    /// All variables before this one were declared outside the function.
    pub first_variable: VariableId,
    /// For a lambda, those of them that it uses.
    pub captures: Option<IndexSet<VariableId>>,
    pub lambda_depth: usize,
    /// The variables that are declared as references.
    pub references: FxHashSet<VariableId>,
    /// The last variable that has been given a first value, and its initializer.
    pub initialized: Option<(VariableId, Tokens)>,
    /// The first name that nothing declares, since this was last cleared.
    pub undeclared: Option<Name>,
    pub labels: FxHashMap<Symbol, Label>,
    pub around: Surroundings,
    /// The labels of the innermost `switch` so far, each with its value unless it is `default`.
    pub cases: Option<Vec<(Option<Tokens>, StatementId)>>,
    /// Whether a directive was too faulty to keep. What follows may be its body.
    pub has_lost_directive: bool,
    /// Whether the function stands in for the program around a lone directive.
    pub is_lone: bool,
}

/// What a statement stands in.
#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    pub break_target: Option<StatementId>,
    pub innermost_loop: Option<StatementId>,
    /// The label of the handlers of a `try`, unless a construct lies between.
    pub handlers: Option<StatementId>,
    pub is_in_construct: bool,
    pub is_on_device: bool,
    pub is_atomic: bool,
}

impl Flow {
    pub fn new(function: Option<FunctionId>, outline: &Outline) -> Flow {
        Flow {
            function,
            first_variable: outline.next_variable(),
            this: None,
            captures: None,
            lambda_depth: 0,
            references: FxHashSet::default(),
            initialized: None,
            undeclared: None,
            labels: FxHashMap::default(),
            around: Surroundings::default(),
            cases: None,
            has_lost_directive: false,
            is_lone: false,
        }
    }

    pub fn of_lambda(function: FunctionId, outline: &Outline, outer: &Flow) -> Flow {
        Flow {
            this: outer.this,
            captures: Some(IndexSet::new()),
            lambda_depth: outer.lambda_depth + 1,
            around: Surroundings {
                is_on_device: outer.around.is_on_device,
                ..Surroundings::default()
            },
            ..Flow::new(Some(function), outline)
        }
    }
}

impl Parser<'_> {
    pub(super) fn surrounded<T>(
        &mut self,
        around: Surroundings,
        parse: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.flow.around, around);
        let result = parse(self);
        self.flow.around = outer;
        result
    }

    /// A statement to be filled in later, which jumps can already name.
    pub(super) fn reserve(&mut self, span: Span) -> StatementId {
        self.outline.block(Vec::new(), span)
    }

    /// `items` as one statement.
    pub(super) fn sequence(&mut self, items: Vec<StatementId>, span: Span) -> StatementId {
        match *items.as_slice() {
            [only] if !matches!(self.outline[only].kind, StatementKind::Declare(_)) => only,
            _ => self.outline.block(items, span),
        }
    }

    /// The one statement that another needs.
    pub(super) fn statement(&mut self) -> StatementId {
        let start = self.position();
        let mut items = Vec::new();
        match self.at(TokenKind::LeftBrace) {
            true => self.item(Place::Statement, &mut items),
            false => {
                self.scoped(ScopeKind::Block, |parser| parser.item(Place::Statement, &mut items))
            }
        }
        self.sequence(items, self.span(&self.since(start)))
    }

    /// Adds what the statement or the declaration at the cursor does to `items`.
    pub(super) fn item(&mut self, place: Place, items: &mut Vec<StatementId>) {
        let start = self.position();
        if self.nested(|parser| parser.labeled(place, items)).is_none() {
            self.until(&[TokenKind::Semicolon, TokenKind::PragmaStart]);
            if self.position() == start || self.at(TokenKind::Semicolon) {
                self.bump();
            }
        }
    }

    fn labeled(&mut self, mut place: Place, items: &mut Vec<StatementId>) -> Option<()> {
        self.attributes();
        while let Some(label) = self.label() {
            items.push(label);
            place = Place::Label;
            self.attributes();
        }
        self.eat_keyword("__extension__");
        match (self.keyword(), self.peek()) {
            (_, TokenKind::End) if place == Place::Label => {}
            (_, TokenKind::End) | ("else" | "catch", _) => return self.expected("a statement"),
            (_, TokenKind::PragmaStart) => self.directive(place, items),
            (_, TokenKind::Semicolon) => _ = self.bump(),
            (_, TokenKind::LeftBrace) => items.push(self.block()?),
            ("if" | "switch" | "while" | "do" | "for", _) => {
                let statement = self.scoped(ScopeKind::Block, Self::control_statement)?;
                items.push(statement);
            }
            ("try", _) => {
                self.bump();
                self.try_block(items)?;
            }
            ("return" | "co_return" | "break" | "continue" | "goto" | "throw", _) => {
                self.jump_statement(items)?
            }
            ("using" | "namespace" | "static_assert", _) => self.local_declaration(items)?,
            _ if self.at_declaration() => self.local_declaration(items)?,
            _ => self.expression_statement(items)?,
        }
        Some(())
    }

    pub(super) fn block(&mut self) -> Option<StatementId> {
        let start = self.position();
        let mut items = Vec::new();
        let body = self.group(TokenKind::LeftBrace).or_else(|| self.expected("`{`"))?;
        self.scoped(ScopeKind::Block, |parser| {
            parser.within(body, |parser| {
                while !parser.at_end() {
                    parser.item(Place::Block, &mut items)
                }
            })
        });
        Some(self.outline.block(items, self.span(&self.since(start))))
    }

    /// What starts with a name and is no declaration after all is an expression.
    fn local_declaration(&mut self, items: &mut Vec<StatementId>) -> Option<()> {
        let start = self.position();
        let count = items.len();
        let is_sure = !self.at_name();
        match self.block_declaration(Context::Block, items) {
            Some(()) => Some(()),
            None if is_sure || items.len() > count => self.expected("the rest of a declaration"),
            None => {
                self.rest.start = start;
                self.expression_statement(items)
            }
        }
    }

    /// Passes all up to a semicolon and that, and gives the former.
    pub(super) fn rest_of_statement(&mut self) -> Option<Tokens> {
        let tokens = self.until(&[TokenKind::Semicolon, TokenKind::PragmaStart]);
        if self.eat(TokenKind::Semicolon) { Some(tokens) } else { self.expected("`;`") }
    }

    fn expression_statement(&mut self, items: &mut Vec<StatementId>) -> Option<()> {
        let tokens = self.attempt(Self::unexpanded_macro).or_else(|| self.rest_of_statement())?;
        let is_atomic = self.flow.around.is_atomic;
        let node = is_atomic.then(|| self.parse_expression(tokens.clone())).flatten();
        match node.and_then(|node| self.update(&node)) {
            Some(update) => items.push(self.outline.evaluation(update, self.span(&tokens))),
            None => self.run_tokens(tokens, items),
        }
        Some(())
    }

    /// `NAME(arguments)` before a block or at the end of one, which must be a skipped header's macro.
    fn unexpanded_macro(&mut self) -> Option<Tokens> {
        let start = self.name().filter(|name| name.entity.is_none())?.tokens.start;
        self.group(TokenKind::LeftParen)?;
        let is_macro = self.source.unseen != tokens::Unseen::Nothing
            && (self.at_end() || self.eat(TokenKind::LeftBrace));
        is_macro.then(|| self.since(start))
    }

    pub(super) fn run_tokens(&mut self, tokens: Tokens, items: &mut Vec<StatementId>) {
        let events = self.uses(tokens.clone());
        self.run(tokens, events, items);
    }

    pub(super) fn run(&mut self, tokens: Tokens, events: Events, items: &mut Vec<StatementId>) {
        self.run_text(&self.text(tokens.clone()), events, self.span(&tokens), items);
    }

    /// Adds code that is not lowered.
    pub(super) fn run_text(
        &mut self,
        text: &str,
        events: Events,
        span: Span,
        items: &mut Vec<StatementId>,
    ) {
        let text = self.intern(text);
        let fragment = self.outline.fragment(text, events);
        items.push(self.outline.statement(StatementKind::Opaque(fragment), span));
        items.extend(self.exception_check(span));
    }

    fn control_statement(&mut self) -> Option<StatementId> {
        let start = self.position();
        let keyword = self.keyword();
        let mut items = Vec::new();
        self.bump();
        let statement = match keyword {
            "if" => self.if_statement(start),
            "switch" => self.switch_statement(start, &mut items),
            "while" => self.while_loop(start),
            "do" => self.do_loop(start),
            _ => self.for_loop(start, &mut items),
        }?;
        items.push(statement);
        Some(self.sequence(items, self.span(&self.since(start))))
    }

    pub(super) fn parentheses(&mut self) -> Option<Tokens> {
        self.group(TokenKind::LeftParen).or_else(|| self.expected("`(`"))
    }

    /// The parts of a header between its semicolons.
    pub(super) fn header(&mut self) -> Option<Vec<Tokens>> {
        let inside = self.parentheses()?;
        Some(self.within(inside, |parser| {
            let mut parts = vec![parser.until(&[TokenKind::Semicolon])];
            while parser.eat(TokenKind::Semicolon) {
                parts.push(parser.until(&[TokenKind::Semicolon]));
            }
            parts
        }))
    }

    /// The declaration or the expression before a semicolon in a header.
    pub(super) fn opening(&mut self, tokens: Tokens, items: &mut Vec<StatementId>) {
        let is_declaration = self.within(tokens.clone(), |parser| {
            (parser.keyword() == "using" || parser.at_declaration())
                && parser.block_declaration(Context::Block, items).is_some()
        });
        if !is_declaration && !tokens.is_empty() {
            self.run_tokens(tokens, items);
        }
    }

    /// Runs what the header of an `if` or a `switch` declares, and gives the tokens to test.
    pub(super) fn tested(&mut self, items: &mut Vec<StatementId>) -> Option<Tokens> {
        let mut parts = self.header()?;
        let condition = parts.pop()?;
        parts.into_iter().for_each(|opening| self.opening(opening, items));
        Some(self.declared_condition(condition, items))
    }

    /// Runs a condition that declares a variable, and gives the name. Any other is given as it is.
    pub(super) fn declared_condition(
        &mut self,
        tokens: Tokens,
        items: &mut Vec<StatementId>,
    ) -> Tokens {
        let (head, declares) = self.within(tokens.clone(), |parser| {
            let declares = parser.at_declaration();
            (parser.until(&[TokenKind::Equal, TokenKind::LeftBrace]), declares && !parser.at_end())
        });
        if !declares {
            return tokens;
        }
        self.opening(tokens, items);
        head.end - 1..head.end
    }

    pub(super) fn condition(&mut self, tokens: Tokens) -> ExpressionId {
        let value = self.lowered(tokens.clone());
        let ty = self.bool_type();
        value
            .filter(|&value| self.scalar_of(value).is_some() || self.is_pointer(value))
            .unwrap_or_else(|| self.opaque(tokens, ty))
    }

    /// A chain of `else if` is read in a loop, as it may be long.
    fn if_statement(&mut self, mut start: usize) -> Option<StatementId> {
        let mut arms = Vec::new();
        let mut otherwise = loop {
            let mut items = Vec::new();
            let tokens = self.if_condition(&mut items)?;
            let span = self.span(&self.since(start));
            let condition = self.condition(tokens);
            arms.push((span, items, condition, self.statement()));
            let has_else = self.eat_keyword("else");
            start = self.position();
            if !has_else || !self.eat_keyword("if") {
                break has_else.then(|| self.statement());
            }
        };
        for (span, mut items, condition, then) in arms.into_iter().rev() {
            items.push(
                self.outline.statement(StatementKind::If { condition, then, otherwise }, span),
            );
            otherwise = Some(self.sequence(items, span));
        }
        otherwise
    }

    fn if_condition(&mut self, items: &mut Vec<StatementId>) -> Option<Tokens> {
        self.eat_keyword("constexpr");
        match self.keyword_at(self.position() + usize::from(self.at(TokenKind::Bang))) {
            "consteval" => Some(self.until(&[TokenKind::LeftBrace])),
            _ => self.tested(items),
        }
    }
}
