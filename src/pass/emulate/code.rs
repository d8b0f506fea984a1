//! The pieces that the pass writes its output with.

use super::abi::Function;
use super::{Pass, Step};
use crate::dialect::arith::{self, BinaryKind};
use crate::dialect::{acc, func, llvm, scf};
use crate::ir::{
    AttributeKind, Block, Builder, InsertionPoint, Op, Operation, Type, Value, Visibility,
};

impl Pass {
    /// An `i64` constant, which is shared by the whole function.
    pub(super) fn number(&mut self, value: i64) -> Value {
        let start = InsertionPoint::Start(self.function.entry);
        let build = || self.builder.at(start).constant_int(Type::I64, value.into());
        *self.function.constants.entry(value).or_insert_with(build)
    }

    /// The value of an integer, if that is a constant.
    pub(super) fn constant(&self, value: Value) -> Option<i128> {
        let constant = arith::Constant::of(self.builder.defining_op(value)?)?;
        match *self.builder.attribute_kind(constant.value) {
            AttributeKind::Integer(_, value) => Some(value),
            _ => None,
        }
    }

    /// An integer as an `i64`. An `i1` gives 0 or 1.
    pub(super) fn widen(&mut self, value: Value) -> Value {
        let is_signed = self.builder.type_of(value) != Type::I1;
        self.builder.resize_int(value, Type::I64, is_signed)
    }

    /// An optional integer operand as an `i64`.
    pub(super) fn widen_or(&mut self, value: Option<Value>, default: i64) -> Value {
        match value {
            Some(value) => self.widen(value),
            None => self.number(default),
        }
    }

    pub(super) fn binary(&mut self, kind: BinaryKind, left: Value, right: Value) -> Value {
        self.builder.binary(kind, left, right)
    }

    /// Builds at the end of the module.
    pub(super) fn define<T>(&mut self, build: impl FnOnce(&mut Builder) -> T) -> T {
        let body = self.builder.op(self.module).ok().and_then(|module| module.entry_block(0));
        build(&mut self.builder.at(InsertionPoint::End(body.unwrap_or_default())))
    }

    /// Calls the runtime, and gives the result if there is one.
    pub(super) fn call(&mut self, function: Function, arguments: &[Value]) -> Value {
        let name = self.builder.symbol(function.name());
        let (parameters, results) = function.signature();
        if self.declared.insert(function) {
            let function_type = self.builder.function_type(parameters, results);
            let visibility = Some(Visibility::Private);
            let declaration = func::Func { name, function_type, visibility, ..Default::default() };
            self.define(|builder| declaration.build(builder));
        }
        let call = self.builder.call(name, arguments, results);
        if results.is_empty() { Value::default() } else { self.builder.result(call) }
    }

    /// The address of a C string.
    pub(super) fn string(&mut self, mut bytes: Vec<u8>) -> Value {
        bytes.push(0);
        if let Some(&name) = self.strings.get(&bytes) {
            return self.builder.address_of(name);
        }
        let global = llvm::Global {
            name: self.builder.symbol(format!("accir.text.{}", self.strings.len())),
            global_type: self.builder.array_type(Type::I8, bytes.len() as u64),
            linkage: llvm::Linkage::Private,
            constant: true,
            value: Some(self.builder.string_attribute(&bytes)),
            ..Default::default()
        };
        self.define(|builder| global.build(builder));
        self.strings.insert(bytes, global.name);
        self.builder.address_of(global.name)
    }

    /// The builder's location, as the C string `file:line`.
    pub(super) fn place(&mut self) -> Value {
        let location = self.builder.location();
        let line = format!(":{}", location.line);
        self.string([self.builder.bytes(location.file), line.as_bytes()].concat())
    }

    /// Tells the runtime where its next call comes from.
    pub(super) fn locate(&mut self) {
        let place = self.place();
        self.call(Function::Locate, &[place]);
    }

    /// Stack memory for one `ty`, taken once when the function starts.
    pub(super) fn slot(&mut self, element_type: Type, alignment: Option<u64>) -> Value {
        let count = self.number(1);
        let constant = self.builder.defining_op(count).map(Op::handle).unwrap_or_default();
        llvm::Alloca { count, element_type, alignment, ..Default::default() }
            .value(&mut self.builder.at(InsertionPoint::After(constant)))
    }

    /// Runs `build` at the end of `block`, then ends that with an `scf.yield` of what it gives.
    pub(super) fn fill(
        &mut self,
        block: Block,
        build: impl FnOnce(&mut Self) -> Step<Vec<Value>>,
    ) -> Step {
        let outside = self.builder.set_insertion_point(InsertionPoint::End(block));
        let operands = build(self)?;
        scf::Yield { operands }.build(&mut self.builder);
        self.builder.set_insertion_point(outside);
        Ok(())
    }

