//! The resolved directives of a translation unit, and the trace of the code around them.

use std::ops::{Index, Range};
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{
    Access, Construct, ConstructId, Function, HostInfo, JumpKind, Part, Statement, Use, Variable,
};
use crate::cache::prefetch;
use crate::source::Span;

/// Up to this many steps are scanned sooner than their function's index is made and searched.
const SHORT_RANGE: usize = 128;

/// More steps for each directive than most programs have.
const USUAL_STEPS: usize = 16;

/// All that is known about the directives of a translation unit.
#[derive(Debug, Default)]
pub struct Program {
    /// The directives, in source order.
    pub constructs: Vec<Construct>,
    /// The functions that hold a directive or are routines.
    pub functions: Vec<FunctionBody>,
    /// The first `routine` directive of each function that has one.
    pub routines: FxHashMap<Function, ConstructId>,
    /// The jumps into or out of a construct.
    pub branches: Vec<Branch>,
    pub(super) steps: Vec<Step>,
    /// The variables that some clause maps as themselves.
    pub(super) mapped: FxHashSet<Variable>,
    /// For each jump target, the step that follows it.
    pub(super) targets: FxHashMap<Statement, u32>,
    /// For each loop that has one, its first `break` and its first `continue`.
    pub(super) exits: FxHashMap<(Statement, JumpKind), Span>,
}

/// The part of the trace that is one function.
#[derive(Clone, Debug)]
pub struct FunctionBody {
    /// The function.
    pub function: Function,
    /// Its [steps](Program::steps).
    pub steps: Range<u32>,
    /// For each variable, the steps that do more than read it, in order. Only long ranges need it.
    changes: OnceLock<FxHashMap<Variable, SmallVec<[u32; 4]>>>,
    /// The variables whose addresses it takes. Only `seq` loops need them.
    addressed: OnceLock<FxHashSet<Variable>>,
}

impl FunctionBody {
    pub(super) fn new(function: Function, steps: Range<u32>) -> FunctionBody {
        FunctionBody { function, steps, changes: OnceLock::new(), addressed: OnceLock::new() }
    }
}

/// One thing that the program does. Any region of the program is a range of steps.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// Host code uses a variable.
    Use(Use),
    /// A clause names a variable.
    Named(Use),
    /// A variable is declared.
    Declare(Variable),
    /// A function is called, by name or through a pointer.
    Call(Option<Function>, Span),
    /// A directive is reached. Its clauses' steps come just before.
    Enter(ConstructId),
}

impl Step {
    /// The use that the step is, if that does more than read.
    #[inline]
    fn change(&self) -> Option<&Use> {
        match self {
            Step::Use(used) | Step::Named(used) if used.access != Access::Read => Some(used),
            _ => None,
        }
    }
}

/// A jump that crosses the edge of a construct.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    /// What sort of jump.
    pub kind: JumpKind,
    /// Where it is written.
    pub span: Span,
    /// The construct.
    pub construct: ConstructId,
    /// Whether it goes in, rather than out.
    pub enters: bool,
}

impl Index<ConstructId> for Program {
    type Output = Construct;

    fn index(&self, id: ConstructId) -> &Construct {
        &self.constructs[id.0 as usize]
    }
}

impl Program {
    pub(super) fn new(constructs: Vec<Construct>) -> Program {
        let mut routines = FxHashMap::default();
        for (id, construct) in (0..).map(ConstructId).zip(&constructs) {
            if let Some(routine) = construct.site.routine {
                routines.entry(routine).or_insert(id);
            }
        }
        // Room that stays unused costs no memory, whereas growing leaves the earlier copies behind.
        let steps = Vec::with_capacity(USUAL_STEPS * constructs.len());
        Program { constructs, routines, steps, ..Program::default() }
    }

    pub(super) fn construct_mut(&mut self, id: ConstructId) -> &mut Construct {
        &mut self.constructs[id.0 as usize]
    }

    /// Every construct's identifier, in source order.
    pub fn ids(&self) -> impl Iterator<Item = ConstructId> + use<> {
        (0..self.constructs.len() as u32).map(ConstructId)
    }

    /// Starts to fetch what a pass in source order will need soon after `id`.
    pub(crate) fn prefetch_after(&self, id: ConstructId) {
        let ahead = |distance| self.constructs.get(id.0 as usize + distance);
        // Each of these needs addresses that the one before it has fetched in the meantime.
        ahead(6).into_iter().for_each(|construct| prefetch(std::slice::from_ref(construct)));
        ahead(4).into_iter().for_each(Construct::prefetch_lists);
        ahead(2).into_iter().for_each(Construct::prefetch_loops);
    }

