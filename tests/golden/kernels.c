// Each clause of `kernels`. A scalar with no clause is copied.
void launch(int n) {
#pragma acc kernels num_gangs(n) num_workers(4) vector_length(128) async(1) wait(2) if(n) self default(present)
  n++;
}

void data(float *p, float *q) {
  float a[2], b[2], c[2], d[2], e[2], f[2];
#pragma acc kernels copy(a) copyin(b) copyout(c) create(d) no_create(e) present(f) deviceptr(p) attach(q)
  c[1] = p[1];
}
