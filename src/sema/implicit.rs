//! Gives a data attribute to each variable that a compute region uses and no clause of it names.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Bounds, Construct, ConstructId, DataItem, Dimension, Extent, HostInfo, Length, Level, Nested,
    Origin, Program, Reason, Step, Storage, TypeKind, Use, Variable,
};
use crate::directive::{ClauseKind, DataAction, DefaultKind, DirectiveKind, LoopMode, Modifiers};

/// What carries over from one construct to the next.
#[derive(Default)]
pub(super) struct Attribution {
    globals: Globals,
    own: Clauses,
    around: Clauses,
    region: Region,
}

impl Attribution {
    pub fn new(host: &dyn HostInfo, program: &Program) -> Self {
        Self { globals: globals(host, program), ..Self::default() }
    }

    /// Adds the implicit items of a construct. Those before it must have had their turn.
    pub fn resolve(&mut self, host: &dyn HostInfo, program: &mut Program, id: ConstructId) {
        let Self { globals, own, around, region } = self;
        let construct = &program[id];
        if construct.kind().is_compute() {
            own.add(host, program, id);
            around.advance(program, id);
            let items =
                Resolver { host, program, own, around, globals, id, construct }.items(region);
            let construct = program.construct_mut(id);
            construct.items.reserve_exact(items.len());
            construct.items.extend(items);
        } else if construct.kind().has_body() || construct.kind() == DirectiveKind::Declare {
            around.add(host, program, id);
        }
    }
}

impl Program {
    /// The `default` clause that holds for a compute construct, and the construct that it is on.
    pub fn default_of(&self, id: ConstructId) -> Option<(DefaultKind, ConstructId)> {
        std::iter::once(id).chain(self.regions_around(id)).find_map(|outer| {
            self[outer].directive().clauses.iter().find_map(|clause| match clause.kind {
                ClauseKind::Default(kind) => Some((kind, outer)),
                _ => None,
            })
        })
    }
}

impl Construct {
    /// Whether `item` of a `declare` directive holds for the whole run, rather than for a scope.
    pub fn declares_globally(&self, host: &dyn HostInfo, item: &DataItem) -> bool {
        let is_static_local = |variable| host.variable(variable).storage == Storage::StaticLocal;
        let may_last = !item.action.copies_out() && item.action != DataAction::Present;
        self.kind() == DirectiveKind::Declare
            && (self.site.function.is_none()
                || item.action == DataAction::Link
                || may_last && item.variable().is_some_and(is_static_local))
    }

    /// Whether `item` belongs to the loop of this construct.
    pub fn is_on_loop(&self, item: &DataItem) -> bool {
        self.kind().gives_to_loop(item.action.name())
    }
}

/// The written items that give a variable an attribute, each with its index.
fn attributes(construct: &Construct) -> impl Iterator<Item = (usize, &DataItem, Variable)> {
    let items = construct.items.iter().enumerate().filter(|(_, item)| {
        !matches!(item.action, DataAction::Attach | DataAction::Reduction(_))
            && !construct.is_on_loop(item)
    });
    items.filter_map(|(index, item)| Some((index, item, item.variable()?)))
}

/// The first item on each variable that a `declare` holds for the whole run.
type Globals = FxHashMap<Variable, (ConstructId, usize)>;

fn globals(host: &dyn HostInfo, program: &Program) -> Globals {
    let mut globals = Globals::default();
    for id in program.ids().filter(|&id| program[id].kind() == DirectiveKind::Declare) {
        for (index, item, variable) in attributes(&program[id]) {
            if program[id].declares_globally(host, item) {
                globals.entry(variable).or_insert((id, index));
            }
        }
    }
    globals
}

/// The written items of the constructs that are open.
#[derive(Default)]
struct Clauses {
    items: Nested<usize>,
    /// The variables of which a construct names only some members.
    split: Nested<()>,
}

impl Clauses {
    fn advance(&mut self, program: &Program, id: ConstructId) {
        self.items.advance(program, id);
        self.split.advance(program, id);
    }

    fn add(&mut self, host: &dyn HostInfo, program: &Program, id: ConstructId) {
        self.advance(program, id);
        for (index, item, variable) in attributes(&program[id]) {
            if !program[id].declares_globally(host, item) {
                self.items.insert(id, variable, index);
            }
            self.split_around(host, id, variable, !item.through_pointer);
        }
    }

