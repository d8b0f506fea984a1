//! The arguments of OpenACC's clauses.

use super::designator::{Designator, Subscript};
use super::*;
use crate::codes::rules;
use crate::directive::{ClauseKind, DataAction, Directive, DirectiveKind, Role};
use crate::sema::{self, Length, Operand, Operator, Reference, Scalar};

impl Parser<'_> {
    /// Reads each argument of `directive`, whose text starts at `start`.
    pub(super) fn operands(&mut self, directive: &mut Directive, start: usize) -> Vec<Operand> {
        let mut actions = vec![None; directive.arguments.len()];
        for clause in directive.all_clauses() {
            if let ClauseKind::Data(data) = &clause.kind {
                data.variables
                    .iter()
                    .for_each(|variable| actions[variable.index()] = Some(data.action));
            }
        }
        let (errors, kind) = (self.unit.diagnostics.error_count(), directive.kind);
        let operands = directive.arguments.iter().zip(actions).map(|(argument, action)| {
            let range = start + argument.range.start..start + argument.range.end;
            let operand = match (argument.role, action) {
                (Role::Variable, Some(action)) => {
                    self.within(range, |parser| parser.data(action, kind, argument.span))
                }
                (Role::Function, _) => self.within(range, |parser| parser.procedure(argument.span)),
                (Role::String, _) => Some(Operand::String(
                    String::from_utf8_lossy(&self.source.text[range.start + 1..range.end - 1])
                        .into_owned(),
                )),
                (role, _) => {
                    let ty = if role == Role::Condition {
                        self.logical_type()
                    } else {
                        self.outline.integer_type(64)
                    };
                    self.required_as(range, ty).map(Operand::Expression)
                }
            };
            operand.unwrap_or(Operand::Faulty)
        });
        let operands = operands.collect();
        directive.is_partial |= self.unit.diagnostics.error_count() > errors;
        operands
    }

    fn refuse<T>(&mut self, fault: Diagnostic) -> Option<T> {
        self.report(fault);
        None
    }

    fn procedure(&mut self, span: Span) -> Option<Operand> {
        let Some((name, _)) = self.name().filter(|_| self.at_end()) else {
            return self.refuse(rules::NOT_A_FUNCTION.at(span, "expected the name of a procedure"));
        };
        // Inside a function, its name is also that of its result.
        let own = self.scopes.scope().function.filter(|&own| self.outline[own].name == name);
        let declared = self
            .scopes
            .lookup(name)
            .filter(|&entity| !self.scopes.entities[entity].has_unknown_place);
        match declared.filter(|_| own.is_none()).and_then(|_| self.applied(name, span)) {
            None => {
                Some(Operand::Function(own.unwrap_or_else(|| self.procedure_named(name, span))))
            }
            Some(Meaning::Procedure(function)) => Some(Operand::Function(function)),
            Some(_) => self.refuse(
                rules::NOT_A_FUNCTION.at(span, format!("`{}` is not a procedure", self.show(name))),
            ),
        }
    }

    fn data(&mut self, action: DataAction, kind: DirectiveKind, span: Span) -> Option<Operand> {
        if self.eat("/") {
            return self.common_block(span);
        }
        let not_a_variable = || {
            rules::NOT_A_VARIABLE
                .at(span, "expected a variable, a component, an element or a section")
        };
        let Some((name, range)) = self.name() else { return self.refuse(not_a_variable()) };
        let Some(entity) = self.entity_named(name, span) else {
            return self.refuse(self.undeclared(name, self.span(range)));
        };
        let variable = match self.meaning(entity) {
            Meaning::Variable(variable) => self.reach(variable),
            // Device code has the value of a scalar constant, as all code has.
            Meaning::Constant(_, constant) if self.rank(self.outline[constant].ty) == 0 => {
                return Some(Operand::Group(Vec::new()));
            }
            Meaning::Constant(_, constant) => constant,
            _ => return self.refuse(not_a_variable()),
        };
        let mut designator = self.designator(variable, range.clone());
        // The pointer is meant, or its descriptor, which is there before any data is allocated.
        let is_lasting =
            kind == DirectiveKind::Declare && self.outline[variable].storage.is_static();
        if let Some(descriptor) = designator.descriptor.filter(|_| designator.subscripts.is_empty())
        {
            match action {
                DataAction::Attach | DataAction::Detach => {
                    designator.place = self.outline.descriptor_part(
                        descriptor,
                        BoundKind::Base,
                        self.outline[designator.place].ty,
                    )
                }
                _ if is_lasting => designator.place = descriptor,
                _ => {}
            }
        }
        let subscripts = self.section(&mut designator, range.start)?;
        let Some(designator) = self.outline.designator(designator.place).filter(|_| self.at_end())
        else {
            return self.refuse(not_a_variable());
        };
        Some(Operand::Reference(Box::new(Reference { designator, subscripts })))
    }

    fn common_block(&mut self, span: Span) -> Option<Operand> {
        let name = self.name().map_or(Symbol::EMPTY, |(name, _)| name);
        let members = self
            .scopes
            .chain()
            .find_map(|scope| self.scopes.all[scope].commons.get(&name))
            .cloned();
        let Some(members) = members.filter(|_| self.eat("/") && self.at_end()) else {
            return self.refuse(
                codes::UNDECLARED
                    .at(span, format!("no common block `{}` is declared", self.show(name))),
            );
        };
        let reference = |member| match self.meaning(member) {
            Meaning::Variable(variable) => Some(Reference {
                designator: sema::Designator::Variable(variable),
                subscripts: Default::default(),
            }),
            _ => None,
        };
        Some(Operand::Group(members.into_iter().filter_map(reference).collect()))
    }

    /// The subscripts as the core takes them: outermost first, and counted from zero.
    fn section(
        &mut self,
        designator: &mut Designator,
        start: usize,
    ) -> Option<smallvec::SmallVec<[sema::Subscript; 2]>> {
        let (given, text) = (designator.subscripts.len(), self.since(start));
        if given > 0
            && matches!(
                self.outline.kind(self.outline[designator.place].ty),
                TypeKind::Opaque { is_scalar: false, .. }
            )
        {
            self.assume_array(designator.place, given, text.clone());
        }
        let (ty, span) = (self.outline[designator.place].ty, self.span(text));
        if given > 0 && given != self.rank(ty) {
            let message = format!("the variable has rank {}, and not {given}", self.rank(ty));
            return self.refuse(rules::NOT_AN_ARRAY.at(span, message));
        }
        let dimensions: smallvec::SmallVec<[_; 4]> = self.outline.dimensions(ty).collect();
        designator
            .subscripts
            .iter()
            .rev()
            .zip(dimensions)
            .map(|(subscript, array)| self.subscript(subscript, array))
            .collect()
    }

    /// What a clause subscripts is an array, whose bounds the code that is not lowered can tell.
    fn assume_array(&mut self, place: ExpressionId, rank: usize, text: Range<usize>) {
        let end = text.start + memchr::memrchr(b'(', &self.source.text[text.clone()]).unwrap_or(0);
        let open = self.within(text.clone(), |parser| {
            std::iter::from_fn(|| Some(parser.until(b"(").end).filter(|_| parser.group().is_some()))
                .last()
        });
        let array = text.start..open.unwrap_or(end);
        let (name, events) = (
            String::from_utf8_lossy(&self.source.text[array.clone()]).into_owned(),
            self.uses(array, sema::Access::Read),
        );
        let (index_type, span, element) =
            (self.outline.integer_type(64), self.span(text), self.intern(&format!("{name}(...)")));
        let mut ty = self.unknown_type(element);
        for dimension in 1..=rank {
            let [lower, extent, stride] = ["lbound", "size", "stride in bytes"].map(|inquiry| {
                let text = self.intern(&format!("{inquiry}({name}, {dimension})"));
                let fragment = self.outline.fragment(text, events.iter().copied());
                self.outline.expression(ExpressionKind::Opaque(fragment), index_type, span)
            });
            ty = self.outline.ty(TypeKind::Array {
                element: ty,
                lower: Bound::Stored(lower),
                extent: Bound::Stored(extent),
                stride: Some(stride),
            });
        }
        self.outline[place].ty = ty;
        self.outline.path_of(place).into_iter().for_each(|variable| self.outline[variable].ty = ty);
    }

    fn index(&mut self, range: Range<usize>) -> Option<ExpressionId> {
        let ty = self.outline.integer_type(64);
        let index = self.required_as(range, ty)?;
        match self.outline.kind(self.outline[index].ty) {
            TypeKind::Scalar(Scalar::Integer { .. }) => Some(index),
            _ => self.refuse(
                rules::ARGUMENT_TYPE.at(self.outline[index].span, "a subscript must be an integer"),
            ),
        }
    }

    fn subscript(
        &mut self,
        Subscript { first, range, span }: &Subscript,
        array: Type,
    ) -> Option<sema::Subscript> {
        let (span, mut first) = (*span, self.optional_index(first)?);
        let (last, stride) = range.clone().map(|[last, stride]| (last, stride)).unzip();
        if stride.flatten().is_some_and(|stride| self.constant_in(stride) != Some(1)) {
            return self
                .refuse(rules::UNSUPPORTED.at(span, "cannot lower a section with a stride"));
        }
        let length = match last {
            None => Length::One,
            Some(None) => Length::Rest,
            Some(Some(last)) => {
                let last = self.index(last)?;
                Length::Count(self.count(&mut first, last, array, span))
            }
        };
        let lower = first.map(|first| self.outline.position(array, first));
        Some(sema::Subscript { lower, length, span })
    }

    fn optional_index(&mut self, range: &Option<Range<usize>>) -> Option<Option<ExpressionId>> {
        range.clone().map_or(Some(None), |range| self.index(range).map(Some))
    }

    /// How many elements of `array` lie from `first`, or from its start, to `last`.
    fn count(
        &mut self,
        first: &mut Option<ExpressionId>,
        last: ExpressionId,
        array: Type,
        span: Span,
    ) -> ExpressionId {
        let first = match (first, self.outline.kind(array)) {
            (Some(first), _) => self.evaluate_once(first),
            (None, TypeKind::Array { lower, .. }) => self.outline.bound(lower, span),
            (None, _) => self.outline.index_constant(1, span),
        };
        let outline = &mut self.outline;
        let [zero, one] = [0, 1].map(|value| outline.index_constant(value, span));
        let mut count = outline.as_index(last);
        if outline.constant(first) != Some(1) {
            let distance = outline.binary(Operator::Subtract, count, first, span);
            count = outline.binary(Operator::ADD, distance, one, span);
        }
        outline.binary(Operator::MAX, count, zero, outline[count].span)
    }

    /// Makes `value` keep its result, and gives an expression that reads it again.
    fn evaluate_once(&mut self, value: &mut ExpressionId) -> ExpressionId {
        let Expression { ty, span, .. } = self.outline[*value];
        if self.outline.constant(*value).is_some() {
            return *value;
        }
        let kept = self.outline.add_variable(Variable::local(
            Symbol::EMPTY,
            ty,
            span,
            sema::Scope(self.scopes.current as u32),
        ));
        *value = self.outline.expression(ExpressionKind::Let(kept, *value), ty, span);
        self.outline.variable(kept, span)
    }
}
