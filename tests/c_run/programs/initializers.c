#include <wchar.h>
#include "../check.h"

struct entry { const char *name; int value; struct entry *next; double weight; };
struct flags { unsigned a : 3; int b : 9; char c; unsigned d : 20; };

static int twice(int n) { return 2 * n; }
int tentative;
int tentative;
int zeros[1 << 22] = {0};
int sparse[1 << 22] = {[5] = 1, [1 << 21] = -2};
short grid[2][3] = {{1, -2}, {[2] = 3}};
long double reals[] = {1.5L, 0, -0.0, 0x1p-16000L};
signed char bytes[4] = {-1, 0, 2}, one = -3;
__int128 wide[] = {-1, (__int128)3 << 100};
int ranges[40] = {[2 ... 30] = 7, [4] = 8};
char exact[3] = "abc", padded[100] = "hi", words[][4] = {"one", "two"};
wchar_t letters[] = L"é!";
struct flags flags = {5, -2, 'c', 0xfffff};
struct entry list[] = {{"first", 1, &list[1], 0.5}, {"second" + 3, .next = list}};
int *inside = &sparse[5], *literal = (int[]){4, 5}, (*function)(int) = twice;
long address = (long)&tentative + 1;
char *fixed = (char *)16;
union { char c; long l; } first = {'x'}, second = {.l = -1};
struct { int n; short rest[]; } flexible = {1, {2, 3, 4}};
struct { char c; int i; } __attribute__((packed)) packed[] = {{1, 2}, {3, 4}};
#define TEN(x) x, x, x, x, x, x, x, x, x, x
const char *const many[] = {TEN(TEN("a")), TEN(TEN("b")), TEN(TEN(0)), "c"};
struct {} empty = {};

static int next(void) {
  static int counter = 10, *pointer = &counter;
  { static int counter; counter++; }
  return ++*pointer;
}

static void dirty(void) {
  volatile char junk[4096];
  for (int i = 0; i < 4096; i++) junk[i] = -1;
}

static void automatic(int n) {
  int few[100] = {n, [50] = n + 1}, table[] = {TEN(1), TEN(2), 3};
  char text[8] = "abc", cut[2] = "xy";
  struct entry entry = {.weight = n}, pair[2] = {entry, {"x"}};
  struct flags local = {.b = -n};
  INTEGER(few[0] + few[1] + few[50] + few[99], 7);
  INTEGER(table[0]++ + table[19] + table[20], 6);
  INTEGER(text[2] + text[7] + cut[1], 'c' + 'y');
  REAL(pair[0].weight + pair[1].weight + !pair[0].name, 4);
  INTEGER(local.a + local.b + local.d, -3);
  for (int i = 0; i < 2; i++) INTEGER(++((int[2]){i})[1], 1);
}

int main(void) {
  INTEGER(tentative + zeros[12345], 0);
  INTEGER(sparse[5] * 10 + sparse[1 << 21] + sparse[6], 8);
  INTEGER(grid[0][1] * grid[1][2] + grid[1][0], -6);
  REAL(reals[0] + 1 / (1 / reals[2]), 1.5);
  REAL(reals[3], 0x1p-16000L);
  TRUE(1 / reals[2] < 0);
  INTEGER(bytes[0] + bytes[2] + bytes[3] + one, -2);
  INTEGER((wide[0] >> 100) + (wide[1] >> 100), 2);
  INTEGER(ranges[1] + ranges[4] + ranges[30] + ranges[31], 15);
  INTEGER(exact[2] + padded[99], 'c');
  TEXT(padded, "hi");
  TEXT(words[1], "two");
  INTEGER(letters[0] + wcslen(letters) + u"ab"[1], 0xe9 + 2 + 'b');
  INTEGER(flags.a + flags.b + flags.c + flags.d, 3 + 'c' + 0xfffff);
  TEXT(list->next->name, "ond");
  REAL(list[1].next->weight, 0.5);
  INTEGER(*inside + literal[1] + function(3), 12);
  INTEGER(address - (long)&tentative + (long)fixed, 17);
  INTEGER(first.c + second.l, 'w');
  INTEGER(flexible.rest[2] + packed[1].i + sizeof empty, 8);
  INTEGER(*many[99] + *many[100] + !many[299] + *many[300], 'a' + 'b' + 1 + 'c');
  next();
  INTEGER(next(), 12);
  for (int i = 0; i < 2; i++) dirty(), automatic(3);
  TEXT(__func__, "main");
  return failures;
}
