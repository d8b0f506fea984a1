// A compute region reaches host state only through its operands.
struct vector { int n; double *v; };
const float weights[2] = {1, 2};
int global;

void by_type(int scalar, float *pointer, struct vector record) {
  float array[4];
#pragma acc parallel
  array[0] = scalar + global + pointer[0] + record.n + weights[1];
#pragma acc kernels default(present)
  array[0] = scalar + pointer++[0];
}

void visible(int n, float *p, float *device, float *maybe) {
#pragma acc data copyin(p[1:n], n) deviceptr(device) no_create(maybe[0:2])
#pragma acc serial
  p[1] = n + device[0] + maybe[0];
}

// Once the pointers are swapped, the clause's length may not fit.
void swapped(float *a, float *b) {
#pragma acc data copy(a[2:8])
  {
    a = b;
#pragma acc serial
    a[2] = 0;
  }
}

void through_members(struct vector s, struct vector *r) {
#pragma acc serial copy(s.v[0:4], r->v[0:4])
  s.v[s.n] = r->v[r->n];
}

void runtime_extent(int n, double g[][n]) {
#pragma acc kernels present(g)
  g[1][0] = 0;
}

// A scalar that the gangs reduce into is copied; one that is reduced within a gang is not.
void reduced(int total, int partial, int scratch) {
#pragma acc parallel
#pragma acc loop gang reduction(+: total) private(scratch)
  for (int i = 0; i < 8; i++) {
#pragma acc loop vector reduction(+: partial)
    for (int j = 0; j < 8; j++) partial += j;
    total += scratch = partial;
  }
}
