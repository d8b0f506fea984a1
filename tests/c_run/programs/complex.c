#include <complex.h>
#include <math.h>
#include "../check.h"

#define COMPLEX(value, real, imaginary) \
  (z = (value), REAL(creall(z), real), REAL(cimagl(z), imaginary))

#define PARTS(real, imaginary) __builtin_complex((double)(real), (double)(imaginary))

static long double complex z;
static float complex table[] = {1 + 2 * I, 0, 3};

int main(void) {
  double complex a = 1 + 2 * I, b = 4 - 4 * I, c = PARTS(1, -4);
  double two = 2;
  COMPLEX(a + b, 5, -2);
  COMPLEX(a - b, -3, 6);
  COMPLEX(a * b, 12, 4);
  COMPLEX(a / b, -0.125, 0.375);
  COMPLEX(a * c / c, 1, 2);
  COMPLEX(-a, -1, -2);
  COMPLEX(~a, 1, -2);
  COMPLEX(two - a, 1, -2);
  COMPLEX(a - two, -1, 2);
  COMPLEX(two * a, 2, 4);
  COMPLEX(a / two, 0.5, 1);
  COMPLEX(two / b, 0.25, 0.25);
  COMPLEX(table[0] * table[2], 3, 6);

  double complex huge = PARTS(1e300, 1e300), nothing = 0;
  COMPLEX(huge / huge, 1, 0);
  COMPLEX(a / nothing, INFINITY, INFINITY);
  COMPLEX(two * PARTS(INFINITY, 1), INFINITY, 2);

  COMPLEX(a++, 1, 2);
  COMPLEX(a *= I, -2, 2);
  COMPLEX(a += 1, -1, 2);
  REAL(two *= a, -2);
  __imag__ a = 7;
  REAL(__real__ a + __imag__(a + b), 2);
  INTEGER((int)b, 4);
  INTEGER((a == b) + 2 * (a != b) + 4 * (a == a), 6);
  INTEGER(!nothing + 2 * (_Bool)(two * I), 3);
  COMPLEX(two ? a : 1, -1, 7);
  REAL(cabs(3 + 2 * two * I), 5);
  COMPLEX(csqrtf(2 * two), 0, 2);
  COMPLEX(cprojl(a), -1, 7);
  return failures;
}
