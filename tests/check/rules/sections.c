float line[10], grid[8][4], *table[8];
struct vector { int length; float *cells; };

void bounds(int n, float *p, float declared[4]) {
  #pragma acc update self(line[0:10], line[9:1], line[9:], line[9], p[-1], declared[0:100])
  #pragma acc update self(line[0:11], line[10:], line[10], line[-1]) // A0311 A0311 A0311 A0311
  #pragma acc update self(line[n:11], line[11:n], grid[0:8][2:3]) // A0311 A0311 A0311
  #pragma acc update self(p[-1:2], line[9:0], line[10:0]) // A0311 A0311
  #pragma acc update self(p[0:-1]) // A0312
}

void gaps(int n, float **rows) {
  #pragma acc enter data copyin(grid[2:3][0:4], grid[2][1:2], grid[2:1][1:2], grid[0:n][0:n])
  #pragma acc enter data copyin(rows[0:n][1:2], table[0:8][1:2])
  #pragma acc update device(grid[0:8][1:2])
  #pragma acc enter data copyin(grid[0:n][1:2], grid[:][0]) // A0313 A0313
}

void slips(int n, float *p, float declared[4], void *opaque, struct vector v) {
  #pragma acc enter data copyin(p[n], p[1024], v.cells[v.length]) // A0701 A0701 A0701
  #pragma acc enter data copyin(p[0], p[n:1], line[9], opaque)
  for (int i = 0; i < n; i++) {
    #pragma acc update self(p[i])
  }
  #pragma acc update self(p, declared, v.cells) // A0702 A0702 A0702
  #pragma acc exit data delete(p)
}

void forms(int n, float *p, float **rows, struct vector v) {
  #pragma acc host_data use_device(v.cells, p[0]) // A0314 A0314
  ;
  #pragma acc host_data use_device(p, line) use_device(p) // A0315
  ;
  #pragma acc data deviceptr(p[0:n]) attach(rows[0:n]) // A0314 A0314
  ;
  for (;;) {
    #pragma acc cache(line, p[n], v.cells[0:2]) // A0314
    #pragma acc parallel
    {
      #pragma acc cache(p[0:2]) // A0508
    }
  }
}

void conflicts(int n, float *p) {
  #pragma acc parallel deviceptr(p) present(p[0:n]) // A0308
  ;
  #pragma acc parallel copyin(line) firstprivate(line) // A0315
  ;
  #pragma acc parallel loop copy(n) firstprivate(p) present(p[0:1]) private(n)
  for (int i = 0; i < 4; i++);
  #pragma acc parallel copy(n) reduction(+: n) copyin(line[0:10]) copyout(line[2:4])
  ;
  #pragma acc parallel copyin(line[0:5]) copyout(line[5:5]) // A0706
  ;
  #pragma acc parallel copyin(grid[1][0:2]) copyout(grid[1][2:2]) // A0706
  ;
  #pragma acc data copyin(p[0:n]) copyout(p[n:n])
  #pragma acc serial present(p[n:n])
  p[n] = 0;
  #pragma acc data copyin(p[0:n]) copyout(p[n:n]) // A0706
  #pragma acc serial
  p[n] = p[0];
}

const float weights[2] = {1, 3};
struct vector *const chosen;
void constants(const float *p, const int n) {
  #pragma acc update device(weights) self(p[0:2], n, chosen[0:1], chosen->length)
  #pragma acc update self(weights[0:1]) // A0709
  #pragma acc exit data copyout(weights) // A0709
}

int turn, total;
void send_one(float *p) {
  #pragma acc update self(p[turn])
  #pragma acc update self(p[total]) // A0701
}

void send_all(float *p) {
  #pragma acc wait
  for (turn = 0; turn < total; turn++) send_one(p);
}
