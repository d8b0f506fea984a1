//! Works out what a declared name stands for, and gives a variable its storage.

use super::array::{Shape, is_deferred};
use super::*;
use crate::sema::{self, Access, Event, Part, Storage, Use};

impl Parser<'_> {
    /// What an entity stands for. The first call works that out, in the entity's own scope.
    pub(super) fn meaning(&mut self, id: EntityId) -> Meaning {
        if let Some(meaning) = self.scopes.entities[id].meaning {
            return meaning;
        }
        self.scopes.entities[id].meaning = Some(Meaning::Pending);
        let mut entity = self.scopes.entities[id].clone();
        if self.scopes.all[entity.scope].is_lone {
            entity.is_dummy = entity.common.is_none() && !entity.is_procedure;
            entity.has_unknown_type |= entity.ty.is_none() && entity.components.is_none();
            entity.has_unknown_place = false;
        }
        // A procedure's declarations take effect before any construct has made a variable private.
        let is_in_construct = self.scopes.all[entity.scope].kind == ScopeKind::Construct;
        let privates = (!is_in_construct).then(|| std::mem::take(&mut self.flow.privates));
        let meaning = self.nested(|parser| {
            Some(parser.in_scope(entity.scope, |parser| parser.work_out(id, &entity)))
        });
        if let Some(privates) = privates {
            self.flow.privates = privates;
        }
        *self.scopes.entities[id].meaning.insert(meaning.unwrap_or(Meaning::Pending))
    }

    fn work_out(&mut self, id: EntityId, entity: &Entity) -> Meaning {
        if entity.components.is_some() {
            return Meaning::Type(self.record(id, entity));
        }
        if let Some((dummies, value)) = entity.formula_dummies.clone().zip(entity.value.clone()) {
            return self.formula(dummies, value);
        }
        if entity.is_procedure && !entity.is_dummy && !entity.is_pointer {
            return Meaning::Procedure(self.procedure_named(entity.name, entity.span));
        }
        if entity.is_procedure {
            let code = self.outline.ty(TypeKind::Function);
            let pointer = self.outline.ty(TypeKind::Pointer(code));
            return Meaning::Variable(self.storage_for(id, entity, pointer));
        }
        let element = self.element_type(entity);
        let shape = self.shape(entity);
        let is_dynamic = entity.is_pointer || entity.is_allocatable;
        match self.static_array(element, &shape).filter(|_| !is_dynamic) {
            ty if entity.is_parameter => {
                let value = entity
                    .value
                    .clone()
                    .filter(|_| shape.is_empty())
                    .and_then(|value| self.constant_in(value));
                let ty = ty
                    .filter(|&ty| !self.is_endless(ty))
                    .unwrap_or_else(|| self.unknown_type(entity.name));
                self.constant_meaning(entity, ty, value)
            }
            Some(ty) => Meaning::Variable(self.storage_for(id, entity, ty)),
            None if !is_dynamic && self.has_constant_bounds(entity) => {
                let ty = self.unevaluated_array(entity, element, &shape);
                Meaning::Variable(self.storage_for(id, entity, ty))
            }
            None => Meaning::Variable(self.described_variable(id, entity, element, &shape)),
        }
    }

    /// Whether the array is neither a dummy nor automatic, whatever can be told of its bounds here.
    fn has_constant_bounds(&self, entity: &Entity) -> bool {
        let is_global = self.scopes.all[entity.scope].kind == ScopeKind::Module;
        let is_placed = entity.common.is_some() || entity.has_unknown_place;
        !entity.is_dummy && (is_global || is_placed || entity.is_saved)
    }

    fn is_endless(&self, ty: Type) -> bool {
        matches!(self.outline.kind(ty), TypeKind::Array { extent: Bound::Unknown, .. })
    }

    pub(super) fn constant_meaning(
        &mut self,
        entity: &Entity,
        ty: Type,
        value: Option<i64>,
    ) -> Meaning {
        let storage = Storage::External;
        let home = self.global_home(entity);
        let variable = Variable { storage, home, is_constant: true, ..self.local(entity, ty) };
        Meaning::Constant(value, self.outline.add_variable(variable))
    }

    /// The procedure that `name` stands for where nothing declares it.
    pub(super) fn procedure_named(&mut self, name: Symbol, span: Span) -> FunctionId {
        let function = Function::declared(name, span);
        *self.scopes.procedures.entry(name).or_insert_with(|| self.outline.add_function(function))
    }

    fn local(&self, entity: &Entity, ty: Type) -> Variable {
        Variable::local(entity.name, ty, entity.span, sema::Scope(entity.scope as u32))
    }

    fn global_home(&mut self, entity: &Entity) -> Home {
        let symbol = self.intern(&format!(
            "{}{}",
            self.scopes.all[entity.scope].prefix,
            self.show(entity.name)
        ));
        Home::Global { symbol, offset: 0 }
    }

    /// The storage of a variable, or of its descriptor.
    fn storage_for(&mut self, id: EntityId, entity: &Entity, ty: Type) -> VariableId {
        let scope = &self.scopes.all[entity.scope];
        let is_lost = entity.has_unknown_place && entity.has_unknown_type;
        let is_automatic_array = matches!(self.outline.kind(ty), TypeKind::Descriptor(_))
            && !entity.is_pointer
            && !entity.is_allocatable;
        let storage = match scope.kind {
            _ if entity.is_dummy || is_automatic_array => Storage::Automatic,
            _ if is_lost || scope.is_imported => Storage::External,
            ScopeKind::Module | ScopeKind::File => Storage::Global,
            _ if entity.common.is_some() => Storage::Global,
            _ if entity.is_saved || scope.saves_all => Storage::StaticLocal,
            _ => Storage::Automatic,
        };
        let home = match entity
            .common
            .map(|(block, position)| self.common_home(block, position, ty))
        {
            Some(Some(home)) if !entity.has_unknown_place => home,
            None if storage.is_static() && !entity.has_unknown_place => self.global_home(entity),
            None if !entity.has_unknown_place => Home::Slot,
            _ => {
                let fragment = self.outline.fragment(entity.name, []);
                Home::Place(self.outline.expression(
                    ExpressionKind::OpaquePlace(fragment),
                    ty,
                    entity.span,
                ))
            }
        };
        let variable = self.outline.add_variable(Variable {
            storage,
            home,
            is_constant: entity.is_intent_in && !entity.is_pointer,
            ..self.local(entity, ty)
        });
        if entity.is_dummy {
            self.scopes.entities[id].argument = Some(variable);
        } else if home == Home::Slot {
            self.add_to_prologue(StatementKind::Declare(variable), entity.span);
            self.initialize(entity, variable);
        }
        variable
    }

    /// A derived type may have default values, and a descriptor starts with no data.
    fn initialize(&mut self, entity: &Entity, variable: VariableId) {
        let kind = self.outline.kind(self.outline.innermost(self.outline[variable].ty));
        if entity.is_allocatable
            || matches!(kind, TypeKind::Record(_) | TypeKind::Opaque { is_scalar: false, .. })
        {
            let text = self.unit.names.intern(&self.source.text[entity.declaration.clone()]);
            let fragment = self.outline.fragment(
                text,
                [Event::Use(Use {
                    variable,
                    part: Part::Whole,
                    access: Access::Write,
                    span: entity.span,
                })],
            );
            self.add_to_prologue(StatementKind::Opaque(fragment), entity.span);
        }
    }

    pub(super) fn add_to_prologue(&mut self, kind: StatementKind, span: Span) {
        let statement = self.outline.statement(kind, span);
        self.scopes.scope().prologue.push(statement);
    }

    /// A member of a common block lies aligned after those before it, if their sizes are known.
    fn common_home(&mut self, block: Symbol, position: usize, ty: Type) -> Option<Home> {
        let earlier = self.scopes.all[self.scopes.current].commons.get(&block)?.get(..position)?;
        let before = earlier.last().copied();
        // In order, so that a long block needs no deep recursion.
        let placed =
            earlier.iter().rposition(|&member| self.scopes.entities[member].meaning.is_some());
        let unplaced = earlier[placed.unwrap_or(0)..].to_vec();
        for member in unplaced {
            self.meaning(member);
        }
        let offset = before.map_or(Some(0), |before| {
            let Meaning::Variable(variable) = self.meaning(before) else { return None };
            let Home::Global { offset, .. } = self.outline[variable].home else { return None };
            let end = offset.checked_add(self.outline.layout(self.outline[variable].ty)?.size)?;
            end.checked_next_multiple_of(self.outline.layout(self.outline.innermost(ty))?.alignment)
        })?;
        Some(Home::Global { symbol: self.intern(&format!("/{}/", self.show(block))), offset })
    }

    /// A variable whose address or bounds are known only when the program runs.
    fn described_variable(
        &mut self,
        id: EntityId,
        entity: &Entity,
        element: Type,
        shape: &Shape,
    ) -> VariableId {
        let is_dynamic = entity.is_pointer || entity.is_allocatable;
        let is_explicit = !is_dynamic && !is_deferred(shape);
        let ty = self.outline.ty(TypeKind::Descriptor(shape.len() as u8));
        let descriptor = self.storage_for(
            id,
            &Entity { is_dummy: entity.is_dummy && !is_explicit, ..entity.clone() },
            ty,
        );
        let place = self.outline.variable(descriptor, entity.span);
        let data = self.described(entity, element, shape, place);
        let mut assignments =
            if is_dynamic { Vec::new() } else { self.bound_assignments(element, shape, place) };
        if let Some(base) = self.outline[data].kind.operands().next().filter(|_| is_explicit) {
            let address = match entity.is_dummy {
                true => {
                    let argument = self.storage_for(id, entity, element);
                    let first = self.outline.variable(argument, entity.span);
                    self.outline.address(first)
                }
                false => self.outline.expression(
                    ExpressionKind::Allocate,
                    self.outline[base].ty,
                    entity.span,
                ),
            };
            assignments.push(self.outline.assign(base, address, entity.span));
        }
        for assignment in assignments {
            self.add_to_prologue(StatementKind::Expression(assignment), entity.span);
        }
        let variable = self.variable_through(descriptor, data);
        if self.outline[descriptor].home == Home::Slot {
            self.add_to_prologue(StatementKind::Declare(variable), entity.span);
        }
        variable
    }

    /// The variable for `data`, which `descriptor` leads to.
    pub(super) fn variable_through(
        &mut self,
        descriptor: VariableId,
        data: ExpressionId,
    ) -> VariableId {
        let variable = Variable {
            ty: self.outline[data].ty,
            home: Home::Place(data),
            descriptor: Some(descriptor),
            ..self.outline[descriptor]
        };
        self.outline.add_variable(variable)
    }

    /// The entity that `name` stands for. One that nothing declares is made, if the rules allow.
    pub(super) fn entity_named(&mut self, name: Symbol, span: Span) -> Option<EntityId> {
        if let Some(entity) = self.scopes.lookup(name) {
            return Some(entity);
        }
        let is_open = self.scopes.is_open();
        if !is_open && self.implicit_type(name) == Some(None) {
            return None;
        }
        let id = self.scopes.declare_in(self.scopes.unit(), name, span);
        let entity = &mut self.scopes.entities[id];
        entity.has_unknown_place = is_open;
        entity.has_unknown_type = is_open;
        Some(id)
    }

    /// The variable that stands here for one that a name means, which the procedure may have to take.
    pub(super) fn reach(&mut self, variable: VariableId) -> VariableId {
        if let Some(private) = self.flow.privates.stand_in(variable) {
            return private;
        }
        let Variable { scope, storage, descriptor, .. } = self.outline[variable];
        if !storage.is_static()
            && self.scopes.all[scope.0 as usize].function
                != self.scopes.all[self.scopes.current].function
        {
            let unit = self.scopes.unit();
            self.scopes.all[unit].captures.insert(descriptor.unwrap_or(variable));
        }
        variable
    }
}
