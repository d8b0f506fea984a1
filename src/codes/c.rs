//! Faults in C itself.

codes! {
    /// The text must follow C's grammar.
    C0001 SYNTAX "c-syntax" Error;
    /// Nesting, object sizes and the number of errors must stay within accir's limits.
    C0002 LIMIT "c-limit" Error;
    /// A number, character constant or string literal must be well formed.
    C0003 INVALID_LITERAL "invalid-literal" Error;
    /// An extension that accir cannot lower must not be used.
    C0004 UNSUPPORTED "unsupported-c" Error;
    /// A name must be declared before it is used, and a label must be defined.
    C0005 UNDECLARED "undeclared-name" Error;
    /// Declarations of one name must agree, and only one may define it.
    C0006 REDECLARED "conflicting-declaration" Error;
    /// Specifiers and attributes must suit each other and the thing declared.
    C0007 INVALID_SPECIFIER "invalid-specifier" Error;
    /// A declarator must derive a type that C allows in its place.
    C0008 INVALID_TYPE "invalid-type" Error;
    /// A type must be complete wherever its size or its members are needed.
    C0009 INCOMPLETE_TYPE "incomplete-type" Error;
    /// An operand must have a type that its operator takes.
    C0010 INVALID_OPERAND "invalid-operand" Error;
    /// Only a modifiable lvalue can be assigned, and only an lvalue has an address.
    C0011 NOT_AN_LVALUE "not-an-lvalue" Error;
    /// A value must be convertible to the type that it is given to.
    C0012 INVALID_CONVERSION "invalid-conversion" Error;
    /// A member must belong to the struct or union that it is selected from.
    C0013 UNKNOWN_MEMBER "unknown-member" Error;
    /// A call must pass as many arguments as the function takes.
    C0014 ARGUMENT_COUNT "argument-count" Error;
    /// An expression that is needed before the program runs must be constant.
    C0015 NOT_CONSTANT "not-constant" Error;
    /// An initializer must suit the object that it initializes.
    C0016 INVALID_INITIALIZER "invalid-initializer" Error;
    /// The condition of a static assertion must hold.
    C0017 STATIC_ASSERTION "static-assertion" Error;
    /// `break`, `continue`, `case` and `default` must be inside a statement that they belong to.
    C0018 MISPLACED_STATEMENT "misplaced-statement" Error;
    /// No value may select two labels of one `switch`.
    C0019 DUPLICATE_CASE "duplicate-case" Error;
    /// A jump must not enter a statement expression, or the scope of a declaration that runs code.
    C0020 INVALID_JUMP "invalid-jump" Error;
    /// Exactly one association of a generic selection must match.
    C0021 GENERIC_SELECTION "generic-selection" Error;
    /// A declaration must name a type.
    C0101 IMPLICIT_INT "implicit-int" Tolerated;
    /// A function must be declared before it is called.
    C0102 IMPLICIT_FUNCTION "implicit-function" Tolerated;
    /// A function definition should give its parameters' types between its parentheses.
    C0103 OLD_STYLE_DEFINITION "old-style-definition" Tolerated;
    /// A pointer mixes with an integer, or with a pointer to another type, only through a cast.
    C0104 POINTER_MISMATCH "pointer-mismatch" Tolerated;
    /// A conversion without a cast must keep the qualifiers of what a pointer points to.
    C0105 DISCARDED_QUALIFIER "discarded-qualifier" Tolerated;
    /// `return` has a value exactly when its function returns one.
    C0106 RETURN_MISMATCH "return-mismatch" Tolerated;
    /// An initializer must not hold more than its object does.
    C0107 EXCESS_INITIALIZER "excess-initializer" Tolerated;
    /// An integer constant expression must not read a variable, even a `const` one.
    C0108 FOLDED_CONSTANT "folded-constant" Tolerated;
    /// An escape sequence must be one that C defines, and its value must fit its character type.
    C0109 INVALID_ESCAPE "invalid-escape" Tolerated;
    /// `#pragma pack` takes `push`, `pop` and a power of two up to 16.
    C0110 INVALID_PACK "invalid-pack" Tolerated;
}
