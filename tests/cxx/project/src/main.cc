#include <mpi.h>
#include "mesh/field.hpp"

void clear(mesh::Field<float> &field) {
#if __cplusplus >= 202002L and defined(_OPENACC)
  #pragma acc parallel loop default(present)
#else
  #pragma acc serial loop copyout(field.cells[0:64]) async(communicator)
#endif
  for (int i = 0; i < 64; ++i) field.cells[i] = 0;
}
