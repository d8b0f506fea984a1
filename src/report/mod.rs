//! What each construct will do: the data that it moves, and how its loop is shared out.
//!
//! ```
//! use accir::frontend::{Analysis, Options};
//!
//! let text = "void f(void) { float a[100];\n#pragma acc kernels\na[0] = 1; }";
//! let analysis = Analysis::new("f.c", text.as_bytes().into(), &Options::default());
//! let host = analysis.host();
//! let mut entries = accir::report::entries(&*host, &analysis.program, &analysis.unit.sources);
//! assert_eq!(entries.next().unwrap().copied_out().to_string(), "400");
//! ```

mod data;
mod json;
mod size;
mod table;

pub use data::Data;
pub use size::Size;

use crate::directive::{ClauseName, Device, DirectiveKind, LoopMode};
use crate::sema::{Construct, ConstructId, HostInfo, Program};
use crate::source::{Location, SourceMap};

/// Describes the directives of a program with no error, but for those in system headers.
pub fn entries<'a>(
    host: &'a dyn HostInfo,
    program: &'a Program,
    sources: &'a SourceMap,
) -> impl Iterator<Item = Entry> + 'a {
    let reporter = Reporter { host, program, sources, holders: data::holders(program) };
    program.ids().filter_map(move |id| reporter.entry(id))
}

/// What one directive does. It displays as a table.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Which directive it is.
    pub kind: DirectiveKind,
    /// All of it, with macros expanded.
    pub text: String,
    /// Where it stands.
    pub location: Location,
    /// The function that it stands in, or that a `routine` applies to.
    pub function: Option<String>,
    /// Its variables, written and implicit.
    pub data: Vec<Data>,
    /// How it runs on each device type that it tells apart.
    pub schedules: Vec<Schedule>,
}

/// How a construct or a routine runs on one device type.
#[derive(Clone, Debug)]
pub struct Schedule {
    /// The device type. The general key stands for all that the directive does not name.
    pub device: Device,
    /// For a loop, whether its iterations may run in parallel.
    pub mode: Option<LoopMode>,
    /// Why, if no clause says so.
    pub mode_reason: Option<&'static str>,
    /// The levels, sizes and queues that hold, as clauses.
    pub clauses: Vec<String>,
}

impl Entry {
    /// The most bytes that go to the device.
    pub fn copied_in(&self) -> Size {
        self.data.iter().filter(|data| data.copies_in).filter_map(|data| data.size.as_ref()).sum()
    }

    /// The most bytes that come back.
    pub fn copied_out(&self) -> Size {
        self.data.iter().filter(|data| data.copies_out).filter_map(|data| data.size.as_ref()).sum()
    }
}

struct Reporter<'a> {
    host: &'a dyn HostInfo,
    program: &'a Program,
    sources: &'a SourceMap,
    holders: data::Holders,
}

impl Reporter<'_> {
    fn entry(&self, id: ConstructId) -> Option<Entry> {
        let construct = &self.program[id];
        let site = &construct.site;
        let directive = construct.directive();
        let mut keys: Vec<_> = directive.devices().reachable().collect();
        keys.sort_by_key(|device| matches!(device, Device::General | Device::Star));
        Some(Entry {
            kind: directive.kind,
            text: directive.to_string(),
            location: Location::new(self.sources, directive.span)
                .filter(|_| !self.sources.is_in_system_header(directive.span))?,
            function: site
                .routine
                .or(site.function)
                .map(|function| self.host.function(function).name),
            data: self.data(id),
            schedules: keys
                .into_iter()
                .filter_map(|device| self.schedule(construct, device))
                .collect(),
        })
    }

    fn schedule(&self, construct: &Construct, device: Device) -> Option<Schedule> {
        let directive = construct.directive();
        let is_loop = construct.kind().is_loop();
        let is_shown = |name| {
            let is_mode = is_loop
                && matches!(name, ClauseName::Seq | ClauseName::Auto | ClauseName::Independent);
            directive.kind.rules().keyed.and(&[ClauseName::Async, ClauseName::Wait]).contains(name)
                && !is_mode
        };
        let held = directive.clauses_for(device).filter(|clause| is_shown(clause.name()));
        let clauses: Vec<_> = held.map(|clause| directive.clause_text(clause)).collect();
        let (mode, mode_reason) = is_loop.then(|| self.mode(construct, device)).unzip();
        (is_loop || !clauses.is_empty()).then(|| Schedule {
            device,
            mode,
            mode_reason: mode_reason.flatten(),
            clauses,
        })
    }

    fn mode(&self, construct: &Construct, device: Device) -> (LoopMode, Option<&'static str>) {
        let schedule = self.program.schedule(self.host, construct, device);
        if schedule.mode != LoopMode::Seq
            && construct.nest.as_ref().is_some_and(|nest| nest.counted.is_empty())
        {
            return (LoopMode::Seq, Some("the trip count is not known on entry"));
        }
        let reason =
            match construct.compute.and_then(|compute| self.program[compute].kind().compute()) {
                Some(DirectiveKind::Parallel) => "implied by parallel",
                Some(DirectiveKind::Serial) => "implied by serial",
                Some(_) => "implied by kernels",
                None => "implied outside a compute construct",
            };
        (schedule.mode, schedule.mode_clause.is_none().then_some(reason))
    }
}
