//! Recursion that follows the shape of the input, and so has no fixed depth.

/// More than any one step of a recursive walk needs, even in a debug build.
const RED_ZONE: usize = 256 << 10;
const SEGMENT: usize = 8 << 20;

/// Runs `step`, on a fresh stack segment if the current one is nearly used up.
#[inline]
pub fn grow<R>(step: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(RED_ZONE, SEGMENT, step)
}
