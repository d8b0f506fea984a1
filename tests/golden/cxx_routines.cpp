// Routines, global data, and arrays whose extents are known only at run time.
namespace model {
double weights[4];
#pragma acc declare create(weights)

#pragma acc routine seq
double weigh(int k) { return weights[k]; }
double weigh(int, int);

struct Cell {
  #pragma acc routine vector
  void relax(double by);
};
} // namespace model

using model::weigh;

void step(model::Cell *cells, int n) {
  double old[n];
  #pragma acc parallel loop gang create(old) copy(cells[0:n])
  for (int i = 0; i != n; i += 1) cells[i].relax(old[i] + weigh(i));
}
