//! Random edits of the IR, compared after each with a model made of plain lists.

use std::collections::{BTreeMap, BTreeSet};

use accir::ir::{
    Block, Context, Error, InsertionPoint, Location, Mapping, Op, Operation, OperationState,
    Region, Result, Type, Value, ValueOwner,
};
use fastrand::Rng;

#[derive(Clone)]
struct Node {
    operands: Vec<Value>,
    results: Vec<Value>,
    successors: Vec<Block>,
    regions: Vec<Region>,
}

/// It keeps no parents and no use lists, and finds them by searching.
#[derive(Default)]
struct Model {
    operations: BTreeMap<Operation, Node>,
    blocks: BTreeMap<Block, (Vec<Value>, Vec<Operation>)>,
    regions: BTreeMap<Region, Vec<Block>>,
}

impl Model {
    fn node(&self, operation: Operation) -> Result<&Node> {
        self.operations.get(&operation).ok_or(Error::StaleOperation)
    }

    fn block_of(&self, operation: Operation) -> Option<Block> {
        self.blocks.iter().find(|(_, block)| block.1.contains(&operation)).map(|found| *found.0)
    }

    fn region_of(&self, block: Block) -> Option<Region> {
        self.regions.iter().find(|(_, blocks)| blocks.contains(&block)).map(|found| *found.0)
    }

    fn holder(&self, region: Region) -> Option<Operation> {
        let found = self.operations.iter().find(|(_, node)| node.regions.contains(&region));
        found.map(|found| *found.0)
    }

    fn values(&self) -> BTreeMap<Value, ValueOwner> {
        let results = self.operations.iter().flat_map(|(&owner, node)| {
            node.results.iter().map(move |&value| (value, ValueOwner::Result(owner)))
        });
        let arguments = self.blocks.iter().flat_map(|(&owner, block)| {
            block.0.iter().map(move |&value| (value, ValueOwner::Argument(owner)))
        });
        results.chain(arguments).collect()
    }

    fn uses(&self, value: Value) -> BTreeSet<(Operation, usize)> {
        let operands = self.operations.iter().flat_map(|(&user, node)| {
            node.operands.iter().enumerate().map(move |(index, &used)| (used, (user, index)))
        });
        operands.filter(|operand| operand.0 == value).map(|operand| operand.1).collect()
    }

    fn blocks_in(&self, operation: Operation) -> Vec<Block> {
        let regions = &self.operations[&operation].regions;
        regions.iter().flat_map(|region| &self.regions[region]).copied().collect()
    }

    fn walk(&self, root: Operation) -> Vec<Operation> {
        let children = self.blocks_in(root).into_iter().flat_map(|block| &self.blocks[&block].1);
        std::iter::once(root).chain(children.flat_map(|&child| self.walk(child))).collect()
    }

    fn resolve(&self, point: InsertionPoint) -> Result<(Block, usize)> {
        let length = |block| self.blocks.get(&block).ok_or(Error::StaleBlock).map(|it| it.1.len());
        let beside = |other, offset| {
            let block = self.node(other).and(self.block_of(other).ok_or(Error::Detached))?;
            Ok((block, self.blocks[&block].1.iter().position(|&at| at == other).unwrap() + offset))
        };
        match point {
            InsertionPoint::Start(block) => length(block).map(|_| (block, 0)),
            InsertionPoint::End(block) => length(block).map(|length| (block, length)),
            InsertionPoint::Before(other) => beside(other, 0),
            InsertionPoint::After(other) => beside(other, 1),
            _ => unreachable!(),
        }
    }

    fn insert(&mut self, operation: Operation, point: InsertionPoint) -> Result<()> {
        self.node(operation)?;
        let (block, index) = self.resolve(point)?;
        if self.walk(operation).iter().any(|&inner| self.blocks_in(inner).contains(&block)) {
            return Err(Error::Cycle);
        }
        let passed = self.blocks[&block].1[..index].contains(&operation);
        self.detach(operation)?;
        self.blocks.get_mut(&block).unwrap().1.insert(index - usize::from(passed), operation);
        Ok(())
    }

    fn detach(&mut self, operation: Operation) -> Result<()> {
        self.node(operation)?;
        self.blocks.values_mut().for_each(|block| block.1.retain(|&at| at != operation));
        Ok(())
    }

    fn erase(&mut self, operation: Operation) -> Result<()> {
        if self.node(operation)?.results.iter().any(|&result| !self.uses(result).is_empty()) {
            return Err(Error::InUse);
        }
        self.detach(operation)?;
        for inner in self.walk(operation) {
            for region in self.operations.remove(&inner).unwrap().regions {
                let blocks = self.regions.remove(&region).unwrap();
                self.blocks.retain(|block, _| !blocks.contains(block));
            }
        }
        Ok(())
    }

    fn set_operand(&mut self, operation: Operation, index: usize, value: Value) -> Result<()> {
        self.values().get(&value).ok_or(Error::StaleValue)?;
        let node = self.operations.get_mut(&operation).ok_or(Error::StaleOperation)?;
        *node.operands.get_mut(index).ok_or(Error::OutOfRange)? = value;
        Ok(())
    }

