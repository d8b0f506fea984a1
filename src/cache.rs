//! Asks the processor for memory that is about to be read.
//!
//! The trees of a large file do not fit in the cache, and a walk through them waits for one line
//! after another. Asked for ahead, the lines come side by side.

const LINE: usize = 64;
/// About what a walk covers while memory answers, with room for its jumps back and forth.
const AHEAD: usize = 3072;
/// More would only push out what was fetched first.
const MOST_LINES: usize = 512;

/// Starts to fetch what a walk that goes forward through a list will need some time after `item`.
#[inline]
pub fn prefetch_beyond<T>(item: &T) {
    prefetch_bytes(std::ptr::from_ref(item).cast::<u8>().wrapping_add(AHEAD), size_of::<T>());
}

/// Starts to fetch `items`, or the first of very many.
#[inline]
pub fn prefetch<T>(items: &[T]) {
    prefetch_bytes(items.as_ptr().cast(), size_of_val(items));
}

#[inline]
fn prefetch_bytes(start: *const u8, size: usize) {
    for line in 0..size.div_ceil(LINE).min(MOST_LINES) {
        branches::prefetch_read_data::<u8, 0>(start.wrapping_add(line * LINE));
    }
}
