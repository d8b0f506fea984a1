//! Strings, results and arrays as C passes them.

use std::ffi::{CStr, c_char};

use crate::{Error, Result};

/// Bytes that someone else owns. They need not end in a zero.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AccirStringRef {
    pub data: *const c_char,
    pub length: usize,
}

/// Success or failure.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AccirLogicalResult {
    pub value: i8,
}

impl AccirStringRef {
    pub unsafe fn bytes<'a>(self) -> Result<&'a [u8]> {
        unsafe { slice(self.length as isize, self.data.cast()) }
    }

    pub unsafe fn text<'a>(self) -> Result<&'a str> {
        str::from_utf8(unsafe { self.bytes() }?).map_err(Error::invalid)
    }
}

impl Default for AccirStringRef {
    fn default() -> Self {
        Self { data: c"".as_ptr(), length: 0 }
    }
}

impl<T: AsRef<[u8]> + ?Sized> From<&T> for AccirStringRef {
    fn from(bytes: &T) -> Self {
        match bytes.as_ref() {
            [] => Self::default(),
            bytes => Self { data: bytes.as_ptr().cast(), length: bytes.len() },
        }
    }
}

pub unsafe fn slice<'a, T>(count: isize, items: *const T) -> Result<&'a [T]> {
    match count {
        0 => Ok(&[]),
        1.. if !items.is_null() => Ok(unsafe { std::slice::from_raw_parts(items, count as usize) }),
        _ => Err(Error::invalid("an array is null, or its length is negative")),
    }
}

/// Refers to `length` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn accirStringRefCreate(data: *const c_char, length: usize) -> AccirStringRef {
    AccirStringRef { data, length }
}

/// Refers to the bytes before a zero. A null pointer is the empty string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirStringRefCreateFromCString(text: *const c_char) -> AccirStringRef {
    if text.is_null() {
        Default::default()
    } else {
        unsafe { CStr::from_ptr(text) }.to_bytes().into()
    }
}

/// Whether two strings have the same bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn accirStringRefEqual(left: AccirStringRef, right: AccirStringRef) -> bool {
    unsafe { matches!((left.bytes(), right.bytes()), (Ok(left), Ok(right)) if left == right) }
}

/// Whether a call succeeded.
#[unsafe(no_mangle)]
pub extern "C" fn accirLogicalResultIsSuccess(result: AccirLogicalResult) -> bool {
    result.value != 0
}

/// Whether a call failed.
#[unsafe(no_mangle)]
pub extern "C" fn accirLogicalResultIsFailure(result: AccirLogicalResult) -> bool {
    result.value == 0
}

/// Success, as a diagnostic handler may give it.
#[unsafe(no_mangle)]
pub extern "C" fn accirLogicalResultSuccess() -> AccirLogicalResult {
    AccirLogicalResult { value: 1 }
}

/// Failure, as a diagnostic handler may give it.
#[unsafe(no_mangle)]
pub extern "C" fn accirLogicalResultFailure() -> AccirLogicalResult {
    AccirLogicalResult { value: 0 }
}
