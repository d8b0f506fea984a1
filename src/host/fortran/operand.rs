//! The arguments of OpenACC's clauses.

use super::*;
use crate::codes::rules;
use crate::directive::{ClauseKind, DataAction, Directive, DirectiveKind, Role};
use crate::sema::{self, Operand, Reference};

impl Parser<'_> {
    /// Reads each argument of `directive`, whose text starts at `start`.
    pub(super) fn operands(&mut self, directive: &mut Directive, start: usize) -> Vec<Operand> {
        let mut actions = vec![None; directive.arguments.len()];
        for clause in directive.all_clauses() {
            if let ClauseKind::Data(data) = &clause.kind {
                for variable in &data.variables {
                    actions[variable.index()] = Some(data.action);
                }
            }
        }
        let errors = self.unit.diagnostics.error_count();
        let kind = directive.kind;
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
                        self.outline.index_type()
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

    pub(super) fn refuse<T>(&mut self, fault: Diagnostic) -> Option<T> {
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
            // A dummy procedure is no other procedure of that name.
            Some(_) if declared.is_some_and(|entity| self.scopes.entities[entity].is_procedure) => {
                Some(Operand::Function(self.outline.add_function(Function::declared(name, span))))
            }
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
            Meaning::Constant(..) if matches!(action, DataAction::Reduction(_)) => {
                return self.refuse(not_a_variable());
            }
            // Device code has the value of a scalar constant, as all code has.
            Meaning::Constant(_, constant) if self.rank(self.outline[constant].ty) == 0 => {
                return Some(Operand::Group(Vec::new()));
            }
            Meaning::Constant(_, constant) => constant,
            _ => return self.refuse(not_a_variable()),
        };
        self.flow.missing_component = None;
        let mut designator = self.designator(variable, range.clone());
        if let Some(fault) = self.flow.missing_component.take() {
            return self.refuse(fault);
        }
        if let Some(descriptor) = designator.descriptor.filter(|_| designator.subscripts.is_empty())
        {
            let Entity { is_pointer, is_allocatable, .. } = self.scopes.entities[entity];
            let is_component = self.outline.path_of(designator.place) != Some(variable);
            let is_dynamic = is_component || is_pointer || is_allocatable;
            let is_declare = kind == DirectiveKind::Declare && is_dynamic;
            match action {
                DataAction::Attach | DataAction::Detach if is_dynamic => {
                    let ty = self.outline[designator.place].ty;
                    designator.place =
                        self.outline.descriptor_part(descriptor, BoundKind::Base, ty);
                }
                DataAction::Private if is_pointer && !is_component => {
                    self.flow.privates.pointers.push(variable)
                }
                // The descriptor is there before any data is allocated, and after.
                DataAction::Create | DataAction::DeviceResident if is_declare => {
                    designator.place = descriptor
                }
                _ if is_declare && self.outline[variable].storage.is_static() => {
                    designator.place = descriptor
                }
                _ => {}
            }
        }
        let subscripts = self.section(&designator, range.start, kind)?;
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
}
