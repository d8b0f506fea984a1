// `private`, `reduction` and the loop's clauses go to the loop, and the rest to the compute op.
void parallel_loop(int n, float *x, float t, float sum) {
#pragma acc parallel loop copy(x[0:n]) num_gangs(8) firstprivate(n) private(t) reduction(+: sum) gang \
    device_type(nvidia) num_gangs(80) async(1) vector
  for (int i = 0; i < n; i++)
    sum += t = x[i];
}

void serial_loop(int top) {
#pragma acc serial loop reduction(max: top) async
  for (int i = 0; i < 8; i++)
    top = i;
}

void kernels_loop(float a[static 8]) {
#pragma acc kernels loop copyout(a[0:8]) num_workers(2) independent gang(4) vector(32)
  for (int i = 0; i < 8; i++)
    a[i] = 0;
}
