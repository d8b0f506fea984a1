//! Deciding which loops of a function are shared out among gangs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Pass;
use super::device::{Keys, keys};
use crate::dialect::acc::{self, ComputeKind, Gang};
use crate::ir::{Op, Operation, Value};
use crate::stack;

/// For each of the three dimensions, whether it is in a set.
type Dimensions = [bool; 3];

/// The gang parallelism of a function.
#[derive(Default)]
pub(super) struct Gangs {
    loops: FxHashMap<Operation, GangLoop>,
    /// The dimensions in which loops are dealt out inside each op that has any.
    inside: FxHashMap<Operation, Dimensions>,
    /// The ops that hold a gang loop or a call of a gang routine.
    around_gangs: FxHashSet<Operation>,
}

/// A loop whose trips are made once by the gangs together, not once by each.
#[derive(Clone, Copy)]
pub(super) struct GangLoop {
    /// From 1.
    pub dimension: usize,
    /// Whether the trips can be dealt out. If not, the first gang makes them all.
    pub is_divisible: bool,
}

impl Gangs {
    pub(super) fn gang_loop(&self, operation: Operation) -> Option<GangLoop> {
        self.loops.get(&operation).copied()
    }

    pub(super) fn dimensions_in(&self, operation: Operation) -> Dimensions {
        self.inside.get(&operation).copied().unwrap_or_default()
    }

    /// Nothing here proves an `auto` loop independent, or counts an unstructured one's trips.
    fn add(&mut self, op: Op<'_>, dimension: usize, schedule: &Schedule) {
        let is_divisible = schedule.mode == Mode::Independent && schedule.is_counted;
        self.loops.insert(op.handle(), GangLoop { dimension, is_divisible });
        self.note_gang_level(op);
        if is_divisible {
            self.note(op, dimension);
        }
    }

    fn note_gang_level(&mut self, op: Op<'_>) {
        for outer in op.ancestors().skip(1) {
            if !self.around_gangs.insert(outer.handle()) || acc::Compute::is(outer) {
                break;
            }
        }
    }

    /// Notes that `op` uses a dimension, in the ops around it up to its compute construct.
    fn note(&mut self, op: Op<'_>, dimension: usize) {
        for outer in op.ancestors().skip(1) {
            let used = &mut self.inside.entry(outer.handle()).or_default()[dimension - 1];
            if std::mem::replace(used, true) || acc::Compute::is(outer) {
                break;
            }
        }
    }
}

/// The clauses of a loop that hold on the emulated device.
pub(super) struct Schedule {
    gang: Option<Gang>,
    has_lower_level: bool,
    mode: Mode,
    is_counted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Seq,
    Auto,
    Independent,
}

impl Schedule {
    pub(super) fn of(op: &acc::Loop) -> Schedule {
        let keys: Keys = keys!(op, collapse, gang, worker, vector, seq, independent, auto, tile);
        let modes =
            [(&op.seq, Mode::Seq), (&op.auto, Mode::Auto), (&op.independent, Mode::Independent)];
        let mode = keys.find(|key| Some(modes.iter().find(|(keyed, _)| keyed.contains(key))?.1));
        let mode = mode.unwrap_or(Mode::Seq);
        let lower = keys.resolve(&op.worker).or(keys.resolve(&op.vector));
        Schedule {
            gang: keys.resolve(&op.gang).copied().filter(|_| mode != Mode::Seq),
            has_lower_level: lower.is_some() && mode != Mode::Seq,
            mode,
            is_counted: !op.steps.is_empty(),
        }
    }

    /// The `static` argument of `gang`.
    pub(super) fn chunk(&self) -> Option<Value> {
        self.gang?.r#static
    }
}

impl Pass {
    pub(super) fn plan_gangs(&self, function: Op<'_>) -> Gangs {
        let mut gangs = Gangs::default();
        self.find_explicit(function, &mut gangs);
        let is_gang_routine = function.symbol().is_some_and(|name| self.routines.is_gang(name));
        self.find_implicit(function, is_gang_routine, &mut gangs);
        gangs
    }

    fn find_explicit(&self, op: Op<'_>, gangs: &mut Gangs) {
        let schedule = acc::Loop::of(op).map(|parts| Schedule::of(&parts));
        if let Some(schedule @ Schedule { gang: Some(gang), .. }) = &schedule {
            let dimension = gang.dim.and_then(|dim| self.constant(dim)).unwrap_or(1).clamp(1, 3);
            gangs.add(op, dimension as usize, schedule);
        } else if self.routines.calls_gang_routine(op) {
            gangs.note_gang_level(op);
        }
        op.children().for_each(|child| stack::grow(|| self.find_explicit(child, gangs)));
    }

    /// Shares out the outermost independent loops that could have had a `gang` clause. One with
    /// another level or `auto` is left to each gang, unless it is all that its region does.
    fn find_implicit(&self, op: Op<'_>, mut is_allowed: bool, gangs: &mut Gangs) {
        if let Some(kind) = ComputeKind::of(op) {
            is_allowed = kind == ComputeKind::Parallel;
        } else if let Some(parts) = acc::Loop::of(op).filter(|_| is_allowed) {
            let schedule = Schedule::of(&parts);
            let is_plain = schedule.mode == Mode::Independent && !schedule.has_lower_level;
            if (is_plain || parts.combined.is_some() && schedule.mode != Mode::Seq)
                && schedule.gang.is_none()
                && !gangs.around_gangs.contains(&op.handle())
            {
                gangs.add(op, 1, &schedule);
            }
            is_allowed = !schedule.has_lower_level && gangs.gang_loop(op.handle()).is_none();
        }
        op.children()
            .for_each(|child| stack::grow(|| self.find_implicit(child, is_allowed, gangs)));
    }
}
