//! OpenACC directives, their `end` directives, and the statements between them.

use super::lines::TextKind;
use super::*;
use crate::codes::rules;
use crate::directive::{self, ClauseName, Directive, DirectiveKind, Language};
use crate::sema::{self, ConstructId, Operand, Site};

impl Parser<'_> {
    pub(super) fn at_declarative_directive(&mut self) -> bool {
        self.look(|parser| parser.any_keyword(&["declare", "routine"]).is_some())
    }

    /// Whether an `end` directive is at the cursor, and a construct is open that it may be for.
    pub(super) fn at_closing_directive(&mut self) -> bool {
        !self.flow.constructs.is_empty()
            && self.look(Self::end_name).is_some_and(|kind| kind != Some(DirectiveKind::Loop))
    }

    /// Takes `end` and the name after it, which is `None` if it is not a construct's.
    fn end_name(&mut self) -> Option<Option<DirectiveKind>> {
        let mut kinds = DirectiveKind::ALL.iter().copied().filter(|kind| kind.has_body()).rev();
        self.eat("end").then(|| kinds.find(|kind| self.keyword(kind.spelling())))
    }

    /// Reads the directive that is the current statement, with what it applies to.
    pub(super) fn directive(&mut self) -> Option<StatementId> {
        self.start_statement()?;
        let span = self.here();
        if self.end_name().is_some() {
            self.report(codes::END_DIRECTIVE.at(span, "this ends no construct that is open"));
            self.next_statement();
            return None;
        }
        let site = self.site();
        self.next_statement();
        self.construct_at(site, span)
    }

    /// Reads a directive that stands at a `place` where nothing is executed.
    pub(super) fn directive_outside_code(&mut self, place: &str) {
        if self.look(|parser| parser.keyword("routine")) {
            self.directive();
            return;
        }
        let message = format!("this directive cannot stand {place}");
        self.report(rules::MISPLACED_DIRECTIVE.at(self.here(), message));
        self.next_statement();
    }

    /// Whether the statement is a `do concurrent` that OpenACC treats as if it had a `loop` directive.
    pub(super) fn implies_loop(&mut self) -> bool {
        let covers_nest = |&(construct, ..): &(ConstructId, _, _)| {
            let directive = &self.outline[construct].directive;
            directive.clause(ClauseName::Collapse).or(directive.clause(ClauseName::Tile)).is_some()
        };
        let constructs = &self.flow.constructs;
        let compute = constructs.iter().rev().find_map(|(_, kind, _)| kind.compute());
        compute.map_or(self.flow.is_routine, |kind| kind != DirectiveKind::Serial)
            && !self.flow.is_associated
            && !constructs.last().is_some_and(covers_nest)
            && self.look(Self::concurrent_locality).is_some()
    }

    /// Reads a `do concurrent` under the directive that it implies, which takes over its `reduce`.
    pub(super) fn implied_loop(&mut self) -> Option<StatementId> {
        let span = self.here();
        let mut text = b"loop".to_vec();
        for list in self.look(Self::concurrent_locality)? {
            text.extend([b" reduction(", &self.source.text[list], b")"].concat());
        }
        let range = self.source.add_implied(&text, span);
        let site = self.within(range, Self::site);
        self.flow.is_associated = true;
        self.construct_at(site, span)
    }

    /// Adds a directive, and reads what it applies to.
    fn construct_at(&mut self, site: Option<Site>, span: Span) -> Option<StatementId> {
        let Some(site) = site else {
            self.flow.has_lost_directive = true;
            return None;
        };

        let kind = site.directive.kind;
        let is_statement = site.function.is_some() && kind != DirectiveKind::Routine;
        self.flow.is_routine |=
            site.routine.is_some() && site.routine == self.scopes.scope().function;
        let construct = self.outline.add_site(site);
        if kind == DirectiveKind::Atomic {
            return Some(self.atomic_construct(construct, span));
        }
        if kind.has_body() {
            self.construct_body(construct, kind, span);
        }
        is_statement.then(|| self.outline.statement(StatementKind::Directive(construct), span))
    }

    /// A label on an atomic statement stands for the whole construct.
    fn atomic_construct(&mut self, construct: ConstructId, span: Span) -> StatementId {
        let is_statement = self.start_statement() == Some(TextKind::Statement);
        let number = self.digits().filter(|_| is_statement);
        let label = number.map(|number| self.define_label(number));
        self.construct_body(construct, DirectiveKind::Atomic, span);
        self.close_do_at(number);
        let atomic = self.outline.statement(StatementKind::Directive(construct), span);
        match label {
            Some(label) => self.outline.block(vec![label, atomic], span),
            None => atomic,
        }
    }

    pub(super) fn site(&mut self) -> Option<Site> {
        let range = self.take_rest();
        let text = self.source.text[range.clone()]
            .iter()
            .map(|&byte| if byte.is_ascii() { byte as char } else { '?' })
            .collect();
        let source = &self.source;
        let mut faults = Vec::new();
        let locate =
            |part: Range<usize>| source.span(range.start + part.start..range.start + part.end);
        let directive =
            directive::parse_in(text, Language::Fortran, &locate, &mut |fault| faults.push(fault));
        for fault in faults {
            self.report(fault);
        }
        self.flow.privates.pointers.clear();
        let mut directive = directive.filter(|directive| self.may_stand(directive))?;
        let operands = self.operands(&mut directive, range.start);
        let scope = self.scopes.current;
        let own = self.scopes.scope().function;
        let routine = match directive.routine.map(|name| &operands[name.index()]) {
            Some(&Operand::Function(function)) => Some(function),
            named => own.filter(|_| named.is_none() && directive.kind == DirectiveKind::Routine),
        };
        Some(Site {
            function: own
                .filter(|_| self.flow.is_lowered && directive.kind != DirectiveKind::Routine),
            directive,
            operands,
            body: None,
            scope: sema::Scope(scope as u32),
            routine,
            innermost_loop: self
                .flow
                .named
                .iter()
                .rfind(|(.., is_loop)| *is_loop)
                .map(|&(_, statement, _)| statement),
            is_damaged: self.flow.has_lost_directive,
        })
    }

    fn may_stand(&mut self, directive: &Directive) -> bool {
        let kind = directive.kind;
        let is_in_procedure = self.scopes.scope().function.is_some();
        let complaint = match kind {
            DirectiveKind::Routine if directive.routine.is_none() && !is_in_procedure => {
                "needs the name of a procedure here"
            }
            DirectiveKind::Routine if self.scopes.scope().kind == ScopeKind::File => {
                let fault = codes::STRAY_ROUTINE
                    .at(directive.name_span, "this `routine` is outside all program units");
                self.report(fault.note("it belongs in the procedure's specification part"));
                return true;
            }
            DirectiveKind::Routine => return true,
            DirectiveKind::Declare if self.scopes.scope().kind == ScopeKind::File => {
                "cannot stand outside a program unit"
            }
            DirectiveKind::Declare if !is_in_procedure => return true,
            _ if is_in_procedure => return self.flow.is_lowered,
            _ => "cannot stand outside a procedure",
        };
        self.report(
            rules::MISPLACED_DIRECTIVE.at(directive.name_span, format!("`{kind}` {complaint}")),
        );
        false
    }

    fn construct_body(&mut self, construct: ConstructId, kind: DirectiveKind, span: Span) {
        let errors = self.unit.diagnostics.error_count();
        let is_capture = self.outline[construct].directive.clause(ClauseName::Capture).is_some();
        let counters = self.flow.privates.count();
        self.flow.constructs.push((construct, kind, counters));
        let pointers = self.open_private_pointers();
        let body = match kind {
            DirectiveKind::Atomic => self.atomic_body(1 + usize::from(is_capture), span),
            _ if kind.is_loop() => self.loop_body(span),
            _ => Some(self.block_statement(span)),
        };
        self.flow.constructs.pop();
        self.flow.privates.truncate(counters);
        self.close_private_pointers(construct, pointers);
        self.end_directive(
            kind,
            is_capture || !(kind.is_loop() || kind == DirectiveKind::Atomic),
            span,
        );
        let site = &mut self.outline[construct];
        site.body = body;
        site.is_damaged |= self.unit.diagnostics.error_count() > errors;
    }

    fn loop_body(&mut self, span: Span) -> Option<StatementId> {
        let mut statements: Vec<StatementId> = Vec::new();
        self.flow.is_associated = true;
        while statements
            .iter()
            .all(|&statement| matches!(self.outline[statement].kind, StatementKind::Label { .. }))
            && self.item(&mut statements)
        {}
        self.flow.is_associated = false;
        match statements.as_slice() {
            [.., body]
                if statements.iter().all(|&label| {
                    !matches!(self.outline[label].kind, StatementKind::Label { is_used: true })
                }) =>
            {
                Some(*body)
            }
            _ => Some(self.outline.block(statements, span)),
        }
    }

    /// The assignments under `atomic`, which are lowered for real.
    fn atomic_body(&mut self, count: usize, span: Span) -> Option<StatementId> {
        let mut statements = Vec::new();
        while statements.len() < count && self.start_statement() == Some(TextKind::Statement) {
            if statements.is_empty() {
                self.digits();
            }
            let whole = self.position()..self.place.rest.end;
            let span = self.here();
            let Some(sign) = self.assignment_sign() else { break };
            self.next_statement();
            let target = self.required_expression(whole.start..sign)?;
            let value = self.required_expression(sign + 1..whole.end)?;
            let assignment = self.outline.assign(target, value, span);
            let kind = if self.outline[target].kind.is_place() {
                StatementKind::Expression(assignment)
            } else {
                StatementKind::Block(Vec::new())
            };
            statements.push(self.outline.statement(kind, span));
        }
        Some(match *statements.as_slice() {
            [only] => only,
            [first, .., last] => {
                self.outline.block(statements, self.outline[first].span.to(self.outline[last].span))
            }
            [] => self.outline.block(statements, span),
        })
    }

    fn end_directive(&mut self, kind: DirectiveKind, is_required: bool, start: Span) {
        let is_directive = self.flow.closing_label.is_none()
            && self.start_statement() == Some(TextKind::Directive);
        let span = self.here();
        let Some(named) = is_directive.then(|| self.end_name()).flatten() else {
            if is_required {
                self.report(codes::END_DIRECTIVE.at(start, format!("this has no `end {kind}`")));
            }
            return;
        };
        let is_for_outer = self.flow.constructs.iter().any(|&(_, outer, _)| {
            Some(outer) == named || named.is_some() && outer.compute() == named
        });
        let fault = match named {
            _ if named == Some(kind) && self.at_end() => return self.next_statement(),
            _ if named == Some(kind) => {
                codes::END_DIRECTIVE.at(self.here(), "an `end` directive takes no clauses")
            }
            _ if !is_required && is_for_outer => return,
            _ if kind.is_combined() && named == kind.compute() => codes::SHORT_END
                .at(span, format!("`{kind}` ends with `end {kind}`"))
                .fix("add `loop`", span.after(), " loop"),
            _ if !is_required => return,
            _ => codes::END_DIRECTIVE
                .at(span, format!("expected `end {kind}`"))
                .related(start, "to end this"),
        };
        self.report(fault);
        self.next_statement();
    }
}
