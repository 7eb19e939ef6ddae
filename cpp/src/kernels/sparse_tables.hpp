#pragma once

// The plain tables that the CFR kernels share.

#include <cstdint>

namespace dudo::kernels {

/// The CFR kernels take hands of up to 7 dice, so that a table by count is 8 floats.
inline constexpr int kCountBits = 3;
inline constexpr int kCounts = 1 << kCountBits;
/// Tallies are handled six at a time.
inline constexpr int kTallyGroup = 6;
inline constexpr int kMostTallies = 4 * kTallyGroup;

struct alignas(kCounts * sizeof(float)) CountTable {
  float at[kCounts];
};

/// For each tally of a group, a table with a one at a hand's count.
struct alignas(2 * sizeof(CountTable)) Units {
  float at[kTallyGroup * kCounts];
};

/// One player's view of a round. The start is spot 0, and its payoffs are zeros.
struct Side {
  int hands;
  int padded_hands;
  int tallies;                         ///< Padded to whole groups.
  int their_counts;                    ///< One more than the opponent's dice.
  const std::uint8_t* count;           ///< [hand][tally]
  const std::int32_t* count_by_tally;  ///< [tally][padded hand]
  const std::uint32_t* packed_counts;  ///< [group][padded hand]: the first tally's bits lowest.
  const Units* units;                  ///< [group][padded hand]
  const std::uint8_t* tally;           ///< [spot]
  const CountTable* as_claimant;       ///< [spot][their count]: the payoff by own count,
  const CountTable* as_challenger;     ///< to the player who moved there, and to the other.
};

}  // namespace dudo::kernels
