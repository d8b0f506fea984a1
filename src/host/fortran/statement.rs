//! Blocks, and the statements that fit on a line.

use super::lines::TextKind;
use super::*;
use crate::directive::DirectiveKind;
use crate::sema::{Access, ConstructId, Event};

/// The statements that end a block, besides those that end a program unit.
const CLOSERS: [&str; 18] = [
    "end do",
    "end if",
    "else",
    "elseif",
    "case",
    "end select",
    "contains",
    "end block",
    "end associate",
    "type is",
    "class is",
    "class default",
    "rank",
    "end where",
    "elsewhere",
    "end forall",
    "end critical",
    "end team",
];
/// The statements that only read the variables in them.
const READERS: [&str; 4] = ["print", "stop", "error stop", "pause"];
/// The statements that give a pointer a new target, besides `=>`.
const RETARGETERS: [&str; 3] = ["allocate", "nullify", "call c_f_pointer"];
/// The other statements that may change the variables in them.
const WRITERS: [&str; 22] = [
    "write",
    "read",
    "deallocate",
    "open",
    "close",
    "inquire",
    "rewind",
    "backspace",
    "end file",
    "flush",
    "wait",
    "sync all",
    "sync images",
    "sync memory",
    "sync team",
    "form team",
    "fail image",
    "notify wait",
    "lock",
    "unlock",
    "event post",
    "event wait",
];

/// What is known of the control flow of the procedure being read.
#[derive(Default)]
pub struct Flow {
    /// Whether its body is to be lowered.
    pub is_lowered: bool,
    /// Each label's statement, with the first jump to it as long as it is not defined.
    pub labels: indexmap::IndexMap<i64, (StatementId, Option<Span>)>,
    /// The label and the text of each `entry`.
    pub entries: Vec<(StatementId, Range<usize>)>,
    /// The open constructs that `exit` can name: the name, the statement, and whether it is a loop.
    pub named: Vec<(Symbol, StatementId, bool)>,
    /// The labels that end the open `do` loops.
    pub do_labels: Vec<i64>,
    /// The label of the statement just read, if it ends a `do`.
    pub closing_label: Option<i64>,
    /// The variables of the open `do` loops.
    pub counters: Vec<VariableId>,
    pub privates: private::Privates,
    /// The open OpenACC constructs, each with how many of `privates` it found.
    pub constructs: Vec<(ConstructId, DirectiveKind, usize)>,
    /// Whether the next statement is the one that a loop directive applies to.
    pub is_associated: bool,
    /// Whether it has a `routine` directive of its own.
    pub is_routine: bool,
    /// Whether a directive could not be read, so that those after it may lack their construct.
    pub has_lost_directive: bool,
    pub next_enumerator: Option<i64>,
    /// The fault in the last designator that has a component which its holder is sure to lack.
    pub missing_component: Option<Diagnostic>,
    /// The undeclared name at which the last expression was given up.
    pub undeclared: Option<(Symbol, Span)>,
}

