//! The storage that names and members designate.

use super::name::Qualifier;
use super::scope::GLOBAL;
use super::syntax::Node;
use super::tokens::Unseen;
use super::variable::whole_use;
use super::*;
use crate::sema::{Access, Storage};

/// What the name after `.` or `->` comes to.
pub enum Selection {
    Data(ExpressionId),
    /// The overload set with this number.
    Methods(usize),
    /// A method of one of the library's containers, which gives this.
    Library(Declared),
    /// A member that has no address.
    BitField,
    /// The type is known, and has no such member.
    Missing,
    Unknown,
}

impl Parser<'_> {
    /// `*this`.
    pub(super) fn this_object(&mut self, span: Span) -> Option<ExpressionId> {
        self.flow.this.and_then(|this| self.reach(this, span))
    }

    /// The storage of a variable, which the lambdas between here and its declaration capture.
    pub(super) fn reach(&mut self, variable: VariableId, span: Span) -> Option<ExpressionId> {
        if variable < self.flow.first_variable {
            // A local class may name a constant of the function around it, but cannot reach it.
            let is_static = self.outline[variable].storage.is_static();
            match &mut self.flow.captures {
                Some(captures) => drop(captures.insert(variable)),
                None if is_static || self.scopes.constants.contains_key(&variable) => {}
                None => return None,
            }
        }
        Some(self.outline.variable(variable, span))
    }

    /// The storage that a name designates. If it `is_data`, it may be declared out of sight.
    pub(super) fn named_place(&mut self, name: &Name, is_data: bool) -> Option<ExpressionId> {
        let span = self.span(&name.tokens);
        match name.entity {
            Some(Entity::Variable(variable)) => self.reach(variable, span),
            Some(Entity::Field(field)) if !self.classes.fields[field].is_bit_field => {
                let object = self.this_object(span)?;
                self.field(object, object, field, span)
            }
            None if self.flow.is_lone
                && name.tokens.len() == 1
                && self.source.tokens[name.tokens.end].kind != TokenKind::LeftParen =>
            {
                let variable = match self.scopes.own(self.scopes.current, name.last, false) {
                    Some(Entity::Variable(known)) => known,
                    _ => self.free_name(name.last, span),
                };
                self.reach(variable, span)
            }
            None => self.unseen_place(name, is_data),
            _ => None,
        }
    }

    /// Whether the class of `this` has members that are not known.
    pub(super) fn is_in_open_class(&self) -> bool {
        let class = self.flow.this.and_then(|this| self.class(self.outline[this].ty));
        class.is_some_and(|class| self.scopes[class.scope].is_open)
    }

    fn unseen_place(&mut self, name: &Name, is_data: bool) -> Option<ExpressionId> {
        let is_member = name.qualifier == Qualifier::None && self.is_in_open_class();
        let may_be_declared = is_member
            || self.source.unseen == Unseen::Anything
            || matches!(name.qualifier, Qualifier::Unknown(_));
        if !may_be_declared || name.qualifier == Qualifier::Std || name.is_special {
            return None;
        }
        let spelling = self.intern(&self.text(name.tokens.clone()));
        let span = self.span(&name.tokens);
        if is_data {
            self.scopes.unseen_data.insert(spelling);
        }
        self.scopes.unseen_data.get(&spelling)?;
        if is_member {
            let object = self.this_object(span)?;
            return self.opaque_member(object, name.last, &name.tokens);
        }
        let variable = match self.scopes.own(GLOBAL, spelling, false) {
            Some(Entity::Variable(known)) => known,
            _ => self.unseen_global(spelling, span),
        };
        self.reach(variable, span)
    }

    fn unseen_global(&mut self, name: Symbol, span: Span) -> VariableId {
        let ty = self.opaque_type(&format!("decltype({})", self.show(name)));
        let variable = self
            .in_scope(GLOBAL, |parser| parser.add_global(name, ty.into(), Storage::External, span));
        self.scopes.declare(GLOBAL, name, Entity::Variable(variable), 0);
        variable
    }

    pub(super) fn selection(
        &mut self,
        holder: &Node,
        is_arrow: bool,
        name: Symbol,
        tokens: &Tokens,
    ) -> Selection {
        let holder = match &holder.bare().syntax {
            syntax::Syntax::Name(name) => self.named_place(name, true),
            _ => self.typed(holder),
        };
        holder.map_or(Selection::Unknown, |holder| self.select(holder, is_arrow, name, tokens))
    }

    /// `holder.name` or `holder->name`, which is written at `tokens`.
    pub(super) fn select(
        &mut self,
        mut holder: ExpressionId,
        is_arrow: bool,
        name: Symbol,
        tokens: &Tokens,
    ) -> Selection {
        let span = self.span(tokens);
        let record = if is_arrow { self.dereference(holder, span) } else { Some(holder) };
        if let (ExpressionKind::Address(_), Some(record)) = (&self.outline[holder].kind, record) {
            holder = record;
        }
        let ty = record.map(|record| self.outline[record].ty);
        if let Some(result) = ty.and_then(|ty| self.container_result(ty, name)) {
            return Selection::Library(result);
        }
        let class = ty.and_then(|ty| self.class(ty)).map(|class| (class.scope, class.is_complete));
        let found = match (
            class.and_then(|(scope, _)| self.scopes.member(scope, (name, false), 0)),
            record,
        ) {
            (Some(Entity::Functions(set)), _) => return Selection::Methods(set),
            (Some(Entity::Field(field)), _) if self.classes.fields[field].is_bit_field => {
                return Selection::BitField;
            }
            (Some(Entity::Field(field)), Some(record)) => self.field(holder, record, field, span),
            (Some(Entity::Variable(variable)), _) => self.reach(variable, span),
            (Some(_), _) => None,
            (None, _)
                if class.is_some_and(|(scope, is_complete)| {
                    is_complete && !self.scopes[scope].is_open
                }) =>
            {
                return Selection::Missing;
            }
            (None, _) => match self.outline.kind(ty.unwrap_or(self.outline[holder].ty)) {
                TypeKind::Record(_) | TypeKind::Opaque { .. } => {
                    self.opaque_member(holder, name, tokens)
                }
                TypeKind::Array { .. } if is_arrow => None,
                _ => return Selection::Missing,
            },
        };
        found.map_or(Selection::Unknown, Selection::Data)
    }

    /// A field of `record`, which `holder` is or points to.
    fn field(
        &mut self,
        holder: ExpressionId,
        record: ExpressionId,
        field: usize,
        span: Span,
    ) -> Option<ExpressionId> {
        let TypeKind::Record(number) = self.outline.kind(self.outline[record].ty) else {
            return None;
        };
        let (name, ty) = self.stored_member(field);
        let declared = self.classes.fields[field].declared;
        let Record { members, layout, .. } = &mut self.outline.records[number];
        let index = match self.classes.indices.get(&(number, field)) {
            Some(&index) => index,
            // An inherited member is listed once it is used.
            None if layout.is_none() && self.classes.all[number].is_complete => {
                members.push(Member { name, ty, offset: 0 });
                *self.classes.indices.entry((number, field)).or_insert(members.len() - 1)
            }
            None => return None,
        };
        let mut place = self.outline.expression(ExpressionKind::Member { record, index }, ty, span);
        if declared.is_reference {
            place = self.outline.target(place, span)?;
        }
        let Some(parent) = self.outline.path_of(holder) else { return Some(place) };
        let path = self.outline.member_path(parent, index, name, place);
        let is_constant = declared.is_const
            || !declared.is_reference && holder == record && self.outline[parent].is_constant;
        let variable = self.outline.path_of(path)?;
        self.outline[variable].is_constant = is_constant;
        Some(path)
    }

    /// A member of which only the name is known.
    fn opaque_member(
        &mut self,
        holder: ExpressionId,
        name: Symbol,
        tokens: &Tokens,
    ) -> Option<ExpressionId> {
        let parent = self.outline.path_of(holder)?;
        let text = self.text(tokens.clone());
        let span = self.span(tokens);
        let ty = self.opaque_type(&format!("decltype({text})"));
        let place = self.synthetic(&text, [whole_use(parent, Access::Read, span)], ty, span);
        let place = self.as_place(place);
        Some(self.outline.member_path(parent, usize::MAX - name.index(), name, place))
    }
}
