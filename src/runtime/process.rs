//! Handing this process over to a program.

use std::convert::Infallible;
use std::ffi::{CString, c_char, c_int};
use std::fs::File;
use std::os::fd::AsRawFd;
use std::sync::OnceLock;

use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};

use super::machine::{self, Machine};
use super::{Options, api, calls, launch};
use crate::pass::emulate::abi::Function;

/// The program's stack, which has to hold each gang's private arrays.
const STACK: usize = 1 << 30;

static OPTIONS: OnceLock<Options> = OnceLock::new();

unsafe extern "C" {
    static environ: *const *const c_char;
}

/// LLVM IR that defines each of the runtime's functions as a jump to its code in this process.
///
/// They all take and give integers and pointers in registers, so one signature forwards any of
/// them. The definitions are weak, so a program may use the names for its own functions.
pub fn shim() -> String {
    let own = Function::ALL.iter().map(|&function| (function.name(), calls::address(function)));
    let functions = own.chain(api::routines()).chain([("accir.end", end as *const ())]);
    let registers = "i64 %a, i64 %b, i64 %c, i64 %d, i64 %e";
    let definitions = functions.map(|(name, code)| {
        format!(
            "define weak i64 @{name}({registers}) {{\n  \
             %r = musttail call i64 inttoptr (i64 {} to ptr)({registers})\n  ret i64 %r\n}}\n",
            code as usize
        )
    });
    // The destructor with the lowest priority runs last.
    let destructors = "@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] \
                       [{ i32, ptr, ptr } { i32 1, ptr @accir.end, ptr null }]\n";
    definitions.collect::<String>() + destructors
}

/// Runs the constructors and the `main` of a shared object, and exits as that program does.
///
/// The object must have been linked with this process's [`shim`]. Its file need have no name any
/// more. This returns only if the object cannot be loaded.
pub fn run(object: File, arguments: &[CString], options: Options) -> Result<Infallible, String> {
    OPTIONS.get_or_init(|| options);
    machine::with(Machine::read_environment);
    set_signals();
    let mut vector: Vec<_> = arguments.iter().map(|it| it.clone().into_raw()).collect();
    vector.push(std::ptr::null_mut());
    type Main = unsafe extern "C" fn(c_int, *mut *mut c_char, *const *const c_char) -> c_int;
    let describe = |error: libloading::Error| {
        std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string)
    };
    stacker::grow(STACK, || {
        let path = format!("/proc/self/fd/{}", object.as_raw_fd());
        // SAFETY: running the user's program is what was asked for, and C fixes the type of `main`.
        unsafe {
            let library = Library::open(Some(&path), RTLD_NOW | RTLD_LOCAL).map_err(describe)?;
            drop(object);
            let main = library.get::<Main>(b"main").map_err(describe)?;
            // C promises this at the start.
            *libc::__errno_location() = 0;
            libc::exit(main(arguments.len() as c_int, vector.as_mut_ptr(), environ))
        }
    })
}

pub(super) fn options() -> Options {
    OPTIONS.get().copied().unwrap_or(Options { gangs: 1, trace: None, error: |_| {} })
}

/// Ends the program after what it has printed so far, without running more of its code.
pub(super) fn stop(why: &str) -> ! {
    // SAFETY: a null stream stands for all of them.
    unsafe { libc::fflush(std::ptr::null_mut()) };
    (options().error)(why);
    // SAFETY: `_exit` has no precondition.
    unsafe { libc::_exit(1) }
}

extern "C" fn end() {
    machine::with(|machine| machine.finish());
}

/// Undoes what Rust's start-up did to signals, and has a fault name its region or its data.
fn set_signals() {
    // SAFETY: the action is fully set, and its handler has the type that its flags call for.
    unsafe {
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = on_fault as *const () as usize;
        action.sa_flags = libc::SA_RESETHAND | libc::SA_ONSTACK;
        for signal in [libc::SIGSEGV, libc::SIGBUS] {
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}

extern "C" fn on_fault(signal: c_int) {
    if let Some(why) = launch::explain_fault() {
        (options().error)(&why);
    }
    // SAFETY: the handler has been reset, so this ends the process as the signal would have.
    unsafe { libc::raise(signal) };
}
