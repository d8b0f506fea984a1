#include <grid.h>

float sum(int n, float *u) {
  float total = 0;
  #pragma acc parallel loop present(u[0:n])
  for (int i = 0; i < n; i++) total += u[i];
  return total;
}
