#include "kernels/network.hpp"

#include <cstddef>

#include "kernels/vector_exp.hpp"

namespace dudo::kernels::DUDO_ISA {
namespace {

constexpr int kLanes = sizeof(Floats) / sizeof(float);

// A tile's sums fill three quarters of the registers.
constexpr int kTileRows = 6;
constexpr int kTileVectors = kLanes == 16 ? 4 : 2;
// A lone row needs this many sums under way to hide the time that an addition takes.
constexpr int kRowVectors = 8;

// NOLINTBEGIN(*-avoid-c-arrays): kernels use no library template.

/// The columns of `left` that a product visits.
struct EveryColumn {
  int count;

  int operator[](int index) const { return index; }
};

/// A lone row is bound by loading `right`, and after rectifying it is mostly zeros.
struct NonzeroColumns {
  static constexpr int kMost = 256;

  // NOLINTNEXTLINE(*-member-init): only the first `count` columns are read.
  NonzeroColumns(const Product& product, std::ptrdiff_t row) {
    const float* left = product.left.first + (row * product.left.stride);
    int found = 0;
    for (int column = 0; column < product.depth; ++column, left += product.left_step) {
      columns[found] = static_cast<std::uint8_t>(column);
      found += load<std::uint32_t>(left) != 0 ? 1 : 0;
    }
    count = found;
  }
  int operator[](int index) const { return columns[index]; }

  int count;
  std::uint8_t columns[kMost];
};

template <int kRows, int kVectors, class Visited>
void multiply_tile(const Product& product, const Visited& visited, std::ptrdiff_t row, int column) {
  Floats sums[kRows][kVectors];
  const Rows start = product.start;
#pragma GCC unroll 8
  for (int r = 0; r < kRows; ++r) {
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) {
      const std::ptrdiff_t at = ((row + r) * start.stride) + column + (v * kLanes);
      sums[r][v] = start.first != nullptr ? load<Floats>(start.first + at) : Floats{};
    }
  }
  const std::ptrdiff_t left_stride = product.left.stride;
  for (int index = 0; index < visited.count; ++index) {
    const std::ptrdiff_t k = visited[index];
    const float* left = product.left.first + (row * left_stride) + (k * product.left_step);
    const float* right = product.right.first + (k * product.right.stride) + column;
#pragma GCC unroll 8
    for (int r = 0; r < kRows; ++r) {
      const float factor = left[r * left_stride];
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) sums[r][v] += factor * load<Floats>(&right[v * kLanes]);
    }
  }
  float* const out = product.out;
  const std::ptrdiff_t out_stride = product.out_stride;
  const float* const gate = product.gate;
  const bool rectify = product.rectify;
#pragma GCC unroll 8
  for (int r = 0; r < kRows; ++r) {
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) {
      const std::ptrdiff_t at = ((row + r) * out_stride) + column + (v * kLanes);
      Floats sum = sums[r][v];
      if (rectify) sum = larger(sum, Floats{});
      if (gate != nullptr) sum = load<Floats>(gate + at) > 0 ? sum : Floats{};
      store(out + at, sum);
    }
  }
}

/// Covers the columns from `column` on, with the widest tiles that fit.
template <int kRows, int kVectors, class Visited>
void multiply_rows(const Product& product, const Visited& visited, int row, int column = 0) {
  for (; column + (kVectors * kLanes) <= product.columns; column += kVectors * kLanes) {
    multiply_tile<kRows, kVectors>(product, visited, row, column);
  }
  if constexpr (kVectors > 1) multiply_rows<kRows, kVectors / 2>(product, visited, row, column);
}

void multiply(const Product& product) {
  const EveryColumn every{product.depth};
  int row = 0;
  for (; row + kTileRows <= product.rows; row += kTileRows) {
    multiply_rows<kTileRows, kTileVectors>(product, every, row);
  }
  for (; row + 2 <= product.rows; row += 2) multiply_rows<2, kRowVectors / 2>(product, every, row);
  if (row == product.rows) return;
  if (product.depth <= NonzeroColumns::kMost) {
    multiply_rows<1, kRowVectors>(product, NonzeroColumns(product, row), row);
  } else {
    multiply_rows<1, kRowVectors>(product, every, row);
  }
}

template <int kVectors>
void gather_from(int column, float* out, const float* table, std::ptrdiff_t columns,
                 const Term* terms, int count, bool rectify) {
  for (; column + (kVectors * kLanes) <= columns; column += kVectors * kLanes) {
    Floats sums[kVectors] = {};
    for (int term = 0; term < count; ++term) {
      const float* row = table + (terms[term].index * columns) + column;
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) {
        sums[v] += terms[term].value * load<Floats>(&row[v * kLanes]);
      }
    }
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) {
      store(&out[column + (v * kLanes)], rectify ? larger(sums[v], Floats{}) : sums[v]);
    }
  }
  if constexpr (kVectors > 1) {
    gather_from<kVectors / 2>(column, out, table, columns, terms, count, rectify);
  }
}

// NOLINTEND(*-avoid-c-arrays)

void gather(float* out, const float* table, int columns, const Term* terms, int count,
            bool rectify) {
  gather_from<kRowVectors>(0, out, table, columns, terms, count, rectify);
}

void add_scaled(float* to, const float* from, float scale, int count) {
  for (int i = 0; i < count; i += kLanes) {
    store(to + i, load<Floats>(to + i) + (scale * load<Floats>(from + i)));
  }
}

void scatter(float* table, const float* from, int columns, const Term* terms, int count) {
  for (int term = 0; term < count; ++term) {
    add_scaled(&table[terms[term].index * columns], from, terms[term].value, columns);
  }
}

void exponentiate(float* values, int count) {
  for (int i = 0; i < count; i += kLanes) {
    store(values + i, exp_of_negative(larger(load<Floats>(values + i), Floats{} - 40.0F)));
  }
}

}  // namespace

const NetworkKernels network{.multiply = multiply,
                             .gather = gather,
                             .scatter = scatter,
                             .add_scaled = add_scaled,
                             .exponentiate = exponentiate};

}  // namespace dudo::kernels::DUDO_ISA
