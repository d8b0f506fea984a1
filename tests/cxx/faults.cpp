#include <vector>

struct Grid {
  int flags : 3;
  float *cells;
  const int size = 0;
  #pragma acc wait

  #pragma acc routine gang
  void sweep();

  void clauses(std::vector<float> &v, double real) {
    #pragma acc update self(flags, cell[0:1], this->sizes, cells[0:4:2], v.size(), v.data()[1:])
    #pragma acc parallel async(real) reduction(+:size) num_gangs(1 +)
    #pragma acc loop worker
    for (int i = 0; i < 4; ++i) sweep();
  }
};

void change(int &), read(int);

template <int Depth> void loops(Grid grid, std::vector<int> &v, int n) {
  #pragma acc parallel loop collapse(Depth)
  for (int i = 0; i < n; ++i) i += 2;
  #pragma acc parallel loop default(none) reduction(+:v[0:2])
  for (int i = 0; i < n; ++i) {
    if (grid.size) return;
  }
  #pragma acc atomic write
  n += 1;
  #pragma acc routine seq
  struct Local { void method(); };
  break;
}
