//! Faults in macros, conditionals and includes.

codes! {
    /// An included file must exist in one of the folders searched.
    P0001 INCLUDE_NOT_FOUND "include-not-found" Error;
}
