//! The rules of OpenACC, written once for every host language.
//!
//! A program for which these report no error can be lowered: the emitter checks nothing.

mod arguments;
mod atomics;
pub(crate) mod clauses;
mod conflicts;
mod declare;
mod device_code;
mod directions;
mod levels;
mod loops;
mod missing_sections;
mod placement;
mod privates;
mod reductions;
mod routines;
mod sections;
mod sums;
mod variables;

use rustc_hash::FxHashMap;

use self::privates::Privates;
use crate::directive::Device;
use crate::sema::{
    self, Batch, Construct, ConstructId, DataItem, Function, HostInfo, Program, Site, Variable,
};
use crate::source::{Diagnostic, Diagnostics, Span};

/// Resolves the directives of a translation unit and reports each rule that they break.
pub fn analyze(
    host: &dyn HostInfo,
    mut sites: Vec<Site>,
    diagnostics: &mut Diagnostics,
) -> Program {
    for site in &mut sites {
        clauses::check(&mut site.directive, diagnostics);
    }
    let mut carried = Carried::default();
    let program = sema::resolve(host, sites, diagnostics, &mut |batch, diagnostics| {
        let privates = Privates::new(batch);
        each_construct(host, batch, &privates, &mut carried, diagnostics, |checker| checker.all());
        sums::check(host, batch, &privates, diagnostics);
    });
    missing_sections::elements(&program, carried.elements, diagnostics);
    placement::branches(&program, diagnostics);
    device_code::check(host, &program, diagnostics);
    directions::check(host, &program, diagnostics);
    program
}

/// Resolves a program with no error anew, with only the clauses that hold on `device`.
///
/// Its loops are nested anew, so their rules are checked again. [`Diagnostics::apply`] drops what
/// is said twice.
pub fn specialize(
    host: &dyn HostInfo,
    program: Program,
    device: Device,
    diagnostics: &mut Diagnostics,
) -> Program {
    let mut sites: Vec<_> =
        program.constructs.into_iter().map(|construct| construct.site).collect();
    sites.iter_mut().for_each(|site| site.directive.specialize(device));
    sema::resolve(host, sites, diagnostics, &mut |batch, diagnostics| {
        let (privates, carried) = (&Privates::new(batch), &mut Carried::default());
        each_construct(host, batch, privates, carried, diagnostics, |checker| checker.loops());
    })
}

/// What the rules keep from one batch to the next.
#[derive(Default)]
struct Carried {
    /// Where each function, or the file, first names a variable in a `declare`.
    declared: FxHashMap<(Option<Function>, Variable), Span>,
    elements: Vec<missing_sections::Element>,
}

fn each_construct(
    host: &dyn HostInfo,
    batch: &Batch,
    privates: &Privates,
    carried: &mut Carried,
    diagnostics: &mut Diagnostics,
    rules: fn(&mut Checker),
) {
    let (Some(id), program) = (batch.ids().next(), batch.program) else { return };
    let mut checker = Checker {
        host,
        program,
        privates,
        id,
        construct: &program[id],
        diagnostics,
        seen: FxHashMap::default(),
        split: FxHashMap::default(),
        carried,
    };
    for id in batch.ids() {
        (checker.id, checker.construct) = (id, &program[id]);
        rules(&mut checker);
    }
}

/// Checks one construct at a time. Most files of this module add the methods for a family of rules.
struct Checker<'a> {
    host: &'a dyn HostInfo,
    program: &'a Program,
    privates: &'a Privates<'a>,
    id: ConstructId,
    construct: &'a Construct,
    diagnostics: &'a mut Diagnostics,
    /// Each variable's first mapped and first private item, on the construct or on its loop.
    seen: FxHashMap<(Variable, bool), [Option<&'a DataItem>; 2]>,
    /// The warning for each array that a `data` construct maps in pieces, until a region uses it.
    split: FxHashMap<(ConstructId, Variable), Diagnostic>,
    carried: &'a mut Carried,
}

impl Checker<'_> {
    fn all(&mut self) {
        self.arguments();
        self.variables();
        self.routine();
        if self.construct.is_intact() {
            self.unlisted();
            self.loops();
            self.intervening_directive();
            self.levels();
            self.gang_reduction();
            self.atomic();
            self.placement();
        }
    }

    fn is_fortran(&self) -> bool {
        self.construct.directive().language == crate::directive::Language::Fortran
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// How many faults have been reported, so that a rule can tell whether an earlier one has spoken.
    fn faults(&self) -> usize {
        self.diagnostics.as_slice().len()
    }
}
