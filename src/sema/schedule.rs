//! How a loop or a routine is shared out, on each device type.

use super::{Construct, HostInfo, Program};
use crate::directive::{Clause, ClauseKind, Device, DirectiveKind, GangArgument, LoopMode};

/// A level of parallelism. A greater one holds the lesser ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// No parallelism.
    Seq,
    /// Vector lanes.
    Vector,
    /// Workers.
    Worker,
    /// Gangs, along the given dimension.
    Gang(i64),
}

/// A loop's mode and levels on one device type.
#[derive(Clone, Debug)]
pub struct Schedule<'a> {
    /// Whether the iterations may run in parallel.
    pub mode: LoopMode,
    /// The clause that says so, if one does.
    pub mode_clause: Option<&'a Clause>,
    /// The levels that it names, each with its clause.
    pub levels: smallvec::SmallVec<[(Level, &'a Clause); 3]>,
}

impl Program {
    /// The schedule of a loop construct, or the level of a routine, on `device`.
    pub fn schedule<'a>(
        &self,
        host: &dyn HostInfo,
        construct: &'a Construct,
        device: Device,
    ) -> Schedule<'a> {
        let mut written = None;
        let mut levels = smallvec::SmallVec::new();
        for clause in construct.directive().clauses_for(device) {
            match &clause.kind {
                ClauseKind::Mode(mode) => written = Some((*mode, clause)),
                ClauseKind::Gang(arguments) => {
                    levels.push((Level::Gang(dimension(host, construct, arguments)), clause))
                }
                ClauseKind::Worker(_) => levels.push((Level::Worker, clause)),
                ClauseKind::Vector(_) => levels.push((Level::Vector, clause)),
                _ => {}
            }
        }
        let implied = match construct.compute.and_then(|compute| self[compute].kind().compute()) {
            Some(DirectiveKind::Serial) if levels.is_empty() => LoopMode::Seq,
            Some(DirectiveKind::Serial | DirectiveKind::Kernels) => LoopMode::Auto,
            _ => LoopMode::Independent,
        };
        let (mode, mode_clause) = written.unzip();
        Schedule { mode: mode.unwrap_or(implied), mode_clause, levels }
    }
}

fn dimension(host: &dyn HostInfo, construct: &Construct, arguments: &[GangArgument]) -> i64 {
    let written = arguments.iter().find_map(|argument| match argument {
        GangArgument::Dim(dimension) => construct.site.constant(host, *dimension),
        _ => None,
    });
    written.unwrap_or(1)
}

impl std::fmt::Display for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Level::Seq => f.write_str("seq"),
            Level::Vector => f.write_str("vector"),
            Level::Worker => f.write_str("worker"),
            Level::Gang(1) => f.write_str("gang"),
            Level::Gang(dimension) => write!(f, "gang(dim: {dimension})"),
        }
    }
}
