//! What each variable in a clause stands for: which storage, and which part of it.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{
    ConstructId, Designator, Expression, Extent, HostInfo, Length, Program, Reference, Site, Type,
    TypeKind, Variable,
};
use crate::codes::rules as codes;
use crate::directive::{Argument, ArgumentId, ClauseKind, DataAction, Modifiers, Role};
use crate::source::{Diagnostic, Diagnostics, Span};

/// One variable of one clause, written or implied.
#[derive(Clone, Debug)]
pub struct DataItem {
    /// What is done with the data.
    pub action: DataAction,
    /// The clause's modifiers.
    pub modifiers: Modifiers,
    /// What is named.
    pub designator: Designator,
    /// Whether the data is what the designator points to, rather than the designator itself.
    pub through_pointer: bool,
    /// Whether the pointer to the data may be on the device itself, and so need to be attached.
    pub attaches: bool,
    /// Which part of it.
    pub bounds: Bounds,
    /// The type of what the innermost bound steps over, or of the whole if there are no bounds.
    pub element: Type,
    /// Who asked for it.
    pub origin: Origin,
    /// The variable in its clause, or its first use in the region.
    pub span: Span,
}

/// Which part of some storage a [`DataItem`] is.
#[derive(Clone, Debug)]
pub enum Bounds {
    /// All of it. Through a pointer, only the address matters.
    Whole,
    /// No element, which is enough to look an address up.
    Empty,
    /// A section, outermost dimension first.
    Given(SmallVec<[Dimension; 1]>),
    /// The bounds of an item of an enclosing construct, as they were evaluated there.
    Inherited {
        /// That construct.
        construct: ConstructId,
        /// The index of the item.
        item: usize,
        /// Whether only the start of the section is still known to hold.
        start_only: bool,
    },
}

/// One dimension of a section.
#[derive(Clone, Copy, Debug)]
pub struct Dimension {
    /// The array or the pointer that is subscripted.
    pub ty: Type,
    /// The first element; zero if there is no expression.
    pub lower: Option<Expression>,
    /// How many elements.
    pub length: Length,
    /// The subscript, or the variable if none is written.
    pub span: Span,
}

/// Where a [`DataItem`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is written in a clause.
    Clause(ArgumentId),
    /// The specification implies it.
    Implicit(Reason),
}

/// Why a variable has the implicit attribute that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It is a scalar.
    Scalar,
    /// It is an array or a record, or a member of one.
    Aggregate,
    /// It is a pointer, or an array of unknown size, so its address is looked up.
    Pointer,
    /// `default(present)` holds.
    DefaultPresent,
    /// A clause of this enclosing construct, or of this `declare`, names it.
    Visible(ConstructId),
    /// It is the result of the reduction that is this item of the same construct.
    Reduction(usize),
    /// It is the result of a reduction on this loop, which is shared among the gangs.
    LoopReduction(ConstructId),
    /// It is the variable of a loop.
    LoopVariable,
    /// It holds the run-time extent of an array.
    ArrayExtent,
}

impl DataItem {
    /// An implicit attribute for all of `variable`, whose type has a size.
    pub(super) fn implicit(
        host: &dyn HostInfo,
        action: DataAction,
        variable: Variable,
        reason: Reason,
        span: Span,
    ) -> DataItem {
        let designator = Designator::Variable(variable);
        let mut item = DataItem::whole(
            action,
            designator,
            designator.ty(host),
            Origin::Implicit(reason),
            span,
        );
        item.add_runtime_dimensions(host, SmallVec::new());
        item
    }

    fn whole(
        action: DataAction,
        designator: Designator,
        element: Type,
        origin: Origin,
        span: Span,
    ) -> DataItem {
        let (modifiers, bounds) = (Modifiers::NONE, Bounds::Whole);
        DataItem {
            action,
            modifiers,
            designator,
            through_pointer: false,
            attaches: false,
            bounds,
            element,
            origin,
            span,
        }
    }

    /// The variable or chain of members, if that is what is named.
    pub fn variable(&self) -> Option<Variable> {
        self.designator.variable()
    }

    /// Whether the item is not written in a clause.
    pub fn is_implicit(&self) -> bool {
        matches!(self.origin, Origin::Implicit(_))
    }

