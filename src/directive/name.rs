//! The names of directives and clauses.

use std::fmt;

use super::{AtomicKind, Clause, ClauseKind, DataAction, LoopMode};

macro_rules! names {
    ($(#[$doc:meta])* $enum:ident { $($variant:ident $spelling:literal $($arguments:literal)?,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $enum {
            $(#[doc = concat!("`", $spelling, $($arguments,)? "`")] $variant,)*
        }

        impl $enum {
            /// Every name.
            pub const ALL: &[$enum] = &[$($enum::$variant),*];

            /// How the name is written.
            pub fn spelling(self) -> &'static str {
                [$($spelling),*][self as usize]
            }

            /// The name with its arguments, optional parts in square brackets.
            pub fn synopsis(self) -> &'static str {
                [$(concat!($spelling $(, $arguments)?)),*][self as usize]
            }
        }

        impl fmt::Display for $enum {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.spelling())
            }
        }
    };
}

names! {
    /// The name of a directive.
    DirectiveKind {
        Parallel "parallel",
        Serial "serial",
        Kernels "kernels",
        ParallelLoop "parallel loop",
        SerialLoop "serial loop",
        KernelsLoop "kernels loop",
        Loop "loop",
        Data "data",
        EnterData "enter data",
        ExitData "exit data",
        HostData "host_data",
        Update "update",
        Wait "wait" "[([devnum: number:] [queues:] queue, ...)]",
        Init "init",
        Shutdown "shutdown",
        Set "set",
        Cache "cache" "([readonly:] variable, ...)",
        Atomic "atomic",
        Declare "declare",
        Routine "routine" "[(name)]",
    }
}

impl DirectiveKind {
    /// The compute construct that this is, or that it combines with `loop`.
    pub fn compute(self) -> Option<DirectiveKind> {
        match self {
            Self::Parallel | Self::ParallelLoop => Some(Self::Parallel),
            Self::Serial | Self::SerialLoop => Some(Self::Serial),
            Self::Kernels | Self::KernelsLoop => Some(Self::Kernels),
            _ => None,
        }
    }

    /// Whether this is a compute construct, alone or combined.
    pub fn is_compute(self) -> bool {
        self.compute().is_some()
    }

    /// Whether this is `loop`, alone or combined.
    pub fn is_loop(self) -> bool {
        self == Self::Loop || self.is_combined()
    }

    /// Whether this is a compute construct and a `loop` in one.
    pub fn is_combined(self) -> bool {
        matches!(self, Self::ParallelLoop | Self::SerialLoop | Self::KernelsLoop)
    }

    /// Whether the directive applies to the statement after it.
    pub fn has_body(self) -> bool {
        self.is_compute() || matches!(self, Self::Loop | Self::Data | Self::HostData | Self::Atomic)
    }

    /// Whether the directive may stand outside a function.
    pub fn is_declarative(self) -> bool {
        matches!(self, Self::Declare | Self::Routine)
    }

    /// Whether the directive holds until the end of the scope that it stands in.
    pub fn lasts_for_scope(self) -> bool {
        matches!(self, Self::Declare | Self::Cache)
    }

    /// Whether `device_type` selects devices here, rather than keying the clauses after it.
    pub fn selects_devices(self) -> bool {
        matches!(self, Self::Init | Self::Shutdown | Self::Set)
    }
}

names! {
    /// The name of a clause. An older spelling has the name of today's.
    ClauseName {
        If "if" "(condition)",
        SelfIf "self" "[(condition)]",
        Async "async" "[(queue)]",
        Wait "wait" "[([devnum: number:] [queues:] queue, ...)]",
        DeviceType "device_type" "(name, ...)",
        DeviceNum "device_num" "(number)",
        DefaultAsync "default_async" "(queue)",
        NumGangs "num_gangs" "(count, ...)",
        NumWorkers "num_workers" "(count)",
        VectorLength "vector_length" "(length)",
        Copy "copy" "([modifier, ...:] variable, ...)",
        CopyIn "copyin" "([modifier, ...:] variable, ...)",
        CopyOut "copyout" "([modifier, ...:] variable, ...)",
        Create "create" "([modifier, ...:] variable, ...)",
        NoCreate "no_create" "(variable, ...)",
        Present "present" "(variable, ...)",
        DevicePtr "deviceptr" "(variable, ...)",
        Attach "attach" "(variable, ...)",
        Detach "detach" "(variable, ...)",
        Delete "delete" "(variable, ...)",
        UseDevice "use_device" "(variable, ...)",
        DeviceResident "device_resident" "(variable, ...)",
        Link "link" "(variable, ...)",
        Cache "cache" "([readonly:] variable, ...)",
        UpdateSelf "self" "(variable, ...)",
        UpdateHost "host" "(variable, ...)",
        UpdateDevice "device" "(variable, ...)",
        Private "private" "(variable, ...)",
        FirstPrivate "firstprivate" "(variable, ...)",
        Reduction "reduction" "(operator: variable, ...)",
        Default "default" "(none | present)",
        Finalize "finalize",
        IfPresent "if_present",
        Gang "gang" "[([num:] count, dim: dimension, static: size)]",
        Worker "worker" "[([num:] count)]",
        Vector "vector" "[([length:] length)]",
        Seq "seq",
        Auto "auto",
        Independent "independent",
        Collapse "collapse" "([force:] count)",
        Tile "tile" "(size, ...)",
        Bind "bind" "(name | \"symbol\")",
        NoHost "nohost",
        Read "read",
        Write "write",
        Update "update",
        Capture "capture",
    }
}

