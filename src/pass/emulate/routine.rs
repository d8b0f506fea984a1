//! `routine`: the level of a function, and the calls that `bind` redirects on the device.

use rustc_hash::{FxHashMap, FxHashSet};

use super::abi::Function;
use super::device::keys;
use super::{Pass, Step};
use crate::dialect::arith::IntegerPredicate;
use crate::dialect::{acc, func, llvm, scf};
use crate::ir::{Op, Operation, Symbol, Type, Value, Visibility};

/// The attribute of a function that has a `routine` directive.
pub(super) const MARK: &str = "acc.routine_info";

/// What the module's `routine` directives say for the emulated device, by function.
#[derive(Default)]
pub(super) struct Routines {
    gang: FxHashSet<Symbol>,
    binds: FxHashMap<Symbol, Symbol>,
}

impl Routines {
    pub(super) fn is_gang(&self, function: Symbol) -> bool {
        self.gang.contains(&function)
    }

    pub(super) fn calls_gang_routine(&self, op: Op<'_>) -> bool {
        direct_call(op).is_some_and(|call| self.is_gang(call.callee))
    }
}

/// A call by name, in either dialect.
fn direct_call(op: Op<'_>) -> Option<func::Call> {
    func::Call::of(op).or_else(|| {
        let call = llvm::Call::of(op)?;
        Some(func::Call {
            callee: call.callee?,
            arguments: call.operands,
            argument_attributes: call.argument_attributes,
            result_attributes: call.result_attributes,
            results: call.result.into_iter().collect(),
        })
    })
}

impl Pass {
    pub(super) fn read_routines(&mut self, members: &[Operation]) {
        for op in members.iter().filter_map(|&member| acc::Routine::read(&self.builder, member)) {
            let keys = keys!(op, bind_symbol, bind_string, gang, worker, vector, seq);
            // A general level that some group overrides is keyed `star`.
            let is_gang = |key| {
                let is_lower = [&op.worker, &op.vector, &op.seq].iter().any(|it| it.contains(key));
                (is_lower || op.gang.contains(key)).then_some(!is_lower)
            };
            if keys.find(is_gang) == Some(true) {
                self.routines.gang.insert(op.function);
            }
            let bind = keys.find(|key| {
                op.bind_symbol.get(key).copied().or(op.bind_string.get(key).copied().map(Symbol))
            });
            self.routines.binds.extend(bind.map(|target| (op.function, target)));
        }
    }

    pub(super) fn call_site(&mut self, operation: Operation) -> Step {
        let op = self.builder.op(operation)?;
        let Some(call) = direct_call(op) else { return Ok(()) };
        // The target itself may be a wrapper that calls the original.
        let is_other = |target: &&Symbol| ![call.callee, self.function.name].contains(target);
        if let Some(&target) = self.routines.binds.get(&call.callee).filter(is_other) {
            return self.bind(operation, func::Call { callee: target, ..call });
        }
        let name = self.builder.bytes(call.callee.0);
        let is_external = || op.resolve(call.callee).is_some_and(|it| it.entry_block(0).is_none());
        if name.starts_with(b"acc_") && name != b"acc_on_device" && is_external() {
            self.locate();
        }
        Ok(())
    }

    /// Makes the call `bound` on the device, and the `original` on the host.
    fn bind(&mut self, original: Operation, bound: func::Call) -> Step {
        let on_device = self.call(Function::OnDevice, &[]);
        let zero = self.number(0);
        let condition = self.builder.cmpi(IntegerPredicate::Ne, on_device, zero);
        let branch =
            scf::If { condition, results: bound.results.to_vec() }.build(&mut self.builder);
        let [device, host] = [0, 1].map(|region| self.builder.add_block(branch, region, &[]));
        let old = self.results(original)?;
        let new = self.results(branch)?;
        for (&old, &new) in old.iter().zip(&new) {
            self.builder.replace_all_uses(old, new)?;
        }
        self.fill(device, |pass| pass.call_target(bound).and_then(|call| pass.results(call)))?;
        self.fill(host, |pass| {
            pass.builder.place(original);
            Ok(old)
        })
    }

    /// Calls a function that may be of either dialect, or not declared yet.
    fn call_target(&mut self, call: func::Call) -> Step<Operation> {
        let parameters: Vec<Type> =
            call.arguments.iter().map(|&it| self.builder.type_of(it)).collect();
        let function_type = self.builder.function_type(&parameters, &call.results);
        let Some(target) = self.builder.lookup_symbol(self.module, call.callee)? else {
            let declaration = func::Func {
                name: call.callee,
                function_type,
                visibility: Some(Visibility::Private),
                argument_attributes: call.argument_attributes.clone(),
                result_attributes: call.result_attributes.clone(),
                linkage: None,
            };
            self.define(|builder| declaration.build(builder));
            return Ok(call.build(&mut self.builder));
        };
        let target = self.builder.op(target)?;
        if func::Func::of(target).is_some_and(|target| target.function_type == function_type) {
            return Ok(call.build(&mut self.builder));
        }
        let target_type = llvm::Func::of(target).map(|target| target.function_type);
        let signature = target_type.and_then(|ty| self.builder.signature(ty)).filter(|it| {
            *it.results == *call.results
                && parameters.starts_with(&it.parameters)
                && (it.variadic || it.parameters.len() == parameters.len())
        });
        let is_variadic = signature.ok_or("the target of `bind` has another type")?.variadic;
        let call = llvm::Call {
            callee: Some(call.callee),
            operands: call.arguments,
            variadic_type: target_type.filter(|_| is_variadic),
            argument_attributes: call.argument_attributes,
            result_attributes: call.result_attributes,
            result: call.results.first().copied(),
        };
        Ok(call.build(&mut self.builder))
    }

    fn results(&self, operation: Operation) -> Step<Vec<Value>> {
        Ok(self.builder.op(operation)?.results().to_vec())
    }
}
