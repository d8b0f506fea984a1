#include "diffuse.h"

void diffuse(const double old[CELLS], double next[CELLS]) {
#pragma acc parallel loop present(old[0:CELLS], next[0:CELLS])
  for (int i = 0; i < CELLS; i++)
    next[i] = (old[(i + CELLS - 1) % CELLS] + 2 * old[i] + old[(i + 1) % CELLS]) / 4;
}
