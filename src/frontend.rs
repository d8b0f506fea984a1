//! The whole pipeline, from the text of a file to its checked directives and to its IR.

use std::path::Path;
use std::sync::Arc;

use crate::codes::lower::{INVALID_IR, UNSUPPORTED};
use crate::codes::rules;
use crate::dialect::{func, llvm};
use crate::directive::{self, Device, DirectiveKind};
pub use crate::host::opaque::Lone;
use crate::host::{Language, Sink, c, cxx, fortran, opaque};
use crate::ir::{self, Context, Fault, Location, Operation, PrintOptions, Printer, Verifier};
use crate::pass::emulate::emulate;
use crate::preprocess;
use crate::sema::{HostInfo, Program, Site};
use crate::source::{self, Code, Interner, Policy, Request, Span, Unit};

/// The text of the IR is handed on in pieces of about this size, which stay in the cache.
const PIECE: usize = 48 << 10;

/// The warnings that only the code around a `loop` or a `cache` directive could justify.
const ABOUT_SURROUNDINGS: [&Code; 4] =
    [&rules::IDLE_LOOP, &rules::CACHE_OUTSIDE_LOOP, &rules::GANG_REDUCTION, &rules::LEVEL_ARGUMENT];

/// How to read a translation unit.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The base language. Without one, a file's extension tells, and any other file is C.
    pub language: Option<Language>,
    /// Macros, include folders, the target, and whether directives are heeded at all.
    pub preprocess: preprocess::Options,
    /// What only Fortran needs.
    pub fortran: fortran::Options,
    /// What becomes of warnings.
    pub policy: Policy,
    /// The one device type whose clauses are to be kept, if not all.
    pub device: Option<Device>,
    /// Whether [`Analysis::print`] verifies the IR too, as it always does in a debug build.
    pub verify: bool,
}

impl Options {
    /// The language that the file at `path` is read in.
    pub fn language_of(&self, path: &Path) -> Language {
        self.language.or_else(|| Language::of_named(path)).unwrap_or_default()
    }

    /// The preprocessor's settings for `language`, which heeds only a `-std` of its own.
    fn flags(&self, language: Language) -> preprocess::Options {
        let standard = self.preprocess.standard.of_language(language == Language::Cxx);
        preprocess::Options { standard, ..self.preprocess.clone() }
    }
}

/// The text of the file at `path` with its macros expanded, and the faults found on the way.
pub fn preprocess(path: &Path, text: Arc<[u8]>, options: &Options) -> (Vec<u8>, Unit) {
    let language = options.language_of(path);
    let (mut unit, flags) = (Unit::default(), &options.flags(language));
    let expanded = match language {
        Language::C | Language::Cxx => preprocess::expand_to_text(&mut unit, flags, path, text),
        Language::Fortran => fortran::expand(&mut unit, flags, &options.fortran, path, text),
    };
    unit.diagnostics.apply(&options.policy, &unit.sources);
    (expanded, unit)
}

/// What a host has made of the code around the directives.
enum Tree {
    C(Box<c::Ast>),
    Outline(Box<opaque::Outline>),
}

impl Tree {
    fn parse(unit: &mut Unit, path: &Path, text: Arc<[u8]>, options: &Options) -> Tree {
        let language = options.language_of(path);
        let flags = &options.flags(language);
        match language {
            Language::Cxx => Tree::Outline(cxx::parse(unit, flags, path, text).into()),
            Language::C => Tree::C(c::parse(unit, flags, path, text).into()),
            Language::Fortran => {
                Tree::Outline(fortran::parse(unit, flags, &options.fortran, path, text).into())
            }
        }
    }

    fn take_sites(&mut self) -> Vec<Site> {
        match self {
            Tree::C(ast) => std::mem::take(&mut ast.sites),
            Tree::Outline(outline) => outline.take_sites(),
        }
    }

    fn info<'a>(&'a self, names: &'a Interner) -> Box<dyn HostInfo + 'a> {
        match self {
            Tree::C(ast) => Box::new(c::Info { ast, names }),
            Tree::Outline(outline) => Box::new(opaque::Info { outline, names }),
        }
    }

