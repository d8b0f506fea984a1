//! Decides which loops of a nest have trip counts that can be computed on entry.

use super::{
    Access, Comparison, Construct, CountedLoop, DataItem, Event, Expression, HostInfo,
    Irregularity, JumpKind, LoopControl, LoopForm, LoopNest, Node, Part, Program, Scalar, Step,
    TypeKind, Use, Variable,
};
use crate::directive::{ClauseKind, Device, DirectiveKind, LoopMode};
use crate::source::Span;

/// The variables that an expression uses, and a call in it.
pub(super) fn uses(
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

pub(super) struct Counter<'a> {
    pub host: &'a dyn HostInfo,
    pub program: &'a Program,
    pub construct: &'a Construct,
}

impl Counter<'_> {
    /// Counts as many as `wanted` of the loops of `nest`, or else only the outermost.
    pub fn count(&self, nest: &mut LoopNest, wanted: usize) {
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

    /// Whether a use goes through a pointer, or through another name for the same storage.
    fn is_indirect(&self, used: Use) -> bool {
        let own = usize::from(used.part == Part::Whole);
        let is_alias = |part| self.host.is_alias(part) && self.copying_region(part).is_none();
        self.host.path(used.variable).skip(own).any(|part| self.host.is_pointer(part))
            || self.host.path(used.variable).any(is_alias)
    }

    /// Whether a pointer may lead to `variable`.
    fn is_exposed(&self, variable: Variable) -> bool {
        /// Past so many the answer is yes, which is safe and keeps the time linear.
        const MOST_CHANGES: usize = 64;
        if let Some(region) = self.copying_region(variable) {
            let mut changes = self.program.changes(variable, region.steps.clone()).enumerate();
            return changes
                .any(|(count, change)| change.access == Access::Address || count == MOST_CHANGES);
        }
        self.host.variable(variable).storage.is_static()
            || self.host.path(variable).any(|part| self.program.takes_address(self.construct, part))
    }

    /// The compute construct, if that has its own copy of `variable`, which no outside pointer reaches.
    fn copying_region(&self, variable: Variable) -> Option<&Construct> {
        let region = &self.program[self.construct.compute?];
        let info = self.host.variable(variable);
        let is_copied = region.kind().compute() != Some(DirectiveKind::Kernels)
            && info.parent.is_none()
            && self.host.is_scalar(info.ty)
            && !self.program.mapped.contains(&variable);
        is_copied.then_some(region)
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
