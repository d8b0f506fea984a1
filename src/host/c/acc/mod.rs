//! C as a host of OpenACC: the answers that the core needs about a parsed translation unit.

mod atomic;
mod info;
mod loops;
mod update;
mod walk;

pub use info::Info;
