#include "check.h"

#define INSIDE(i, lower, length) ((i) >= (lower) && (i) < (lower) + (length))

static void one_dimension(int lower, int length) {
  int a[8] = {0}, *p = a;
#pragma acc data copyout(zero: p[lower:length])
  {
    for (int i = 0; i < 8; i++) CHECK(PRESENT(a[i]) == INSIDE(i, lower, length));
#pragma acc parallel loop
    for (int i = lower; i < lower + length; i++) p[i] += i + 1;
  }
  for (int i = 0; i < 8; i++) CHECK(a[i] == (INSIDE(i, lower, length) ? i + 1 : 0));
}

static void open_bounds(void) {
  int a[6] = {0};
#pragma acc serial copyout(a[:2], a[4:])
  ;
  CHECK(a[1] == POISON && a[2] == 0 && a[3] == 0 && a[4] == POISON && a[5] == POISON);
#pragma acc serial copyout(a[2])
  ;
  CHECK(a[2] == POISON && a[3] == 0);
}

static void with_gaps(int n, int m) {
  int fixed[4][5][3] = {0}, varying[n][m];
  memset(varying, 0, sizeof varying);
#pragma acc parallel loop collapse(2) copyout(fixed[1:2][2:3][1:1]) copy(varying[1:2][2:3])
  for (int i = 1; i < 3; i++)
    for (int j = 2; j < 5; j++) fixed[i][j][1] = varying[i][j] += 10 * i + j;
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 5; j++) {
      int expected = INSIDE(i, 1, 2) && INSIDE(j, 2, 3) ? 10 * i + j : 0;
      CHECK(fixed[i][j][1] == expected && !fixed[i][j][0] && !fixed[i][j][2]);
      CHECK(varying[i][j] == expected);
    }
#pragma acc data create(fixed)
  {
#pragma acc update self(fixed[0:4][0:1][0:3])
    CHECK(fixed[3][0][2] == POISON && fixed[2][1][0] == 0);
  }
}

#define ROWS(type)                                                                     \
  {                                                                                    \
    type *rows[4], **t = rows, sum = 0;                                                \
    for (int i = 0; i < 4; i++) t[i] = calloc(5, sizeof **t);                          \
    type *second = t[1];                                                               \
    _Pragma("acc data copy(t[1:3][2:2])") {                                            \
      CHECK(PRESENT(t[3][3]) && !PRESENT(t[3][4]) && !PRESENT(t[0][2]));               \
      _Pragma("acc parallel loop")                                                     \
      for (int i = 1; i < 4; i++) t[i][2] = i, t[i][3] = 10 * i;                       \
      _Pragma("acc update self(t[2:2][3:1])")                                          \
      CHECK(t[3][3] == 30 && t[3][2] == 0 && t[1][3] == 0);                            \
    }                                                                                  \
    CHECK(t[1] == second && t[1][2] == 1 && t[1][3] == 10 && !PRESENT(t[1][2]));       \
    _Pragma("acc serial firstprivate(t[1:3][2:2]) copy(sum)")                          \
    for (int i = 1; i < 4; i++) sum += t[i][2] + t[i][3], t[i][2] = 0;                 \
    CHECK(sum == 66 && t[3][2] == 3);                                                  \
  }

static void three_levels(void) {
  int cells[2][2][2] = {0}, *rows[2][2], **planes[2], ***t = planes;
  for (int i = 0; i < 4; i++) rows[i / 2][i % 2] = cells[i / 2][i % 2], planes[i / 2] = rows[i / 2];
#pragma acc enter data create(t[0:2][0:2][1:1])
#pragma acc parallel loop present(t)
  for (int i = 0; i < 4; i++) t[i / 2][i % 2][1] = i + 1;
  CHECK(cells[1][1][1] == 0);
#pragma acc exit data copyout(t[0:2][0:2][1:1])
  CHECK(cells[1][1][1] == 4 && cells[0][1][1] == 2 && cells[1][1][0] == 0 && !PRESENT(planes[0]));
}

static void pointers_with_no_clause(void) {
  int a[8] = {0}, *base = a, *begin = a + 2, *end = a + 6, *null = 0, length[1];
#pragma acc enter data copyin(base[2:4])
#pragma acc serial
  length[0] = end - begin + (null != 0), base[2] = 5, end[-1] = 6;
  CHECK(length[0] == 4 && a[2] == 0 && on_device(a + 2) == 5 && on_device(a + 5) == 6);
  /* The part of an array that is present is all that the region can mean. */
#pragma acc serial
  a[3] = 7;
  CHECK(a[3] == 0);
#pragma acc exit data copyout(a[2:4])
  CHECK(a[3] == 7);
#pragma acc serial copy(null[0:4]) present(base[0:length[0] - 4])
  length[0] = null == 0;
  CHECK(length[0] == 1);
}

static void two_in_one_mapping(int n) {
  int a[8] = {1, 2, 3, 4}, *p = a, *q = a;
#pragma acc data copy(a)
#pragma acc parallel loop copyin(a[0:n]) copyout(a[n:n])
  for (int i = 0; i < n; i++) a[n + i] = a[i];
  CHECK(a[7] == 4);
#pragma acc parallel loop copyin(p[0:n]) copyout(q[n:n])
  for (int i = 0; i < n; i++) q[n + i] = -p[i];
  CHECK(a[7] == -4);
#pragma acc parallel loop copyin(p[0:n]) copyout(q[n:n])
  for (int i = 0; i < n; i++) q[n + i] = i;
  CHECK(a[7] == 3);
  union { int low[4], all[8]; } u = {{1, 2, 3, 4}};
#pragma acc serial copyin(u.low[0:4]) copyout(u.all[4:1])
  u.all[4] = u.low[3];
  CHECK(u.all[4] == 4);
}

int main(void) {
  two_in_one_mapping(4);
  one_dimension(0, 8), one_dimension(3, 2), one_dimension(7, 1), one_dimension(2, 0);
  open_bounds();
  with_gaps(4, 5);
  ROWS(char) ROWS(double) ROWS(long double)
  three_levels();
  pointers_with_no_clause();
  struct { _Alignas(64) char c; } aligned;
#pragma acc data create(aligned)
  CHECK((size_t)acc_deviceptr(&aligned) % 64 == 0);
}
