//! Walks each function that has directives, once, and records what it does as a list of steps.
//!
//! Every later question about a region is then a scan of a range, and none goes back to the host.

use smallvec::SmallVec;

use super::{
    Access, Bounds, Branch, ConstructId, DataItem, Designator, Event, Function, FunctionBody,
    HostInfo, JumpKind, Length, Node, Operator, Part, Program, Statement, Step, Use, Variable,
};
use crate::directive::DataAction;
use crate::source::Span;

/// No more reads than this are searched for a repeat, which keeps the time linear.
const MOST_READS: usize = 16;

/// Traces a function, and gives the last construct in it.
pub(super) fn run(
    host: &dyn HostInfo,
    program: &mut Program,
    function: Function,
) -> Option<ConstructId> {
    let body = host.function(function).body?;
    let mut tracer = Tracer {
        host,
        program,
        within: None,
        last: None,
        jumps: SmallVec::new(),
        reads: SmallVec::new(),
        targets: SmallVec::new(),
    };
    let start = tracer.position();
    tracer.walk(Node::Statement(body));
    let steps = start..tracer.position();
    tracer.find_branches();
    tracer.program.functions.push(FunctionBody::new(function, steps));
    tracer.last
}

struct Jump {
    kind: JumpKind,
    target: Option<Statement>,
    span: Span,
    within: Option<ConstructId>,
}

struct Tracer<'a> {
    host: &'a dyn HostInfo,
    program: &'a mut Program,
    within: Option<ConstructId>,
    last: Option<ConstructId>,
    jumps: SmallVec<[Jump; 4]>,
    /// What has been read since anything else happened.
    reads: SmallVec<[(Variable, Part); MOST_READS]>,
    /// The construct that each jump target is in, for those that are in one.
    targets: SmallVec<[(Statement, ConstructId); 8]>,
}

