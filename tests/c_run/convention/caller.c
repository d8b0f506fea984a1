#include "../check.h"
#include "shapes.h"

#define SHAPE(name, type, first, last) \
  static name make_##name(int n) { \
    name v = {0}; \
    first = n; \
    last = n + 1; \
    return v; \
  } \
  static long weight_##name(name v) { return first * 3 + last; } \
  static long last_##name(name v, int more) { return last += more; } \
  static void try_##name(void) { \
    name a = make_##name(1), b = make_##name(2), c = make_##name(5), d = make_##name(3); \
    long wa = weight_##name(a), wb = weight_##name(b), wc = weight_##name(c), wd = weight_##name(d); \
    name (*pointer)(name) = echo_##name; \
    puts(#name); \
    INTEGER(last_##name(echo_##name(a), 0), last_##name(a, 1)); \
    INTEGER(last_##name(pointer(b), 0), last_##name(b, 1)); \
    INTEGER(weight_##name(a), wa); \
    name all = crowded_##name(1, 2, 3, 4, 5, 6, 7, 8, a, b, 9, c, 10, d, a, 11); \
    INTEGER(last_##name(all, 0), last_##name(a, 66 + wa - wb + wc - wd)); \
    INTEGER(variadic_##name(9, a, 1, b, 0, c, 0, d, 0, a, 0, b, 0, c, 0, d, 0, a, 2), \
            273 * wa + 136 * wb + 68 * wc + 34 * wd + 258); \
  }
SHAPES
#undef SHAPE

int main(void) {
#define SHAPE(name, type, first, last) try_##name();
  SHAPES
  return failures != 0;
}
