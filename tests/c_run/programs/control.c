#include "../check.h"

static int calls;
static int count(int value) { return calls++, value; }
void never_defined(void);

static int classify(long value) {
  switch (value) {
    int skipped;
  case -5000000000: return 1;
  case -1: skipped = 2; return skipped;
  case 0:
  case 5000000000: value = 3;
  case 1: return value;
  default: return -1;
  case 10 ... 1000000: break;
  }
  return 4;
}

static int select_unsigned(unsigned value, __int128 wide) {
  switch (value) case 4000000000u: return 1;
  switch (wide) case (__int128)1 << 100: return 2;
  switch (value) {}
  return 0;
}

static int duff(int n) {
  int total = 0, rounds = (n + 3) / 4;
  switch (n % 4) {
  case 0: do { total++;
  case 3: total++;
  case 2: total++;
  case 1: total++;
          } while (--rounds > 0);
  }
  return total;
}

static int into_dead_code(int n) {
  goto inside;
  while (0) {
    int late = 100;
  inside:
    late = 5;
    n += late;
  }
  if (0) {
  again:
    n *= 2;
  }
  if (n < 20) goto again;
  return n;
  never_defined();
}

static int interpret(const char *program) {
  static void *const operations[] = {&&stop, &&increment, &&twice};
  int value[strlen(program)];
  *value = 0;
  goto *operations[*program++];
increment:
  ++*value;
  goto *operations[*program++];
twice:
  *value *= 2;
  goto *(*program ? operations[*program++] : &&stop);
stop:
  return *value;
}

static void loops(void) {
  int total = 0, i = 0;
  for (int i = 0; i < 10; i++) {
    if (i % 2) continue;
    for (;;) break;
    switch (i) { case 4: continue; case 6: break; }
    if (i == 8) break;
    total += i;
  }
  INTEGER(total, 8);
  do { if (++i < 3) continue; total++; } while (i < 5);
  INTEGER(total, 11);
  do { if (i) break; total = 0; } while (0);
  while (i--) total++;
  INTEGER(total, 16);
  if (i == 0) total = 1; else if (0) never_defined(); else if (i == -1) total = 2; else total = 3;
  INTEGER(total, 2);
}

static int leave_expression(int n) {
  for (;; n++) n += ({ if (n > 10) return n; if (n == 2) continue; 3; });
}

int main(void) {
  long values[] = {-5000000000, -1, 0, 5000000000, 1, 9, 10, 1000000, 1000001};
  int expected[] = {1, 2, 3, 3, 1, -1, 4, 4, -1};
  for (int i = 0; i < 9; i++) INTEGER(classify(values[i]), expected[i]);
  INTEGER(select_unsigned(4000000000u, 0) + select_unsigned(0, (__int128)1 << 100) * 10, 21);
  INTEGER(select_unsigned(1, 0), 0);
  INTEGER(duff(7) * 100 + duff(8), 708);
  INTEGER(into_dead_code(1), 24);
  INTEGER(interpret("\1\2\1\2"), 6);
  INTEGER(leave_expression(2), 11);
  loops();
  INTEGER(count(0) && count(1), 0);
  INTEGER(count(2) || count(1), 1);
  INTEGER(!(count(1) && count(0)) && (0 || count(3)), 1);
  INTEGER(count(7) ?: count(8), 7);
  count(0) ? count(1) : 0;
  count(1) ? (void)count(1) : (void)0;
  INTEGER(calls, 9);
  INTEGER(({ __label__ out; int n = 1; goto out; n = 2; out: n; }), 1);
  if (failures) return failures;
}
