//! Lowering a typed tree to the `func`, `arith`, `cf`, `scf` and `llvm` dialects.
//!
//! Every variable lives in memory, and control flow is plain branches. A function or a global is
//! emitted only if the unit exports it or emitted code names it.

mod abi;
mod arithmetic;
mod asm;
mod atomic;
mod builtin;
mod call;
mod condition;
mod directive;
mod expression;
mod function;
mod global;
mod image;
mod jump;
mod local;
mod place;
mod statement;
mod symbol;
mod types;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::abi::{Convention, Passing};
use self::arithmetic::{Change, Operand, Update};
use self::jump::{Cleanup, Exit};
use self::place::{Place, byte_count};
use super::Info;
use super::ast::*;
use super::constant::{Base, Value as Constant};
use super::types::*;
use crate::cache::prefetch_beyond;
use crate::code::{Access, Code, RegionKind};
use crate::codes::lower as codes;
use crate::dialect::{Values, func, llvm};
use crate::emit;
use crate::host::Sink;
use crate::ir::{self, Block, Builder, Context, InsertionPoint, Operation, Value};
use crate::sema::Program;
use crate::source::{Diagnostics, Interner, SourceMap, Span, Symbol as Name, Unit};
use crate::stack;

/// Builds the module for a tree that has no errors.
///
/// What can't be lowered is added to the unit's diagnostics. The sink then gets nothing more, and
/// the module must not be used.
pub fn lower(
    ast: &Ast,
    program: &Program,
    unit: &mut Unit,
    context: &mut Context,
    sink: Sink<'_>,
) -> ir::Result<Operation> {
    let info = Info { ast, names: &unit.names };
    let (builder, acc) = (Builder::borrow(context), emit::State::new(program, &info));
    let mut lowering = Lowering::new(builder, info, acc, &unit.sources, &mut unit.diagnostics);
    lowering.translation_unit(sink);
    lowering.code.into_builder().give_back(context).map(|()| lowering.module)
}

struct Lowering<'a> {
    ast: &'a Ast,
    names: &'a Interner,
    sources: &'a SourceMap,
    diagnostics: &'a mut Diagnostics,
    code: Code<'a>,
    acc: emit::State<'a>,
    module: Operation,
    /// The end of the module's block.
    module_end: InsertionPoint,
    /// The members that are complete, and that the sink has not had yet.
    finished: Vec<Operation>,
    symbols: symbol::Symbols<'a>,
    /// By [`Type::index`].
    types: Vec<types::Lowered>,
    leaves: FxHashMap<Type, Rc<[abi::Leaf]>>,
    /// The addresses of automatic variables, by [`VariableId::index`].
    locals: Vec<Option<Value>>,
    function: function::Current,
    flow: jump::Flow,
}

impl<'a> Lowering<'a> {
    fn new(
        mut builder: Builder,
        Info { ast, names }: Info<'a>,
        acc: emit::State<'a>,
        sources: &'a SourceMap,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let target = ast.types.target;
        let module = builder.module(Some(target.data_layout), Some(target.triple));
        Lowering {
            ast,
            names,
            sources,
            diagnostics,
            acc,
            module,
            module_end: builder.insertion_point(),
            code: Code::new(builder, sources),
            finished: Vec::new(),
            symbols: symbol::Symbols::default(),
            types: Vec::new(),
            leaves: FxHashMap::default(),
            locals: vec![None; ast.variables().len()],
            function: function::Current::default(),
            flow: jump::Flow::default(),
        }
    }

    fn translation_unit(&mut self, sink: Sink<'_>) {
        self.link();
        self.use_exported_objects();
        self.deliver(sink);
        for &id in &self.ast.definitions {
            if self.is_wanted(id) {
                self.function_symbol(id);
                self.define_function(id);
                self.deliver(sink);
            }
        }
        emit::file_scope(self);
        self.list_kept();
        self.deliver(sink);
        while let Some(id) = self.symbols.waiting_bodies.pop_front() {
            self.define_function(id);
            self.deliver(sink);
        }
        self.list_constructors();
        self.deliver(sink);
    }

    /// Whether a function is emitted even if nothing calls it. Those of headers are not.
    fn is_wanted(&self, id: FunctionId) -> bool {
        let is_in_main_file = || {
            let place = self.sources.locate(self.ast[id].span);
            place.is_some_and(|place| self.sources.file(place.file).included_from.is_none())
        };
        self.ast[id].is_required() || is_in_main_file()
    }

    /// Emits the globals that are waiting, and hands all that is complete to the sink.
    fn deliver(&mut self, sink: Sink<'_>) {
        let function = self.finished.pop();
        while let Some((base, symbol)) = self.symbols.waiting_globals.pop_front() {
            self.define_global(base, symbol);
        }
        self.finished.extend(function);
        for member in self.finished.drain(..) {
            self.code.at(self.module_end).place(member);
            if self.diagnostics.error_count() == 0 && self.code.error().is_none() {
                sink(&mut self.code, member);
            }
        }
    }

    /// Runs `build` at the end of the module, whatever is being lowered.
    fn in_module<R>(&mut self, build: impl FnOnce(&mut Self) -> R) -> R {
        let (point, location) =
            (self.code.set_insertion_point(self.module_end), self.code.location());
        let result = build(self);
        self.code.set_insertion_point(point);
        self.code.set_location(location);
        result
    }

    #[cold]
    fn unsupported(&mut self, span: Span, what: &str) {
        self.diagnostics.push(codes::UNSUPPORTED.at(span, format!("cannot lower {what}")));
    }
}
