//! Adds OpenACC to a tiny language, which `syntax.rs` describes. `host.rs` is the part to copy.

mod host;
mod syntax;

use accir::code::{Code, RegionKind};
use accir::dialect::func;
use accir::emit::{self, Host};
use accir::ir::{Builder, Context, Operation};
use accir::sema::{Function, Statement};
use accir::{Findings, source::Unit};

use host::Lowering;

/// What is compiled if no file is named.
pub const EXAMPLE: &str = r#"(dot (n *x *y *result) (i sum) (do
  (set sum 0)
  (acc "parallel loop copyin((x 0 n), (y 0 n)) reduction(+: sum)"
    (for i 0 n (set sum (+ sum (* (at x i) (at y i))))))
  (set (at result 0) sum)))"#;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// The verified IR of a program.
pub fn compile(text: &str) -> Outcome<(Context, Operation)> {
    let mut unit = Unit::default();
    let (tree, sites) = syntax::parse(text, &mut unit)?;
    let program = accir::check::analyze(&tree, sites, &mut unit.diagnostics);
    if unit.diagnostics.error_count() > 0 {
        Err(Findings::new(std::mem::take(&mut unit)))?;
    }

    let mut code = Code::new(Builder::default(), &unit.sources);
    let module = code.module(None, None);
    let state = emit::State::new(&program, &tree);
    let mut host = Lowering { tree: &tree, code, state, slots: Vec::new() };
    let types: Vec<_> = tree.variables.iter().map(|variable| host.ir_type(variable.1)).collect();
    let name = host.symbol(Function(0));
    let parameters = &types[..tree.parameters];
    let function_type = host.code.function_type(parameters, &[]);
    let function = func::Func { name, function_type, ..Default::default() }.build(&mut host.code);
    let region = host.code.region(function, 0);
    let entry = host.code.open(region, parameters, RegionKind::Function);
    host.slots = types.iter().map(|&ty| host.code.slot(ty, 8)).collect();
    for (&argument, &slot) in host.code.arguments(entry)?.to_vec().iter().zip(&host.slots) {
        host.code.store(argument, slot);
    }
    host.body(Statement(tree.nodes.len() as u32 - 1));
    host.code.close(|code| code.ret(&[]));
    let context = host.code.into_builder().finish()?;
    context.verify(module).map_err(|mut faults| faults.remove(0))?;
    Ok((context, module))
}

fn main() -> Outcome<()> {
    let text = std::env::args().nth(1).map_or(Ok(EXAMPLE.into()), std::fs::read_to_string)?;
    let (context, module) = compile(&text)?;
    print!("{}", context.print(module, Default::default())?);
    Ok(())
}
