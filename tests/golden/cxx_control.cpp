// Each directive runs when the source says.
#include <stdexcept>

enum class Way { In, Out = 4 };
int *find(int);

void move(Way way, float (&a)[8]) {
  if (int *queue = find(0)) {
    #pragma acc wait(*queue)
  }
  switch (way) {
  case Way::In: {
    #pragma acc update device(a)
    [[fallthrough]];
  }
  default:
    return;
  case Way::Out:
    break;
  }
  try {
    if (a[0] < 0) throw std::range_error("negative");
    #pragma acc update self(a)
  } catch (const std::exception &fault) {
    #pragma acc wait
  }
}
