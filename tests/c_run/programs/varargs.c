#include <stdarg.h>
#include "../check.h"

struct mixed { int whole; double real; };
struct large { long items[5]; };

static long double add(const char *kinds, va_list list) {
  long double total = 0;
  for (; *kinds; kinds++) {
    if (*kinds == 'i') total += va_arg(list, int);
    if (*kinds == 'd') total += va_arg(list, double);
    if (*kinds == 'L') total += va_arg(list, long double);
    if (*kinds == 'p') total += *va_arg(list, int *);
    if (*kinds == 'w') total += va_arg(list, __int128) >> 64;
    if (*kinds == 'm') total += va_arg(list, struct mixed).real;
    if (*kinds == 'l') total += va_arg(list, struct large).items[4];
    total *= 2;
  }
  return total;
}

static long double twice(const char *kinds, ...) {
  va_list list, copy;
  va_start(list, kinds);
  va_copy(copy, list);
  long double total = add(kinds, list) + add(kinds, copy);
  va_end(copy);
  va_end(list);
  return total / 4;
}

static const char *format(const char *pattern, ...) {
  static char text[64];
  va_list list;
  va_start(list, pattern);
  vsnprintf(text, sizeof text, pattern, list);
  va_end(list);
  return text;
}

int main(void) {
  int one = 1;
  struct mixed mixed = {0, 1};
  struct large large = {{[4] = 1}};
  __int128 wide = (__int128)1 << 64;
  REAL(twice("idp", (char)1, 2.0f, &one), 9);
  REAL(twice("iiiiiiiiii", 1, 0, 0, 0, 0, 0, 0, 0, 1, 1), 515);
  REAL(twice("dddddddddd", 1., 0., 0., 0., 0., 0., 0., 0., 1., 1.), 515);
  REAL(twice("iLlLwiwiw", 1, 1.0L, large, 1.0L, wide, 1, wide, 1, wide), 511);
  REAL(twice("mmmmmmmd", mixed, mixed, mixed, mixed, mixed, mixed, mixed, 1.), 255);
  TEXT(format("%d %s %.1f %.1Lf", 1, "two", 3.0, 4.0L), "1 two 3.0 4.0");
  return failures;
}
