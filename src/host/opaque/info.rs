//! An outline's implementation of [`HostInfo`].

use std::borrow::Cow;

use super::walk::Walker;
use super::*;
use crate::directive::{AtomicKind, Language};
use crate::sema::{
    self, Assignments, AtomicForm, Designator, Event, Extent, HostInfo, Irregularity, Layout, Node,
    Scalar, Site, Storage,
};
use crate::source::{Interner, Span};
use crate::target::FloatFormat;

/// An outline, as the core sees it.
#[derive(Clone, Copy)]
pub struct Info<'a> {
    /// The outline.
    pub outline: &'a Outline,
    /// Its names.
    pub names: &'a Interner,
}

impl HostInfo for Info<'_> {
    fn variable(&self, variable: VariableId) -> sema::VariableInfo {
        let Variable { ty, declared_array, storage, scope, span, parent, is_constant, .. } =
            self.outline[variable];
        let storage = if let TypeKind::Descriptor(_) = self.outline.kind(ty) {
            Storage::Extent
        } else {
            storage
        };
        sema::VariableInfo { ty, declared_array, storage, scope, span, parent, is_constant }
    }

    fn is_alias(&self, variable: VariableId) -> bool {
        self.outline.aliases.contains(&variable)
    }

    fn variable_name(&self, variable: VariableId) -> Cow<'_, str> {
        let Variable { name, parent, ty, descriptor, .. } = self.outline[variable];
        let mut text = self.names.text(name);
        let outline = self.outline;
        for outer in std::iter::successors(parent, |&outer| outline[outer].parent) {
            let holder = self.names.text(outline[outer].name);
            text = Cow::Owned(match (outline.kind(outline[outer].ty), holder.strip_prefix('*')) {
                // The stand-in for a private pointer is no member of it.
                _ if descriptor.is_some()
                    && descriptor == outline[outer].descriptor.or(Some(outer)) =>
                {
                    continue;
                }
                _ if outline.language == Language::Fortran => format!("{holder}%{text}"),
                (TypeKind::Pointer(_), _) => format!("{holder}->{text}"),
                (_, Some(pointer)) => format!("{pointer}->{text}"),
                (_, None) => format!("{holder}.{text}"),
            });
        }
        if let TypeKind::Descriptor(_) = outline.kind(ty) {
            format!("(descriptor of {text})").into()
        } else {
            text
        }
    }

    fn function(&self, function: FunctionId) -> sema::FunctionInfo {
        let Function { name, span, body, .. } = self.outline[function];
        sema::FunctionInfo { name: self.names.text(name).into_owned(), span, body }
    }

    fn definitions(&self) -> Vec<FunctionId> {
        (0..self.outline.functions.len() as u32)
            .map(sema::Function)
            .filter(|&id| self.outline[id].body.is_some())
            .collect()
    }

    fn type_kind(&self, ty: Type) -> sema::TypeKind {
        match self.outline.kind(ty) {
            TypeKind::Scalar(scalar) => sema::TypeKind::Scalar(scalar),
            TypeKind::Pointer(target) => sema::TypeKind::Pointer(target),
            TypeKind::Array { element, extent, .. } => {
                let extent = match extent {
                    Bound::Constant(count) => Extent::Constant(count.max(0).unsigned_abs()),
                    Bound::Stored(_) => Extent::Runtime,
                    Bound::Unknown => Extent::Unknown,
                };
                sema::TypeKind::Array { element, extent }
            }
            TypeKind::Record(record) if self.outline.records[record].layout.is_some() => {
                sema::TypeKind::Record
            }
            TypeKind::Void => sema::TypeKind::Incomplete,
            TypeKind::Function => sema::TypeKind::Function,
            TypeKind::Bytes(_) | TypeKind::Descriptor(_) => sema::TypeKind::Union,
            TypeKind::Record(_) | TypeKind::Opaque { .. } => sema::TypeKind::Opaque,
        }
    }

    fn is_scalar(&self, ty: Type) -> bool {
        matches!(
            self.outline.kind(ty),
            TypeKind::Scalar(_) | TypeKind::Pointer(_) | TypeKind::Opaque { is_scalar: true, .. }
        )
    }

    fn descriptor(&self, variable: VariableId) -> Option<VariableId> {
        self.outline[variable].descriptor
    }

    fn is_aggregate(&self, ty: Type) -> bool {
        !self.is_scalar(ty) && !matches!(self.outline.kind(ty), TypeKind::Opaque { .. })
    }

    fn has_constructors(&self, ty: Type) -> bool {
        self.outline.constructed.contains(&ty)
    }

    fn has_stride(&self, array: Type) -> bool {
        matches!(self.outline.kind(array), TypeKind::Array { stride: Some(_), .. })
    }

    fn has_handle(&self, designator: Designator) -> bool {
        self.outline.handle(designator).is_some()
    }

    fn type_name(&self, ty: Type) -> String {
        let outline = self.outline;
        let is_fortran = self.outline.language == Language::Fortran;
        match outline.kind(ty) {
            TypeKind::Scalar(scalar) if is_fortran => fortran_name(scalar),
            TypeKind::Scalar(scalar) => c_name(scalar).to_owned(),
            TypeKind::Pointer(target) => {
                format!("{} *", crate::stack::grow(|| self.type_name(target)))
            }
            TypeKind::Array { .. } => {
                let extent = |ty| match outline.kind(ty) {
                    TypeKind::Array { extent: Bound::Constant(count), .. } => {
                        Some(count.to_string())
                    }
                    TypeKind::Array { extent, .. } => {
                        Some(if extent == Bound::Unknown { "*" } else { ":" }.to_owned())
                    }
                    _ => None,
                };
                let mut extents = outline.dimensions(ty).filter_map(extent).collect::<Vec<_>>();
                let element = self.type_name(outline.innermost(ty));
                if !is_fortran {
                    return format!("{element}[{}]", extents.join("]["));
                }
                extents.reverse();
                format!("{element}, dimension({})", extents.join(", "))
            }
            TypeKind::Record(record) => self.names.text(outline.records[record].name).into_owned(),
            TypeKind::Void => "void".to_owned(),
            TypeKind::Function => "function".to_owned(),
            TypeKind::Bytes(size) => format!("character({size})"),
            TypeKind::Descriptor(rank) => format!("descriptor({rank})"),
            TypeKind::Opaque { name, .. } => self.names.text(name).into_owned(),
        }
    }

    fn layout(&self, ty: Type) -> Option<Layout> {
        self.outline.layout(ty)
    }

    fn fields(&self, ty: Type) -> Vec<sema::Field> {
        let TypeKind::Record(record) = self.outline.kind(ty) else { return Vec::new() };
        let field = |member: &Member| sema::Field {
            name: self.names.text(member.name).into_owned(),
            ty: member.ty,
            offset: Some(member.offset),
        };
        self.outline.records[record].members.iter().map(field).collect()
    }

    fn type_of(&self, expression: ExpressionId) -> Type {
        self.outline[expression].ty
    }

    fn span_of(&self, expression: ExpressionId) -> Span {
        self.outline[expression].span
    }

    fn constant(&self, expression: ExpressionId) -> Option<i64> {
        self.outline.constant(expression)
    }

    fn may_be_constant(&self, expression: ExpressionId) -> bool {
        let outline = self.outline;
        let mut varies = false;
        let is_opaque = |ty| matches!(outline.kind(ty), TypeKind::Opaque { .. });
        self.walk(Node::Expression(expression), &mut |event| {
            if let Event::Use(used) = event {
                varies |=
                    !outline[used.variable].is_constant && !is_opaque(outline[used.variable].ty);
            }
        });
        let mut pending = vec![expression];
        let mut has_unknown = false;
        while let Some(part) = pending.pop() {
            let Expression { ref kind, ty, .. } = outline[part];
            has_unknown |= is_opaque(ty) || matches!(kind, ExpressionKind::Opaque(_));
            pending.extend(kind.operands());
        }
        has_unknown && !varies
    }

    fn occurrence(&self, place: ExpressionId, within: ExpressionId) -> Option<Span> {
        self.outline.occurrence(place, within)
    }

    fn statement(&self, statement: StatementId) -> sema::StatementInfo {
        sema::StatementInfo {
            kind: self.outline.statement_kind(statement),
            span: self.outline[statement].span,
        }
    }

    fn atomic_form(
        &self,
        statement: StatementId,
        kind: AtomicKind,
    ) -> Result<AtomicForm, Irregularity> {
        self.outline.atomic_form(statement, kind)
    }

    fn walk(&self, node: Node, visit: &mut dyn FnMut(Event)) {
        let mut walker = Walker { outline: self.outline, visit };
        match node {
            Node::Statement(statement) => walker.statement(statement),
            Node::Expression(expression) => walker.value(expression),
            Node::Type(ty) => walker.bounds(ty),
        }
    }
}