    fn replace_all_uses(&mut self, old: Value, new: Value) -> Result<()> {
        let values = self.values();
        values.get(&old).and(values.get(&new)).ok_or(Error::StaleValue)?;
        self.uses(old).into_iter().try_for_each(|(user, index)| self.set_operand(user, index, new))
    }

    /// `tail` is the handle that the context has chosen, if it has split the block.
    fn split(&mut self, point: InsertionPoint, tail: Result<Block>) -> Result<Block> {
        let (block, index) = self.resolve(point)?;
        let (region, tail) = (self.region_of(block).unwrap(), tail.unwrap());
        let moved = self.blocks.get_mut(&block).unwrap().1.split_off(index);
        self.blocks.insert(tail, (Vec::new(), moved));
        let siblings = self.regions.get_mut(&region).unwrap();
        siblings.insert(siblings.iter().position(|&at| at == block).unwrap() + 1, tail);
        Ok(tail)
    }

    fn move_block(&mut self, block: Block, region: Region) -> Result<()> {
        let holder = self.holder(region).ok_or(Error::StaleRegion)?;
        let contents = &self.blocks.get(&block).ok_or(Error::StaleBlock)?.1;
        if contents.iter().any(|&inner| self.walk(inner).contains(&holder)) {
            return Err(Error::Cycle);
        }
        self.regions.values_mut().for_each(|blocks| blocks.retain(|&at| at != block));
        self.regions.get_mut(&region).unwrap().push(block);
        Ok(())
    }

    /// Whether an operand or a successor in `root` has been erased.
    fn dangles(&self, root: Operation) -> bool {
        let values = self.values();
        self.walk(root).iter().map(|inner| &self.operations[inner]).any(|node| {
            node.operands.iter().any(|operand| !values.contains_key(operand))
                || node.successors.iter().any(|block| !self.blocks.contains_key(block))
        })
    }

    /// Adds a copy of `original`. Only the new handles are taken from the context.
    fn copy(&mut self, original: Operation, copy: Op<'_>, mapping: &Mapping) {
        let node = self.operations[&original].clone();
        for (source, &target) in node.regions.iter().zip(copy.regions()) {
            let blocks = self.regions[source].clone();
            self.regions.insert(target, blocks.iter().map(|&block| mapping.block(block)).collect());
            for block in blocks {
                let (arguments, members) = self.blocks[&block].clone();
                let copies: Vec<Op> = copy.context().ops(mapping.block(block)).collect();
                let handles = (0..members.len()).map(|index| copies[index].handle()).collect();
                let arguments = arguments.iter().map(|&value| mapping.value(value)).collect();
                assert!(self.blocks.insert(mapping.block(block), (arguments, handles)).is_none());
                members.into_iter().zip(copies).for_each(|(from, to)| self.copy(from, to, mapping));
            }
        }
        let map = |values: &[Value]| values.iter().map(|&value| mapping.value(value)).collect();
        let node = Node {
            operands: map(&node.operands),
            results: map(&node.results),
            successors: node.successors.iter().map(|&block| mapping.block(block)).collect(),
            regions: copy.regions().into(),
        };
        self.operations.insert(copy.handle(), node);
    }
}

/// The context, its model, and every handle that there has been, stale ones too.
#[derive(Default)]
struct World {
    context: Context,
    model: Model,
    operations: BTreeSet<Operation>,
    blocks: BTreeSet<Block>,
    regions: BTreeSet<Region>,
    values: BTreeSet<Value>,
}

fn pick<T: Copy + Default>(rng: &mut Rng, all: &BTreeSet<T>) -> T {
    rng.choice(all).copied().unwrap_or_default()
}

impl World {
    /// Makes one edit, and gives its name and its outcome.
    fn edit(&mut self, rng: &mut Rng) -> (&'static str, Result<()>) {
        let (operation, other) = (pick(rng, &self.operations), pick(rng, &self.operations));
        let (old, new) = (pick(rng, &self.values), pick(rng, &self.values));
        let (block, region) = (pick(rng, &self.blocks), pick(rng, &self.regions));
        use InsertionPoint::{After, Before, End, Start};
        let point = [Start(block), End(block), Before(other), After(other)][rng.usize(..4)];
        let (index, World { context, model, .. }) = (rng.usize(..3), &mut *self);
        let (name, actual, expected) = match rng.u8(..20) {
            0..4 => return ("create", self.create(rng)),
            4..6 => return ("append_block", self.append_block(region, index)),
            6 => return ("clone", self.clone_operation(operation)),
            7..14 => ("insert", context.insert(operation, point), model.insert(operation, point)),
            14 => ("detach", context.detach(operation), model.detach(operation)),
            15 => ("erase", context.erase(operation), model.erase(operation)),
            16 => {
                let actual = context.set_operand(operation, index, new);
                ("set_operand", actual, model.set_operand(operation, index, new))
            }
            17 => ("replace", context.replace_all_uses(old, new), model.replace_all_uses(old, new)),
            18 => {
                let tail = context.split_block(point);
                ("split", tail.map(drop), model.split(point, tail).map(drop))
            }
            _ => {
                let actual = context.move_block_to_end(block, region);
                ("move_block", actual, model.move_block(block, region))
            }
        };
        assert_eq!(actual, expected, "{name}");
        (name, actual)
    }

