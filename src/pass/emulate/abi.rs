//! What emulated code and the runtime agree on: the functions, and the numbers passed to them.
//!
//! Every argument is a pointer or an `i64`. A data op is described by a [`Descriptor`] on the
//! stack, which its entry and its exit share.

use std::ffi::c_char;

use crate::ir::Type;

/// Stands for a number that the directive leaves to the runtime.
pub const UNSPECIFIED: i64 = i64::MIN;

/// The byte that fills memory which the program has not set. As part of any number it is huge, and
/// unlike a NaN it fails a test such as `fabs(x - expected) > tolerance`.
pub const POISON: u8 = 0x7b;

macro_rules! functions {
    ($($(#[$doc:meta])* $function:ident = $name:literal ($($parameter:ident),*) $(-> $result:ident)?;)*) => {
        /// A function of the runtime that the pass calls.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Function {
            $($(#[$doc])* $function,)*
        }

        impl Function {
            /// Every function.
            pub const ALL: &[Self] = &[$(Self::$function),*];

            /// Its symbol.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$function => concat!("__accir_", $name),)*
                }
            }

            /// The types of its parameters and of its results.
            pub(super) fn signature(self) -> (&'static [Type], &'static [Type]) {
                match self {
                    $(Self::$function => (&[$(Type::$parameter),*], &[$(Type::$result)?]),)*
                }
            }
        }
    };
}

functions! {
    /// Takes the `file:line` of what follows.
    Locate = "locate"(PTR);
    /// Takes a descriptor and an [`Action`], and gives the base address that the construct uses.
    Enter = "enter"(PTR, I64) -> PTR;
    /// Takes the descriptor of an entry, and an [`Action`].
    Exit = "exit"(PTR, I64);
    /// Takes a descriptor and its entry's result for each of two sections of one array, which a
    /// compute region is about to reach through the first result.
    Share = "share"(PTR, PTR, PTR, PTR);
    /// Starts a compute region. Takes whether to offload it and the gangs in each dimension, and
    /// gives how often to run the body.
    Launch = "launch"(I64, I64, I64, I64) -> I64;
    /// Takes the number of the gang that runs next.
    StartGang = "start_gang"(I64);
    /// Ends a compute region.
    Finish = "finish"();
    /// Gives the running gang's position in a dimension, of which the first is 1.
    GangIndex = "gang_index"(I64) -> I64;
    /// Gives the number of gangs in a dimension.
    GangCount = "gang_count"(I64) -> I64;
    /// Gives 1 on the device, and 0 on the host.
    OnDevice = "on_device"() -> I64;
    /// Takes a declared global's address, size and name and whether it is a `link`, and gives the
    /// address of the copy that the running code sees.
    Global = "global"(PTR, I64, PTR, I64) -> PTR;
    /// Takes a [`device_type`] and a device's number, and makes that the current device.
    Select = "select"(I64, I64);
    /// Takes a [`device_type`] and a device's number, and frees that device's data.
    Shutdown = "shutdown"(I64, I64);
    /// Takes the default queue.
    DefaultAsync = "default_async"(I64);
}

/// The data that a clause names. Its [`Dimension`]s follow it in memory, outermost first.
#[derive(Debug)]
#[repr(C)]
pub struct Descriptor {
    /// The host's base address.
    pub base: usize,
    /// The address of the pointer that holds `base`, or 0.
    pub pointer: usize,
    /// The clause's argument, as the source has it.
    pub name: *const c_char,
    /// `file:line`.
    pub place: *const c_char,
    /// A set of [`flag`]s.
    pub flags: i64,
    /// The bytes in an element of the innermost dimension, or in all if there is none.
    pub element_size: usize,
    /// The number of dimensions.
    pub rank: usize,
}

/// One dimension of a section.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Dimension {
    /// The first index.
    pub lower: i64,
    /// The number of indices.
    pub extent: i64,
    /// The bytes from one index to the next.
    pub stride: i64,
    /// Not 0 if the dimension starts at a pointer that the outer one selects.
    pub is_row: i64,
}

macro_rules! actions {
    ($($action:ident,)*) => {
        /// What a data op does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(i64)]
        pub enum Action {
            $(#[doc = concat!("That of the `", stringify!($action), "` op.")] $action,)*
        }
    };
}

actions! {
    Copyin, Create, Present, NoCreate, Attach, GetDeviceptr, UpdateDevice, UseDevice,
    Copyout, Delete, Detach, UpdateHost,
}

/// The bits of [`Descriptor::flags`].
pub mod flag {
    /// The construct's `if` and `self` let it use the device.
    pub const ACTIVE: i64 = 1;
    /// The structured reference count is meant, not the dynamic one.
    pub const STRUCTURED: i64 = 1 << 1;
    /// No clause names the data.
    pub const IMPLICIT: i64 = 1 << 2;
    /// New device memory starts as zeros.
    pub const ZERO: i64 = 1 << 3;
    /// The data is copied in even if it is present.
    pub const ALWAYS_IN: i64 = 1 << 4;
    /// The data is copied out even if it stays present.
    pub const ALWAYS_OUT: i64 = 1 << 5;
    /// The dynamic count drops to zero.
    pub const FINALIZE: i64 = 1 << 6;
    /// Absent data is no error.
    pub const IF_PRESENT: i64 = 1 << 7;
    /// The data is on every device for the whole run.
    pub const GLOBAL: i64 = 1 << 8;
    /// The section is a pointer's target, whose size is not known.
    pub const TARGET: i64 = 1 << 9;
}

/// The values of `acc_device_t`.
#[allow(missing_docs)]
pub mod device_type {
    pub const CURRENT: i32 = -1;
    pub const NONE: i32 = 0;
    pub const DEFAULT: i32 = 1;
    pub const HOST: i32 = 2;
    pub const NOT_HOST: i32 = 4;
    pub const NVIDIA: i32 = 5;
    pub const RADEON: i32 = 8;
    pub const MULTICORE: i32 = 9;
}