impl Parser<'_> {
    /// Statements up to one that ends a block, which is left for the caller.
    pub(super) fn block(&mut self) -> Vec<StatementId> {
        let mut statements = Vec::new();
        while self.flow.closing_label.is_none() && self.item(&mut statements) {}
        statements
    }

    /// Reads one statement or construct, unless a block ends here.
    pub(super) fn item(&mut self, statements: &mut Vec<StatementId>) -> bool {
        match self.start_statement() {
            None => return false,
            Some(TextKind::Directive) if self.at_closing_directive() => return false,
            Some(TextKind::Directive) => statements.extend(self.nested(Self::directive)),
            Some(TextKind::LostInclude) => {
                self.report(
                    crate::codes::preprocess::INCLUDE_NOT_FOUND
                        .at(self.here(), "cannot find this file of statements"),
                );
                self.next_statement();
            }
            Some(TextKind::Statement) if self.implies_loop() => {
                statements.extend(self.nested(Self::implied_loop))
            }
            Some(TextKind::Statement) => {
                let label = self.digits();
                let is_closer = self.at_closer();
                if is_closer
                    && !self.look(|parser| {
                        parser.any_keyword(&["end do", "end if", "end select"]).is_some()
                    })
                {
                    return false;
                }
                statements.extend(label.map(|label| self.define_label(label)));
                if is_closer {
                    return false;
                }
                statements.extend(self.nested(Self::executable));
                self.close_do_at(label);
            }
        }
        true
    }

    /// Ends the innermost `do` if it names `label`, which is on the statement just read.
    pub(super) fn close_do_at(&mut self, label: Option<i64>) {
        if label.is_some() && label.as_ref() == self.flow.do_labels.last() {
            self.flow.closing_label = label;
        }
    }

    fn at_closer(&mut self) -> bool {
        matches!(self.peek(), b'e' | b'c' | b't' | b'r')
            && self.assignment_sign().is_none()
            && self.look(Self::construct_name).is_none()
            && self.look(|parser| parser.any_keyword(&CLOSERS).is_some() || parser.unit_end())
    }

    /// The position of the `=` or `=>`, if the statement is an assignment.
    pub(super) fn assignment_sign(&mut self) -> Option<usize> {
        self.look(|parser| {
            parser.word()?;
            while parser.group().is_some()
                || parser.eat("%") && parser.name().is_some()
                || parser.brackets().is_some()
            {}
            let sign = parser.position();
            // In fixed form, only a comma tells `do10i=1,2` from an assignment.
            (parser.eat("=")
                && !(parser.place.is_fixed && parser.find(b",") < parser.place.rest.end))
                .then_some(sign)
        })
    }

    pub(super) fn construct_name(&mut self) -> Option<Symbol> {
        self.attempt(|parser| {
            let name = parser.word()?;
            (parser.eat(":") && parser.peek() != b':').then(|| parser.symbol(name))
        })
    }

    fn executable(&mut self) -> Option<StatementId> {
        let is_associated = std::mem::take(&mut self.flow.is_associated);
        if self.assignment_sign().is_none() {
            if let Some(construct) = self.attempt(|parser| parser.construct(is_associated)) {
                return Some(construct);
            }
            if self.specification() {
                return None;
            }
        }
        let statement = self.action();
        self.next_statement();
        statement
    }

    /// A statement that can follow `if (condition)`.
    pub(super) fn action(&mut self) -> Option<StatementId> {
        let whole = self.position()..self.place.rest.end;
        let span = self.span(whole.clone());
        let events = if let Some(sign) = self.assignment_sign() {
            if self.source.folded.get(sign + 1) == Some(&b'>') {
                let mut events = self.uses(whole.start..sign, Access::Address);
                self.retarget(&events);
                events.extend(self.uses(sign + 2..whole.end, Access::Address));
                events
            } else {
                self.assignment_uses(whole.start..sign, sign + 1..whole.end)
            }
        } else if self.any_keyword(&RETARGETERS).is_some() {
            let events = self.uses(self.place.rest.clone(), Access::Address);
            self.retarget(&events);
            events
        } else if self.keyword("call") {
            self.call_uses()
        } else if self.any_keyword(&READERS).is_some() {
            self.uses(self.place.rest.clone(), Access::Read)
        } else if let Some(word) = self.any_keyword(&WRITERS) {
            self.uses(
                self.place.rest.clone(),
                if word == "write" { Access::Read } else { Access::Address },
            )
        } else if self.any_keyword(&["where", "forall"]).is_some() {
            self.masked_statement_uses()
        } else {
            return self.transfer(span);
        };
        let labels = self.branch_labels();
        let fragment = self.fragment(whole, events);
        if labels.is_empty() {
            return Some(self.outline.statement(StatementKind::Opaque(fragment), span));
        }
        Some(self.choice_of_labels(fragment, &labels, span))
    }

    fn call_uses(&mut self) -> fragment::Events {
        let rest = self.position()..self.place.rest.end;
        let Some((name, range)) = self.name().filter(|_| matches!(self.peek(), b'(' | b'<' | 0))
        else {
            return self.uses(rest, Access::Address);
        };
        let span = self.span(range);
        let entity = self.scopes.lookup(name);
        let known = entity.filter(|&entity| !self.scopes.entities[entity].has_unknown_place);
        let known = known.map(|entity| self.meaning(entity));
        let function = match known {
            Some(Meaning::Variable(_)) => return self.uses(rest, Access::Address),
            Some(Meaning::Procedure(function)) => function,
            _ => self.procedure_named(name, span),
        };
        let mut events = self.uses(self.place.rest.clone(), Access::Address);
        events.push(Event::Call(Some(function), span));
        events
    }
}
