// Each clause of `wait`, `init`, `shutdown` and `set`.
void wait(int q, unsigned char card) {
#pragma acc wait
#pragma acc wait(1, q) async
#pragma acc wait(devnum: card: queues: q) async(2) if(q)
}

void devices(int n) {
#pragma acc init
#pragma acc init device_type(nvidia, host) device_num(n) if(n)
#pragma acc shutdown device_type(radeon) device_num(1) if(n)
#pragma acc set default_async(2) device_num(n) device_type(multicore) if(n)
}

// A directive that selects only unknown types does nothing.
void unknown(void) {
#pragma acc init device_type(fpga)
#pragma acc set device_type(fpga) device_num(1)
}
