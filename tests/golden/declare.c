// A global gets an attribute, a constructor and a destructor.
float table[4] = {1, 2, 3, 4}, scratch[4], resident[4], linked[4], *pointer, *device;
extern float elsewhere[];
#pragma acc declare copyin(table) create(scratch, pointer) device_resident(resident) link(linked) deviceptr(device)

// The data of a declared pointer is attached to it.
void attach(void) {
#pragma acc enter data copyin(pointer[0:4])
#pragma acc serial
  pointer[0] = table[0];
}

// In a function, the data's lifetime ends before each return.
int scoped(int n, float *p, float *q) {
  float a, b, c, d, e, f;
#pragma acc declare copy(a) copyin(readonly: b) copyout(c) create(d) present(e) device_resident(f) deviceptr(q) copyin(p[0:n])
  if (n < 0) return a;
#pragma acc serial
  a = p[0];
  return 0;
}

void static_local(void) {
  static int calls;
#pragma acc declare create(calls)
}
