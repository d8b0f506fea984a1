//! The clause AST.

use std::ops::Range;

use smallvec::SmallVec;

use super::{ClauseName, DeviceName, DeviceSet, DirectiveKind, Modifiers};
use crate::source::Span;

/// A directive, without its sentinel.
#[derive(Clone, Debug, PartialEq)]
pub struct Directive {
    /// Which directive it is.
    pub kind: DirectiveKind,
    /// The spelling that it is written in.
    pub language: Language,
    /// All of it.
    pub span: Span,
    /// Its name.
    pub name_span: Span,
    /// The list after the name of `wait` or `cache`, as a clause of that name.
    pub subject: Option<Box<Clause>>,
    /// The name in `routine(name)`.
    pub routine: Option<ArgumentId>,
    /// The clauses, in order.
    pub clauses: Vec<Clause>,
    /// The host's text in all of the above, in order.
    pub arguments: Vec<Argument>,
    /// The text that it was parsed from.
    pub text: String,
    /// Whether a faulty clause was left out, so that what the directive lacks is no news.
    pub is_partial: bool,
}

impl Directive {
    /// The subject, then the clauses.
    pub fn all_clauses(&self) -> impl Iterator<Item = &Clause> {
        self.subject.as_deref().into_iter().chain(&self.clauses)
    }

    /// The first clause called `name`, for whatever device types.
    pub fn clause(&self, name: ClauseName) -> Option<&Clause> {
        self.clauses.iter().find(|clause| clause.name() == name)
    }

    /// The argument that `id` stands for.
    pub fn argument(&self, id: ArgumentId) -> &Argument {
        &self.arguments[id.index()]
    }

    /// How an argument is written.
    pub fn argument_text(&self, id: ArgumentId) -> &str {
        &self.text[self.argument(id).range.clone()]
    }
}

/// The spelling of a directive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C and C++, where letter case matters.
    C,
    /// Fortran, where it does not.
    Fortran,
}

/// A place in [`Directive::arguments`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArgumentId(pub(super) u32);

impl ArgumentId {
    /// The index in [`Directive::arguments`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Text of the host language inside a directive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    /// What the host is to read it as.
    pub role: Role,
    /// Where it stands in [`Directive::text`].
    pub range: Range<usize>,
    /// Where it stands in the source.
    pub span: Span,
}

/// What an [`Argument`] has to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An integer expression.
    Integer,
    /// An expression that is true or false.
    Condition,
    /// A variable, a member, an element or a section.
    Variable,
    /// The name of a function.
    Function,
    /// A string literal.
    String,
}

/// The items between a clause's parentheses.
pub type List<T> = SmallVec<[T; 3]>;

/// A clause.
#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    /// Which clause it is, with its arguments.
    pub kind: ClauseKind,
    /// The device types of the last `device_type` before it, or the general key if there is none.
    pub devices: DeviceSet,
    /// All of it.
    pub span: Span,
    /// Its first word.
    pub name_span: Span,
}

/// A clause's name and arguments.
#[derive(Clone, Debug, PartialEq)]
pub enum ClauseKind {
    /// `if(condition)`
    If(ArgumentId),
    /// `self` or `self(condition)`, on a compute construct.
    SelfIf(Option<ArgumentId>),
    /// `async` or `async(queue)`
    Async(Option<ArgumentId>),
    /// `wait`, with or without queues.
    Wait(Wait),
    /// `device_type(names)`
    DeviceType(Vec<DeviceName>),
    /// `device_num(number)`
    DeviceNum(ArgumentId),
    /// `default_async(queue)`
    DefaultAsync(ArgumentId),
    /// `num_gangs(counts)`, one count for each dimension.
    NumGangs(List<ArgumentId>),
    /// `num_workers(count)`
    NumWorkers(ArgumentId),
    /// `vector_length(length)`
    VectorLength(ArgumentId),
    /// Any clause that lists variables.
    Data(DataClause),
    /// `default(none)` or `default(present)`
    Default(DefaultKind),
    /// `finalize`
    Finalize,
    /// `if_present`
    IfPresent,
    /// `gang`, with any arguments.
    Gang(Vec<GangArgument>),
    /// `worker` or `worker(num: count)`
    Worker(Option<ArgumentId>),
    /// `vector` or `vector(length: length)`
    Vector(Option<ArgumentId>),
    /// `seq`, `auto` or `independent`
    Mode(LoopMode),
    /// `collapse(count)`
    Collapse(Collapse),
    /// `tile(sizes)`, innermost loop first.
    Tile(Vec<Size>),
    /// `bind(name)`
    Bind(Bind),
    /// `nohost`
    NoHost,
    /// `read`, `write`, `update` or `capture`
    Atomic(AtomicKind),
}

