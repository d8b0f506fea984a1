//! How gang, worker and vector parallelism may be nested and sized.

use super::Checker;
use crate::codes::rules as codes;
use crate::directive::{Clause, ClauseKind, ClauseName, Device, DirectiveKind, GangArgument};
use crate::sema::{Construct, ConstructId, Event, Function, HostInfo, Level, Node, Program};
use crate::source::{Diagnostic, Span};

impl Checker<'_> {
    pub(super) fn levels(&mut self) {
        let construct = self.construct;
        if !construct.kind().is_loop() {
            return;
        }
        for clause in &construct.directive().clauses {
            self.level_arguments(clause).into_iter().for_each(|fault| self.report(fault));
        }
        let place = Place { within: construct.enclosing, function: construct.site.function };
        if construct.kind() == DirectiveKind::Loop
            && let Some(clash) = clash(self.host, self.program, construct, place)
        {
            self.report(clash.explain(clash.inner.1, "loop"));
        }
    }

    fn level_arguments(&self, clause: &Clause) -> Option<Diagnostic> {
        let sizer = match &clause.kind {
            ClauseKind::Gang(arguments) => return self.gang_arguments(clause, arguments),
            ClauseKind::Worker(Some(_)) => ClauseName::NumWorkers,
            ClauseKind::Vector(Some(_)) => ClauseName::VectorLength,
            _ => return None,
        };
        self.level_size(clause, sizer)
    }

    fn gang_arguments(&self, clause: &Clause, arguments: &[GangArgument]) -> Option<Diagnostic> {
        if arguments.iter().any(|argument| matches!(argument, GangArgument::Dim(_)))
            && let Some(compute) =
                self.construct.compute.map(|compute| self.program[compute].kind())
            && compute.compute() != Some(DirectiveKind::Parallel)
        {
            let message = format!("`gang` takes no `dim` in `{compute}`");
            return Some(codes::LEVEL_ARGUMENT.at(clause.span, message));
        }
        let has_size = arguments.iter().any(|argument| matches!(argument, GangArgument::Num(_)));
        if has_size { self.level_size(clause, ClauseName::NumGangs) } else { None }
    }

    /// The fault in a level's size, which on a compute construct the clause `sizer` would give.
    fn level_size(&self, clause: &Clause, sizer: ClauseName) -> Option<Diagnostic> {
        let compute = self.construct.compute.map(|compute| self.program[compute].directive());
        let name = clause.name();
        let fault = |message| codes::LEVEL_ARGUMENT.at(clause.span, message);
        let Some(kernels) =
            compute.filter(|compute| compute.kind.compute() == Some(DirectiveKind::Kernels))
        else {
            let fault = fault(format!("`{name}` takes a size only in a `kernels` construct"));
            return Some(match compute {
                Some(compute) if compute.kind.rules().allowed().contains(sizer) => {
                    fault.related(compute.name_span, format!("put `{sizer}` on this instead"))
                }
                Some(compute) => fault.related(compute.name_span, "this runs on one thread"),
                None => fault.label("the caller's compute construct sets the size"),
            });
        };
        if let Some(span) = self.varying_size(clause) {
            return Some(
                fault(format!("the size of `{name}` must be the same throughout `kernels`"))
                    .related(span, "this changes inside the region"),
            );
        }
        let devices = self.construct.directive().devices().union(kernels.devices());
        let holds = |&device: &Device| {
            self.construct.directive().clauses_for(device).any(|held| std::ptr::eq(held, clause))
        };
        let sized = devices
            .iter()
            .filter(holds)
            .flat_map(|device| kernels.clauses_for(device))
            .find(|outer| outer.name() == sizer)?;
        Some(
            fault(format!("`{name}` gives a size that `{sizer}` has already given"))
                .related(sized.span, "the first size"),
        )
    }

    /// A use, in the size of a level, of a variable that the compute region changes.
    fn varying_size(&self, clause: &Clause) -> Option<Span> {
        let (region, mut varying) = (&self.program[self.construct.compute?], None);
        let sizes = clause.arguments().into_iter().filter(|_| clause.name() != ClauseName::Gang);
        for size in sizes.filter_map(|size| self.construct.site.expression(size)) {
            self.host.walk(Node::Expression(size), &mut |event| {
                if let Event::Use(used) = event
                    && self.program.may_change(self.host, used.variable, region.steps.clone())
                {
                    varying = Some(used.span);
                }
            });
        }
        varying
    }
}

