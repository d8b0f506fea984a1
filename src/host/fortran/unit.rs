//! Program units, subprograms and interfaces.

use super::lines::TextKind;
use super::*;

const PREFIXES: [&str; 7] =
    ["recursive", "non_recursive", "pure", "impure", "elemental", "module", "simple"];
const ENDS: [&str; 7] = [
    "end subroutine",
    "end function",
    "end program",
    "end module",
    "end submodule",
    "end procedure",
    "end block data",
];

/// The first statement of a subprogram.
pub struct Header {
    pub name: (Symbol, Range<usize>),
    dummies: Option<Range<usize>>,
    /// For a function, the name of its result, and its type if that is written here.
    pub result: Option<(Symbol, Option<Range<usize>>)>,
}

impl Parser<'_> {
    pub(super) fn program_units(&mut self, statements: Range<usize>) {
        self.place.statements = statements;
        while let Some(kind) = self.start_statement() {
            let index = self.place.statements.start;
            if let Some(&next) = self.imports.parsed.get(&index) {
                self.place.statements.start = next;
            } else if kind == TextKind::Directive && self.at_declarative_directive() {
                self.directive();
            } else if kind != TextKind::Statement || !(self.module() || self.subprogram(false)) {
                self.main_program();
            }
        }
    }

    /// The name of the module that starts here.
    pub(super) fn module_header(&mut self) -> Option<Symbol> {
        self.attempt(|parser| {
            parser.keyword("module").then(|| parser.name())?.filter(|_| parser.at_end())
        })
        .map(|(name, _)| name)
    }

    /// Reads a module or a submodule, and tells whether one starts here.
    pub(super) fn module(&mut self) -> bool {
        let (outer, span) = (self.scopes.current, self.here());
        let ancestors =
            self.attempt(|parser| parser.keyword("submodule").then(|| parser.group())?);
        let Some(name) = (if ancestors.is_some() {
            self.name().map(|(name, _)| name)
        } else {
            self.module_header()
        }) else {
            return false;
        };
        let ancestor = ancestors
            .and_then(|names| self.within(names, Self::name))
            .map(|(ancestor, _)| self.import(ancestor, span));
        self.scopes.current = ancestor.flatten().unwrap_or(outer);
        let scope = self.scopes.open(ScopeKind::Module, &self.show(name));
        (self.scopes.scope().is_imported, self.scopes.scope().is_open) =
            (self.imports.is_foreign, ancestor == Some(None));
        self.imports.modules.insert(name, Some(scope));
        self.next_statement();
        self.unit_body(span);
        self.scopes.current = outer;
        true
    }

    fn main_program(&mut self) {
        let (start, span) = (self.position(), self.here());
        let has_header = self.look(|parser| {
            parser.start_statement() == Some(TextKind::Statement)
                && parser.assignment_sign().is_none()
        }) && self.any_keyword(&["program", "block data"]).is_some();
        let name = has_header
            .then(|| self.name())
            .flatten()
            .unwrap_or_else(|| (self.intern("main"), start..start));
        if has_header {
            self.next_statement();
        }
        let function = self.outline.add_function(Function {
            name: name.0,
            symbol: name.0,
            span,
            parameters: Vec::new(),
            body: None,
        });
        let outer = self.scopes.current;
        self.scopes.open(ScopeKind::Procedure, &self.show(name.0));
        self.procedure_body(function, false, span);
        self.scopes.current = outer;
    }

    pub(super) fn header(&mut self) -> Option<Header> {
        self.attempt(|parser| {
            let mut ty = None;
            while parser.any_keyword(&PREFIXES).is_some()
                || parser.keyword("attributes") && parser.group().is_some()
                || ty.is_none()
                    && parser.type_specifier().inspect(|found| ty = Some(found.clone())).is_some()
            {
            }
            let is_function = parser.any_keyword(&["function", "subroutine"])? == "function";
            let (name, dummies) = (parser.name()?, parser.group());
            let mut result = name.0;
            while let Some((suffix, argument)) =
                parser.any_keyword(&["result", "bind"]).zip(parser.group())
            {
                result = parser
                    .within(argument, Self::name)
                    .filter(|_| suffix == "result")
                    .map_or(result, |(result, _)| result);
            }
            (parser.at_end() && (dummies.is_some() || !is_function)).then_some(Header {
                name,
                dummies,
                result: is_function.then_some((result, ty)),
            })
        })
    }

    /// Reads a subprogram or an interface body, and tells whether one starts here.
    fn subprogram(&mut self, is_interface: bool) -> bool {
        let (outer, span) = (self.scopes.current, self.here());
        let function = if let Some(header) = self.header() {
            self.open_subprogram(header, is_interface)
        } else if let Some(function) =
            self.attempt(|parser| parser.separate_procedure().filter(|_| !is_interface))
        {
            function
        } else {
            return false;
        };
        self.next_statement();
        self.nested(|parser| {
            Some(()).inspect(|()| parser.procedure_body(function, is_interface, span))
        });
        self.scopes.current = outer;
        true
    }

    fn open_subprogram(
        &mut self,
        Header { name: (name, range), dummies, result }: Header,
        is_interface: bool,
    ) -> FunctionId {
        let (outer, span) = (self.scopes.current, self.span(range));
        let mut function = self.procedure_named(name, span);
        if !is_interface {
            if !self.imports.defined.insert(function) {
                self.scopes.procedures.remove(&name);
                function = self.procedure_named(name, span);
                self.imports.defined.insert(function);
            }
            self.outline[function].symbol =
                self.intern(&format!("{}{}", self.scopes.all[outer].prefix, self.show(name)));
            self.outline[function].span = span;
        }
        let scope = self.scopes.open(ScopeKind::Procedure, &self.show(name));
        let id = self.scopes.declare_in(outer, name, span);
        let entity = &mut self.scopes.entities[id];
        (entity.is_procedure, entity.body) = (true, is_interface.then_some(scope));
        if !entity.is_dummy {
            entity.meaning = Some(Meaning::Procedure(function));
        }
        let items = dummies.map(|list| self.items(list)).unwrap_or_default();
        let names: Vec<_> =
            items.into_iter().filter_map(|item| self.within(item, Self::name)).collect();
        let dummies = names.into_iter().map(|(name, range)| (name, self.source.span(range), None));
        for (name, span, ty) in dummies.chain(result.map(|(name, ty)| (name, span, ty))) {
            let id = self.scopes.declare_in(scope, name, span);
            (self.scopes.entities[id].is_dummy, self.scopes.entities[id].ty) = (true, ty);
            self.scopes.all[scope].dummies.push(id);
        }
        function
    }

    /// `module procedure name`, which goes on in the scope of its interface.
    fn separate_procedure(&mut self) -> Option<FunctionId> {
        let (name, range) = self.keyword("module procedure").then(|| self.name())??;
        let (outer, interface) = (
            self.scopes.current,
            self.scopes.lookup(name).and_then(|entity| self.scopes.entities[entity].body),
        );
        let function = self
            .open_subprogram(Header { name: (name, range), dummies: None, result: None }, false);
        match interface.filter(|&scope| self.scopes.chain().all(|around| around != scope)) {
            Some(scope) => {
                self.scopes.current = scope;
                (self.scopes.scope().parent, self.scopes.scope().is_imported) =
                    (Some(outer), self.imports.is_foreign);
            }
            None => self.scopes.scope().is_open = true,
        }
        Some(function)
    }

    fn procedure_body(&mut self, function: FunctionId, is_interface: bool, span: Span) {
        let outer = std::mem::take(&mut self.flow);
        self.scopes.scope().function = Some(function);
        self.flow.is_lowered = !is_interface && !self.scopes.scope().is_imported;
        let statements = self.unit_body(span);
        self.check_labels();
        if self.flow.is_lowered {
            let dummies = self.scopes.scope().dummies.clone();
            let mut parameters: Vec<_> = dummies
                .into_iter()
                .filter_map(|dummy| (self.meaning(dummy), self.scopes.entities[dummy].argument).1)
                .collect();
            parameters.extend(&self.scopes.scope().captures);
            let body = Some(self.scope_block(statements, span));
            (self.outline[function].parameters, self.outline[function].body) = (parameters, body);
        }
        self.flow = outer;
    }

    /// A block of the current scope's prologue, and then `statements`.
    pub(super) fn scope_block(&mut self, statements: Vec<StatementId>, span: Span) -> StatementId {
        let all = [std::mem::take(&mut self.scopes.scope().prologue), statements].concat();
        self.outline.statement(StatementKind::Block(all), span)
    }

    /// All from a unit's first statement to its `end`. Gives what it executes.
    fn unit_body(&mut self, start: Span) -> Vec<StatementId> {
        let mut statements = self.specification_part();
        let mut is_contained = false;
        while let Some(kind) = self.start_statement() {
            if kind == TextKind::Statement && self.at_unit_end(&mut statements) {
                self.next_statement();
                return statements;
            }
            let index = self.place.statements.start;
            if kind == TextKind::Statement && self.keyword("contains") && self.at_end() {
                is_contained = true;
                self.next_statement();
            } else if is_contained && kind == TextKind::Directive {
                statements.extend(self.directive());
            } else if is_contained && kind == TextKind::Statement && self.subprogram(false) {
                continue;
            } else if self.scopes.scope().is_imported {
                self.skip_statement();
            } else {
                statements.extend(self.block());
            }
            if self.place.statements.start == index && self.start_statement().is_some() {
                self.report(
                    codes::UNMATCHED
                        .at(self.here(), "this ends or continues no construct that is open"),
                );
                self.next_statement();
            }
        }
        self.report(codes::UNMATCHED.at(start, "this has no `end`"));
        statements
    }

    /// What another file's procedures do is no concern here, but an interface's `end` is not theirs.
    fn skip_statement(&mut self) {
        let is_statement = self.start_statement() == Some(TextKind::Statement);
        if !(is_statement
            && self.look(|parser| parser.keyword("interface"))
            && self.specification())
        {
            self.next_statement();
        }
    }

    fn at_unit_end(&mut self, statements: &mut Vec<StatementId>) -> bool {
        let label = self.digits();
        let is_end = self.look(|parser| {
            parser.assignment_sign().is_none()
                && (parser.any_keyword(&ENDS).is_some() || parser.keyword("end") && parser.at_end())
        });
        statements.extend(label.filter(|_| is_end).map(|label| self.define_label(label)));
        is_end
    }

    /// The declarations. Directives among them wait until all are known.
    pub(super) fn specification_part(&mut self) -> Vec<StatementId> {
        let mut directives = Vec::new();
        while let Some(kind) = self.start_statement() {
            match kind {
                TextKind::Directive if self.at_declarative_directive() => {
                    directives.push(self.place.statements.start)
                }
                TextKind::LostInclude => self.lost_include(),
                TextKind::Statement if (self.digits(), self.specification()).1 => continue,
                _ => break,
            }
            self.next_statement();
        }
        let next = self.place.statements.start;
        let statements = directives.into_iter().filter_map(|index| {
            self.place.statements.start = index;
            self.directive()
        });
        let statements = statements.collect();
        self.place.statements.start = next;
        statements
    }

    /// From `interface` to `end interface`.
    pub(super) fn interface_block(&mut self) {
        if let Some((name, range)) = self.name().filter(|_| self.at_end()) {
            let entity = self.scopes.declare(name, self.source.span(range));
            entity.is_procedure |= entity.components.is_none();
        }
        self.next_statement();
        while let Some(kind) = self.start_statement() {
            if kind == TextKind::Directive {
                self.directive();
            } else if self.keyword("end") {
                return self.next_statement();
            } else if !self.subprogram(true) {
                self.next_statement();
            }
        }
    }
}
