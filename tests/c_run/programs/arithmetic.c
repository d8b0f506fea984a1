#include <limits.h>
#include <math.h>
#include "../check.h"

static void integers(int seven, int minus_two, unsigned big) {
  INTEGER(seven / minus_two, -3);
  INTEGER(-seven % 3, -1);
  INTEGER(big / 2, 2147483647);
  INTEGER(big % 10, 5);
  INTEGER(big + 2, 1);
  INTEGER(minus_two >> 1, -1);
  INTEGER(big >> 31, 1);
  INTEGER((long)seven << 40, 7696581394432);
  INTEGER(seven << (char)2, 28);
  INTEGER((seven & 3) | (seven ^ 15), 11);
  INTEGER(~seven, -8);
  INTEGER(!seven + !!seven * 2, 2);
  INTEGER(minus_two < big, 1);
  INTEGER(minus_two < 1u, 0);
  INTEGER(minus_two < 1L, 1);
}

static void narrow(void) {
  signed char small = 127;
  unsigned char byte = 255;
  short half = -1;
  _Bool flag = 0;
  INTEGER(++small, -128);
  INTEGER(byte++, 255);
  INTEGER(byte, 0);
  INTEGER(byte -= 3, 253);
  INTEGER(byte * byte, 64009);
  INTEGER((unsigned short)half, 65535);
  INTEGER(half >>= 4, -1);
  INTEGER(flag += 4, 1);
  INTEGER(--flag, 0);
  INTEGER(--flag, 1);
  INTEGER(flag = 0.25, 1);
  INTEGER(byte *= 0.5, 126);
}

static void wide(unsigned long long most) {
  unsigned __int128 square = (unsigned __int128)most * most;
  __int128 negative = -(__int128)most;
  INTEGER(square >> 64, -2);
  INTEGER(square, 1);
  INTEGER(square / most, -1);
  INTEGER(negative >> 64, -1);
  REAL((double)negative, -18446744073709551616.0);
}

static void reals(float third, double zero, unsigned long most) {
  double nan = zero / zero;
  long double precise = 1.0L + 0x1p-60L;
  REAL(third * 3, 1);
  REAL((double)third, 0.3333333432674407958984375);
  REAL(precise - 1, 0x1p-60L);
  REAL((float)most, 0x1p64);
  INTEGER((unsigned long)(1e19 + zero) / 10, 1000000000000000000);
  INTEGER((int)(zero - 2.9), -2);
  REAL(1 / -zero, -INFINITY);
  INTEGER((nan == nan) + (nan < 1) + (nan >= 1), 0);
  INTEGER((nan != nan) + !!nan, 2);
  REAL(third++, 1.0f / 3);
  REAL(--precise, 0x1p-60L);
  _Float128 quad = 1;
  REAL((quad + 0x1p-100 - 1) * 0x1p100, 1);
}

int main(void) {
  integers(7, -2, UINT_MAX);
  narrow();
  wide(ULLONG_MAX);
  reals(1.0f / 3, 0, ULONG_MAX);
  return failures;
}
