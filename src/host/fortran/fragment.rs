//! Finds the variables and the calls in text that is not lowered.

use smallvec::SmallVec;

use super::cursor::is_name_byte;
use super::*;
use crate::sema::{Access, Event, Operator, Part, Use};

pub type Events = SmallVec<[Event; 8]>;

/// A read of all of `variable`.
pub fn read(variable: VariableId, span: Span) -> Event {
    Event::Use(Use { variable, part: Part::Whole, access: Access::Read, span })
}

impl Parser<'_> {
    /// The text at `range`, with `events`.
    pub(super) fn fragment(&mut self, range: Range<usize>, events: Events) -> Fragment {
        let text = self.unit.names.intern(self.source.text[range].trim_ascii());
        self.outline.fragment(text, events)
    }

    /// The value of the expression at `range`, whose type may be known.
    pub(super) fn opaque(&mut self, range: Range<usize>, ty: Option<Type>) -> ExpressionId {
        let events = self.uses(range.clone(), Access::Read);
        let fragment = self.fragment(range.clone(), events);
        let ty = ty.unwrap_or_else(|| self.unknown_type(fragment.text));
        self.outline.expression(ExpressionKind::Opaque(fragment), ty, self.span(range))
    }

    /// The storage that the text at `range` designates.
    pub(super) fn opaque_place(&mut self, range: Range<usize>) -> ExpressionId {
        let place = self.opaque(range, None);
        if let ExpressionKind::Opaque(fragment) = &self.outline[place].kind {
            self.outline[place].kind = ExpressionKind::OpaquePlace(fragment.clone());
        }
        place
    }

    /// What the text at `range` does, if that is `access` to each variable outside subscripts.
    pub(super) fn uses(&mut self, range: Range<usize>, access: Access) -> Events {
        let mut events = Events::new();
        self.within(range, |parser| parser.scan(access, &mut events));
        events
    }

    /// What `target = value` does. Values are read before the target is written.
    pub(super) fn assignment_uses(&mut self, target: Range<usize>, value: Range<usize>) -> Events {
        let mut events = self.uses(value.clone(), Access::Read);
        let mut written = self.uses(target.clone(), Access::Write);
        let name = self.source.folded[target].trim_ascii();
        let after =
            self.source.folded[value].trim_ascii().strip_prefix(name).map(<[u8]>::trim_ascii);
        if let (Some([b'+' | b'-', ..]), [Event::Use(sum)]) = (after, written.as_mut_slice()) {
            sum.access = Access::Update(Operator::ADD);
            events.drain(..events.len().min(1));
        }
        events.extend(written);
        events
    }

    /// What a statement function uses, besides its `dummies`.
    pub(super) fn formula(&mut self, dummies: Range<usize>, value: Range<usize>) -> Meaning {
        let outer = self.scopes.current;
        self.scopes.open(ScopeKind::Construct, "");
        for dummy in self.items(dummies) {
            if let Some((name, _)) = self.within(dummy, Self::name) {
                self.hide(name);
            }
        }
        let mut events = self.uses(value, Access::Read);
        self.scopes.current = outer;
        let mut variables = FxHashSet::default();
        let mut functions = FxHashSet::default();
        events.retain(|event| match *event {
            Event::Use(used) => variables.insert(used.variable),
            Event::Call(function, _) => functions.insert(function),
            _ => true,
        });
        self.scopes.formulas.push(events);
        Meaning::Formula(self.scopes.formulas.len() - 1)
    }

    /// Makes `name` stand for no variable in the current scope.
    pub(super) fn hide(&mut self, name: Symbol) {
        self.scopes.declare(name, Span::NONE).meaning = Some(Meaning::Pending);
    }

    fn scan_formula(&mut self, formula: usize, span: Span, events: &mut Events) {
        for mut event in self.scopes.formulas[formula].clone() {
            if let Event::Use(used) = &mut event {
                if self.outline[used.variable].parent.is_none() {
                    used.variable = self.reach(used.variable);
                } else {
                    let path = std::iter::successors(Some(used.variable), |&part| {
                        self.outline[part].parent
                    });
                    self.reach(path.last().unwrap_or(used.variable));
                }
                used.span = span;
            }
            events.push(event);
        }
    }

    fn scan(&mut self, access: Access, events: &mut Events) {
        // For each open parenthesis that follows no name, how many events came before it.
        let mut groups = SmallVec::<[Option<usize>; 8]>::new();
        loop {
            match self.peek() {
                _ if self.is_stopped => return,
                0 if self.at_end() => return,
                b'a'..=b'z' | b'_' => {
                    let implied_do = groups.last().copied().flatten();
                    self.scan_name(access, implied_do, events)
                }
                b'0'..=b'9' => drop(self.run_of(is_name_byte)),
                b'.' if self.dotted_word().is_some() => {}
                b'.' | b'%' => {
                    self.place.rest.next();
                    self.run_of(is_name_byte);
                }
                b'"' | b'\'' => self.string(),
                b'(' => {
                    let is_bare = !self.source.folded[..self.place.rest.start]
                        .trim_ascii_end()
                        .last()
                        .is_some_and(|&byte| is_name_byte(byte));
                    groups.push(is_bare.then_some(events.len()));
                    self.place.rest.next();
                }
                b')' => {
                    groups.pop();
                    self.place.rest.next();
                }
                _ => drop(self.place.rest.next()),
            }
        }
    }

    pub(super) fn string(&mut self) {
        while let [quote @ (b'"' | b'\''), ref rest @ ..] = *self.rest() {
            self.place.rest.start +=
                memchr::memchr(quote, rest).map_or(rest.len() + 1, |length| length + 2);
        }
    }

    /// Takes an operator or a truth value between dots.
    pub(super) fn dotted_word(&mut self) -> Option<Range<usize>> {
        self.attempt(|parser| {
            let word = parser.eat(".").then(|| parser.run_of(|byte| byte.is_ascii_alphabetic()))?;
            (!word.is_empty() && parser.eat(".")).then_some(word)
        })
    }

    /// `implied_do` is where the events of the parentheses around start, if those can be an implied `do`.
    fn scan_name(&mut self, access: Access, implied_do: Option<usize>, events: &mut Events) {
        let Some((name, range)) = self.name() else { return };
        let span = self.source.span(range.clone());
        let meaning = match self.rest() {
            // A keyword before its argument, or the index of an implied `do`, which is no variable.
            [b'=', next, ..] if *next != b'=' => {
                if let Some(first) = implied_do {
                    let is_index = |event: &Event| matches!(event, Event::Use(used) if self.outline[used.variable].name == name && self.outline[used.variable].parent.is_none());
                    let inside: Events = events
                        .drain(first.min(events.len())..)
                        .filter(|event| !is_index(event))
                        .collect();
                    events.extend(inside);
                }
                None
            }
            // A literal's prefix, or a type.
            [b'"' | b'\'', ..] | [b':', b':', ..] => None,
            [b'(', ..] => self.applied(name, span),
            _ => self.entity_named(name, span).map(|entity| self.meaning(entity)),
        };
        match meaning {
            Some(Meaning::Variable(variable)) => {
                self.scan_variable(variable, range, access, events)
            }
            Some(Meaning::Formula(formula)) => self.scan_formula(formula, span, events),
            Some(Meaning::Procedure(function)) if self.peek() == b'(' => {
                events.push(Event::Call(Some(function), span))
            }
            _ => {}
        }
    }

    /// What a name stands for that has parentheses after it. An intrinsic function gives nothing.
    pub(super) fn applied(&mut self, name: Symbol, span: Span) -> Option<Meaning> {
        let Some(id) = self.scopes.lookup(name) else {
            let may_be_array = self.scopes.is_open() || self.scopes.scope().is_lone;
            return match may_be_array && !self.scopes.function_names.contains(&name) {
                _ if intrinsic::is_intrinsic(self.unit.names.bytes(name)) => None,
                true => self.entity_named(name, span).map(|entity| self.meaning(entity)),
                false => Some(Meaning::Procedure(self.procedure_named(name, span))),
            };
        };
        let entity = &self.scopes.entities[id];
        let is_typed_scalar = entity.ty.is_some()
            && entity.shape.is_none()
            && entity.meaning.is_none()
            && entity.components.is_none()
            && entity.formula_dummies.is_none();
        let is_function = is_typed_scalar && !self.at_substring();
        let entity = &mut self.scopes.entities[id];
        // A type alone does not make an intrinsic function's name another's.
        let is_only_typed = is_function && !entity.is_procedure && !entity.is_dummy;
        entity.is_intrinsic |=
            is_only_typed && intrinsic::is_intrinsic(self.unit.names.bytes(name));
        if entity.is_intrinsic {
            return None;
        }
        entity.is_procedure |= is_function;
        Some(self.meaning(id))
    }

    fn at_substring(&mut self) -> bool {
        let Some(inside) = self.look(Self::group) else { return false };
        self.within(inside.clone(), |parser| parser.find(b":")) < inside.end
    }

    fn scan_variable(
        &mut self,
        variable: VariableId,
        name: Range<usize>,
        access: Access,
        events: &mut Events,
    ) {
        let mut variable = self.reach(variable);
        for components in 0.. {
            let member = self.attempt(|parser| parser.scanned_member(variable, name.start));
            let Some(member) = self.require_depth(components, DEEPEST_EXPRESSION).and(member)
            else {
                break;
            };
            variable = member;
        }
        let span = self.span(self.since(name.start));
        let mut part = Part::Whole;
        loop {
            if self.eat("%") {
                self.name();
                continue;
            }
            let Some(subscripts) = self.group().or_else(|| self.brackets()) else { break };
            self.subexpression(|parser| {
                parser.within(subscripts, |parser| parser.scan(Access::Read, events));
                Some(())
            });
            part = Part::Element;
        }
        // A loop's variable can be passed on, but never changed.
        let access = if self.flow.counters.contains(&variable) { Access::Read } else { access };
        events.push(Event::Use(Use { variable, part, access, span }));
    }

    /// The component after `%`, if it has storage that a clause could name.
    fn scanned_member(&mut self, holder: VariableId, start: usize) -> Option<VariableId> {
        let (name, _) = self.eat("%").then(|| self.name())??;
        let ty = self.outline[holder].ty;
        let text = self.since(start);
        let is_opaque = matches!(self.outline.kind(ty), TypeKind::Opaque { .. });
        let holder = self.outline.variable(holder, self.span(text.clone()));
        let member = (is_opaque || self.scopes.components.contains_key(&(ty, name)))
            .then(|| self.component(holder, name, text))?;
        self.outline.path_of(member.place)
    }
}
