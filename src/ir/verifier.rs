//! Checking that IR is well formed. The verifier enforces that:
//!
//! - each operation has the operands, results, successors, regions and attributes that its
//!   definition declares, and obeys its definition's own rules;
//! - each block ends in a terminator and has no other, and branches stay in their region and
//!   avoid its entry block;
//! - each value's definition dominates its uses, except in unreachable blocks, and no use crosses
//!   an isolated operation;
//! - each symbol is defined once in its table.

use std::fmt;

use super::dominance::dominator_preorder;
use super::handles::SlotTable;
use super::{Block, Context, Error, Location, Op, Operation, Traits, Value};
use crate::stack;

/// Checks operations. One verifier should serve many calls, since it keeps its tables between them.
#[derive(Debug, Default)]
pub struct Verifier {
    /// For each value whose definition has been passed, the visit of the block that defines it.
    definitions: SlotTable,
    /// For each block of the region last ordered, its position there.
    positions: SlotTable,
    /// For each block, its latest visit.
    block_visits: SlotTable,
    /// The visits to blocks in this call, which are numbered from `first_visit`.
    visits: Vec<Visit>,
    first_visit: u64,
    /// The first visit inside the nearest isolated operation.
    first_visible: u64,
    faults: Vec<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Visit {
    /// The block dominates the operation being checked.
    Dominating,
    /// The block holds the operation being checked, and control never reaches it.
    Unreachable,
    Finished,
}

/// A rule that an operation breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The operation at fault.
    pub operation: Operation,
    /// Its location.
    pub location: Location,
    /// What is wrong, starting with the operation's name.
    pub message: String,
}

impl Fault {
    /// A fault at an operation's location.
    pub fn new(context: &Context, operation: Operation, message: impl ToString) -> Self {
        let location = context.op(operation).map_or(Location::UNKNOWN, Op::location);
        Self { operation, location, message: message.to_string() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

/// The outcome of checking one operation: the rest of a sentence that starts with its name.
pub(crate) type Check = Result<(), String>;

/// Fails the enclosing [`Check`] with a formatted message, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(format!($($message)+));
        }
    };
}
pub(crate) use ensure;

impl Context {
    /// Checks an operation and all inside it.
    pub fn verify(&self, operation: Operation) -> Result<(), Vec<Fault>> {
        Verifier::new().verify(self, operation)
    }
}

impl Verifier {
    /// A verifier that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Checks an operation and all inside it, and gives at most one fault for each.
    pub fn verify(&mut self, context: &Context, operation: Operation) -> Result<(), Vec<Fault>> {
        self.first_visit += self.visits.len() as u64 + 1;
        self.first_visible = self.first_visit;
        self.visits.clear();
        match context.op(operation) {
            Ok(op) => self.operation(op),
            Err(error) => self.faults.push(Fault {
                operation,
                location: Location::UNKNOWN,
                message: error.to_string(),
            }),
        }
        if self.faults.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.faults)) }
    }

    fn operation(&mut self, op: Op<'_>) {
        if let Err(message) = self.check(op) {
            self.report(op, &message);
        }
        if !op.regions().is_empty() {
            let outer = self.first_visible;
            if op.definition().has(Traits::ISOLATED) {
                self.first_visible = self.next_visit();
            }
            stack::grow(|| (0..op.regions().len()).for_each(|index| self.region(op, index)));
            self.first_visible = outer;
        }
    }

    #[cold]
    fn report(&mut self, op: Op<'_>, message: &str) {
        let message = format!("`{}` {message}", op.name());
        self.faults.push(Fault { operation: op.handle, location: op.location(), message });
    }

    #[inline]
    fn check(&self, op: Op<'_>) -> Check {
        for (index, &operand) in op.operands().iter().enumerate() {
            let visit = self.definitions.get(operand);
            let dominates = visit >= self.first_visible
                && self.visit(visit).is_some_and(|state| state != Visit::Finished);
            if !(dominates && op.context.values.contains_key(operand)) {
                self.excuse_use(op, operand)
                    .map_err(|why| format!("has an operand #{index} that {why}"))?;
            }
        }
        check_placement(op)?;
        if op.definition().has(Traits::UNREGISTERED) {
            return Ok(());
        }
        check_counts(op)?;
        check_traits(op)?;
        (op.definition().hooks.verify)(op)
    }

    /// Allows a use whose definition hasn't been passed, if the definition is in a region around
    /// it and the use is unreachable there, or if that region is outside what is being checked.
    #[cold]
    fn excuse_use(&self, op: Op<'_>, value: Value) -> Result<(), &'static str> {
        let context = op.context;
        let block = context.defining_block(value).map_err(|_: Error| "has been erased")?;
        // As in MLIR, an operation that is yet to be placed may use any value.
        if op.block().is_none() {
            return Ok(());
        }
        let region = context.blocks[block.ok_or("is in no block")?].parent;
        let mut is_isolated = false;
        for outer in op.ancestors() {
            is_isolated |= outer.handle != op.handle && outer.definition().has(Traits::ISOLATED);
            if let Some(around) =
                outer.block().filter(|&around| context.blocks[around].parent == region)
            {
                return match self.visit(self.block_visits.get(around)) {
                    _ if is_isolated => Err("is defined outside its isolated region"),
                    None | Some(Visit::Unreachable) => Ok(()),
                    Some(_) => Err("does not dominate it"),
                };
            }
        }
        Err("is not defined in a region around it")
    }

    fn region(&mut self, op: Op<'_>, index: usize) {
        let Some(entry) = op.entry_block(index) else { return };
        if op.context.blocks[entry].links.next.is_none() {
            let visit = self.block(op.context, entry, Visit::Dominating);
            return self.finish(visit);
        }
        let blocks: Vec<Block> = op.blocks(index).collect();
        let order = dominator_preorder(blocks.len(), &self.edges(op.context, &blocks));
        let mut is_reachable = vec![false; blocks.len()];
        let mut dominating = Vec::new();
        for (position, depth) in order {
            dominating.drain(depth..).for_each(|visit| self.finish(visit));
            dominating.push(self.block(op.context, blocks[position], Visit::Dominating));
            is_reachable[position] = true;
        }
        for (&block, _) in blocks.iter().zip(is_reachable).filter(|(_, is_reachable)| !is_reachable)
        {
            let visit = self.block(op.context, block, Visit::Unreachable);
            self.finish(visit);
        }
        dominating.into_iter().for_each(|visit| self.finish(visit));
    }

    /// The branches among `blocks`, as pairs of positions.
    fn edges(&mut self, context: &Context, blocks: &[Block]) -> Vec<(usize, usize)> {
        for (position, &block) in blocks.iter().enumerate() {
            self.positions.set(block, position as u64);
        }
        let mut edges = Vec::with_capacity(2 * blocks.len());
        for (from, &block) in blocks.iter().enumerate() {
            let Some(last) = context.blocks[block].operations.last else { continue };
            for &successor in &context.operations[last].successors {
                let to = self.positions.get(successor) as usize;
                edges.extend((blocks.get(to) == Some(&successor)).then_some((from, to)));
            }
        }
        edges
    }

    fn block(&mut self, context: &Context, block: Block, state: Visit) -> u64 {
        let visit = self.next_visit();
        self.visits.push(state);
        self.block_visits.set(block, visit);
        for &argument in &context.blocks[block].arguments {
            self.definitions.set(argument, visit);
        }
        for op in context.ops(block) {
            self.operation(op);
            for &result in op.results() {
                self.definitions.set(result, visit);
            }
        }
        visit
    }

    fn next_visit(&self) -> u64 {
        self.first_visit + self.visits.len() as u64
    }

    /// The state of a visit, unless it belongs to an earlier call.
    #[inline]
    fn visit(&self, visit: u64) -> Option<Visit> {
        self.visits.get(visit.checked_sub(self.first_visit)? as usize).copied()
    }

    fn finish(&mut self, visit: u64) {
        self.visits[(visit - self.first_visit) as usize] = Visit::Finished;
    }
}

