struct triple { int a, b, c; };
_Atomic struct triple shared;
int orphan(void) __attribute__((alias("nowhere")));

struct triple read(void) { return shared; }

void assembly(int n) {
  __asm__ goto("" : : : : out);
  __asm__("mov %1, %0" : "=r"(n));
  __asm__("" : : "y"(n));
out:;
}

void jump(int n) {
  goto *&&inside;
  int array[n];
inside:
  array[0] = 1;
}
