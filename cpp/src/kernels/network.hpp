#pragma once

#include <cstdint>

#include "kernels/dispatch.hpp"

namespace dudo::kernels {

/// Every row that these kernels write is a multiple of this long.
inline constexpr int kNetworkPadding = 16;

/// One entry of a sparse vector.
struct Term {
  std::int32_t index;
  float value;
};

/// Rows of floats, `stride` apart. A stride of 0 repeats one row.
struct Rows {
  const float* first = nullptr;
  int stride = 0;
};

/// out = start + left * right, where `left` is rows by depth and `right` is depth by columns.
struct Product {
  float* out = nullptr;
  int out_stride = 0;
  Rows start{};  ///< Zero if it is null. It may be `out`.
  Rows left{};
  int left_step = 1;  ///< From one column of `left` to the next.
  Rows right{};
  int rows = 0;
  int depth = 0;
  int columns = 0;
  bool rectify = false;         ///< Whether negative results become 0.
  const float* gate = nullptr;  ///< Laid out as `out`, which becomes 0 wherever this is.
};

/// The loops of a small neural network. A lane adds its own terms in order, and this file is built
/// without fused multiply-adds, so every instruction set gives the same bits.
struct NetworkKernels {
  void (*multiply)(const Product& product);
  /// out = the sum of each term's value times its row of `table`, which is `columns` wide.
  void (*gather)(float* out, const float* table, int columns, const Term* terms, int count,
                 bool rectify);
  /// Adds each term's value times `from` to its row of `table`.
  void (*scatter)(float* table, const float* from, int columns, const Term* terms, int count);
  void (*add_scaled)(float* to, const float* from, float scale, int count);
  /// Replaces values of at most 0 by their exponentials, to six digits and no lower than e^-40.
  void (*exponentiate)(float* values, int count);
};

DUDO_DECLARE_KERNELS(NetworkKernels, network)

}  // namespace dudo::kernels