    /// Writes a loop from the first of these `i64`s up to the second, in steps of the third.
    pub(super) fn repeat(
        &mut self,
        [lower_bound, upper_bound, step]: [Value; 3],
        body: impl FnOnce(&mut Self, Value) -> Step,
    ) -> Step {
        let repeat = scf::For { lower_bound, upper_bound, step, ..Default::default() };
        let repeat = repeat.build(&mut self.builder);
        let block = self.builder.add_block(repeat, 0, &[Type::I64]);
        let index = self.builder.argument(block, 0);
        self.fill(block, |pass| body(pass, index).map(|()| Vec::new()))
    }

    /// Writes code that runs only if `condition` holds or is absent.
    pub(super) fn when(
        &mut self,
        condition: Option<Value>,
        body: impl FnOnce(&mut Self) -> Step,
    ) -> Step {
        let Some(condition) = condition else { return body(self) };
        let branch = scf::If { condition, results: Vec::new() }.build(&mut self.builder);
        let block = self.builder.add_block(branch, 0, &[]);
        self.fill(block, |pass| body(pass).map(|()| Vec::new()))
    }

    /// Moves the region of `construct` to the insertion point and rewrites it, with `arguments`
    /// for those of its block. Gives what it yields.
    pub(super) fn inline(&mut self, construct: Operation, arguments: &[Value]) -> Step<Vec<Value>> {
        let op = self.builder.op(construct)?;
        let region = op.region(0)?;
        let entry = op.entry_block(0).ok_or("its region is empty")?;
        let (ends, body): (Vec<_>, Vec<_>) =
            op.children().map(Op::handle).partition(|&child| self.ends_region(child));
        let parameters = self.builder.arguments(entry)?.to_vec();
        for (&parameter, &argument) in parameters.iter().zip(arguments) {
            self.builder.replace_all_uses(parameter, argument)?;
        }
        let body = self.hoist_slots(entry, body)?;
        if let (&[end], None) = (&ends[..], self.builder.next_block(entry)?) {
            body.iter().for_each(|&operation| self.builder.place(operation));
            self.rewrite_moved(&body)?;
            let yielded = self.builder.op(end)?.operands().to_vec();
            self.builder.erase(end)?;
            return Ok(yielded);
        }
        let wrapper = scf::ExecuteRegion::default().build(&mut self.builder);
        let start = self.builder.add_block(wrapper, 0, &[]);
        let target = self.builder.region(wrapper, 0);
        self.builder.move_blocks(region, target, None)?;
        self.builder.at(InsertionPoint::End(start)).br(entry, arguments);
        for end in ends {
            scf::Yield::default().build(&mut self.builder.at(InsertionPoint::Before(end)));
            self.builder.erase(end)?;
        }
        self.rewrite_moved(&body).map(|()| Vec::new())
    }

    fn ends_region(&self, operation: Operation) -> bool {
        self.builder.op(operation).is_ok_and(|op| acc::Yield::is(op) || acc::Terminator::is(op))
    }

    /// Rewrites ops that have just been put in place, and carries on where it was.
    pub(super) fn rewrite_moved(&mut self, operations: &[Operation]) -> Step {
        let point = self.builder.insertion_point();
        let location = self.builder.location();
        let current = self.current;
        self.rewrite_all(operations)?;
        self.current = current;
        self.builder.set_insertion_point(point);
        self.builder.set_location(location);
        Ok(())
    }

    /// Moves the slots in `block` to the start of the function, where no loop repeats them, and
    /// gives the rest of `operations`.
    pub(super) fn hoist_slots(
        &mut self,
        block: Block,
        operations: Vec<Operation>,
    ) -> Step<Vec<Operation>> {
        let mut rest = Vec::with_capacity(operations.len());
        for operation in operations {
            let op = self.builder.op(operation)?;
            let is_slot = |alloca: &llvm::Alloca| {
                op.block() == Some(block) && self.constant(alloca.count) == Some(1)
            };
            let Some(alloca) = llvm::Alloca::of(op).filter(is_slot) else {
                rest.push(operation);
                continue;
            };
            let slot = self.slot(alloca.element_type, alloca.alignment);
            self.replace(operation, slot)?;
            self.builder.erase(operation)?;
        }
        Ok(rest)
    }

    /// Makes the users of an op's result use `value`.
    pub(super) fn replace(&mut self, operation: Operation, value: Value) -> Step {
        let result = self.builder.op(operation)?.result(0)?;
        Ok(self.builder.replace_all_uses(result, value)?)
    }
}
