//! `declare`: data that lasts for a scope or for the whole run, and the globals that routines see.

use super::abi::{Function, flag};
use super::data::Terms;
use super::{Pass, Step};
use crate::dialect::acc::{self, DataClause, GlobalActionKind};
use crate::dialect::{func, llvm};
use crate::ir::{InsertionPoint, Operation, Symbol, Value};

/// The attribute of a declared variable.
pub(super) const MARK: &str = "acc.declare";

/// The last priority that is reserved for the implementation, so that declared data is there for
/// the program's own constructors and destructors.
const PRIORITY: i32 = 100;

impl Pass {
    /// Makes functions of the global constructors and destructors among `members`. Gives all
    /// functions, each with whether it is one of those.
    pub(super) fn outline_global_actions(
        &mut self,
        members: &[Operation],
    ) -> Step<Vec<(Operation, bool)>> {
        let (mut functions, mut constructors, mut destructors) = (vec![], vec![], vec![]);
        for &member in members {
            let op = self.builder.op(member)?;
            if func::Func::is(op) || llvm::Func::is(op) {
                functions.push((member, false));
            } else if let Some(action) = acc::GlobalAction::of(op) {
                let (function, name) = self.outline(member, action.name)?;
                functions.push((function, true));
                match action.kind {
                    GlobalActionKind::Constructor => constructors.push((name, PRIORITY)),
                    GlobalActionKind::Destructor => destructors.push((name, PRIORITY)),
                }
            }
        }
        if !constructors.is_empty() {
            self.define(|builder| llvm::GlobalCtors::new(constructors).build(builder));
        }
        if !destructors.is_empty() {
            self.define(|builder| llvm::GlobalDtors::new(destructors).build(builder));
        }
        Ok(functions)
    }

    fn outline(&mut self, action: Operation, name: Symbol) -> Step<(Operation, Symbol)> {
        self.visit(action)?;
        let name = [b"accir.", self.builder.bytes(name.0)].concat();
        let function = llvm::Func {
            name: self.builder.symbol(name),
            function_type: self.builder.llvm_function_type(&[], None, false),
            linkage: llvm::Linkage::Internal,
            ..Default::default()
        };
        let operation = function.build(&mut self.builder);
        let children = self.children(action)?;
        let [source, target] = [action, operation].map(|it| self.builder.region(it, 0));
        self.builder.move_blocks(source, target, None)?;
        let end = *children.last().ok_or("its region is empty")?;
        llvm::Return::default().build(&mut self.builder.at(InsertionPoint::Before(end)));
        self.builder.erase(end)?;
        Ok((operation, function.name))
    }

    pub(super) fn declare_enter(&mut self, _: Operation, op: &acc::DeclareEnter) -> Step {
        self.enter_declared(&op.data_operands)
    }

    /// An exit with no token stands apart from its entry, and has entry ops of its own.
    pub(super) fn declare_exit(&mut self, _: Operation, op: &acc::DeclareExit) -> Step {
        if op.token.is_none() { self.enter_declared(&op.data_operands) } else { Ok(()) }
    }

    fn enter_declared(&mut self, operands: &[Value]) -> Step {
        let flags = if self.function.is_global_action { flag::GLOBAL } else { 0 };
        self.enter_all(operands, Terms { condition: None, flags })
    }

    /// Makes code that runs on the device use the device's copy of a declared global.
    pub(super) fn global_address(&mut self, operation: Operation, name: Symbol) -> Step {
        let Some(op) = self.builder.op(operation)?.resolve(name) else { return Ok(()) };
        let Some((mark, global)) = acc::Declare::of(op).zip(llvm::Global::of(op)) else {
            return Ok(());
        };
        if mark.clause == DataClause::Deviceptr || self.function.is_global_action {
            return Ok(());
        }
        let arguments = [
            self.builder.address_of(name),
            self.number(self.builder.size_of(global.global_type) as i64),
            self.string(self.builder.bytes(name.0).to_vec()),
            self.number((mark.clause == DataClause::DeclareLink).into()),
        ];
        let address = self.call(Function::Global, &arguments);
        self.function.globals.insert(address, name);
        self.replace(operation, address)?;
        Ok(self.builder.erase(operation)?)
    }
}
