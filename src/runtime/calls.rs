//! The functions that the emulation pass calls.

use std::ffi::{CStr, c_char};

use super::report::{Label, Name, Outcome, Place};
use super::section::Item;
use super::{api, data, launch, machine};
use crate::pass::emulate::abi::{Action, Descriptor, Dimension, Function, UNSPECIFIED, flag};

/// The address of a function's code.
pub(super) fn address(function: Function) -> *const () {
    match function {
        Function::Locate => locate as _,
        Function::Enter => enter as _,
        Function::Exit => exit as _,
        Function::Share => share as _,
        Function::Launch => start as _,
        Function::StartGang => launch::start_gang as _,
        Function::Finish => launch::finish as _,
        Function::GangIndex => launch::gang_index as _,
        Function::GangCount => launch::gang_count as _,
        Function::OnDevice => on_device as _,
        Function::Global => global as _,
        Function::Select => select as _,
        Function::Shutdown => shutdown as _,
        Function::DefaultAsync => default_async as _,
    }
}

fn text(string: *const c_char) -> &'static CStr {
    // SAFETY: the pass gives only constant C strings, and the program is never unloaded.
    unsafe { CStr::from_ptr(string) }
}

fn label(descriptor: &Descriptor) -> Label {
    Label {
        name: Name::Variable(text(descriptor.name)),
        place: Place(Some(text(descriptor.place))),
    }
}

fn read_item(descriptor: *const Descriptor) -> Outcome<Item> {
    // SAFETY: the pass has filled the descriptor, and as many dimensions after it as it says.
    let (head, dimensions) = unsafe {
        let first = descriptor.add(1).cast::<Dimension>();
        (&*descriptor, std::slice::from_raw_parts(first, (*descriptor).rank))
    };
    let pointer = (head.pointer != 0).then_some(head.pointer);
    Item::section(label(head), head.flags, (head.base, pointer), head.element_size, dimensions)
}

extern "C" fn locate(place: *const c_char) {
    launch::locate(Place(Some(text(place))));
}

extern "C" fn enter(descriptor: *const Descriptor, action: Action) -> usize {
    // SAFETY: as in `read_item`.
    let Descriptor { base, flags, .. } = unsafe { &*descriptor };
    // The result of `acc.getdeviceptr` goes only to an exit op, which does its own look-up.
    if flags & flag::ACTIVE == 0 || action == Action::GetDeviceptr {
        return *base;
    }
    machine::with(|machine| machine.enter(descriptor as usize, read_item(descriptor)?, action))
}

extern "C" fn exit(descriptor: *const Descriptor, action: Action) {
    // SAFETY: as in `read_item`.
    let flags = unsafe { (*descriptor).flags };
    machine::with(|machine| match (flags & flag::ACTIVE, flags & flag::STRUCTURED) {
        (0, _) => Ok(()),
        (_, 0) => machine.exit(&read_item(descriptor)?, action),
        _ => machine.exit_structured(descriptor as usize, action),
    });
}

extern "C" fn share(
    used: *const Descriptor,
    used_address: usize,
    other: *const Descriptor,
    other_address: usize,
) {
    // SAFETY: as in `read_item`.
    let (used, other) = unsafe { (&*used, &*other) };
    // An entry that has mapped nothing gives the host's address.
    if other_address != other.base && other.base == used.base && other_address != used_address {
        let name = label(used).name;
        machine::with(|_| {
            label(other).stop(format_args!(
                "lies apart from {name} on the device, and a region can reach only one of them"
            ))
        })
    }
}

extern "C" fn start(offloads: i64, x: i64, y: i64, z: i64) -> i64 {
    machine::with(|machine| launch::start(machine, offloads != 0, [x, y, z]))
}

extern "C" fn on_device() -> i64 {
    launch::device().is_some().into()
}

extern "C" fn global(address: usize, size: usize, name: *const c_char, is_link: i64) -> usize {
    let Some(number) = launch::device() else { return address };
    machine::with(|machine| {
        let table = &machine.device(number as i64)?.table;
        match table.overlapping(address..address + size.max(1)).next() {
            Some(mapping) => Ok(mapping.translate(address)),
            None if is_link == 0 => Ok(address),
            None => {
                let name = Name::Variable(text(name));
                let place = launch::current().place;
                data::absent(Label { name, place })
            }
        }
    })
}

extern "C" fn select(device_type: i64, number: i64) {
    let number = (number != UNSPECIFIED).then_some(number);
    machine::with(|machine| machine.select(device_type as i32, number));
}

extern "C" fn shutdown(device_type: i64, number: i64) {
    let number = (number != UNSPECIFIED).then_some(number);
    machine::with(|machine| machine.shut_down(device_type as i32, number));
}

extern "C" fn default_async(queue: i64) {
    api::set_default_async(queue as i32);
}
