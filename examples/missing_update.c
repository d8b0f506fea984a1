#include <stdio.h>

int main(void) {
  double heat[4] = {0};
#pragma acc data copy(heat)
  {
#pragma acc parallel loop
    for (int i = 0; i < 4; i++) heat[i] += 1;
#ifdef FIXED
#pragma acc update self(heat)
#endif
    printf("heat[0] = %g\n", heat[0]);
  }
}
