//! `do` loops of every form.

use super::*;
use crate::sema::{self, Comparison, LoopControl};

impl Parser<'_> {
    pub(super) fn do_construct(
        &mut self,
        name: Symbol,
        span: Span,
        is_associated: bool,
    ) -> StatementId {
        let outer = self.scopes.current;
        let counters = self.flow.counters.len();
        let label = self.digits();
        self.eat(",");
        let (mut loops, mask) = match self.keyword_group("concurrent") {
            Some(header) => self.concurrent_header(header, span),
            None => (vec![self.do_header(span, is_associated)], None),
        };
        self.flow.counters.extend(loops.iter().filter_map(|repeat| Some(repeat.start?.0)));
        let innermost = self.outline.block(Vec::new(), span);
        self.flow.named.push((name, innermost, true));
        self.flow.do_labels.extend(label);
        self.next_statement();
        let mut body = self.block_statement(span);
        self.end_do(label, span);
        self.flow.named.pop();
        self.flow.counters.truncate(counters);
        if let Some(condition) = mask {
            body = self
                .outline
                .statement(StatementKind::If { condition, then: body, otherwise: None }, span);
        }
        if self.scopes.current != outer {
            body = self.scope_block(vec![body], span);
            self.scopes.current = outer;
        }
        self.outline[innermost].kind =
            loops.pop().map_or(StatementKind::Block(vec![body]), |last| {
                StatementKind::Loop(Box::new(Loop { body, ..last }))
            });
        let indices = loops.len() + 1;
        let outermost = loops.into_iter().rfold(innermost, |body, repeat| {
            self.outline.statement(StatementKind::Loop(Box::new(Loop { body, ..repeat })), span)
        });
        if indices > 1 {
            self.outline.shared_headers.insert(outermost, indices);
        }
        outermost
    }

    /// Takes the header of a `do concurrent`, and gives the lists of its `reduce`.
    pub(super) fn concurrent_locality(&mut self) -> Option<Vec<Range<usize>>> {
        self.digits();
        self.construct_name();
        if !self.keyword("do") {
            return None;
        }
        self.digits();
        self.eat(",");
        self.keyword_group("concurrent")?;
        let localities = std::iter::from_fn(|| {
            let is_reduction = self.keyword("reduce");
            self.word();
            self.group().map(|list| is_reduction.then_some(list))
        });
        Some(localities.flatten().collect()).filter(|_| self.at_end())
    }

    /// Several loops may end at one label.
    fn end_do(&mut self, label: Option<i64>, span: Span) {
        if label.is_some() {
            self.flow.do_labels.pop();
        }
        if label.is_none() || self.flow.closing_label != label {
            self.expect_end("end do", span);
        } else if self.flow.do_labels.last() != label.as_ref() {
            self.flow.closing_label = None;
        }
    }

    /// A loop with no test, and as yet no body.
    fn endless(&mut self, header: Span) -> Loop {
        let body = self.outline.block(Vec::new(), header);
        Loop::endless(header, body)
    }

    fn do_header(&mut self, span: Span, is_associated: bool) -> Loop {
        if let Some(condition) = self.keyword_group("while") {
            return Loop { condition: Some(self.condition(condition)), ..self.endless(span) };
        }
        if self.at_end() {
            return self.endless(span);
        }
        match self.counted_header(span) {
            Some(repeat) if is_associated => repeat,
            Some(repeat) => self.with_private_counter(repeat),
            None => {
                if self.unit.diagnostics.error_count() == 0 {
                    let message = "expected `do variable = first, last`, perhaps with a step";
                    self.report(codes::SYNTAX.at(span, message));
                }
                self.endless(span)
            }
        }
    }

    /// `variable = first, last, step`.
    fn counted_header(&mut self, span: Span) -> Option<Loop> {
        let name = self.until(b"=");
        let counter = self.required_expression(name)?;
        if !self.eat("=") {
            return None;
        }
        let bounds = self.take_rest();
        let parts = self.items(bounds);
        self.counted(self.outline.path_of(counter)?, &parts, span)
    }

    /// Takes the `integer ::` that may start the header of a `do concurrent` or a `forall`.
    pub(super) fn index_type(&mut self) -> Option<Range<usize>> {
        self.attempt(|parser| parser.type_specifier().filter(|_| parser.eat("::")))
    }

    fn counted(&mut self, counter: VariableId, parts: &[Range<usize>], span: Span) -> Option<Loop> {
        let ty = self.outline[counter].ty;
        if matches!(self.outline.kind(ty), TypeKind::Scalar(sema::Scalar::Float(_))) {
            self.report(
                codes::UNSUPPORTED.at(span, "cannot lower a `do` loop whose variable is real"),
            );
        }
        let mut values = parts.iter().map(|part| {
            self.required_as(part.clone(), ty).map(|value| self.outline.convert(value, ty))
        });
        let start = values.next()??;
        let bound = values.next()??;
        let step = values.next().flatten();
        let control =
            Ok(LoopControl { comparison: Comparison::Through, bound, step, subtracts: false });
        Some(Loop {
            start: Some((counter, start)),
            is_eligible: true,
            control,
            ..self.endless(span)
        })
    }

    /// A loop for each index, outermost first, and the mask. This opens the indices' scope.
    fn concurrent_header(
        &mut self,
        header: Range<usize>,
        span: Span,
    ) -> (Vec<Loop>, Option<ExpressionId>) {
        let outer = self.scopes.current;
        let scope = self.scopes.open(ScopeKind::Construct, "");
        let (ty, list) = self.within(header, |parser| (parser.index_type(), parser.take_rest()));
        let mut loops = Vec::new();
        let mut mask = None;
        for item in self.items(list) {
            let Some((name, bounds)) = self.within(item.clone(), |parser| {
                Some((parser.argument_keyword()?, parser.take_rest()))
            }) else {
                mask = Some(self.condition(item));
                continue;
            };
            let parts = self.parts(bounds, ":");
            let index = self.local_copy(name, ty.clone(), outer, span);
            let first = Some(self.outline.declaration(index, span));
            loops.extend(self.counted(index, &parts, span).map(|repeat| Loop {
                first,
                declares: true,
                ..repeat
            }));
        }
        while let Some((locality, list)) = self.name().zip(self.group()) {
            self.locality(locality.0, list, (outer, scope), span);
        }
        (loops, mask)
    }

    /// A new variable in the current scope, of the type that is written or that its name has in `outer`.
    fn local_copy(
        &mut self,
        name: Symbol,
        written: Option<Range<usize>>,
        outer: ScopeId,
        span: Span,
    ) -> VariableId {
        let known = self.in_scope(outer, |parser| {
            parser.scopes.lookup(name).map(|entity| parser.meaning(entity))
        });
        let ty = match known {
            Some(Meaning::Variable(variable)) if written.is_none() => self.outline[variable].ty,
            _ => self.element_type(&Entity { name, ty: written, ..Entity::default() }),
        };
        let variable = Variable::local(name, ty, span, self.scopes.handle());
        let variable = self.outline.add_variable(variable);
        self.scopes.declare(name, span).meaning = Some(Meaning::Variable(variable));
        variable
    }

    /// Whether the innermost construct shares out iterations, and reduces nothing.
    fn lacks_reduction(&self) -> bool {
        self.flow.constructs.last().is_some_and(|&(construct, kind, _)| {
            let directive = &self.outline[construct].directive;
            kind.is_loop() && directive.clause(crate::directive::ClauseName::Reduction).is_none()
        })
    }

    /// `local` and `local_init` give each iteration a variable of its own.
    fn locality(
        &mut self,
        locality: Symbol,
        list: Range<usize>,
        (outer, scope): (ScopeId, ScopeId),
        span: Span,
    ) {
        let is_initialized = match self.unit.names.bytes(locality) {
            b"local" => false,
            b"local_init" => true,
            b"reduce" if self.lacks_reduction() => {
                let fault =
                    codes::UNSUPPORTED.at(span, "cannot lower `reduce` under a written `loop`");
                return self.report(fault.note("give that directive a `reduction` clause"));
            }
            _ => return,
        };
        for item in self.items(list) {
            let original = self.in_scope(outer, |parser| parser.required_expression(item.clone()));
            let Some((original, (name, _))) = original.zip(self.within(item, Self::name)) else {
                continue;
            };
            let local = self.local_copy(name, None, outer, span);
            if self.rank(self.outline[local].ty) > 0
                && self.outline.layout(self.outline[local].ty).is_none()
            {
                self.report(
                    codes::UNSUPPORTED
                        .at(span, "cannot lower a `local` array whose size is not a constant"),
                );
            }
            let place = self.outline.variable(local, span);
            let copy = is_initialized
                .then(|| StatementKind::Expression(self.outline.assign(place, original, span)));
            for kind in [StatementKind::Declare(local)].into_iter().chain(copy) {
                let statement = self.outline.statement(kind, span);
                self.scopes.all[scope].prologue.push(statement);
            }
        }
    }
}
