#pragma once

// What the engine sees of an opponent whose play is given, and who takes the adversary's seat some
// of the time. Its reach is scaled by the odds of that.

#include <vector>

#include "dudo/game/round.hpp"
#include "kernels/sparse_tables.hpp"

namespace dudo::cfr {

/// For the regrets: the payoff against it is linear in the kept player's entries.
struct KnownGains {
  Player kept;
  std::vector<float> by_entry;
  /// By node: whether it makes this claim and meets an answer, which then is live.
  std::vector<bool> is_answered;
};

/// For growth: its reach where it makes a claim.
struct KnownReach {
  float odds;
  std::vector<const kernels::CountTable*> by_node;  ///< A table for each tally, or null. Unscaled.
};

}  // namespace dudo::cfr
