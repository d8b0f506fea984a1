#include <alloca.h>
#include "../check.h"

static double trace(int n, int m, double matrix[n][m]) {
  double sum = 0;
  m = 0;
  for (int i = 0; i < n; i++) sum += matrix[i][i];
  return sum + sizeof *matrix;
}

static void pointers(void) {
  int grid[3][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}}, *p = grid[1], (*row)[4] = grid;
  INTEGER(p[-1] * 10 + 2[p], 47);
  INTEGER(*(p + 3) - *(p - 2u), 5);
  INTEGER(&grid[2][1] - p, 5);
  INTEGER(grid[0] - p, -4);
  INTEGER((*++row)[1], 6);
  INTEGER(*(p -= 2), 3);
  INTEGER(*p--, 3);
  INTEGER((p < grid[1]) + 2 * (p != 0) + 4 * !p, 3);
  INTEGER((char *)((void *)p + 3) - (char *)p, 3);
  INTEGER(*(int *)(unsigned long)p, 2);
}

static void indices(int n) {
  int rows[3][n], back = -2;
  unsigned forth = 2;
  for (int i = 0; i < 3; i++) rows[i][n - 1] = 10 + i;
  INTEGER((rows + 2)[back][n - 1], 10);
  INTEGER(rows[forth][n - 1], 12);
  INTEGER((&rows[2][n - 1])[back * n], 10);
}

static void variable_lengths(int n) {
  double matrix[n][n + 1];
  typedef short cube[n][2][n];
  n = 100;
  cube a, *second = &a + 1;
  for (int i = 0; i < 3; i++) matrix[i][i] = i + 1;
  REAL(trace(3, 4, matrix), 38);
  INTEGER(sizeof matrix, 96);
  INTEGER((char *)second - (char *)a, 36);
  INTEGER(&a[2] - &a[0], 2);
  INTEGER(&a[2][1][2] - **a, 17);
  INTEGER(sizeof(char[n++]), 100);
  INTEGER(n, 101);
  double (*row)[n - 97] = matrix;
  row += 2;
  REAL(row--[0][2], 3);
  REAL(row[0][1], 2);
}

/* Each way out of the scope must free the array, or the stack overflows. */
static int scopes(int size) {
  int rounds = 0;
  for (int i = 0; i < 3000; i++) {
    char ended[size];
    ended[0] = 1;
    for (;;) { char broken[size]; broken[0] = 1; break; }
    rounds += ended[0];
    if (i % 2) continue;
  }
  for (int i = 0; i < 3000; i++) {
    { char jumped[size]; jumped[0] = 1; goto next; }
  next:;
  }
again:;
  char repeated[size];
  repeated[size - 1] = 1;
  if (++rounds < 6000) goto again;
  return rounds + repeated[size - 1];
}

int main(void) {
  pointers();
  indices(5);
  variable_lengths(3);
  INTEGER(scopes(100000), 6001);
  char *kept[2];
  for (int i = 0; i < 2; i++) *(kept[i] = alloca(10)) = i;
  INTEGER(*kept[0] + 2 * *kept[1], 2);
  return failures;
}
