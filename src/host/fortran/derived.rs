//! The definitions of derived types.

use super::lines::TextKind;
use super::*;

impl Parser<'_> {
    /// From `type name` to `end type`. The type's own `ty` is that of the type that it extends.
    pub(super) fn type_definition(&mut self) {
        self.keyword("type");
        let mut parent = None;
        let mut visibility = None;
        while self.eat(",") {
            match self.any_keyword(&["extends", "public", "private"]) {
                Some("extends") => parent = self.group(),
                word => visibility = word.map(|word| word == "public").or(visibility),
            }
            self.until(b",:");
        }
        self.eat("::");
        let name = self.name();
        let has_parameters = self.peek() == b'(';
        self.next_statement();
        let (components, is_partial) = self.components();
        let Some((name, range)) = name else { return };
        self.scopes.scope().visibility.extend(visibility.map(|is_public| (name, is_public)));
        let entity = self.scopes.declare(name, self.source.span(range));
        entity.ty = parent;
        entity.components = Some(components);
        entity.has_unknown_type = has_parameters || is_partial;
    }

    /// Reads up to `end type`, and gives the data components, and whether a lost file has others.
    fn components(&mut self) -> (Vec<EntityId>, bool) {
        // A component's visibility says nothing of the module's own names.
        let outer = std::mem::take(&mut self.scopes.scope().visibility);
        let mut is_bound = false;
        let mut is_partial = false;
        let mut components = Vec::new();
        while let Some(kind) = self.start_statement() {
            if kind == TextKind::Directive {
                self.directive_outside_code("in a type");
                continue;
            }
            let start = self.position();
            is_partial |= kind == TextKind::LostInclude;
            let is_end = self.eat("end");
            is_bound |= self.keyword("contains");
            if !is_end
                && !is_bound
                && let Some(ty) = self.type_specifier()
            {
                for component in self.declared_entities(ty, start) {
                    components.push(self.scopes.entities.len());
                    self.scopes.entities.push(component);
                }
            }
            self.next_statement();
            if is_end {
                break;
            }
        }
        self.scopes.scope().visibility = outer;
        (components, is_partial)
    }
}
