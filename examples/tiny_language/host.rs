//! All that OpenACC needs of the language: the two host traits.

use std::borrow::Cow;

use accir::code::{Code, Relation};
use accir::emit::{self, Binding, Host};
use accir::ir::{self, Value};
use accir::source::Span;
use accir::{sema::*, stack};

use super::syntax::{Form, INTEGER, POINTER, Tree};

const I64: Scalar = Scalar::Integer { bits: 64, signed: true };

impl Tree {
    fn form(&self, node: u32) -> &Form {
        &self.nodes[node as usize].0
    }

    fn report(&self, node: u32, access: Access, visit: &mut dyn FnMut(Event)) {
        let span = self.nodes[node as usize].1;
        let used = |variable, part, access| Event::Use(Use { variable, part, access, span });
        let mut step = |event: Option<Event>, nodes: &[u32], access| {
            nodes.iter().for_each(|&node| stack::grow(|| self.report(node, access, visit)));
            event.into_iter().for_each(&mut *visit);
        };
        match *self.form(node) {
            Form::Number(_) => {}
            Form::Variable(variable) => {
                step(Some(used(variable, Part::Whole, access)), &[], access)
            }
            Form::At(base, at) => {
                step(Some(used(base, Part::Element, access)), &[at.0], Access::Read)
            }
            Form::Binary(_, [left, right]) => step(None, &[left.0, right.0], Access::Read),
            Form::Set([place, value]) => {
                step(None, &[value.0], Access::Read);
                step(None, &[place.0], Access::Write);
            }
            Form::Do(ref items) => items.iter().for_each(|item| step(None, &[item.0], access)),
            Form::For(variable, [start, end], body) => {
                step(Some(used(variable, Part::Whole, Access::Write)), &[start.0, end.0], access);
                step(Some(Event::Target(Statement(node))), &[], access);
                step(None, &[body.0], access);
            }
            Form::Acc(construct) => step(Some(Event::Directive(construct)), &[], access),
        }
    }
}

/// What the checks ask. With this alone, a language has all of accir's diagnostics.
impl HostInfo for Tree {
    fn variable(&self, variable: Variable) -> VariableInfo {
        let (_, ty, span) = self.variables[variable.0 as usize];
        VariableInfo::automatic(ty, Scope(0), span)
    }

    fn variable_name(&self, variable: Variable) -> Cow<'_, str> {
        Cow::Borrowed(&self.variables[variable.0 as usize].0)
    }

    fn function(&self, _: Function) -> FunctionInfo {
        let body = Some(Statement(self.nodes.len() as u32 - 1));
        FunctionInfo { name: self.name.clone(), span: Span::NONE, body }
    }

    fn type_kind(&self, ty: Type) -> TypeKind {
        if ty == POINTER { TypeKind::Pointer(INTEGER) } else { TypeKind::Scalar(I64) }
    }

    fn type_name(&self, ty: Type) -> String {
        if ty == POINTER { "pointer" } else { "integer" }.into()
    }

    fn layout(&self, _: Type) -> Option<Layout> {
        Some(Layout { size: 8, alignment: 8 })
    }

    fn type_of(&self, Expression(node): Expression) -> Type {
        if let &Form::Variable(name) = self.form(node) { self.variable(name).ty } else { INTEGER }
    }

    fn span_of(&self, Expression(node): Expression) -> Span {
        self.nodes[node as usize].1
    }

    fn constant(&self, Expression(node): Expression) -> Option<i64> {
        if let &Form::Number(number) = self.form(node) { Some(number) } else { None }
    }

    fn statement(&self, statement: Statement) -> StatementInfo {
        let (form, span) = self.nodes[statement.0 as usize].clone();
        let kind = match form {
            Form::Do(items) => StatementKind::Block(items),
            Form::Acc(construct) => StatementKind::Construct(construct),
            Form::For(variable, [start, end], body) => {
                StatementKind::Loop(LoopForm::range(statement, span, variable, start..end, body))
            }
            _ => StatementKind::Other,
        };
        StatementInfo { kind, span }
    }

    fn walk(&self, node: Node, visit: &mut dyn FnMut(Event)) {
        if let Node::Statement(Statement(node)) | Node::Expression(Expression(node)) = node {
            self.report(node, Access::Read, visit);
        }
    }
}

