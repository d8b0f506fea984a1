// Each clause of `parallel`.
void launch(int n) {
#pragma acc parallel num_gangs(n, 2, 3) num_workers(4) vector_length(128) async(1) wait(2, n)
  ;
#pragma acc parallel async wait self default(none)
  ;
#pragma acc parallel wait(devnum: 1: queues: 2) if(n > 64) self(n == 0) default(present)
  ;
}

void data(float *p, float *q) {
  float a[2], b[2], c[2], d[2], e[2], f[2];
#pragma acc parallel copy(a) copyin(b) copyout(c) create(d) no_create(e) present(f) deviceptr(p) attach(q)
  c[0] = a[0] + b[0] + d[0] + e[0] + f[0] + p[0];
}

void privates(int x, int y, int sum) {
#pragma acc parallel private(x) firstprivate(y) reduction(+: sum)
  sum += x = y;
}
