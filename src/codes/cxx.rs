//! Faults in C++, as far as directives depend on it.

codes! {
    /// Brackets must match, and clauses and the code around directives must follow C++'s grammar.
    X0001 SYNTAX "cxx-syntax" Error;
    /// A name in a clause must be declared, unless a header that was skipped may declare it.
    X0002 UNDECLARED "cxx-undeclared" Error;
    /// A jump must have a loop, a `switch` or exactly one label to go to.
    X0003 JUMP "cxx-jump" Error;
    /// A directive, and the control flow around it, must stand where accir can lower it.
    X0004 UNSUPPORTED "cxx-unsupported" Error;
    /// Declarations and statements may nest 4,096 deep and lambdas 64, and reading stops after 100 errors.
    X0005 LIMIT "cxx-limit" Error;
    /// What a header that cannot be found declares and defines is not known.
    X0006 LOST_HEADER "lost-header" Suspect;
    /// The name in a `routine` directive or a `bind` clause must stand for one function.
    X0007 OVERLOADED "overloaded-routine" Error;
}
