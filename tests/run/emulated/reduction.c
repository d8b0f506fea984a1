double total(int n, double *x) {
  double sum = 0;
#pragma acc parallel loop gang copyin(x[1:n]) reduction(+: sum) if(n > 100)
  for (int i = 1; i <= n; i++) sum += x[i];
  return sum;
}
