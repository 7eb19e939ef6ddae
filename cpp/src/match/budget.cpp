#include "match/budget.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "dudo/evaluate/expected_value.hpp"

namespace dudo::match_budget {
namespace {

/// An opponent can steer to states that the equilibrium seldom sees, and tables of three reach
/// more.
constexpr double kLeastWeight = 0.04;
/// A state goes on only to at least this many times its effort so far.
constexpr double kWorthGoingOn = 1.7;
/// So that a state which was given no time still gets a share.
constexpr double kLeastSeconds = 1e-3;

}  // namespace

ByState weights(const Match& match, const std::map<MatchState, Strategy>& strategies,
                const Poll& poll) {
  std::vector<MatchState> states = match_states(match);
  std::ranges::reverse(states);
  ByState chance{{states.front(), 1}};
  for (const MatchState state : states) {
    std::set<MatchState> following;
    round_paying(match.rules(), state, [&](const Successor& next) {
      if (strategies.contains(next.dice)) following.insert(next.dice);
      return 0.0;
    });
    for (const MatchState counted : following) {
      if (poll) poll(0);
      const Strategy counting = strategies.at(state).for_round(
          round_paying(match.rules(), state,
                       [&](const Successor& next) { return next.dice == counted ? 1 : 0; }));
      chance[counted] += chance[state] * expected_value(counting, counting);
    }
  }
  for (const MatchState state : states) chance[state] = std::max(chance[state], kLeastWeight);
  return chance;
}

ByState share_out(double budget, const ByState& weights,
                  const std::map<MatchState, Effort>& efforts) {
  const auto spent = [&](MatchState at) { return std::max(efforts.at(at).seconds, kLeastSeconds); };
  // With all its work in proportion to these, the weighted sum of errors is least.
  ByState shares;
  for (const auto& [state, effort] : efforts) {
    const double difficulty = effort.exploitability * std::pow(spent(state), kConvergence);
    shares[state] = std::pow(weights.at(state) * difficulty, 1 / (1 + kConvergence));
  }
  while (!shares.empty()) {
    double total = 0;
    double work = budget;
    for (const auto& [state, share] : shares) {
      total += share;
      work += spent(state);
    }
    const auto gain = [&](const auto& share) {
      return work * share.second / total / spent(share.first);
    };
    const auto least = std::ranges::min_element(shares, {}, gain);
    if (gain(*least) >= kWorthGoingOn) {
      for (auto& [state, share] : shares) share = (share * work / total) - spent(state);
      break;
    }
    shares.erase(least);
  }
  return shares;
}

}  // namespace dudo::match_budget
