// `this`, members with and without `this->`, inherited and static members, and references.
#include <cstddef>

namespace sim {
struct Extent {
  std::size_t n;
};

class Field {
public:
  explicit Field(int size) : v(new double[size]), n(size) {
    #pragma acc enter data copyin(this[0:1], v[0:n])
  }
  ~Field();
  double sum() const;

private:
  double *v;
  int n;
  static constexpr int lanes = 4 * 32;
  static int queue;
};

Field::~Field() {
  #pragma acc exit data delete(this->v[:n], this) async(queue)
}

double Field::sum() const {
  double total = 0;
  #pragma acc parallel loop vector_length(lanes) reduction(+:total) present(v[0:n])
  for (int i = 0; i < n; ++i) total += v[i];
  return total;
}

struct Line : Extent {
  float *cells;
  Line &operator*=(const float &factor) {
    #pragma acc serial
    cells[n - 1] *= factor;
    return *this;
  }
};
} // namespace sim

extern "C" void fetch(sim::Line &line) {
  float *&cells = line.cells;
  #pragma acc update self(cells[0:line.n])
}
