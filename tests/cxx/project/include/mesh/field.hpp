#pragma once
#include <cstdint>
#include <vector>

namespace mesh {
template <class T> struct Field {
  T *cells;
  std::int64_t count;
  void send();
};

template <class Cell> void Field<Cell>::send() {
  #pragma acc enter data copyin(this, cells[0:count])
}
} // namespace mesh
