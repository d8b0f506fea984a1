//! Hashing a run of words.

/// Adds `word` to a hash. Its high bits reach the low ones, as a floating-point number needs.
#[inline]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}
