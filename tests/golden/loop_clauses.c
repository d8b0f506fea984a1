// Each clause of `loop`, and the mode of a loop that names none.
void levels(int n) {
#pragma acc kernels
  {
#pragma acc loop gang(num: n, static: 2) worker(num: 4) vector(length: 32)
    for (int i = 0; i < 8; i++) ;
#pragma acc loop independent gang(static: *) worker vector
    for (int i = 0; i < 8; i++) ;
  }
#pragma acc parallel num_gangs(2, 2)
  {
#pragma acc loop gang(dim: 2)
    for (int i = 0; i < 8; i++) ;
#pragma acc loop auto
    for (int i = 0; i < 8; i++) ;
  }
#pragma acc serial
  {
#pragma acc loop
    for (int i = 0; i < 8; i++) ;
#pragma acc loop vector
    for (int i = 0; i < 8; i++) ;
  }
}

#pragma acc routine worker
float orphaned(float t) {
  float sum = 0;
#pragma acc loop worker private(t) reduction(+: sum)
  for (int i = 0; i < 8; i++)
    sum += t = i;
  return sum;
}
