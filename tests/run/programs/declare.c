#include "check.h"

int scale = 2, table[3] = {1, 2, 3}, linked[2] = {7, 8}, resident, *buffer, *raw;
#pragma acc declare copyin(scale) create(table, buffer) link(linked) device_resident(resident)
#pragma acc declare deviceptr(raw)

#pragma acc routine seq
static int scaled(int i) { return scale * table[i]; }
#pragma acc routine seq
static int others(void) { return linked[1] + buffer[1] + raw[0] + resident++; }

static int early;
__attribute__((constructor)) static void start(void) { early = PRESENT(scale); }
__attribute__((destructor)) static void end(void) { CHECK(PRESENT(scale)); }

static void globals(void) {
  int result, data[2] = {10, 20}, hundred = 100;
  CHECK(early && on_device(table) == POISON && PRESENT(resident) && !PRESENT(linked));
  scale = 50;
#pragma acc update device(table)
#pragma acc exit data delete(table) finalize
#pragma acc serial copyout(result)
  result = scaled(2), resident = 1000;
  CHECK(result == 6 && scaled(2) == 150);

  buffer = data, raw = acc_copyin(&hundred, sizeof hundred);
#pragma acc data copyin(linked, buffer[0:2])
  {
    linked[1] = data[1] = hundred = 0;
#pragma acc serial copyout(result)
    result = others();
  }
  CHECK(result == 1128 && on_device(&resident) == 1001);
  acc_delete(&hundred, sizeof hundred);
}

static int scoped(int *p, int leave_early) {
#pragma acc declare copy(p[0:1])
#pragma acc serial
  p[0]++;
  if (leave_early) return *p;
#pragma acc serial
  p[0] += 10;
  return *p;
}

#pragma acc routine seq
static int device_version(int x) { return 2 * x; }
#pragma acc routine seq
int by_string(int x) { return 3 * x; }
#pragma acc routine seq bind(device_version)
static int bound(int x) { return x; }
#pragma acc routine seq device_type(nvidia) bind("by_string") device_type(*) bind(device_version)
static int keyed(int x) { return x; }
#pragma acc routine seq
static int both(void) { return 100 * bound(1) + 10 * keyed(1) + acc_on_device(acc_device_not_host); }

int main(void) {
  globals();
  int x = 0;
  CHECK(scoped(&x, 1) == 0 && x == 1 && scoped(&x, 0) == 1 && x == 12 && !PRESENT(x));
  for (int offload = 0; offload < 2; offload++) {
#pragma acc serial copyout(x) if(offload)
    x = both();
    CHECK(x == (offload ? 231 : 110));
  }
}
