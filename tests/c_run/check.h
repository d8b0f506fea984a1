/* Each check prints what it computed, and a wrong value makes the program fail. */
#include <stdio.h>
#include <string.h>

static int failures;

static inline void report(int line, int is_right) {
  printf(is_right ? " at line %d\n" : " is WRONG at line %d\n", line);
  failures += !is_right;
}

static inline void check_integer(int line, long long actual, long long expected) {
  printf("%lld", actual);
  report(line, actual == expected);
}

static inline void check_real(int line, long double actual, long double expected) {
  printf("%.21Lg", actual);
  report(line, actual == expected);
}

static inline void check_text(int line, const char *actual, const char *expected) {
  printf("\"%s\"", actual);
  report(line, strcmp(actual, expected) == 0);
}

#define INTEGER(actual, expected) check_integer(__LINE__, actual, expected)
#define REAL(actual, expected) check_real(__LINE__, actual, expected)
#define TEXT(actual, expected) check_text(__LINE__, actual, expected)
#define TRUE(...) INTEGER(!!(__VA_ARGS__), 1)
