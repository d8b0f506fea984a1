//! Finds the loops that a loop directive applies to.

use super::count::{Counter, uses};
use super::{
    Construct, ConstructId, DataItem, Expression, HostInfo, Irregularity, LoopControl, LoopForm,
    Program, Reason, Statement, StatementKind, Variable,
};
use crate::codes::rules as codes;
use crate::directive::{Clause, ClauseKind, DataAction, Device};
use crate::source::{Diagnostics, Span};

/// The loops of a loop construct.
#[derive(Debug)]
pub struct LoopNest {
    /// The loop after the directive, and those inside it that a `collapse` or a `tile` covers on
    /// some device type, as far as there are any.
    pub loops: Vec<LoopForm>,
    /// For each of `loops` but the last, a statement that stands beside the next.
    pub intervening: Vec<Option<Span>>,
    /// The loops whose trip counts are computed on entry: all that the general clauses cover, or
    /// else the outermost, or none if the loop is unstructured.
    pub counted: Vec<CountedLoop>,
    /// What stands inside the counted loops.
    pub body: Statement,
    /// The first loop that the general clauses cover and that cannot be counted, and why.
    pub irregular: Option<(usize, Irregularity)>,
}

/// A loop whose trip count is known on entry.
#[derive(Clone, Copy, Debug)]
pub struct CountedLoop {
    /// The variable.
    pub variable: Variable,
    /// Its first value.
    pub start: Expression,
    /// Its test and step.
    pub control: LoopControl,
    /// What each iteration adds to it, if that is a constant.
    pub constant_step: Option<i64>,
    /// Whether it counts up, unless only its step's sign can tell.
    pub ascends: bool,
    /// Whether the body takes the variable's address.
    pub is_addressed: bool,
}

impl Construct {
    /// How many loops a `collapse` or a `tile` covers.
    pub fn loops_covered(&self, host: &dyn HostInfo, clause: &Clause) -> Option<usize> {
        match &clause.kind {
            ClauseKind::Collapse(collapse) => {
                usize::try_from(self.site.constant(host, collapse.count)?).ok()
            }
            ClauseKind::Tile(sizes) => Some(sizes.len()),
            _ => None,
        }
    }
}

pub(super) fn resolve(
    host: &dyn HostInfo,
    program: &mut Program,
    id: ConstructId,
    diagnostics: &mut Diagnostics,
) {
    let construct = &program[id];
    let is_sound_loop = construct.kind().is_loop() && !construct.site.is_damaged;
    let Some(body) = construct.site.body.filter(|_| is_sound_loop) else { return };
    let statement = host.statement(body);
    let StatementKind::Loop(outermost) = statement.kind else {
        let fault = codes::NOT_A_LOOP
            .at(statement.span, format!("`{}` must be followed by a loop", construct.kind()));
        return diagnostics.push(
            fault
                .label("this is not a loop")
                .related(construct.directive().name_span, "the directive"),
        );
    };
    let covered = |clause| construct.loops_covered(host, clause);
    let deepest = construct
        .directive()
        .clauses
        .iter()
        .filter_map(covered)
        .fold(outermost.indices, usize::max);
    let general = construct
        .directive()
        .clauses_for(Device::General)
        .filter_map(covered)
        .max()
        .unwrap_or(outermost.indices);

    let mut nest = LoopNest {
        loops: vec![outermost],
        intervening: Vec::new(),
        counted: Vec::new(),
        body,
        irregular: None,
    };
    while nest.loops.len() < deepest && nest.descend(host) {}
    Counter { host, program, construct }.count(&mut nest, general.max(1));
    nest.loops.shrink_to_fit();
    let privates = loop_variables(host, construct, &nest);
    let construct = program.construct_mut(id);
    construct.items.extend(privates);
    construct.nest = Some(Box::new(nest));
}

impl LoopNest {
    /// Adds the loop inside the last one, if there is just one.
    fn descend(&mut self, host: &dyn HostInfo) -> bool {
        let mut pending: Vec<_> = self.loops.last().map(|last| last.body).into_iter().collect();
        let (mut loops, mut other) = (Vec::new(), None);
        while let Some(statement) = pending.pop() {
            let statement = host.statement(statement);
            match statement.kind {
                StatementKind::Block(items) => pending.extend(items.into_iter().rev()),
                StatementKind::Loop(form) => loops.push(form),
                StatementKind::Construct(_) | StatementKind::Other => {
                    other = other.or(Some(statement.span))
                }
            }
        }
        let Ok([inner]) = <[LoopForm; 1]>::try_from(loops) else { return false };
        self.loops.push(inner);
        self.intervening.push(other);
        true
    }
}

/// A loop's variable is private. One that is not an induction variable needs a clause to say so.
fn loop_variables(host: &dyn HostInfo, construct: &Construct, nest: &LoopNest) -> Vec<DataItem> {
    let mut privates: Vec<DataItem> = Vec::new();
    for form in nest.loops[nest.counted.len()..].iter().filter(|form| !form.declares) {
        let Some((variable, start)) = form.start else { continue };
        let is_named = construct
            .items
            .iter()
            .chain(&privates)
            .any(|item| item.action.privatizes() && item.variable() == Some(variable));
        if !is_named && !uses(host, start).0.iter().any(|used| used.variable == variable) {
            privates.push(DataItem::implicit(
                host,
                DataAction::Private,
                variable,
                Reason::LoopVariable,
                form.span,
            ));
        }
    }
    privates
}
