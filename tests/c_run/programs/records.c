#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include "../check.h"

struct point { int x, y; };
struct shape { char tag; struct point corners[2]; union { double area; uint64_t bits; }; };
struct __attribute__((packed)) packed { char c; long double real; struct point point; };
struct flexible { int length; short items[]; };
struct aligned { _Alignas(64) char c; };
struct bits { unsigned low : 3; int middle : 11; _Bool flag : 1; long wide : 40; unsigned : 0; char last : 2; };
struct __attribute__((packed)) straddling { char head : 3; unsigned long whole : 64; unsigned tail : 5; };

static struct shape make(int n) { return (struct shape){'s', {{n, 2}, {3, 4}}, .area = 1}; }

static void members(void) {
  struct shape a = make(1), b, c;
  c = b = a;
  b.corners[1].y = 9;
  INTEGER(a.corners[1].y * 100 + b.corners[1].y * 10 + c.corners[0].x, 491);
  INTEGER(a.bits, 0x3ff0000000000000);
  INTEGER(make(5).corners[0].x, 5);
  INTEGER((a.tag ? b : c).corners[1].y, 9);
  INTEGER((c = b).corners[1].y, 9);
  INTEGER(({ struct point p = {6, 7}; p; }).y, 7);
  struct point p = {1, 2};
  p = (struct point){p.y, p.x};
  INTEGER(p.x * 10 + p.y, 21);
  INTEGER((size_t)&((struct shape *)0)->corners[1].y, 16);
  union number { int whole; float real; };
  INTEGER(((union number)1.0f).whole, 0x3f800000);
}

static void layouts(void) {
  struct packed packed[2] = {[1] = {1, 2.5, {3, 4}}};
  packed[0].point = packed[1].point;
  packed[1].real *= 2;
  REAL(packed[1].real + packed[0].point.y, 9);
  struct aligned aligned[2];
  INTEGER((uintptr_t)&aligned[1] % 64 + ((char *)&aligned[1] - (char *)aligned), 64);
  struct flexible *flexible = malloc(sizeof *flexible + 3 * sizeof(short));
  flexible->items[2] = 8;
  INTEGER(((short *)flexible)[4], 8);
  free(flexible);
}

static void bit_fields(int many) {
  struct bits bits = {many, -3, many, -1, 1};
  INTEGER(bits.low, 5);
  INTEGER(bits.middle, -3);
  INTEGER(bits.flag, 1);
  INTEGER(bits.wide, -1);
  INTEGER(bits.middle = 1025, -1023);
  INTEGER(bits.low += 4, 1);
  INTEGER(bits.low--, 1);
  INTEGER(--bits.low, 7);
  INTEGER(bits.low - 8 < 0, 1);
  INTEGER(bits.wide = 1L << 39, -(1L << 39));
  INTEGER(bits.middle * 10 + bits.flag + bits.last, -10228);
  volatile struct straddling odd = {1, 0, 31};
  odd.whole = 0x8000000000000001;
  INTEGER(odd.whole >> 62, 2);
  INTEGER(odd.head + odd.tail, 32);
}

int main(void) {
  members();
  layouts();
  bit_fields(13);
  return failures;
}
