//! Traversal and comparison of trees.

use std::mem::discriminant;

use smallvec::{SmallVec, smallvec};

use super::*;

/// An expression or a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// An expression.
    Expression(ExpressionId),
    /// A statement.
    Statement(StatementId),
}

impl From<ExpressionId> for Node {
    fn from(id: ExpressionId) -> Node {
        Node::Expression(id)
    }
}

impl From<StatementId> for Node {
    fn from(id: StatementId) -> Node {
        Node::Statement(id)
    }
}

impl Ast {
    /// Calls `visit` with each direct child of `node`, in source order.
    ///
    /// The initializer and the cleanup of an automatic variable are children of the node that
    /// declares it. The extents that types refer to are not children.
    pub fn for_each_child(&self, node: impl Into<Node>, mut visit: impl FnMut(Node)) {
        match node.into() {
            Node::Expression(id) => self.expression_children(id, &mut visit),
            Node::Statement(id) => self.statement_children(id, &mut visit),
        }
    }

    /// Calls `visit` with `root` and, wherever it returns `true`, with that node's children in
    /// source order. This takes no stack, however deep the tree is.
    pub fn walk(&self, root: impl Into<Node>, mut visit: impl FnMut(Node) -> bool) {
        let mut waiting: SmallVec<[Node; 32]> = smallvec![root.into()];
        while let Some(node) = waiting.pop() {
            if visit(node) {
                let first = waiting.len();
                self.for_each_child(node, |child| waiting.push(child));
                waiting[first..].reverse();
            }
        }
    }

    /// Whether `test` holds for `root` or any expression in it.
    pub fn contains(&self, root: impl Into<Node>, test: impl Fn(&Expression) -> bool) -> bool {
        let mut found = false;
        self.walk(root, |node| {
            found = found || matches!(node, Node::Expression(id) if test(&self[id]));
            !found
        });
        found
    }

    /// Whether evaluating `expression` may do more than give a value.
    pub fn has_side_effects(&self, expression: ExpressionId) -> bool {
        use ExpressionKind::*;
        self.contains(expression, |node| match node.kind {
            Assign { .. } | CompoundAssign { .. } | Step { .. } | Call { .. } => true,
            Builtin(..) | Statements { .. } | Let { .. } => true,
            Load(object) => self[object].ty.is_volatile(),
            _ => false,
        })
    }

    /// Whether two expressions apply the same operators to the same variables and constants.
    pub fn same_expression(&self, left: ExpressionId, right: ExpressionId) -> bool {
        let mut left: SmallVec<[Node; 16]> = smallvec![left.into()];
        let mut right: SmallVec<[Node; 16]> = smallvec![right.into()];
        while let (Some(one), Some(other)) = (left.pop(), right.pop()) {
            if one == other {
                continue;
            }
            let (Node::Expression(one), Node::Expression(other)) = (one, other) else {
                return false;
            };
            self.for_each_child(one, |child| left.push(child));
            self.for_each_child(other, |child| right.push(child));
            if left.len() != right.len() || !self.same_operation(&self[one], &self[other]) {
                return false;
            }
        }
        true
    }

    fn same_operation(&self, left: &Expression, right: &Expression) -> bool {
        use ExpressionKind::*;
        let is_alike = match (left.kind, right.kind) {
            (Float(a), Float(b)) => self[a] == self[b],
            (String(a), String(b)) => self[self[a].bytes] == self[self[b].bytes],
            (Member { field: a, .. }, Member { field: b, .. }) => a == b,
            (ComplexPart { imaginary: a, .. }, ComplexPart { imaginary: b, .. }) => a == b,
            (PointerOffset { subtract: a, .. }, PointerOffset { subtract: b, .. }) => a == b,
            (Unary(a, _), Unary(b, _)) => a == b,
            (Binary(a, ..), Binary(b, ..)) => a == b,
            (CompoundAssign { operator: a, .. }, CompoundAssign { operator: b, .. }) => a == b,
            (Compare(a, ..), Compare(b, ..)) => a == b,
            (Logical(a, ..), Logical(b, ..)) => a == b,
            (Builtin(a, _), Builtin(b, _)) => a == b,
            (Step { decrement: a, postfix: c, .. }, Step { decrement: b, postfix: d, .. }) => {
                (a, c) == (b, d)
            }
            (a @ (Integer(_) | Variable(_) | Function(_) | LabelAddress(_)), b) => a == b,
            (a @ (CompoundLiteral(_) | Let { .. }), b) => a == b,
            (a, b) => discriminant(&a) == discriminant(&b),
        };
        is_alike && self.types.are_compatible(left.ty, right.ty)
    }