impl Tracer<'_> {
    fn position(&self) -> u32 {
        self.program.steps.len() as u32
    }

    fn walk(&mut self, node: Node) {
        let host = self.host;
        self.reads.clear();
        host.walk(node, &mut |event| self.record(event));
    }

    fn record(&mut self, event: Event) {
        match event {
            Event::Use(used) if used.access == Access::Read => return self.read(used),
            Event::Use(used) => self.program.steps.push(Step::Use(used)),
            Event::Declare(variable) => self.program.steps.push(Step::Declare(variable)),
            Event::Call(function, span) => self.program.steps.push(Step::Call(function, span)),
            Event::Directive(id) => crate::stack::grow(|| self.construct(id)),
            Event::ScopeEnd(id) => self.leave(id),
            Event::Jump(kind, target, span) => {
                self.jumps.push(Jump { kind, target, span, within: self.within })
            }
            Event::Target(statement) => {
                self.program.targets.insert(statement, self.position());
                self.targets.extend(self.within.map(|within| (statement, within)));
            }
        }
        self.reads.clear();
    }

    /// A read that repeats one of those just before it tells no rule anything new, and is left out.
    fn read(&mut self, used: Use) {
        let key = (used.variable, used.part);
        if !self.reads.contains(&key) {
            self.program.steps.push(Step::Use(used));
            if self.reads.len() < MOST_READS {
                self.reads.push(key);
            }
        }
    }

    fn construct(&mut self, id: ConstructId) {
        let (kind, body) = (self.program[id].kind(), self.program[id].site.body);
        let compute = if kind.is_compute() {
            Some(id)
        } else {
            self.within.and_then(|outer| self.program[outer].compute)
        };
        self.clauses(id, false);
        self.program.steps.push(Step::Enter(id));
        let start = self.position();
        if kind.is_combined() {
            self.clauses(id, true);
        }
        let body_start = self.position();
        let outer = self.within.map(|outer| &self.program[outer]);
        let region = outer
            .and_then(|outer| if outer.kind().has_body() { self.within } else { outer.region });
        let lacks_clauses = outer.is_some_and(|outer| outer.lacks_clauses);
        let construct = self.program.construct_mut(id);
        (construct.enclosing, construct.region, construct.compute) = (self.within, region, compute);
        construct.lacks_clauses = lacks_clauses || construct.site.directive.is_partial;
        (construct.steps, construct.body_start) = (start..body_start, body_start);
        self.within = Some(id);
        self.last = self.last.max(Some(id));
        if let Some(body) = body {
            self.walk(Node::Statement(body));
        }
        if !kind.lasts_for_scope() {
            self.leave(id);
        }
    }

    fn leave(&mut self, id: ConstructId) {
        let end = self.position();
        let construct = self.program.construct_mut(id);
        construct.steps.end = end;
        self.within = construct.enclosing;
    }

    /// Records the clauses that are evaluated `inside` a combined construct's region, or the rest.
    fn clauses(&mut self, id: ConstructId, inside: bool) {
        let (kind, site) = (self.program[id].kind(), &self.program[id].site);
        let is_inside = |name| kind.is_combined() && kind.gives_to_loop(name);
        let clauses = site
            .directive
            .all_clauses()
            .filter(|clause| !clause.devices.is_empty() && is_inside(clause.name()) == inside);
        let arguments = clauses.flat_map(|clause| clause.arguments());
        let expressions: SmallVec<[_; 8]> =
            arguments.filter_map(|argument| site.expression(argument)).collect();
        expressions.into_iter().for_each(|expression| self.walk(Node::Expression(expression)));

        let items = std::mem::take(&mut self.program.construct_mut(id).items);
        for item in &items {
            let is_inside = is_inside(item.action.name());
            // The bounds of a reduction also serve the `copy` that it implies, outside the region.
            if (is_inside && !matches!(item.action, DataAction::Reduction(_))) == inside {
                self.bounds(item);
            }
            if is_inside == inside {
                self.designator(item);
            }
        }
        self.program.construct_mut(id).items = items;
    }

    fn bounds(&mut self, item: &DataItem) {
        let Bounds::Given(dimensions) = &item.bounds else { return };
        for dimension in dimensions {
            let count =
                if let Length::Count(count) = dimension.length { Some(count) } else { None };
            dimension
                .lower
                .into_iter()
                .chain(count)
                .for_each(|bound| self.walk(Node::Expression(bound)));
            self.walk(Node::Type(dimension.ty));
        }
    }

    fn designator(&mut self, item: &DataItem) {
        let access = match item.action {
            // A private copy owes nothing to the original.
            DataAction::Private => return,
            DataAction::Reduction(operator) => Access::Update(Operator::Reduction(operator)),
            DataAction::Copy
            | DataAction::CopyOut
            | DataAction::UpdateSelf
            | DataAction::UpdateHost => Access::Write,
            _ => Access::Read,
        };
        match item.designator {
            Designator::Expression { place, .. } => self.walk(Node::Expression(place)),
            Designator::Variable(variable) => {
                let part = if item.through_pointer { Part::Element } else { Part::Whole };
                self.program.steps.push(Step::Named(Use {
                    variable,
                    part,
                    access,
                    span: item.span,
                }));
            }
        }
    }

    fn find_branches(&mut self) {
        self.targets.sort_unstable();
        for jump in std::mem::take(&mut self.jumps) {
            if let (JumpKind::Break | JumpKind::Continue, Some(target)) = (jump.kind, jump.target) {
                self.program.exits.entry((target, jump.kind)).or_insert(jump.span);
            }
            let destination = jump.target.and_then(|target| self.construct_at(target));
            let crossing = self.crossing(jump.within, destination);
            let branch = |(construct, enters)| Branch {
                kind: jump.kind,
                span: jump.span,
                construct,
                enters,
            };
            self.program.branches.extend(crossing.map(branch));
        }
    }

    fn construct_at(&self, target: Statement) -> Option<ConstructId> {
        let index = self.targets.binary_search_by_key(&target, |entry| entry.0).ok()?;
        Some(self.targets[index].1)
    }

    /// A construct that lies between two places, and whether the way leads into it.
    ///
    /// The scope of a `declare` or a `cache` may be left, but not entered.
    fn crossing(
        &self,
        mut from: Option<ConstructId>,
        to: Option<ConstructId>,
    ) -> Option<(ConstructId, bool)> {
        // An enclosing construct starts earlier, and so has the smaller identifier.
        while let Some(left) = from.filter(|_| from > to) {
            if self.program[left].kind().has_body() {
                return Some((left, false));
            }
            from = self.program[left].enclosing;
        }
        to.filter(|_| from != to).map(|entered| (entered, true))
    }
}
