// Each clause of `enter data`, `exit data`, `update` and `host_data`.
void library(float *);

void lifetime(int n, float a, float b, float *p) {
#pragma acc enter data copyin(a) create(zero: b) attach(p) async(1) wait(devnum: 0: 2, 3) if(n)
#pragma acc enter data copyin(always: a) async wait
#pragma acc exit data copyout(a) delete(b) detach(p) async(1) wait(2) if(n) finalize
#pragma acc exit data copyout(always: a) async wait
}

void update(int n, float a, float b, float *p) {
#pragma acc update self(a) host(b) device(p[1:n]) async(1) wait(2) if(n) if_present
}

void host_data(int n, float *p) {
  float a[4];
#pragma acc host_data use_device(p, a) if(n) if_present
  {
    library(p);
    library(a);
  }
}
