//! Tells the core what C code does: which variables it uses and how, what it calls, where it jumps.

use smallvec::SmallVec;

use crate::cache::prefetch_beyond;
use crate::host::c::ast::{
    Ast, CastKind, ExpressionId, ExpressionKind, LabelId, Node, StatementId, StatementKind,
    VariableId,
};
use crate::host::c::types::Type;
use crate::sema::{Access, Event, JumpKind, Part, Use};
use crate::sema::{Assignments as _, Update};
use crate::source::Span;
use crate::stack;

pub struct Walker<'a> {
    pub ast: &'a Ast,
    pub visit: &'a mut dyn FnMut(Event),
}

impl Walker<'_> {
    pub fn statement(&mut self, id: StatementId) {
        let (ast, span) = (self.ast, self.ast[id].span);
        prefetch_beyond(&ast[id]);
        match ast[id].kind {
            StatementKind::Directive { construct, .. } => (self.visit)(Event::Directive(construct)),
            StatementKind::Declaration(variable) => self.declaration(variable),
            StatementKind::Block { statements, .. } => self.block(&ast[statements], None),
            StatementKind::While { condition, body } => {
                self.repeat(id, &[], [Some(condition), None], body)
            }
            StatementKind::For { start, condition, step, body, .. } => {
                self.repeat(id, &ast[start], [condition, step], body)
            }
            StatementKind::Switch { cases, default, .. } => {
                for label in ast[cases].iter().map(|case| case.label).chain(default) {
                    self.jump(JumpKind::Case, label, ast[label].span);
                }
                self.target_of_jumps(id);
            }
            StatementKind::DoWhile { .. } | StatementKind::Labeled { .. } => {
                self.target_of_jumps(id)
            }
            StatementKind::Goto(label) => self.jump(JumpKind::Goto, label, span),
            StatementKind::Break(target) => {
                (self.visit)(Event::Jump(JumpKind::Break, Some(target.into()), span))
            }
            StatementKind::Continue(target) => {
                (self.visit)(Event::Jump(JumpKind::Continue, Some(target.into()), span))
            }
            StatementKind::Return(_) => self.leave(id, JumpKind::Return),
            StatementKind::ComputedGoto(_) => self.leave(id, JumpKind::Goto),
            StatementKind::Empty
            | StatementKind::Expression(_)
            | StatementKind::If { .. }
            | StatementKind::Asm(_) => self.children(id.into()),
        }
    }

    /// An lvalue that arrives here has its address taken.
    pub fn expression(&mut self, id: ExpressionId) {
        use ExpressionKind::*;
        let ast = self.ast;
        prefetch_beyond(&ast[id]);
        match ast[id].kind {
            Integer(_) | Float(_) => {}
            Load(lvalue) => self.place(lvalue, Access::Read, Part::Whole),
            Binary(_, left, right) | Compare(_, left, right) => stack::grow(|| {
                self.expression(left);
                self.expression(right);
            }),
            Variable(_) | Deref(_) | Index { .. } | Member { .. } | ComplexPart { .. } => {
                self.place(id, Access::Address, Part::Whole)
            }
            Assign { .. } | CompoundAssign { .. } | Step { .. } => self.assignment(id),
            Call { callee, .. } => {
                self.children(id.into());
                let function = if let Function(function) = ast[callee].kind {
                    Some(function.into())
                } else {
                    None
                };
                (self.visit)(Event::Call(function, ast[id].span));
            }
            PointerOffset { pointer, .. } | PointerDifference(pointer, _) => {
                self.children(id.into());
                self.stride(pointer);
            }
            CompoundLiteral(variable) => self.declaration(variable),
            Let { variables, body } => {
                ast[variables].iter().for_each(|&variable| self.declaration(variable));
                self.node(body.into());
            }
            Statements { block, value } => match ast[block].kind {
                StatementKind::Block { statements, .. } => self.block(&ast[statements], value),
                _ => self.children(id.into()),
            },
            LabelAddress(label) => self.jump(JumpKind::Goto, label, ast[id].span),
            _ => self.children(id.into()),
        }
    }

    /// Reports the variables that hold the extents of `ty`.
    pub fn extents(&mut self, ty: Type, span: Span) {
        for extent in self.ast.types.extents(ty) {
            (self.visit)(Event::Use(Use {
                variable: extent.into(),
                part: Part::Whole,
                access: Access::Read,
                span,
            }));
        }
    }

    fn node(&mut self, node: Node) {
        stack::grow(|| match node {
            Node::Expression(expression) => self.expression(expression),
            Node::Statement(statement) => self.statement(statement),
        });
    }

    fn children(&mut self, parent: Node) {
        self.ast.for_each_child(parent, |child| self.node(child));
    }

    fn block(&mut self, statements: &[StatementId], value: Option<ExpressionId>) {
        let mut lasting = SmallVec::<[_; 2]>::new();
        for &statement in statements {
            self.node(statement.into());
            if let StatementKind::Directive { construct, lasts_for_scope: true, .. } =
                self.ast[statement].kind
            {
                lasting.push(construct);
            }
        }
        value.into_iter().for_each(|value| self.node(value.into()));
        lasting.into_iter().rev().for_each(|construct| (self.visit)(Event::ScopeEnd(construct)));
    }

    fn repeat(
        &mut self,
        id: StatementId,
        start: &[StatementId],
        header: [Option<ExpressionId>; 2],
        body: StatementId,
    ) {
        start.iter().for_each(|&statement| self.node(statement.into()));
        header.into_iter().flatten().for_each(|expression| self.node(expression.into()));
        (self.visit)(Event::Target(id.into()));
        self.node(body.into());
    }

    fn target_of_jumps(&mut self, id: StatementId) {
        (self.visit)(Event::Target(id.into()));
        self.children(id.into());
    }

    fn jump(&mut self, kind: JumpKind, label: LabelId, span: Span) {
        if let Some(target) = self.ast[label].statement {
            (self.visit)(Event::Jump(kind, Some(target.into()), span));
        }
    }

    fn leave(&mut self, id: StatementId, kind: JumpKind) {
        self.children(id.into());
        (self.visit)(Event::Jump(kind, None, self.ast[id].span));
    }

    fn declaration(&mut self, variable: VariableId) {
        let declared = &self.ast[variable];
        prefetch_beyond(declared);
        (self.visit)(Event::Declare(variable.into()));
        if self.ast.types.has_variable_size(declared.ty) {
            self.extents(declared.ty, declared.span);
        }
        self.ast.declaration_children(variable, &mut |child| self.node(child));
    }

    fn assignment(&mut self, id: ExpressionId) {
        // Where the target is written twice, only a plain one is sure to be the same both times.
        let is_once = |update: &Update| {
            !matches!(self.ast[id].kind, ExpressionKind::Assign { .. })
                || self.ast.path_of(update.target.into()).is_some()
        };
        if let Some(update) = self.ast.update(id.into()).filter(is_once) {
            update
                .steps
                .iter()
                .filter_map(|step| step.operand)
                .for_each(|operand| self.node(ExpressionId::from(operand).into()));
            self.place(update.target.into(), Access::Update(update.steps[0].operator), Part::Whole);
            return self.stride(update.target.into());
        }
        if let ExpressionKind::Assign { target, value } = self.ast[id].kind {
            self.node(value.into());
            self.place(target, Access::Write, Part::Whole);
        }
    }

    /// Reports `access` to an lvalue, or to a part of it.
    #[inline]
    fn place(&mut self, id: ExpressionId, access: Access, part: Part) {
        if let Some(variable) = self.ast.path_of(id) {
            return (self.visit)(Event::Use(Use {
                variable,
                part,
                access,
                span: self.ast[id].span,
            }));
        }
        self.computed_place(id, access, part);
    }

    #[inline(never)]
    fn computed_place(&mut self, id: ExpressionId, access: Access, part: Part) {
        stack::grow(|| match self.ast[id].kind {
            ExpressionKind::Member { base, .. } | ExpressionKind::ComplexPart { base, .. } => {
                self.place(base, access, part)
            }
            ExpressionKind::Deref(pointer) => self.pointee(pointer, access),
            ExpressionKind::Index { pointer, index } => self.element(pointer, index, access),
            _ => self.expression(id),
        });
    }

    fn element(&mut self, pointer: ExpressionId, index: ExpressionId, access: Access) {
        self.node(index.into());
        self.pointee(pointer, access);
        self.stride(pointer);
    }

    /// Reports `access` to what a pointer value leads to.
    fn pointee(&mut self, pointer: ExpressionId, access: Access) {
        stack::grow(|| match self.ast[pointer].kind {
            ExpressionKind::Load(lvalue) | ExpressionKind::Decay(lvalue) => {
                self.place(lvalue, access, Part::Element)
            }
            ExpressionKind::PointerOffset { pointer, index, .. } => {
                self.element(pointer, index, access)
            }
            ExpressionKind::Cast(CastKind::Retype, operand) => self.pointee(operand, access),
            _ => self.expression(pointer),
        });
    }

    /// Arithmetic on a pointer to a variable-length array needs that array's size. This comes after
    /// the pointer, as a cast in it may declare the extent.
    fn stride(&mut self, pointer: ExpressionId) {
        let types = &self.ast.types;
        if let Some(target) =
            types.pointee(self.ast[pointer].ty).filter(|&target| types.has_variable_size(target))
        {
            self.extents(target, self.ast[pointer].span);
        }
    }
}
