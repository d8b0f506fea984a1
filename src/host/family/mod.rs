//! What C and C++ have in common, above the preprocessor.

pub mod header;
pub mod number;
pub mod pragma;
