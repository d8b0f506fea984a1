#pragma acc routine
float stencil(const float *cell);
