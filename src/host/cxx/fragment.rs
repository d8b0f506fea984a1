//! Code that is left as text: which variables it uses and how, and what it calls.
//!
//! This goes by the tokens next to each name, so it needs no grammar and cannot fail. Where a
//! variable may be changed out of sight, its address counts as taken.

use smallvec::SmallVec;

use super::arithmetic::operator;
use super::member::Selection;
use super::name::Qualifier;
use super::overload::Overload;
use super::specifier::is_basic;
use super::syntax::{compounded, is_assignment};
use super::variable::whole_use;
use super::*;
use crate::sema::{Access, Event, Operator, Part, Use};

pub type Events = SmallVec<[Event; 8]>;

/// The members after so many in a row count as parts of the last.
const LONGEST_PATH: usize = 32;

#[derive(Default)]
struct Scan {
    start: usize,
    events: Events,
    /// What is assigned, which happens after all that is read.
    assignments: Events,
    /// The open groups, each with how its arguments are passed and how many have gone by.
    groups: Vec<(Passing, usize)>,
    /// How the arguments of the call whose parenthesis comes next are passed.
    next_call: Option<Passing>,
    /// Whether a reference is bound to the whole.
    is_place: bool,
    /// Whether there has been a loop or a `switch`, in a block within an expression.
    has_loop: bool,
}

enum Passing {
    ByValue,
    Unknown,
    As(SmallVec<[Overload; 1]>),
}

/// A variable with the subscripts, members, parentheses and `*` around it.
struct Operand {
    tokens: Tokens,
    part: Part,
    /// The type of the whole, if that is known.
    ty: Option<Type>,
    /// Whether an operator or a method of a class has been given it.
    is_passed: bool,
}