pub struct Lowering<'a> {
    pub tree: &'a Tree,
    pub code: Code<'a>,
    pub state: emit::State<'a>,
    pub slots: Vec<Value>,
}

impl Lowering<'_> {
    /// Inside a region, a variable may stand for its copy on the device.
    fn find(&self, variable: Variable) -> Binding {
        self.state.binding(variable).unwrap_or(Binding::Address(self.slots[variable.0 as usize]))
    }

    fn read(&mut self, variable: Variable) -> Value {
        let ty = self.ir_type(self.tree.variable(variable).ty);
        match self.find(variable) {
            Binding::Value(value) => value,
            Binding::Address(address) => self.code.load(address, ty),
        }
    }

    /// A loop with no directive. accir lowers the others.
    fn repeat(&mut self, variable: Variable, [start, end]: [Value; 2], body: Statement) {
        let counter = self.find(variable).address(&mut self.code);
        let [test, done] = [self.code.block(), self.code.block()];
        self.code.store(start, counter);
        self.code.switch_to(test);
        let index = self.read(variable);
        let one = self.code.index(1);
        let goes_on = self.code.compare(Relation::Less, I64, index, end);
        self.code.continue_if(goes_on, done);
        self.body(body);
        let next = self.code.binary(Operator::ADD, I64, index, one);
        self.code.store(next, counter);
        self.code.branch(test);
        self.code.switch_to(done);
    }
}

/// What the emitter asks. It writes the `acc` operations, the recipes and the loops itself.
impl<'a> Host<'a> for Lowering<'a> {
    fn code(&mut self) -> &mut Code<'a> {
        &mut self.code
    }

    fn state(&mut self) -> &mut emit::State<'a> {
        &mut self.state
    }

    fn ir_type(&mut self, ty: Type) -> ir::Type {
        if ty == POINTER { ir::Type::PTR } else { ir::Type::I64 }
    }

    fn value(&mut self, expression: Expression) -> Value {
        match *self.tree.form(expression.0) {
            Form::Number(number) => self.code.integer(ir::Type::I64, number.into()),
            Form::Variable(variable) => self.read(variable),
            Form::Binary(operator, operands) => {
                let [left, right] = operands.map(|operand| stack::grow(|| self.value(operand)));
                self.code.binary(operator, I64, left, right)
            }
            _ => {
                let address = self.address(expression);
                self.code.load(address, ir::Type::I64)
            }
        }
    }

    fn address(&mut self, place: Expression) -> Value {
        match *self.tree.form(place.0) {
            Form::Variable(variable) => self.find(variable).address(&mut self.code),
            Form::At(base, index) => {
                let base = self.read(base);
                let index = stack::grow(|| self.value(index));
                self.code.element_address(ir::Type::I64, base, index)
            }
            // The builder reports this stale value when it is finished.
            _ => Value::default(),
        }
    }

    fn storage(&mut self, variable: Variable) -> Value {
        self.slots[variable.0 as usize]
    }

    fn body(&mut self, Statement(node): Statement) {
        self.code.locate(self.tree.nodes[node as usize].1);
        stack::grow(|| match *self.tree.form(node) {
            Form::Acc(construct) => emit::construct(self, construct),
            Form::Do(ref items) => items.iter().for_each(|&item| self.body(item)),
            Form::For(variable, range, body) => {
                let range = range.map(|end| self.value(end));
                self.repeat(variable, range, body);
            }
            Form::Set([place, value]) => {
                let value = self.value(value);
                self.assign(place, value);
            }
            _ => {}
        })
    }

    fn symbol(&mut self, _: Function) -> ir::Symbol {
        self.code.symbol(&self.tree.name)
    }
}
