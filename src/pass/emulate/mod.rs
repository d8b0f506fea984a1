//! Turns the `acc` dialect into plain code and calls of a runtime, so that a module can be run.
//!
//! The output has only the `func`, `arith`, `cf`, `scf` and `llvm` dialects. A compute region stays
//! where it is and runs once for each gang, on the device addresses that its data ops give. Queues
//! run at once, in program order. [`abi`] lists what the runtime must provide.
//!
//! Ops are visited from the outside in, and each is moved at most once.

pub mod abi;
mod atomic;
mod code;
mod compute;
mod data;
mod declare;
mod device;
mod gangs;
mod loops;
mod pieces;
mod recipe;
mod routine;
mod section;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dialect::{acc, func, llvm};
use crate::ir::{
    self, Block, Builder, Context, Fault, InsertionPoint, Location, Op, Operation, Symbol, Value,
};
use crate::stack;

/// Rewrites a valid module. After a fault, the module must not be used.
pub fn emulate(context: &mut Context, module: Operation) -> Result<(), Fault> {
    let mut pass =
        Pass { builder: Builder::new(std::mem::take(context)), module, ..Pass::default() };
    let outcome = pass.run();
    let outcome = outcome.and(pass.builder.error().map_or(Ok(()), |error| Err(error.into())));
    *context = std::mem::take(pass.builder.context_mut());
    let (operation, location) = pass.current;
    outcome.map_err(|Refusal(why)| Fault {
        operation,
        location,
        message: format!("cannot emulate this operation: {why}"),
    })
}

/// Why the current op cannot be emulated.
struct Refusal(String);

type Step<T = ()> = Result<T, Refusal>;

impl From<ir::Error> for Refusal {
    fn from(error: ir::Error) -> Self {
        Refusal(error.to_string())
    }
}

impl From<&str> for Refusal {
    fn from(why: &str) -> Self {
        Refusal(why.to_owned())
    }
}

#[derive(Default)]
struct Pass {
    builder: Builder,
    module: Operation,
    /// The op that is being rewritten.
    current: (Operation, Location),
    /// The runtime's functions that have been declared.
    declared: FxHashSet<abi::Function>,
    /// The global that holds each C string.
    strings: FxHashMap<Vec<u8>, Symbol>,
    routines: routine::Routines,
    function: Function,
}

/// What is known about the function that is being rewritten.
#[derive(Default)]
struct Function {
    name: Symbol,
    entry: Block,
    /// The constants that have been put at its start.
    constants: FxHashMap<i64, Value>,
    /// By the address that has replaced each entry op's result.
    entries: FxHashMap<Value, data::Entry>,
    /// The global that each address from the runtime stands for.
    globals: FxHashMap<Value, Symbol>,
    gangs: gangs::Gangs,
    /// The ops that others may still read, in the order of their definitions.
    spent: Vec<Operation>,
    /// Whether it is the constructor or destructor of a global's `declare`.
    is_global_action: bool,
}

impl Pass {
    fn run(&mut self) -> Step {
        let members = self.children(self.module)?;
        self.read_routines(&members);
        let functions = self.outline_global_actions(&members)?;
        for (function, is_global_action) in functions {
            self.rewrite_function(function, is_global_action)?;
        }
        members.into_iter().try_for_each(|member| self.strip(member))
    }

    fn rewrite_function(&mut self, function: Operation, is_global_action: bool) -> Step {
        let op = self.builder.op(function)?;
        let (Some(name), Some(entry)) = (op.symbol(), op.entry_block(0)) else { return Ok(()) };
        let gangs = self.plan_gangs(op);
        self.function = Function { name, entry, gangs, is_global_action, ..Function::default() };
        self.rewrite_all(&self.children(function)?)?;
        while let Some(operation) = self.function.spent.pop() {
            self.visit(operation)?;
            self.builder.erase(operation)?;
        }
        Ok(())
    }

    fn rewrite_all(&mut self, operations: &[Operation]) -> Step {
        operations.iter().try_for_each(|&operation| stack::grow(|| self.rewrite(operation)))
    }

    fn rewrite(&mut self, operation: Operation) -> Step {
        self.visit(operation)?;
        let op = self.builder.op(operation)?;
        if op.name().starts_with("acc.") {
            self.rewrite_acc(operation)
        } else if func::Call::is(op) || llvm::Call::is(op) {
            self.call_site(operation)
        } else if let Some(address) = llvm::AddressOf::of(op) {
            self.global_address(operation, address.global)
        } else {
            self.builder.remove_attribute(operation, declare::MARK)?;
            self.rewrite_all(&self.children(operation)?)
        }
    }

    fn rewrite_acc(&mut self, operation: Operation) -> Step {
        let op = self.builder.op(operation)?;
        macro_rules! dispatch {
            ($($parts:ident => $method:ident,)*) => {
                $(if let Some(parts) = acc::$parts::of(op) {
                    self.$method(operation, &parts)?;
                } else)* if !(acc::Bounds::is(op) || acc::Wait::is(op)) {
                    return Err("it has no meaning here".into());
                }
            };
        }
        // An entry op is left to the construct that uses it, which has the condition.
        dispatch! {
            DataEntry => unconditional_entry,
            DataExit => exit,
            GetBound => get_bound,
            Compute => compute,
            Loop => loop_construct,
            Data => data_region,
            HostData => host_data,
            DynamicData => dynamic_data,
            Update => update,
            DeclareEnter => declare_enter,
            DeclareExit => declare_exit,
            AtomicRead => atomic_read,
            AtomicWrite => atomic_write,
            AtomicUpdate => atomic_update,
            AtomicCapture => atomic_capture,
            Runtime => init_or_shutdown,
            Set => set,
        }
        self.function.spent.push(operation);
        Ok(())
    }

    /// Makes new ops go before `operation`, and faults point at it.
    fn visit(&mut self, operation: Operation) -> Step {
        let location = self.builder.op(operation)?.location();
        self.current = (operation, location);
        self.builder.set_location(location);
        self.builder.set_insertion_point(InsertionPoint::Before(operation));
        Ok(())
    }

    fn children(&self, operation: Operation) -> Step<Vec<Operation>> {
        Ok(self.builder.op(operation)?.children().map(Op::handle).collect())
    }

    /// Removes what is left of the dialect on a member of the module.
    fn strip(&mut self, member: Operation) -> Step {
        if self.builder.op(member)?.name().starts_with("acc.") {
            return Ok(self.builder.erase(member)?);
        }
        self.builder.remove_attribute(member, declare::MARK)?;
        self.builder.remove_attribute(member, routine::MARK)?;
        Ok(())
    }
}