/// A set of [`ClauseName`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClauseSet(u64);

impl ClauseSet {
    /// The set of `names`.
    pub const fn of(names: &[ClauseName]) -> ClauseSet {
        ClauseSet(0).and(names)
    }

    /// This set with `names` added.
    pub const fn and(self, names: &[ClauseName]) -> ClauseSet {
        match names {
            [] => self,
            [first, rest @ ..] => ClauseSet(self.0 | 1 << *first as u8).and(rest),
        }
    }

    /// The names in either set.
    pub const fn union(self, other: ClauseSet) -> ClauseSet {
        ClauseSet(self.0 | other.0)
    }

    /// Whether `name` is in the set.
    pub const fn contains(self, name: ClauseName) -> bool {
        self.0 & 1 << name as u8 != 0
    }

    /// The members.
    pub fn iter(self) -> impl Iterator<Item = ClauseName> {
        ClauseName::ALL.iter().copied().filter(move |&name| self.contains(name))
    }
}

impl Clause {
    /// The clause's name.
    pub fn name(&self) -> ClauseName {
        match &self.kind {
            ClauseKind::If(_) => ClauseName::If,
            ClauseKind::SelfIf(_) => ClauseName::SelfIf,
            ClauseKind::Async(_) => ClauseName::Async,
            ClauseKind::Wait(_) => ClauseName::Wait,
            ClauseKind::DeviceType(_) => ClauseName::DeviceType,
            ClauseKind::DeviceNum(_) => ClauseName::DeviceNum,
            ClauseKind::DefaultAsync(_) => ClauseName::DefaultAsync,
            ClauseKind::NumGangs(_) => ClauseName::NumGangs,
            ClauseKind::NumWorkers(_) => ClauseName::NumWorkers,
            ClauseKind::VectorLength(_) => ClauseName::VectorLength,
            ClauseKind::Default(_) => ClauseName::Default,
            ClauseKind::Gang(_) => ClauseName::Gang,
            ClauseKind::Worker(_) => ClauseName::Worker,
            ClauseKind::Vector(_) => ClauseName::Vector,
            ClauseKind::Collapse(_) => ClauseName::Collapse,
            ClauseKind::Tile(_) => ClauseName::Tile,
            ClauseKind::Bind(_) => ClauseName::Bind,
            ClauseKind::Finalize => ClauseName::Finalize,
            ClauseKind::IfPresent => ClauseName::IfPresent,
            ClauseKind::NoHost => ClauseName::NoHost,
            ClauseKind::Data(clause) => clause.action.name(),
            ClauseKind::Mode(mode) => mode.name(),
            ClauseKind::Atomic(kind) => kind.name(),
        }
    }
}

impl DataAction {
    /// The clause that asks for this.
    pub fn name(self) -> ClauseName {
        match self {
            DataAction::Copy => ClauseName::Copy,
            DataAction::CopyIn => ClauseName::CopyIn,
            DataAction::CopyOut => ClauseName::CopyOut,
            DataAction::Create => ClauseName::Create,
            DataAction::NoCreate => ClauseName::NoCreate,
            DataAction::Present => ClauseName::Present,
            DataAction::DevicePtr => ClauseName::DevicePtr,
            DataAction::Attach => ClauseName::Attach,
            DataAction::Detach => ClauseName::Detach,
            DataAction::Delete => ClauseName::Delete,
            DataAction::UseDevice => ClauseName::UseDevice,
            DataAction::DeviceResident => ClauseName::DeviceResident,
            DataAction::Link => ClauseName::Link,
            DataAction::Cache => ClauseName::Cache,
            DataAction::UpdateSelf => ClauseName::UpdateSelf,
            DataAction::UpdateHost => ClauseName::UpdateHost,
            DataAction::UpdateDevice => ClauseName::UpdateDevice,
            DataAction::Private => ClauseName::Private,
            DataAction::FirstPrivate => ClauseName::FirstPrivate,
            DataAction::Reduction(_) => ClauseName::Reduction,
        }
    }
}

impl LoopMode {
    /// The clause that asks for this.
    pub fn name(self) -> ClauseName {
        [ClauseName::Seq, ClauseName::Auto, ClauseName::Independent][self as usize]
    }
}

impl AtomicKind {
    /// The clause that asks for this.
    pub fn name(self) -> ClauseName {
        [ClauseName::Read, ClauseName::Write, ClauseName::Update, ClauseName::Capture]
            [self as usize]
    }
}
