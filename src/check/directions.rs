//! Data that a region uses against the direction in which it is copied.
//!
//! Only what the device does counts, and any doubt ends the watch on a variable: an `update`, its
//! address being passed on, or another clause that may have put it on the device.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::codes::rules as codes;
use crate::directive::{DataAction, DirectiveKind, Modifier};
use crate::sema::{
    Access, Construct, DataItem, HostInfo, Origin, Part, Program, Step, TypeKind, Use, Variable,
};
use crate::source::{Diagnostic, Diagnostics, Span};

pub(super) fn check(host: &dyn HostInfo, program: &Program, diagnostics: &mut Diagnostics) {
    let lasting = program.constructs.iter().filter(|construct| {
        matches!(construct.kind(), DirectiveKind::EnterData | DirectiveKind::Declare)
    });
    let resident =
        lasting.flat_map(|construct| &construct.items).filter_map(DataItem::variable).collect();
    let mut watcher = Watcher {
        host,
        diagnostics,
        resident,
        watches: FxHashMap::default(),
        open: Vec::new(),
        last_call: 0,
    };
    for body in &program.functions {
        for (at, step, within) in program.walk(body) {
            if watcher.open.last().is_some_and(|&(_, end)| end <= at) {
                watcher.close(at);
            }
            let is_on_device = || within.is_some_and(|within| program[within].compute.is_some());
            match step {
                Step::Enter(id) => watcher.enter(&program[id]),
                Step::Use(used) if !watcher.open.is_empty() => watcher.note(used, is_on_device()),
                Step::Call(..) => watcher.last_call = at,
                _ => {}
            }
        }
        watcher.close(u32::MAX);
    }
}

struct Watcher<'a> {
    host: &'a dyn HostInfo,
    diagnostics: &'a mut Diagnostics,
    /// The variables that some directive keeps on the device beyond a construct.
    resident: FxHashSet<Variable>,
    /// The outermost clause on each variable that is mapped now.
    watches: FxHashMap<Variable, Watch<'a>>,
    /// The keys of `watches`, outermost first, each with the step at which its region ends.
    open: Vec<(Variable, u32)>,
    last_call: u32,
}

struct Watch<'a> {
    construct: &'a Construct,
    item: &'a DataItem,
    /// Whether there is nothing more to learn.
    is_settled: bool,
    first_write: Option<Span>,
}

impl<'a> Watcher<'a> {
    fn enter(&mut self, construct: &'a Construct) {
        for item in construct.items.iter().filter(|item| !item.is_implicit()) {
            let Some(variable) = item.variable() else { continue };
            let maps = construct.kind().has_body()
                && !item.action.privatizes()
                && item.action != DataAction::UseDevice;
            if let Some(watch) = self.watches.get_mut(&variable) {
                watch.is_settled |= !maps
                    || std::ptr::eq(watch.construct, construct)
                    || !item.modifiers.iter().eq([]);
            } else if maps {
                let is_settled =
                    !self.is_worth_watching(construct, item) || self.resident.contains(&variable);
                self.watches
                    .insert(variable, Watch { construct, item, is_settled, first_write: None });
                self.open.push((variable, construct.steps.end));
            }
        }
    }

    fn is_worth_watching(&self, construct: &Construct, item: &DataItem) -> bool {
        let mut kinds =
            std::iter::successors(Some(self.host.type_kind(item.element)), |&kind| match kind {
                TypeKind::Array { element, .. } => Some(self.host.type_kind(element)),
                _ => None,
            });
        matches!(item.action, DataAction::CopyIn | DataAction::CopyOut)
            && !item.modifiers.contains(Modifier::Zero)
            && construct.is_intact()
            && !construct.directive().is_partial
            && kinds.any(|kind| matches!(kind, TypeKind::Scalar(_)))
    }

    fn note(&mut self, used: Use, is_on_device: bool) {
        let Some(watch) = self.watches.get_mut(&used.variable).filter(|watch| !watch.is_settled)
        else {
            return;
        };
        let escapes = used.access == Access::Address
            || watch.item.through_pointer && used.part == Part::Whole;
        if !is_on_device || escapes {
            watch.is_settled = escapes;
        } else if used.access == Access::Write && watch.item.action == DataAction::CopyIn {
            watch.first_write.get_or_insert(used.span);
        } else {
            watch.is_settled = true;
            if used.access != Access::Write
                && watch.item.action == DataAction::CopyOut
                && watch.sees_all(self.host, self.last_call)
            {
                let fault = watch.warning(
                    self.host,
                    &codes::READ_BEFORE_WRITE,
                    "is read before it has a value on the device",
                    "copy",
                );
                self.diagnostics.push(fault.related(used.span, "it is read here"));
            }
        }
    }

    /// Ends the watches whose regions are over at step `at`.
    fn close(&mut self, at: u32) {
        while let Some((variable, _)) = self.open.pop_if(|&mut (_, end)| end <= at) {
            if let Some(watch @ Watch { is_settled: false, first_write: Some(write), .. }) =
                self.watches.remove(&variable)
                && watch.sees_all(self.host, self.last_call)
            {
                let fault = watch.warning(
                    self.host,
                    &codes::LOST_WRITE,
                    "is only written, and is never copied back",
                    "copyout",
                );
                self.diagnostics.push(fault.related(write, "it is written here"));
            }
        }
    }
}

impl Watch<'_> {
    /// Whether no function that the region has called can have reached the data.
    fn sees_all(&self, host: &dyn HostInfo, last_call: u32) -> bool {
        let info = self.item.variable().map(|variable| host.variable(variable));
        last_call < self.construct.steps.start
            || info.is_some_and(|info| info.parent.is_none() && !info.storage.is_static())
    }

    fn warning(
        &self,
        host: &dyn HostInfo,
        code: &'static crate::source::Code,
        complaint: &str,
        meant: &str,
    ) -> Diagnostic {
        let (item, site) = (self.item, &self.construct.site);
        let fault = code
            .at(item.span, format!("`{}` {complaint}", item.name(host, site)))
            .label(format!("it is in `{}`", item.action.name()));
        let (Origin::Clause(argument), clauses) = (item.origin, &site.directive.clauses) else {
            return fault;
        };
        let start = site.directive.argument(argument).span.start;
        let own_clause = clauses
            .get(clauses.partition_point(|clause| clause.span.end <= start))
            .filter(|clause| clause.arguments()[..] == [argument]);
        match own_clause {
            Some(clause) => fault.fix(format!("did you mean `{meant}`?"), clause.name_span, meant),
            None => fault.note(format!("it may belong in `{meant}`")),
        }
    }
}
