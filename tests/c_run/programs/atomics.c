#include <pthread.h>
#include <stdatomic.h>
#include "../check.h"

enum { THREADS = 4, ROUNDS = 20000 };
static atomic_int counter;
static _Atomic double sum;
static long plain;
static int locked;
static atomic_flag lock = ATOMIC_FLAG_INIT;

static void *work(void *unused) {
  for (int i = 0; i < ROUNDS; i++) {
    counter++;
    sum += 0.5;
    __sync_fetch_and_add(&plain, 2);
    while (atomic_flag_test_and_set(&lock)) sched_yield();
    locked++;
    atomic_flag_clear(&lock);
  }
  return unused;
}

int main(void) {
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], 0, work, 0);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], 0);
  INTEGER(counter, THREADS * ROUNDS);
  REAL(sum, THREADS * ROUNDS / 2);
  INTEGER(plain, 2 * THREADS * ROUNDS);
  INTEGER(locked, THREADS * ROUNDS);

  _Atomic unsigned char byte = 200;
  _Atomic _Bool flag = 0;
  int numbers[3] = {1, 2, 3}, expected = 5;
  int *_Atomic pointer = numbers;
  INTEGER(byte += 100, 44);
  INTEGER(byte *= 3, 132);
  INTEGER(byte /= -2, 190);
  INTEGER(flag += 2, 1);
  INTEGER(*(pointer += 2), 3);
  INTEGER(*pointer--, 3);
  INTEGER(atomic_exchange(&counter, 9), THREADS * ROUNDS);
  INTEGER(atomic_compare_exchange_strong(&counter, &expected, 1), 0);
  INTEGER(atomic_compare_exchange_strong(&counter, &expected, expected + 1), 1);
  INTEGER(atomic_fetch_or(&counter, 5), 10);
  INTEGER(__atomic_nand_fetch(numbers, 3, __ATOMIC_RELAXED), -2);
  INTEGER(__sync_val_compare_and_swap(numbers, -2, 8), -2);
  INTEGER(__sync_sub_and_fetch(numbers, 3), 5);
  atomic_thread_fence(memory_order_seq_cst);

  struct pair { short a, b; } copy;
  _Atomic struct pair pair = (struct pair){1, 2};
  copy = pair;
  pair = (struct pair){copy.b, copy.a};
  copy = atomic_exchange(&pair, copy);
  INTEGER(copy.a * 10 + copy.b, 21);
  return failures;
}
