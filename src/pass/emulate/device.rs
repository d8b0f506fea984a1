//! Which clauses hold for the emulated device, and the directives that select a device.

use super::abi::{Function, UNSPECIFIED, device_type};
use super::{Pass, Step};
use crate::dialect::acc::{self, DeviceType, Keyed, RuntimeKind};
use crate::ir::{Operation, Value};

/// The keys that one directive has for the emulated device, the most specific first.
#[derive(Clone, Copy)]
pub(super) struct Keys(&'static [DeviceType]);

const OWN: [DeviceType; 2] = [DeviceType::Nvidia, DeviceType::Default];

/// The [`Keys`] of a directive, from all of its keyed clauses.
macro_rules! keys {
    ($op:expr, $($clause:ident),*) => {
        $crate::pass::emulate::device::Keys::new(|key| $($op.$clause.contains(key))||*)
    };
}
pub(super) use keys;

impl Keys {
    /// `*` stands only for the device types that the directive does not name.
    pub(super) fn new(is_named: impl Fn(DeviceType) -> bool) -> Keys {
        match OWN.into_iter().any(is_named) {
            true => Keys(&[OWN[0], OWN[1], DeviceType::None]),
            false => Keys(&[DeviceType::Star, DeviceType::None]),
        }
    }

    /// The argument that a clause has on the device.
    pub(super) fn resolve<T>(self, clause: &Keyed<T>) -> Option<&T> {
        self.find(|key| clause.get(key))
    }

    /// The answer for the most specific key that has one.
    pub(super) fn find<T>(self, answer: impl FnMut(DeviceType) -> Option<T>) -> Option<T> {
        self.0.iter().copied().find_map(answer)
    }
}

impl Pass {
    pub(super) fn init_or_shutdown(&mut self, _: Operation, op: &acc::Runtime) -> Step {
        let function = match op.kind {
            RuntimeKind::Init => Function::Select,
            RuntimeKind::Shutdown => Function::Shutdown,
        };
        let types =
            if op.device_types.is_empty() { &[DeviceType::None] } else { &op.device_types[..] };
        // Of several types only one can become current, and the emulated one is the most telling.
        let types = match types.iter().find(|ty| OWN.contains(ty)) {
            Some(own) => std::slice::from_ref(own),
            None => types,
        };
        self.when(op.if_cond, |pass| {
            types.iter().for_each(|&ty| pass.call_for_device(function, ty, op.device_num));
            Ok(())
        })
    }

    pub(super) fn set(&mut self, _: Operation, op: &acc::Set) -> Step {
        self.when(op.if_cond, |pass| {
            if op.device_type.is_some() || op.device_num.is_some() {
                let ty = op.device_type.unwrap_or(DeviceType::None);
                pass.call_for_device(Function::Select, ty, op.device_num);
            }
            if let Some(queue) = op.default_async {
                let queue = pass.widen(queue);
                pass.call(Function::DefaultAsync, &[queue]);
            }
            Ok(())
        })
    }

    fn call_for_device(&mut self, function: Function, ty: DeviceType, number: Option<Value>) {
        let ty = match ty {
            DeviceType::None => device_type::CURRENT,
            DeviceType::Star | DeviceType::Default => device_type::DEFAULT,
            DeviceType::Host => device_type::HOST,
            DeviceType::Multicore => device_type::MULTICORE,
            DeviceType::Nvidia => device_type::NVIDIA,
            DeviceType::Radeon => device_type::RADEON,
        };
        let arguments = [self.number(ty.into()), self.widen_or(number, UNSPECIFIED)];
        self.locate();
        self.call(function, &arguments);
    }
}