    fn expression_children(&self, id: ExpressionId, visit: &mut impl FnMut(Node)) {
        use ExpressionKind::*;
        match self[id].kind {
            Error | Integer(_) | Float(_) | String(_) => {}
            Variable(_) | Function(_) | LabelAddress(_) => {}
            CompoundLiteral(variable) => self.declaration_children(variable, visit),
            Load(operand) | AddressOf(operand) | Decay(operand) | Deref(operand) => {
                visit(operand.into());
            }
            Cast(_, operand) | Unary(_, operand) | Step { target: operand, .. } => {
                visit(operand.into());
            }
            Member { base, .. } | ComplexPart { base, .. } => visit(base.into()),
            Index { pointer: left, index: right }
            | PointerOffset { pointer: left, index: right, .. }
            | Complex { real: left, imaginary: right }
            | Assign { target: left, value: right }
            | CompoundAssign { target: left, value: right, .. }
            | Binary(_, left, right)
            | Compare(_, left, right)
            | Logical(_, left, right)
            | PointerDifference(left, right)
            | Comma(left, right) => each([left, right], visit),
            Conditional { condition, then, otherwise } => each([condition, then, otherwise], visit),
            Call { callee, arguments } => {
                visit(callee.into());
                each(self[arguments].iter().copied(), visit);
            }
            Builtin(_, arguments) => each(self[arguments].iter().copied(), visit),
            Let { variables, body } => {
                self[variables].iter().for_each(|&id| self.declaration_children(id, visit));
                visit(body.into());
            }
            Statements { block, value } => {
                visit(block.into());
                each(value, visit);
            }
        }
    }

    fn statement_children(&self, id: StatementId, visit: &mut impl FnMut(Node)) {
        use StatementKind::*;
        match self[id].kind {
            Empty | Goto(_) | Break(_) | Continue(_) => {}
            Expression(value) | ComputedGoto(value) => visit(value.into()),
            Return(value) => each(value, visit),
            Declaration(variable) => self.declaration_children(variable, visit),
            Block { statements, .. } => each(self[statements].iter().copied(), visit),
            If { condition, then, otherwise } => {
                visit(condition.into());
                each([then].into_iter().chain(otherwise), visit);
            }
            While { condition: value, body } | Switch { value, body, .. } => {
                each([Node::from(value), body.into()], visit);
            }
            DoWhile { body, condition } => each([Node::from(body), condition.into()], visit),
            For { start, condition, step, body, .. } => {
                each(self[start].iter().copied(), visit);
                each(condition.into_iter().chain(step), visit);
                visit(body.into());
            }
            Labeled { body, .. } => visit(body.into()),
            Directive { body, .. } => each(body, visit),
            Asm(asm) => {
                let operands = self[asm].outputs.iter().chain(&self[asm].inputs);
                each(operands.map(|operand| operand.expression), visit);
            }
        }
    }

    /// Calls `visit` with the initializer and the cleanup of an automatic variable.
    pub fn declaration_children(&self, variable: VariableId, visit: &mut impl FnMut(Node)) {
        let variable = &self[variable];
        match variable.initializer.filter(|_| !variable.storage.is_static()) {
            Some(Initializer::Value(value)) => visit(value.into()),
            Some(Initializer::Parts(parts)) => {
                each(self[parts].iter().map(|part| part.value), visit)
            }
            None => {}
        }
        each(variable.cleanup, visit);
    }
}

fn each(nodes: impl IntoIterator<Item: Into<Node>>, visit: &mut impl FnMut(Node)) {
    nodes.into_iter().for_each(|node| visit(node.into()));
}
