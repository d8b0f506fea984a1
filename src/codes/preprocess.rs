//! Faults in macros, conditionals and includes.

codes! {
    /// An included file must exist in one of the folders searched.
    P0001 INCLUDE_NOT_FOUND "include-not-found" Error;
    /// A source file must be readable text, in UTF-8 or another encoding that extends ASCII.
    P0002 UNREADABLE_FILE "unreadable-file" Error;
    /// Includes, macro expansions and conditions must stay within accir's limits.
    P0003 LIMIT "preprocessor-limit" Error;
    /// A comment that starts with `/*` must end with `*/`.
    P0004 UNTERMINATED_COMMENT "unterminated-comment" Error;
    /// A line that starts with `#` must be a preprocessing directive.
    P0005 UNKNOWN_DIRECTIVE "unknown-preprocessing-directive" Error;
    /// A preprocessing directive or operator must have the operands that it needs.
    P0006 BAD_OPERAND "bad-preprocessing-operand" Error;
    /// Nothing may follow the operands of a preprocessing directive.
    P0007 EXTRA_TOKENS "extra-tokens" Tolerated;
    /// Each `#if` needs an `#endif` in the same file, and `#else` starts its last group.
    P0008 UNBALANCED_CONDITIONAL "unbalanced-conditional" Error;
    /// The condition of `#if` must be an integer constant expression.
    P0009 BAD_CONDITION "bad-condition" Error;
    /// A macro's parameters must be distinct names, and `#` and `##` need their operands.
    P0010 BAD_DEFINITION "bad-macro-definition" Error;
    /// A macro may be defined again only with the same parameters and body.
    P0011 MACRO_REDEFINED "macro-redefined" Tolerated;
    /// A macro call must be closed, and must have an argument for each parameter.
    P0012 BAD_CALL "bad-macro-call" Error;
    /// The operands of `##` must join into one token.
    P0013 BAD_PASTE "bad-paste" Error;
    /// The preprocessor must not reach an `#error`.
    P0014 ERROR_DIRECTIVE "error-directive" Error;
    /// The preprocessor reached a `#warning`.
    P0015 WARNING_DIRECTIVE "warning-directive" Suspect;
}
