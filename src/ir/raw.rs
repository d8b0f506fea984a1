//! Handles as plain numbers, which can pass through another language.

use slotmap::{Key, KeyData};

use super::{Attribute, Block, Operation, Region, Text, Type, Value};

/// A handle that fits in 64 bits. A number means something only in the context that it came from.
pub trait RawHandle: Copy {
    /// The handle's number.
    fn to_raw(self) -> u64;

    /// The handle that has this number.
    fn from_raw(raw: u64) -> Self;
}

macro_rules! raw_handles {
    (keys: $($key:ident),*; interned: $($interned:ident),*;) => {
        $(impl RawHandle for $key {
            fn to_raw(self) -> u64 {
                self.data().as_ffi()
            }

            fn from_raw(raw: u64) -> Self {
                KeyData::from_ffi(raw).into()
            }
        })*

        $(impl RawHandle for $interned {
            fn to_raw(self) -> u64 {
                self.0.into()
            }

            fn from_raw(raw: u64) -> Self {
                Self(raw as u32)
            }
        })*
    };
}

raw_handles! {
    keys: Operation, Block, Region, Value;
    interned: Type, Attribute, Text;
}
