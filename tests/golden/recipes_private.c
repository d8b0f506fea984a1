// Recipes are shared by kind, type and rank of bounds.
struct pair { int count; double total; };

void whole(int i, int j, struct pair s, double _Complex z) {
  float a[4];
#pragma acc parallel private(i, j, a) firstprivate(s, z)
  ;
}

void sections(int n, float *p, float **rows, double g[][n]) {
#pragma acc parallel private(p[2:n]) firstprivate(rows[1:2][3:n], g[1:2])
  ;
}
