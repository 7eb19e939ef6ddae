#pragma once

#include <cstdint>

#include "kernels/dispatch.hpp"

namespace dudo::kernels {

/// A row over hands is a multiple of this long, and it is the number of lanes in `convolve`.
inline constexpr int kHandBlock = 16;
/// A table by a hand's count of one face has this many entries.
inline constexpr int kCountTerms = 8;

/// A function of a hand: a term for its count of one face, and a weight for each of its traits.
struct Terms {
  // NOLINTBEGIN(*-avoid-c-arrays): kernels use no library template.
  float by_count[kCountTerms];
  float by_trait[kHandBlock - kCountTerms];
  // NOLINTEND(*-avoid-c-arrays)
};

/// Evaluates `rows` functions for every hand. Each of the arrays has rows of `width`.
struct Expansion {
  float* out;
  const Terms* terms;
  const std::uint8_t* faces;  ///< The row of `counts` for each function.
  int rows;
  const std::int32_t* counts;
  int width;
  const float* traits = nullptr;
  int trait_count = 0;
};

/// out[i * out_stride + j] is the product of row i of `left` and row j of `right`, over `width`.
struct RowProducts {
  float* out;
  int out_stride = 0;
  const float* left;  ///< Its rows are `width` apart.
  int left_rows = 1;
  const float* right;
  int right_rows;
  int right_stride;
  int width;
};

/// One decision of every hand. The arrays have a row for each choice, or just one row.
struct PolicyGradient {
  const float* chances;
  const float* scores;
  float* values;  ///< Each choice's value. It becomes the slope of its score.
  int choices;
  int width;
  const float* weights;  ///< How much each hand counts.
  int drawn;             ///< The choice that was followed, or -1.
  float drawn_chance;    ///< The chance that it had to be followed.
  float* hand_values;    ///< What that choice turned out to be worth. It becomes the decision's.
  float* surprises;      ///< Gets that worth less the choice's value.
  float entropy;         ///< The bonus for each nat of mixing.
  float barrier;         ///< The bonus for the mean of the chances' logarithms.
};

/// The loops over hands of a player that answers for all of them at once. Sums over hands are taken
/// in 16 lanes, and without fused multiply-adds, so every instruction set gives the same bits.
struct HandPlayKernels {
  void (*expand)(const Expansion& expansion);
  /// Adds the rows of an expansion without traits to the one row `out`, scaled by `keep` first.
  void (*add_lookups)(const Expansion& expansion, float keep);
  void (*row_products)(const RowProducts& products);
  /// Each column of `chances` becomes the softmax of that of `scores`.
  void (*softmax)(float* chances, const float* scores, int rows, int width);
  /// Drops the entries under `least` times their column's largest, and scales it to add up to 1.
  void (*normalise)(float* chances, int rows, int width, float least);
  /// x becomes x / (1 + |x|).
  void (*squash)(float* values, int count);
  /// Turns the slopes of squashed values into those of their arguments.
  void (*unsquash)(float* slopes, const float* squashed, int count);
  /// Multiplies each value by its factor plus `offset`.
  void (*multiply)(float* values, const float* factors, float offset, int count);
  /// Adds `scale` times a rough natural logarithm of (top + offset) / (bottom + offset).
  void (*add_log_ratio)(float* out, const float* top, const float* bottom, float offset,
                        float scale, int count);
  /// In each of 16 lanes, the distribution `sum` of 0 to `most` becomes that of its sum with a
  /// count whose distribution is `added`, of 0 to `more`.
  void (*convolve)(float* sum, int most, const float* added, int more);
  void (*policy_gradient)(const PolicyGradient& decision);
};

DUDO_DECLARE_KERNELS(HandPlayKernels, hand_play)

}  // namespace dudo::kernels
