#include <limits.h>
#include <math.h>
#include "../check.h"

static void bits(unsigned n, unsigned long wide) {
  INTEGER(__builtin_clz(n), 19);
  INTEGER(__builtin_ctzl(wide), 40);
  INTEGER(__builtin_popcount(n), 5);
  INTEGER(__builtin_ffs(n) + __builtin_ffs(n - n), 3);
  INTEGER(__builtin_parityl(wide), 1);
  INTEGER(__builtin_bswap16(n), 0x3412);
  INTEGER(__builtin_bswap64(wide), 1 << 16);
  if (__builtin_expect(n == 0, 0)) __builtin_trap();
  if (n == 1) __builtin_unreachable();
}

static void overflows(int most, unsigned long all) {
  int whole;
  unsigned char byte;
  unsigned long wide;
  __int128 widest;
  INTEGER(__builtin_add_overflow(most, 1, &whole), 1);
  INTEGER(whole, INT_MIN);
  INTEGER(__builtin_sub_overflow(most, most - 255, &byte), 0);
  INTEGER(__builtin_sub_overflow(0, 1, &wide), 1);
  INTEGER(__builtin_add_overflow(all, -1, &wide), 0);
  INTEGER(__builtin_mul_overflow(all, all, &widest), 1);
  INTEGER(__builtin_mul_overflow(all, -most, &widest), 0);
  INTEGER(__builtin_mul_overflow(widest, widest, &widest), 1);
  INTEGER(__builtin_smul_overflow(most, -1, &whole), 0);
}

static void classes(double zero, long double one) {
  TRUE(signbit(-zero) && signbit(-one) && !signbit((float)one));
  TRUE(isnan(zero / zero) && isinf(one / zero) && isfinite(one) && !isnormal(zero));
  INTEGER(fpclassify(zero + 1e-310), FP_SUBNORMAL);
  TRUE(isunordered(NAN, one) && isless(zero, one));
}

static void assembly(int n) {
  int copy, other = 2;
  __asm__("");
  __asm__ volatile("" ::: "memory");
  __asm__("" : "=r"(copy) : "0"(n));
  __asm__("" : "+r"(copy), "+m"(other) : "m"(n), "i"(3), "g"(n));
  INTEGER(copy + other, 7);
#ifdef __x86_64__
  __asm__("addl %[step], %0; addl $1, %k1" : "+a"(copy), "+r"(other) : [step] "n"(10) : "cc");
#else
  __asm__("add %w0, %w0, %[step]; add %w1, %w1, 1" : "+r"(copy), "+r"(other) : [step] "n"(10));
#endif
  INTEGER(copy * 10 + other, 153);
}

int main(void) {
  bits(0x1234, 1UL << 40);
  overflows(INT_MAX, ULONG_MAX);
  classes(0, 1);
  assembly(5);
  return failures;
}
