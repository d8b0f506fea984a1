//! Broken rules of OpenACC.

codes! {
    /// A directive takes only the clauses that OpenACC lists for it.
    A0201 CLAUSE_NOT_ALLOWED "clause-not-allowed" Error;
    /// A `serial` construct has one gang of one worker with one lane, and no clause may size it.
    A0202 SIZED_SERIAL "sized-serial" Tolerated;
    /// Only clauses that can differ between devices may follow `device_type`.
    A0203 NOT_DEVICE_SPECIFIC "not-device-specific" Error;
    /// A directive that exists to act needs a clause that says how.
    A0204 MISSING_CLAUSE "missing-clause" Error;
    /// A `data` or `host_data` construct needs a variable, and a `routine` needs a level.
    A0205 EMPTY_DIRECTIVE "empty-directive" Tolerated;
    /// A clause that sets one value may appear once for each device type.
    A0206 DUPLICATE_CLAUSE "duplicate-clause" Error;
    /// Clauses that contradict each other may not hold for the same device type.
    A0207 CONFLICTING_CLAUSES "conflicting-clauses" Error;
    /// A data clause takes only the modifiers that OpenACC lists for it on that directive.
    A0208 MODIFIER_NOT_ALLOWED "modifier-not-allowed" Error;
    /// A device type that is not known selects nothing, and keys no clause.
    A0209 UNKNOWN_DEVICE_TYPE "unknown-device-type" Suspect;
    /// A clause takes only the number and the kinds of arguments that its directive allows.
    A0210 ARGUMENT_NOT_ALLOWED "argument-not-allowed" Error;

    /// A count, a queue or a subscript is an integer, and a condition is a scalar.
    A0301 ARGUMENT_TYPE "argument-type" Error;
    /// The arguments of `collapse`, `tile` and `dim` are constants in their range.
    A0302 CONSTANT_REQUIRED "constant-required" Error;
    /// A clause that lists data takes variables, members, elements and sections.
    A0303 NOT_A_VARIABLE "not-a-variable" Error;
    /// Only an array or a pointer has elements and sections.
    A0304 NOT_AN_ARRAY "not-an-array" Error;
    /// The size of the data in a clause must be known.
    A0305 UNKNOWN_SIZE "unknown-size" Error;
    /// `attach`, `detach` and `deviceptr` take pointers.
    A0306 NOT_A_POINTER "not-a-pointer" Error;
    /// A reduction's operator must be defined on each scalar in its variable.
    A0307 REDUCTION_TYPE "reduction-type" Error;
    /// A variable has one private attribute on a construct.
    A0308 CONFLICTING_ATTRIBUTES "conflicting-attributes" Error;
    /// Under `default(none)`, each variable that a compute region uses needs a clause.
    A0309 UNLISTED_VARIABLE "unlisted-variable" Error;

    /// A loop directive must be followed by a loop.
    A0401 NOT_A_LOOP "not-a-loop" Error;
    /// Unless a loop is `seq`, its trip count must be known when it starts.
    A0402 UNCOUNTABLE_LOOP "uncountable-loop" Tolerated;
    /// `collapse` and `tile` need as many nested loops as they cover.
    A0403 TOO_FEW_LOOPS "too-few-loops" Error;
    /// The loops of a `collapse` without `force`, or of a `tile`, must be tightly nested.
    A0404 INTERVENING_CODE "intervening-code" Tolerated;
    /// A `tile` clause is dropped if its loops cannot all be counted on entry.
    A0405 TILE_DROPPED "tile-dropped" Suspect;

    /// A directive may stand only where a statement or, for some, a declaration may.
    A0501 MISPLACED_DIRECTIVE "misplaced-directive" Error;
    /// A program may not branch into or out of a construct.
    A0502 BRANCH "branch-across-construct" Error;
    /// The statement under `atomic` must have one of the forms that OpenACC lists.
    A0503 ATOMIC_FORM "atomic-form" Error;
    /// `routine` and `bind` name functions.
    A0504 NOT_A_FUNCTION "not-a-function" Error;
    /// A `declare` directive takes only the clauses that suit the lifetime of its variables.
    A0505 DECLARE_CLAUSE "declare-clause" Error;
    /// The `acc` dialect has no way to say this.
    A0506 UNSUPPORTED "unsupported-directive" Error;
}
