//! Specification statements, which record on each entity where its attributes are written.

use super::*;

pub const INTRINSIC_TYPES: [&str; 8] = [
    "integer",
    "real",
    "double precision",
    "double complex",
    "complex",
    "logical",
    "character",
    "byte",
];
const ATTRIBUTES: [&str; 22] = [
    "allocatable",
    "pointer",
    "dimension",
    "parameter",
    "save",
    "external",
    "intrinsic",
    "intent",
    "public",
    "private",
    "target",
    "optional",
    "value",
    "volatile",
    "contiguous",
    "protected",
    "asynchronous",
    "codimension",
    "bind",
    "device",
    "managed",
    "pinned",
];
/// The statements that say nothing that a directive depends on.
const IGNORED: [&str; 6] = ["format", "import", "namelist", "sequence", "attributes", "generic"];

impl Parser<'_> {
    /// Reads the statement at the cursor if it is a specification, and tells whether it was.
    pub(super) fn specification(&mut self) -> bool {
        if self.assignment_sign().is_some() || self.look(Self::construct_name).is_some() {
            return false;
        }
        let start = self.position();
        if self.any_keyword(&["interface", "abstract interface"]).is_some() {
            self.interface_block();
            return true;
        }
        let is_type = |parser: &mut Self| {
            parser.keyword("type")
                && parser.peek() != b'('
                && !(parser.keyword("is") && parser.peek() == b'(')
        };
        if self.look(is_type) {
            self.type_definition();
            return true;
        }
        if let Some(ty) = self.type_specifier() {
            for entity in self.declared_entities(ty, start) {
                self.merge(entity);
            }
        } else if let Some(word) = self.any_keyword(&[
            "use",
            "implicit",
            "common",
            "equivalence",
            "data",
            "enum",
            "enumerator",
            "end enum",
        ]) {
            self.other_specification(word, start);
        } else if let Some(attribute) = self.any_keyword(&ATTRIBUTES) {
            self.attribute_statement(attribute);
        } else if self.any_keyword(&IGNORED).is_none() {
            return false;
        }
        self.next_statement();
        true
    }

    fn other_specification(&mut self, word: &str, start: usize) {
        match word {
            "use" => self.use_statement(),
            "implicit" => self.implicit_statement(),
            "common" => self.common_statement(),
            "equivalence" => self.mark_listed(|entity| entity.has_unknown_place = true),
            "data" => self.mark_listed(|entity| entity.is_saved = true),
            "enum" => self.flow.next_enumerator = Some(0),
            "enumerator" => self.enumerators(start),
            _ => {}
        }
    }

    /// Takes a type, with its kind or length.
    pub(super) fn type_specifier(&mut self) -> Option<Range<usize>> {
        let start = self.position();
        self.attempt(|parser| {
            if parser.any_keyword(&INTRINSIC_TYPES).is_none() {
                parser.any_keyword(&["type", "class", "procedure"])?;
                return parser.group().map(|_| parser.since(start));
            }
            if parser.eat("*") && parser.peek() != b'(' {
                parser.digits();
            } else {
                parser.group();
            }
            Some(parser.since(start))
        })
    }

    /// The attributes and the entities after a type.
    pub(super) fn declared_entities(&mut self, ty: Range<usize>, start: usize) -> Vec<Entity> {
        let is_procedure = self.source.folded[ty.clone()].starts_with(b"procedure");
        let declaration = start..self.place.rest.end;
        let scope = self.scopes.current;
        let mut shared =
            Entity { ty: Some(ty), declaration, scope, is_procedure, ..Entity::default() };
        let mut visibility = None;
        while self.eat(",") {
            let attribute = self.any_keyword(&ATTRIBUTES).unwrap_or_default();
            let argument = self.group();
            self.apply(attribute, argument, &mut shared);
            if matches!(attribute, "public" | "private") {
                visibility = Some(attribute == "public");
            }
            self.until(b",:");
        }
        self.eat("::");
        let list = self.take_rest();
        let entities: Vec<_> = self
            .items(list)
            .into_iter()
            .filter_map(|item| self.within(item, |parser| parser.entity(&shared)))
            .collect();
        if let Some(is_public) = visibility {
            self.scopes
                .scope()
                .visibility
                .extend(entities.iter().map(|entity| (entity.name, is_public)));
        }
        entities
    }

    fn apply(&mut self, attribute: &str, argument: Option<Range<usize>>, entity: &mut Entity) {
        match attribute {
            "allocatable" => entity.is_allocatable = true,
            "pointer" => entity.is_pointer = true,
            "dimension" => entity.shape = argument.or(entity.shape.take()),
            "parameter" => entity.is_parameter = true,
            "save" => entity.is_saved = true,
            "external" => entity.is_procedure = true,
            "intrinsic" => (entity.is_procedure, entity.is_intrinsic) = (true, true),
            "intent" => {
                entity.is_intent_in =
                    argument.is_some_and(|intent| self.source.folded[intent].trim_ascii() == b"in")
            }
            _ => {}
        }
    }

    /// `name(shape)*length = value`.
    fn entity(&mut self, shared: &Entity) -> Option<Entity> {
        let (name, range) = self.name()?;
        let shape = self.group().or(shared.shape.clone());
        let has_unknown_type = self.peek() == b'*';
        self.until(b"=/");
        let value = (self.eat("=") || self.eat("/")).then(|| self.take_rest());
        let is_saved = shared.is_saved || value.is_some();
        Some(Entity {
            name,
            span: self.span(range),
            shape,
            value,
            is_saved,
            has_unknown_type,
            ..shared.clone()
        })
    }

    /// Adds what a type declaration says to what earlier statements have said.
    fn merge(&mut self, new: Entity) {
        let known = self.scopes.declare(new.name, new.span);
        known.ty = new.ty;
        known.declaration = new.declaration;
        known.span = new.span;
        known.shape = new.shape.or(known.shape.take());
        known.value = new.value.or(known.value.take());
        known.is_intrinsic |= new.is_intrinsic;
        known.is_parameter |= new.is_parameter;
        known.is_procedure |= new.is_procedure;
        known.is_allocatable |= new.is_allocatable;
        known.is_pointer |= new.is_pointer;
        known.is_saved |= new.is_saved;
        known.is_intent_in |= new.is_intent_in;
        known.has_unknown_type |= new.has_unknown_type;
    }

    fn attribute_statement(&mut self, attribute: &str) {
        if attribute == "pointer" && self.peek() == b'(' {
            return self.cray_pointers();
        }
        let argument = self.group();
        self.eat("::");
        let list = argument
            .clone()
            .filter(|_| attribute == "parameter")
            .unwrap_or_else(|| self.take_rest());
        let items = self.items(list);
        let scope = self.scopes.scope();
        scope.saves_all |= attribute == "save" && items.is_empty();
        scope.is_private_by_default |= attribute == "private" && items.is_empty();
        for item in items {
            let Some(Entity { name, span, shape, value, .. }) =
                self.within(item, |parser| parser.entity(&Entity::default()))
            else {
                continue;
            };
            if matches!(attribute, "public" | "private") {
                self.scopes.scope().visibility.insert(name, attribute == "public");
            } else if !matches!(attribute, "volatile" | "asynchronous" | "bind" | "protected") {
                let mut entity = self.scopes.declare(name, span).clone();
                entity.shape = shape.or(entity.shape);
                entity.value = value.or(entity.value);
                self.apply(attribute, argument.clone(), &mut entity);
                *self.scopes.declare(name, span) = entity;
            }
        }
    }

    /// `pointer (address, target(shape))`. The target is wherever the integer says.
    fn cray_pointers(&mut self) {
        while let Some(pair) = self.group() {
            for (position, item) in self.items(pair).into_iter().enumerate() {
                let Some(Entity { name, span, shape, .. }) =
                    self.within(item, |parser| parser.entity(&Entity::default()))
                else {
                    continue;
                };
                let ty = (position == 0).then(|| self.source.add_implied(b"integer(8)", span));
                let entity = self.scopes.declare(name, span);
                entity.has_unknown_place |= position > 0;
                entity.ty = ty.or(entity.ty.take());
                entity.shape = shape.or(entity.shape.take());
            }
            self.eat(",");
        }
    }

    /// Reads `name(dummies) = expression` if `name` is no array, and tells whether that was so.
    pub(super) fn statement_function(&mut self) -> bool {
        let Some((name, range)) = self.name() else { return false };
        let Some(dummies) = self.group().filter(|_| self.eat("=")) else { return false };
        let is_name = |parser: &mut Self| parser.word().is_some() && parser.at_end();
        let are_names =
            self.items(dummies.clone()).into_iter().all(|item| self.within(item, is_name));
        let may_be_array = match self.scopes.lookup(name).map(|id| &self.scopes.entities[id]) {
            Some(known) => known.shape.is_some() || known.is_procedure || known.has_unknown_place,
            None => self.scopes.is_open(),
        };
        if !are_names || may_be_array || self.scopes.scope().kind != ScopeKind::Procedure {
            return false;
        }
        let value = self.take_rest();
        let entity = self.scopes.declare(name, self.source.span(range));
        entity.formula_dummies = Some(dummies);
        entity.value = Some(value);
        self.next_statement();
        true
    }

    /// `implicit none`, or `implicit real(8) (a-h, o-z), integer (i-n)`.
    fn implicit_statement(&mut self) {
        if self.keyword("none") {
            let only_external = self
                .group()
                .is_some_and(|list| self.source.folded[list].trim_ascii() == b"external");
            if !only_external {
                self.scopes.scope().implicit.push((b'a'..=b'z', None));
            }
            return;
        }
        let list = self.take_rest();
        for item in self.items(list) {
            let Some(open) = memchr::memrchr(b'(', &self.source.folded[item.clone()])
                .map(|open| item.start + open)
            else {
                continue;
            };
            for letters in self.source.folded[open..item.end].split(|&byte| byte == b',') {
                let mut ends = letters.iter().copied().filter(u8::is_ascii_alphabetic);
                let range = ends.next().map(|first| first..=ends.next().unwrap_or(first));
                self.scopes
                    .scope()
                    .implicit
                    .extend(range.map(|range| (range, Some(item.start..open))));
            }
        }
    }

    /// `common /name/ a, b(8) /other/ c`.
    fn common_statement(&mut self) {
        let mut block = Symbol::EMPTY;
        loop {
            if self.eat("/") {
                block = self.name().map_or(Symbol::EMPTY, |(name, _)| name);
                self.eat("/");
            }
            let Some((name, range)) = self.name() else { return };
            let span = self.span(range);
            let shape = self.group();
            let id = self.scopes.declare_in(self.scopes.current, name, span);
            let members = self.scopes.scope().commons.entry(block).or_default();
            let common = Some((block, members.len()));
            members.push(id);
            let entity = &mut self.scopes.entities[id];
            entity.common = common;
            entity.shape = shape.or(entity.shape.take());
            self.eat(",");
        }
    }

    /// Marks the variables that a `data` or an `equivalence` statement is about.
    fn mark_listed(&mut self, mark: fn(&mut Entity)) {
        while !self.at_end() {
            if self.eat("/") {
                self.until(b"/");
            } else if self.eat("%") {
                self.name();
                self.group();
                continue;
            } else if let Some((name, range)) = self.name() {
                let span = self.span(range);
                // The variable and the bounds of an implied `do` are not among them.
                if self.eat("=") {
                    self.until(b")");
                } else {
                    mark(self.scopes.declare(name, span));
                    self.group();
                }
                continue;
            }
            self.place.rest.next();
        }
    }

    fn enumerators(&mut self, start: usize) {
        let ty = self.outline.integer_type(32);
        for entity in self.declared_entities(start..start, start) {
            let given = entity.value.clone().map(|value| self.constant_in(value));
            let value = given.unwrap_or(self.flow.next_enumerator);
            self.flow.next_enumerator = value.and_then(|value| value.checked_add(1));
            let meaning = Some(self.constant_meaning(&entity, ty, value));
            self.scopes.declare(entity.name, entity.span).meaning = meaning;
        }
    }
}
