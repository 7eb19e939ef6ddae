#pragma once

#include <cstdint>

#include "kernels/dispatch.hpp"

namespace dudo::kernels {

/// Vectors over hands are padded to a multiple of this.
inline constexpr int kHandPadding = 16;
/// Tables by count have this many slots, which covers 0 to 10 dice.
inline constexpr int kCountSlots = 16;

/// Loops over all hands, in 64-bit floats. A showdown's value for a hand is `table[counts[hand]]`,
/// and `slots` is one more than the largest count.
struct ShowdownKernels {
  void (*add_lookup)(double* values, const double* table, int slots, const std::uint8_t* counts,
                     int hands);
  void (*max_lookup)(double* values, const double* table, int slots, const std::uint8_t* counts,
                     int hands);
  /// table[own] = the sum over the opponent's `rows` counts of `mass[count] * payoffs[own +
  /// count]`.
  void (*weigh)(double* table, int slots, const double* payoffs, const double* mass, int rows);
};

DUDO_DECLARE_KERNELS(ShowdownKernels, showdown)

}  // namespace dudo::kernels
