//! The whole pipeline, from the text of a file to its checked directives and to its IR.

use std::sync::Arc;

use crate::host::c;
use crate::preprocess;
use crate::sema::{HostInfo, Program};
use crate::source::{Policy, Unit};

/// How to read a translation unit.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Macros, include folders, the target, and whether directives are heeded at all.
    pub preprocess: preprocess::Options,
    /// What becomes of warnings.
    pub policy: Policy,
}

/// A translation unit that has been parsed and checked.
pub struct Analysis {
    /// Its files and names, and the faults found in it.
    pub unit: Unit,
    /// Its directives.
    pub program: Program,
    ast: c::Ast,
}

impl Analysis {
    /// Parses and checks `text`, which is the contents of the file called `name`.
    pub fn new(name: &str, text: Arc<[u8]>, options: &Options) -> Analysis {
        let mut unit = Unit::default();
        let mut ast = c::parse(&mut unit, &options.preprocess, name, text);
        let sites = std::mem::take(&mut ast.sites);
        let program = crate::check::analyze(
            &c::Info { ast: &ast, names: &unit.names },
            sites,
            &mut unit.diagnostics,
        );
        unit.diagnostics.apply(&options.policy, &unit.sources);
        Analysis { unit, program, ast }
    }

    /// Whether any fault is an error.
    pub fn has_errors(&self) -> bool {
        self.unit.diagnostics.error_count() > 0
    }

    /// The answers to questions about the code around the directives.
    pub fn host(&self) -> Box<dyn HostInfo + '_> {
        Box::new(c::Info { ast: &self.ast, names: &self.unit.names })
    }
}
