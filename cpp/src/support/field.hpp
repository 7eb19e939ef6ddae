#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace dudo {

/// A block of inputs, one for each combination of some small numbers. Blocks are laid end to end.
template <std::size_t kRank>
struct Field {
  int first;
  std::array<int, kRank> sizes;

  [[nodiscard]] constexpr int end() const {
    int size = 1;
    for (const int each : sizes) size *= each;
    return first + size;
  }

  /// The next block.
  template <class... Sizes>
  [[nodiscard]] constexpr Field<sizeof...(Sizes)> then(Sizes... next) const {
    return {end(), {next...}};
  }

  /// The input for these numbers, truth values or enumerators, each clamped to its range.
  template <class... Numbers>
  [[nodiscard, gnu::always_inline]] constexpr int operator()(Numbers... numbers) const {
    static_assert(sizeof...(Numbers) == kRank);
    int index = 0;
    std::size_t axis = 0;
    ((index = (index * sizes[axis]) + std::clamp(static_cast<int>(numbers), 0, sizes[axis] - 1),
      ++axis),
     ...);
    return first + index;
  }
};

/// What the first block follows.
inline constexpr Field<1> kNoFields{0, {0}};

}  // namespace dudo
