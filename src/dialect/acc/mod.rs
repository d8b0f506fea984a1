//! The `acc` dialect, as MLIR 22's `OpenACCOps.td` defines it.

mod argument;
mod atomic;
mod attributes;
mod construct;
mod data;
mod executable;
mod keyed;
mod loops;
mod recipe;
mod routine;

pub use argument::{Gang, WaitArgument};
pub use atomic::*;
pub use attributes::*;
pub use construct::*;
pub use data::*;
pub use executable::*;
pub use keyed::Keyed;
pub use loops::*;
pub use recipe::*;
pub use routine::*;

use crate::ir::Definition;

pub(super) const ALL: &[&[Definition]] = &[
    Bounds::DEFINITIONS,
    GetBound::DEFINITIONS,
    DataEntry::DEFINITIONS,
    DataExit::DEFINITIONS,
    Recipe::DEFINITIONS,
    Compute::DEFINITIONS,
    Data::DEFINITIONS,
    HostData::DEFINITIONS,
    Loop::DEFINITIONS,
    Yield::DEFINITIONS,
    Terminator::DEFINITIONS,
    DynamicData::DEFINITIONS,
    Update::DEFINITIONS,
    Wait::DEFINITIONS,
    Runtime::DEFINITIONS,
    Set::DEFINITIONS,
    AtomicRead::DEFINITIONS,
    AtomicWrite::DEFINITIONS,
    AtomicUpdate::DEFINITIONS,
    AtomicCapture::DEFINITIONS,
    DeclareEnter::DEFINITIONS,
    DeclareExit::DEFINITIONS,
    GlobalAction::DEFINITIONS,
    Routine::DEFINITIONS,
];
