//! All devices, and which of them is current.

use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::data::Holds;
use super::device::Device;
use super::report::{Event, Outcome, Stop, Totals};
use super::section::Item;
use super::{launch, process};
use crate::pass::emulate::abi::device_type::*;
use crate::pass::emulate::abi::{Action, flag};

/// There are two, so that a program which forgets where its data is goes wrong.
pub(super) const DEVICES: usize = 2;

static MACHINE: LazyLock<Mutex<Machine>> = LazyLock::new(Mutex::default);

/// Works on the machine, and ends the process if the program has to stop.
pub(super) fn with<T>(work: impl FnOnce(&mut Machine) -> Outcome<T>) -> T {
    let outcome = work(&mut MACHINE.lock().unwrap_or_else(PoisonError::into_inner));
    outcome.unwrap_or_else(|Stop(why)| process::stop(&why))
}

#[derive(Default)]
pub(super) struct Machine {
    devices: [Device; DEVICES],
    /// The current device type, if it is one that shares the host's memory.
    shared_type: Option<i32>,
    /// The current emulated device.
    pub number: usize,
    /// The device type and number that the environment asks for.
    defaults: (Option<i32>, usize),
    pub default_async: i32,
    pub launches: usize,
    /// What `declare` puts on each device.
    globals: Vec<(Item, Action)>,
    /// The structured entries that have not ended, by the address of their descriptor.
    open: FxHashMap<usize, (usize, Item, Holds)>,
}

impl Machine {
    /// Heeds `ACC_DEVICE_TYPE` and `ACC_DEVICE_NUM`.
    pub fn read_environment(&mut self) -> Outcome {
        let variable = |name| {
            let value = std::env::var_os(name)?.to_string_lossy().trim().to_ascii_lowercase();
            (!value.is_empty()).then_some(value)
        };
        self.shared_type = match variable("ACC_DEVICE_TYPE").as_deref() {
            None | Some("nvidia" | "not_host" | "default") => None,
            Some("host") => Some(HOST),
            Some("multicore") => Some(MULTICORE),
            Some(other) => {
                let known = "the types are nvidia, host and multicore";
                return Err(Stop(format!("ACC_DEVICE_TYPE is `{other}`, but {known}")));
            }
        };
        if let Some(number) = variable("ACC_DEVICE_NUM") {
            let why = || Stop(format!("ACC_DEVICE_NUM is `{number}`, but the devices are 0 and 1"));
            self.number = number.parse().ok().filter(|&number| number < DEVICES).ok_or_else(why)?;
        }
        self.defaults = (self.shared_type, self.number);
        Ok(())
    }

    /// The type that a value of `acc_device_t` stands for, if the machine has it.
    pub fn resolve(&self, device_type: i32) -> Option<i32> {
        match device_type {
            CURRENT | NONE => Some(self.shared_type.unwrap_or(NVIDIA)),
            DEFAULT => Some(self.defaults.0.unwrap_or(NVIDIA)),
            NVIDIA | NOT_HOST => Some(NVIDIA),
            HOST | MULTICORE => Some(device_type),
            _ => None,
        }
    }

    /// Makes a device current. A negative number means the default, and none keeps the number.
    pub fn select(&mut self, device_type: i32, number: Option<i64>) -> Outcome {
        let Some(device_type) = self.resolve(device_type) else {
            return launch::place().stop(format_args!("there is no device of that type"));
        };
        self.shared_type = (device_type != NVIDIA).then_some(device_type);
        if let Some(number) = number.filter(|_| device_type == NVIDIA) {
            self.number = if number < 0 { self.defaults.1 } else { device_index(number)? };
        }
        Ok(())
    }

    /// Frees the data of one device of a type, or of all.
    pub fn shut_down(&mut self, device_type: i32, number: Option<i64>) -> Outcome {
        let devices = match number {
            _ if self.resolve(device_type) != Some(NVIDIA) => &mut [],
            Some(number) => std::slice::from_mut(&mut self.devices[device_index(number)?]),
            None => &mut self.devices[..],
        };
        devices.iter_mut().try_for_each(|device| device.shut_down(launch::place()))
    }

    /// An emulated device, ready for use.
    pub fn device(&mut self, number: i64) -> Outcome<&mut Device> {
        let device = &mut self.devices[device_index(number)?];
        if !std::mem::replace(&mut device.is_started, true) {
            for (item, action) in &self.globals {
                device.enter(item, *action)?;
            }
        }
        Ok(device)
    }

    /// The current device, unless the running code shares its memory.
    pub fn current(&mut self) -> Outcome<Option<&mut Device>> {
        match self.shared_type.is_some() || launch::device().is_some() {
            true => Ok(None),
            false => self.device(self.number as i64).map(Some),
        }
    }

    /// Runs an entry op, and gives the base address that its construct uses.
    pub fn enter(&mut self, descriptor: usize, item: Item, action: Action) -> Outcome<usize> {
        let base = item.pieces[0].base;
        let number = self.number;
        if item.has(flag::GLOBAL) {
            return self.declare(item, action).map(|()| base);
        }
        let Some(device) = self.current()? else { return Ok(base) };
        match action {
            Action::UseDevice => device.use_device(&item),
            Action::UpdateDevice => device.update(&item, Event::Upload).map(|()| base),
            _ => {
                let (address, holds) = device.enter(&item, action)?;
                if item.has(flag::STRUCTURED) {
                    self.open.insert(descriptor, (number, item, holds));
                }
                Ok(address)
            }
        }
    }

    fn declare(&mut self, item: Item, action: Action) -> Outcome {
        self.current()?;
        for device in self.devices.iter_mut().filter(|device| device.is_started) {
            device.enter(&item, action)?;
        }
        self.globals.push((item, action));
        Ok(())
    }

    /// Ends a structured entry on the device where it began, if it did anything.
    pub fn exit_structured(&mut self, descriptor: usize, action: Action) -> Outcome {
        let Some((number, item, holds)) = self.open.remove(&descriptor) else { return Ok(()) };
        self.devices[number].exit(&item, action, Some(&holds))
    }

    /// Runs an exit op that stands apart from the data's entry.
    pub fn exit(&mut self, item: &Item, action: Action) -> Outcome {
        if item.has(flag::GLOBAL) {
            return self.devices.iter_mut().try_for_each(|device| device.exit(item, action, None));
        }
        match (self.current()?, action) {
            (None, _) => Ok(()),
            (Some(device), Action::UpdateHost) => device.update(item, Event::Download),
            (Some(device), _) => device.exit(item, action, None),
        }
    }

    /// Checks the memory that is still allocated, and ends the trace.
    pub fn finish(&self) -> Outcome {
        for device in &self.devices {
            let mut addresses = device.heap.addresses();
            addresses.try_for_each(|address| device.check_red_zones(launch::place(), address))?;
        }
        if let Some(trace) = process::options().trace {
            trace(&Totals::summary(&self.devices.each_ref().map(|it| it.totals), self.launches));
        }
        Ok(())
    }
}

fn device_index(number: i64) -> Outcome<usize> {
    match usize::try_from(number) {
        Ok(index) if index < DEVICES => Ok(index),
        _ => launch::place().stop(format_args!("there is no device {number}, only 0 and 1")),
    }
}
