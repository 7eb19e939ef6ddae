#pragma once

#include <array>

#include "dudo/audit/exploiter.hpp"
#include "dudo/match/solution.hpp"

namespace dudo {

struct MatchResponse {
  std::array<double, 2> values;  ///< What it earns in each seat: +1 for a win, and -1 for a loss.
  double margin;                 ///< More than rounding can have moved a value.
  Exploiter exploiter;
};

/// The exact best response to a solved match, by induction over its states. 0 threads is every
/// core.
MatchResponse best_response(const MatchSolution& solution, int threads = 0, const Poll& poll = {});

}  // namespace dudo