/// Where a loop or a call stands.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub within: Option<ConstructId>,
    pub function: Option<Function>,
}

/// A level that is used where it is not free.
pub(super) struct Clash {
    /// The level, and the clause that names it.
    pub inner: (Level, Span),
    outer: (Level, Span),
    /// Whether the outer level is a loop's or a routine's.
    holder: &'static str,
    device: Device,
}

impl Clash {
    /// The fault at `span`, where the inner level is that of a `user`.
    pub fn explain(&self, span: Span, user: &str) -> Diagnostic {
        let (inner, outer, holder) = (self.inner.0, self.outer.0, self.holder);
        let message = format!(
            "a `{inner}` {user} cannot run inside a `{outer}` {holder}{}",
            on_device(self.device)
        );
        let fault = codes::LEVEL_NESTING
            .at(span, message)
            .related(self.outer.1, format!("the outer {holder}"));
        match (inner, outer) {
            (Level::Gang(_), Level::Gang(_)) => {
                fault.note("gang loops nest only from a higher `dim` to a lower one")
            }
            _ => fault.note("levels nest in the order `gang`, `worker`, `vector`"),
        }
    }
}

/// The loop or routine around `place` that leaves no room for `inner`, a loop or a called routine.
pub(super) fn clash(
    host: &dyn HostInfo,
    program: &Program,
    inner: &Construct,
    place: Place,
) -> Option<Clash> {
    let is_parallel = |clause: &Clause| {
        matches!(clause.name(), ClauseName::Gang | ClauseName::Worker | ClauseName::Vector)
    };
    if !inner.directive().clauses.iter().any(is_parallel) {
        return None;
    }
    let compute = place.within.and_then(|within| program[within].compute);
    let around = std::iter::successors(place.within, |&outer| program[outer].enclosing)
        .map(|outer| &program[outer]);
    let loops =
        around.take_while(|outer| outer.compute == compute).filter(|outer| outer.kind().is_loop());
    let routine = place
        .function
        .filter(|_| compute.is_none())
        .and_then(|function| program.routines.get(&function));
    loops.chain(routine.map(|&routine| &program[routine])).find_map(|outer| {
        devices_of(inner, outer).find_map(|device| {
            let used = levels(host, program, inner, device).max_by_key(|level| level.0)?;
            let limit = levels(host, program, outer, device).min_by_key(|level| level.0)?;
            let (holder, is_free) = match outer.kind() {
                DirectiveKind::Routine => ("routine", used.0 <= limit.0),
                _ => ("loop", used.0 < limit.0),
            };
            (!is_free).then_some(Clash { inner: used, outer: limit, holder, device })
        })
    })
}

/// The levels that a directive names, each with its clause. Only for a routine is `seq` one.
pub(super) fn levels(
    host: &dyn HostInfo,
    program: &Program,
    construct: &Construct,
    device: Device,
) -> impl Iterator<Item = (Level, Span)> {
    let schedule = program.schedule(host, construct, device);
    let seq = schedule
        .mode_clause
        .filter(|_| construct.kind() == DirectiveKind::Routine)
        .map(|clause| (Level::Seq, clause));
    schedule.levels.into_iter().chain(seq).map(|(level, clause)| (level, clause.span))
}

/// The device types that two directives tell apart.
pub(super) fn devices_of(one: &Construct, other: &Construct) -> impl Iterator<Item = Device> {
    one.directive().devices().union(other.directive().devices()).reachable()
}

/// The end of a message that holds only on `device`.
pub(super) fn on_device(device: Device) -> String {
    match device {
        Device::General => String::new(),
        _ => format!(" for device type `{}`", device.spelling()),
    }
}
