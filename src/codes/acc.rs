//! Faults in OpenACC directives.

codes! {
    /// A directive starts with one of the names that OpenACC defines.
    A0101 UNKNOWN_DIRECTIVE "unknown-directive" Error;
}
