//! A rewrite pass that hoists a `data` construct out of a loop, so that its data moves only once.
//!
//! `while (c) { data copy(u) { ... } }` becomes `if (c) data copy(u) { do { ... } while (c); }`,
//! where the clauses are all `copy`, name the same data in each iteration, and the host cannot see it.

use std::collections::HashSet;
use std::error::Error;

use accir::dialect::acc::{self, DataClause, DataEntry, DataEntryKind, DataExit, DataExitKind};
use accir::dialect::{func, llvm, scf};
use accir::ir::{
    self, Block, Builder, Context, Fault, InsertionPoint, Mapping, Op, Operation, Value,
};
use accir::pass::PassManager;
use accir::{Options, Source};

/// What is rewritten if no file is named.
pub const EXAMPLE: &str = "\
void relax(int steps, int n, double *u) {
  for (int t = 0; t < steps; t++) {
#pragma acc data copy(u[0:n])
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
      u[i] = u[i] / 2 + t;
  }
}";

/// A loop of two blocks, as C's `for` and `while` give for a body that does not branch.
struct Loop {
    /// The one branch that enters it.
    entry: Operation,
    header: Block,
    body: Block,
    /// The branch that ends the header.
    test: Operation,
    exit: Block,
}

/// The pass.
pub fn hoist_data(context: &mut Context, module: Operation) -> Result<(), Fault> {
    let mut builder = Builder::borrow(context);
    let hoisted = builder.walk(module).and_then(|all| {
        all.into_iter().try_for_each(|data| match builder.op(data).ok().and_then(plan) {
            Some((around, moved)) => rewrite(&mut builder, data, around, moved),
            None => Ok(()),
        })
    });
    builder.give_back(context).and(hoisted).map_err(|error| Fault::new(context, module, error))
}

/// The loop around a `data` construct and all that is to leave it, in order, if that is safe.
fn plan(data: Op<'_>) -> Option<(Loop, Vec<Operation>)> {
    let ir = data.context();
    let data_operands = acc::Data::read(ir, data.handle())?.data_operands;
    let around = Loop::around(data)?;
    let mut moved = around.invariants(ir, data_operands.clone())?;
    let mut ours = vec![data.handle()];
    for &operand in &data_operands {
        let copyin = ir.defining_op(operand)?.handle();
        let DataEntry { clause, modifiers, .. } = DataEntry::read(ir, copyin)?;
        (clause == Some(DataClause::Copy) && modifiers == acc::Modifiers::NONE).then_some(())?;
        ours.extend(users(ir, operand).filter(|&op| DataExit::is(op)).map(Op::handle));
        ours.push(copyin);
    }
    let mut host_code = ir.ops(around.header).chain(ir.ops(around.body));
    let has_other_clauses = data.attributes().count() > 1 || data.operands() != data_operands;
    let is_safe = !has_other_clauses
        && host_code.all(|op| ours.contains(&op.handle()) || is_blind(op))
        && data.children().all(|op| is_blind(op) || stays_on_device(op));
    moved.extend(ours);
    let moved = ir.operations(around.body).ok()?.filter(|op| moved.contains(op)).collect();
    is_safe.then_some((around, moved))
}

impl Loop {
    fn around(op: Op<'_>) -> Option<Self> {
        let ir = op.context();
        let body = op.block()?;
        let function = op.parent().filter(|&parent| func::Func::is(parent))?;
        let end = |block| ir.op(ir.terminator(block).ok()??).ok();
        let &[header] = end(body)?.successors() else { return None };
        let &[then, exit] = end(header)?.successors() else { return None };
        let is_inside = |block: &Block| [header, body].contains(block);
        let branches = function.blocks(0).filter(|block| !is_inside(block)).filter_map(end);
        let entries: Vec<_> = branches.filter(|op| op.successors().iter().any(is_inside)).collect();
        let &[entry] = entries.as_slice() else { return None };
        let stays = |&value: &Value| users(ir, value).all(|op| op.block() == Some(header));
        let is_plain = then == body
            && entry.successors() == [header]
            && entry.operands().is_empty()
            && ir.ops(header).flat_map(Op::results).all(stays);
        let entry = entry.handle();
        let test = end(header)?.handle();
        is_plain.then_some(Self { entry, header, body, test, exit })
    }

    fn holds(&self, op: Op<'_>) -> bool {
        op.ancestors().any(|op| op.block() == Some(self.header) || op.block() == Some(self.body))
    }

