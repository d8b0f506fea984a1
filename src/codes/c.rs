//! Faults in C itself.

codes! {
    /// The text must follow C's grammar.
    C0001 SYNTAX "c-syntax" Error;
}
