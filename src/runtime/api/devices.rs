//! The routines for devices and queues.

use std::ffi::c_char;

use crate::pass::emulate::abi::device_type::*;
use crate::runtime::machine::{self, DEVICES, Machine};
use crate::runtime::{launch, memory};

const PROPERTY_MEMORY: i32 = 1;
const PROPERTY_FREE_MEMORY: i32 = 2;
const PROPERTY_SHARED_MEMORY_SUPPORT: i32 = 3;
const PROPERTY_NAME: i32 = 0x10001;
const PROPERTY_VENDOR: i32 = 0x10002;
const PROPERTY_DRIVER: i32 = 0x10003;

const ASYNC_NOVAL: i32 = -1;
const ASYNC_SYNC: i32 = -2;
const ASYNC_DEFAULT: i32 = -3;

fn device_count(machine: &Machine, device_type: i32) -> i32 {
    match machine.resolve(device_type).filter(|_| device_type != NONE) {
        Some(NVIDIA) => DEVICES as i32,
        Some(_) => 1,
        None => 0,
    }
}

/// The type of a device, if there is one with this number.
fn existing(machine: &Machine, number: i32, device_type: i32) -> Option<i32> {
    let exists = (0..device_count(machine, device_type)).contains(&number);
    machine.resolve(device_type).filter(|_| exists)
}

pub(super) extern "C" fn get_num_devices(device_type: i32) -> i32 {
    machine::with(|machine| Ok(device_count(machine, device_type)))
}

pub(super) extern "C" fn set_device_type(device_type: i32) {
    machine::with(|machine| machine.select(device_type, None));
}

pub(super) extern "C" fn get_device_type() -> i32 {
    machine::with(|machine| Ok(machine.resolve(CURRENT).unwrap_or(NONE)))
}

pub(super) extern "C" fn set_device_num(number: i32, device_type: i32) {
    machine::with(|machine| machine.select(device_type, Some(number.into())));
}

pub(super) extern "C" fn get_device_num(device_type: i32) -> i32 {
    machine::with(|machine| match machine.resolve(device_type) {
        Some(NVIDIA) => Ok(machine.number as i32),
        Some(_) => Ok(0),
        None => Ok(-1),
    })
}

pub(super) extern "C" fn get_property(number: i32, device_type: i32, property: i32) -> usize {
    machine::with(|machine| match (existing(machine, number, device_type), property) {
        (Some(NVIDIA), PROPERTY_MEMORY) => Ok(memory::CAPACITY),
        (Some(NVIDIA), PROPERTY_FREE_MEMORY) => {
            Ok(memory::CAPACITY - machine.device(number.into())?.heap.used)
        }
        (Some(HOST | MULTICORE), PROPERTY_SHARED_MEMORY_SUPPORT) => Ok(1),
        _ => Ok(0),
    })
}

pub(super) extern "C" fn get_property_string(number: i32, ty: i32, property: i32) -> *const c_char {
    match (machine::with(|machine| Ok(existing(machine, number, ty))), property) {
        (Some(NVIDIA), PROPERTY_NAME) => c"emulated device".as_ptr(),
        (Some(_), PROPERTY_NAME) => c"host".as_ptr(),
        (Some(_), PROPERTY_VENDOR) => c"accir".as_ptr(),
        (Some(_), PROPERTY_DRIVER) => concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
        _ => std::ptr::null(),
    }
}

pub(super) extern "C" fn shutdown(device_type: i32) {
    machine::with(|machine| machine.shut_down(device_type, None));
}

pub(super) extern "C" fn shutdown_device(number: i32, device_type: i32) {
    machine::with(|machine| machine.shut_down(device_type, Some(number.into())));
}

pub(super) extern "C" fn on_device(device_type: i32) -> i32 {
    let is_there = match launch::device() {
        Some(_) => matches!(device_type, NVIDIA | NOT_HOST | DEFAULT | CURRENT),
        None => device_type == HOST,
    };
    is_there.into()
}

pub(super) extern "C" fn is_done() -> i32 {
    1
}

pub(super) extern "C" fn wait() {}

pub(super) extern "C" fn wait_any(count: i32, queues: *const i32) -> i32 {
    // SAFETY: the program passes an array of `count` queues.
    (0..count).find(|&index| unsafe { *queues.add(index as usize) } != ASYNC_SYNC).unwrap_or(-1)
}

pub(super) extern "C" fn get_default_async() -> i32 {
    machine::with(|machine| Ok(machine.default_async))
}

pub(in crate::runtime) extern "C" fn set_default_async(queue: i32) {
    machine::with(|machine| {
        machine.default_async = match queue {
            ASYNC_DEFAULT => 0,
            ASYNC_NOVAL => machine.default_async,
            _ => queue,
        };
        Ok(())
    });
}
