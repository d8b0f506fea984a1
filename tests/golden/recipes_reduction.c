// The identity and the combiner of each operator.
struct sums { int count; float totals[2]; };
int next(void);

void integers(int a, int b, int c, int d, unsigned e, unsigned f, int g, int h, int i, int j, int k) {
#pragma acc parallel reduction(+: a) reduction(*: b) reduction(max: c, e) reduction(min: d, f) \
    reduction(&: g) reduction(|: h) reduction(^: i) reduction(&&: j) reduction(||: k)
  ;
}

void others(float a, double b, double c, float _Complex z, _Bool flag) {
#pragma acc parallel reduction(max: a) reduction(min: b) reduction(&&: c) reduction(*: z) reduction(+: flag)
  ;
}

void aggregates(struct sums s) {
  long g[2][3];
#pragma acc parallel reduction(+: s) reduction(|: g)
  ;
}

// The bounds serve both the implied `copy` and the loop, and are evaluated once.
void section(int *bins) {
#pragma acc parallel loop reduction(+: bins[2:next()])
  for (int i = 0; i < 8; i++) bins[2]++;
}
