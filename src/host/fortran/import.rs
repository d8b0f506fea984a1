//! `use`: reading modules, in any order, and bringing their names in.

use super::lines::{Origin, TextKind};
use super::*;
use crate::source;

const BUILT_IN: [(&str, &str); 4] = [
    ("ieee_arithmetic", include_str!("modules/ieee_arithmetic.f90")),
    ("openacc", include_str!("modules/openacc.f90")),
    ("iso_c_binding", include_str!("modules/iso_c_binding.f90")),
    ("iso_fortran_env", include_str!("modules/iso_fortran_env.f90")),
];

/// What is known of the modules of a translation unit.
#[derive(Default)]
pub struct Imports {
    /// The scope of each module that has been read, or `None` for one that was not found.
    pub modules: FxHashMap<Symbol, Option<ScopeId>>,
    /// For each module of the files loaded, its statements to the end of its file.
    unread: FxHashMap<Symbol, Range<usize>>,
    /// Where the statements of the unit's own file end.
    own_end: Option<usize>,
    /// For the first statement of each module that was read out of turn, the one after its last.
    pub parsed: FxHashMap<usize, usize>,
    /// Whether another file's module is being read.
    pub is_foreign: bool,
    /// The procedures whose definitions have been read.
    pub defined: FxHashSet<FunctionId>,
    in_folders: Option<Modules>,
}

impl Parser<'_> {
    /// Notes the modules and the functions that a newly loaded file defines.
    pub(super) fn index_file(&mut self, statements: Range<usize>) {
        self.imports.own_end.get_or_insert(statements.end);
        let outer =
            std::mem::replace(&mut self.place, cursor::Place { statements, ..Default::default() });
        let function = memchr::memmem::Finder::new("function");
        while let Some(kind) = self.start_statement() {
            if let Some(name) = self.importable_name().filter(|_| kind == TextKind::Statement) {
                self.imports.unread.entry(name).or_insert(self.place.statements.clone());
            } else if function.find(self.rest()).is_some() {
                let header = self.header();
                self.scopes.function_names.extend(header.map(|header| header.name.0));
            }
            self.next_statement();
        }
        self.place = outer;
    }

    /// The scope of the module `name`, which is read now if it has not been.
    pub(super) fn import(&mut self, name: Symbol, span: Span) -> Option<ScopeId> {
        if let Some(&known) = self.imports.modules.get(&name) {
            return known;
        }
        self.imports.modules.insert(name, None);
        if !self.imports.unread.contains_key(&name) {
            self.load_module(name, span);
        }
        let statements = self.imports.unread.remove(&name)?;
        let first = statements.start;
        let is_foreign = Some(first) >= self.imports.own_end;
        let outer_place =
            std::mem::replace(&mut self.place, cursor::Place { statements, ..Default::default() });
        let outer_flow = std::mem::take(&mut self.flow);
        let was_foreign = std::mem::replace(&mut self.imports.is_foreign, is_foreign);
        self.in_scope(0, |parser| {
            parser.nested(|parser| parser.start_statement().map(|_| parser.module()))
        });
        self.imports.parsed.insert(first, self.place.statements.start.max(first + 1));
        self.place = outer_place;
        self.flow = outer_flow;
        self.imports.is_foreign = was_foreign;
        *self.imports.modules.get(&name)?
    }

    fn load_module(&mut self, name: Symbol, span: Span) {
        let module = self.show(name);
        if let Some((_, text)) = BUILT_IN.iter().find(|(built_in, _)| *built_in == module) {
            self.load(
                format!("<built-in>/{module}.f90").as_ref(),
                text.as_bytes().into(),
                Form::Free,
                Origin::Imported,
            );
            return;
        }
        let in_folders = &mut self.imports.in_folders;
        let given = self.options.modules.file_of(module.as_bytes());
        let found = given.or_else(|| {
            in_folders
                .get_or_insert_with(|| Modules::in_folders(&self.preprocess.include_dirs))
                .file_of(module.as_bytes())
        });
        let Some(path) = found.map(Path::to_owned) else { return };
        match source::read(&path) {
            Ok(text) => drop(self.load(&path, text, self.options.form_of(&path), Origin::Imported)),
            Err(error) => self.report(
                crate::codes::preprocess::UNREADABLE_FILE
                    .at(span, format!("cannot read `{}`: {error}", path.display())),
            ),
        }
    }

    /// `use name, only: a, b => c`.
    pub(super) fn use_statement(&mut self) {
        if self.eat(",") {
            self.until(b":");
        }
        self.eat("::");
        let Some((name, range)) = self.name() else { return };
        let module = self.import(name, self.span(range));
        self.eat(",");
        let is_only = self
            .attempt(|parser| (parser.keyword("only") && parser.eat(":")).then_some(()))
            .is_some();
        let list = self.take_rest();
        let hidden = self
            .items(list)
            .into_iter()
            .filter_map(|item| self.within(item, |parser| parser.use_name(module)))
            .collect();
        if !is_only {
            self.use_whole(module, hidden);
        }
    }

    fn use_whole(&mut self, module: Option<ScopeId>, hidden: Vec<Symbol>) {
        let is_open = module.is_none_or(|module| {
            self.scopes.all[module].is_open && !self.scopes.all[module].is_private_by_default
        });
        let scope = self.scopes.scope();
        scope.is_open |= is_open;
        if let Some(module) = module {
            scope.uses.entry(module).or_default().extend(hidden);
        }
    }

    /// Brings in one name of a list, and gives what the module calls it.
    fn use_name(&mut self, module: Option<ScopeId>) -> Option<Symbol> {
        let (local, range) = self.name()?;
        let name =
            if self.eat("=>") { self.name()?.0 } else { Some(local).filter(|_| self.at_end())? };
        match module.and_then(|module| self.scopes.exported(module, name)) {
            Some(entity) => self.scopes.bind(self.scopes.current, local, entity),
            None => {
                let entity = self.scopes.declare(local, self.source.span(range));
                entity.has_unknown_place = true;
                entity.has_unknown_type = true;
            }
        }
        Some(name)
    }

    /// What an include file would declare is not known, unless it is OpenACC's own.
    pub(super) fn lost_include(&mut self) {
        let span = self.here();
        if memchr::memmem::find(self.rest(), b"openacc_lib.h").is_none() {
            let fault = codes::LOST_INCLUDE
                .at(span, "cannot find this file, so the names that it declares are opaque");
            self.report(fault.note("`-I FOLDER` adds a folder to search"));
            return self.use_whole(None, Vec::new());
        }
        let openacc = self.intern("openacc");
        let module = self.import(openacc, span);
        self.use_whole(module, Vec::new());
    }
}
