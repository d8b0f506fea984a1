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
    /// A directive need name each device type only once.
    A0211 REPEATED_DEVICE_TYPE "repeated-device-type" Suspect;
    /// `device_type` takes a list of names or `*`, but not both.
    A0212 STAR_IN_LIST "star-in-device-list" Tolerated;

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
    /// A variable has one private attribute on a construct, and a `deviceptr` is in no data clause.
    A0308 CONFLICTING_ATTRIBUTES "conflicting-attributes" Error;
    /// Under `default(none)`, each variable that a compute region uses needs a clause.
    A0309 UNLISTED_VARIABLE "unlisted-variable" Error;
    /// A count of gangs, workers or lanes is positive, and a queue is not negative.
    A0310 ARGUMENT_RANGE "argument-range" Tolerated;
    /// A section must lie within its array.
    A0311 SECTION_BOUNDS "section-out-of-bounds" Tolerated;
    /// The length of a section must not be negative.
    A0312 NEGATIVE_LENGTH "negative-length" Error;
    /// A section in a data clause must be one piece of memory.
    A0313 NONCONTIGUOUS_SECTION "noncontiguous-section" Tolerated;
    /// Some clauses take only whole variables, and `cache` takes only elements and sections.
    A0314 VARIABLE_FORM "variable-form" Tolerated;
    /// A variable may appear once in `declare` and `use_device`, and is either private or mapped.
    A0315 REPEATED_VARIABLE "repeated-variable" Tolerated;
    /// A reduction takes a modifiable scalar, or an array or a struct of scalars.
    A0316 REDUCTION_VARIABLE "reduction-variable" Tolerated;
    /// A reduction across gangs needs one dimension of gangs, and a compute construct around it.
    A0317 GANG_REDUCTION "gang-reduction" Tolerated;
    /// A reduction that spans nested loops must be on each of them, with the same operator.
    A0318 REDUCTION_MISMATCH "reduction-mismatch" Tolerated;
    /// In Fortran, a condition is `logical`.
    A0319 NUMERIC_CONDITION "numeric-condition" Tolerated;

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
    /// A loop or a call may use only the levels of parallelism that those around it leave free.
    A0406 LEVEL_NESTING "level-nesting" Tolerated;
    /// A loop may size a level only in a `kernels` construct that does not, and `dim` is for `parallel`.
    A0407 LEVEL_ARGUMENT "level-argument" Tolerated;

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
    /// `update` may not be the statement of a label.
    A0507 AFTER_LABEL "update-after-label" Tolerated;
    /// `cache` must stand inside a loop.
    A0508 CACHE_OUTSIDE_LOOP "cache-outside-loop" Tolerated;
    /// `declare` must stand in the scope that declares its variables.
    A0509 DECLARE_SCOPE "declare-scope" Tolerated;
    /// An atomic statement applies one listed operator to `x` and to an operand that does not use `x`.
    A0510 ATOMIC_OPERATION "atomic-operation" Tolerated;

    /// The `routine` directives of one function must agree.
    A0601 CONFLICTING_ROUTINES "conflicting-routines" Error;
    /// A function's first `routine` directive comes before its definition and its uses.
    A0602 ROUTINE_ORDER "routine-order" Tolerated;
    /// A routine may not have a static variable.
    A0603 STATIC_IN_ROUTINE "static-in-routine" Tolerated;
    /// A global variable that a routine uses must be in a `declare` directive.
    A0604 UNDECLARED_GLOBAL "undeclared-global" Tolerated;
    /// Host code may not call a `nohost` routine.
    A0605 NOHOST_CALL "nohost-call" Tolerated;
    /// `bind` may not name a routine that has a `bind` clause itself.
    A0606 BIND_CHAIN "bind-chain" Tolerated;
    /// A routine runs on the device, so it may not hold `init`, `shutdown` or `set`.
    A0607 HOST_ONLY "host-directive-in-routine" Tolerated;
    /// A `routine` directive with no name is followed by the declaration of one function.
    A0608 SEVERAL_ROUTINES "routine-on-several" Tolerated;

    /// `a[n]` in a data clause is one element, and `a[0:n]` is the first `n`.
    A0701 SINGLE_ELEMENT "single-element" Suspect;
    /// A pointer with no section moves the pointer, and not what it points to.
    A0702 BARE_POINTER "bare-pointer" Suspect;
    /// A scalar that the iterations of a parallel loop all update needs a reduction.
    A0703 MISSING_REDUCTION "missing-reduction" Suspect;
    /// Data in `copyout` has no value on the device until the region writes it.
    A0704 READ_BEFORE_WRITE "copyout-read-first" Suspect;
    /// What a region writes to data in `copyin` does not come back.
    A0705 LOST_WRITE "copyin-only-written" Suspect;
    /// A compute region reaches an array through one address, so it can use only one section.
    A0706 SPLIT_ARRAY "split-array" Suspect;
    /// A `loop` directive shares out work only in a compute construct or a routine.
    A0707 IDLE_LOOP "loop-outside-region" Suspect;
    /// Few implementations let device code move data, wait, or start another compute region.
    A0708 NESTED_IN_DEVICE_CODE "nested-in-device-code" Suspect;
    /// Copying a constant back from the device writes to memory that may be read-only.
    A0709 CONSTANT_COPIED_BACK "constant-copied-back" Suspect;
}
