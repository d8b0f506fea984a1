#include "check.h"

/* Runs a region that reads x[0] and sets it to 2, where the host has 1. */
#define MOVES(directive, read, after)      \
  {                                        \
    int x[1] = {1}, seen[1];               \
    _Pragma(#directive) {                  \
      seen[0] = x[0];                      \
      x[0] = 2;                            \
    }                                      \
    CHECK(seen[0] == read && x[0] == after && !PRESENT(x)); \
  }

/* The same, where x is already on the device as 5. */
#define MOVES_PRESENT(directive, read, after) \
  {                                        \
    int x[1] = {5}, seen[1];               \
    acc_copyin(x, sizeof x);               \
    x[0] = 1;                              \
    _Pragma(#directive) {                  \
      seen[0] = x[0];                      \
      x[0] = 2;                            \
    }                                      \
    CHECK(seen[0] == read && x[0] == after && PRESENT(x)); \
    acc_delete(x, sizeof x);               \
    CHECK(!PRESENT(x));                    \
  }

static void clauses(int yes, int no) {
  MOVES(acc parallel copy(x), 1, 2)
  MOVES(acc serial copyin(x), 1, 1)
  MOVES(acc kernels copyin(readonly: x), 1, 1)
  MOVES(acc parallel copyout(x), POISON, 2)
  MOVES(acc parallel copyout(zero: x), 0, 2)
  MOVES(acc parallel create(x), POISON, 1)
  MOVES(acc parallel create(zero: x), 0, 1)
  MOVES(acc parallel copyout(x) copyin(x), 1, 2)
  MOVES(acc parallel no_create(x), 1, 2)
  MOVES(acc parallel private(x), POISON, 1)
  MOVES(acc parallel firstprivate(x), 1, 1)
  MOVES(acc parallel, 1, 2)
  MOVES(acc parallel create(x) if(yes), POISON, 1)
  MOVES(acc parallel create(x) if(no), 1, 2)
  MOVES(acc kernels create(x) if(0), 1, 2)
  MOVES(acc parallel create(x) self, 1, 2)
  MOVES(acc serial create(x) self(yes), 1, 2)
  MOVES(acc parallel create(x) self(no), POISON, 1)
  MOVES(acc parallel create(x) self(no) if(no), 1, 2)
  MOVES(acc parallel firstprivate(x) if(no), 1, 1)

  MOVES_PRESENT(acc parallel copy(x), 5, 1)
  MOVES_PRESENT(acc parallel present(x), 5, 1)
  MOVES_PRESENT(acc parallel default(present) copyout(seen), 5, 1)
  MOVES_PRESENT(acc parallel no_create(x), 5, 1)
  MOVES_PRESENT(acc parallel create(zero: x), 5, 1)
  MOVES_PRESENT(acc parallel firstprivate(x), 1, 1)
  MOVES_PRESENT(acc parallel copy(always: x), 1, 2)
  MOVES_PRESENT(acc parallel copy(alwaysin: x), 1, 1)
  MOVES_PRESENT(acc parallel copy(alwaysout: x), 5, 2)
  MOVES_PRESENT(acc parallel copyin(always: x), 1, 1)
  MOVES_PRESENT(acc parallel copyout(always: x), 5, 2)
  MOVES_PRESENT(acc parallel copy(x) if(no), 1, 2)
}

static void updates(int no) {
  int x[3] = {1, 2, 3}, absent = 0;
#pragma acc data create(x)
  {
#pragma acc update device(x[1:1])
    CHECK(on_device(x) == POISON && on_device(x + 1) == 2 && on_device(x + 2) == POISON);
#pragma acc update device(x) if(no)
#pragma acc update self(x) if(no)
    CHECK(on_device(x) == POISON && x[0] == 1);
    x[1] = 9;
#pragma acc update host(x[1:2]) async(1)
#pragma acc wait(1)
    CHECK(x[0] == 1 && x[1] == 2 && x[2] == POISON);
#pragma acc update self(absent) device(x[0:1]) if_present
    CHECK(on_device(x) == 1 && absent == 0);
  }
#pragma acc data create(x) if(no)
  CHECK(!PRESENT(x));
}

static void device_addresses(int no) {
  int x[4] = {1, 2, 3, 4}, y[1], *p = x + 1, *got[4];
#pragma acc data copy(x)
  {
#pragma acc host_data use_device(x, p)
    got[0] = x, got[1] = p;
#pragma acc host_data use_device(x) if(no)
    got[2] = x;
#pragma acc host_data use_device(y) if_present
    got[3] = y;
    CHECK(got[0] == acc_deviceptr(x) && got[0] != x && got[1] == got[0] + 1);
    CHECK(got[2] == x && got[3] == y);
    int *d = got[0];
#pragma acc serial deviceptr(d)
    d[3] = 40;
    CHECK(x[3] == 4);
  }
  CHECK(x[3] == 40);
}

static void absent_neighbour(void) {
  int both[4], *absent = both + 2, *got[2];
#pragma acc data create(both[0:2])
  {
#pragma acc host_data use_device(absent) if_present
    got[0] = absent;
#pragma acc serial no_create(absent) copyout(got[1])
    got[1] = absent;
  }
  CHECK(got[0] == absent && got[1] == absent);
}

int main(void) {
  absent_neighbour();
  clauses(1, 0);
  updates(0);
  device_addresses(0);
}
