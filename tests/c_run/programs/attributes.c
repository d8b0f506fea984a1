#include <pthread.h>
#include "../check.h"

static char trail[32];
static void note(char *letter) { strncat(trail, letter, 1); }
#define NOTED(name, letter) char name __attribute__((cleanup(note))) = letter

static int cleanups(void) {
  NOTED(a, 'a');
  for (int i = 0; i < 3; i++) {
    NOTED(b, '0' + i);
    if (i == 0) continue;
    NOTED(c, 'c');
    if (i == 2) break;
  }
  { NOTED(d, 'd'); { NOTED(e, 'e'); goto out; } }
out:;
  int rounds = 0;
again:;
  NOTED(f, 'f');
  if (rounds++ == 0) goto again;
  return strlen(trail);
}

static int order;
__attribute__((constructor(200))) static void second(void) { order = order * 10 + 2; }
__attribute__((constructor)) static void third(void) { order = order * 10 + 3; }
__attribute__((constructor(101))) static void first(void) { order = 1; }
__attribute__((destructor)) static void last(void) { puts("destructor"); }

static int original(int n) { return n + 1; }
int other_name(int) __attribute__((alias("original")));
int object = 4;
extern int other_object __attribute__((alias("object")));
extern int missing(void) __attribute__((weak));
extern int missing_object __attribute__((weak));
__attribute__((weak)) int replaceable(void) { return 5; }
unsigned long length_of(const char *) __asm__("strlen");

__attribute__((section("table"), used)) static int entry = 6;
extern int __start_table[];

static _Thread_local int own = 7;
static void *change(void *result) {
  static __thread int calls;
  *(int *)result = ++own + calls++;
  return 0;
}

int main(void) {
  INTEGER(cleanups(), 8);
  TEXT(trail, "0c1c2edffa");
  INTEGER(order, 123);
  other_object++;
  INTEGER(other_name(*(volatile int *)&object), 6);
  INTEGER((missing ? missing() : -1) + !&missing_object + replaceable(), 5);
  INTEGER(length_of(trail) + strlen(trail), 20);
  INTEGER(*__start_table, 6);
  pthread_t thread;
  int seen;
  own = 100;
  pthread_create(&thread, 0, change, &seen);
  pthread_join(thread, 0);
  INTEGER(seen + own, 108);
  return failures;
}
