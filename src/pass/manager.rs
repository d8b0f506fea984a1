//! Running passes one after another.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::emulate::emulate;
use crate::dialect::builtin;
use crate::ir::{Context, Fault, Location, Operation};

/// The anchor that every operation fits.
const ANY: &str = "any";

type Run = dyn Fn(&mut Context, Operation) -> Result<(), Fault> + Send + Sync;
type BuiltIn = fn(&mut Context, Operation) -> Result<(), Fault>;

/// The passes that a pipeline can name.
const BUILT_IN: [(&str, BuiltIn); 2] =
    [("acc-emulate", emulate_module), ("strip-debuginfo", strip_locations)];

/// A list of passes for one kind of operation. It reads and prints as MLIR's pipelines do.
///
/// ```
/// use accir::ir::Builder;
/// use accir::pass::PassManager;
///
/// let mut passes: PassManager = "builtin.module(strip-debuginfo)".parse()?;
/// passes.add_pass("nothing", |_context, _module| Ok(()));
/// assert_eq!(passes.to_string(), "builtin.module(strip-debuginfo,nothing)");
///
/// let mut builder = Builder::default();
/// let module = builder.module(None, None);
/// assert_eq!(passes.run(&mut builder, module), Ok(()));
/// # Ok::<(), accir::pass::PipelineError>(())
/// ```
#[derive(Clone)]
pub struct PassManager {
    anchor: String,
    passes: Vec<(String, Arc<Run>)>,
    /// Whether the IR is verified after each pass. It is always verified before the first.
    pub verifies: bool,
}

/// Why a text is not a pipeline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PipelineError(String);

impl PassManager {
    /// No passes yet, for operations called `anchor`, or for `any`.
    pub fn new(anchor: &str) -> Self {
        Self { anchor: anchor.into(), passes: Vec::new(), verifies: true }
    }

    /// Adds a pass of your own.
    pub fn add_pass(
        &mut self,
        name: &str,
        run: impl Fn(&mut Context, Operation) -> Result<(), Fault> + Send + Sync + 'static,
    ) {
        self.passes.push((name.into(), Arc::new(run)));
    }

    /// Adds built-in passes, named between commas: `acc-emulate` and `strip-debuginfo`.
    pub fn add_pipeline(&mut self, names: &str) -> Result<(), PipelineError> {
        let find = |name: &str| {
            BUILT_IN.into_iter().find(|known| known.0 == name).ok_or_else(|| {
                let known = BUILT_IN.map(|known| known.0).join(", ");
                PipelineError(format!("no pass is called `{name}`; the passes are {known}"))
            })
        };
        let names = names.split(',').map(str::trim).filter(|name| !name.is_empty());
        for (name, run) in names.map(find).collect::<Result<Vec<_>, _>>()? {
            self.add_pass(name, run);
        }
        Ok(())
    }

    /// Runs the passes. After a fault, the operation may be half rewritten.
    pub fn run(&self, context: &mut Context, operation: Operation) -> Result<(), Vec<Fault>> {
        context.verify(operation)?;
        if self.anchor != ANY {
            require(context, operation, &self.anchor).map_err(|fault| vec![fault])?;
        }
        self.passes.iter().try_for_each(|(_, run)| {
            run(context, operation).map_err(|fault| vec![fault])?;
            if self.verifies { context.verify(operation) } else { Ok(()) }
        })
    }
}

impl FromStr for PassManager {
    type Err = PipelineError;

    fn from_str(text: &str) -> Result<Self, PipelineError> {
        let parts = text.trim().strip_suffix(')').and_then(|text| text.split_once('('));
        let (anchor, names) = parts.ok_or_else(|| {
            PipelineError("a pipeline has the form `builtin.module(PASS,PASS)`".into())
        })?;
        let mut manager = Self::new(anchor.trim());
        manager.add_pipeline(names).map(|()| manager)
    }
}

impl fmt::Display for PassManager {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.passes.iter().map(|pass| pass.0.as_str()).collect();
        write!(formatter, "{}({})", self.anchor, names.join(","))
    }
}

impl fmt::Display for PipelineError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for PipelineError {}

fn require(context: &Context, operation: Operation, name: &str) -> Result<(), Fault> {
    let op = context.op(operation).map_err(|error| Fault::new(context, operation, error))?;
    let message = || format!("`{}` is not the `{name}` that the passes run on", op.name());
    if op.name() == name { Ok(()) } else { Err(Fault::new(context, operation, message())) }
}

fn emulate_module(context: &mut Context, module: Operation) -> Result<(), Fault> {
    require(context, module, builtin::Module::DEFINITIONS[0].name())?;
    emulate(context, module)
}

fn strip_locations(context: &mut Context, root: Operation) -> Result<(), Fault> {
    let stripped = context.walk(root).and_then(|all| {
        all.into_iter().try_for_each(|operation| context.set_location(operation, Location::UNKNOWN))
    });
    stripped.map_err(|error| Fault::new(context, root, error))
}
