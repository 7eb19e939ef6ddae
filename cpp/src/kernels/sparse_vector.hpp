#pragma once

// Tables by count, as vectors. For kernel files only.

#include "kernels/sparse_tables.hpp"
#include "kernels/vector.hpp"

namespace dudo::kernels::DUDO_ISA {
namespace {

using Table
    [[gnu::vector_size(sizeof(CountTable)), gnu::aligned(sizeof(CountTable)), gnu::may_alias]] =
        float;

constexpr int kLanes = sizeof(Floats) / sizeof(float);
constexpr Table kUnit[kCounts]{{1},
                               {0, 1},
                               {0, 0, 1},
                               {0, 0, 0, 1},
                               {0, 0, 0, 0, 1},
                               {0, 0, 0, 0, 0, 1},
                               {0, 0, 0, 0, 0, 0, 1},
                               {0, 0, 0, 0, 0, 0, 0, 1}};

/// The value, by own count, of a showdown at `spot` against the opponent's `mass` by count.
inline Table weigh(const Side& side, const CountTable* payoffs, int spot, const float* mass) {
  const CountTable* rows = payoffs + (static_cast<std::int64_t>(spot) * kCounts);
  const auto two = [&](int count) {
    return (mass[count] * load<Table>(rows + count)) +
           (mass[count + 1] * load<Table>(rows + count + 1));
  };
  const Table low = two(0) + two(2);
  if (side.their_counts <= 4) return low;
  return side.their_counts <= 6 ? low + two(4) : low + two(4) + two(6);
}

struct OneGroup {
  constexpr operator std::int64_t() const { return kTallyGroup; }
};

/// Calls `loop(tallies)`, with a constant in the usual case so that its loops unroll.
template <class Loop>
inline void with_tallies(const Side& side, Loop loop) {
  if (side.tallies == kTallyGroup) {
    loop(OneGroup{});
  } else {
    loop(std::int64_t{side.tallies});
  }
}

/// Sums the reach of `size` hands by their count under each tally.
template <class Tallies, class HandAt, class ReachAt>
inline void sum_by_count(const Side& side, Tallies stride, std::uint64_t size, HandAt hand_at,
                         ReachAt reach_at, Table* by_tally) {
  const std::uint8_t* counts = side.count;
  for (int first = 0; first < stride; first += kTallyGroup) {
    Table sums[kTallyGroup]{};
    for (std::uint64_t entry = 0; entry < size; ++entry) {
      const std::uint8_t* count = &counts[(hand_at(entry) * stride) + first];
      const float reach = reach_at(entry);
#pragma GCC unroll 6
      for (int tally = 0; tally < kTallyGroup; ++tally) sums[tally] += reach * kUnit[count[tally]];
    }
#pragma GCC unroll 6
    for (int tally = 0; tally < kTallyGroup; ++tally) by_tally[first + tally] = sums[tally];
  }
}

}  // namespace
}  // namespace dudo::kernels::DUDO_ISA