impl ClauseKind {
    pub(super) fn data(
        action: DataAction,
        modifiers: Modifiers,
        variables: List<ArgumentId>,
    ) -> Self {
        ClauseKind::Data(DataClause { action, modifiers, variables })
    }
}

/// The argument of `wait`. With no queues, it waits for all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wait {
    /// The device whose queues are meant.
    pub devnum: Option<ArgumentId>,
    /// The queues.
    pub queues: List<ArgumentId>,
}

/// A clause that lists variables.
#[derive(Clone, Debug, PartialEq)]
pub struct DataClause {
    /// What it does with them.
    pub action: DataAction,
    /// The words before the colon.
    pub modifiers: Modifiers,
    /// The variables.
    pub variables: List<ArgumentId>,
}

/// What a clause does with its variables. Each is named after its clause.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DataAction {
    Copy,
    CopyIn,
    CopyOut,
    Create,
    NoCreate,
    Present,
    DevicePtr,
    Attach,
    Detach,
    Delete,
    UseDevice,
    DeviceResident,
    Link,
    Cache,
    UpdateSelf,
    UpdateHost,
    UpdateDevice,
    Private,
    FirstPrivate,
    Reduction(ReductionOperator),
}

impl DataAction {
    /// Whether each gang or thread gets a copy of its own.
    pub fn privatizes(self) -> bool {
        matches!(self, DataAction::Private | DataAction::FirstPrivate | DataAction::Reduction(_))
    }

    /// Whether the data goes to the device if it is not there yet.
    pub fn copies_in(self) -> bool {
        matches!(self, DataAction::Copy | DataAction::CopyIn)
    }

    /// Whether the data comes back when its last reference ends.
    pub fn copies_out(self) -> bool {
        matches!(self, DataAction::Copy | DataAction::CopyOut)
    }
}

/// The operator of a `reduction`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReductionOperator {
    /// `+`
    Add,
    /// `*`
    Multiply,
    /// `max`
    Max,
    /// `min`
    Min,
    /// `&` or `iand`
    BitAnd,
    /// `|` or `ior`
    BitOr,
    /// `^` or `ieor`
    BitXor,
    /// `&&` or `.and.`
    And,
    /// `||` or `.or.`
    Or,
    /// `.eqv.`
    Eqv,
    /// `.neqv.`
    Neqv,
}

impl ReductionOperator {
    /// How `language` writes the operator. C has no `.eqv.` and `.neqv.`.
    pub fn spelling(self, language: Language) -> &'static str {
        let (c, fortran) = match self {
            Self::Add => ("+", "+"),
            Self::Multiply => ("*", "*"),
            Self::Max => ("max", "max"),
            Self::Min => ("min", "min"),
            Self::BitAnd => ("&", "iand"),
            Self::BitOr => ("|", "ior"),
            Self::BitXor => ("^", "ieor"),
            Self::And => ("&&", ".and."),
            Self::Or => ("||", ".or."),
            Self::Eqv => (".eqv.", ".eqv."),
            Self::Neqv => (".neqv.", ".neqv."),
        };
        if language == Language::C { c } else { fortran }
    }
}

/// The argument of `default`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefaultKind {
    /// Every variable needs a clause.
    None,
    /// Arrays and structs with no clause must be on the device already.
    Present,
}

impl DefaultKind {
    /// How it is written.
    pub fn spelling(self) -> &'static str {
        ["none", "present"][self as usize]
    }
}

/// An argument of `gang`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GangArgument {
    /// `num: count`, or a count alone.
    Num(ArgumentId),
    /// `dim: dimension`
    Dim(ArgumentId),
    /// `static: size`
    Static(Size),
}

/// The size of a tile or of a gang's chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// `*`, which leaves it to the implementation.
    Star(Span),
    /// An expression.
    Given(ArgumentId),
}

/// Whether a loop's iterations may run in parallel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopMode {
    /// They may not.
    Seq,
    /// The compiler has to find out.
    Auto,
    /// They may.
    Independent,
}

/// The argument of `collapse`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Collapse {
    /// Whether code may stand between the loops.
    pub force: bool,
    /// How many loops.
    pub count: ArgumentId,
}

/// The argument of `bind`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bind {
    /// A function of the program.
    Function(ArgumentId),
    /// A symbol's name, in quotes.
    Symbol(ArgumentId),
}

/// The form of an `atomic` construct.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicKind {
    /// `v = x`
    Read,
    /// `x = expression`
    Write,
    /// `x = x + expression`, and the like.
    Update,
    /// An update or a write, with a read before or after it.
    Capture,
}
