// A signed variable with a positive constant step is the induction variable. Other loops count trips.
void use(long);

void direct(int n, long wide) {
  int i;
#pragma acc loop
  for (i = 1; i <= n; i += 2) use(i);
#pragma acc loop
  for (int j = 0; wide > j; j = j + 1) use(j);
}

void counted(int n, int step, unsigned top, float *first) {
#pragma acc loop
  for (int i = n; i >= 0; i -= 3) use(i);
#pragma acc loop
  for (int i = 0; i < n; i += step) use(i);
#pragma acc loop
  for (unsigned i = 0; i != top; i++) use(i);
#pragma acc loop
  for (float *p = first; p < first + 8; p += 2) *p = 0;
}

// The variable gets a slot if its address is taken. Branches sit in an `scf.execute_region`.
void bodies(void visit(int *)) {
#pragma acc loop
  for (int i = 0; i < 8; i++) {
    if (i == 3) continue;
    visit(&i);
  }
}

void unstructured(int n) {
  int i;
#pragma acc loop seq
  for (i = 0; i < n; i++)
    if (i == 3) break;
#pragma acc loop seq
  while (n) n--;
}