    /// For the `copy` that a reduction implies, the index of that reduction's item.
    pub fn shares_bounds(&self) -> Option<usize> {
        if let Origin::Implicit(Reason::Reduction(index)) = self.origin {
            Some(index)
        } else {
            None
        }
    }

    /// The dimensions of its own section, outermost first.
    pub fn dimensions(&self) -> &[Dimension] {
        if let Bounds::Given(dimensions) = &self.bounds { dimensions } else { &[] }
    }

    /// The item as the source spells it.
    pub fn name<'s>(&self, host: &'s dyn HostInfo, site: &'s Site) -> Cow<'s, str> {
        match (self.origin, self.designator) {
            (Origin::Clause(argument), _) if site.reference(argument).is_some() => {
                site.directive.argument_text(argument).into()
            }
            (_, Designator::Variable(variable) | Designator::Expression { root: variable, .. }) => {
                host.variable_name(variable)
            }
        }
    }

    /// Makes the item stand for the address that a pointer holds, or that an array starts at.
    pub(super) fn narrow_to_address(&mut self, host: &dyn HostInfo, bounds: Bounds) {
        let ty = self.designator.ty(host);
        let kind = host.type_kind(ty);
        self.through_pointer = matches!(kind, TypeKind::Pointer(_));
        (self.element, self.bounds) = (kind.element().unwrap_or(ty), bounds);
    }

    /// Goes on from `dimensions` until the element has a size that is known now.
    fn add_runtime_dimensions(
        &mut self,
        host: &dyn HostInfo,
        mut dimensions: SmallVec<[Dimension; 1]>,
    ) {
        while let TypeKind::Array { element, extent } = host.type_kind(self.element)
            && extent != Extent::Unknown
            && host.layout(self.element).is_none()
        {
            dimensions.push(Dimension {
                ty: self.element,
                lower: None,
                length: Length::Rest,
                span: self.span,
            });
            self.element = element;
        }
        if !dimensions.is_empty() {
            self.bounds = Bounds::Given(dimensions);
        }
    }
}

/// The items of a directive's clauses. One that is faulty is reported and left out.
pub(super) fn resolve(
    host: &dyn HostInfo,
    site: &Site,
    diagnostics: &mut Diagnostics,
) -> Vec<DataItem> {
    let is_variable = |argument: &&Argument| argument.role == Role::Variable;
    let mut items = Vec::with_capacity(site.directive.arguments.iter().filter(is_variable).count());
    for clause in site.directive.all_clauses() {
        let ClauseKind::Data(data) = &clause.kind else { continue };
        let named = |&argument| {
            site.references(argument).iter().map(move |reference| (argument, reference))
        };
        for (argument, reference) in data.variables.iter().flat_map(named) {
            let (designator, span) = (reference.designator, site.directive.argument(argument).span);
            let mut item = DataItem::whole(
                data.action,
                designator,
                designator.ty(host),
                Origin::Clause(argument),
                span,
            );
            item.modifiers = data.modifiers;
            if is_defined_elsewhere(host, site, reference) {
                item.narrow_to_address(host, Bounds::Empty);
                items.push(item);
                continue;
            }
            match select(host, &mut item, reference) {
                Ok(()) => items.push(item),
                Err(fault) => diagnostics.push(*fault),
            }
        }
    }
    items
}

/// Whether a header's `declare` names an array whose size only its own unit knows, and maps.
fn is_defined_elsewhere(host: &dyn HostInfo, site: &Site, reference: &Reference) -> bool {
    let is_endless = |variable| {
        let info = host.variable(variable);
        info.storage == super::Storage::External
            && matches!(host.type_kind(info.ty), TypeKind::Array { extent: Extent::Unknown, .. })
    };
    site.function.is_none()
        && reference.subscripts.is_empty()
        && reference.designator.variable().is_some_and(is_endless)
}

/// Marks the sections whose pointers have to be attached: each that is part of something else, and
/// each variable that some clause maps as itself.
pub(super) fn find_attachments(host: &dyn HostInfo, program: &mut Program) {
    let Program { constructs, mapped, .. } = program;
    let maps = |item: &DataItem| !item.action.privatizes() && item.action != DataAction::Cache;
    let items = constructs.iter().flat_map(|construct| &construct.items);
    *mapped = items
        .filter(|item| maps(item) && !item.through_pointer)
        .filter_map(DataItem::variable)
        .collect();
    for item in constructs.iter_mut().flat_map(|construct| &mut construct.items) {
        let is_held = |variable| host.parent(variable).is_some() || mapped.contains(&variable);
        let is_section = item.through_pointer && !matches!(item.bounds, Bounds::Whole);
        let has_pointer = is_section && item.variable().is_none_or(is_held)
            || !item.through_pointer && host.has_handle(item.designator);
        item.attaches = maps(item) && has_pointer;
    }
}