impl Outline {
    /// The pointer in a descriptor through which a member's or a global's data is reached.
    pub(super) fn handle(&self, designator: Designator) -> Option<ExpressionId> {
        let place = match designator {
            Designator::Expression { place, .. } => place,
            Designator::Variable(variable) => match self[variable] {
                Variable { home: Home::Place(place), parent, storage, .. }
                    if parent.is_some() || storage.is_static() =>
                {
                    place
                }
                _ => return None,
            },
        };
        let ExpressionKind::Target(pointer) = self[place].kind else { return None };
        matches!(self[pointer].kind, ExpressionKind::Bound { .. }).then_some(pointer)
    }

    /// Takes the directives out, for the core to resolve.
    pub fn take_sites(&mut self) -> Vec<Site> {
        self.lasting =
            self.sites.iter().map(|site| site.directive.kind.lasts_for_scope()).collect();
        std::mem::take(&mut self.sites)
    }
}

fn fortran_name(scalar: Scalar) -> String {
    let kind =
        |format: FloatFormat| if format == FloatFormat::Extended { 10 } else { format.size() };
    match scalar {
        Scalar::Boolean { bits } => format!("logical({})", bits / 8),
        Scalar::Integer { bits, .. } => format!("integer({})", bits / 8),
        Scalar::Float(format) => format!("real({})", kind(format)),
        Scalar::Complex(format) => format!("complex({})", kind(format)),
    }
}

fn c_name(scalar: Scalar) -> &'static str {
    const SIGNED: [&str; 5] = ["signed char", "short", "int", "long", "__int128"];
    const UNSIGNED: [&str; 5] =
        ["unsigned char", "unsigned short", "unsigned int", "unsigned long", "unsigned __int128"];
    const REAL: [&str; 5] = ["_Float16", "float", "double", "long double", "_Float128"];
    const COMPLEX: [&str; 5] = [
        "_Complex _Float16",
        "_Complex float",
        "_Complex double",
        "_Complex long double",
        "_Complex _Float128",
    ];
    match scalar {
        Scalar::Boolean { .. } => "bool",
        Scalar::Integer { bits, signed } => {
            (if signed { SIGNED } else { UNSIGNED })[(bits / 8).max(1).ilog2() as usize]
        }
        Scalar::Float(format) => REAL[format as usize],
        Scalar::Complex(format) => COMPLEX[format as usize],
    }
}
