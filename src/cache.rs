//! Asks the processor for memory that is about to be read.
//!
//! The trees of a large file do not fit in the cache, and a walk through them waits for one line
//! after another. Asked for ahead, the lines come side by side.

const LINE: usize = 64;
/// More would only push out what was fetched first.
const MOST_LINES: usize = 512;

/// Starts to fetch `items`, or the first of very many.
#[inline]
pub fn prefetch<T>(items: &[T]) {
    let start = items.as_ptr().cast::<u8>();
    for line in 0..size_of_val(items).div_ceil(LINE).min(MOST_LINES) {
        branches::prefetch_read_data::<u8, 0>(start.wrapping_add(line * LINE));
    }
}
