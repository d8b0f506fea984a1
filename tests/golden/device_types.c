// A clause is recorded once for each type of its group, and evaluated once.
int next(void);

void groups(float a[8]) {
#pragma acc parallel copy(a[0:8]) num_gangs(1) wait device_type(nvidia, radeon) num_gangs(next(), 2) async(3) \
    wait(devnum: 0: 4) dtype(host) async wait num_workers(5) device_type(*) vector_length(6) wait(7) wait(8)
  ;
#pragma acc update self(a[0:8]) async device_type(multicore) async(1) wait(2)
#pragma acc data copy(a[0:8]) device_type(default) async(1) wait
  ;
}

// The clauses of a type that is not known are not evaluated.
void unknown(void) {
#pragma acc kernels device_type(fpga) num_gangs(next()) device_type(fpga2, host) num_gangs(2)
  ;
}

// A group with levels cannot inherit `seq`.
void modes(void) {
#pragma acc parallel
#pragma acc loop seq device_type(nvidia) gang worker(2) collapse(2) device_type(radeon) auto tile(4, *)
  for (int i = 0; i < 8; i++)
    for (int j = 0; j < 8; j++)
      ;
}
