// The four forms. Operands are evaluated beforehand, and a capture passes through a temporary.
void read_and_write(int x, int v, double wide, int c) {
#pragma acc atomic read
  v = x;
#pragma acc atomic read if(c)
  wide = x;
#pragma acc atomic write if(c)
  x = v * 2;
}

void update(int *a, int i, char small, double *p, int c) {
#pragma acc atomic
  a[i]++;
#pragma acc atomic update if(c)
  small /= 2.5;
#pragma acc atomic update
  i = 100 - i;
#pragma acc atomic update
  i = i + c + 1;
#pragma acc atomic update
  p -= 2;
}

void capture(int x, long v, int c) {
#pragma acc atomic capture if(c)
  v = x--;
#pragma acc atomic capture
  v = x <<= c;
#pragma acc atomic capture
  { x *= 2; v = x; }
#pragma acc atomic capture
  { v = x; x = c; }
}
