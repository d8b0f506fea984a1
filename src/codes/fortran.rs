//! Faults in Fortran, as far as directives depend on it, and in its `end` directives.

codes! {
    /// The text must follow Fortran's grammar.
    F0001 SYNTAX "fortran-syntax" Error;
    /// Each construct and each program unit must have its `end`, and `exit` and `cycle` their construct.
    F0002 UNMATCHED "unmatched-construct" Error;
    /// Under `implicit none`, a name in a directive or a loop's header must be declared.
    F0003 UNDECLARED "fortran-undeclared" Error;
    /// A label that a statement goes to must be defined, and only once.
    F0004 LABEL "fortran-label" Error;
    /// Control flow must have a form that accir can lower.
    F0005 UNSUPPORTED "fortran-unsupported" Error;
    /// Nesting, ranks and the number of errors must stay within accir's limits.
    F0006 LIMIT "fortran-limit" Error;
    /// What a lost include file declares is not known.
    F0007 LOST_INCLUDE "lost-include" Suspect;
    /// A construct ends with its own `end` directive, which takes no clauses.
    F0008 END_DIRECTIVE "end-directive" Error;
    /// The `end` directive of a combined construct names both its parts.
    F0009 SHORT_END "short-end-directive" Tolerated;
    /// A `routine` directive stands in the specification part of a program unit.
    F0010 STRAY_ROUTINE "routine-between-units" Tolerated;
}
