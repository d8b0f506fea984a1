#include "shapes.h"

/* An argument for `...` is promoted. */
#define PROMOTED(name) \
  __typeof__(_Generic((name){0}, _Bool: 0, signed char: 0, unsigned short: 0, default: (name){0}))

#define SHAPE(name, type, first, last) \
  static long weigh_##name(name v) { return first * 3 + last; } \
  name echo_##name(name v) { \
    last += 1; \
    return v; \
  } \
  name crowded_##name(int i, int j, int k, double p, double q, double r, double s, double t, name a, \
                      name b, int l, name c, double u, name d, name v, long m) { \
    last += i + j + k + l + m + p + q + r + s + t + u; \
    last += weigh_##name(a) - weigh_##name(b) + weigh_##name(c) - weigh_##name(d); \
    return v; \
  } \
  long variadic_##name(int count, ...) { \
    va_list list; \
    long total = 0; \
    va_start(list, count); \
    while (count--) { \
      total = total * 2 + weigh_##name(va_arg(list, PROMOTED(name))); \
      total += va_arg(list, int); \
    } \
    va_end(list); \
    return total; \
  }
SHAPES
