// One `wait` in each kind of place. Its queue is its number.
#include <concepts>
#include <library.hpp>
#define WAIT(queue) PRAGMA(acc wait(queue))
#define PRAGMA(text) _Pragma(#text)

template <class T> concept Number = std::is_arithmetic_v<T> && requires(T x) { x + x; };

template <Number T, unsigned N = 4, class = std::enable_if_t<(N > 1) && N < 100>>
class EXPORT Matrix final : public std::vector<T> {
  OBJECT_MACRO
public:
  INLINE Matrix() try : std::vector<T>{}, count(later) { WAIT(1) } catch (...) { WAIT(2) }
  [[nodiscard]] T &operator()(int, int) & noexcept(N > 1) { WAIT(3) }
  explicit operator bool() const { WAIT(4) }
  friend auto operator<=>(const Matrix &, const Matrix &) { WAIT(5) }
  template <class F> auto apply(F &&f) -> decltype(f(T{}), void());
  __host__ __device__ static void (*pick(Matrix other))(int) { WAIT(6) }
  struct Row { ~Row() { WAIT(7) } };
  int count = 0, later;
};
template <class T> Matrix(T) -> Matrix<T>;

template <Number U, unsigned M, class E> template <class F>
auto Matrix<U, M, E>::apply(F &&f) -> decltype(f(U{}), void()) { WAIT(8) }
template <class... Ts> requires (Number<Ts> && ...) void variadic(Ts... values) {
  if constexpr ((values + ... + 0) > 1) { WAIT(9) } else if (auto z = find(1); z) { WAIT(10) }
}
template <> void variadic<int>(int) { WAIT(11) }
namespace { static auto global = [](auto) static { WAIT(12) }; }
extern "C" { inline void linked(void) { WAIT(13) } }
void Unseen::method(std::vector<::Cell> cells) const { WAIT(14) }
TEST_CASE("a title", "[tag]") { WAIT(15) }

int main() {
  const char *text = R"mark(
    #pragma acc wait(0) )" }
  )mark";
  auto [low, high] = std::make_pair(1, 2);
  for (auto &[key, value] : table) { WAIT(16) }
  while (auto next = std::cin.get()) [[likely]] { WAIT(17) }
  do { WAIT(18) } while (low < high && high > low);
  std::for_each(begin, end, [&]<class T>(T &) mutable noexcept -> void { [&] { WAIT(19) }(); });
  struct Local { int own[2]; void method() { WAIT(20) } } local;
  delete[] new int[high]{};
}
