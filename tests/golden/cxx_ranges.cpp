// Range-`for` counts an index, and the library's containers have elements of a known type.
#include <vector>

std::vector<int> &counts();

void fill(std::vector<double> &v) {
  int table[] = {1, 2, 3};
  #pragma acc parallel loop
  for (int &entry : table) entry *= 2;

  auto p = v.data();
  const auto n = v.size();
  #pragma acc enter data copyin(v.data()[0:v.size()])
  #pragma acc kernels loop present(p[0:n])
  for (auto count : counts()) p[count] = 0;
}
