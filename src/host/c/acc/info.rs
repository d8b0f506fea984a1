//! C's implementation of [`HostInfo`].

use std::borrow::Cow;

use smallvec::SmallVec;

use super::walk::Walker;
use super::{atomic, loops};
use crate::directive::AtomicKind;
use crate::host::c::ast::{
    self, Ast, ExpressionId, ExpressionKind, FunctionId, Place, StatementId, StatementKind,
};
use crate::host::c::types::{Length, Rank, Type, TypeKind};
use crate::sema::{
    self, AtomicForm, Event, Extent, HostInfo, Irregularity, Layout, Node, Scalar, Storage,
};
use crate::source::{Interner, Span, Symbol};

/// A parsed translation unit, as the core sees it.
#[derive(Clone, Copy)]
pub struct Info<'a> {
    /// The tree.
    pub ast: &'a Ast,
    /// Its names.
    pub names: &'a Interner,
}

impl HostInfo for Info<'_> {
    fn variable(&self, variable: sema::Variable) -> sema::VariableInfo {
        let place = self.ast.place(variable);
        let root = &self.ast[place.root()];
        let (ty, declared_array, parent) = match place {
            Place::Variable(_) => (root.ty, root.written_array, None),
            Place::Member(path) => (self.ast[path.expression].ty, None, Some(path.parent)),
        };
        let storage = match root.storage {
            ast::Storage::Automatic if root.is_hidden => Storage::Extent,
            ast::Storage::Automatic | ast::Storage::Parameter => Storage::Automatic,
            ast::Storage::StaticLocal => Storage::StaticLocal,
            ast::Storage::File => Storage::Global,
            ast::Storage::Extern => Storage::External,
        };
        let mut innermost = ty;
        while let Some(element) = self.ast.types.element(innermost) {
            innermost = element;
        }
        sema::VariableInfo {
            ty: ty.into(),
            declared_array: declared_array.map(Into::into),
            storage,
            scope: root.scope.into(),
            span: root.span,
            parent,
            is_constant: ty.is_const() || innermost.is_const(),
        }
    }

    fn parent(&self, variable: sema::Variable) -> Option<sema::Variable> {
        if let Place::Member(path) = self.ast.place(variable) { Some(path.parent) } else { None }
    }

    fn is_extern_in(&self, variable: sema::Variable, scope: sema::Scope) -> bool {
        self.ast.block_externs.contains(&(self.ast.place(variable).root(), scope.into()))
    }

    fn variable_name(&self, variable: sema::Variable) -> Cow<'_, str> {
        if let Place::Variable(id) = self.ast.place(variable)
            && !self.ast[id].is_hidden
        {
            return self.names.text(self.ast[id].name);
        }
        let host: &dyn HostInfo = self;
        let mut parts = SmallVec::<[_; 3]>::new();
        for part in host.path(variable) {
            match self.ast.place(part) {
                Place::Variable(root) if self.ast[root].is_hidden => parts.push("(extent)".into()),
                Place::Variable(root) => parts.push(self.names.text(self.ast[root].name)),
                Place::Member(path) => {
                    let ExpressionKind::Member { field, .. } = self.ast[path.expression].kind
                    else {
                        continue;
                    };
                    let name = self.ast.types[field].name;
                    // An anonymous member is not written, but the way to it is.
                    match name {
                        Symbol::EMPTY => drop(parts.pop()),
                        _ => parts.push(self.names.text(name)),
                    }
                    parts.push(if host.is_pointer(path.parent) { "->" } else { "." }.into());
                }
            }
        }
        parts.into_iter().rev().collect::<String>().into()
    }

    fn function(&self, function: sema::Function) -> sema::FunctionInfo {
        let function = &self.ast[FunctionId::from(function)];
        let body = function.definition.map(|definition| definition.body.into());
        sema::FunctionInfo {
            name: self.names.text(function.name).into_owned(),
            span: function.span,
            body,
        }
    }

    fn definitions(&self) -> Vec<sema::Function> {
        self.ast.definitions.iter().map(|&function| function.into()).collect()
    }

    fn type_kind(&self, ty: sema::Type) -> sema::TypeKind {
        let (types, ty) = (&self.ast.types, Type::from(ty));
        let float = |ty, scalar: fn(_) -> Scalar| {
            types
                .float_format(ty)
                .map(scalar)
                .map_or(sema::TypeKind::Opaque, sema::TypeKind::Scalar)
        };
        match types.kind(ty) {
            TypeKind::Integer(integer) if integer.rank == Rank::Bool => {
                sema::TypeKind::Scalar(Scalar::Boolean { bits: 8 })
            }
            TypeKind::Integer(integer) => sema::TypeKind::Scalar(Scalar::Integer {
                bits: integer.bits() as u8,
                signed: integer.is_signed,
            }),
            TypeKind::Float(_) => float(ty, Scalar::Float),
            TypeKind::Complex(part) => float(part, Scalar::Complex),
            TypeKind::Pointer(target) => sema::TypeKind::Pointer(target.into()),
            TypeKind::Array { element, length } => {
                let extent = match length {
                    Length::Fixed(count) => Extent::Constant(count),
                    Length::Variable(_) => Extent::Runtime,
                    Length::Unknown => Extent::Unknown,
                };
                sema::TypeKind::Array { element: element.into(), extent }
            }
            TypeKind::Function(_) => sema::TypeKind::Function,
            TypeKind::Error => sema::TypeKind::Opaque,
            _ if !types.is_complete(ty) => sema::TypeKind::Incomplete,
            TypeKind::Record(record) if !types[record].is_union => sema::TypeKind::Record,
            TypeKind::Record(_) | TypeKind::Vector { .. } => sema::TypeKind::Union,
            TypeKind::Void => sema::TypeKind::Incomplete,
        }
    }

    fn type_name(&self, ty: sema::Type) -> String {
        self.ast.types.display(ty.into(), self.names)
    }

    fn layout(&self, ty: sema::Type) -> Option<Layout> {
        let (types, ty) = (&self.ast.types, Type::from(ty));
        let size = types.size(ty).filter(|_| !ty.is_void() && !types.is_function(ty))?;
        Some(Layout { size, alignment: types.alignment(ty) })
    }

    fn fields(&self, record: sema::Type) -> Vec<sema::Field> {
        let types = &self.ast.types;
        let fields =
            types.record(record.into()).into_iter().flat_map(|record| types.fields(record));
        let field = |field: &crate::host::c::types::Field| sema::Field {
            name: self.names.text(field.name).into_owned(),
            ty: field.ty.into(),
            offset: field.bit_field.is_none().then_some(field.offset),
        };
        fields.map(|id| &types[id]).filter(|field| !field.is_padding()).map(field).collect()
    }

    fn type_of(&self, expression: sema::Expression) -> sema::Type {
        self.ast[ExpressionId::from(expression)].ty.into()
    }

    fn span_of(&self, expression: sema::Expression) -> Span {
        self.ast[ExpressionId::from(expression)].span
    }

    fn constant(&self, expression: sema::Expression) -> Option<i64> {
        self.ast.evaluate_integer(expression.into())?.try_into().ok()
    }

    fn occurrence(&self, place: sema::Expression, within: sema::Expression) -> Option<Span> {
        sema::Assignments::occurrence(self.ast, place, within)
    }

    fn statement(&self, statement: sema::Statement) -> sema::StatementInfo {
        let id = StatementId::from(statement);
        let kind = match self.ast[id].kind {
            StatementKind::Empty => sema::StatementKind::Block(Vec::new()),
            StatementKind::Block { statements, .. } => sema::StatementKind::Block(
                self.ast[statements].iter().map(|&item| item.into()).collect(),
            ),
            StatementKind::Directive { construct, .. } => sema::StatementKind::Construct(construct),
            _ => loops::form(self.ast, id)
                .map_or(sema::StatementKind::Other, sema::StatementKind::Loop),
        };
        sema::StatementInfo { kind, span: self.ast[id].span }
    }

    fn atomic_form(
        &self,
        statement: sema::Statement,
        kind: AtomicKind,
    ) -> Result<AtomicForm, Irregularity> {
        atomic::form(self.ast, statement.into(), kind)
    }

    fn walk(&self, node: Node, visit: &mut dyn FnMut(Event)) {
        let mut walker = Walker { ast: self.ast, visit };
        match node {
            Node::Statement(statement) => walker.statement(statement.into()),
            Node::Expression(expression) => walker.expression(expression.into()),
            Node::Type(ty) => walker.extents(ty.into(), Span::NONE),
        }
    }
}