    fn lower(
        &self,
        program: &Program,
        unit: &mut Unit,
        context: &mut Context,
        sink: Sink<'_>,
    ) -> ir::Result<Operation> {
        match self {
            Tree::C(ast) => c::lower(ast, program, unit, context, sink),
            Tree::Outline(outline) => opaque::lower(outline, program, unit, context, sink),
        }
    }
}

/// The IR of a translation unit.
pub struct Module {
    /// What owns the IR.
    pub context: Context,
    /// The `builtin.module`.
    pub operation: Operation,
}

/// A translation unit that has been parsed and checked.
pub struct Analysis {
    /// Its files and names, and the faults found in it.
    pub unit: Unit,
    /// Its directives.
    pub program: Program,
    tree: Tree,
    verifies_text: bool,
}

impl Analysis {
    /// Parses and checks `text`, which is the contents of the file at `path`.
    pub fn new(path: impl AsRef<Path>, text: Arc<[u8]>, options: &Options) -> Analysis {
        let mut unit = Unit::default();
        let tree = Tree::parse(&mut unit, path.as_ref(), text, options);
        Analysis::check(unit, tree, options)
    }

    /// Parses and checks a directive that stands in no program.
    ///
    /// Without a language in `options` it is C's, unless it starts with Fortran's sentinel.
    pub fn of_directive(lone: Lone<'_>, options: &Options) -> Analysis {
        let (mut unit, mut options) = (Unit::default(), options.clone());
        let is_fortran =
            directive::Language::of_directive(lone.directive) == directive::Language::Fortran;
        let outline = match options.language.or(is_fortran.then_some(Language::Fortran)) {
            Some(Language::Fortran) => {
                fortran::parse_lone(&mut unit, &options.preprocess, &options.fortran, lone)
            }
            language => {
                cxx::parse_lone(&mut unit, &options.flags(language.unwrap_or_default()), lone)
            }
        };
        let needs_surroundings =
            |site: &Site| matches!(site.directive.kind, DirectiveKind::Loop | DirectiveKind::Cache);
        if outline.sites.iter().any(needs_surroundings) {
            options.policy.requests.extend(ABOUT_SURROUNDINGS.map(|code| (code, Request::Hide)));
        }
        Analysis::check(unit, Tree::Outline(outline.into()), &options)
    }

    fn check(mut unit: Unit, mut tree: Tree, options: &Options) -> Analysis {
        let sites = tree.take_sites();
        let host = tree.info(&unit.names);
        let mut program = crate::check::analyze(&*host, sites, &mut unit.diagnostics);
        if let Some(device) = options.device.filter(|_| unit.diagnostics.error_count() == 0) {
            program = crate::check::specialize(&*host, program, device, &mut unit.diagnostics);
        }
        drop(host);
        unit.diagnostics.apply(&options.policy, &unit.sources);
        Analysis { unit, program, tree, verifies_text: options.verify || cfg!(debug_assertions) }
    }

    /// Whether any fault is an error.
    pub fn has_errors(&self) -> bool {
        self.unit.diagnostics.error_count() > 0
    }

    /// The clause AST of each directive, in order.
    pub fn directives_as_json(&self) -> impl Iterator<Item = serde_json::Value> {
        let locate =
            |span| source::Location::new(&self.unit.sources, span).map(|at| at.to_json()).into();
        self.program.ids().map(move |id| self.program[id].directive().to_json(&locate))
    }

    /// The IR, verified. If there is none, the unit's diagnostics say why.
    pub fn lower(&mut self) -> Option<Module> {
        let mut context = Context::new();
        self.lower_in(&mut context).map(|operation| Module { context, operation })
    }

    /// As [`lower`](Self::lower), into a context that may hold other IR.
    pub fn lower_in(&mut self, context: &mut Context) -> Option<Operation> {
        self.lower_with(context, true, &mut |_, _| {})
    }

    /// Hands the text of the IR to `write` in pieces, and keeps only one function's IR at a time.
    ///
    /// Tells whether the text is whole. If it is not, the unit's diagnostics say why.
    pub fn print(&mut self, options: PrintOptions, write: &mut dyn FnMut(&str)) -> bool {
        self.print_bytes(options, &mut |text| write(str::from_utf8(text).unwrap_or_default()))
    }

