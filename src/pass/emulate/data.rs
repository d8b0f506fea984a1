//! Data ops, each of which becomes one call, and the constructs that only hold them.

use super::abi::{Action, Function, flag};
use super::{Pass, Step};
use crate::dialect::acc::{self, DataEntryKind, DataExitKind, Modifiers};
use crate::ir::{Operation, Type, Value};

/// An entry op that has been rewritten.
pub(super) struct Entry {
    pub op: acc::DataEntry,
    pub descriptor: Value,
}

/// What a construct says about all of its data ops.
#[derive(Clone, Copy, Default)]
pub(super) struct Terms {
    /// An `i1` that says whether the device is used at all.
    pub condition: Option<Value>,
    pub flags: i64,
}

fn flag_if(holds: bool, flag: i64) -> i64 {
    if holds { flag } else { 0 }
}

impl Pass {
    pub(super) fn data_region(&mut self, operation: Operation, op: &acc::Data) -> Step {
        self.enter_all(&op.data_operands, Terms { condition: op.if_cond, flags: 0 })?;
        self.inline(operation, &[]).map(drop)
    }

    pub(super) fn host_data(&mut self, operation: Operation, op: &acc::HostData) -> Step {
        let flags = flag_if(op.if_present, flag::IF_PRESENT);
        self.enter_all(&op.data_operands, Terms { condition: op.if_cond, flags })?;
        self.inline(operation, &[]).map(drop)
    }

    pub(super) fn dynamic_data(&mut self, _: Operation, op: &acc::DynamicData) -> Step {
        let flags = flag_if(op.finalize, flag::FINALIZE);
        self.enter_all(&op.data_operands, Terms { condition: op.if_cond, flags })
    }

    pub(super) fn update(&mut self, _: Operation, op: &acc::Update) -> Step {
        let flags = flag_if(op.if_present, flag::IF_PRESENT);
        self.enter_all(&op.data_operands, Terms { condition: op.if_cond, flags })
    }

    /// A cache changes no result, so the body goes on using the original.
    pub(super) fn unconditional_entry(
        &mut self,
        operation: Operation,
        op: &acc::DataEntry,
    ) -> Step {
        if op.kind == DataEntryKind::Cache { self.replace(operation, op.var) } else { Ok(()) }
    }

    /// Runs the entry ops that give a construct's `operands`.
    pub(super) fn enter_all(&mut self, operands: &[Value], terms: Terms) -> Step {
        let location = self.builder.location();
        for &operand in operands {
            let (operation, op) = self.entry_op(operand)?;
            self.builder.set_location(self.builder.op(operation)?.location());
            let address = self.enter(op, terms)?;
            self.replace(operation, address)?;
        }
        self.builder.set_location(location);
        Ok(())
    }

    pub(super) fn entry_op(&self, result: Value) -> Step<(Operation, acc::DataEntry)> {
        let op = self.builder.defining_op(result);
        let entry = op.and_then(|op| Some((op.handle(), acc::DataEntry::of(op)?)));
        Ok(entry.ok_or("an operand does not come from an entry op of its own")?)
    }

    fn enter(&mut self, op: acc::DataEntry, terms: Terms) -> Step<Value> {
        let action = match op.kind {
            DataEntryKind::Copyin => Action::Copyin,
            DataEntryKind::Create | DataEntryKind::DeclareDeviceResident => Action::Create,
            DataEntryKind::Present => Action::Present,
            DataEntryKind::NoCreate => Action::NoCreate,
            DataEntryKind::Attach => Action::Attach,
            DataEntryKind::GetDeviceptr => Action::GetDeviceptr,
            DataEntryKind::UpdateDevice => Action::UpdateDevice,
            DataEntryKind::UseDevice => Action::UseDevice,
            _ => return Ok(op.var),
        };
        let descriptor = self.describe(&op, terms)?;
        let action = self.number(action as i64);
        let address = self.call(Function::Enter, &[descriptor, action]);
        self.function.entries.insert(address, Entry { op, descriptor });
        Ok(address)
    }

    pub(super) fn exit(&mut self, _: Operation, op: &acc::DataExit) -> Step {
        let entry = self.function.entries.get(&op.acc_var).ok_or("it follows no entry op")?;
        let (action, copies) = match op.kind {
            DataExitKind::Copyout => (Action::Copyout, true),
            DataExitKind::UpdateHost => (Action::UpdateHost, true),
            DataExitKind::Delete => (Action::Delete, false),
            DataExitKind::Detach => (Action::Detach, false),
        };
        let always_out = |modifiers: Modifiers| modifiers.contains(Modifiers::ALWAYS_OUT);
        let copies_the_same = (op.var, op.var_type, always_out(op.modifiers))
            == (entry.op.var, entry.op.var_type, always_out(entry.op.modifiers));
        if (&op.bounds, op.structured) != (&entry.op.bounds, entry.op.structured)
            || copies && !copies_the_same
        {
            return Err("it does not match its entry op".into());
        }
        let arguments = [entry.descriptor, self.number(action as i64)];
        self.call(Function::Exit, &arguments);
        Ok(())
    }

    /// Fills a [`Descriptor`](super::abi::Descriptor), and gives its address.
    fn describe(&mut self, op: &acc::DataEntry, terms: Terms) -> Step<Value> {
        let shape = self.shape(op)?;
        let name = op.name.map_or(b"(unnamed)".to_vec(), |name| self.builder.bytes(name).to_vec());
        let mut words = vec![
            op.var,
            op.var_ptr_ptr.unwrap_or_else(|| self.number(0)),
            self.string(name),
            self.place(),
            self.flags(op, terms),
            self.number(shape.element_size as i64),
            self.number(shape.dimensions.len() as i64),
        ];
        words.extend(shape.dimensions.into_iter().flatten());
        let ty = self.builder.array_type(Type::I64, words.len() as u64);
        let descriptor = self.slot(ty, None);
        for (index, word) in (0..).zip(words) {
            let address = self.builder.gep(descriptor, Type::I64, &[index.into()]);
            self.builder.store(word, address);
        }
        Ok(descriptor)
    }

    fn flags(&mut self, op: &acc::DataEntry, terms: Terms) -> Value {
        let flags = terms.flags
            | flag_if(op.structured, flag::STRUCTURED)
            | flag_if(op.implicit, flag::IMPLICIT)
            | flag_if(op.modifiers.contains(Modifiers::ZERO), flag::ZERO)
            | flag_if(op.modifiers.contains(Modifiers::ALWAYS_IN), flag::ALWAYS_IN)
            | flag_if(op.modifiers.contains(Modifiers::ALWAYS_OUT), flag::ALWAYS_OUT)
            | flag_if(self.names_target(op), flag::TARGET);
        let active = self.number(flags | flag::ACTIVE);
        let Some(condition) = terms.condition else { return active };
        let inactive = self.number(flags);
        self.builder.select(condition, active, inactive)
    }
}
