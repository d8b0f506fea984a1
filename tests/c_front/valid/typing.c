#include "check.h"

#include <assert.h>
#include <complex.h>
#include <math.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int name;
struct bits { unsigned narrow : 3, full : 32; } bits;
int (*handler(int, void (*)(name)))[3];
TYPE(*handler(0, 0), int[3]);
extern int sized[];
int sized[5];
HOLDS(sizeof sized == 20);
TYPE(+bits.narrow, int);
TYPE(bits.full + 0, unsigned);
TYPE((unsigned)bits.narrow + 0, unsigned);
TYPE(1u + 1L, long);
TYPE(1ul + 1LL, unsigned long long);
TYPE((char)1 << 1L, int);
TYPE(1.f * I + 1.0, double complex);
TYPE(1 ? (const int *)0 : (void *)1, const void *);
TYPE(1 ? (int *)0 : NULL, int *);
TYPE(__builtin_sqrtf(1), float);
HOLDS(!__builtin_types_compatible_p(char, signed char));

int elided[][2] = {1, 2, 3, [4][1] = 4, 5};
HOLDS(sizeof elided == 48);
char text[] = {"abc"}, rows[][3] = {"abc", "d"};
HOLDS(sizeof text == 4 && sizeof rows == 6);
union { int i; char c; } unions[] = {1, 2, [4 ... 6].c = 3};
HOLDS(sizeof unions == 28);
double big[1 << 27] = {0};

static void release(void *object) { (void)object; }

double extensions(int n, double grid[static n][n + 1], ...) {
  __label__ again;
  static void *targets[] = {&&again, &&done};
  name name = ({ __auto_type copy = n; copy + 1; });
  typedef double row[name];
  row *rows __attribute__((cleanup(release))) = malloc(n * sizeof *rows);
  atomic_int counter = 0;
  va_list arguments;
  va_start(arguments, grid);
  double complex z = va_arg(arguments, double) + (*(double (*)[n])grid)[1];
  va_end(arguments);
again:
  __imag__ z += isnan(creal(z)) + atomic_fetch_add(&counter, 1) + __sync_val_compare_and_swap(&n, 1, 2);
  switch (n) {
  case 1 ... 3:
    assert(!__builtin_mul_overflow(n, 2L, &name));
    __attribute__((fallthrough));
  case 4:
  default:
    n = 1 +
#pragma unknown in an expression
        2;
  }
  __asm__ volatile("" : [out] "=r"(n) : "m"(name) : "memory");
  goto *targets[n & 1];
done:
  return cabs(z);
}
