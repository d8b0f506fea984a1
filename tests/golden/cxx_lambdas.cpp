// A lambda with a directive is a function that takes its captures. Any other stays text.
void shift(float *a, int n) {
  auto add = [=, step = n / 2](auto amount) {
    #pragma acc parallel loop present(a[0:n])
    for (int i = 0; i < step; ++i) a[i] += amount;
  };
  add(1.5f);

  int i = 0;
  #pragma acc serial copy(a[0:n])
  [&](int i) { a[i] = 0; }(n - 1);
}
