//! Faults that show only when host code is lowered.

codes! {
    /// Host code must have a form that the IR can express.
    L0001 UNSUPPORTED "cannot-lower" Error;
    /// A computed `goto` must not be able to enter the scope of a variable-length array or a cleanup.
    L0002 COMPUTED_JUMP "computed-jump-into-scope" Error;
    /// The target of an alias must be defined in the same translation unit.
    L0003 UNDEFINED_ALIAS "undefined-alias-target" Error;
    /// The IR that accir builds must verify. If it does not, the fault is accir's own.
    L0099 INVALID_IR "invalid-ir" Error;
}