impl Parser<'_> {
    /// The value of `tokens`, as a `ty`.
    pub(super) fn opaque(&mut self, tokens: Tokens, ty: Type) -> ExpressionId {
        let events = self.uses(tokens.clone());
        self.synthetic(&self.text(tokens.clone()), events, ty, self.span(&tokens))
    }

    /// The storage that `tokens` designate.
    pub(super) fn opaque_place(&mut self, tokens: Tokens, ty: Type) -> ExpressionId {
        let events = self.scan(tokens.clone(), true);
        let value = self.synthetic(&self.text(tokens.clone()), events, ty, self.span(&tokens));
        self.as_place(value)
    }

    /// The value of `text`, which need not be the source's.
    pub(super) fn synthetic(
        &mut self,
        text: &str,
        events: impl IntoIterator<Item = Event>,
        ty: Type,
        span: Span,
    ) -> ExpressionId {
        let text = self.intern(text);
        let fragment = self.outline.fragment(text, events);
        self.outline.expression(ExpressionKind::Opaque(fragment), ty, span)
    }

    /// Makes an opaque value the storage that its text designates.
    pub(super) fn as_place(&mut self, value: ExpressionId) -> ExpressionId {
        if let ExpressionKind::Opaque(fragment) = &self.outline[value].kind {
            self.outline[value].kind = ExpressionKind::OpaquePlace(fragment.clone());
        }
        value
    }

    pub(super) fn uses(&mut self, tokens: Tokens) -> Events {
        self.scan(tokens, false)
    }

    fn scan(&mut self, tokens: Tokens, is_place: bool) -> Events {
        let mut scan = Scan { start: tokens.start, is_place, ..Scan::default() };
        self.within(tokens, |parser| {
            while !parser.at_end() {
                parser.scan_token(&mut scan);
            }
        });
        scan.events.extend(scan.assignments);
        scan.events
    }

    fn scan_token(&mut self, scan: &mut Scan) {
        use TokenKind::*;
        let position = self.position();
        match self.peek() {
            Identifier | ColonColon => return self.scan_word(scan),
            PragmaStart => {
                self.bump();
                return;
            }
            Dot | Arrow => {
                self.bump();
                if self.member_name().is_some() && self.at(LeftParen) {
                    scan.events.push(Event::Call(None, self.span(&self.since(position))));
                }
                return;
            }
            LeftBracket => {
                match self.may_start_lambda(scan).then(|| self.attempt(Self::lambda)).flatten() {
                    Some(events) => return scan.events.extend(events),
                    None => scan.groups.push((Passing::ByValue, 0)),
                }
            }
            LeftParen | LeftBrace => {
                let is_call = self.follows_operand(position, scan)
                    || self.at(LeftBrace)
                    || position == scan.start;
                let passing = scan.next_call.take().unwrap_or(if is_call {
                    Passing::Unknown
                } else {
                    Passing::ByValue
                });
                scan.groups.push((passing, 0));
            }
            RightParen | RightBracket | RightBrace => drop(scan.groups.pop()),
            Comma => scan.groups.last_mut().into_iter().for_each(|group| group.1 += 1),
            _ => {}
        }
        self.rest.start += 1;
    }

    fn may_start_lambda(&self, scan: &Scan) -> bool {
        let before = self.position().saturating_sub(1);
        let ends_type = is_basic(self.keyword_at(before))
            || matches!(self.keyword_at(before), "delete" | "new")
            || matches!(self.kind_at(before), TokenKind::Star | TokenKind::Greater);
        self.position() == scan.start || !ends_type && !self.follows_operand(self.position(), scan)
    }

    /// Whether an operand ends before `position`, so that a `*` or an `&` there is binary.
    fn follows_operand(&self, position: usize, scan: &Scan) -> bool {
        use TokenKind::*;
        position > scan.start
            && match self.kind_at(position - 1) {
                Identifier => {
                    matches!(self.keyword_at(position - 1), "" | "this" | "true" | "false")
                }
                RightParen => {
                    self.kind_at(position - 2) != Star && !is_basic(self.keyword_at(position - 2))
                }
                kind => matches!(
                    kind,
                    Number | Character | String | RightBracket | RightBrace | PlusPlus | MinusMinus
                ),
            }
    }

    fn scan_word(&mut self, scan: &mut Scan) {
        let start = self.position();
        let span = self.here();
        if let Some(name) = self.name() {
            return self.scan_name(&name, scan);
        }
        if self.keyword() == "this"
            && let Some(object) = self.this_object(span)
        {
            self.bump();
            let this = self.outline.address(object);
            return self.scan_variable(this, start, scan);
        }
        match self.keyword() {
            "decltype" | "alignof" | "noexcept" | "__attribute__"
                if self.ahead(1) == TokenKind::LeftParen =>
            {
                _ = self.bump()
            }
            "sizeof" if self.measures_constant() => _ = self.bump(),
            "for" | "while" | "do" | "switch" => scan.has_loop = true,
            "break" | "continue" if scan.has_loop => {}
            jump @ ("return" | "goto" | "break" | "continue") => {
                let fault = codes::UNSUPPORTED
                    .at(span, format!("this `{jump}` is inside code that is not lowered"));
                self.report(fault.note("a jump has to be a statement of the function itself"));
            }
            cast if cast.ends_with("_cast") => {
                self.bump();
                scan.next_call = self
                    .template_arguments(true)
                    .filter(|ty| self.kind_at(ty.end - 1) != TokenKind::Amp)
                    .map(|_| Passing::ByValue);
                return;
            }
            _ => {}
        }
        self.bump();
    }

    /// Whether the `sizeof` at the cursor has parentheses that name no array with run-time extents.
    fn measures_constant(&self) -> bool {
        let has_extents = |position| {
            let entity = self.scopes.lookup((self.symbol_at(position), false), position);
            matches!(entity, Some(Entity::Variable(variable)) if self.outline[variable].descriptor.is_some())
        };
        self.ahead(1) == TokenKind::LeftParen && !has_extents(self.position() + 2)
    }

    fn scan_name(&mut self, name: &Name, scan: &mut Scan) {
        use TokenKind::*;
        let span = self.span(&name.tokens);
        let is_called = self.at(LeftParen);
        let is_data =
            matches!(self.peek(), LeftBracket | Dot | Arrow) || is_assignment(self.peek());
        let follows_new = self.keyword_at(name.tokens.start.saturating_sub(1)) == "new";
        if let Some(place) = self.named_place(name, is_data && !follows_new) {
            return self.scan_variable(place, name.tokens.start, scan);
        }
        let needs_this = match name.entity {
            Some(Entity::Functions(set)) if is_called => self.scan_call(set, span, scan),
            Some(Entity::Field(_)) => true,
            Some(Entity::Type(declared))
                if is_called && self.outline.scalar(declared.ty).is_some() =>
            {
                scan.next_call = Some(Passing::ByValue);
                false
            }
            None if is_called && self.takes_values(name) => {
                scan.next_call = Some(Passing::ByValue);
                false
            }
            None => {
                scan.events.extend(is_called.then_some(Event::Call(None, span)));
                let is_plain = name.qualifier == Qualifier::None;
                self.flow.undeclared =
                    self.flow.undeclared.take().or((is_plain && !is_called).then(|| name.clone()));
                name.qualifier != Qualifier::Std && self.is_in_open_class()
            }
            _ => false,
        };
        if needs_this
            && let Some(this) =
                self.this_object(span).and_then(|object| self.outline.path_of(object))
        {
            scan.events.push(whole_use(this, Access::Address, span));
        }
        // What only looked like a template's arguments may hold variables.
        if let Some(arguments) = name.arguments.as_ref().filter(|_| name.entity.is_none()) {
            self.rest.start = arguments.start;
            scan.next_call = None;
        }
    }

    /// Notes the call whose parenthesis is at the cursor. Tells whether it may be a method's.
    fn scan_call(&mut self, set: usize, span: Span, scan: &mut Scan) -> bool {
        let candidates = self.candidates(set, self.position());
        let callee = if let [only] = candidates.as_slice() { Some(only.function) } else { None };
        scan.events.push(self.call(callee, span));
        let has_this = candidates.is_empty() || candidates.iter().any(|overload| overload.has_this);
        scan.next_call =
            Some(if candidates.is_empty() { Passing::Unknown } else { Passing::As(candidates) });
        has_this
    }

    fn scan_variable(&mut self, mut place: ExpressionId, start: usize, scan: &mut Scan) {
        let mut is_passed = false;
        for _ in 0..LONGEST_PATH {
            match self.attempt(|parser| parser.scanned_member(place, start, scan)) {
                Some(Some(member)) => place = member,
                method => {
                    is_passed = method.is_some();
                    break;
                }
            }
        }
        let span = self.span(&self.since(start));
        let ty = self.outline[place].ty;
        let Some(variable) = self.outline.path_of(place) else {
            return scan
                .events
                .extend(self.flow.this.map(|this| whole_use(this, Access::Address, span)));
        };
        let is_foreign = self.outline[variable].storage.is_static()
            || variable < self.flow.first_variable && self.flow.captures.is_none();
        if is_foreign && self.scopes.constants.contains_key(&variable) {
            return;
        }
        if self.at(TokenKind::LeftParen) && !is_passed {
            scan.events.push(self.call(self.functions.closures.get(&variable).copied(), span));
        }
        let part = if is_passed && self.is_pointer(place) { Part::Element } else { Part::Whole };
        let operand = self.operand_around(
            Operand { tokens: self.since(start), part, ty: Some(ty), is_passed },
            scan,
        );
        let access = match self.access(&operand, scan) {
            Access::Address
                if self.outline[variable].is_constant && operand.part == Part::Whole =>
            {
                Access::Read
            }
            access => access,
        };
        let used = Event::Use(Use { variable, part: operand.part, access, span });
        match access {
            Access::Write | Access::Update(_) => scan.assignments.push(used),
            _ => scan.events.push(used),
        }
    }

    /// Passes a data member and gives it, or a known method and gives nothing.
    fn scanned_member(
        &mut self,
        holder: ExpressionId,
        start: usize,
        scan: &mut Scan,
    ) -> Option<Option<ExpressionId>> {
        let is_arrow = self.at(TokenKind::Arrow);
        (self.eat(TokenKind::Arrow) || self.eat(TokenKind::Dot)).then_some(())?;
        let name = self.member_name()?;
        let is_called = self.at(TokenKind::LeftParen);
        match self.select(holder, is_arrow, name, &self.since(start)) {
            Selection::Methods(set) if is_called => {
                _ = self.scan_call(set, self.span(&self.since(start)), scan)
            }
            Selection::Library(_) => scan.next_call = is_called.then_some(Passing::ByValue),
            Selection::Data(member) if !is_called || !self.is_opaque_member(member) => {
                return self.outline.path_of(member).map(|_| Some(member));
            }
            _ => return None,
        }
        Some(None)
    }

    fn is_opaque_member(&self, member: ExpressionId) -> bool {
        let home = self.outline.path_of(member).map(|path| self.outline[path].home);
        matches!(home, Some(Home::Place(place)) if matches!(self.outline[place].kind, ExpressionKind::OpaquePlace(_)))
    }

    /// Widens an operand over all that only selects a part of it.
    fn operand_around(&self, mut operand: Operand, scan: &Scan) -> Operand {
        use TokenKind::*;
        let into_element = |operand: &mut Operand| {
            let element = operand.ty.and_then(|ty| self.outline.element(ty));
            operand.is_passed |= operand.ty.is_some() && element.is_none();
            operand.ty = element;
            operand.part = Part::Element;
        };
        while !operand.is_passed {
            let Range { start, end } = operand.tokens;
            let before = if start > scan.start && !self.follows_operand(start - 1, scan) {
                self.kind_at(start - 1)
            } else {
                End
            };
            match (before, self.kind_at(end)) {
                (_, LeftBracket) => {
                    into_element(&mut operand);
                    operand.tokens.end = self.after(end);
                }
                (_, next @ (Dot | Arrow)) => {
                    if next == Arrow {
                        into_element(&mut operand);
                    }
                    operand.ty = None;
                    operand.tokens.end = end + 2;
                }
                (_, LeftParen) => operand.is_passed = true,
                (Star, next) if !matches!(next, PlusPlus | MinusMinus) => {
                    into_element(&mut operand);
                    operand.tokens.start -= 1;
                }
                (LeftParen, RightParen) if self.is_grouping(start - 1, scan) => {
                    operand.tokens = start - 1..end + 1
                }
                _ => break,
            }
        }
        operand
    }

    /// Whether the parenthesis at `open`, which follows no operand, holds no arguments.
    fn is_grouping(&self, open: usize, scan: &Scan) -> bool {
        let is_initializer = open == scan.start && self.after(open) == self.rest.end;
        !is_initializer && (open == scan.start || self.kind_at(open - 1) != TokenKind::Greater)
    }

    /// What is done with an operand. The second `x` of `x = x + y` is passed over.
    fn access(&mut self, operand: &Operand, scan: &Scan) -> Access {
        use TokenKind::*;
        let Range { start, end } = operand.tokens;
        let before = if start > scan.start { self.kind_at(start - 1) } else { End };
        let next = self.kind_at(end);
        let is_array = operand.ty.is_some_and(|ty| self.outline.innermost(ty) != ty);
        let update = |token| operator(token).map_or(Access::Write, Access::Update);
        match (before, next) {
            _ if operand.is_passed || is_array => Access::Address,
            (_, PlusPlus | MinusMinus) => update(next),
            (PlusPlus | MinusMinus, _) => update(before),
            (Amp, _) if !self.follows_operand(start - 1, scan) => Access::Address,
            (_, Equal) => self.repeated_operator(operand).map_or(Access::Write, Access::Update),
            _ if is_assignment(next) => update(compounded(next).unwrap_or(next)),
            (LeftParen | LeftBrace | Comma, RightParen | RightBrace | Comma)
                if self.may_bind(operand, scan) =>
            {
                Access::Address
            }
            // A stream's `>>` stores into its right operand.
            (Greater, _)
                if self.operator_at(start - 2) == ShiftRight && scan.assignments.is_empty() =>
            {
                Access::Address
            }
            _ if scan.is_place && scan.groups.is_empty() => Access::Address,
            _ => Access::Read,
        }
    }

    /// The `+` of `x = x + y`.
    fn repeated_operator(&mut self, operand: &Operand) -> Option<Operator> {
        let again = operand.tokens.end + 1..operand.tokens.end + 1 + operand.tokens.len();
        let is_same = |(one, other)| {
            self.kind_at(one) == self.kind_at(other) && self.symbol_at(one) == self.symbol_at(other)
        };
        let operator = operand
            .tokens
            .clone()
            .zip(again.clone())
            .all(is_same)
            .then(|| operator(self.operator_at(again.end)))??;
        if operand.tokens.end == self.position() {
            self.rest.start = again.end;
        }
        Some(operator)
    }

    /// Whether a whole argument may be bound to a reference through which it can be changed.
    fn may_bind(&self, operand: &Operand, scan: &Scan) -> bool {
        let own_parentheses = (operand.tokens.start..self.position())
            .take_while(|&position| self.kind_at(position) == TokenKind::LeftParen)
            .count();
        match scan.groups.iter().nth_back(own_parentheses) {
            Some((Passing::As(overloads), index)) => overloads.iter().any(|overload| {
                let parameter = overload.parameters.get(*index).or(overload.parameters.last());
                parameter.is_some_and(|parameter| parameter.is_reference && !parameter.is_const)
            }),
            group => matches!(group, Some((Passing::Unknown, _))),
        }
    }
}
