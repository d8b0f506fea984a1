//! Finds the loops that a loop directive applies to, and which of them can be counted beforehand.

use super::{
    Access, Comparison, Construct, ConstructId, DataItem, Event, Expression, HostInfo,
    Irregularity, JumpKind, LoopControl, LoopForm, Node, Part, Program, Reason, Scalar, Statement,
    StatementKind, Step, TypeKind, Use, Variable,
};
use crate::codes::rules as codes;
use crate::directive::{Clause, ClauseKind, DataAction, Device, LoopMode};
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

/// The variables that an expression uses, and a call in it.
fn uses(
    host: &dyn HostInfo,
    expression: Expression,
) -> (smallvec::SmallVec<[Use; 4]>, Option<Span>) {
    let (mut uses, mut call) = (smallvec::SmallVec::new(), None);
    host.walk(Node::Expression(expression), &mut |event| match event {
        Event::Use(used) => uses.push(used),
        Event::Call(_, span) => call = Some(span),
        _ => {}
    });
    (uses, call)
}

struct Counter<'a> {
    host: &'a dyn HostInfo,
    program: &'a Program,
    construct: &'a Construct,
}

impl Counter<'_> {
    fn count(&self, nest: &mut LoopNest, wanted: usize) {
        let tight = 1 + nest.intervening.iter().take_while(|other| other.is_none()).count();
        nest.counted.reserve_exact(wanted.min(tight));
        for depth in 0..wanted.min(tight) {
            match self.counted(&nest.loops[..=depth]) {
                Ok(counted) => nest.counted.push(counted),
                Err(irregularity) => {
                    nest.irregular = Some((depth, irregularity));
                    break;
                }
            }
        }
        if nest.counted.len() < wanted {
            nest.counted.truncate(1);
        }
        if let Some(innermost) = nest.counted.len().checked_sub(1) {
            nest.body = nest.loops[innermost].body;
        }
    }

    /// Counts the last of `loops`, on entry to the first.
    fn counted(&self, loops: &[LoopForm]) -> Result<CountedLoop, Irregularity> {
        let (outermost, form) = (&loops[0], &loops[loops.len() - 1]);
        let control = form.control.clone()?;
        let (variable, start) = form
            .start
            .ok_or_else(|| Irregularity::new(form.span, "no variable gets a first value"))?;
        let outer_continues =
            loops[..loops.len() - 1].iter().map(|outer| (outer.statement, JumpKind::Continue));
        let mut early = outer_continues.chain([(form.statement, JumpKind::Break)]);
        if let Some(&span) = early.find_map(|exit| self.program.exits.get(&exit)) {
            return Err(Irregularity::new(span, "this leaves the loop early"));
        }
        self.require_countable(self.host.type_of(start), form.span, "the loop's variable")?;
        self.require_countable(
            self.host.type_of(control.bound),
            self.host.span_of(control.bound),
            "the bound",
        )?;
        if let Some(change) = self.change(variable, form) {
            return Err(Irregularity::new(change.span, "this changes the loop's variable"));
        }
        self.require_invariant(start, loops, (loops.len() > 1).then_some(outermost))?;
        for expression in control.step.into_iter().chain([control.bound]) {
            let is_repeated = control.comparison != Comparison::Through || loops.len() > 1;
            self.require_invariant(expression, loops, is_repeated.then_some(outermost))?;
        }
        let constant_step = self.constant_step(control)?;
        Ok(CountedLoop {
            variable,
            start,
            control,
            constant_step,
            is_addressed: self.program.may_change(self.host, variable, self.body_steps(form)),
            ascends: direction(form, control, constant_step)?,
        })
    }

    fn require_countable(
        &self,
        ty: super::Type,
        span: Span,
        what: &str,
    ) -> Result<(), Irregularity> {
        match self.host.type_kind(ty) {
            TypeKind::Scalar(Scalar::Integer { bits: ..=64, .. }) | TypeKind::Opaque => Ok(()),
            TypeKind::Pointer(element)
                if self.host.layout(element).is_some_and(|layout| layout.size > 0)
                    || self.host.type_kind(element) == TypeKind::Opaque =>
            {
                Ok(())
            }
            _ => Err(Irregularity::new(
                span,
                format!("{what} has type `{}`", self.host.type_name(ty)),
            )),
        }
    }

    fn constant_step(&self, control: LoopControl) -> Result<Option<i64>, Irregularity> {
        if let Some(step) = control.step.filter(|&step| !self.host.kind_of(step).may_be_integer()) {
            return Err(Irregularity::new(self.host.span_of(step), "the step is not an integer"));
        }
        let amount = control.step.map_or(Some(1), |step| self.host.constant(step));
        Ok(if control.subtracts { amount.and_then(i64::checked_neg) } else { amount })
    }

    /// A parallel loop's trip count is fixed by the rules, but a `seq` loop may do as it likes.
    fn is_seq(&self) -> bool {
        self.construct
            .directive()
            .clauses
            .iter()
            .any(|clause| clause.kind == ClauseKind::Mode(LoopMode::Seq))
    }

    fn body_steps(&self, form: &LoopForm) -> std::ops::Range<u32> {
        let start = self.program.targets.get(&form.statement).copied();
        start.unwrap_or(self.construct.body_start)..self.construct.steps.end
    }

    /// A step in the body of `form` that changes `variable`, or any element of it.
    fn change(&self, variable: Variable, form: &LoopForm) -> Option<Use> {
        let writes = |change: &Use| change.access != Access::Address || self.is_seq();
        let is_pointer = self.host.is_pointer(variable);
        let mut changes = self.program.changes(variable, self.body_steps(form));
        changes.find(|change| writes(change) && !(is_pointer && change.part == Part::Element))
    }

    /// Requires that `expression` has one value throughout `scope`, and the same before the loops.
    fn require_invariant(
        &self,
        expression: Expression,
        loops: &[LoopForm],
        scope: Option<&LoopForm>,
    ) -> Result<(), Irregularity> {
        let (uses, call) = uses(self.host, expression);
        if let Some(span) = call.filter(|_| scope.is_some() && self.is_seq()) {
            return Err(Irregularity::new(span, "this call is made in each iteration"));
        }
        for used in uses {
            let is_loop_variable =
                |form: &LoopForm| form.start.is_some_and(|(variable, _)| variable == used.variable);
            let is_private = |item: &DataItem| {
                item.action.privatizes()
                    && self.construct.kind().gives_to_loop(item.action.name())
                    && item.variable() == Some(used.variable)
            };
            let reason = if loops.iter().any(is_loop_variable) {
                "is the variable of one of the loops"
            } else if self.construct.items.iter().any(is_private) {
                "is private to the loop"
            } else if scope.is_some_and(|scope| self.varies(used, scope)) {
                "changes while the loop runs"
            } else {
                continue;
            };
            return Err(Irregularity::new(
                used.span,
                format!("`{}` {reason}", self.host.variable_name(used.variable)),
            ));
        }
        Ok(())
    }

    fn varies(&self, used: Use, scope: &LoopForm) -> bool {
        let steps = self.body_steps(scope);
        let is_changed = matches!(used.access, Access::Write | Access::Update(_));
        if self.is_member_of_element(used) && self.is_independent() {
            return is_changed || self.program.may_change(self.host, used.variable, steps);
        }
        let writes_element =
            |change: Use| change.part == Part::Element && change.access != Access::Address;
        is_changed
            || self.host.path(used.variable).any(|part| self.change(part, scope).is_some())
            || used.part == Part::Element
                && self.program.changes(used.variable, steps.clone()).any(writes_element)
            || self.is_seq() && self.may_change_unseen(used, self.program.steps(steps))
    }

    /// A store to `rows[i].cells[j]` looks the same as one to `rows[i].length`. An independent loop
    /// promises that it is not to its bound.
    fn is_member_of_element(&self, used: Use) -> bool {
        used.part == Part::Element && self.accessed_kind(used) == TypeKind::Record
    }

    fn is_independent(&self) -> bool {
        let schedule = self.program.schedule(self.host, self.construct, Device::General);
        schedule.mode == LoopMode::Independent && !self.is_seq()
    }

    /// Whether a call or a store in `steps` may reach what `used` reads under another name.
    fn may_change_unseen(&self, used: Use, steps: &[Step]) -> bool {
        let (is_indirect, is_exposed) = (self.is_indirect(used), self.is_exposed(used.variable));
        let is_static = self.host.variable(used.variable).storage.is_static();
        let may_alias = |store: Use| {
            let is_reachable = || store.part == Part::Element || self.is_exposed(store.variable);
            (self.is_indirect(store) && (is_indirect || is_exposed)
                || is_indirect && is_reachable())
                && self.accessed_kind(store) == self.accessed_kind(used)
        };
        (is_indirect || is_exposed || is_static)
            && steps.iter().any(|&step| match step {
                Step::Call(..) => true,
                Step::Use(store @ Use { access: Access::Write | Access::Update(_), .. }) => {
                    may_alias(store)
                }
                _ => false,
            })
    }

    /// Whether a use goes through a pointer.
    fn is_indirect(&self, used: Use) -> bool {
        let own = usize::from(used.part == Part::Whole);
        self.host.path(used.variable).skip(own).any(|part| self.host.is_pointer(part))
    }

    /// Whether the compute region, or else the program, may have taken the address of `variable`.
    fn is_exposed(&self, variable: Variable) -> bool {
        /// Past so many the answer is yes, which is safe and keeps the time linear.
        const MOST_CHANGES: usize = 64;
        let steps = match self.construct.compute {
            Some(compute) => self.program[compute].steps.start..self.construct.steps.end,
            None if self.host.variable(variable).storage.is_static() => return true,
            None => self.program.steps_through(self.construct),
        };
        let changes = |part| self.program.changes(part, steps.clone());
        let mut changes = self.host.path(variable).flat_map(changes).enumerate();
        changes.any(|(count, change)| change.access == Access::Address || count == MOST_CHANGES)
    }

    fn accessed_kind(&self, used: Use) -> TypeKind {
        let kind = self.host.type_kind(self.host.variable(used.variable).ty);
        let element = |kind: &TypeKind| kind.element().filter(|_| used.part == Part::Element);
        let kinds =
            std::iter::successors(Some(kind), |kind| Some(self.host.type_kind(element(kind)?)));
        kinds.last().unwrap_or(kind)
    }
}

/// Whether the loop counts up.
fn direction(
    form: &LoopForm,
    control: LoopControl,
    step: Option<i64>,
) -> Result<bool, Irregularity> {
    let ascends = match control.comparison {
        Comparison::Less | Comparison::LessOrEqual => Some(true),
        Comparison::Greater | Comparison::GreaterOrEqual => Some(false),
        Comparison::Through if step.is_none() => Some(true),
        Comparison::NotEqual | Comparison::Through => None,
    };
    match (ascends, step) {
        (_, Some(0)) => Err(Irregularity::new(form.span, "the step is zero")),
        (Some(ascends), Some(step)) if ascends != (step > 0) => {
            Err(Irregularity::new(form.span, "the step leads away from the bound"))
        }
        (Some(ascends), _) => Ok(ascends),
        (None, Some(step)) => Ok(step > 0),
        (None, None) => Err(Irregularity::new(
            form.span,
            "`!=` needs a constant step to show which way the loop counts",
        )),
    }
}
