// Each clause of `serial`.
void launch(int n) {
#pragma acc serial async(1) wait(2) if(n) self(n < 8) default(none) device_type(nvidia) async wait
  ;
}

void data(float *p, float *q, int x, int y, int sum) {
  float a[2], b[2], c[2], d[2], e[2], f[2];
#pragma acc serial copy(a) copyin(b) copyout(c) create(d) no_create(e) present(f) deviceptr(p) attach(q) \
    private(x) firstprivate(y) reduction(*: sum)
  sum *= x = y;
}
