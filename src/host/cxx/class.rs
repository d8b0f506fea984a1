//! Classes.

use super::name::Qualifier;
use super::*;

#[derive(Default)]
pub struct Classes {
    /// By their records' numbers.
    pub all: Vec<Class>,
    pub fields: Vec<Field>,
    /// The index of a field among the members of a record that has or inherits it.
    pub indices: FxHashMap<(usize, usize), usize>,
    /// The type of the elements of each of the library's containers.
    pub elements: FxHashMap<Type, Type>,
    /// Where the body of each class opens.
    pub bodies: FxHashSet<usize>,
    /// How many things have been seen that make a layout other than C's plain one.
    pub oddities: usize,
    /// How many definitions of classes are being read.
    pub open: usize,
    /// The classes whose definitions were not seen, by their spellings.
    unseen: FxHashMap<Symbol, ScopeId>,
}

pub struct Class {
    pub ty: Type,
    pub scope: ScopeId,
    /// The template that it is an instance of.
    pub template: Option<usize>,
    /// Its own fields.
    pub fields: Vec<usize>,
    pub is_complete: bool,
    /// Whether it may convert to other types.
    pub has_operators: bool,
    /// Whether making, copying or ending an object of it runs code of the program's own.
    pub has_constructors: bool,
    /// Whether even a `const` object of it may change.
    pub has_mutable: bool,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub name: Symbol,
    pub declared: Declared,
    pub is_bit_field: bool,
}

