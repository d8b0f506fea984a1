// Lowers a file a number of times, and prints the seconds of CPU time that this takes.

#include <accir.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void lower(AccirStringRef path) {
  AccirContext context = accirContextCreate();
  if (accirModuleIsNull(accirModuleCreateLowerFromFile(context, path, NULL)))
    abort();
  accirContextDestroy(context);
}

int main(int count, char **arguments) {
  if (count != 3)
    return 2;
  AccirStringRef path = accirStringRefCreateFromCString(arguments[1]);
  lower(path);
  clock_t start = clock();
  for (long runs = atol(arguments[2]); runs > 0; runs--)
    lower(path);
  printf("%f\n", (double)(clock() - start) / CLOCKS_PER_SEC);
}
