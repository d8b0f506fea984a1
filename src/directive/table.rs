//! The one table of which clause is allowed where.

use super::ClauseName::{self, *};
use super::{ClauseSet, DataAction, DirectiveKind, Modifier, Modifiers};

/// What a directive may and must carry.
#[derive(Clone, Copy, Debug)]
pub struct ClauseRules {
    /// The clauses that may follow `device_type`, as well as stand before it.
    pub keyed: ClauseSet,
    /// The clauses that may only stand before any `device_type`.
    pub general: ClauseSet,
    /// At least one of these must be there, unless the set is empty.
    pub required: ClauseSet,
}

impl ClauseRules {
    /// Every clause that is allowed.
    pub fn allowed(self) -> ClauseSet {
        self.keyed.union(self.general)
    }
}

const NONE: ClauseSet = ClauseSet::of(&[]);
const QUEUES: ClauseSet = ClauseSet::of(&[DeviceType, Async, Wait]);
const LAUNCH: ClauseSet = QUEUES.and(&[NumGangs, NumWorkers, VectorLength]);
const LEVELS: ClauseSet = ClauseSet::of(&[DeviceType, Gang, Worker, Vector, Seq]);
const SCHEDULE: ClauseSet = LEVELS.and(&[Auto, Independent, Collapse, Tile]);
const MAPPED: ClauseSet =
    ClauseSet::of(&[Copy, CopyIn, CopyOut, Create, NoCreate, Present, DevicePtr, Attach, Default]);
const COMPUTE: ClauseSet = MAPPED.and(&[If, SelfIf]);
const LOOP_DATA: ClauseSet = ClauseSet::of(&[Private, Reduction]);
const GANG_DATA: ClauseSet = LOOP_DATA.and(&[FirstPrivate]);
const ENTER: ClauseSet = ClauseSet::of(&[CopyIn, Create, Attach]);
const EXIT: ClauseSet = ClauseSet::of(&[CopyOut, Delete, Detach]);
const UPDATES: ClauseSet = ClauseSet::of(&[UpdateSelf, UpdateHost, UpdateDevice]);
const SETTINGS: ClauseSet = ClauseSet::of(&[DefaultAsync, DeviceNum, DeviceType]);
const ATOMIC_FORMS: ClauseSet = ClauseSet::of(&[Read, Write, Update, Capture]);
const DECLARED: ClauseSet =
    ClauseSet::of(&[Copy, CopyIn, CopyOut, Create, Present, DevicePtr, DeviceResident, Link]);

impl DirectiveKind {
    /// The directive's row of the table.
    pub fn rules(self) -> ClauseRules {
        let (keyed, general, required) = match self {
            Self::Parallel => (LAUNCH, COMPUTE.union(GANG_DATA), NONE),
            Self::Serial => (QUEUES, COMPUTE.union(GANG_DATA), NONE),
            Self::Kernels => (LAUNCH, COMPUTE, NONE),
            Self::ParallelLoop => (LAUNCH.union(SCHEDULE), COMPUTE.union(GANG_DATA), NONE),
            Self::SerialLoop => (QUEUES.union(SCHEDULE), COMPUTE.union(GANG_DATA), NONE),
            Self::KernelsLoop => (LAUNCH.union(SCHEDULE), COMPUTE.union(LOOP_DATA), NONE),
            Self::Loop => (SCHEDULE, LOOP_DATA, NONE),
            Self::Data => (QUEUES, MAPPED.and(&[If]), MAPPED),
            Self::EnterData => (NONE, ENTER.and(&[If, Async, Wait]), ENTER),
            Self::ExitData => (NONE, EXIT.and(&[If, Async, Wait, Finalize]), EXIT),
            Self::HostData => (NONE, NONE.and(&[UseDevice, If, IfPresent]), NONE.and(&[UseDevice])),
            Self::Update => (QUEUES, UPDATES.and(&[If, IfPresent]), UPDATES),
            Self::Wait => (NONE, NONE.and(&[Async, If]), NONE),
            Self::Init | Self::Shutdown => (NONE, NONE.and(&[DeviceType, DeviceNum, If]), NONE),
            Self::Set => (NONE, SETTINGS.and(&[If]), SETTINGS),
            Self::Cache => (NONE, NONE, NONE),
            Self::Atomic => (NONE, ATOMIC_FORMS.and(&[If]), NONE),
            Self::Declare => (NONE, DECLARED, DECLARED),
            Self::Routine => (LEVELS.and(&[Bind]), NONE.and(&[NoHost]), LEVELS),
        };
        ClauseRules { keyed, general, required }
    }

    /// The modifiers that a clause may carry on this directive.
    pub fn modifiers(self, action: DataAction) -> Modifiers {
        use Modifier::{Always, AlwaysIn, AlwaysOut, ReadOnly, Zero};
        let own: &[Modifier] = match action {
            DataAction::Copy => &[Always, AlwaysIn, AlwaysOut],
            DataAction::CopyIn => &[Always, AlwaysIn, ReadOnly],
            DataAction::CopyOut => &[Always, AlwaysOut, Zero],
            DataAction::Create => &[Zero],
            DataAction::Cache => return Modifiers::from_iter([ReadOnly]),
            _ => return Modifiers::NONE,
        };
        let capture = (self.has_body() || action == DataAction::Copy).then_some(Modifier::Capture);
        own.iter().copied().chain(capture).collect()
    }

    /// The clauses that cannot stand beside `name` for one device type, other than `name` itself.
    pub fn excluded_by(self, name: ClauseName) -> ClauseSet {
        match name {
            Gang | Worker | Vector | Seq if self == Self::Routine => {
                NONE.and(&[Gang, Worker, Vector, Seq])
            }
            Gang | Worker | Vector => NONE.and(&[Seq]),
            Seq => NONE.and(&[Auto, Independent, Gang, Worker, Vector]),
            Auto | Independent => NONE.and(&[Seq, Auto, Independent]),
            Read | Write | Update | Capture => ATOMIC_FORMS,
            _ => NONE,
        }
    }

    /// Whether `name` may appear more than once for one device type.
    pub fn may_repeat(self, name: ClauseName) -> bool {
        const LISTS: ClauseSet = MAPPED.union(GANG_DATA).union(EXIT).union(UPDATES).union(DECLARED);
        match name {
            Default => false,
            DeviceType => self != Self::Set,
            _ => LISTS.and(&[UseDevice, Wait]).contains(name),
        }
    }

    /// Whether `name` belongs to the loop, and not to a compute construct combined with it.
    pub fn gives_to_loop(self, name: ClauseName) -> bool {
        self.is_loop() && name != DeviceType && SCHEDULE.union(LOOP_DATA).contains(name)
    }
}
