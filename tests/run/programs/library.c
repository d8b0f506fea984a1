#include "check.h"

static void data(void) {
  int a[4] = {1, 2, 3, 4}, b[4] = {0};
  int *copy = acc_copyin(a, sizeof a);
  CHECK(copy != a && acc_deviceptr(a + 1) == copy + 1 && acc_hostptr(copy + 3) == a + 3);
  CHECK(!acc_deviceptr(b) && !acc_hostptr(copy + 4) && !acc_is_present(a + 1, sizeof a));
  CHECK(acc_is_present(a + 3, 0) && acc_create(a + 2, sizeof *a) == copy + 2);
  a[0] = a[1] = 9;
  acc_update_device_async(a, sizeof *a, 1);
  acc_update_self(a + 1, sizeof *a);
  CHECK(on_device(a) == 9 && a[1] == 2);

  size_t free_before = acc_get_property(0, acc_device_nvidia, acc_property_free_memory);
  int *block = acc_malloc(sizeof a);
  CHECK(acc_get_property(0, acc_device_nvidia, acc_property_free_memory) == free_before - sizeof a);
  CHECK(!acc_malloc(0) && !acc_malloc(-1));
  acc_memcpy_device(block, copy, sizeof a);
  acc_memcpy_to_device(block + 3, (int[]){40}, sizeof *a);
  acc_map_data(b, block, sizeof b);
#pragma acc serial copy(b)
  b[2]++;
  CHECK(b[2] == 0);
  acc_update_self(b, sizeof b);
  acc_unmap_data(b);
  CHECK(b[0] == 9 && b[2] == 4 && b[3] == 40 && !PRESENT(b));
  acc_free(block);
  acc_delete_finalize(a, sizeof a);
  CHECK(!PRESENT(a));
}

static int declared = 3;
#pragma acc declare copyin(declared)

static void devices(void) {
  int x = 1, y = 2;
  CHECK(acc_get_device_type() == acc_device_nvidia && acc_get_num_devices(acc_device_not_host) == 2);
  CHECK(acc_get_num_devices(acc_device_radeon) == 0 && acc_get_num_devices(acc_device_host) == 1);
  CHECK(acc_get_property_string(1, acc_device_nvidia, acc_property_name));
  CHECK(!acc_get_property_string(2, acc_device_nvidia, acc_property_name));
#pragma acc enter data copyin(x)
#pragma acc set device_num(1)
  CHECK(acc_get_device_num(acc_device_nvidia) == 1 && !PRESENT(x) && on_device(&declared) == 3);
#pragma acc enter data create(y)
  acc_memcpy_d2d(&y, &x, sizeof x, 1, 0);
  CHECK(on_device(&y) == 1);
#pragma acc shutdown device_num(1)
  CHECK(!PRESENT(y) && PRESENT(declared));
  acc_set_device_num(-1, acc_device_nvidia);
  CHECK(PRESENT(x) && acc_on_device(acc_device_host) && !acc_on_device(acc_device_nvidia));

#pragma acc set device_type(host) if(x == 0)
  CHECK(acc_get_device_type() == acc_device_nvidia);
#pragma acc set device_type(host)
#pragma acc parallel create(x) num_gangs(3)
  x += acc_on_device(acc_device_host);
  CHECK(x == 2 && acc_get_device_type() == acc_device_host && acc_deviceptr(&y) == &y);
  acc_set_device_type(acc_device_default);
  CHECK(on_device(&x) == 1);
}

static void queues(void) {
  int initial = acc_get_default_async();
#pragma acc set default_async(7)
  CHECK(acc_get_default_async() == 7 && acc_async_test(7) && acc_async_test_all());
  acc_set_default_async(acc_async_default);
  CHECK(acc_get_default_async() == initial);
  CHECK(acc_wait_any(2, (int[]){acc_async_sync, 4}) == 1);
  CHECK(acc_wait_any(1, (int[]){acc_async_sync}) == -1);
}

int main(void) {
  data();
  devices();
  queues();
}
