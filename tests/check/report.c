#include <openacc.h>

#define FIRST(p) p[0:2 * n]

struct mesh { int count; double *cells; };

#pragma acc routine seq device_type(nvidia) vector bind("fast_norm")
double norm(const double *);

double step(int n, int m, double *u, double **rows, struct mesh *mesh, double *other) {
  double error = 0, weights[3][3] = {0}, scratch[m];
  #pragma acc enter data copyin(rows[0:n][0:m + 1], mesh->cells[0:mesh->count]) async(1)
  #pragma acc data copy(u[0:n]) copyout(FIRST(other))
  {
    #pragma acc parallel loop gang collapse(2) reduction(max: error) private(scratch) copyin(u[0:n]) \
        num_gangs(64) device_type(nvidia) vector num_gangs(n) device_type(host) seq
    for (int i = 0; i < n; i++)
      for (int j = 0; j < m; j++) error = other[i] = weights[1][1] * u[i] + rows[i][j];
    #pragma acc kernels
    #pragma acc loop
    for (int i = 0; i < n; i++) u[i] += error;
    #pragma acc update self(weights[1:], u[0:n])
  }
  return error;
}
