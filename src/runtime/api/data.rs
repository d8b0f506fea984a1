//! The routines for data. Where memory is shared, they leave it as it is.

use crate::pass::emulate::abi::{Action, flag};
use crate::runtime::data::absent;
use crate::runtime::device::Device;
use crate::runtime::report::{Event, Label, Name, Outcome};
use crate::runtime::section::Item;
use crate::runtime::{launch, machine, memory};

fn label(routine: &'static str) -> Label {
    Label { name: Name::Routine(routine), place: launch::place() }
}

/// Works on the current device, unless the running code shares its memory.
fn on_device<T>(work: impl FnOnce(&mut Device) -> Outcome<T>) -> Option<T> {
    machine::with(|machine| machine.current()?.map(work).transpose())
}

pub(super) extern "C" fn malloc(bytes: usize) -> usize {
    if bytes == 0 {
        return 0;
    }
    on_device(|device| Ok(device.allocate(label("acc_malloc"), bytes, 0).unwrap_or(0)))
        // SAFETY: `malloc` takes any size.
        .unwrap_or_else(|| unsafe { libc::malloc(bytes) } as usize)
}

pub(super) extern "C" fn free(address: usize) {
    let free = |device: &mut Device| match device.table.host_address(address) {
        Some(_) => label("acc_free").stop("is still mapped to host data"),
        None => device.free(launch::place(), address),
    };
    if address != 0 && on_device(free).is_none() {
        // SAFETY: where memory is shared, `acc_malloc` took it from `malloc`.
        unsafe { libc::free(address as *mut libc::c_void) }
    }
}

fn enter(routine: &'static str, action: Action, address: usize, bytes: usize) -> usize {
    let entered = on_device(|device| {
        device.enter(&Item::bytes(label(routine), 0, address, bytes)?, action)?;
        Ok(device_address(device, address))
    });
    entered.unwrap_or(address)
}

pub(super) extern "C" fn copyin(address: usize, bytes: usize) -> usize {
    enter("acc_copyin", Action::Copyin, address, bytes)
}

pub(super) extern "C" fn create(address: usize, bytes: usize) -> usize {
    enter("acc_create", Action::Create, address, bytes)
}

macro_rules! exits {
    ($($function:ident: $action:ident, $flags:expr;)*) => {$(
        pub(super) extern "C" fn $function(address: usize, bytes: usize) {
            let label = label(concat!("acc_", stringify!($function)));
            machine::with(|machine| {
                machine.exit(&Item::bytes(label, $flags, address, bytes)?, Action::$action)
            });
        }
    )*};
}

exits! {
    copyout: Copyout, 0;
    copyout_finalize: Copyout, flag::FINALIZE;
    delete: Delete, 0;
    delete_finalize: Delete, flag::FINALIZE;
    update_self: UpdateHost, 0;
}

pub(super) extern "C" fn update_device(address: usize, bytes: usize) {
    let label = label("acc_update_device");
    on_device(|device| device.update(&Item::bytes(label, 0, address, bytes)?, Event::Upload));
}

pub(super) extern "C" fn attach(pointer: usize) {
    on_device(|device| Ok(device.attach_to_target(pointer)));
}

fn detach_with(pointer: usize, finalize: bool) {
    on_device(|device| {
        device.detach(pointer, finalize);
        Ok(())
    });
}

pub(super) extern "C" fn detach(pointer: usize) {
    detach_with(pointer, false);
}

pub(super) extern "C" fn detach_finalize(pointer: usize) {
    detach_with(pointer, true);
}

fn check_device_memory(device: &Device, label: Label, address: usize, bytes: usize) -> Outcome {
    match device.heap.holding(&(address..address.saturating_add(bytes))) {
        Some(_) => device.check_red_zones(label.place, address),
        None => label.stop("does not lie in one block of device memory"),
    }
}

/// Copies between a destination and a source, of which `event` says which are device addresses.
fn memcpy(routine: &'static str, event: Event, [to, from]: [usize; 2], bytes: usize) {
    if bytes == 0 {
        return;
    }
    on_device(|device| {
        if !matches!(event, Event::Download) {
            check_device_memory(device, label(routine), to, bytes)?;
        }
        if !matches!(event, Event::Upload) {
            check_device_memory(device, label(routine), from, bytes)?;
        }
        device.totals.record(event, label(routine), bytes);
        Ok(())
    });
    memory::copy(to, from, bytes);
}

pub(super) extern "C" fn memcpy_to_device(to: usize, from: usize, bytes: usize) {
    memcpy("acc_memcpy_to_device", Event::Upload, [to, from], bytes);
}

pub(super) extern "C" fn memcpy_from_device(to: usize, from: usize, bytes: usize) {
    memcpy("acc_memcpy_from_device", Event::Download, [to, from], bytes);
}

pub(super) extern "C" fn memcpy_device(to: usize, from: usize, bytes: usize) {
    memcpy("acc_memcpy_device", Event::DeviceCopy, [to, from], bytes);
}

/// Takes host addresses, and the devices whose copies of them are meant.
pub(super) extern "C" fn memcpy_d2d(
    to: usize,
    from: usize,
    bytes: usize,
    target: i32,
    source: i32,
) {
    let label = label("acc_memcpy_d2d");
    let [to, from] = machine::with(|machine| {
        if bytes == 0 || machine.current()?.is_none() {
            return Ok([to, from]);
        }
        let mut copy_on = |number: i32, host| {
            let mapping = machine.device(number.into())?.table.holding(host, bytes);
            mapping.map_or_else(|| absent(label), |mapping| Ok(mapping.translate(host)))
        };
        let copies = [copy_on(target, to)?, copy_on(source, from)?];
        machine.device(target.into())?.totals.record(Event::DeviceCopy, label, bytes);
        Ok(copies)
    });
    memory::copy(to, from, bytes);
}

pub(super) extern "C" fn map_data(host: usize, address: usize, bytes: usize) {
    let label = label("acc_map_data");
    on_device(|device| {
        let piece = &Item::bytes(label, 0, host, bytes)?.pieces[0];
        if piece.hull.is_empty() {
            return Ok(());
        }
        if device.table.overlapping(piece.hull.clone()).next().is_some() {
            return label.stop("is already present on the device");
        }
        check_device_memory(device, label, address, bytes)?;
        device.map_to(label, piece, address, true);
        Ok(())
    });
}

pub(super) extern "C" fn unmap_data(host: usize) {
    let label = label("acc_unmap_data");
    on_device(|device| match device.table.get_mut(host).filter(|mapping| mapping.is_borrowed) {
        None if host == 0 => Ok(()),
        None => label.stop("was not mapped by `acc_map_data`"),
        Some(mapping) if mapping.structured > 0 => label.stop("is still in a data region"),
        Some(_) => device.unmap(label.place, host),
    });
}

fn device_address(device: &Device, host: usize) -> usize {
    device.table.holding(host, 1).map_or(0, |mapping| mapping.translate(host))
}

pub(super) extern "C" fn deviceptr(host: usize) -> usize {
    on_device(|device| Ok(device_address(device, host))).unwrap_or(host)
}

pub(super) extern "C" fn hostptr(address: usize) -> usize {
    on_device(|device| Ok(device.table.host_address(address).unwrap_or(0))).unwrap_or(address)
}

pub(super) extern "C" fn is_present(host: usize, bytes: usize) -> i32 {
    on_device(|device| Ok(device.table.holding(host, bytes).is_some())).unwrap_or(true).into()
}
