//! Lowers an outline. Every variable lives in memory, and a function takes their addresses.

mod call;
mod expression;
mod host;
mod statement;
mod types;

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;
use crate::code::{Code, RegionKind};
use crate::dialect::{func, llvm};
use crate::emit::{self, Host};
use crate::host::Sink;
use crate::ir::{self, Builder, Context, InsertionPoint, Operation, Symbol, Value};
use crate::sema::Program;
use crate::source::{self, Unit};

/// Builds the module for an outline that has no errors, and hands each member to `sink`.
pub fn lower(
    outline: &Outline,
    program: &Program,
    unit: &Unit,
    context: &mut Context,
    sink: Sink<'_>,
) -> ir::Result<Operation> {
    let info = Info { outline, names: &unit.names };
    let mut builder = Builder::borrow(context);
    let module = builder.module(Some(outline.target.data_layout), Some(outline.target.triple));
    let mut lowering = Lowering {
        outline,
        info,
        module_end: builder.insertion_point(),
        code: Code::new(builder, &unit.sources),
        acc: emit::State::new(program, &info),
        program,
        symbols: Symbols::default(),
        finished: Vec::new(),
        types: FxHashMap::default(),
        addresses: vec![None; outline.variables.len()],
        assigned: None,
        fixed_bounds: FxHashMap::default(),
        flow: statement::Flow::default(),
    };
    for function in crate::sema::HostInfo::definitions(&info) {
        lowering.define_function(function);
        lowering.deliver(sink);
    }
    emit::file_scope(&mut lowering);
    lowering.deliver(sink);
    lowering.code.into_builder().give_back(context).map(|()| module)
}

struct Lowering<'a> {
    outline: &'a Outline,
    info: Info<'a>,
    program: &'a Program,
    code: Code<'a>,
    acc: emit::State<'a>,
    module_end: InsertionPoint,
    symbols: Symbols,
    /// The members that are complete, and that the sink has not had yet.
    finished: Vec<Operation>,
    types: FxHashMap<Type, ir::Type>,
    /// The address of each variable that is a parameter or has been declared.
    addresses: Vec<Option<Value>>,
    /// The target of the assignment being lowered, and its address.
    assigned: Option<(ExpressionId, Value)>,
    /// The parts of descriptors that this function has set. Those are set once, where they are declared.
    fixed_bounds: FxHashMap<(VariableId, BoundKind), Value>,
    flow: statement::Flow,
}

#[derive(Default)]
struct Symbols {
    functions: FxHashMap<FunctionId, (Symbol, Operation)>,
    globals: FxHashMap<source::Symbol, (Symbol, Operation)>,
    /// The declared function that stands for code with this signature.
    callees: FxHashMap<ir::Type, Symbol>,
    taken: FxHashSet<Symbol>,
}

impl Lowering<'_> {
    fn deliver(&mut self, sink: Sink<'_>) {
        for member in self.finished.drain(..) {
            self.code.at(self.module_end).place(member);
            if self.code.error().is_none() {
                sink(&mut self.code, member);
            }
        }
    }

    /// `stem`, or `stem` with a number if that is taken.
    fn fresh_symbol(&mut self, stem: &str) -> Symbol {
        let plain = self.code.symbol(stem);
        let taken = &mut self.symbols.taken;
        let symbol = if taken.contains(&plain) {
            self.code.symbol(format!("{stem}.{}", taken.len()))
        } else {
            plain
        };
        taken.insert(symbol);
        symbol
    }

    fn function(&mut self, id: FunctionId) -> (Symbol, Operation) {
        if let Some(&known) = self.symbols.functions.get(&id) {
            return known;
        }
        let Function { symbol, span, ref parameters, body, .. } = self.outline[id];
        let name = self.fresh_symbol(&self.info.names.text(symbol));
        let function_type = self.code.function_type(&vec![ir::Type::PTR; parameters.len()], &[]);
        let visibility = body.is_none().then_some(ir::Visibility::Private);
        let location = self.code.location();
        self.code.locate(span);
        let op = func::Func { name, function_type, visibility, ..Default::default() }
            .build(&mut self.code.at(self.module_end));
        self.code.set_location(location);
        if body.is_none() {
            self.finished.push(op);
        }
        self.symbols.functions.insert(id, (name, op));
        self.name_variables(op, parameters);
        emit::annotate_function(self, id, op);
        (name, op)
    }

    fn define_function(&mut self, id: FunctionId) {
        let function = &self.outline[id];
        let (_, op) = self.function(id);
        let region = self.code.region(op, 0);
        self.code.locate(function.span);
        let entry = self.code.open(
            region,
            &vec![ir::Type::PTR; function.parameters.len()],
            RegionKind::Function,
        );
        for (index, parameter) in function.parameters.iter().enumerate() {
            self.addresses[parameter.0 as usize] = Some(self.code.argument(entry, index));
        }
        if let Some(body) = function.body {
            self.statement(body);
        }
        self.code.close(|code| code.ret(&[]));
        for parameter in &function.parameters {
            self.addresses[parameter.0 as usize] = None;
        }
        self.flow = statement::Flow::default();
        self.fixed_bounds.clear();
        self.finished.push(op);
    }

    /// The address of a global, which is declared here and defined by the code that is not lowered.
    fn global(&mut self, variable: VariableId, symbol: source::Symbol) -> Value {
        let (name, op) = self.symbols.globals.get(&symbol).copied().unwrap_or_else(|| {
            let name = self.fresh_symbol(&self.info.names.text(symbol));
            let ty = self.outline[variable].ty;
            // A name that ends in a slash is a common block's, whose extent no one unit knows.
            let is_whole =
                self.outline.layout(ty).is_some() && !self.info.names.bytes(symbol).ends_with(b"/");
            let global_type =
                if is_whole { self.ir_type(ty) } else { self.code.array_type(ir::Type::I8, 0) };
            let op = self.define(&|code| {
                llvm::Global { name, global_type, ..Default::default() }.build(code)
            });
            *self.symbols.globals.entry(symbol).or_insert((name, op))
        });
        emit::annotate_global(self, variable, op);
        self.code.address_of(name)
    }
}
