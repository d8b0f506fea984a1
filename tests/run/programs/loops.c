#include <limits.h>
#include "check.h"

#define PRAGMA(...) _Pragma(#__VA_ARGS__)

/* The loops must make the same trips as they do on the host. */
#define SAME(clauses, value, ...)                                       \
  {                                                                     \
    unsigned long sum = 0, count = 0;                                   \
    __VA_ARGS__ sum -= (value) * (unsigned long)(value), count--;       \
    PRAGMA(acc parallel loop num_gangs(3) clauses reduction(+: sum, count)) \
    __VA_ARGS__ sum += (value) * (unsigned long)(value), count++;       \
    CHECK(sum == 0 && count == 0);                                      \
  }

static void forms(int n, int step) {
  int array[20], *first = array;
  SAME(gang, i, for (int i = 0; i < n; i++))
  SAME(gang, i, for (int i = -n; i <= n; i += 3))
  SAME(gang(static: 2), i, for (int i = 1; n > i; i = i + 2))
  SAME(gang, i, for (int i = n; i > 0; i--))
  SAME(gang, i, for (int i = n; i >= -n; i -= step))
  SAME(gang, i, for (long i = 0; i < n; i += step))
  SAME(gang, i, for (int i = 0; i != n; ++i))
  SAME(gang, i, for (unsigned i = UINT_MAX - n; i < UINT_MAX; i++))
  SAME(gang, i, for (int i = INT_MAX - n; i < INT_MAX; i++))
  SAME(gang, i, for (long i = LONG_MIN; i < LONG_MAX / 2; i += LONG_MAX / 4))
  SAME(gang, i, for (unsigned char i = 200; i < 200 + n; i++))
  SAME(gang, p - first, for (int *p = first; p < first + n; p += 2))
  SAME(collapse(2), 31 * i + j, for (int i = 0; i < n; i++) for (long j = n; j > 2; j -= 2))
  SAME(tile(2, 3), 31 * i + j, for (int i = 0; i < n; i++) for (int j = 1; j <= n; j++))
  SAME(tile(*, *) gang vector, 31 * i + j, for (int i = 0; i < 5; i++) for (int j = 0; j < n; j++))
  SAME(collapse(3), i + 7 * j + 91 * k,
       for (int i = 0; i < 2; i++) for (int j = 0; j < n; j++) for (int k = 0; k < 3; k++))
}

static void irregular(void) {
  int cells[4][4] = {0}, found = -1;
#pragma acc parallel loop collapse(force: 2) num_gangs(3)
  for (int i = 0; i < 4; i++) {
    int scale = i + 1;
    for (int j = 0; j < 4; j++) {
      if (j == 1) continue;
#pragma acc cache(cells[i][j:1])
      cells[i][j] += scale * j;
    }
  }
  CHECK(cells[3][3] == 12 && cells[0][2] == 2 && cells[2][1] == 0);
#pragma acc serial loop seq copy(found)
  for (int i = 0; i < 4; i++)
    if (cells[i][2] > 4) {
      found = i;
      break;
    }
  CHECK(found == 2);
}

static int limit = 8;
#pragma acc declare copyin(limit)

#pragma acc routine seq
static int trips_while_lowering(int *bound) {
  int trips = 0;
#pragma acc loop seq
  for (int i = 0; i < limit; i++) *bound = 3, trips++;
  return trips;
}

#pragma acc routine seq
static int trips_in_two_rounds(void) {
  int n = 8, other, *p = &other, trips = 0;
  for (int round = 0; round < 2; round++, p = &n)
#pragma acc loop seq
    for (int i = 0; i < n; i++) *p = 3, trips++;
  return trips;
}

static void mapped_bound(void) {
  int n = 8, *p = &n, trips = 0;
#pragma acc serial loop seq copy(n, trips)
  for (int i = 0; i < n; i++) *p = 3, trips++;
  CHECK(trips == 3);
}

int main(void) {
  CHECK(trips_in_two_rounds() == 11);
  mapped_bound();
  CHECK(trips_while_lowering(&limit) == 3);
  forms(0, 1), forms(1, 2), forms(7, 3), forms(12, 5);
  irregular();
}
