#include <complex.h>
#include "check.h"

#define PRAGMA(...) _Pragma(#__VA_ARGS__)

/* The statement must do in an atomic construct what it does outside one. */
#define SAME(type, clause, ...)               \
  {                                           \
    type x = 6, v = 1;                        \
    __VA_ARGS__                               \
    type expected[] = {x, v};                 \
    x = 6, v = 1;                             \
    PRAGMA(acc serial copy(x, v))             \
    {                                         \
      PRAGMA(acc atomic clause)               \
      __VA_ARGS__                             \
    }                                         \
    CHECK(x == expected[0] && v == expected[1]); \
  }

#define OPERATOR(type, op, assign)                                         \
  SAME(type, update, x assign 2;) SAME(type, , x = x op 3;) SAME(type, update, x = 13 op x;) \
  SAME(type, capture, v = x assign 2;) SAME(type, capture, v = x = 13 op x;) \
  SAME(type, capture, { v = x; x assign 2; }) SAME(type, capture, { x = 13 op x; v = x; })

#define ARITHMETIC(type)                                                   \
  OPERATOR(type, +, +=) OPERATOR(type, -, -=) OPERATOR(type, *, *=) OPERATOR(type, /, /=) \
  SAME(type, read, v = x;) SAME(type, write, x = 9;) SAME(type, capture, { v = x; x = 9; })

#define STEPS(type)                                                        \
  SAME(type, update, x++;) SAME(type, update if(0), --x;) SAME(type, capture, v = x--;) \
  SAME(type, capture, v = ++x;) SAME(type, capture, { v = x; x++; }) SAME(type, capture, { x--; v = x; })

#define INTEGER(type) ARITHMETIC(type) STEPS(type) OPERATOR(type, &, &=) OPERATOR(type, |, |=) \
  OPERATOR(type, ^, ^=) OPERATOR(type, <<, <<=) OPERATOR(type, >>, >>=)

int main(void) {
  INTEGER(int)
  INTEGER(unsigned char)
  ARITHMETIC(double) STEPS(double)
  SAME(float complex, capture, v = x *= 1 + I;)
  SAME(int, update, x *= 1.5;)

  int next = 0, slots[10] = {0}, evaluations = 0;
#pragma acc parallel loop copy(next, evaluations)
  for (int i = 0; i < 10; i++) {
    long ticket;
#pragma acc atomic capture
    ticket = next++;
#pragma acc atomic
    slots[evaluations++, ticket] += 1;
  }
  CHECK(next == 10 && evaluations == 10 && slots[0] == 1 && slots[9] == 1);
}
