// A row type stays the size of a pointer, however aligned its elements are.
void clear(long double **t, int n) {
#pragma acc parallel copy(t[1:n][0:2])
  t[1][0] = 0;
}
