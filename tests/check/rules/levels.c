#define EACH(i) for (int i = 0; i < n; i++)

#pragma acc routine gang(dim: 2)
void planes(void);
#pragma acc routine gang
void rows(void);
#pragma acc routine worker
void row(void);
#pragma acc routine seq device_type(nvidia) vector
void lanes(void);

void nests(int n) {
  #pragma acc parallel loop gang(dim: 3)
  EACH(i)
    #pragma acc loop gang(dim: 2)
    EACH(j)
      #pragma acc loop gang worker
      EACH(k) {
        #pragma acc loop vector
        EACH(l);
        #pragma acc loop worker vector // A0406
        EACH(l);
      }
  #pragma acc parallel loop vector
  EACH(i)
    #pragma acc parallel loop gang // A0708
    EACH(j)
      #pragma acc loop vector
      EACH(k);
}

void by_device(int n) {
  #pragma acc parallel loop gang device_type(nvidia) vector
  EACH(i) {
    #pragma acc loop worker // A0406
    EACH(j);
    #pragma acc loop worker device_type(nvidia) seq
    EACH(j);
  }
  #pragma acc parallel loop vector device_type(*) seq
  EACH(i)
    #pragma acc loop vector
    EACH(j);
}

void calls(int n) {
  #pragma acc parallel
  rows();
  #pragma acc parallel loop gang(dim: 2)
  EACH(i) {
    rows();
    planes(); // A0406
    #pragma acc loop worker
    EACH(j) {
      lanes();
      row(); // A0406
    }
    row();
  }
  #pragma acc kernels loop vector
  EACH(i) lanes(); // A0406
  #pragma acc kernels loop vector device_type(nvidia) seq
  EACH(i) lanes();
}

#pragma acc routine worker
void orphans(int n) {
  row();
  rows(); // A0406
  #pragma acc loop worker
  EACH(i) row(); // A0406
  #pragma acc loop gang // A0406
  EACH(i);
  #pragma acc loop vector(32) // A0407
  EACH(i);
}

void sizes(int n, int width) {
  #pragma acc kernels num_workers(2) device_type(radeon) vector_length(64)
  {
    #pragma acc loop gang(8) worker(4) // A0407
    EACH(i);
    #pragma acc loop vector(32) // A0407
    EACH(i);
    #pragma acc loop device_type(nvidia) vector(32)
    EACH(i);
  }
  #pragma acc kernels
  {
    width = 2 * n;
    #pragma acc loop vector(width) // A0407
    EACH(i);
  }
  #pragma acc serial loop gang(dim: 2) // A0407
  EACH(i);
  #pragma acc parallel loop gang(static: 0) num_workers(-1) // A0310 A0310
  EACH(i);
}