    fn create(&mut self, rng: &mut Rng) -> Result<()> {
        let operands: Vec<_> = (0..rng.u8(..4)).map(|_| pick(rng, &self.values)).collect();
        let successors: Vec<_> = (0..rng.u8(..6) / 4).map(|_| pick(rng, &self.blocks)).collect();
        let mut state = OperationState::unregistered(&mut self.context, "t.op", Location::UNKNOWN);
        state.operands.extend(operands.clone());
        state.successors.extend(successors.clone());
        state.result_types.resize(rng.usize(..3), Type::I32);
        state.regions = rng.usize(..3);
        let (created, values) = (self.context.create(state), self.model.values());
        let is_sound = operands.iter().all(|operand| values.contains_key(operand))
            && successors.iter().all(|block| self.model.blocks.contains_key(block));
        assert_eq!(created.is_ok(), is_sound);
        let op = self.context.op(created?)?;
        self.model.regions.extend(op.regions().iter().map(|&region| (region, Vec::new())));
        let (results, regions) = (op.results().into(), op.regions().into());
        self.model.operations.insert(op.handle(), Node { operands, results, successors, regions });
        Ok(())
    }

    fn append_block(&mut self, region: Region, arguments: usize) -> Result<()> {
        let block = self.context.append_block(region, &vec![Type::I32; arguments]);
        assert_eq!(block.is_ok(), self.model.regions.contains_key(&region));
        self.model.blocks.insert(block?, (self.context.arguments(block?)?.into(), Vec::new()));
        self.model.regions.get_mut(&region).unwrap().push(block?);
        Ok(())
    }

    fn clone_operation(&mut self, original: Operation) -> Result<()> {
        let mut mapping = Mapping::new();
        let copy = self.context.clone_operation(original, &mut mapping);
        assert_eq!(
            copy.is_ok(),
            self.model.node(original).is_ok() && !self.model.dangles(original)
        );
        self.model.copy(original, self.context.op(copy?)?, &mapping);
        Ok(())
    }

    fn compare(&mut self) {
        let (World { context, model, .. }, values) = (&*self, self.model.values());
        for (&operation, node) in &model.operations {
            let (op, block) = (context.op(operation).unwrap(), model.block_of(operation));
            assert_eq!((op.operands(), op.results()), (&*node.operands, &*node.results));
            assert_eq!((op.successors(), op.regions()), (&*node.successors, &*node.regions));
            let parent = block.and_then(|block| model.holder(model.region_of(block)?));
            assert_eq!((op.block(), op.parent().map(Op::handle)), (block, parent));
        }
        for (&block, (arguments, members)) in &model.blocks {
            assert!(context.operations(block).unwrap().eq(members.iter().copied()));
            let last = context.last_operation(block).unwrap().map(|last| context.op(last).unwrap());
            let backwards = std::iter::successors(last, |op| op.previous()).map(Op::handle);
            assert!(backwards.eq(members.iter().rev().copied()));
            assert_eq!(context.arguments(block), Ok(&**arguments));
            assert_eq!(context.block_region(block), Ok(model.region_of(block)));
            let is_target = model.operations.values().any(|node| node.successors.contains(&block));
            assert_eq!(context.has_predecessors(block), Ok(is_target));
        }
        for (&region, blocks) in &model.regions {
            assert!(context.blocks(region).unwrap().eq(blocks.iter().copied()));
            assert_eq!(context.region_parent(region).ok(), model.holder(region));
        }
        for (&value, &owner) in &values {
            let uses = context.uses(value).unwrap().map(|at| (at.operation, at.index as usize));
            let mut uses: Vec<_> = uses.collect();
            uses.sort();
            assert_eq!(
                (context.owner(value), uses),
                (Ok(owner), Vec::from_iter(model.uses(value)))
            );
        }
        self.operations.extend(self.model.operations.keys());
        self.blocks.extend(self.model.blocks.keys());
        self.regions.extend(self.model.regions.keys());
        self.values.extend(values.keys());
        let World { context, model, operations, blocks, .. } = &*self;
        assert!(operations.iter().all(|&it| context.op(it).is_ok() == model.node(it).is_ok()));
        assert!(
            blocks.iter().all(|it| context.arguments(*it).is_ok() == model.blocks.contains_key(it))
        );
        assert!(self.values.iter().all(|it| context.owner(*it).is_ok() == values.contains_key(it)));
    }
}

#[test]
fn random_edits_agree_with_the_model() {
    let (mut done, mut refusals) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..60 {
        println!("seed {seed}");
        let (mut rng, mut world) = (Rng::with_seed(seed), World::default());
        for _ in 0..150 {
            match world.edit(&mut rng) {
                (name, Ok(())) => done.insert(name),
                (_, Err(error)) => refusals.insert(error.to_string()),
            };
            world.compare();
        }
    }
    assert_eq!((done.len(), refusals.len()), (10, 8), "{done:?} {refusals:?}");
}
