#include <complex.h>
#include <limits.h>
#include "check.h"

#define PRAGMA(text) _Pragma(#text)

/* Most of the seven gangs get no trip, so a wrong identity shows in the result. */
#define REDUCE(type, operator, start, step)                              \
  {                                                                      \
    type x = start;                                                      \
    for (int i = 1; i <= 3; i++) x = step;                               \
    type expected = x;                                                   \
    x = start;                                                           \
    PRAGMA(acc parallel loop gang num_gangs(7) reduction(operator: x))   \
    for (int i = 1; i <= 3; i++) x = step;                               \
    CHECK(x == expected);                                                \
  }

#define ARITHMETIC(type) REDUCE(type, +, 5, x + i) REDUCE(type, *, 2, x * (i + 1)) \
  REDUCE(type, &&, 1, x && i) REDUCE(type, &&, 1, x && i - 2)                      \
  REDUCE(type, ||, 0, x || !i) REDUCE(type, ||, 0, x || i == 2)
#define ORDERED(type, low, high) ARITHMETIC(type)                                  \
  REDUCE(type, max, low, x) REDUCE(type, min, high, x)                             \
  REDUCE(type, max, low, x > i ? x : i) REDUCE(type, min, high, x < i ? x : i)
#define INTEGER(type, low, high) ORDERED(type, low, high)                          \
  REDUCE(type, &, -1, x & ~i) REDUCE(type, |, 8, x | i) REDUCE(type, ^, 9, x ^ i * i)

static void operators(void) {
  INTEGER(signed char, SCHAR_MIN, SCHAR_MAX)
  INTEGER(unsigned short, 0, USHRT_MAX)
  INTEGER(int, INT_MIN, INT_MAX)
  INTEGER(unsigned long, 0, ULONG_MAX)
  ORDERED(_Bool, 0, 1)
  ORDERED(float, -3e38f, 3e38f)
  ORDERED(double, -1e308, 1e308)
  ORDERED(long double, -1e4000L, 1e4000L)
  REDUCE(double complex, +, 1 + 2 * I, x + i * I)
  REDUCE(float complex, *, 1 + 2 * I, x * (i + I))
}

static void aggregates(int n) {
  int whole[3] = {1, 1, 1}, grid[3][4] = {0}, varying[n];
  struct { int count; double weight; } record = {1, 0.5};
  memset(varying, 0, sizeof varying);
#pragma acc parallel loop reduction(*: whole) reduction(+: grid[1:2][1:2], varying, record)
  for (int i = 0; i < 6; i++) {
    whole[i % 3] *= 2, grid[1 + i % 2][1 + i / 3] += 1, varying[i % n] += i;
    record.count++, record.weight += 1;
  }
  CHECK(whole[0] == 4 && whole[2] == 4 && varying[0] == 6 && varying[1] == 9);
  CHECK(grid[1][1] == 2 && grid[2][2] == 2 && grid[1][2] == 1 && !grid[1][3] && !grid[2][0]);
  CHECK(record.count == 7 && record.weight == 6.5);
}

static void nested(void) {
  int total = 100, rows[5];
#pragma acc parallel loop gang reduction(+: total) copyout(rows)
  for (int i = 0; i < 5; i++) {
    int row = i;
#pragma acc loop vector reduction(+: row, total)
    for (int j = 0; j < 4; j++) row += j, total++;
    rows[i] = row;
  }
  CHECK(total == 120 && rows[0] == 6 && rows[4] == 10);
#pragma acc data copyin(total)
  {
#pragma acc parallel loop reduction(+: total)
    for (int i = 0; i < 5; i++) total++;
    CHECK(total == 120 && on_device(&total) == 125);
  }
}

int main(void) {
  operators();
  aggregates(2);
  nested();
}