    /// The constructs with a body that are around `id`, innermost first. They are as few as the
    /// code is deep, whereas any number of `declare` directives may enclose it.
    pub fn regions_around(&self, id: ConstructId) -> impl Iterator<Item = ConstructId> {
        std::iter::successors(self[id].region, |&outer| self[outer].region)
    }

    /// Whether a jump target lies in a construct's region or scope.
    pub fn holds(&self, id: ConstructId, target: Statement) -> bool {
        self.targets
            .get(&target)
            .is_some_and(|at| (self[id].steps.start..=self[id].steps.end).contains(at))
    }

    /// The steps in `range`.
    pub fn steps(&self, range: Range<u32>) -> &[Step] {
        self.steps.get(range.start as usize..range.end as usize).unwrap_or_default()
    }

    /// The steps of a function, each with its number and the innermost construct that it is in.
    pub fn walk(
        &self,
        body: &FunctionBody,
    ) -> impl Iterator<Item = (u32, Step, Option<ConstructId>)> {
        let (mut within, mut end) = (None::<ConstructId>, u32::MAX);
        body.steps.clone().zip(self.steps(body.steps.clone())).map(move |(at, &step)| {
            while end <= at {
                within = within.and_then(|ended| self[ended].enclosing);
                end = within.map_or(u32::MAX, |id| self[id].steps.end);
            }
            let around = within;
            if let Step::Enter(id) = step {
                (within, end) = (Some(id), self[id].steps.end);
            }
            (at, step, around)
        })
    }

    /// The steps from the top of the innermost loop around a directive up to that directive.
    pub fn steps_in_loop(&self, id: ConstructId) -> Option<Range<u32>> {
        Some(*self.targets.get(&self[id].site.innermost_loop?)?..self[id].steps.start)
    }

    /// The steps from the top of a construct's function to the end of that construct.
    pub fn steps_through(&self, construct: &Construct) -> Range<u32> {
        self.function_of(construct).map_or(0, |body| body.steps.start)..construct.steps.end
    }

    /// Whether the function that holds `construct` takes the address of exactly `variable`.
    pub(super) fn takes_address(&self, construct: &Construct, variable: Variable) -> bool {
        let Some(body) = self.function_of(construct) else {
            return false;
        };
        let addressed = body.addressed.get_or_init(|| {
            let changes = self.steps(body.steps.clone()).iter().filter_map(Step::change);
            changes
                .filter(|change| change.access == Access::Address)
                .map(|change| change.variable)
                .collect()
        });
        addressed.contains(&variable)
    }

    /// The function that has a construct's `Enter`, which comes just before its own steps.
    fn function_of(&self, construct: &Construct) -> Option<&FunctionBody> {
        self.function_at(construct.steps.start.saturating_sub(1))
    }

    fn function_at(&self, step: u32) -> Option<&FunctionBody> {
        self.functions.get(self.functions.partition_point(|body| body.steps.end <= step))
    }

    /// The uses of exactly `variable` in `range`, which is in one function, that do more than read.
    pub fn changes(&self, variable: Variable, range: Range<u32>) -> impl Iterator<Item = Use> {
        let (scanned, listed) = match range.len() {
            ..=SHORT_RANGE => (self.steps(range), &[][..]),
            _ => (&[][..], self.listed_changes(variable, range)),
        };
        let steps = scanned.iter().chain(listed.iter().map(|&at| &self.steps[at as usize]));
        steps.filter_map(Step::change).filter(move |change| change.variable == variable).copied()
    }

    fn listed_changes(&self, variable: Variable, range: Range<u32>) -> &[u32] {
        let Some(body) = self.function_at(range.start) else { return &[] };
        let index = body.changes.get_or_init(|| {
            let mut index = FxHashMap::<_, SmallVec<_>>::default();
            for (at, step) in body.steps.clone().zip(self.steps(body.steps.clone())) {
                if let Some(change) = step.change() {
                    index.entry(change.variable).or_default().push(at);
                }
            }
            index
        });
        let all = index.get(&variable).map_or(&[][..], SmallVec::as_slice);
        let [start, end] =
            [range.start, range.end].map(|at| all.partition_point(|&step| step < at));
        &all[start..end]
    }

    /// Whether `variable` itself may change in `range`, or has its address taken there.
    pub fn may_change(&self, host: &dyn HostInfo, variable: Variable, range: Range<u32>) -> bool {
        let changes_whole =
            |part| self.changes(part, range.clone()).any(|change| change.part == Part::Whole);
        host.path(variable).any(changes_whole)
    }
}
