//! The way into every function: handles are checked, and errors and panics stay on this side.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind};

use accir::ir;

use crate::support::{AccirLogicalResult, AccirStringRef, slice};
use crate::{Error, Handle, Id, Result, Session, State};

thread_local! {
    static LAST_ERROR: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Why this thread's latest call failed, or an empty string if it did not. The text lasts until the
/// next call. Null tests, equality and `accirStringRef` functions do not count as calls.
#[unsafe(no_mangle)]
pub extern "C" fn accirGetLastError() -> AccirStringRef {
    LAST_ERROR.try_with(|text| text.borrow().as_str().into()).unwrap_or_default()
}

/// What C gets for a `T` of some session, or for a failure.
pub trait Output<T> {
    fn of(outcome: Option<(Id, T)>) -> Self;
}

macro_rules! outputs {
    ($($from:ty => $to:ty: $convert:expr, $failure:expr;)*) => {$(
        impl Output<$from> for $to {
            fn of(outcome: Option<(Id, $from)>) -> Self {
                outcome.map(|(_, value)| value).map_or($failure, $convert)
            }
        }
    )*};
}

outputs! {
    () => AccirLogicalResult: |()| Self { value: 1 }, Self { value: 0 };
    usize => isize: |count| count as isize, -1;
    bool => bool: Into::into, false;
    i64 => i64: Into::into, -1;
    u64 => u64: Into::into, 0;
    f64 => f64: Into::into, f64::NAN;
    AccirStringRef => AccirStringRef: Into::into, Self::default();
}

/// The state of a session, while a call holds it.
pub struct Call<'a> {
    pub session: Id,
    state: &'a mut State,
}

impl Call<'_> {
    /// What a further argument stands for.
    pub fn get<H: Handle>(&self, handle: H) -> Result<H::Core> {
        handle.core_in(self.session)
    }

    /// What an array of further arguments stands for.
    pub unsafe fn all<H: Handle>(&self, count: isize, handles: *const H) -> Result<Vec<H::Core>> {
        unsafe { slice(count, handles) }?.iter().map(|&handle| self.get(handle)).collect()
    }
}

impl Deref for Call<'_> {
    type Target = State;

    fn deref(&self) -> &State {
        self.state
    }
}

impl DerefMut for Call<'_> {
    fn deref_mut(&mut self) -> &mut State {
        self.state
    }
}

/// Runs `action` on what `handle` stands for, and makes the outcome fit for C.
pub fn call<H: Handle, T, R: Output<T>>(
    handle: H,
    action: impl FnOnce(&mut Call<'_>, H::Core) -> Result<T>,
) -> R {
    guard(handle.session(), || enter(handle, action))
}

/// Runs `action` on what `handle` stands for, while it holds the session.
pub fn enter<H: Handle, T>(
    handle: H,
    action: impl FnOnce(&mut Call<'_>, H::Core) -> Result<T>,
) -> Result<T> {
    let session = handle.session();
    Session::find(session)?.with(|state| action(&mut Call { session, state }, handle.core()))
}

/// Runs `action`, and records its error. Any handle that it gives belongs to `session`.
pub fn guard<T, R: Output<T>>(session: Id, action: impl FnOnce() -> Result<T>) -> R {
    let outcome = catch_unwind(AssertUnwindSafe(action)).unwrap_or(Err(Error::Panic));
    let text = outcome.as_ref().err().map(Error::to_string).unwrap_or_default();
    // The text is gone if a C destructor calls as the thread ends, and then nobody can read it.
    _ = LAST_ERROR.try_with(|last| last.replace(text));
    R::of(outcome.ok().map(|value| (session, value)))
}

/// The item at a position that C has given.
pub fn at<T>(items: impl IntoIterator<Item = T>, position: isize) -> Result<T> {
    Ok(items.into_iter().nth(index(position)?).ok_or(ir::Error::OutOfRange)?)
}

/// A position that C has given.
pub fn index(position: isize) -> Result<usize> {
    Ok(position.try_into().map_err(|_| ir::Error::OutOfRange)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::{accirContextCreate, accirContextDestroy};
    use crate::types::accirIndexTypeGet;

    #[test]
    fn a_panic_is_an_error_after_which_the_context_can_only_be_destroyed() {
        let context = accirContextCreate();
        let result: AccirLogicalResult = call(context, |_, ()| -> Result<()> { panic!("a fault") });
        assert_eq!(result.value, 0);
        assert!(accirIndexTypeGet(context).is_null());
        assert_eq!(LAST_ERROR.take(), Error::Panic.to_string());
        assert_eq!(accirContextDestroy(context).value, 1);
    }
}
