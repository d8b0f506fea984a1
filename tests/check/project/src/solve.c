#include "../include/grid.h"

void solve(int n, float *u) {
  /* é */ #pragma acc parallel loop vector(LANES) copy_in(u[0:n])
  for (int i = 0; i < n; i++) u[i] = stencil(u + i);
}