#[inline]
fn check_placement(op: Op<'_>) -> Check {
    let context = op.context;
    if op.definition().has(Traits::TERMINATOR) || !op.successors().is_empty() {
        ensure!(op.data.links.next.is_none(), "must be the last operation in its block");
    }
    for &successor in op.successors() {
        let target = context.block_data(successor).map_err(|_| "branches to an erased block")?;
        let region = op.block().and_then(|block| context.blocks[block].parent);
        ensure!(region.is_some() && target.parent == region, "branches out of its region");
        ensure!(target.links.previous.is_some(), "branches to an entry block");
    }
    if let (Some(symbol), Some(block)) = (op.symbol(), op.block()) {
        let name = String::from_utf8_lossy(context.bytes(symbol.0));
        ensure!(
            context.symbol_in(block, symbol) == Some(op.handle),
            "redefines the symbol `{name}`"
        );
        let tables = Traits::SYMBOL_TABLE.and(Traits::UNREGISTERED);
        ensure!(
            op.parent().is_none_or(|parent| parent.definition().has(tables)),
            "must be directly in a symbol table"
        );
    }
    Ok(())
}

#[inline]
fn check_counts(op: Op<'_>) -> Check {
    let (definition, operands) = (op.definition(), op.operands().len());
    let layout = &definition.layout;
    if layout.segmented {
        let sizes = op.segments().filter(|sizes| sizes.len() == layout.groups);
        let add = |sum: usize, &size: &i64| sum.checked_add(size.try_into().ok()?);
        let total = sizes.and_then(|sizes| sizes.iter().try_fold(0, add));
        ensure!(total == Some(operands), "has segment sizes that don't agree with its operands");
    } else {
        let fits = if layout.flexible.is_some() {
            operands + 1 >= layout.groups
        } else {
            operands == layout.groups
        };
        ensure!(fits, "has the wrong number of operands");
    }
    ensure!(layout.results.allows(op.results().len()), "has the wrong number of results");
    let successors = op.successors().len();
    ensure!(
        successors == layout.successors || layout.more_successors && successors > layout.successors,
        "has the wrong number of successors"
    );
    ensure!(op.regions().len() == definition.regions, "has the wrong number of regions");
    Ok(())
}

#[inline]
fn check_traits(op: Op<'_>) -> Check {
    let (context, definition) = (op.context, op.definition());
    if definition.has(Traits::SAME_TYPE) {
        let ty = op.result_type();
        let is_same = op.operands().iter().all(|&operand| context.type_of(operand) == ty);
        ensure!(is_same, "needs one type for its operands and result");
    }
    for index in 0..op.regions().len() {
        ensure!(
            !definition.has(Traits::SINGLE_BLOCK) || op.blocks(index).nth(1).is_none(),
            "takes one block in a region"
        );
        let ends_well = |block: Block| {
            let last = context.blocks[block].operations.last;
            last.is_some_and(|last| {
                context.operations[last]
                    .definition
                    .has(Traits::TERMINATOR.and(Traits::UNREGISTERED))
            })
        };
        ensure!(
            definition.has(Traits::SYMBOL_TABLE) || op.blocks(index).all(ends_well),
            "has a block with no terminator"
        );
    }
    Ok(())
}
