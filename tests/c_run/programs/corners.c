#include "../check.h"

struct empty {};
struct halves { _Float16 a, b, c; };
struct lanes { int __attribute__((vector_size(16))) all; };
struct wide { signed char head : 3; unsigned __int128 bits : 100; };

static struct empty pass(struct empty nothing, int *seen) { return ++*seen, nothing; }
static struct halves raise_last(struct halves halves) { return halves.c += 1, halves; }
static struct lanes same(struct lanes lanes) { return lanes; }

static int unreached(int n) {
  for (; 0;) n++;
  while (0 && n) n--;
  return 1 || n++ ? n : 0;
  int array[n];
  for (;;) array[0]++;
}

/* A jump in the header of a loop belongs to the loop around it. */
static int headers(void) {
  int total = 0;
  for (int j = 0; j < 3; j++) {
    for (int i = 0; i < 3; ({ if (++i == 2) continue; })) total++;
    total += 100;
  }
  return total;
}

int main(void) {
  int seen = 0;
  struct empty nothing = pass(pass(nothing, &seen), &seen);
  INTEGER(seen, 2);
  REAL((float)raise_last((struct halves){1, 2, 3.5}).c, 4.5);
  struct lanes lanes;
  memset(&lanes, 7, sizeof lanes);
  lanes = same(lanes);
  INTEGER(((char *)&lanes)[15], 7);
  static volatile struct wide wide = {-1, (unsigned __int128)1 << 99};
  wide.bits += 5;
  struct wide copy = wide;
  INTEGER((int)(copy.bits >> 98) * 100 + (int)copy.bits + copy.head, 204);
  INTEGER(unreached(4), 4);
  INTEGER(headers(), 6);
  return failures;
}
