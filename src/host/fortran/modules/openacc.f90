! What directives need to know of the module `openacc`. The values are those of `openacc.h`.
module openacc
  implicit none
  integer, parameter :: openacc_version = 202506
  integer, parameter :: acc_device_kind = 4, acc_handle_kind = 4, acc_device_property_kind = 4, acc_device_property = 4
  integer, parameter :: acc_device_current = -1, acc_device_none = 0, acc_device_default = 1, acc_device_host = 2
  integer, parameter :: acc_device_not_host = 4, acc_device_nvidia = 5, acc_device_radeon = 8, acc_device_multicore = 9
  integer, parameter :: acc_async_noval = -1, acc_async_sync = -2, acc_async_default = -3
  integer, parameter :: acc_property_memory = 1, acc_property_free_memory = 2, acc_property_shared_memory_support = 3
  integer, parameter :: acc_property_name = 65537, acc_property_vendor = 65538, acc_property_driver = 65539
  integer, external :: acc_get_num_devices, acc_get_device_type, acc_get_device_num, acc_get_default_async
  integer, external :: acc_wait_any, acc_wait_any_device
  integer(8), external :: acc_get_property
  logical, external :: acc_on_device, acc_is_present
  logical, external :: acc_async_test, acc_async_test_device, acc_async_test_all, acc_async_test_all_device
  external :: acc_malloc, acc_deviceptr, acc_hostptr
  !$acc routine(acc_on_device) seq
end module
