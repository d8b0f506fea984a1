//! Program units, subprograms and interfaces.

use super::lines::TextKind;
use super::*;
use crate::sema::JumpKind;

const PREFIXES: [&str; 7] =
    ["recursive", "non_recursive", "pure", "impure", "elemental", "module", "simple"];
/// The statements that end a program unit, besides `end` alone.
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
            let is_module = parser.keyword("module")
                && !parser.look(|parser| {
                    parser.any_keyword(&["procedure", "subroutine"]).is_some() && !parser.at_end()
                });
            let (name, _) = parser.name()?;
            (is_module && parser.at_end()).then_some(name)
        })
    }

    /// Reads a module or a submodule, and tells whether one starts here.
    pub(super) fn module(&mut self) -> bool {
        let outer = self.scopes.current;
        let span = self.here();
        let mut is_open = false;
        let name = if let Some(ancestors) = self.keyword_group("submodule") {
            let Some((name, _)) = self.name() else { return false };
            match self.parent_of_submodule(ancestors, span) {
                Some(parent) => self.scopes.current = parent,
                None => is_open = true,
            }
            name
        } else {
            let Some(name) = self.module_header() else { return false };
            name
        };
        let scope = self.scopes.open(ScopeKind::Module, &self.show(name));
        self.scopes.scope().is_imported = self.imports.is_foreign;
        self.scopes.scope().is_open = is_open;
        self.imports.modules.insert(name, Some(scope));
        self.next_statement();
        self.unit_body(span);
        self.scopes.current = outer;
        true
    }

    /// The scope that `module` or `module:parent` names.
    fn parent_of_submodule(&mut self, ancestors: Range<usize>, span: Span) -> Option<ScopeId> {
        let (parent, _) = self.within(ancestors, |parser| {
            let module = parser.name();
            if parser.eat(":") { parser.name() } else { module }
        })?;
        self.import(parent, span)
    }

    /// The name of the module or the submodule that starts here.
    pub(super) fn importable_name(&mut self) -> Option<Symbol> {
        match self.keyword_group("submodule") {
            Some(_) => self.name().map(|(name, _)| name),
            None => self.module_header(),
        }
    }

    fn main_program(&mut self) {
        let span = self.here();
        let mut name = self.intern("main");
        if self.start_statement() == Some(TextKind::Statement)
            && self.assignment_sign().is_none()
            && self.any_keyword(&["program", "block data"]).is_some()
        {
            name = self.name().map_or(name, |(written, _)| written);
            self.next_statement();
        }
        let function = self.outline.add_function(Function::declared(name, span));
        let outer = self.scopes.current;
        self.scopes.open(ScopeKind::Procedure, &self.show(name));
        self.procedure_body(function, false, span);
        self.scopes.current = outer;
    }

    pub(super) fn header(&mut self) -> Option<Header> {
        self.attempt(|parser| {
            let ty = parser.prefixes();
            let is_function = parser.any_keyword(&["function", "subroutine"])? == "function";
            let name = parser.name()?;
            let dummies = parser.group();
            let result = parser.suffixes().unwrap_or(name.0);
            let result = is_function.then_some((result, ty));
            let is_header = parser.at_end() && (dummies.is_some() || !is_function);
            is_header.then_some(Header { name, dummies, result })
        })
    }

    /// Takes all before `function` or `subroutine`, and gives the type among it.
    fn prefixes(&mut self) -> Option<Range<usize>> {
        let mut ty = None;
        loop {
            if self.any_keyword(&PREFIXES).is_some() || self.keyword_group("attributes").is_some() {
                continue;
            }
            if ty.is_some() {
                return ty;
            }
            ty = Some(self.type_specifier()?);
        }
    }

    /// Takes `bind(c)` and `result(name)`, and gives that name.
    fn suffixes(&mut self) -> Option<Symbol> {
        self.keyword_group("bind");
        let result = self.keyword_group("result");
        self.keyword_group("bind");
        self.within(result?, Self::name).map(|(name, _)| name)
    }

    /// Reads a subprogram or an interface body, and tells whether one starts here.
    fn subprogram(&mut self, is_interface: bool) -> bool {
        let outer = self.scopes.current;
        let span = self.here();
        let function = match self.header() {
            Some(header) => Some(self.open_subprogram(header, is_interface)),
            // In an interface, `module procedure` only lists a generic name's procedures.
            None if is_interface => None,
            None => self.attempt(Self::separate_procedure),
        };
        let Some(function) = function else { return false };
        self.next_statement();
        self.nested(|parser| {
            parser.procedure_body(function, is_interface, span);
            Some(())
        });
        self.scopes.current = outer;
        true
    }

    fn open_subprogram(&mut self, header: Header, is_interface: bool) -> FunctionId {
        let Header { name: (name, range), dummies, result } = header;
        let outer = self.scopes.current;
        let span = self.span(range);
        let function = if is_interface {
            self.procedure_named(name, span)
        } else {
            self.define_procedure(name, span)
        };
        let scope = self.scopes.open(ScopeKind::Procedure, &self.show(name));
        let id = self.scopes.declare_in(outer, name, span);
        let entity = &mut self.scopes.entities[id];
        entity.is_procedure = true;
        entity.body = is_interface.then_some(scope);
        if !entity.is_dummy {
            entity.meaning = Some(Meaning::Procedure(function));
        }
        self.add_dummies(dummies);
        if let Some((name, ty)) = result {
            self.scopes.scope().has_result = true;
            self.add_dummy(name, span).ty = ty;
        }
        function
    }

    /// The function for a definition, which is the one that any earlier calls were of.
    fn define_procedure(&mut self, name: Symbol, span: Span) -> FunctionId {
        let mut function = self.procedure_named(name, span);
        if !self.imports.defined.insert(function) {
            self.scopes.procedures.remove(&name);
            function = self.procedure_named(name, span);
            self.imports.defined.insert(function);
        }
        // Outside its host or its module, the name is another procedure's.
        if self.scopes.scope().kind != ScopeKind::File {
            self.scopes.procedures.remove(&name);
        }
        let prefix = &self.scopes.all[self.scopes.current].prefix;
        self.outline[function].symbol = self.intern(&format!("{prefix}{}", self.show(name)));
        self.outline[function].span = span;
        function
    }

    fn add_dummies(&mut self, list: Option<Range<usize>>) {
        for item in self.items(list.unwrap_or_default()) {
            if let Some((name, range)) = self.within(item, Self::name) {
                self.add_dummy(name, self.source.span(range));
            }
        }
    }

    fn add_dummy(&mut self, name: Symbol, span: Span) -> &mut Entity {
        let id = self.scopes.declare_in(self.scopes.current, name, span);
        if !std::mem::replace(&mut self.scopes.entities[id].is_dummy, true) {
            self.scopes.scope().dummies.push(id);
        }
        &mut self.scopes.entities[id]
    }

    /// `entry name(dummies)`: a label at which the procedure may start.
    pub(super) fn entry(&mut self, text: Range<usize>) -> Option<StatementId> {
        let (name, range) = self.name()?;
        let span = self.span(range);
        let dummies = self.group();
        self.add_dummies(dummies);
        if self.scopes.scope().has_result {
            let result = self.suffixes().unwrap_or(name);
            self.add_dummy(result, span);
        }
        let label = self.outline.statement(StatementKind::Label { is_used: true }, span);
        self.flow.entries.push((label, text));
        Some(label)
    }

    /// Goes to the `entry` by which the procedure was called, if it has any.
    fn choice_of_entries(&mut self, span: Span) -> Option<StatementId> {
        if self.flow.entries.is_empty() {
            return None;
        }
        let mut arms = Vec::new();
        let mut texts = Vec::new();
        for (label, text) in &self.flow.entries {
            let jump = StatementKind::Jump(JumpKind::Goto, Some(*label));
            arms.push(self.outline.statement(jump, span));
            texts.push(self.source.text[text.clone()].trim_ascii());
        }
        let text = self.unit.names.intern(&texts.join(&b"; "[..]));
        let fragment = self.outline.fragment(text, []);
        Some(self.choice(fragment, arms, span))
    }

    /// `module procedure name`, which goes on in the scope of its interface.
    fn separate_procedure(&mut self) -> Option<FunctionId> {
        if !self.keyword("module procedure") {
            return None;
        }
        let name = self.name()?;
        let outer = self.scopes.current;
        let interface = self.scopes.lookup(name.0).and_then(|id| self.scopes.entities[id].body);
        let function = self.open_subprogram(Header { name, dummies: None, result: None }, false);
        match interface.filter(|&scope| self.scopes.chain().all(|around| around != scope)) {
            Some(scope) => {
                self.scopes.current = scope;
                self.scopes.scope().parent = Some(outer);
                self.scopes.scope().is_imported = self.imports.is_foreign;
            }
            None => self.scopes.scope().is_open = true,
        }
        Some(function)
    }

    fn procedure_body(&mut self, function: FunctionId, is_interface: bool, span: Span) {
        let outer = std::mem::take(&mut self.flow);
        self.scopes.scope().function = Some(function);
        self.flow.is_lowered = !is_interface && !self.scopes.scope().is_imported;
        let mut statements = self.unit_body(span);
        self.check_labels();
        if self.flow.is_lowered {
            statements.splice(..0, self.choice_of_entries(span));
            self.outline[function].parameters = self.parameters();
            self.outline[function].body = Some(self.scope_block(statements, span));
        }
        self.flow = outer;
    }

    /// What the current procedure takes: its dummies, and then what it uses of its host.
    fn parameters(&mut self) -> Vec<VariableId> {
        let mut parameters = Vec::new();
        for dummy in self.scopes.scope().dummies.clone() {
            self.meaning(dummy);
            parameters.extend(self.scopes.entities[dummy].argument);
        }
        parameters.extend(&self.scopes.scope().captures);
        parameters
    }

    /// A block of the current scope's prologue, and then `statements`.
    pub(super) fn scope_block(&mut self, statements: Vec<StatementId>, span: Span) -> StatementId {
        let all = [std::mem::take(&mut self.scopes.scope().prologue), statements].concat();
        self.outline.block(all, span)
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
                self.directive_outside_code("after `contains`");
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

    /// Takes the keywords of a statement that ends a program unit, and tells whether this is one.
    pub(super) fn unit_end(&mut self) -> bool {
        self.any_keyword(&ENDS).is_some() || self.keyword("end") && self.at_end()
    }

    fn at_unit_end(&mut self, statements: &mut Vec<StatementId>) -> bool {
        let label = self.digits();
        let is_end = self.assignment_sign().is_none() && self.look(Self::unit_end);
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
                TextKind::Directive => break,
                TextKind::Statement => {
                    self.digits();
                    if self.specification() || self.statement_function() {
                        continue;
                    }
                    break;
                }
            }
            self.next_statement();
        }
        let next = self.place.statements.start;
        let mut statements = Vec::new();
        for index in directives {
            self.place.statements.start = index;
            statements.extend(self.directive());
        }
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
                self.directive_outside_code("in an interface block");
            } else if self.eat("end") {
                return self.next_statement();
            } else if !self.subprogram(true) {
                self.next_statement();
            }
        }
    }
}
