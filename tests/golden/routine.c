// Each clause of `routine`.
#pragma acc routine gang
void gangs(void) {}

#pragma acc routine gang(dim: 2) nohost
void planes(void);

void workers(void);
#pragma acc routine(workers) worker

// A `bind` target counts as used.
static int fast(int x) { return x; }
#pragma acc routine seq bind(fast) device_type(radeon) bind("fast \"amd\"")
int slow(int x);

// The general level is keyed `star` where a group overrides it.
#pragma acc routine seq device_type(nvidia) vector
void lanes(void);

// Upstream's implicit routines look for both sorts of `bind` on what a region calls.
#pragma acc routine seq bind("sine")
float by_string(float x);
#pragma acc routine seq device_type(nvidia) bind(fast)
int by_name(int x);

void caller(void) {
#pragma acc serial
  by_string(by_name(1));
}
