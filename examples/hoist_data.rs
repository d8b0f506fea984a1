//! A rewrite pass that hoists a `data` construct out of a loop, so that its data moves only once.
//!
//! `while (c) { data copy(u) { ... } }` becomes `if (c) data copy(u) { do { ... } while (c); }`,
//! where the clauses are all `copy`, name the same data in each iteration, and the host cannot see it.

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

/// A loop of two blocks, with the construct in its body.
struct Plan {
    /// The branch that enters the loop.
    entry: Operation,
    header: Block,
    body: Block,
    /// The branch that ends the header, and the block after the loop.
    test: (Operation, Block),
    data: Operation,
    /// The entry operations and what they need, in order.
    before: Vec<Operation>,
    after: Vec<Operation>,
}

/// The pass.
pub fn hoist_data(context: &mut Context, module: Operation) -> Result<(), Fault> {
    let mut builder = Builder::borrow(context);
    let hoisted = builder.walk(module).and_then(|all| {
        all.into_iter().try_for_each(|op| match builder.op(op).ok().and_then(plan) {
            Some(plan) => rewrite(&mut builder, plan),
            None => Ok(()),
        })
    });
    builder.give_back(context).and(hoisted).map_err(|error| Fault::new(context, module, error))
}

fn plan(data: Op<'_>) -> Option<Plan> {
    let (ir, body) = (data.context(), data.block()?);
    let clauses = acc::Data::read(ir, data.handle())?;
    let function = data.parent().filter(|&parent| func::Func::is(parent))?;
    let end = |block| ir.op(ir.terminator(block).ok()??).ok();
    let &[header] = end(body)?.successors() else { return None };
    let &[then, exit] = end(header)?.successors() else { return None };
    let branches = function.blocks(0).filter(|&block| block != header && block != body);
    let mut entries = branches.filter_map(end).filter(|branch| {
        branch.successors().iter().any(|&target| target == header || target == body)
    });
    let entry = entries.next().filter(|entry| entry.successors() == [header])?;

    let in_loop =
        |op: Op<'_>| op.ancestors().any(|op| [Some(header), Some(body)].contains(&op.block()));
    let (mut moved, mut after, mut needed) = (Vec::new(), Vec::new(), Vec::new());
    for &operand in &clauses.data_operands {
        let copyin = ir.defining_op(operand)?;
        let is_copy = |it: &DataEntry| {
            it.clause == Some(DataClause::Copy) && it.modifiers == acc::Modifiers::NONE
        };
        DataEntry::read(ir, copyin.handle()).filter(is_copy)?;
        after.extend(users(ir, operand).filter(|&op| DataExit::is(op)).map(Op::handle));
        moved.push(copyin.handle());
        needed.extend(copyin.operands());
    }
    while let Some(value) = needed.pop() {
        if let Some(op) = ir.defining_op(value).filter(|&op| in_loop(op)) {
            let is_stored = |slot| users(ir, slot).any(|op| llvm::Store::is(op) && in_loop(op));
            let is_same = !llvm::Load::is(op) || !is_stored(op.operands()[0]);
            (is_same && op.block() == Some(body)).then(|| moved.push(op.handle()))?;
            needed.extend(op.operands());
        }
    }
    after.sort_by_key(|&op| ir.ops(body).position(|other| other.handle() == op));
    let is_moved = |op: Op<'_>| {
        moved.contains(&op.handle()) && DataEntry::is(op) || after.contains(&op.handle())
    };
    let mut host_code =
        ir.ops(header).chain(ir.ops(body)).filter(|&op| op.handle() != data.handle());
    let is_safe = then == body
        && entries.next().is_none()
        && entry.operands().is_empty()
        && ir
            .ops(header)
            .flat_map(Op::results)
            .all(|&it| users(ir, it).all(|op| op.block() == Some(header)))
        && data.attributes().count() == 1
        && data.operands().len() == clauses.data_operands.len()
        && host_code.all(|op| is_moved(op) || is_blind(op))
        && data.children().all(|op| is_blind(op) || stays_on_device(op));
    let before = ir.operations(body).ok()?.filter(|op| moved.contains(op)).collect();
    let (entry, test) = (entry.handle(), (end(header)?.handle(), exit));
    is_safe.then_some(Plan { entry, header, body, test, data: data.handle(), before, after })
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

fn rewrite(b: &mut Builder, plan: Plan) -> ir::Result<()> {
    let Plan { entry, header, body, test: (test, exit), data, before, after } = plan;
    let location = b.op(data)?.location();
    b.set_location(location);

    // A loop that never runs must move no data, so its first test is made outside.
    let (guarded, mut mapping) = (b.create_block(&[]), Mapping::new());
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
    before.into_iter().chain([data]).chain(after).for_each(|op| b.place(op));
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
