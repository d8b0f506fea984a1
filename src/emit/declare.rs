//! `declare` and `cache`, which last until their scope ends, or for the whole run.

use super::clauses::Share;
use super::data::{Entered, Lifetime, ops, results};
use super::{Emitter, Host};
use crate::code::RegionKind;
use crate::dialect::acc::{self, GlobalActionKind, Keyed};
use crate::directive::DirectiveKind;
use crate::ir::{Operation, Value};
use crate::sema::{Bounds, Construct, ConstructId, DataItem, HostInfo, Program, Storage, Variable};

/// A `declare` in a function, between its start and the end of its scope.
#[derive(Clone)]
pub struct Declared<'a> {
    token: Value,
    entered: Vec<Entered<'a>>,
}

/// The items of `declare` directives that hold for the whole run.
pub fn globals<'a>(
    program: &'a Program,
    info: &'a dyn HostInfo,
) -> impl Iterator<Item = (&'a Construct, &'a DataItem)> {
    let declares =
        program.constructs.iter().filter(|construct| construct.kind() == DirectiveKind::Declare);
    let items =
        declares.flat_map(|construct| construct.items.iter().map(move |item| (construct, item)));
    items.filter(move |(construct, item)| construct.declares_globally(info, item))
}

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    pub(super) fn cache(&mut self, id: ConstructId) {
        let construct = &self.program[id];
        let places = self.operands(construct, Share::Rest).places;
        let cached = self.enter_all(construct, &places, &Keyed::new());
        self.bind_all(id, &cached);
    }

    pub(super) fn declare(&mut self, id: ConstructId) {
        let construct = &self.program[id];
        let places = self.operands(construct, Share::Rest).places;
        let entered = self.enter_all(construct, &places, &Keyed::new());
        if !entered.is_empty() {
            let token = acc::DeclareEnter {
                data_operands: results(&entered, |_| true),
                ..Default::default()
            }
            .value(self.code());
            self.state().declares.insert(id, Declared { token, entered });
            self.state().places.insert(id, places);
        }
    }

    pub(super) fn undeclare(&mut self, id: ConstructId) {
        let Some(Declared { token, entered }) = self.state().declares.get(&id).cloned() else {
            return;
        };
        acc::DeclareExit { token: Some(token), data_operands: results(&entered, |_| true) }
            .build(self.code());
        self.exit_all(&entered);
    }

    pub(super) fn mark_declared(&mut self, variable: Variable, op: Operation) {
        let Some(&action) = self.state().globals.get(&variable) else { return };
        let marked = acc::Declare { clause: ops(action).0, implicit: false }.set(self.code(), op);
        self.code().record(marked);
    }

    pub(super) fn global_declares(&mut self) {
        for (number, (construct, item)) in globals(self.program, self.info).enumerate() {
            // The unit that defines an imported module, or an array of no known size, maps it.
            let is_imported = self.code().sources().is_in_system_header(item.span);
            if (is_imported || matches!(item.bounds, Bounds::Empty)) && self.is_external(item) {
                continue;
            }
            let variable = item
                .variable()
                .map(|variable| self.info.variable_name(variable))
                .unwrap_or_default();
            for (kind, word) in
                [(GlobalActionKind::Constructor, "ctor"), (GlobalActionKind::Destructor, "dtor")]
            {
                self.code().locate(item.span);
                let name = self.code().symbol(format!("acc.{word}.{variable}.{number}"));
                let op = self.host.define(&|code| acc::GlobalAction { kind, name }.build(code));
                self.open(op, 0, &[], RegionKind::Closed);
                self.global_action(construct, item, kind);
                self.close(construct, false);
            }
        }
    }

    fn is_external(&self, item: &DataItem) -> bool {
        item.variable()
            .is_some_and(|variable| self.info.variable(variable).storage == Storage::External)
    }

    fn global_action(&mut self, construct: &Construct, item: &'a DataItem, kind: GlobalActionKind) {
        let lifetime =
            if kind == GlobalActionKind::Constructor { Lifetime::Start } else { Lifetime::Later };
        let place = self.place(construct, item);
        let entered = self.enter(construct, item, &place, &Keyed::new(), lifetime);
        let data_operands = vec![entered.result];
        match kind {
            GlobalActionKind::Constructor => {
                acc::DeclareEnter { data_operands, ..Default::default() }.build(self.code())
            }
            GlobalActionKind::Destructor => {
                acc::DeclareExit { token: None, data_operands }.build(self.code())
            }
        };
        self.exit_all(&[entered]);
    }
}