    /// As [`print`](Self::print), for a writer that needs no proof that the text is UTF-8.
    pub fn print_bytes(&mut self, options: PrintOptions, write: &mut dyn FnMut(&[u8])) -> bool {
        let mut stream = Stream { printer: Printer::new(options), has_header: false, write };
        let mut context = Context::new();
        context.ignores_locations = !options.locations && !self.verifies_text;
        let module = self.lower_with(&mut context, self.verifies_text, &mut |context, member| {
            let _ = stream.member(context, member);
        });
        module.is_some_and(|module| stream.finish(&context, module).is_ok())
    }

    /// The text of the IR after the [`emulate`] pass. If there is none, the diagnostics say why.
    pub fn print_emulated(&mut self, options: PrintOptions) -> Option<String> {
        if let Tree::Outline(_) = self.tree {
            let fault = UNSUPPORTED.at(Span::NONE, "only C can be run or emulated");
            self.unit.diagnostics.push(fault.note("in other languages, host code is not lowered"));
        }
        let Module { mut context, operation } = self.lower()?;
        let emulated = emulate(&mut context, operation).map_err(|fault| vec![fault]);
        if let Err(faults) = emulated.and_then(|()| context.verify(operation)) {
            let fault = describe(&context, faults.first()?);
            self.unit.diagnostics.push(UNSUPPORTED.at(Span::NONE, fault));
            return None;
        }
        context.print(operation, options).ok()
    }

    /// Lowers the unit, and gives `sink` each member of the module that `verify` does not rule out.
    fn lower_with(
        &mut self,
        context: &mut Context,
        verify: bool,
        sink: Sink<'_>,
    ) -> Option<Operation> {
        if self.has_errors() {
            return None;
        }
        let (mut verifier, mut fault) = (Verifier::new(), None);
        let checked_sink = &mut |context: &mut Context, member| {
            if verify && let Err(faults) = verifier.verify(context, member) {
                fault = fault.take().or(faults.first().map(|fault| describe(context, fault)));
            } else if fault.is_none() {
                sink(context, member);
            }
        };
        let lowered = self.tree.lower(&self.program, &mut self.unit, context, checked_sink);
        if let Some(fault) =
            fault.or(lowered.as_ref().err().map(ToString::to_string)).filter(|_| !self.has_errors())
        {
            let fault = INVALID_IR.at(Span::NONE, format!("the IR does not verify: {fault}"));
            self.unit.diagnostics.push(fault.note("this is a fault in accir, not in the input"));
        }
        if self.has_errors() {
            lowered.and_then(|module| context.erase(module)).ok()?;
            return None;
        }
        lowered.ok()
    }

    /// The answers to questions about the code around the directives.
    pub fn host(&self) -> Box<dyn HostInfo + '_> {
        self.tree.info(&self.unit.names)
    }
}

fn describe(context: &Context, fault: &Fault) -> String {
    let Location { file, line, column } = fault.location;
    format!("at {}:{line}:{column}, {fault}", String::from_utf8_lossy(context.bytes(file)))
}

/// Prints a module while it is being built.
struct Stream<'a> {
    printer: Printer,
    has_header: bool,
    write: &'a mut dyn FnMut(&[u8]),
}

impl Stream<'_> {
    /// Prints a member, and frees its body if it is a function.
    fn member(&mut self, context: &mut Context, member: Operation) -> ir::Result<()> {
        let op = context.op(member)?;
        if self.printer.hold_member(op) >= PIECE {
            self.flush(context, op.parent().ok_or(ir::Error::Detached)?.handle())?;
        }
        let is_function = func::Func::is(op) || llvm::Func::is(op);
        if is_function { context.clear_region(op.region(0)?) } else { Ok(()) }
    }

    fn flush(&mut self, context: &Context, module: Operation) -> ir::Result<()> {
        if !std::mem::replace(&mut self.has_header, true) {
            let mut header = String::new();
            self.printer.header(context, module, &mut header)?;
            (self.write)(header.as_bytes());
        }
        self.printer.release(self.write);
        Ok(())
    }

    fn finish(&mut self, context: &Context, module: Operation) -> ir::Result<()> {
        let mut footer = String::new();
        self.printer.footer(context, module, &mut footer)?;
        self.flush(context, module).map(|()| (self.write)(footer.as_bytes()))
    }
}
