// One induction variable for each loop that `collapse` or `tile` covers, all of the widest type.
void use(long, long);

void collapsed(int n, long m) {
#pragma acc parallel loop collapse(2)
  for (int i = 0; i < n; i++) {
    for (long j = 0; j <= m; j++) use(i, j);
  }
}

void tiled(int n) {
#pragma acc parallel loop tile(8L, *) gang vector
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      if (i != j) use(i, j);
}

// With code between the loops, only the outermost is counted, and the inner variable is private.
void forced(void) {
  int i, j;
#pragma acc parallel loop collapse(force: 2)
  for (i = 0; i < 8; i++) {
    use(i, 0);
    for (j = 0; j < 8; j++) use(i, j);
  }
}

void triangular(void) {
#pragma acc parallel loop tile(2, 2)
  for (int i = 0; i < 8; i++)
    for (int j = 0; j < i; j++) use(i, j);
}
