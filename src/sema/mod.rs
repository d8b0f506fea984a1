//! Resolves each construct once: its variables, their implicit attributes, its loops and modes.
//!
//! A host parses a translation unit and hands over its directives as [`Site`]s. [`resolve`] asks
//! it about the code around them through [`HostInfo`], and gives the [`Program`] that checks,
//! reports and the emitter all read. Nothing here builds IR or knows a language.

mod atomic;
mod construct;
mod data;
mod event;
mod form;
mod host;
mod implicit;
mod nest;
mod nested;
mod program;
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
pub use schedule::{Level, Schedule};
pub use site::{Designator, Length, Operand, Reference, Site, Subscript};
pub use types::{Extent, Field, Layout, Scalar, Type, TypeKind};

use rustc_hash::FxHashSet;

use crate::source::Diagnostics;

/// Resolves the directives of a translation unit. `sites` are in source order, and a
/// [`ConstructId`] is an index into them.
pub fn resolve(host: &dyn HostInfo, sites: Vec<Site>, diagnostics: &mut Diagnostics) -> Program {
    let construct = |site| Construct::new(host, site, diagnostics);
    let mut program = Program::new(sites.into_iter().map(construct).collect());
    data::find_attachments(host, &mut program.constructs);
    // A function is traced when its first directive comes up, and is then still in the cache.
    let mut traced = FxHashSet::default();
    for id in program.ids() {
        program.prefetch_after(id);
        let Site { function, routine, .. } = program[id].site;
        for function in
            function.into_iter().chain(routine).filter(|&function| traced.insert(function))
        {
            trace::run(host, &mut program, function);
        }
        program.construct_mut(id).atomic =
            form::resolve_atomic(host, &program[id].site, diagnostics);
        nest::resolve(host, &mut program, id, diagnostics);
    }
    implicit::resolve(host, &mut program);
    program
}
