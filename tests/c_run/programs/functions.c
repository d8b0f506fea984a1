#include <setjmp.h>
#include <stdlib.h>
#include "../check.h"

static int is_odd(unsigned n);
static int is_even(unsigned n) { return n == 0 || is_odd(n - 1); }
static int is_odd(unsigned n) { return n != 0 && is_even(n - 1); }

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static int add(int a, int b) { return a + b; }
static int (*choose(void))(int, int) { return add; }

double old_style();
long unprototyped();
static int no_result(int n) { if (n) return n; }
static void forward(int *n) { return (void)++*n; }

inline int shared(int n) { return n + 1; }
extern int shared(int);

static jmp_buf escape;
static void thrower(void) { longjmp(escape, 3); }

int main(int count, char **arguments) {
  INTEGER(count + !arguments[1], 2);
  INTEGER(is_even(10) + 2 * is_odd(10), 1);
  int numbers[] = {3, 1, 2};
  qsort(numbers, 3, sizeof *numbers, ascending);
  INTEGER(numbers[0] * 100 + numbers[1] * 10 + numbers[2], 123);
  INTEGER(choose()(1, 2) + (**add)(3, 4) + add(5, 6), 21);
  int (*print)(char *, const char *, ...) = sprintf;
  char text[20];
  print(text, "%d %.1f", 1, 2.5f);
  TEXT(text, "1 2.5");
  REAL(old_style('a', 1.5f, "xyz"), 101.5);
  INTEGER(unprototyped(5L, "one argument too many"), 6);
  long (*vague)() = unprototyped;
  INTEGER(vague(1L), 2);
  INTEGER(declared_late(4), 8);
  no_result(0);
  forward(numbers);
  INTEGER(shared(*numbers), 3);
  switch (setjmp(escape)) {
  case 0: thrower();
  default: return 1;
  case 3: return failures;
  }
}

double old_style(c, f, s) char c; float f; char *s; { return c + f + strlen(s); }
long unprototyped(n) long n; { return n + 1; }
declared_late(n) { return 2 * n; }
