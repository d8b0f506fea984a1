// Each clause shows in the report what size its variable has been found to have.
#include <array>
#include <cstdint>
#include <vector>

namespace outer::inner {
inline namespace v1 {
constexpr int rows = 3, columns = rows << 1;
using Real = float;
template <class T> using Pair = T[2];
} // namespace v1
} // namespace outer::inner
namespace short_name = outer::inner;
using short_name::Real;

enum Small : char { first = 2, second };
typedef struct { char tag; double value; } Tagged;
template <class T, int N = 4> struct Fixed { T items[N]; static T spare[N + 1]; };
template <class T> struct Special { T one; };
template <> struct Special<int> { short many[5]; };
struct Base { long inherited[3]; };
struct Derived : Base { union { int either[2]; float other; }; };
struct alignas(64) Aligned { int x; };
int shadowed[10];

void sizes(Derived &derived, std::vector<std::uint16_t> &list, Real (&fixed)[7], int decayed[9]) {
  Real grid[short_name::rows][short_name::columns];
  short_name::Pair<Small> pair;
  char by_enum[second], listed[] = {1, 2, 3, 4, 5}, by_size[sizeof(Tagged) + 1'000];
  Fixed<Tagged> tagged;
  Fixed<Fixed<char, 3>, (8 > 2) + 1> nested;
  Special<int> special;
  Special<char> unspecial;
  Aligned aligned;
  auto *data = list.data();
  auto &same = grid;
  const auto length = list.size();
  decltype(listed) twin;
  double shadowed;
  #pragma acc update self(grid, pair, by_enum, listed, by_size, tagged, nested, Fixed<int>::spare)
  #pragma acc update self(special, unspecial, aligned, derived, derived.inherited, derived.either)
  #pragma acc update device(data[0:4], list[0:2], same, length, twin, fixed, decayed[:])
  #pragma acc update device(shadowed, ::shadowed)
}
