/* Each program checks its own results, and names the lines that fail. */
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
  ((condition) ? (void)0 : (void)(fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition)))
#define PRESENT(object) acc_is_present(&(object), sizeof(object))
#define POISON 0x7b7b7b7b

/* The device's value of an int. */
static inline int on_device(int *host) {
  int value;
  acc_memcpy_from_device(&value, acc_deviceptr(host), sizeof value);
  return value;
}
