//! The rules of OpenACC, written once for every host language.
//!
//! A program for which these report no error can be lowered: the emitter checks nothing.

mod arguments;
mod clauses;
mod loops;
mod placement;
mod variables;

use crate::sema::{self, Construct, ConstructId, HostInfo, Program, Site};
use crate::source::{Diagnostic, Diagnostics};

/// Resolves the directives of a translation unit and reports each rule that they break.
pub fn analyze(
    host: &dyn HostInfo,
    mut sites: Vec<Site>,
    diagnostics: &mut Diagnostics,
) -> Program {
    for site in &mut sites {
        clauses::check(&mut site.directive, diagnostics);
    }
    let program = sema::resolve(host, sites, diagnostics);
    for id in program.ids() {
        let mut checker =
            Checker { host, program: &program, id, construct: &program[id], diagnostics };
        checker.arguments();
        checker.variables();
        checker.loops();
        checker.placement();
    }
    placement::branches(&program, diagnostics);
    program
}

/// Checks one construct. Each file of this module adds the methods for one family of rules.
struct Checker<'a> {
    host: &'a dyn HostInfo,
    program: &'a Program,
    id: ConstructId,
    construct: &'a Construct,
    diagnostics: &'a mut Diagnostics,
}

impl Checker<'_> {
    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }
}