impl Parser<'_> {
    pub(super) fn class(&self, ty: Type) -> Option<&Class> {
        let TypeKind::Record(record) = self.outline.kind(ty) else { return None };
        Some(&self.classes.all[record])
    }

    /// Whether a `ty`, or each element of one, may have a constructor or a destructor.
    pub(super) fn has_constructors(&self, ty: Type) -> bool {
        let ty = self.outline.innermost(ty);
        let is_unknown = self.outline.layout(ty).is_none() && !self.info().is_scalar(ty);
        self.source.is_cxx
            && (is_unknown || self.class(ty).is_some_and(|class| class.has_constructors))
    }

    /// A class with no members yet, inside the current scope.
    pub(super) fn add_class(&mut self, name: Symbol) -> usize {
        let spelling = self.qualified(self.scopes.current, name);
        let spelling = self.intern(&spelling);
        let (record, ty) = self.outline.declare_record(spelling);
        let scope = self.scopes.add(ScopeKind::Class(record), Some(self.scopes.current), name);

        self.classes.all.push(Class {
            ty,
            scope,
            template: None,
            fields: Vec::new(),
            is_complete: false,
            has_operators: false,
            has_constructors: false,
            has_mutable: false,
        });
        record
    }

    /// The scope of the class that `tokens` name, which a skipped header must have defined.
    pub(super) fn unseen_class(&mut self, tokens: Tokens) -> ScopeId {
        let name = self.intern(&self.text(tokens));
        self.classes.unseen.get(&name).copied().unwrap_or_else(|| {
            let record = self.add_class(name);
            let scope = self.classes.all[record].scope;
            self.scopes[scope].is_open = true;
            *self.classes.unseen.entry(name).or_insert(scope)
        })
    }

    /// `struct Name`, with or without a definition.
    pub(super) fn class_specifier(&mut self) -> Option<Type> {
        let oddities = self.classes.oddities;
        let is_union = self.keyword() == "union";
        self.bump();
        let name = self.class_head();
        let is_defined = matches!(self.peek(), TokenKind::LeftBrace | TokenKind::Colon);
        let is_plain = !is_union && self.classes.oddities == oddities;
        let record = match name {
            Some(name)
                if self.scopes.kind() == ScopeKind::Template
                    && (is_defined || self.at(TokenKind::Semicolon)) =>
            {
                return self.class_template(&name, is_plain);
            }
            Some(name) if !is_defined => return Some(self.elaborated(&name)),
            Some(name) => self.class_to_define(&name),
            None => {
                let name = self.intern("(anonymous)");
                self.add_class(name)
            }
        };
        self.class_body(record, is_plain)
    }

    /// The name, past attributes and macros that stand for those.
    fn class_head(&mut self) -> Option<Name> {
        self.attributes();
        let name = self.name()?;
        let opens =
            |parser: &Self| matches!(parser.peek(), TokenKind::LeftBrace | TokenKind::Colon);
        let second = self.attempt(|parser| {
            let second = parser
                .name()
                .filter(|second| name.is_unknown() || parser.show(second.last) == "final")?;
            parser.at_word("final").then(|| parser.bump());
            opens(parser).then_some(second)
        });
        Some(second.filter(|second| self.show(second.last) != "final").unwrap_or(name))
    }

    fn elaborated(&mut self, name: &Name) -> Type {
        let key = (name.last, true);
        let home = self.scopes.home();
        let known = match name.qualifier {
            _ if name.arguments.is_some() || name.qualifier != Qualifier::None => {
                return self.named_type(name).ty;
            }
            _ if self.at(TokenKind::Semicolon) => self.scopes.own(home, name.last, true),
            _ => self.scopes.lookup(key, self.position()),
        };
        if let Some(Entity::Type(declared)) = known {
            return declared.ty;
        }
        // `struct Node *next;` in a class names a class of the namespace around it.
        let is_mention =
            !self.at(TokenKind::Semicolon) && self.scopes[home].kind != ScopeKind::Block;
        let scope = if is_mention { self.scopes.namespace() } else { home };
        let record = self.in_scope(scope, |parser| parser.tagged_class(name));
        self.classes.all[record].ty
    }

    fn tagged_class(&mut self, name: &Name) -> usize {
        let record = self.add_class(name.last);
        let entity = Entity::Type(self.classes.all[record].ty.into());
        self.scopes.declare_tag(self.scopes.home(), name.last, entity, name.tokens.start);
        record
    }

    fn class_to_define(&mut self, name: &Name) -> usize {
        let home =
            if let Qualifier::Scope(owner) = name.qualifier { owner } else { self.scopes.home() };
        if let Some(Entity::Type(declared)) = self.scopes.own(home, name.last, true)
            && let TypeKind::Record(record) = self.outline.kind(declared.ty)
            && !self.classes.all[record].is_complete
        {
            return record;
        }
        self.in_scope(home, |parser| parser.tagged_class(name))
    }

    /// The bases and the members. The class is laid out only if it `is_plain` so far, and stays so.
    pub(super) fn class_body(&mut self, record: usize, is_plain: bool) -> Option<Type> {
        let Class { ty, scope, .. } = self.classes.all[record];
        let oddities = self.classes.oddities;

        let has_bases = self.eat(TokenKind::Colon);
        let bases = self.until(&[TokenKind::LeftBrace, TokenKind::Semicolon]);
        self.split(bases).into_iter().for_each(|base| self.inherit(scope, base));
        let members = self.group(TokenKind::LeftBrace)?;
        let is_packed = self.source.packed_from.is_some_and(|start| start < members.end);

        self.classes.bodies.insert(members.start - 1);
        self.classes.open += 1;
        self.in_scope(scope, |parser| parser.within(members, Self::declarations));
        self.classes.open -= 1;
        self.attributes();
        let is_plain = is_plain && !has_bases && !is_packed && self.classes.oddities == oddities;
        self.classes.oddities = oddities;
        self.complete(record, is_plain);
        if self.classes.open == 0 {
            self.define_waiting_functions();
        }
        Some(ty)
    }

    fn inherit(&mut self, scope: ScopeId, base: Tokens) {
        let name = self.within(base, |parser| {
            while matches!(parser.keyword(), "public" | "protected" | "private" | "virtual") {
                parser.bump();
            }
            parser.name()
        });
        match name.and_then(|name| self.scope_of(name.entity?)) {
            Some(base) => self.import(scope, base),
            None => self.scopes[scope].is_open = true,
        }
    }

    fn complete(&mut self, record: usize, is_plain: bool) {
        let fields = std::mem::take(&mut self.classes.all[record].fields);
        let members: Vec<_> = fields.iter().map(|&field| self.stored_member(field)).collect();
        self.outline.define_record(record, members, is_plain && !fields.is_empty());
        let indices = fields.iter().enumerate().map(|(index, &field)| ((record, field), index));
        self.classes.indices.extend(indices);
        self.classes.all[record].is_complete = true;
    }

    /// The name of a field, and the type of what its record holds for it.
    pub(super) fn stored_member(&mut self, field: usize) -> (Symbol, Type) {
        let Field { name, declared, .. } = self.classes.fields[field];
        (name, if declared.is_reference { self.pointer_to(declared.ty) } else { declared.ty })
    }

    pub(super) fn note_mutable(&mut self) {
        if let ScopeKind::Class(record) = self.scopes.kind() {
            self.classes.all[record].has_mutable = true;
        }
    }

    pub(super) fn declare_field(&mut self, record: usize, field: Field) {
        let number = self.classes.fields.len();
        self.classes.oddities += usize::from(field.is_bit_field);
        self.classes.all[record].has_constructors |= self.has_constructors(field.declared.ty);
        self.classes.fields.push(field);
        self.classes.all[record].fields.push(number);
        self.declare(field.name, Entity::Field(number));
    }
}
