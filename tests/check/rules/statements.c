void atomics(int x, int y, int z, int *a) {
  #pragma acc atomic
  x = x + y - z;
  #pragma acc atomic
  x = y * z + x;
  #pragma acc atomic
  x = x * y + z; // A0510
  #pragma acc atomic
  x = y + x + z; // A0510
  #pragma acc atomic capture
  y = x %= 2; // A0510
  #pragma acc atomic
  a[y] += a[y] * a[z]; // A0510
  #pragma acc atomic write
  x = x + 1; // A0510
  #pragma acc atomic
  { x++; } // A0510
}

void loops(int n, int other) {
  const int two = 2;
  #pragma acc parallel loop seq
  for (;;);
  #pragma acc parallel loop seq
  while (n--); // A0402
  #pragma acc parallel loop collapse(force: two) // C0108
  for (int i = 0; i < n; i++) {
    #pragma acc atomic // A0404
    other++;
    for (int j = 0; j < 4; j++) {
      #pragma acc loop seq
      for (int k = 0; k < 4; k++);
    }
  }
  #pragma acc parallel loop device_type(nvidia) collapse(2)
  for (int i = 0; i < n; i++)
    for (int j = 1; j < n; j *= 2); // A0402
}

void clauses(int n) {
  #pragma acc wait(0, -1, -3, n) async(-4) // A0310
  #pragma acc wait(1), async // A0106
  #pragma acc enter data copyin(always, always: n) // A0103
  #pragma acc update self(n) device_type(host, nvidia) async device_type(host) wait // A0211
  switch (n) {
  case 0:
    #pragma acc update self(n) // A0507
    break;
  }
}

void sentinels(void) {
  #pragma ACC wait // A0107
  #pragma openacc wait // A0107
  #pragma acc_wait // A0107
  #pragma acc wait // A0107
  #pragma parallel loop // A0107
  #pragma — a heading —
  #pragma omp parallel
  #pragma gcc unroll
  #pragma mic offload
  ;
}

struct row { int length, *cells; };
void rows(int n, struct row *rows) {
  struct row local[2];
  #pragma acc parallel loop
  for (int i = 0; i < n; i++) {
    #pragma acc loop
    for (int j = 0; j < rows[i].length; j++) rows[i].cells[j] = 0;
    #pragma acc loop
    for (int j = 0; j < local[1].length; j++) local[1].cells[j] = 0;
    #pragma acc loop
    for (int j = 0; j < rows[i].length; j++) rows++; // A0402
  }
  #pragma acc kernels loop
  for (int j = 0; j < rows[0].length; j++) rows[0].length--; // A0402
}

void own_static(int x) {
  #pragma acc serial default(none) copyout(x)
  {
    static const int table[2] = {1, 3};
    x = table[1];
  }
}
