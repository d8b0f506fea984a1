//! Faults in how a directive is written, whatever stands around it.

codes! {
    /// A directive starts with one of the names that OpenACC defines.
    A0101 UNKNOWN_DIRECTIVE "unknown-directive" Error;
    /// A clause starts with one of the names that OpenACC defines.
    A0102 UNKNOWN_CLAUSE "unknown-clause" Error;
    /// A clause's arguments must have the form that OpenACC gives for it.
    A0103 MALFORMED_CLAUSE "malformed-clause" Error;
    /// Each parenthesis of a directive must be closed before the directive ends.
    A0104 UNCLOSED_PARENTHESIS "unclosed-parenthesis" Error;
    /// A reduction names one of the operators that OpenACC defines for the language.
    A0105 UNKNOWN_OPERATOR "unknown-reduction-operator" Error;
    /// A comma may stand between two clauses, but not before the first.
    A0106 LEADING_COMMA "leading-comma" Error;
    /// A directive is ignored unless it starts with exactly `acc`.
    A0107 MISSPELLED_SENTINEL "misspelled-sentinel" Suspect;
    /// OpenACC has no `-` reduction, which means the same as `+` where compilers take it.
    A0108 MINUS_REDUCTION "minus-reduction" Tolerated;
}
