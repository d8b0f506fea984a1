struct body { double mass; } body;
void take(int);
void run(const int count, double *values) {
  values[0] = cuont * 2 + cuont;
  body.masss = values * 2;
  count++;
  values = 1.0;
  take(1, 2);
  _Generic(count, float: 0);
}