    /// A record that holds a mapped member cannot be mapped again as a whole, and a pointer that
    /// leads to one may have no mapped target at all.
    fn split_around(
        &mut self,
        host: &dyn HostInfo,
        id: ConstructId,
        member: Variable,
        mut holds_it: bool,
    ) {
        for outer in host.path(member).skip(1) {
            let is_pointer = host.is_pointer(outer);
            if holds_it || is_pointer {
                self.split.insert(id, outer, ());
            }
            holds_it &= !is_pointer;
        }
    }
}

/// The state of a scan through one region.
#[derive(Default)]
struct Region {
    /// The variables that need no attribute, each with the step at which that stops being so.
    covered: FxHashMap<Variable, u32>,
    /// The variables that a loop around the gangs reduces into.
    reduced: FxHashMap<Variable, ConstructId>,
    /// The first use of each variable that needs an attribute.
    free: Vec<Use>,
}

impl Region {
    /// Keeps a little memory for the next region. Clearing much would take time for each.
    fn reset(&mut self) {
        self.covered.clear();
        self.covered.shrink_to(64);
        self.reduced = FxHashMap::default();
        self.free.clear();
    }

    fn cover(&mut self, variable: Variable, until: u32) {
        let end = self.covered.entry(variable).or_default();
        *end = until.max(*end);
    }
}

struct Resolver<'a> {
    host: &'a dyn HostInfo,
    program: &'a Program,
    own: &'a Clauses,
    around: &'a Clauses,
    globals: &'a Globals,
    id: ConstructId,
    construct: &'a Construct,
}

