// Macros expand in both spellings of a pragma, and names record the expanded text.
#define LANES (32 * 4)
#define FRONT(p) p[0:n / 2]
#define ACC(...) _Pragma(#__VA_ARGS__)

void negate(int n, float *u) {
#pragma acc data copyin(FRONT(u))
  ACC(acc parallel vector_length(LANES))
  u[0] = _OPENACC;
}
