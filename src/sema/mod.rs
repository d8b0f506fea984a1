//! Resolves each construct once: its variables, their implicit attributes, its loops and modes.
//!
//! A host parses a translation unit and hands over its directives as [`Site`]s. [`resolve()`] asks
//! it about the code around them through [`HostInfo`], and gives the [`Program`] that checks,
//! reports and the emitter all read. Nothing here builds IR or knows a language.

mod atomic;
mod construct;
mod count;
mod data;
mod event;
mod form;
mod host;
mod implicit;
mod nest;
mod nested;
mod program;
mod resolve;
mod schedule;
mod site;
mod trace;
mod types;

pub use atomic::{Assignments, Update, atomic_form, chain};
pub use construct::{Construct, ConstructId};
pub use data::{Bounds, DataItem, Dimension, Origin, Reason};
pub use event::{Access, Event, JumpKind, Node, Part, Use};
pub use form::{
    AtomicAction, AtomicCapture, AtomicForm, AtomicStep, Comparison, Irregularity, LoopControl,
    LoopForm, Operator, StatementInfo, StatementKind,
};
pub use host::{
    Expression, Function, FunctionInfo, HostInfo, Scope, Statement, Storage, Variable, VariableInfo,
};
pub use nest::{CountedLoop, LoopNest};
pub use nested::Nested;
pub use program::{Branch, FunctionBody, Program, Step};
pub use resolve::{Batch, resolve};
pub use schedule::{Level, Schedule};
pub use site::{Designator, Length, Operand, Reference, Site, Subscript};
pub use types::{Extent, Field, Layout, Scalar, Type, TypeKind};
