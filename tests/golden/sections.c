// With bounds, `varType` is what one step of the outermost bound covers.
struct grid { int n; double *cells; double corner[4]; struct grid *next; };

void arrays(int n, float *p, float (*rows)[6]) {
  float a[10], g[4][6];
#pragma acc update self(a[2:3], a[:n], a[4:], a[n], g[1:2][0:6], g[1][2:3], p[1:n], rows[0:n])
}

void members(struct grid s, struct grid *r, int i) {
#pragma acc enter data copyin(s.cells[0:s.n], s, r->corner[1:2], r->next->cells[:4], r[i].cells[0:2])
}

void pointer_tables(int n, float **t, int i) {
  short *table[4][3];
#pragma acc enter data copyin(t[0:n][1:8], table[0:4][0:3][0:n], t[i][0:n])
}

void runtime_sizes(int n, int m, double g[n][m]) {
  double v[n];
#pragma acc update self(v, v[1:], g[1:2], g)
}

// A pointer with no section.
void bare(float *p, float known[8]) {
#pragma acc data present(p) no_create(known)
  ;
#pragma acc data copyin(p, known)
  ;
}
