#pragma once

#include <cstddef>

#include "audit/search.hpp"
#include "dudo/support/random.hpp"

namespace dudo::auditing {

struct Playout {
  double found;      ///< How far its searches raised the lower bound of the turns where they ran.
  std::size_t call;  ///< How the round ended, in `PayoffBounds::calls()`.
};

/// Plays one round as an exploiter that searches on for its own hand before each move.
///
/// Between searches the lower bound of the turn at hand is a martingale, which ends at the payoff.
/// So the round's lower bound plus `found` has the payoff's mean, and far less of its noise.
Playout play_out(Search& search, Random& random, Querier& querier, const Querier::Options& options);

}  // namespace dudo::auditing
