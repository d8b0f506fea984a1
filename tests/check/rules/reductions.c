#define EACH(i) for (int i = 0; i < n; i++)

struct pair { int count; float sum; };
struct table { int counts[4]; };
int total;

void variables(int n, const int fixed, struct pair pair, struct table table, int grid[2][2]) {
  int i;
  #pragma acc parallel reduction(+: pair, grid[0:2][0:2])
  ;
  #pragma acc parallel reduction(+: fixed, pair.sum, table) // A0316 A0316 A0316
  ;
  #pragma acc parallel loop reduction(+: i) // A0316
  for (i = 0; i < n; i++);
}

void gangs(int n, int s) {
  #pragma acc parallel num_gangs(2, 2)
  {
    #pragma acc loop gang reduction(+: s) // A0317
    EACH(i) s++;
    #pragma acc loop worker reduction(+: s)
    EACH(i) s++;
  }
  #pragma acc parallel reduction(+: s) device_type(nvidia) num_gangs(2, 2) // A0317
  s++;
  #pragma acc parallel loop gang(dim: 2) reduction(+: s) // A0317
  EACH(i) s++;
}

#pragma acc declare create(total)
#pragma acc routine gang
void orphans(int n, int s) {
  #pragma acc loop vector reduction(+: s)
  EACH(i) s++;
  #pragma acc loop vector reduction(+: total) // A0316
  EACH(i) total++;
  #pragma acc loop gang private(total)
  EACH(i)
    #pragma acc loop vector reduction(+: total)
    EACH(j) total++;
}

void nests(int n, int s) {
  #pragma acc parallel reduction(+: s)
  #pragma acc loop gang reduction(*: s) // A0318
  EACH(i) s *= 2;
  #pragma acc parallel reduction(+: s)
  #pragma acc loop gang private(s)
  EACH(i)
    #pragma acc loop vector reduction(*: s)
    EACH(j) s *= 2;
  #pragma acc parallel loop gang reduction(+: s)
  EACH(i)
    #pragma acc loop worker // A0318
    EACH(j)
      #pragma acc loop vector reduction(+: s)
      EACH(k) s++;
  #pragma acc parallel loop reduction(+: s)
  EACH(i)
    #pragma acc loop seq
    EACH(j) s++;
}

void missing(int n, float *a, float s, struct pair pair) {
  #pragma acc parallel loop
  EACH(i) {
    s = s + a[i]; // A0703
    s -= 1;
    pair.count++; // A0703
    a[i] += 1;
  }
  #pragma acc parallel loop gang
  EACH(i) {
    float row = 0;
    s = 0;
    EACH(j) s += j;
    #pragma acc loop vector
    EACH(j) row += j; // A0703
  }
  #pragma acc parallel loop
  EACH(i) {
    #pragma acc atomic
    s += 1;
  }
  #pragma acc parallel reduction(+: s)
  #pragma acc loop
  EACH(i) s += 1;
  #pragma acc kernels loop
  EACH(i) s += 1;
  #pragma acc kernels loop independent
  EACH(i) s += 1; // A0703
}
