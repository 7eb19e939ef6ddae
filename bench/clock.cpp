// For roofline.py: prints this core's cycles a second, and the most instructions that it runs in a
// cycle.

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <iostream>

namespace {

/// The compiler must put this value in a register, and cannot merge it with another.
std::uint64_t kept(std::uint64_t value) {
  asm volatile("" : "+r"(value));
  return value;
}

/// The best rate of a few runs. Each of `sums` is a chain of additions, which waits for no other,
/// and a load goes with every second one.
template <class... Sum>
double instructions_a_second(Sum... sums) {
  constexpr int kLoops = 200'000;
  constexpr int kUnrolled = 16;
  constexpr int kLoads = sizeof...(sums) / 2;
  const volatile std::uint64_t stored = 0;
  double best = 0;
  for (int run = 0; run < 200; ++run) {
    const std::clock_t start = std::clock();
    for (std::uint64_t loop = 0; loop < kLoops; ++loop) {
#pragma GCC unroll 16
      for (int copy = 0; copy < kUnrolled; ++copy) {
        ((sums = kept(sums + loop)), ...);
#pragma GCC unroll 16
        for (int load = 0; load < kLoads; ++load) kept(stored);
      }
    }
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    best = std::max(best,
                    static_cast<double>(kLoads + sizeof...(sums)) * kUnrolled * kLoops / seconds);
  }
  return best;
}

}  // namespace

int main() {
  // An addition takes one cycle, so a single chain counts the cycles.
  const std::uint64_t zero = 0;
  const double hertz = instructions_a_second(zero);
  const double most = instructions_a_second(zero, zero, zero, zero, zero, zero, zero, zero);
  std::cout << hertz << ' ' << most / hertz << '\n';
}
