//! The whole pipeline, from the text of a file to its checked directives and to its IR.

use std::sync::Arc;

use crate::codes::lower::{INVALID_IR, UNSUPPORTED};
use crate::dialect::{func, llvm};
use crate::directive::Device;
use crate::host::c;
use crate::ir::{self, Context, Fault, Location, Operation, PrintOptions, Printer, Verifier};
use crate::pass::emulate::emulate;
use crate::preprocess;
use crate::sema::{HostInfo, Program};
use crate::source::{Policy, Span, Unit};

/// The text of the IR is handed on in pieces of about this size, which stay in the cache.
const PIECE: usize = 128 << 10;

/// How to read a translation unit.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Macros, include folders, the target, and whether directives are heeded at all.
    pub preprocess: preprocess::Options,
    /// What becomes of warnings.
    pub policy: Policy,
    /// The one device type whose clauses are to be kept, if not all.
    pub device: Option<Device>,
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
    ast: c::Ast,
}

impl Analysis {
    /// Parses and checks `text`, which is the contents of the file called `name`.
    pub fn new(name: &str, text: Arc<[u8]>, options: &Options) -> Analysis {
        let mut unit = Unit::default();
        let mut ast = c::parse(&mut unit, &options.preprocess, name, text);
        let sites = std::mem::take(&mut ast.sites);
        let host = c::Info { ast: &ast, names: &unit.names };
        let mut program = crate::check::analyze(&host, sites, &mut unit.diagnostics);
        if let Some(device) = options.device.filter(|_| unit.diagnostics.error_count() == 0) {
            program = crate::check::specialize(&host, program, device, &mut unit.diagnostics);
        }
        unit.diagnostics.apply(&options.policy, &unit.sources);
        Analysis { unit, program, ast }
    }

    /// Whether any fault is an error.
    pub fn has_errors(&self) -> bool {
        self.unit.diagnostics.error_count() > 0
    }

    /// The IR, verified. If there is none, the unit's diagnostics say why.
    pub fn lower(&mut self) -> Option<Module> {
        self.lower_with(&mut |_, _| {})
    }

    /// Hands the text of the IR to `write` in pieces, and keeps only one function's IR at a time.
    ///
    /// Tells whether the text is whole. If it is not, the unit's diagnostics say why.
    pub fn print(&mut self, options: PrintOptions, write: &mut dyn FnMut(&str)) -> bool {
        let mut stream =
            Stream { printer: Printer::new(options), text: String::new(), has_header: false };
        let module = self.lower_with(&mut |context, member| {
            if stream.member(context, member).is_ok() && stream.text.len() >= PIECE {
                write(&stream.text);
                stream.text.clear();
            }
        });
        let is_whole = module.is_some_and(|module| stream.finish(&module).is_ok());
        is_whole.then(|| write(&stream.text)).is_some()
    }

    /// The text of the IR after the [`emulate`] pass. If there is none, the diagnostics say why.
    pub fn print_emulated(&mut self, options: PrintOptions) -> Option<String> {
        let Module { mut context, operation } = self.lower()?;
        let emulated = emulate(&mut context, operation).map_err(|fault| vec![fault]);
        if let Err(faults) = emulated.and_then(|()| context.verify(operation)) {
            let fault = describe(&context, faults.first()?);
            self.unit.diagnostics.push(UNSUPPORTED.at(Span::NONE, fault));
            return None;
        }
        context.print(operation, options).ok()
    }

    /// Lowers the unit, and gives `sink` each member of the module once it is verified.
    fn lower_with(&mut self, sink: &mut dyn FnMut(&mut Context, Operation)) -> Option<Module> {
        if self.has_errors() {
            return None;
        }
        let (mut verifier, mut fault) = (Verifier::new(), None);
        let lowered =
            c::lower(
                &self.ast,
                &self.program,
                &mut self.unit,
                &mut |context, member| match verifier.verify(context, member) {
                    Ok(()) if fault.is_none() => sink(context, member),
                    Ok(()) => {}
                    Err(faults) => {
                        fault =
                            fault.take().or(faults.first().map(|fault| describe(context, fault)))
                    }
                },
            );
        if let Some(fault) =
            fault.or(lowered.as_ref().err().map(ToString::to_string)).filter(|_| !self.has_errors())
        {
            let fault = INVALID_IR.at(Span::NONE, format!("the IR does not verify: {fault}"));
            self.unit.diagnostics.push(fault.note("this is a fault in accir, not in the input"));
        }
        lowered
            .ok()
            .filter(|_| !self.has_errors())
            .map(|(context, operation)| Module { context, operation })
    }

    /// The answers to questions about the code around the directives.
    pub fn host(&self) -> Box<dyn HostInfo + '_> {
        Box::new(c::Info { ast: &self.ast, names: &self.unit.names })
    }
}

fn describe(context: &Context, fault: &Fault) -> String {
    let Location { file, line, column } = fault.location;
    format!("at {}:{line}:{column}, {fault}", String::from_utf8_lossy(context.bytes(file)))
}

/// Prints a module while it is being built.
struct Stream {
    printer: Printer,
    text: String,
    has_header: bool,
}

impl Stream {
    /// Prints a member, and frees its body if it is a function.
    fn member(&mut self, context: &mut Context, member: Operation) -> ir::Result<()> {
        let op = context.op(member)?;
        self.header(context, op.parent().ok_or(ir::Error::Detached)?.handle())?;
        self.printer.member(context, member, &mut self.text)?;
        let is_function = func::Func::is(op) || llvm::Func::is(op);
        if is_function { context.clear_region(op.region(0)?) } else { Ok(()) }
    }

    fn header(&mut self, context: &Context, module: Operation) -> ir::Result<()> {
        let has_header = std::mem::replace(&mut self.has_header, true);
        if has_header { Ok(()) } else { self.printer.header(context, module, &mut self.text) }
    }

    fn finish(&mut self, module: &Module) -> ir::Result<()> {
        self.header(&module.context, module.operation)?;
        self.printer.footer(&module.context, module.operation, &mut self.text)
    }
}