    /// The operations in the loop that compute `values`, unless one reads what the loop stores.
    fn invariants(&self, ir: &Context, mut values: Vec<Value>) -> Option<HashSet<Operation>> {
        let is_stored =
            |&slot: &Value| users(ir, slot).any(|op| llvm::Store::is(op) && self.holds(op));
        let mut found = HashSet::new();
        while let Some(value) = values.pop() {
            let op =
                ir.defining_op(value).filter(|&op| self.holds(op) && found.insert(op.handle()));
            if op.is_some_and(|op| llvm::Load::is(op) && op.operands().iter().any(is_stored)) {
                return None;
            }
            values.extend(op.into_iter().flat_map(Op::operands));
        }
        Some(found)
    }
}

fn users(ir: &Context, value: Value) -> impl Iterator<Item = Op<'_>> {
    ir.uses(value).into_iter().flatten().filter_map(|at| ir.op(at.operation).ok())
}

/// The address that an operation reads or writes on the host, if that is all it does.
fn address(op: Op<'_>) -> Option<Value> {
    let is_private = DataEntryKind::of(op) == Some(DataEntryKind::Firstprivate);
    match *op.operands() {
        [address] if llvm::Load::is(op) || is_private => Some(address),
        [value, address] if llvm::Store::is(op) && value != address => Some(address),
        _ => None,
    }
}

/// Whether an operation touches no memory but a local variable whose address goes nowhere.
fn is_blind(op: Op<'_>) -> bool {
    let is_local = |slot| {
        op.context().defining_op(slot).is_some_and(llvm::Alloca::is)
            && users(op.context(), slot).all(|user| address(user) == Some(slot))
    };
    let pure = ["arith.", "cf.", "acc.bounds", "acc.terminator"];
    pure.iter().any(|name| op.name().starts_with(name)) || address(op).is_some_and(is_local)
}

/// Whether an operation surely leaves the host's copy of data that is present alone.
fn stays_on_device(op: Op<'_>) -> bool {
    use DataEntryKind::{Copyin, Create, NoCreate, Present};
    let compute = acc::Compute::read(op.context(), op.handle());
    let is_plain = op.attribute("modifiers").is_none();
    compute.is_some_and(|it| it.if_cond.is_none() && it.self_cond.is_none() && !it.self_only)
        || is_plain && matches!(DataEntryKind::of(op), Some(Copyin | Create | NoCreate | Present))
        || is_plain
            && matches!(DataExitKind::of(op), Some(DataExitKind::Copyout | DataExitKind::Delete))
}

fn rewrite(
    b: &mut Builder,
    data: Operation,
    around: Loop,
    moved: Vec<Operation>,
) -> ir::Result<()> {
    let Loop { entry, header, body, test, exit } = around;
    let location = b.op(data)?.location();
    b.set_location(location);

    // A loop that never runs must move no data, so its first test is made outside.
    let guarded = b.create_block(&[]);
    let mut mapping = Mapping::new();
    b.move_block_before(guarded, header)?;
    mapping.map_block(body, guarded);
    let originals: Vec<_> = b.operations(header)?.collect();
    for op in originals {
        let copy = b.clone_operation(op, &mut mapping)?;
        b.move_before(copy, entry)?;
    }
    b.erase(entry)?;

    // The construct leaves its contents behind, and goes ahead of the loop.
    let inside = b.op(data)?.entry_block(0).ok_or(ir::Error::OutOfRange)?;
    let terminator = b.terminator(inside)?.ok_or(ir::Error::NoTerminator)?;
    b.detach(terminator)?;
    b.move_operations(inside, InsertionPoint::Before(data))?;
    b.position_at_end(guarded);
    moved.into_iter().for_each(|op| b.place(op));
    b.br(exit, &[]);

    // Its region takes one block, so the loop goes into an `scf.execute_region` there.
    b.position_at_end(inside);
    let wrapper = scf::ExecuteRegion::default().build(b);
    b.place(terminator);
    let [start, done] = [(); 2].map(|()| b.add_block(wrapper, 0, &[]));
    b.move_block_before(header, done)?;
    b.move_block_before(body, done)?;
    b.set_successor(test, 1, done)?;
    b.position_at_end(start);
    b.br(body, &[]);
    b.position_at_end(done);
    scf::Yield::default().build(b);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let source =
        std::env::args().nth(1).map_or(Ok(Source::new("relax.c", EXAMPLE)), Source::read)?;
    let mut context = Context::new();
    let module = accir::lower(&mut context, &source, &Options::default())?.module;
    let mut passes = PassManager::new("builtin.module");
    passes.add_pass("hoist-data", hoist_data);
    passes.run(&mut context, module).map_err(|mut faults| faults.remove(0))?;
    print!("{}", context.print(module, Default::default())?);
    Ok(())
}