type Fault = Box<Diagnostic>;

/// Narrows a whole item to the part that `reference` means in the item's clause.
fn select(host: &dyn HostInfo, item: &mut DataItem, reference: &Reference) -> Result<(), Fault> {
    use DataAction::{Attach, Detach, DevicePtr, NoCreate, Present, UseDevice};
    let kind = host.type_kind(item.element);
    let is_pointer = matches!(kind, TypeKind::Pointer(_));
    let is_endless = is_pointer || matches!(kind, TypeKind::Array { extent: Extent::Unknown, .. });
    let is_bare = reference.subscripts.is_empty();
    match item.action {
        DevicePtr | UseDevice if is_endless => item.narrow_to_address(host, Bounds::Whole),
        Present | NoCreate if is_endless && is_bare => item.narrow_to_address(host, Bounds::Empty),
        Attach | Detach if is_bare => {}
        _ => return select_section(host, item, reference),
    }
    Ok(())
}

fn select_section(
    host: &dyn HostInfo,
    item: &mut DataItem,
    reference: &Reference,
) -> Result<(), Fault> {
    let has_extent = |&ty: &Type| matches!(host.type_kind(ty), TypeKind::Array { extent, .. } if extent != Extent::Unknown);
    let declared_array = item
        .variable()
        .and_then(|variable| host.variable(variable).declared_array)
        .filter(has_extent);
    let is_pointer = matches!(host.type_kind(item.element), TypeKind::Pointer(_));
    item.element = declared_array.unwrap_or(item.element);

    let all = super::Subscript { lower: None, length: Length::Rest, span: item.span };
    let implied = (reference.subscripts.is_empty() && declared_array.is_some()).then_some(&all);
    let mut dimensions = SmallVec::new();
    for subscript in reference.subscripts.iter().chain(implied) {
        let ty = item.element;
        item.element = element_of(host, ty, subscript)?;
        dimensions.push(Dimension {
            ty,
            lower: subscript.lower,
            length: subscript.length,
            span: subscript.span,
        });
    }
    item.through_pointer = is_pointer && !dimensions.is_empty();
    item.add_runtime_dimensions(host, dimensions);
    require_size(host, item)
}

fn element_of(host: &dyn HostInfo, ty: Type, subscript: &super::Subscript) -> Result<Type, Fault> {
    let (element, has_end) = match host.type_kind(ty) {
        TypeKind::Array { element, extent } => (element, extent != Extent::Unknown),
        TypeKind::Pointer(element) => (element, false),
        TypeKind::Opaque => (ty, true),
        _ => {
            let message = format!("a value of type `{}` has no elements", host.type_name(ty));
            return Err(codes::NOT_AN_ARRAY
                .at(subscript.span, message)
                .label("only an array or a pointer takes a subscript")
                .into());
        }
    };
    if subscript.length == Length::Rest && !has_end {
        let fault = codes::UNKNOWN_SIZE.at(subscript.span, "this section needs a length");
        return Err(fault.label(format!("`{}` has no known end", host.type_name(ty))).into());
    }
    Ok(element)
}

fn require_size(host: &dyn HostInfo, item: &DataItem) -> Result<(), Fault> {
    if host.layout(item.element).is_none() && host.type_kind(item.element) != TypeKind::Opaque {
        let message = format!("the size of `{}` is not known", host.type_name(item.element));
        return Err(codes::UNKNOWN_SIZE.at(item.span, message).into());
    }
    let inner = item.dimensions().get(1..).unwrap_or_default();
    let has_rows =
        inner.iter().any(|dimension| matches!(host.type_kind(dimension.ty), TypeKind::Pointer(_)));
    if has_rows && inner.iter().any(|dimension| host.layout(dimension.ty).is_none()) {
        let message =
            "a section cannot go through both a table of pointers and a variable-length array";
        return Err(codes::UNSUPPORTED
            .at(item.span, message)
            .note("name each row in a clause of its own")
            .into());
    }
    Ok(())
}