impl Resolver<'_> {
    fn items(&self, region: &mut Region) -> Vec<DataItem> {
        region.reset();
        let mut items = self.reduction_copies(region);
        self.scan(region);
        let default = self.program.default_of(self.id).map(|(kind, _)| kind);
        items.reserve_exact(region.free.len());
        for &used in &region.free {
            let reduced = region.reduced.get(&used.variable).copied();
            items.push(self.inherit(used).unwrap_or_else(|| self.by_type(used, default, reduced)));
        }
        items
    }

    /// A reduction on a compute construct implies `copy`.
    fn reduction_copies(&self, region: &mut Region) -> Vec<DataItem> {
        let mut copies = Vec::new();
        for (index, item) in self.construct.items.iter().enumerate() {
            let (DataAction::Reduction(_), Some(variable)) = (item.action, item.variable()) else {
                continue;
            };
            // A member of a mapped record still needs an op of its own to give its device address.
            let is_private =
                |part| self.own_item(part).is_some_and(|named| named.action.privatizes());
            if self.is_named(variable)
                || self.host.path(variable).any(is_private)
                || region.covered.insert(variable, u32::MAX).is_some()
            {
                continue;
            }
            let is_device = |&(outer, item): &(ConstructId, usize)| {
                matches!(
                    self.program[outer].items[item].action,
                    DataAction::DevicePtr | DataAction::UseDevice
                )
            };
            let action = if self.visible(variable).filter(is_device).is_some() {
                DataAction::DevicePtr
            } else {
                DataAction::Copy
            };
            let origin = Origin::Implicit(Reason::Reduction(index));
            copies.push(DataItem { action, origin, modifiers: Modifiers::NONE, ..item.clone() });
        }
        copies
    }

    fn scan(&self, region: &mut Region) {
        let steps = self.construct.steps.clone();
        for (at, &step) in steps.clone().zip(self.program.steps(steps)) {
            if at == self.construct.body_start && self.construct.kind().is_combined() {
                self.cover_privates(self.construct, region);
            }
            match step {
                Step::Use(used) | Step::Named(used) => self.note_use(used, at, region),
                Step::Declare(variable) if !self.host.variable(variable).storage.is_static() => {
                    region.cover(variable, u32::MAX)
                }
                Step::Enter(inner) => {
                    self.note_reductions(inner, region);
                    self.cover_privates(&self.program[inner], region);
                }
                Step::Declare(_) | Step::Call(..) => {}
            }
        }
    }

    fn cover_privates(&self, inner: &Construct, region: &mut Region) {
        let privates = inner
            .items
            .iter()
            .filter(|item| item.action == DataAction::Private)
            .filter_map(DataItem::variable);
        let counted =
            inner.nest.iter().flat_map(|nest| &nest.counted).map(|counted| counted.variable);
        privates.chain(counted).for_each(|variable| region.cover(variable, inner.steps.end));
    }

    /// If the gangs reduced into copies of their own, the result would be lost.
    fn note_reductions(&self, id: ConstructId, region: &mut Region) {
        let inner = &self.program[id];
        let is_reduction = |item: &&DataItem| matches!(item.action, DataAction::Reduction(_));
        let mut results =
            inner.items.iter().filter(is_reduction).filter_map(DataItem::variable).peekable();
        if inner.kind() != DirectiveKind::Loop || results.peek().is_none() {
            return;
        }
        let around = self.program.regions_around(id).take_while(|&outer| outer >= self.id);
        let loops: SmallVec<[_; 4]> = around
            .map(|outer| &self.program[outer])
            .filter(|outer| outer.kind().is_loop())
            .collect();
        let devices = loops.iter().fold(inner.directive().devices(), |devices, outer| {
            devices.union(outer.directive().devices())
        });
        let is_shared = |device| {
            let is_seq = |construct| {
                let schedule = self.program.schedule(self.host, construct, device);
                schedule.mode == LoopMode::Seq && schedule.mode_clause.is_some()
            };
            let levels = self.program.schedule(self.host, inner, device).levels;
            levels.iter().any(|(level, _)| matches!(level, Level::Gang(_)))
                || levels.is_empty() && !is_seq(inner) && loops.iter().copied().all(is_seq)
        };
        if devices.reachable().any(is_shared) {
            region.reduced.extend(results.map(|variable| (variable, id)));
        }
    }

    fn note_use(&self, used: Use, at: u32, region: &mut Region) {
        let is_covered = |variable| region.covered.get(&variable).is_some_and(|&end| at < end);
        if is_covered(used.variable) {
            return;
        }
        let mut path: SmallVec<[Variable; 4]> =
            self.host.path(used.variable).filter(|&part| !self.is_moving_member(part)).collect();
        if let Some(&named) = path.iter().find(|&&part| self.is_named(part)) {
            return region.cover(named, u32::MAX);
        }
        // A member that a clause names needs an op of its own, even if its record already has one.
        let visible = (path.len() > 1).then(|| self.visible_part(&path)).flatten();
        path.truncate(visible.map_or(path.len(), |depth| depth + 1));
        if path.iter().any(|&part| is_covered(part)) {
            return;
        }
        let unsplit = || path.iter().rev().find(|&&part| path.len() == 1 || !self.is_split(part));
        let part = visible.and(path.last()).or_else(unsplit).or(path.first());
        let variable = part.copied().unwrap_or(used.variable);
        region.cover(variable, u32::MAX);
        region.free.push(Use { variable, ..used });
    }

    /// The depth of the part of `path` whose visible clause holds: the innermost, but for a pointer
    /// that may since have changed in the device's copy of its record.
    fn visible_part(&self, path: &[Variable]) -> Option<usize> {
        let mut visible = path
            .iter()
            .enumerate()
            .filter_map(|(depth, &part)| Some((depth, self.visible(part)?.0)));
        let (depth, outer) = visible.next()?;
        let has_moved = |_: &_| {
            self.host.is_pointer(path[depth])
                && self.program.may_change(
                    self.host,
                    path[depth],
                    self.program[outer].steps.clone(),
                )
        };
        Some(visible.next().filter(has_moved).map_or(depth, |(record, _)| record))
    }

    /// A pointer member that the region changes has to be reached through its record.
    fn is_moving_member(&self, variable: Variable) -> bool {
        self.host.parent(variable).is_some()
            && self.host.is_pointer(variable)
            && self.program.may_change(self.host, variable, self.construct.steps.clone())
    }

    fn is_named(&self, variable: Variable) -> bool {
        self.own_item(variable).is_some()
    }

    fn own_item(&self, variable: Variable) -> Option<&DataItem> {
        let (_, index) = self.own.items.get(variable).filter(|&(owner, _)| owner == self.id)?;
        Some(&self.construct.items[index])
    }

    /// Whether the region sees the clauses of a construct around it. What an outer compute region
    /// sees could not be reached from there.
    fn sees(&self, outer: ConstructId) -> bool {
        self.construct.enclosing.is_some_and(|around| self.program[around].compute < Some(outer))
    }

    fn is_split(&self, variable: Variable) -> bool {
        self.own.split.get(variable).is_some_and(|(owner, ())| owner == self.id)
            || self.around.split.get(variable).is_some_and(|(outer, ())| self.sees(outer))
    }

    fn visible(&self, variable: Variable) -> Option<(ConstructId, usize)> {
        let local = self.around.items.get(variable).filter(|&(outer, _)| self.sees(outer));
        local.or_else(|| self.globals.get(&variable).copied())
    }

    /// The attribute of a variable that a visible clause names.
    fn inherit(&self, used: Use) -> Option<DataItem> {
        if self.host.variable(used.variable).storage == Storage::Extent {
            return None;
        }
        let Some((construct, index)) = self.visible(used.variable) else {
            // The data comes and goes after the `declare`, so its bounds are those of the moment.
            let (construct, _) = self.visible(self.host.descriptor(used.variable)?)?;
            let reason = Reason::Visible(construct);
            return Some(DataItem::implicit(
                self.host,
                DataAction::Copy,
                used.variable,
                reason,
                used.span,
            ));
        };
        let (outer, named) = (&self.program[construct], &self.program[construct].items[index]);
        let action = match named.action {
            DataAction::DevicePtr | DataAction::UseDevice => DataAction::DevicePtr,
            DataAction::NoCreate => DataAction::NoCreate,
            _ if named.through_pointer => DataAction::Copy,
            _ => self.copy_of(used.variable),
        };
        let origin = Origin::Implicit(Reason::Visible(construct));
        let mut item = DataItem {
            action,
            origin,
            modifiers: Modifiers::NONE,
            span: used.span,
            ..named.clone()
        };
        if named.dimensions().is_empty() {
            return Some(item);
        }
        if outer.declares_globally(self.host, named) {
            // Its bounds were evaluated when the program started.
            item.action = DataAction::NoCreate;
            item.narrow_to_address(self.host, Bounds::Empty);
            return Some(item);
        }
        // A whole array that may have been given other data has the bounds of the moment.
        let is_all = |part: &Dimension| part.lower.is_none() && part.length == Length::Rest;
        if self.host.descriptor(used.variable).is_some()
            && named.dimensions().iter().all(is_all)
            && self.program.may_change(self.host, used.variable, outer.steps.clone())
        {
            return Some(item);
        }
        // Once a pointer has moved, the clause's length may no longer fit what it points to.
        let start_only = item.through_pointer
            && self.program.may_change(self.host, used.variable, outer.steps.clone());
        item.bounds = Bounds::Inherited { construct, item: index, start_only };
        if start_only && action == DataAction::Copy {
            item.action = DataAction::NoCreate;
        }
        Some(item)
    }

    /// Copying a constant back would write to memory that may be read-only.
    fn copy_of(&self, variable: Variable) -> DataAction {
        if self.host.variable(variable).is_constant { DataAction::CopyIn } else { DataAction::Copy }
    }

    fn by_type(
        &self,
        used: Use,
        default: Option<DefaultKind>,
        reduced: Option<ConstructId>,
    ) -> DataItem {
        let info = self.host.variable(used.variable);
        let copy = self.copy_of(used.variable);
        let kind = self.host.type_kind(info.ty);
        let points_to_code =
            kind.element().is_some_and(|target| self.host.type_kind(target) == TypeKind::Function);
        let is_dynamic = self.host.descriptor(used.variable).is_some();
        let is_scalar = self.host.is_scalar(info.ty) && !is_dynamic;
        let (action, reason) = match (kind, reduced) {
            _ if info.storage == Storage::Extent => (DataAction::FirstPrivate, Reason::ArrayExtent),
            _ if points_to_code => (DataAction::FirstPrivate, Reason::Scalar),
            (
                TypeKind::Pointer(_)
                | TypeKind::Array { extent: Extent::Unknown, .. }
                | TypeKind::Incomplete,
                _,
            ) => (DataAction::NoCreate, Reason::Pointer),
            _ if is_scalar && info.parent.is_some() => (copy, Reason::Aggregate),
            (_, Some(reducer)) if is_scalar => (copy, Reason::LoopReduction(reducer)),
            _ if is_scalar && self.construct.kind().compute() == Some(DirectiveKind::Kernels) => {
                (copy, Reason::Scalar)
            }
            _ if is_scalar => (DataAction::FirstPrivate, Reason::Scalar),
            // What may be a scalar need not be present, and `copy` finds it if it is.
            _ if default == Some(DefaultKind::Present)
                && (is_dynamic || self.host.is_aggregate(info.ty)) =>
            {
                (DataAction::Present, Reason::DefaultPresent)
            }
            _ => (copy, Reason::Aggregate),
        };
        let mut item = DataItem::implicit(self.host, action, used.variable, reason, used.span);
        if reason == Reason::Pointer {
            item.narrow_to_address(self.host, Bounds::Empty);
        }
        item
    }
}
