//! Lowers resolved directives to the `acc` dialect, for any [`Host`].
//!
//! A host lowers its own statements, and calls [`construct`] at each directive. The emitter calls
//! back for expressions, addresses and the body. It checks nothing: it takes only a program for
//! which [`check`](mod@crate::check) found no error.

mod arithmetic;
mod atomic;
mod binding;
mod clauses;
mod data;
mod declare;
mod executable;
mod host;
mod iteration;
mod loops;
mod place;
mod recipe;
mod reduction;
mod region;
mod routine;
mod section;
mod values;

pub use binding::Binding;
pub use host::{Host, State};
pub use place::Amount;
pub use values::{INDEX, UNSIGNED};

use crate::code::Code;
use crate::directive::DirectiveKind::*;
use crate::ir::{Operation, Value};
use crate::sema::{
    ConstructId, Expression, Function, HostInfo, LoopControl, Operator, Program, Type, Variable,
};

/// Emits a directive that stands in a function, with its body.
pub fn construct<'a>(host: &mut impl Host<'a>, id: ConstructId) {
    let mut emitter = Emitter::new(host);
    emitter.program.prefetch_after(id);
    let construct = &emitter.program[id];
    emitter.code().locate(construct.directive().span);
    match construct.kind() {
        Parallel | Serial | Kernels | ParallelLoop | SerialLoop | KernelsLoop => {
            emitter.compute(id)
        }
        Data | HostData => emitter.data_region(id),
        Loop => emitter.loop_construct(id, &[]),
        Atomic => emitter.atomic(id),
        EnterData | ExitData | Update => emitter.data_directive(id),
        Wait => emitter.wait(id),
        Init | Shutdown | Set => emitter.device_directive(id),
        Cache => emitter.cache(id),
        Declare => emitter.declare(id),
        Routine => {}
    }
}

/// Emits what has to happen on one way out of the scope of a `declare` or a `cache`.
pub fn leave_scope<'a>(host: &mut impl Host<'a>, id: ConstructId) {
    Emitter::new(host).undeclare(id);
}

/// Notes that the text of that scope has ended.
pub fn close_scope<'a>(host: &mut impl Host<'a>, id: ConstructId) {
    Emitter::new(host).forget(id);
}

/// Marks the op of a function that is a routine. A host calls this for every function's op.
pub fn annotate_function<'a>(host: &mut impl Host<'a>, function: Function, op: Operation) {
    Emitter::new(host).routine(function, op);
}

/// Marks the op of a global that `declare` names. A host calls this for every global's op.
pub fn annotate_global<'a>(host: &mut impl Host<'a>, variable: Variable, op: Operation) {
    Emitter::new(host).mark_declared(variable, op);
}

/// Emits what the directives ask for outside all functions, and asks the host for the symbols of
/// the functions and globals that they name.
pub fn file_scope<'a>(host: &mut impl Host<'a>) {
    let mut emitter = Emitter::new(host);
    emitter.global_declares();
    emitter.require_routines();
}

/// A value of type `from` as a `to`, by the rules that the emitter follows itself.
pub fn convert<'a>(host: &mut impl Host<'a>, value: Value, from: Type, to: Type) -> Value {
    Emitter::new(host).retype(value, from, to)
}

/// An `i64` as a `to`.
pub fn from_index<'a>(host: &mut impl Host<'a>, value: Value, to: Type) -> Value {
    Emitter::new(host).as_type(value, INDEX, to)
}

/// An operation on two values of type `ty`, or on a pointer and an `i64`.
pub fn operate<'a>(
    host: &mut impl Host<'a>,
    operator: Operator,
    ty: Type,
    operands: [Value; 2],
) -> Value {
    Emitter::new(host).operate(operator, ty, operands)
}

/// Evaluates a header that counts [through](crate::sema::Comparison::Through) its bound. Gives
/// the first value, and as `i64`s the number of trips and the step.
pub fn count_through<'a>(
    host: &mut impl Host<'a>,
    start: Expression,
    control: LoopControl,
) -> (Value, Value, Value) {
    Emitter::new(host).count_through(start, control)
}

/// A host while the emitter is at work. Each file of this module adds the methods for its job.
struct Emitter<'h, 'a, H> {
    host: &'h mut H,
    program: &'a Program,
    info: &'a dyn HostInfo,
}

impl<'h, 'a, H: Host<'a>> Emitter<'h, 'a, H> {
    fn new(host: &'h mut H) -> Self {
        let &mut State { program, info, .. } = host.state();
        Emitter { host, program, info }
    }

    fn code(&mut self) -> &mut Code<'a> {
        self.host.code()
    }

    fn state(&mut self) -> &mut State<'a> {
        self.host.state()
    }
}
