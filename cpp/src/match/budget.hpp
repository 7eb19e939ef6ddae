#pragma once

// Sharing effort among a match's states, so that it narrows the first state's bounds most.

#include <map>

#include "dudo/match/solution.hpp"

namespace dudo::match_budget {

/// A round's exploitability falls about as this power of the work spent on it.
inline constexpr double kConvergence = 0.7;

using ByState = std::map<MatchState, double>;

/// How much each state's own error adds to the first state's: the chance of playing it.
ByState weights(const Match& match, const std::map<MatchState, Strategy>& strategies,
                const Poll& poll);

/// Shares `budget` among those of the states in `efforts` that are worth going on with.
ByState share_out(double budget, const ByState& weights,
                  const std::map<MatchState, Effort>& efforts);

}  // namespace dudo::match_budget
