// One mistake gives one message, and does not hide an unrelated one.

void undeclared_bound(float *a) {
  #pragma acc parallel loop collapse(2) default(none) copy(a[0:4])
  for (int i = 0; i < limit; i++) // C0005
    for (int j = 0; j < 4; j++) a[j] = 0;
  #pragma acc parallel loop vector(4) // A0407
  for (int i = 0; i < 4; i++);
}

void broken_loop(int n) {
  #pragma acc parallel loop collapse(2)
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n j++); // C0001
  }
}

void broken_around(int n) {
  #pragma acc kernels
  if (n > ) { // C0001
    #pragma acc loop gang(4)
    for (int i = 0; i < n; i++);
  }
}

void broken_after(int n) {
  #pragma acc kernels
  do
    #pragma acc loop gang(4)
    for (int i = 0; i < n; i++);
  while (n > ); // C0001
}

void broken_atomic(int x) {
  #pragma acc atomic
  x = x + y; // C0005
}

void lost_directive(int n) {
  #pragma acc kernel // A0101
  {
    #pragma acc loop gang(4) finalize // A0201
    for (int i = 0; i < n; i++);
  }
}

void lost_clause(int n, int s) {
  #pragma acc parallel loop default(none) firstprivate(n) reductoin(+: s) // A0102
  for (int i = 0; i < n; i++) s += i;
  #pragma acc parallel loop gang copy(missing) // C0005
  for (int i = 0; i < n; i++)
    #pragma acc loop gang // A0406
    for (int j = 0; j < n; j++);
}
