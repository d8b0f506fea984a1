#include "check.h"

/* Counts how often the statement that follows the macro's arguments runs. */
#define RUNS(times, ...)       \
  {                            \
    int n[1] = {0};            \
    __VA_ARGS__ n[0]++;        \
    CHECK(n[0] == (times));    \
  }
#define ACC(...) PRAGMA(acc __VA_ARGS__)
#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define TEN(i) for (int i = 0; i < 10; i++)

static void redundancy(int three) {
  RUNS(1, ACC(parallel))
  RUNS(3, ACC(parallel num_gangs(three)))
  RUNS(24, ACC(parallel num_gangs(2, 3, 4)))
  RUNS(1, ACC(parallel num_gangs(3) if(!three)))
  RUNS(1, ACC(kernels num_gangs(3)))
  RUNS(1, ACC(serial))
  RUNS(5, ACC(parallel num_gangs(2) device_type(nvidia) num_gangs(5)))
  RUNS(2, ACC(parallel num_gangs(2) device_type(radeon) num_gangs(5)))
  RUNS(6, ACC(parallel num_gangs(2) device_type(*) num_gangs(6)))
  RUNS(2, ACC(parallel num_gangs(2) device_type(*) num_gangs(6) device_type(nvidia) async))
  RUNS(10, ACC(parallel num_gangs(3)) ACC(loop) TEN(i))
  RUNS(10, ACC(parallel num_gangs(30)) ACC(loop gang) TEN(i))
  RUNS(30, ACC(parallel num_gangs(3)) ACC(loop seq) TEN(i))
  RUNS(30, ACC(parallel num_gangs(3)) ACC(loop vector) TEN(i))
  RUNS(30, ACC(parallel num_gangs(3)) ACC(loop gang device_type(nvidia) seq) TEN(i))
  RUNS(10, ACC(parallel loop vector num_gangs(3)) TEN(i))
  RUNS(10, ACC(parallel loop auto num_gangs(3)) TEN(i))
  RUNS(10, ACC(kernels loop independent gang(3)) TEN(i))
  RUNS(100, ACC(parallel loop num_gangs(3)) TEN(i) ACC(loop) TEN(j))
  RUNS(100, ACC(parallel loop num_gangs(3)) TEN(i) ACC(loop gang) TEN(j))
  RUNS(100, ACC(parallel loop seq num_gangs(3)) TEN(i) ACC(loop) TEN(j))
  RUNS(20, ACC(parallel loop gang(dim: 2) num_gangs(2, 3)) TEN(i))
  RUNS(100, ACC(parallel loop gang(dim: 2) num_gangs(2, 3)) TEN(i) ACC(loop gang(dim: 1)) TEN(j))
  RUNS(100, ACC(parallel loop gang(dim: 3)) TEN(i) ACC(loop gang(dim: 1)) TEN(j))
}

static void each_gang_has_its_own_privates(void) {
  int trips = 0, seen[8];
#pragma acc parallel num_gangs(2) firstprivate(trips) copyout(seen)
#pragma acc loop gang(static: 3)
  for (int i = 0; i < 8; i++) seen[i] = trips++;
  CHECK(!memcmp(seen, (int[]){0, 1, 2, 0, 1, 2, 3, 4}, sizeof seen) && trips == 0);
#pragma acc parallel num_gangs(3) firstprivate(trips) copyout(seen)
#pragma acc loop gang(static: *)
  for (int i = 0; i < 8; i++) seen[i] = trips++;
  CHECK(!memcmp(seen, (int[]){0, 1, 2, 0, 1, 2, 0, 1}, sizeof seen));
}

#pragma acc routine gang
static void explicit_orphan(int *n) {
#pragma acc loop gang
  TEN(i) ++*n;
}

#pragma acc routine gang
static void implicit_orphan(int *n) {
#pragma acc loop
  TEN(i) ++*n;
}

#pragma acc routine vector
static void vector_orphan(int *n) {
#pragma acc loop
  TEN(i) ++*n;
}

static void routines(void) {
  int n[4] = {0};
#pragma acc parallel num_gangs(3)
  explicit_orphan(n), implicit_orphan(n + 1), vector_orphan(n + 2);
#pragma acc parallel loop num_gangs(3)
  TEN(i) explicit_orphan(n + 3);
  CHECK(n[0] == 10 && n[1] == 10 && n[2] == 30 && n[3] == 100);
  explicit_orphan(n);
  CHECK(n[0] == 20);
}

/* The loops would need far more than the stack if each trip took new storage. */
static void stack_does_not_grow(int size) {
  static char big[64 << 20];
  char *p = big;
  long sum = 0;
#pragma acc parallel loop gang reduction(+: sum)
  for (int i = 0; i < 40000; i++) {
    char local[1 << 16], varying[size];
#pragma acc loop vector private(p[0:size]) reduction(+: sum)
    for (int j = 0; j < 2; j++) p[j] = local[i] = varying[i] = 1, sum += p[j] * local[i];
  }
#pragma acc parallel num_gangs(2) firstprivate(big) reduction(+: sum)
  sum += ++big[sizeof big - 1];
  CHECK(sum == 80002);
}

int main(void) {
  redundancy(3);
  each_gang_has_its_own_privates();
  routines();
  stack_does_not_grow(1 << 16);
}
