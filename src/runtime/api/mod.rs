//! The routines of `openacc.h`.
//!
//! Every queue is always done, so a routine that takes a queue or its device last shares the code
//! of the one without: the C calling convention lets a callee ignore its last arguments.

mod data;
mod devices;

use data::*;
pub(super) use devices::set_default_async;
use devices::*;

macro_rules! routines {
    ($($function:ident: $($name:ident)*;)*) => {
        /// The name of each routine, and the address of its code.
        pub(super) fn routines() -> Vec<(&'static str, *const ())> {
            vec![$($((stringify!($name), $function as *const ()),)*)*]
        }
    };
}

routines! {
    get_num_devices: acc_get_num_devices;
    set_device_type: acc_set_device_type acc_init;
    get_device_type: acc_get_device_type;
    set_device_num: acc_set_device_num acc_init_device;
    get_device_num: acc_get_device_num;
    get_property: acc_get_property;
    get_property_string: acc_get_property_string;
    shutdown: acc_shutdown;
    shutdown_device: acc_shutdown_device;
    on_device: acc_on_device;
    is_done: acc_async_test acc_async_test_device acc_async_test_all acc_async_test_all_device;
    wait: acc_wait acc_wait_device acc_wait_async acc_wait_device_async acc_async_wait;
    wait: acc_wait_all acc_wait_all_device acc_wait_all_async acc_wait_all_device_async;
    wait: acc_async_wait_all;
    wait_any: acc_wait_any acc_wait_any_device;
    get_default_async: acc_get_default_async;
    set_default_async: acc_set_default_async;
    malloc: acc_malloc;
    free: acc_free;
    copyin: acc_copyin acc_copyin_async acc_pcopyin acc_present_or_copyin;
    create: acc_create acc_create_async acc_pcreate acc_present_or_create;
    copyout: acc_copyout acc_copyout_async;
    copyout_finalize: acc_copyout_finalize acc_copyout_finalize_async;
    delete: acc_delete acc_delete_async;
    delete_finalize: acc_delete_finalize acc_delete_finalize_async;
    update_device: acc_update_device acc_update_device_async;
    update_self: acc_update_self acc_update_self_async;
    attach: acc_attach acc_attach_async;
    detach: acc_detach acc_detach_async;
    detach_finalize: acc_detach_finalize acc_detach_finalize_async;
    memcpy_to_device: acc_memcpy_to_device acc_memcpy_to_device_async;
    memcpy_from_device: acc_memcpy_from_device acc_memcpy_from_device_async;
    memcpy_device: acc_memcpy_device acc_memcpy_device_async;
    memcpy_d2d: acc_memcpy_d2d acc_memcpy_d2d_async;
    map_data: acc_map_data;
    unmap_data: acc_unmap_data;
    deviceptr: acc_deviceptr;
    hostptr: acc_hostptr;
    is_present: acc_is_present;
}
