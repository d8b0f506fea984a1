//! What a construct does with each variable, and why.

use rustc_hash::FxHashMap;

use super::{Reporter, Size};
use crate::directive::{ClauseName, DataAction, DirectiveKind, Modifier};
use crate::sema::{ConstructId, DataItem, Nested, Origin, Program, Reason, Variable};

/// One variable of one clause, written or implicit.
#[derive(Clone, Debug)]
pub struct Data {
    /// The variable or the section.
    pub name: String,
    /// The clause.
    pub clause: ClauseName,
    /// A reduction's operator.
    pub operator: Option<&'static str>,
    /// Whether the data goes to the device, if it is not there when the program gets here.
    pub copies_in: bool,
    /// Whether it comes back, if nothing else keeps it on the device.
    pub copies_out: bool,
    /// Its size, unless only its address is used.
    pub size: Option<Size>,
    /// Whether the clause is implied, rather than written.
    pub is_implicit: bool,
    /// Why it is implied, or why it moves nothing.
    pub reason: Option<String>,
}

/// For a variable of a construct, the one around that has already put it on the device.
pub(super) type Holders = FxHashMap<(ConstructId, Variable), ConstructId>;

pub(super) fn holders(program: &Program) -> Holders {
    use DataAction::{Copy, CopyIn, CopyOut, Create, DeviceResident, Present};
    let keeps = |item: &&DataItem| {
        matches!(item.action, Copy | CopyIn | CopyOut | Create | DeviceResident | Present)
    };
    let mut holders = Holders::default();
    let mut mapped = Nested::default();
    for (id, construct) in program.ids().zip(&program.constructs) {
        mapped.advance(program, id);
        for variable in construct.items.iter().filter_map(DataItem::variable) {
            holders.extend(mapped.get(variable).map(|(holder, ())| ((id, variable), holder)));
        }
        for variable in construct.items.iter().filter(keeps).filter_map(DataItem::variable) {
            mapped.insert(id, variable, ());
        }
    }
    holders
}

impl Reporter<'_> {
    pub(super) fn data(&self, id: ConstructId) -> Vec<Data> {
        let construct = &self.program[id];
        let is_named = |item: &&DataItem| item.origin != Origin::Implicit(Reason::ArrayExtent);
        let items = construct.items.iter().filter(is_named).map(|item| self.item(id, item));
        let counted =
            construct.nest.iter().flat_map(|nest| &nest.counted).map(|counted| counted.variable);
        let is_unlisted = |&variable: &Variable| {
            !construct
                .items
                .iter()
                .any(|item| item.action.privatizes() && item.variable() == Some(variable))
        };
        items
            .chain(counted.filter(is_unlisted).map(|variable| self.loop_variable(id, variable)))
            .collect()
    }

    fn item(&self, id: ConstructId, item: &DataItem) -> Data {
        use DataAction::{FirstPrivate, Reduction, UpdateDevice, UpdateHost, UpdateSelf};
        let site = &self.program[id].site;
        let action = item.action;
        let holder = self.holder(id, item).filter(|_| action.copies_in() || action.copies_out());
        let is_due = |always| {
            holder.is_none()
                || item.modifiers.contains(Modifier::Always)
                || item.modifiers.contains(always)
        };
        let reason = match item.origin {
            Origin::Implicit(reason) => Some(self.reason(id, reason)),
            Origin::Clause(_) => {
                holder.map(|holder| format!("already present through {}", self.mention(holder)))
            }
        };
        Data {
            name: item.name(self.host, site).into(),
            clause: action.name(),
            operator: if let Reduction(operator) = action {
                Some(operator.spelling(site.directive.language))
            } else {
                None
            },
            copies_in: action.copies_in() && is_due(Modifier::AlwaysIn)
                || matches!(action, UpdateDevice | FirstPrivate),
            copies_out: action.copies_out() && is_due(Modifier::AlwaysOut)
                || matches!(action, UpdateHost | UpdateSelf),
            size: self.size(item),
            is_implicit: item.is_implicit(),
            reason,
        }
    }

    fn loop_variable(&self, id: ConstructId, variable: Variable) -> Data {
        Data {
            name: self.host.variable_name(variable).into_owned(),
            clause: ClauseName::Private,
            operator: None,
            copies_in: false,
            copies_out: false,
            size: self
                .host
                .layout(self.host.variable(variable).ty)
                .map(|layout| Size::of(layout.size)),
            is_implicit: true,
            reason: Some(self.reason(id, Reason::LoopVariable)),
        }
    }

    /// The construct around `id`, or the `declare`, that has already put the item on the device.
    fn holder(&self, id: ConstructId, item: &DataItem) -> Option<ConstructId> {
        if let Origin::Implicit(Reason::Visible(holder)) = item.origin {
            return Some(holder);
        }
        self.holders.get(&(id, item.variable()?)).copied()
    }

    fn reason(&self, id: ConstructId, reason: Reason) -> String {
        let is_kernels = self.program[id].kind().compute() == Some(DirectiveKind::Kernels);
        let reason = match reason {
            Reason::Visible(outer) => return format!("named by {}", self.mention(outer)),
            Reason::LoopReduction(inner) => {
                return format!("the result of the reduction on {}", self.mention(inner));
            }
            Reason::Scalar if is_kernels => "a scalar in kernels",
            Reason::Scalar => "a scalar",
            Reason::Aggregate => "an array or a struct with no clause",
            Reason::Pointer => "a pointer with no clause, whose target must be on the device",
            Reason::DefaultPresent => "default(present)",
            Reason::Reduction(_) => "the result of the reduction",
            Reason::LoopVariable => "the loop's variable",
            Reason::ArrayExtent => "the size of an array",
        };
        reason.to_owned()
    }

    fn mention(&self, id: ConstructId) -> String {
        let directive = self.program[id].directive();
        let line = self.sources.position(directive.span).map(|at| format!(" at line {}", at.line));
        format!("the {} directive{}", directive.kind, line.unwrap_or_default())
    }
}
