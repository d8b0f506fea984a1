//! The emulated devices, each with its own memory, and the OpenACC runtime library on top of them.
//!
//! A program that has been through [`emulate`](crate::pass::emulate) is linked with the [`shim`]
//! into a shared object, which [`run`] loads into this process. From then on the process is the
//! program's. Addresses come from that program and are trusted as a C library trusts them.

#![allow(unsafe_code, reason = "the runtime works on the memory of a C program")]

mod api;
mod calls;
mod data;
mod device;
mod launch;
mod machine;
mod memory;
mod process;
mod report;
mod section;
mod table;

pub use process::{run, shim};

/// How to run a program.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The gangs in each dimension that has a gang loop, where the program does not say.
    pub gangs: u32,
    /// Takes a line for each allocation, transfer and launch, and last the totals.
    pub trace: Option<fn(&str)>,
    /// Takes the reason why the program is being stopped.
    pub error: fn(&str),
}
