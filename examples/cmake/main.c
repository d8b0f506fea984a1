#include <stdio.h>

#include "diffuse.h"

int main(void) {
  double heat[CELLS] = {16}, scratch[CELLS];
#pragma acc data copy(heat) create(scratch)
  {
    diffuse(heat, scratch);
    diffuse(scratch, heat);
  }
  printf("%g %g %g\n", heat[0], heat[1], heat[2]);
}
