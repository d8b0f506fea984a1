//! `where` and `forall`. Each is one piece of code that is not lowered.

use super::fragment::Events;
use super::lines::TextKind;
use super::*;
use crate::sema::Access;

impl Parser<'_> {
    /// What follows the keyword in `where (mask) a = b` or `forall (i = 1:n) a(i) = b`.
    pub(super) fn masked_statement_uses(&mut self) -> Events {
        let outer = self.scopes.current;
        self.scopes.open(ScopeKind::Construct, "");
        let events = self.masked_line_uses();
        self.scopes.current = outer;
        events
    }

    /// The construct whose first statement starts at `start`, and has been taken.
    pub(super) fn masked_construct(
        &mut self,
        start: usize,
        header: Option<Range<usize>>,
        span: Span,
    ) -> StatementId {
        let outer = self.scopes.current;
        self.scopes.open(ScopeKind::Construct, "");
        let mut events = self.mask_uses(header.unwrap_or_default());
        let mut depth = 1;
        let mut end = self.place.rest.end;
        self.next_statement();
        while depth > 0 && self.start_statement() == Some(TextKind::Statement) {
            end = self.place.rest.end;
            self.digits();
            if self.assignment_sign().is_none() {
                self.construct_name();
                match self.any_keyword(&[
                    "end where",
                    "end forall",
                    "else where",
                    "where",
                    "forall",
                ]) {
                    Some("end where" | "end forall") => depth -= 1,
                    Some("where" | "forall")
                        if self.look(|parser| parser.group().is_some() && parser.at_end()) =>
                    {
                        depth += 1
                    }
                    Some(_) => {}
                    None => break,
                }
            }
            events.extend(self.masked_line_uses());
            self.next_statement();
        }
        self.scopes.current = outer;
        if depth > 0 {
            self.report(codes::UNMATCHED.at(span, "this has no `end`"));
        }
        let fragment = self.fragment(start..end, events);
        self.outline.statement(StatementKind::Opaque(fragment), span)
    }

    /// A header, an assignment, or both.
    fn masked_line_uses(&mut self) -> Events {
        let header = self.group();
        let mut events = self.mask_uses(header.unwrap_or_default());
        let rest = self.position()..self.place.rest.end;
        if let Some(sign) = self.assignment_sign() {
            events.extend(self.uses(sign + 1..rest.end, Access::Read));
            // Not every element need be written.
            events.extend(self.uses(rest.start..sign, Access::Address));
        }
        events
    }

    /// The indices of a `forall` are its own, and hide any variables of the same names.
    fn mask_uses(&mut self, header: Range<usize>) -> Events {
        let list = self.within(header, |parser| {
            parser.index_type();
            parser.take_rest()
        });
        for item in self.items(list.clone()) {
            if let Some(index) = self.within(item, Self::argument_keyword) {
                self.hide(index);
            }
        }
        self.uses(list, Access::Read)
    }
}
