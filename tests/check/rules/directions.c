#define EACH(i) for (int i = 0; i < n; i++)

#pragma acc routine seq
void fill(float *);

void read_first(int n, float *a, float *b, float *c, float s) {
  #pragma acc data copyout(a[0:n], b[0:n]) copyout(zero: c[0:n]) // A0704
  {
    s = b[0];
    #pragma acc parallel loop present(a[0:n], b[0:n])
    EACH(i) {
      b[i] = a[i] + c[i];
      a[i] = b[i];
    }
  }
  #pragma acc serial copyout(s) // A0704
  s++;
}

void given_a_value(int n, float *a, float *b) {
  #pragma acc data copyout(a[0:n], b[0:n])
  {
    #pragma acc update device(a[0:n])
    #pragma acc serial
    {
      fill(b);
      a[0] += b[0];
    }
  }
  #pragma acc data copy(a[0:n])
  #pragma acc serial copyout(a[0:n]) copyout(b[0:n]) copyin(b[0:n])
  a[0] += b[0];
}

void only_written(int n, float *a, float *b, float *c) {
  #pragma acc data copyin(a[0:n], b[0:n], c[0:n]) // A0705
  {
    #pragma acc parallel loop
    EACH(i) a[i] = b[i] = c[i] = 0;
    #pragma acc serial
    n = b[0];
    #pragma acc update self(c[0:n])
  }
}

void resident(int n, float *a) {
  #pragma acc enter data create(a[0:n])
  #pragma acc parallel loop copyin(a[0:n])
  EACH(i) a[i] = 0;
  #pragma acc exit data copyout(a[0:n])
}
