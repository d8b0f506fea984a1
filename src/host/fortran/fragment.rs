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
        let (mut events, mut written) =
            (self.uses(value.clone(), Access::Read), self.uses(target.clone(), Access::Write));
        let name = self.source.folded[target].trim_ascii();
        let after =
            self.source.folded[value].trim_ascii().strip_prefix(name).map(<[u8]>::trim_ascii);
        if let (Some([b'+' | b'-', ..]), [Event::Use(sum)]) = (after, written.as_mut_slice()) {
            sum.access = Access::Update(Operator::ADD);
            events.remove(0);
        }
        events.extend(written);
        events
    }

    fn scan(&mut self, access: Access, events: &mut Events) {
        loop {
            match self.peek() {
                _ if self.is_stopped => return,
                0 if self.at_end() => return,
                b'a'..=b'z' | b'_' => self.scan_name(access, events),
                b'0'..=b'9' => drop(self.run_of(is_name_byte)),
                b'.' if self.dotted_word().is_some() => {}
                b'.' | b'%' => {
                    self.place.rest.next();
                    self.run_of(is_name_byte);
                }
                b'"' | b'\'' => self.string(),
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

    fn scan_name(&mut self, access: Access, events: &mut Events) {
        let Some((name, range)) = self.name() else { return };
        let span = self.source.span(range.clone());
        let meaning = match self.rest() {
            // A keyword before its argument, the variable of an implied `do`, or a literal's prefix.
            [b'=', next, ..] if *next != b'=' => None,
            [b'"' | b'\'', ..] | [b':', b':', ..] => None,
            [b'(', ..] => self.applied(name, span),
            _ => self.entity_named(name, span).map(|entity| self.meaning(entity)),
        };
        match meaning {
            Some(Meaning::Variable(variable)) => {
                self.scan_variable(variable, range, access, events)
            }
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
        let entity = &mut self.scopes.entities[id];
        let is_numeric =
            entity.ty.clone().is_some_and(|ty| !self.source.folded[ty].starts_with(b"character"));
        entity.is_procedure |= is_numeric
            && entity.shape.is_none()
            && entity.meaning.is_none()
            && entity.components.is_none();
        Some(self.meaning(id))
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
        let (span, mut part) = (self.span(self.since(name.start)), Part::Whole);
        while let Some(subscripts) = self.group() {
            self.subexpression(|parser| {
                parser.within(subscripts, |parser| {
                    Some(()).inspect(|()| parser.scan(Access::Read, events))
                })
            });
            part = Part::Element;
            while self.eat("%") {
                self.name();
            }
        }
        // A loop's variable can be passed on, but never changed.
        let access = if self.flow.counters.contains(&variable) { Access::Read } else { access };
        events.push(Event::Use(Use { variable, part, access, span }));
    }

    /// The component after `%`, if it has storage that a clause could name.
    fn scanned_member(&mut self, holder: VariableId, start: usize) -> Option<VariableId> {
        let (name, _) = self.eat("%").then(|| self.name())??;
        let (ty, text) = (self.outline[holder].ty, self.since(start));
        let is_opaque = matches!(self.outline.kind(ty), TypeKind::Opaque { .. });
        let holder = self.outline.variable(holder, self.span(text.clone()));
        let member = (is_opaque || self.scopes.components.contains_key(&(ty, name)))
            .then(|| self.component(holder, name, text))?;
        self.outline.path_of(member.place)
    }
}
