//! The directives that act where they stand, and have no region.

use super::clauses::{Operands, Share};
use super::data::results;
use super::{Emitter, Host};
use crate::dialect::acc::{self, DeviceType, DynamicDataKind, RuntimeKind};
use crate::directive::{ClauseKind, DeviceName, DirectiveKind};
use crate::ir::Value;
use crate::sema::ConstructId;

/// `async` and `wait`, as the ops take them that have no device types.
struct Queues {
    async_operand: Option<Value>,
    async_only: bool,
    wait_devnum: Option<Value>,
    wait_operands: Vec<Value>,
    wait_only: bool,
}

impl Queues {
    fn general(operands: &Operands) -> Queues {
        let (queue, wait) =
            (operands.r#async.get(DeviceType::None), operands.wait.get(DeviceType::None));
        Queues {
            async_operand: queue.copied().flatten(),
            async_only: queue == Some(&None),
            wait_devnum: wait.and_then(|wait| wait.devnum),
            wait_operands: wait.map(|wait| wait.queues.clone()).unwrap_or_default(),
            wait_only: wait.is_some_and(|wait| wait.queues.is_empty()),
        }
    }
}

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    /// `enter data`, `exit data` or `update`.
    pub(super) fn data_directive(&mut self, id: ConstructId) {
        let construct = &self.program[id];
        let operands = self.operands(construct, Share::Rest);
        let entered = self.enter_all(construct, &operands.places, &operands.r#async);
        let data_operands = results(&entered, |_| true);
        // Only constants are named, and those need no moving.
        if data_operands.is_empty() {
            return;
        }
        if construct.kind() == DirectiveKind::Update {
            let Operands { if_cond, r#async, wait, if_present, .. } = operands;
            acc::Update { if_cond, r#async, wait, data_operands, if_present }.build(self.code());
        } else {
            let kind = if construct.kind() == DirectiveKind::EnterData {
                DynamicDataKind::Enter
            } else {
                DynamicDataKind::Exit
            };
            let Queues { async_operand, async_only, wait_devnum, wait_operands, wait_only } =
                Queues::general(&operands);
            let Operands { if_cond, finalize, .. } = operands;
            acc::DynamicData {
                kind,
                if_cond,
                async_operand,
                async_only,
                wait_devnum,
                wait_operands,
                wait_only,
                data_operands,
                finalize,
            }
            .build(self.code());
        }
        self.exit_all(&entered);
    }

    pub(super) fn wait(&mut self, id: ConstructId) {
        let operands = self.operands(&self.program[id], Share::Rest);
        let Queues { async_operand, async_only, wait_devnum, wait_operands, .. } =
            Queues::general(&operands);
        acc::Wait {
            wait_operands,
            async_operand,
            wait_devnum,
            async_only,
            if_cond: operands.if_cond,
        }
        .build(self.code());
    }

    /// `init`, `shutdown` or `set`.
    pub(super) fn device_directive(&mut self, id: ConstructId) {
        let construct = &self.program[id];
        let selected = construct.directive().clauses.iter().flat_map(|clause| match &clause.kind {
            ClauseKind::DeviceType(names) => names.as_slice(),
            _ => &[],
        });
        // With no device type left, the op would apply to all of them.
        if selected.map(DeviceName::device).reduce(Option::or) == Some(None) {
            return;
        }
        let Operands { device_types, device_num, default_async, if_cond, .. } =
            self.operands(construct, Share::Rest);
        let kind = match construct.kind() {
            DirectiveKind::Init => RuntimeKind::Init,
            DirectiveKind::Shutdown => RuntimeKind::Shutdown,
            _ => {
                acc::Set {
                    device_type: device_types.first().copied(),
                    default_async,
                    device_num,
                    if_cond,
                }
                .build(self.code());
                return;
            }
        };
        acc::Runtime { kind, device_types, device_num, if_cond }.build(self.code());
    }
}
