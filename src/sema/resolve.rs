//! The order in which directives are resolved.
//!
//! The trees of a large file do not fit in the processor's cache. So all passes run over a few
//! functions before any goes on to the next few.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::implicit::Attribution;
use super::{
    Construct, ConstructId, FunctionBody, HostInfo, Program, Site, data, form, nest, trace,
};
use crate::source::Diagnostics;

/// A batch ends at the first function's end after this many constructs.
const BATCH: u32 = 48;

/// Some constructs that are fully resolved, with all that are around and inside them.
pub struct Batch<'a> {
    /// The program, in which later constructs have only the items that are written on them.
    pub program: &'a Program,
    /// The functions that hold them.
    pub functions: &'a [FunctionBody],
    constructs: Range<u32>,
}

impl Batch<'_> {
    /// The constructs, in source order.
    pub fn ids(&self) -> impl Iterator<Item = ConstructId> + use<> {
        self.constructs.clone().map(ConstructId)
    }
}

/// Resolves the directives of a translation unit, and shows each batch of them to `inspect`.
///
/// `sites` are in source order, and a [`ConstructId`] is an index into them.
pub fn resolve(
    host: &dyn HostInfo,
    sites: Vec<Site>,
    diagnostics: &mut Diagnostics,
    inspect: &mut dyn FnMut(&Batch<'_>, &mut Diagnostics),
) -> Program {
    let construct = |site| Construct::new(host, site, diagnostics);
    let mut program = Program::new(sites.into_iter().map(construct).collect());
    data::find_attachments(host, &mut program);
    let mut attribution = Attribution::new(host, &program);
    let mut traced = FxHashSet::default();
    let (mut next, count) = (0, program.constructs.len() as u32);
    while next < count {
        let (first, first_function) = (next, program.functions.len());
        let mut end = count.min(first + BATCH);
        while next < end {
            let id = ConstructId(next);
            let Site { function, routine, .. } = program[id].site;
            for function in
                function.into_iter().chain(routine).filter(|&function| traced.insert(function))
            {
                let last = trace::run(host, &mut program, function);
                end = end.max(last.map_or(0, |last| last.0 + 1));
            }
            statement_forms(host, &mut program, id, diagnostics);
            next += 1;
        }
        (first..end).for_each(|id| attribution.resolve(host, &mut program, ConstructId(id)));
        let functions = &program.functions[first_function..];
        inspect(&Batch { program: &program, functions, constructs: first..end }, diagnostics);
    }
    program
}

fn statement_forms(
    host: &dyn HostInfo,
    program: &mut Program,
    id: ConstructId,
    diagnostics: &mut Diagnostics,
) {
    program.prefetch_after(id);
    program.construct_mut(id).atomic = form::resolve_atomic(host, &program[id].site, diagnostics);
    nest::resolve(host, program, id, diagnostics);
}
